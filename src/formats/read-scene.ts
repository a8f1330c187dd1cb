// Finds the reader for a file. Each is loaded on first use, so that a game pays only for the formats that it reads.
import { badArgument, checkFlag, show } from '../core/checks.js';
import { checkOptions } from '../core/options.js';
import {
  type DocumentKind,
  JSON_EXTENSIONS,
  MODEL_EXTENSIONS,
  type ModelFormat,
  modelFormatOf,
  parseDocument,
  refusePlaceholder,
} from './document.js';
import type { Fields } from './fields.js';
import { unsupported } from './refusals.js';
import type { ReadOptions, Scene, Scene2D, Scene3D, SceneLayer, Selectors } from './scene.js';
import { Source } from './source.js';
import { checkUnit } from './units.js';

interface Reader {
  read(root: Fields, selectors: Selectors): Scene | Promise<Scene>;
  layersOf?(root: Fields): SceneLayer[] | Promise<SceneLayer[]>;
}

const TEXT_EXTENSIONS = [...JSON_EXTENSIONS, 'xml', 'tmx', 'tsx', 'tx'];
/** Of the files that can be a scene by themselves, in lower case. A `json` or `xml` file may also be only a part of one. */
export const SCENE_EXTENSIONS: readonly string[] = Object.freeze([
  ...TEXT_EXTENSIONS.filter((extension) => !['tsx', 'tsj', 'tx', 'tj'].includes(extension)),
  ...MODEL_EXTENSIONS.keys(),
]);
const OPTIONS = ['layers', 'classes', 'properties', 'dimension', 'unit', 'solid', 'allParts', 'read', 'list'];
const UNKNOWN_FORMAT =
  'it is in no format that oneshadow reads. Use a scene file, a Tiled map, an LDtk project, PhysicsEditor bodies, or glTF, GLB, OBJ, STL, PLY, STEP, IFC or 3MF.';

function readerFor(kind: DocumentKind): Promise<Reader> {
  switch (kind) {
    case 'scene':
      return import('./scene-file/read.js');
    case 'map':
    case 'world':
      return import('./tiled/map.js');
    case 'ldtk':
    case 'ldtk-level':
      return import('./ldtk.js');
    case 'physics-editor':
      return import('./physics-editor.js');
    case 'tileset':
    case 'template':
      throw unsupported(`it is a Tiled ${kind}, not a map. Name a map that uses it.`);
    case 'other-physics-editor':
      throw unsupported(
        'it has no bodies from the "Phaser (MatterJS)" exporter of PhysicsEditor. Choose that one, and publish again.',
      );
    default:
      throw unsupported(UNKNOWN_FORMAT);
  }
}

async function open(call: string, path: string | URL, options: ReadOptions): Promise<Source> {
  if (!(path instanceof URL) && (typeof path !== 'string' || path === ''))
    throw badArgument(call, 'path', path, "a file's path");
  checkOptions(call, options, OPTIONS);
  for (const name of ['read', 'list'] as const) {
    if (options[name] !== undefined && typeof options[name] !== 'function')
      throw badArgument(call, name, options[name], 'a function');
  }
  checkFlag(call, 'allParts', options.allParts ?? false);
  if (options.solid !== 'auto') checkFlag(call, 'solid', options.solid ?? false);
  checkUnit(call, options.unit);
  return Source.open(String(path), options);
}

/** A file's reader and what it reads, or a model's format. */
async function identify(source: Source): Promise<[Reader, Fields] | ModelFormat> {
  source.at('', () => refusePlaceholder(source.bytes));
  const format = modelFormatOf(source);
  if (format) return format;
  // A picture or an archive is not text in the wrong encoding.
  if (!TEXT_EXTENSIONS.includes(source.extension) && source.bytes.subarray(0, 1024).includes(0))
    throw source.error('unsupported', '', UNKNOWN_FORMAT);
  const { kind, root } = await parseDocument(source);
  return kind === 'gltf' ? kind : [await root.at(() => readerFor(kind)), root];
}

export async function readSource(source: Source, options: ReadOptions): Promise<Scene> {
  const found = await identify(source);
  if (typeof found !== 'string') return found[0].read(found[1], options);
  const { readModel } = await import('./models/index.js');
  return readModel(source, found, options);
}

/**
 * Reads a scene file, a level or a model, with the files that it mentions: from disk in Node, with `fetch` in a browser,
 * or through `read`. Selectors choose what is solid; with none, a level is read by the conventions that games use.
 */
export function readScene(path: string | URL, options: ReadOptions & { dimension: 2 }): Promise<Scene2D>;
export function readScene(path: string | URL, options: ReadOptions & { dimension: 3 }): Promise<Scene3D>;
export function readScene(path: string | URL, options?: ReadOptions): Promise<Scene>;
export async function readScene(path: string | URL, options: ReadOptions = {}): Promise<Scene> {
  const source = await open('readScene', path, options);
  const scene = await readSource(source, options);
  if (scene.dimension === (options.dimension ?? scene.dimension)) return scene;
  const problem = `it is ${scene.dimension}D, but dimension is ${show(options.dimension)}`;
  throw source.error('invalid-argument', '', `${problem}. Name another file, or leave that option out.`);
}

/** The layers of a level, for someone to choose from. None is marked solid. */
export async function readLayers(
  path: string | URL,
  options: Pick<ReadOptions, 'read' | 'list'> = {},
): Promise<SceneLayer[]> {
  const found = await identify(await open('readLayers', path, options));
  return typeof found === 'string' ? [] : (found[0].layersOf?.(found[1]) ?? []);
}
