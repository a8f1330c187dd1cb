import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { startAfresh } from '../shell/route.js';
import { Notice, Panel } from '../ui/controls.js';
import type { Outcome } from './file-set.js';

/** Says what became of every file. It is a warning if any was refused, or none was opened. */
export function Receipt({ outcomes }: { outcomes: Signal<Outcome[]> }): JSX.Element | null {
  const all = outcomes.value;
  // The view's title names the files that were opened.
  if (all.every(({ kind }) => kind === 'opened')) return null;
  const lines = [...new Set(all.map(({ reason }) => reason))].map((reason) => {
    const names = all.filter((each) => each.reason === reason).map(({ name }) => name);
    return `${names.join(', ')}: ${reason}`;
  });
  const isOpened = all.some(({ kind }) => kind === 'opened');
  const isWell = isOpened && all.every(({ kind }) => kind !== 'refused');
  return (
    <div class="receipt">
      {isWell ? (
        <p class="hint" role="status">
          {lines.join(' ')}
        </p>
      ) : (
        <Notice key={all}>{[...lines, ...(isOpened ? [] : ['Nothing has changed.'])].join('\n')}</Notice>
      )}
      <button aria-label="Dismiss" onClick={() => (outcomes.value = [])}>
        ✕
      </button>
    </div>
  );
}

interface VacancyProps {
  /** The files that the link names, if they are not here. */
  missing: string[];
  isBusy: boolean;
  /** The view's file picker. */
  children: ComponentChildren;
}

/** In place of a scene that is being read, or whose files are not here. */
export function Vacancy({ missing, isBusy, children }: VacancyProps): JSX.Element {
  return (
    <Panel title={isBusy ? 'Reading…' : missing.length > 0 ? `Open ${missing.join(', ')}` : 'Nothing is open'}>
      {missing.length > 0 && <p>A link holds no files. Pick or drop them, and the rest of the link applies.</p>}
      <div class="row">
        {children}
        {missing.length > 0 && <button onClick={startAfresh}>Start afresh</button>}
      </div>
    </Panel>
  );
}
