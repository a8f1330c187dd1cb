import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { currentLink } from '../../shell/route.js';
import { Notice } from '../../ui/controls.js';
import { download, FilePicker } from '../../ui/files.js';
import { messageOf } from '../../ui/format.js';
import type { Analysis } from './analysis.js';
import { testCase } from './code.js';
import type { Editor } from './editor.js';
import { EXAMPLES } from './examples.js';

interface Copied {
  title: string;
  text: string;
  isOnClipboard: boolean;
}

/** The text is shown as well as copied: a browser may refuse the clipboard. */
function CopiedDialog({ copied, onClose }: { copied: Copied; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="panel copied" aria-label={copied.title} onClose={onClose}>
      <header>
        <h2>{copied.title}</h2>
        <span class="hint">{copied.isOnClipboard ? '✓ Copied to the clipboard' : 'Select it and copy'}</span>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </header>
      <textarea
        readOnly
        aria-label="Copied text"
        rows={Math.max(6, copied.text.split('\n').length + 1)}
        value={copied.text}
      />
    </dialog>
  );
}

export function Sharing({ editor, analysis }: { editor: Editor; analysis: Analysis | null }): JSX.Element {
  const [copied, setCopied] = useState<Copied | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const copy = async (title: string, text: string): Promise<void> => {
    const isOnClipboard = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setCopied({ title, text, isOnClipboard });
  };
  const withFiles = (use: (module: typeof import('./scene-file.js')) => unknown): void => {
    setProblem(null);
    import('./scene-file.js').then(use).catch((error) => setProblem(messageOf(error)));
  };
  const openExample = (select: HTMLSelectElement): void => {
    editor.open(EXAMPLES[select.value]);
    select.value = '';
  };
  return (
    <section class="panel sharing" aria-label="Open and share">
      <div class="row">
        <select aria-label="Examples" onChange={(event) => openExample(event.currentTarget)}>
          <option value="" hidden>
            Examples
          </option>
          {Object.keys(EXAMPLES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <FilePicker
          label="Open scene"
          onFiles={(files) => withFiles(async ({ readPair }) => editor.open(await readPair(files)))}
        />
        <button
          disabled={!analysis}
          onClick={() => withFiles(({ writePair }) => download('pair.scene.json', writePair(editor.pair.value)))}
        >
          Save scene
        </button>
        <button
          disabled={!analysis}
          onClick={() => analysis && copy('Test case', testCase(editor.pair.value, analysis))}
        >
          Copy as code
        </button>
        <button class="primary" onClick={() => copy('Link to this pair', currentLink())}>
          Copy link
        </button>
      </div>
      <Notice>{problem}</Notice>
      {copied && <CopiedDialog copied={copied} onClose={() => setCopied(null)} />}
    </section>
  );
}
