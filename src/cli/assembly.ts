// The files of a command, read as one scene.
import { OneshadowError } from '../core/errors.js';
import { UniqueIds } from '../formats/ids.js';
import { type Defect, type Marker, readLayers, type Scene } from '../formats/index.js';
import { Memory } from '../formats/memory.js';
import { fileName } from '../formats/paths.js';
import { readSource } from '../formats/read-scene.js';
import type { Selectors } from '../formats/scene.js';
import { fold, listNames } from '../formats/selection.js';
import { Source } from '../formats/source.js';
import type { AnyCollider, AnyVector } from './space.js';

export interface Assembly {
  dimension: 2 | 3;
  files: { path: string; scene: Scene }[];
  /** Each collider with its id, which starts with its file's name if another file has the same. */
  ids: Map<AnyCollider, string>;
  markers: Marker<AnyVector>[];
  defects: Defect<AnyVector>[];
  /** Every file that was read, tilesets and the like included. */
  inputs: string[];
  /** What the scene, and the work on it so far, take of the heap. */
  memory: Memory;
}

type Reading = Pick<Assembly, 'inputs' | 'memory'>;

async function readRecorded(path: string, selectors: Selectors, { inputs, memory }: Reading): Promise<Scene> {
  const source = await Source.open(path);
  source.memory = memory;
  const scene = await readSource(source, selectors).finally(() => memory.release());
  for (const input of source.opened) inputs.push(input);
  return scene;
}

/** Selectors are for the files that have layers: a hero in a scene file can be checked against a layer of a map. */
async function readOne(path: string, selectors: Selectors, isAlone: boolean, reading: Reading): Promise<Scene> {
  try {
    return await readRecorded(path, selectors, reading);
  } catch (error) {
    const isUnmatched = error instanceof OneshadowError && error.code === 'nothing-solid';
    if (!isUnmatched || isAlone || (await readLayers(path)).length > 0) throw error;
    return readRecorded(path, {}, reading);
  }
}

function checkFiles(files: Assembly['files'], selectors: Selectors): void {
  const [first] = files;
  const other = files.find(({ scene }) => scene.dimension !== first.scene.dimension);
  if (other) {
    const problem = `${other.path}: it is ${other.scene.dimension}D, but ${first.path} is ${first.scene.dimension}D`;
    throw new OneshadowError('invalid-argument', `${problem}. Check them separately.`);
  }
  const names = Object.values(selectors).flat();
  if (names.length > 0 && files.every(({ scene }) => scene.matched.length === 0)) {
    throw new OneshadowError(
      'nothing-solid',
      `nothing in these files matches ${listNames(names)}. Check the spelling.`,
    );
  }
}

export async function assemble(paths: string[], selectors: Selectors): Promise<Assembly> {
  const reading: Reading = { inputs: [], memory: new Memory() };
  const files: Assembly['files'] = [];
  for (const path of paths) files.push({ path, scene: await readOne(path, selectors, paths.length === 1, reading) });
  checkFiles(files, selectors);
  const uses = new Map<string, number>();
  for (const { scene } of files) {
    for (const { id } of scene.colliders) uses.set(String(id), (uses.get(String(id)) ?? 0) + 1);
  }
  const [unique, prefixes] = [new UniqueIds(), new UniqueIds()];
  const { dimension } = files[0].scene;
  const assembly: Assembly = { dimension, files, ids: new Map(), markers: [], defects: [], ...reading };
  const matched = new Set(files.flatMap(({ scene }) => scene.matched));
  for (const { path, scene } of files) {
    const prefix = prefixes.take(fileName(path));
    const idOf = (id: unknown): string => ((uses.get(String(id)) ?? 0) > 1 ? `${prefix}:${id}` : String(id));
    for (const collider of scene.colliders) assembly.ids.set(collider, unique.take(idOf(collider.id)));
    for (const marker of scene.markers) assembly.markers.push(marker);
    for (const defect of scene.defects) {
      if (defect.code === 'unmatched-selector' && matched.has(defect.id)) continue;
      const message = files.length > 1 ? `${path}: ${defect.message}` : defect.message;
      assembly.defects.push({ ...defect, id: idOf(defect.id), message });
    }
  }
  return assembly;
}

/** The first steps of a path that all of a model's ids share. Tables leave them out. */
export function rootOf({ ids, dimension }: Assembly): string {
  const [first = ''] = ids.values();
  let root = dimension === 3 ? first.slice(0, first.lastIndexOf('/') + 1) : '';
  for (const id of ids.values()) while (!id.startsWith(root)) root = root.replace(/[^/]*\/$/, '');
  return root;
}

/** The colliders that a name may mean: the one with that id, or else those with that name, number or end of a path. */
export function candidatesFor(assembly: Assembly, name: string): AnyCollider[] {
  const all = [...assembly.ids];
  const root = rootOf(assembly);
  const exact = all.find(([, id]) => id === name) ?? all.find(([, id]) => id === root + name);
  const wanted = fold(name);
  const number = `#${wanted.replace(/^#/, '')}`;
  const isNear = ([{ data }, id]: [AnyCollider, string]): boolean =>
    wanted !== '' && (`/${fold(id)}`.endsWith(`/${wanted}`) || fold(data.name) === wanted || id.endsWith(number));
  return (exact ? [exact] : all.filter(isNear)).map(([collider]) => collider);
}

export function colliderNamed(assembly: Assembly, name: string): AnyCollider {
  const found = candidatesFor(assembly, name);
  if (found.length === 1) return found[0];
  const { ids, files } = assembly;
  const choices = listNames(found.length > 0 ? found.map((collider) => ids.get(collider) as string) : ids.values());
  const problem =
    found.length > 0
      ? `${JSON.stringify(name)} names ${found.length} colliders`
      : `no collider has the id ${JSON.stringify(name)}`;
  const where = files.map(({ path }) => path).join(', ');
  throw new OneshadowError(
    'invalid-argument',
    `${where}: ${problem}. ${choices ? `Use one of ${choices}.` : 'It has none.'}`,
  );
}
