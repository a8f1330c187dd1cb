// Tells what a text file is from its content, since `.json` may be anything.
import { Fields, isRecord, type Raw } from './fields.js';
import { parseJson } from './json.js';
import { invalid } from './refusals.js';
import type { Source } from './source.js';
import { decodeText } from './text.js';

export type DocumentKind =
  | 'scene'
  | 'map'
  | 'world'
  | 'tileset'
  | 'template'
  | 'ldtk'
  | 'ldtk-level'
  | 'physics-editor'
  | 'other-physics-editor'
  | 'gltf'
  | 'unknown';

export interface Document {
  kind: DocumentKind;
  root: Fields;
}

export type ModelFormat = 'gltf' | 'obj' | 'stl' | 'ply' | 'cad';

export const JSON_EXTENSIONS: readonly string[] = ['json', 'tmj', 'tsj', 'tj', 'ldtk', 'ldtkl', 'world'];
export const MODEL_EXTENSIONS: ReadonlyMap<string, ModelFormat> = new Map([
  ...['gltf', 'glb', 'vrm'].map((extension) => [extension, 'gltf'] as const),
  ...(['obj', 'stl', 'ply'] as const).map((extension) => [extension, extension] as const),
  ...['step', 'stp', 'p21', 'ifc', 'ifczip', '3mf'].map((extension) => [extension, 'cad'] as const),
]);

/** By its extension, or else by its signature. */
export function modelFormatOf({ bytes, extension }: Source): ModelFormat | undefined {
  const start = new TextDecoder().decode(bytes.subarray(0, 20));
  const signed = /^ply\s/.test(start) ? 'ply' : /^\s*ISO-10303-21/.test(start) ? 'cad' : undefined;
  return MODEL_EXTENSIONS.get(extension) ?? (start.startsWith('glTF') ? 'gltf' : signed);
}

function kindOfJson(root: Raw): DocumentKind {
  const has = (...keys: string[]): boolean => keys.every((key) => key in root);
  const isBody = (value: unknown): boolean => isRecord(value) && value.type === 'fromPhysicsEditor';
  if (Object.values(root).some(isBody)) return 'physics-editor';
  const isFixtureList = (value: unknown): boolean => Array.isArray(value) && isRecord(value[0]) && 'shape' in value[0];
  if (root.format === 'oneshadow-scene' || has('colliders')) return 'scene';
  if (has('generator_info') || has('rigidBodies') || Object.values(root).some(isFixtureList))
    return 'other-physics-editor';
  if (root.type === 'map' || root.type === 'tileset' || root.type === 'template') return root.type;
  if (root.type === 'world' || Array.isArray(root.maps) || Array.isArray(root.patterns)) return 'world';
  if ((has('defs') || has('jsonVersion')) && (has('levels') || has('worlds'))) return 'ldtk';
  if (has('layerInstances')) return 'ldtk-level';
  if (isRecord(root.asset) && 'version' in root.asset) return 'gltf';
  // Tiled did not always write a type.
  if (has('layers', 'tilewidth')) return 'map';
  if (has('tilewidth')) return 'tileset';
  return has('object') ? 'template' : 'unknown';
}

/** Refuses an empty file, a Git LFS pointer, and the HTML page that many servers send for an unknown address. */
export function refusePlaceholder(bytes: Uint8Array): void {
  const isBlank = (byte: number, i: number): boolean =>
    byte === 32 || (byte >= 9 && byte <= 13) || (i < 3 && byte > 127);
  if (bytes.every(isBlank)) throw invalid('the file is empty. Save or copy it again.');
  const start = String.fromCharCode(...bytes.subarray(0, 40));
  if (start.startsWith('version https://git-lfs'))
    throw invalid('it is only a Git LFS pointer to the file. Run git lfs pull.');
  if (/^\s*<(!doctype )?html/i.test(start)) throw invalid('it is a web page. Check the path.');
}

async function parse({ bytes, extension }: Source): Promise<[DocumentKind, Raw]> {
  refusePlaceholder(bytes);
  const text = decodeText(bytes);
  const first = /\S/.exec(text)?.[0];
  if (first === '<') {
    const root = (await import('./tiled/xml.js')).parseTiledXml(text);
    if (root.type === 'map' || root.type === 'tileset' || root.type === 'template') return [root.type, root];
    return [text.includes('PhysicsEditor') || root.type === 'bodydef' ? 'other-physics-editor' : 'unknown', root];
  }
  const root = first === '{' || first === '[' || JSON_EXTENSIONS.includes(extension) ? parseJson(text) : null;
  return isRecord(root) ? [kindOfJson(root), root] : ['unknown', {}];
}

export async function parseDocument(source: Source): Promise<Document> {
  const [kind, root] = await source.at('', () => parse(source));
  return { kind, root: new Fields(source, '', root) };
}

/** Reads a file that `owner` mentions, which must be of the `wanted` kind. `noun` is that kind in words. */
export async function openDocument(owner: Fields, path: string, wanted: DocumentKind, noun: string): Promise<Fields> {
  const { kind, root } = await parseDocument(await owner.at(() => owner.source.open(path)));
  if (kind !== wanted) throw owner.error(`${root.source.path} is not ${noun}. Check the path.`);
  return root;
}
