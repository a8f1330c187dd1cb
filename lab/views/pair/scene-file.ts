// Loaded on demand, because it brings the file readers with it.
import type { Collider } from 'oneshadow';
import { writeScene } from 'oneshadow/formats';
import { copyFiles, isPicture, type Outcome } from '../../files/file-set.js';
import { readFileSet } from '../../files/intake.js';
import { messageOf } from '../../ui/format.js';
import type { Editor } from './editor.js';
import { bodyOf, colliderOf, type Pair, type Side } from './model.js';
import { readSprite, tracedBody } from './sprite.js';

export function writePair({ a, b }: Pair): string {
  const [idA, idB] = a.id === b.id ? ['A', 'B'] : [a.id ?? 'A', b.id ?? 'B'];
  return writeScene({ colliders: [colliderOf({ ...a, id: idA }), colliderOf({ ...b, id: idB })] });
}

/** The first picture becomes the selected shape, and a second the other. */
async function tracePictures(editor: Editor, pictures: File[]): Promise<Outcome[]> {
  const sides: Side[] = editor.pair.side === 'a' ? ['a', 'b'] : ['b', 'a'];
  const bodies: Partial<Pick<Pair, Side>> = {};
  const outcomes: Outcome[] = [];
  for (const file of pictures) {
    const [{ name }, [side]] = [file, sides];
    try {
      if (!side) throw new Error('a pair takes two pictures at most.');
      const sprite = await readSprite(file);
      bodies[side] = tracedBody(name, sprite, editor.pair[side]);
      editor.sprites.set(name, sprite);
      sides.shift();
      outcomes.push({ name, kind: 'opened', reason: `traced as ${side.toUpperCase()}.` });
    } catch (error) {
      outcomes.push({ name, kind: 'refused', reason: messageOf(error) });
    }
  }
  if (sides.length < 2) editor.open({ ...editor.pair, ...bodies });
  return outcomes;
}

/** Opens files that hold two colliders between them, or traces pictures if there is nothing else. */
export async function openFiles(editor: Editor, given: File[]): Promise<Outcome[]> {
  if (given.every(({ name }) => isPicture(name))) return tracePictures(editor, given);
  const { files, ambiguous, left } = await copyFiles(given);
  const set = { paths: files.map(({ name }) => name), files, ambiguous };
  const { scene, outcomes } = await readFileSet(set, 2);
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
