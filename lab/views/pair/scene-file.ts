// Loaded on demand, because it brings the file readers with it.
import type { Collider } from 'oneshadow';
import { writeScene } from 'oneshadow/formats';
import { copyFiles, type Outcome } from '../../files/file-set.js';
import { readFileSet } from '../../files/intake.js';
import type { Editor } from './editor.js';
import { bodyOf, colliderOf, type Pair } from './model.js';

export function writePair({ a, b }: Pair): string {
  const [idA, idB] = a.id === b.id ? ['A', 'B'] : [a.id ?? 'A', b.id ?? 'B'];
  return writeScene({ colliders: [colliderOf({ ...a, id: idA }), colliderOf({ ...b, id: idB })] });
}

/** Opens files that hold two colliders between them. */
export async function openFiles(editor: Editor, given: File[]): Promise<Outcome[]> {
  const { files, ambiguous, left } = await copyFiles(given);
  const set = { paths: files.map(({ name }) => name), files, ambiguous };
  const { scene, outcomes } = await readFileSet(set, { dimension: 2 });
  const colliders = (scene?.colliders ?? []) as Collider[];
  if (colliders.length === 2) {
    editor.open({ a: bodyOf(colliders[0]), b: bodyOf(colliders[1]) });
    return [...outcomes, ...left];
  }
  const reason = `a pair is 2 colliders, and here there are ${colliders.length}. Use the Level view.`;
  return [
    ...outcomes.map((each): Outcome => (each.kind === 'opened' ? { ...each, kind: 'refused', reason } : each)),
    ...left,
  ];
}
