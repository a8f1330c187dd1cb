// The parts of glTF 2.0 that bear on geometry. Parsing drops all the rest, textures and animations included.
import * as v from 'valibot';
import { show } from '../../../core/checks.js';
import { checkLimit } from '../../limits.js';
import { invalid, malformed, unsupported, wrongVersion } from '../../refusals.js';
import { FILE_PHYSICS, NODE_PHYSICS } from './physics-schema.js';

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const index = v.optional(whole);
const offset = v.optional(whole, 0);
const real = v.pipe(v.number(), v.finite());
const reals = (length: number): v.GenericSchema<number[]> => v.pipe(v.array(real), v.length(length));
const name = v.fallback(v.optional(v.string(), ''), '');
const attributes = v.record(v.string(), whole);

const meshopt = v.object({
  buffer: whole,
  byteOffset: offset,
  byteLength: whole,
  byteStride: v.pipe(whole, v.minValue(1), v.maxValue(256)),
  count: whole,
  mode: v.picklist(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: v.optional(v.picklist(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']), 'NONE'),
});

const bufferView = v.object({
  buffer: whole,
  byteOffset: offset,
  byteLength: whole,
  byteStride: index,
  extensions: v.optional(
    v.object({ EXT_meshopt_compression: v.optional(meshopt), KHR_meshopt_compression: v.optional(meshopt) }),
  ),
});

const accessor = v.object({
  bufferView: index,
  byteOffset: offset,
  componentType: whole,
  normalized: v.optional(v.boolean(), false),
  count: whole,
  type: v.string(),
  sparse: v.optional(
    v.object({
      count: whole,
      indices: v.object({ bufferView: whole, byteOffset: offset, componentType: v.picklist([5121, 5123, 5125]) }),
      values: v.object({ bufferView: whole, byteOffset: offset }),
    }),
  ),
});

const primitive = v.object({
  attributes: v.optional(attributes, {}),
  indices: index,
  mode: v.optional(v.picklist([0, 1, 2, 3, 4, 5, 6]), 4),
  targets: v.optional(v.array(attributes), []),
  extensions: v.optional(
    v.object({ KHR_draco_mesh_compression: v.optional(v.object({ bufferView: whole, attributes })) }),
  ),
});

const mesh = v.object({
  name,
  primitives: v.optional(v.array(primitive), []),
  weights: v.optional(v.array(real)),
  extras: v.optional(v.unknown()),
});

const node = v.object({
  name,
  children: v.optional(v.array(whole), []),
  mesh: index,
  skin: index,
  matrix: v.optional(reals(16)),
  translation: v.optional(reals(3)),
  rotation: v.optional(reals(4)),
  scale: v.optional(reals(3)),
  weights: v.optional(v.array(real)),
  extras: v.optional(v.unknown()),
  extensions: v.optional(
    v.object({
      EXT_mesh_gpu_instancing: v.optional(v.object({ attributes })),
      KHR_node_visibility: v.optional(v.object({ visible: v.optional(v.boolean()) })),
      ...NODE_PHYSICS,
    }),
  ),
});

const gltf = v.object({
  extensionsRequired: v.optional(v.array(v.string()), []),
  extensions: v.optional(v.object(FILE_PHYSICS)),
  scene: index,
  scenes: v.optional(v.array(v.object({ name, nodes: v.optional(v.array(whole), []) })), []),
  nodes: v.optional(v.array(node), []),
  meshes: v.optional(v.array(mesh), []),
  skins: v.optional(v.array(v.object({ joints: v.array(whole), inverseBindMatrices: index })), []),
  accessors: v.optional(v.array(accessor), []),
  bufferViews: v.optional(v.array(bufferView), []),
  buffers: v.optional(v.array(v.object({ uri: v.optional(v.string()) })), []),
});

export type Gltf = v.InferOutput<typeof gltf>;
export type Node = Gltf['nodes'][number];
export type Primitive = Gltf['meshes'][number]['primitives'][number];
export type Accessor = Gltf['accessors'][number];
export type Meshopt = v.InferOutput<typeof meshopt>;

const DECODED =
  /^(KHR_draco_mesh_compression|KHR_mesh_quantization|KHR_implicit_shapes|OMI_collider|EXT_mesh_gpu_instancing|(EXT|KHR)_meshopt_compression)$/;
/** Extensions about looks, sound, behaviour or metadata, whoever their vendor is. */
const HARMLESS =
  /material|texture|light|technique|image|audio|anim|interactivity|physics|xmp|metadata|mesh_features|instance_features|node_(visib|select|hover)|^VRMC?(_|$)|^MSFT_lod$/i;

export function parseGltfJson(json: unknown): Gltf {
  const { version, minVersion = 2 } = (json as { asset?: Record<string, unknown> } | null)?.asset ?? {};
  if (version === undefined) throw invalid('it has no asset.version, so it is not glTF. Export it as glTF 2.0.');
  if (!/^"?2(\.|"?$)/.test(show(version)))
    throw wrongVersion(`it is glTF version ${show(version)}. Export it as glTF 2.0.`);
  if (!/^"?(2(\.0+)?|[01](\.\d+)?)"?$/.test(show(minVersion)))
    throw wrongVersion(`it needs a reader of glTF ${show(minVersion)}. Export it as glTF 2.0.`);
  for (const list of Object.keys(gltf.entries)) {
    const entries = (json as Record<string, unknown>)[list];
    if (Array.isArray(entries)) checkLimit('listEntries', entries.length);
  }
  const result = v.safeParse(gltf, json, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const found = issue.input === undefined ? 'missing' : show(issue.input);
    throw malformed(`${v.getDotPath(issue)} is ${found}, which glTF does not allow`);
  }
  const unknown = result.output.extensionsRequired.find((needed) => !DECODED.test(needed) && !HARMLESS.test(needed));
  if (unknown !== undefined) {
    const problem = `it requires the extension ${show(unknown)}, which may change its geometry. Export it without.`;
    throw unsupported(problem);
  }
  return result.output;
}

type List = 'scenes' | 'nodes' | 'meshes' | 'skins' | 'accessors' | 'bufferViews' | 'buffers';

/** Follows a reference into a list. */
export function itemOf<Item>(list: Item[] | undefined, at: number, name: string): Item {
  if (list && at < list.length) return list[at];
  throw malformed(`it refers to ${name}.${at}, but the file has ${list?.length ?? 0}`);
}

export function entry<Name extends List>(file: Gltf, list: Name, at: number): Gltf[Name][number] {
  return itemOf<Gltf[Name][number]>(file[list], at, list);
}
