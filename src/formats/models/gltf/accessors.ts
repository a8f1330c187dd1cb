// glTF Transform decodes the accessors, but trusts every size. So each is checked here, and it is shown nothing else.
import { type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { show } from '../../../core/checks.js';
import { invalid } from '../model.js';
import type { Buffers } from './buffers.js';
import { damaged, loadDraco, peekDracoTriangles } from './decoders.js';
import { type Accessor, entry, type Gltf, type Primitive } from './schema.js';

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
export type AccessorType = keyof typeof WIDTHS;

/** For each component type, its size and the integer that stands for 1 where it is normalised. */
const COMPONENTS: Record<number, { bytes: number; one: number } | undefined> = {
  5120: { bytes: 1, one: 127 },
  5121: { bytes: 1, one: 255 },
  5122: { bytes: 2, one: 32767 },
  5123: { bytes: 2, one: 65535 },
  5125: { bytes: 4, one: 4294967295 },
  5126: { bytes: 4, one: 1 },
};
const DRACO = 'KHR_draco_mesh_compression';

export type Numbers = Float64Array | Float32Array | Uint32Array | Uint16Array | Uint8Array | Int16Array | Int8Array;

/** A glTF file of one accessor, or one Draco primitive, with a buffer for each view. */
class Excerpt {
  readonly resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  readonly json = {
    asset: { version: '2.0' },
    buffers: [] as GLTF.IBuffer[],
    bufferViews: [] as GLTF.IBufferView[],
    accessors: [] as GLTF.IAccessor[],
  };

  addView(bytes: Uint8Array, byteStride?: number): number {
    const buffer = this.json.buffers.length;
    this.resources[`${buffer}.bin`] = bytes as Uint8Array<ArrayBuffer>;
    this.json.buffers.push({ uri: `${buffer}.bin`, byteLength: bytes.length });
    this.json.bufferViews.push({ buffer, byteLength: bytes.length, byteStride });
    return buffer;
  }

  async decode(io: WebIO, more: Partial<GLTF.IGLTF> = {}): Promise<Numbers[]> {
    const document = await io.readJSON({ json: { ...this.json, ...more }, resources: this.resources });
    const accessors = document.getRoot().listAccessors();
    return accessors.map((accessor) => accessor.getArray() as Numbers);
  }
}

function denormalize(values: Numbers, { normalized, componentType }: Accessor): Numbers {
  const one = COMPONENTS[componentType]?.one ?? 1;
  if (!normalized || one === 1) return values;
  return new Float64Array(values).map((value) => Math.max(value / one, -1));
}

const quietIO = (): WebIO => new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));

export class Accessors {
  private readonly file: Gltf;
  private readonly buffers: Buffers;
  private readonly io = quietIO();
  private dracoIO: WebIO | undefined;
  private readonly decoded = new Map<number, Numbers>();

  constructor(file: Gltf, buffers: Buffers) {
    this.file = file;
    this.buffers = buffers;
  }

  /** An accessor's numbers, with sparse values in place and normalised integers as fractions. Do not change them. */
  async read(index: number, type: AccessorType): Promise<Numbers> {
    const accessor = this.checked(index, type);
    if (!this.decoded.has(index)) this.decoded.set(index, await this.decode(index, accessor));
    return this.decoded.get(index) as Numbers;
  }

  /** Decodes a Draco primitive, if this is one, so that `read` then gives its indices and the `wanted` attributes. */
  async inflate(primitive: Primitive, wanted: Record<string, AccessorType>): Promise<void> {
    const draco = primitive.extensions?.[DRACO];
    if (!draco) return;
    const names = Object.keys(wanted).filter((name) => name in draco.attributes && name in primitive.attributes);
    const indices = names.map((name) => primitive.attributes[name]);
    const accessors = names.map((name, i) => this.checked(indices[i], wanted[name]));
    if (primitive.indices === undefined) throw invalid('a Draco primitive has no indices. Export the model again.');
    indices.push(primitive.indices);
    accessors.push(this.checked(primitive.indices, 'SCALAR'));

    const excerpt = new Excerpt();
    for (const accessor of accessors) {
      this.buffers.reserve(accessor.count * elementBytes(accessor));
      excerpt.json.accessors.push({ ...accessor, bufferView: undefined, sparse: undefined } as GLTF.IAccessor);
    }
    const packed = await this.buffers.view(draco.bufferView);
    const checkCorners = (count: number): void => {
      if (count <= accessors[names.length].count) return;
      throw invalid(
        `its Draco data inflates past the size that accessors.${primitive.indices} declares. Export it again.`,
      );
    };
    checkCorners(3 * peekDracoTriangles(packed));
    const bufferView = excerpt.addView(packed);
    const compressed = {
      attributes: Object.fromEntries(names.map((name, i) => [name, i])),
      indices: names.length,
      extensions: {
        [DRACO]: { bufferView, attributes: Object.fromEntries(names.map((name) => [name, draco.attributes[name]])) },
      },
    };
    const io = (this.dracoIO ??= await this.openDraco());
    const more = { extensionsUsed: [DRACO], meshes: [{ primitives: [compressed] }] };
    const arrays = await excerpt.decode(io, more).catch((cause) => Promise.reject(damaged('Draco', cause)));
    checkCorners(arrays[names.length].length);
    arrays.forEach((values, i) => this.decoded.set(indices[i], denormalize(values, accessors[i])));
  }

  /** Whether an accessor has numbers of its own. One that has none reads as zeros. */
  hasData(index: number): boolean {
    const { bufferView, sparse } = entry(this.file, 'accessors', index);
    return bufferView !== undefined || sparse !== undefined || this.decoded.has(index);
  }

  private async openDraco(): Promise<WebIO> {
    const { KHRDracoMeshCompression } = await import('./draco-extension.js');
    const decoder = await loadDraco();
    return quietIO().registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': decoder });
  }

  private checked(index: number, type: AccessorType): Accessor {
    const accessor = entry(this.file, 'accessors', index);
    if (accessor.type === type && COMPONENTS[accessor.componentType]) return accessor;
    const found = `accessors.${index} is ${show(accessor.type)} of component type ${accessor.componentType}`;
    throw invalid(`${found}, where ${type} of a glTF 2.0 type is needed. Export the model again.`);
  }

  private async decode(index: number, accessor: Accessor): Promise<Numbers> {
    const { count, sparse } = accessor;
    const size = elementBytes(accessor);
    this.buffers.reserve(count * size);
    const excerpt = new Excerpt();
    const place = async <At extends Span>(at: At, length: number, bytesEach: number): Promise<At> => {
      const bytes = await this.buffers.view(at.bufferView);
      const stride = this.file.bufferViews[at.bufferView].byteStride || bytesEach;
      if (stride < bytesEach || at.byteOffset + (length - 1) * stride + bytesEach > bytes.length) {
        throw invalid(`accessors.${index} does not fit in bufferViews.${at.bufferView}. Export the model again.`);
      }
      return { ...at, bufferView: excerpt.addView(bytes, stride) };
    };
    const placed =
      accessor.bufferView === undefined ? { ...accessor } : await place(accessor as Accessor & Span, count, size);
    if (sparse) {
      const indexBytes = elementBytes({ ...sparse.indices, type: 'SCALAR' });
      const indices = await place(sparse.indices, sparse.count, indexBytes);
      placed.sparse = { ...sparse, indices, values: await place(sparse.values, sparse.count, size) };
      excerpt.json.accessors.push({ ...indices, count: sparse.count, type: 'SCALAR' });
    }
    excerpt.json.accessors.unshift(placed as GLTF.IAccessor);
    const [values, replaced] = await excerpt.decode(this.io);
    if (replaced?.some((element) => element >= count)) {
      throw invalid(`accessors.${index} has a sparse index past its ${count} elements. Export the model again.`);
    }
    return denormalize(values, accessor);
  }
}

interface Span {
  bufferView: number;
  byteOffset: number;
}

function elementBytes({ type, componentType }: Pick<Accessor, 'type' | 'componentType'>): number {
  return WIDTHS[type as AccessorType] * (COMPONENTS[componentType]?.bytes ?? 0);
}
