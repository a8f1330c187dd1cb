import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Outcome } from '../../files/file-set.js';
import { download, FilePicker } from '../../files/picker.js';
import { Receipt } from '../../files/receipt.js';
import { Notice } from '../../ui/controls.js';
import { CopyButton } from '../../ui/copy.js';
import { messageOf } from '../../ui/format.js';
import type { Analysis } from './analysis.js';
import { shapeSnippet, testCase } from './code.js';
import type { Editor } from './editor.js';
import { EXAMPLES } from './examples.js';

/** The user's own pair stays in the list, so that going through the examples loses nothing. */
function Examples({ editor }: { editor: Editor }): JSX.Element {
  const own = editor.example ? editor.ownPair.value : editor.pair;
  const open = (name: string): void => editor.open(EXAMPLES[name] ?? own);
  return (
    <select aria-label="Examples" value={editor.example ?? ''} onChange={(event) => open(event.currentTarget.value)}>
      {own && <option value="">Your pair</option>}
      <optgroup label="Examples">
        {Object.keys(EXAMPLES).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </optgroup>
    </select>
  );
}

export function Sharing({ editor, analysis }: { editor: Editor; analysis: Analysis | null }): JSX.Element {
  const [problem, setProblem] = useState<string | null>(null);
  const outcomes = useSignal<Outcome[]>([]);
  const withFiles = (use: (module: typeof import('./scene-file.js')) => unknown): void => {
    setProblem(null);
    import('./scene-file.js').then(use).catch((error) => setProblem(messageOf(error)));
  };
  return (
    <section class="panel sharing" aria-label="Open and share">
      <div class="row">
        <Examples editor={editor} />
        <FilePicker
          label="Open file"
          onFiles={(files) => withFiles(async ({ openFiles }) => (outcomes.value = await openFiles(editor, files)))}
        />
        <button
          disabled={!analysis}
          onClick={() => withFiles(({ writePair }) => download('pair.scene.json', writePair(editor.pair)))}
        >
          Save scene
        </button>
        <CopyButton
          label={`Copy shape ${editor.pair.side.toUpperCase()}`}
          title="The shape as code"
          text={() => shapeSnippet(editor.body.shape)}
        />
        <CopyButton label="Copy as code" title="Test case" text={analysis && (() => testCase(editor.pair, analysis))} />
      </div>
      <Receipt outcomes={outcomes} />
      <Notice>{problem}</Notice>
    </section>
  );
}
