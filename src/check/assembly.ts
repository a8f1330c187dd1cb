// Several files as one scene, in one unit.
import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { groupBy } from '../core/maps.js';
import { checkOptions } from '../core/options.js';
import { UniqueIds } from '../formats/ids.js';
import { readLayers } from '../formats/index.js';
import { fileName } from '../formats/paths.js';
import { readSource } from '../formats/read-scene.js';
import type { Defect, Marker, ReadOptions, Scene, SceneData, Selectors } from '../formats/scene.js';
import { listNames } from '../formats/selection.js';
import { Source } from '../formats/source.js';
import { checkUnit, type Unit } from '../formats/units.js';
import { type AnyCollider, type AnyVector, copyOf } from './dimensions.js';

export interface AssemblyOptions extends Selectors, Pick<ReadOptions, 'read' | 'list'> {
  /** The unit to bring every file to. Default: the first that a file states. One that states none is taken to be in it. */
  unit?: Unit;
  /** Whether a model's parts are all read, even if it marks only some as solid. Default true. */
  allParts?: boolean;
  /** Called after each file. */
  onProgress?: (done: number, total: number) => void;
}

export interface PartData extends SceneData {
  /** The name of the file that it is from. */
  file: string;
}

export interface Assembly {
  dimension: 2 | 3;
  unit: Unit | null;
  /** Of all the files. An id that two files share has its file's name before it, as in `hero.json:body`. */
  colliders: AnyCollider<PartData>[];
  markers: Marker<AnyVector>[];
  defects: Defect<AnyVector>[];
  /** Each file as it was read. The `unit` of its scene is null if the file states none. */
  files: { path: string; scene: Scene }[];
  /** The path of every file that was opened, tilesets and buffers included. */
  inputs: string[];
}

const OPTIONS = ['layers', 'classes', 'properties', 'unit', 'read', 'list', 'allParts', 'onProgress'];

/** Selectors are for the files that have layers: a hero in a scene file can be checked against a layer of a map. */
async function readOneOfSeveral(source: Source, options: ReadOptions): Promise<Scene> {
  try {
    return await readSource(source, options);
  } catch (error) {
    const isUnmatched = error instanceof OneshadowError && error.code === 'nothing-solid';
    if (!isUnmatched || (await readLayers(source.path, { read: options.read, list: options.list })).length > 0)
      throw error;
    return readSource(source, { ...options, layers: [], classes: [], properties: [] });
  }
}

function checkFiles(files: Assembly['files'], { layers = [], classes = [], properties = [] }: Selectors): void {
  const [first] = files;
  const other = files.find(({ scene }) => scene.dimension !== first.scene.dimension);
  if (other) {
    const problem = `${other.path}: it is ${other.scene.dimension}D, but ${first.path} is ${first.scene.dimension}D`;
    throw new OneshadowError('invalid-argument', `${problem}. Check them separately.`);
  }
  const names = [...layers, ...classes, ...properties];
  if (names.length > 0 && files.every(({ scene }) => scene.matched.length === 0)) {
    const problem = `nothing in these files matches ${listNames(names)}`;
    throw new OneshadowError('nothing-solid', `${problem}. Check the spelling.`);
  }
}

/** The `data` of a scene file may be any JSON. Here it always has the fields that a reader gives. */
function dataOf(data: unknown): SceneData {
  const fields: Partial<SceneData> = typeof data === 'object' ? { ...data } : {};
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  return {
    ...fields,
    name: text(fields.name),
    layer: text(fields.layer),
    class: text(fields.class),
    properties: fields.properties ?? {},
  };
}

function join(files: Assembly['files'], unit: Unit | null, inputs: string[]): Assembly {
  const { dimension } = files[0].scene;
  const uses = groupBy(
    files.flatMap(({ scene }): AnyCollider[] => scene.colliders),
    ({ id }) => String(id),
  );
  const [ids, fileNames] = [new UniqueIds(), new UniqueIds()];
  const assembly: Assembly = { dimension, unit, colliders: [], markers: [], defects: [], files, inputs };
  const matched = new Set(files.flatMap(({ scene }) => scene.matched));
  for (const { path, scene } of files) {
    const file = fileNames.take(fileName(path));
    const idOf = (id: unknown): string => ((uses.get(String(id))?.length ?? 0) > 1 ? `${file}:${id}` : String(id));
    for (const collider of scene.colliders) {
      const data = { ...dataOf(collider.data), file };
      assembly.colliders.push(copyOf(collider, ids.take(idOf(collider.id)), data));
    }
    for (const marker of scene.markers) assembly.markers.push({ ...marker, data: dataOf(marker.data) });
    for (const defect of scene.defects) {
      if (defect.code === 'unmatched-selector' && matched.has(defect.id)) continue;
      const message = files.length > 1 ? `${path}: ${defect.message}` : defect.message;
      assembly.defects.push({ ...defect, id: idOf(defect.id), message });
    }
  }
  return assembly;
}

/** Reads files as `oneshadow check` does: as one scene in one unit, with every part of a model, whatever its name. */
export async function readAssembly(paths: readonly (string | URL)[], options: AssemblyOptions = {}): Promise<Assembly> {
  const isPath = (path: unknown): boolean => path instanceof URL || (typeof path === 'string' && path !== '');
  if (!Array.isArray(paths) || paths.length === 0 || !paths.every(isPath)) {
    throw badArgument('readAssembly', 'paths', paths, "an array of files' paths");
  }
  checkOptions('readAssembly', options, OPTIONS);
  checkUnit('readAssembly', options.unit);
  const { onProgress, allParts = true, ...common } = options;
  const files: Assembly['files'] = [];
  const inputs: string[] = [];
  let { unit } = options;
  for (const path of paths.map(String)) {
    const source = await Source.open(path, options);
    const scene = await (paths.length > 1 ? readOneOfSeveral : readSource)(source, { ...common, unit, allParts });
    unit ??= scene.unit ?? undefined;
    for (const input of source.opened) inputs.push(input);
    files.push({ path, scene });
    onProgress?.(files.length, paths.length);
  }
  checkFiles(files, options);
  return join(files, unit ?? null, inputs);
}
