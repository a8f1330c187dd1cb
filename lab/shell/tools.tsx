// Undo, redo and the link, which every view has.
import type { JSX } from 'preact';
import { CopyButton } from '../ui/copy.js';
import { isTextField, useWindowEvents } from '../ui/hooks.js';
import { currentLink } from './route.js';
import type { AnyStore } from './store.js';

/** Text that is not in the store has the browser's own undo. */
const OWN_UNDO = '[type=search], [aria-invalid=true], dialog *';

export function Tools({ store }: { store: AnyStore }): JSX.Element {
  const endStep = (): void => store.endStep();
  const onKey = (event: KeyboardEvent): void => {
    const [key, target] = [event.key.toLowerCase(), event.target as Element];
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isCommand && (key === 'z' || key === 'y') && !target.matches(OWN_UNDO)) {
      event.preventDefault();
      if (key === 'y' || event.shiftKey) store.redo();
      else store.undo();
    } else if (!event.repeat && !isTextField(target) && key !== 'shift') endStep();
  };
  // One press, one held key, or one stay in a text field is one undo step.
  useWindowEvents({ pointerdown: endStep, focusin: endStep, paste: endStep, keydown: onKey });
  return (
    <div class="row tools">
      <button title="Ctrl+Z" aria-disabled={!store.canUndo.value} onClick={() => store.undo()}>
        Undo
      </button>
      <button title="Ctrl+Shift+Z" aria-disabled={!store.canRedo.value} onClick={() => store.redo()}>
        Redo
      </button>
      <CopyButton label="Copy link" title="Link to this view" text={currentLink} />
    </div>
  );
}
