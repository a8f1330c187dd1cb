// Loaded on demand, because it brings the file readers with it.
import { readScene, writeScene } from 'oneshadow/formats';
import { readFromFiles } from '../../shell/sources.js';
import { bodyOf, colliderOf, type Pair, type Side } from './model.js';

export function writePair({ a, b }: Pair): string {
  return writeScene({ colliders: [colliderOf({ ...a, id: a.id ?? 'A' }), colliderOf({ ...b, id: b.id ?? 'B' })] });
}

export async function readPair(files: File[]): Promise<Pick<Pair, Side>> {
  const { name } = files[0];
  const scene = await readScene(name, { read: readFromFiles(files) });
  if (scene.dimension !== 2) throw new Error(`${name} is a 3D scene. Open it in the model view.`);
  const { colliders } = scene;
  if (colliders.length !== 2) {
    throw new Error(`A pair is 2 colliders, and ${name} has ${colliders.length}. Open it in the level view.`);
  }
  return { a: bodyOf(colliders[0]), b: bodyOf(colliders[1]) };
}
