// Read here rather than by glTF Transform, which checks no sizes, and whose Node imports break browser bundles.
import type { DecoderModule } from 'draco3dgltf';
import { show } from '../../../core/checks.js';
import { getOrInsert } from '../../../core/maps.js';
import { float32, type Rounding } from '../../precision.js';
import { malformed } from '../../refusals.js';
import type { Buffers } from './buffers.js';
import { dracoRounding, integerRounding, mantissaRounding } from './quantization.js';
import { type Accessor, entry, type Gltf, type Primitive } from './schema.js';

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
export type AccessorType = keyof typeof WIDTHS;

export type Numbers = Float64Array | Float32Array | Uint32Array | Int32Array;

interface Component {
  bytes: number;
  /** The value that stands for 1 where it is normalised. */
  one: number;
  Type: new (length: number) => Numbers;
  read(view: DataView, at: number): number;
}

const FLOAT = 5126;
const COMPONENTS: Record<number, Component> = {
  5120: { bytes: 1, one: 127, Type: Int32Array, read: (view, at) => view.getInt8(at) },
  5121: { bytes: 1, one: 255, Type: Int32Array, read: (view, at) => view.getUint8(at) },
  5122: { bytes: 2, one: 32767, Type: Int32Array, read: (view, at) => view.getInt16(at, true) },
  5123: { bytes: 2, one: 65535, Type: Int32Array, read: (view, at) => view.getUint16(at, true) },
  5125: { bytes: 4, one: 4294967295, Type: Uint32Array, read: (view, at) => view.getUint32(at, true) },
  [FLOAT]: { bytes: 4, one: 1, Type: Float32Array, read: (view, at) => view.getFloat32(at, true) },
};

/** A run of elements. With no buffer view they are zeros. */
type Run = Pick<Accessor, 'bufferView' | 'byteOffset' | 'componentType' | 'count'>;

function denormalize(values: Numbers, { normalized, componentType }: Accessor): Numbers {
  if (!normalized || componentType === FLOAT) return values;
  return new Float64Array(values).map((value) => Math.max(value / COMPONENTS[componentType].one, -1));
}

export class Accessors {
  private readonly decoded = new Map<number, Numbers | Promise<Numbers>>();
  private draco: DecoderModule | undefined;

  constructor(
    private readonly file: Gltf,
    private readonly buffers: Buffers,
  ) {}

  /** An accessor's numbers, with sparse values in place and normalised integers as fractions. Do not change them. */
  async read(index: number, type: AccessorType): Promise<Numbers> {
    const accessor = this.checked(index, type);
    return getOrInsert(this.decoded, index, () => this.decode(index, accessor, WIDTHS[type]));
  }

  /** How much the positions that `read` gave for a primitive were rounded. */
  roundingOf({ attributes, extensions }: Primitive, points: Numbers): Rounding {
    const { componentType, normalized, bufferView } = this.file.accessors[attributes.POSITION];
    if (componentType !== FLOAT) return integerRounding(points, normalized ? 1 / COMPONENTS[componentType].one : 1);
    if (extensions?.KHR_draco_mesh_compression) return dracoRounding(points);
    return bufferView !== undefined && this.file.bufferViews[bufferView].extensions
      ? mantissaRounding(points)
      : float32;
  }

  /** Whether an accessor has numbers of its own. One that has none reads as zeros. */
  hasData(index: number): boolean {
    const { bufferView, sparse } = entry(this.file, 'accessors', index);
    return bufferView !== undefined || sparse !== undefined || this.decoded.has(index);
  }

  /**
   * Decodes a Draco primitive, so that `read` then gives the `wanted` attributes, and returns its triangles.
   * For any other primitive it returns undefined.
   */
  async inflate(
    primitive: Primitive,
    wanted: Record<string, AccessorType>,
    mostTriangles: number,
  ): Promise<Uint32Array | undefined> {
    const compression = primitive.extensions?.KHR_draco_mesh_compression;
    if (!compression) return undefined;
    const attributes = Object.entries(wanted).flatMap(([name, type]) => {
      if (!(name in compression.attributes)) return [];
      const [index, width] = [primitive.attributes[name], WIDTHS[type]];
      const accessor = this.checked(index, type);
      this.buffers.reserve(4 * width * accessor.count);
      return [{ index, accessor, width, id: compression.attributes[name], isFloat: accessor.componentType === FLOAT }];
    });
    const packed = await this.buffers.view(compression.bufferView);
    const { inflateDraco, loadDraco } = await import('./draco.js');
    const { indices, values } = inflateDraco((this.draco ??= await loadDraco()), { packed, mostTriangles, attributes });
    attributes.forEach(({ index, accessor }, i) => this.decoded.set(index, denormalize(values[i], accessor)));
    return indices;
  }

  private checked(index: number, type: AccessorType): Accessor {
    const accessor = entry(this.file, 'accessors', index);
    if (accessor.type === type && accessor.componentType in COMPONENTS) return accessor;
    const found = `accessors.${index} is ${show(accessor.type)} of component type ${accessor.componentType}`;
    throw malformed(`${found}, where ${type} of a glTF 2.0 type is needed`);
  }

  private async decode(index: number, accessor: Accessor, width: number): Promise<Numbers> {
    const values = await this.readRun(index, accessor, width);
    const { sparse, componentType } = accessor;
    if (sparse) {
      const places = await this.readRun(index, { ...sparse.indices, count: sparse.count }, 1);
      const replacements = await this.readRun(index, { ...sparse.values, componentType, count: sparse.count }, width);
      places.forEach((place, i) => {
        if (place >= accessor.count) {
          throw malformed(`accessors.${index} has a sparse index past its ${accessor.count} elements`);
        }
        values.set(replacements.subarray(width * i, width * (i + 1)), width * place);
      });
    }
    return denormalize(values, accessor);
  }

  private async readRun(index: number, run: Run, width: number): Promise<Numbers> {
    const { bufferView, byteOffset, componentType, count } = run;
    const { bytes: size, Type, read } = COMPONENTS[componentType];
    this.buffers.reserve(4 * width * count);
    if (bufferView === undefined) return new Type(width * count);
    const bytes = await this.buffers.view(bufferView);
    const stride = this.file.bufferViews[bufferView].byteStride || width * size;
    if (stride < width * size || byteOffset + (count - 1) * stride + width * size > bytes.length) {
      throw malformed(`accessors.${index} does not fit in bufferViews.${bufferView}`);
    }
    const [values, view] = [new Type(width * count), new DataView(bytes.buffer, bytes.byteOffset, bytes.length)];
    for (let element = 0; element < count; element++) {
      for (let k = 0; k < width; k++)
        values[width * element + k] = read(view, byteOffset + stride * element + size * k);
    }
    return values;
  }
}
