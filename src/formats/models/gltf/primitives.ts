// From a glTF primitive to triangles, in the pose that the file shows by default.
import type { Matrix } from '../../../adapters/matrix.js';
import { getOrInsert } from '../../../core/maps.js';
import type { Rounding } from '../../precision.js';
import { invalid, malformed } from '../../refusals.js';
import { type Geometry, inOrder, PointPool } from '../model.js';
import type { Accessors, AccessorType, Numbers } from './accessors.js';
import { entry, type Gltf, type Primitive } from './schema.js';

const [TRIANGLES, STRIP] = [4, 5];

/** What moves a mesh's points before its node does. */
export interface Deformation {
  /** One for each morph target. */
  weights: number[];
  /** If it is skinned, the matrix of each joint from the bind pose to the world. */
  joints?: Matrix[];
}

export interface RoundedGeometry {
  geometry: Geometry;
  rounding: Rounding;
}

function trianglesIn(corners: number, mode: number): number {
  return mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(0, corners - 2);
}

/** As the file declares. Points, lines and primitives with no positions have none. */
export function countTriangles(file: Gltf, { mode, attributes, indices }: Primitive): number {
  if (mode < TRIANGLES || !('POSITION' in attributes)) return 0;
  return trianglesIn(entry(file, 'accessors', indices ?? attributes.POSITION).count, mode);
}

function assemble(corners: Numbers, mode: number, pointCount: number): Uint32Array {
  const wrong = corners.findIndex((index) => !(Number.isInteger(index) && index >= 0 && index < pointCount));
  if (wrong >= 0) {
    throw malformed(`index ${wrong} is ${corners[wrong]}, but there are ${pointCount} vertices`);
  }
  const indices = new Uint32Array(3 * trianglesIn(corners.length, mode));
  if (mode === TRIANGLES) {
    indices.set(corners.subarray(0, indices.length));
    return indices;
  }
  for (let i = 0; 3 * i < indices.length; i++) {
    indices[3 * i] = corners[mode === STRIP ? i : i + 1];
    indices[3 * i + 1] = corners[mode === STRIP ? i + 1 + (i % 2) : i + 2];
    indices[3 * i + 2] = corners[mode === STRIP ? i + 2 - (i % 2) : 0];
  }
  return indices;
}

function checkLength(values: Numbers, length: number, name: string): Numbers {
  if (values.length === length) return values;
  throw malformed(`its ${name} does not have one value for each vertex`);
}

/** The numbers of the JOINTS_n and WEIGHTS_n pairs, each of which gives a vertex four more joints. */
function influenceSets({ attributes }: Primitive): number[] {
  const sets = [];
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) sets.push(set);
  return sets;
}

export const isSkinned = (primitive: Primitive): boolean => influenceSets(primitive).length > 0;

export class PrimitiveReader {
  /** Many primitives may index one long list of points, which must then be walked only once. */
  private readonly pools = new Map<Numbers, PointPool>();
  private readonly roundings = new Map<Numbers, Rounding>();

  constructor(
    private readonly file: Gltf,
    private readonly accessors: Accessors,
  ) {}

  async read(primitive: Primitive, { weights, joints }: Deformation): Promise<RoundedGeometry> {
    const { accessors } = this;
    const wanted: Record<string, AccessorType> = { POSITION: 'VEC3' };
    for (const set of joints ? influenceSets(primitive) : [])
      wanted[`JOINTS_${set}`] = wanted[`WEIGHTS_${set}`] = 'VEC4';
    const inflated = await accessors.inflate(primitive, wanted, countTriangles(this.file, primitive));
    const readWhole = (index: number, type: AccessorType): Promise<Numbers> => {
      if (accessors.hasData(index)) return accessors.read(index, type);
      throw invalid(`accessors.${index} has no data. Export the model again, with Draco, meshopt or no compression.`);
    };
    const stored = await readWhole(primitive.attributes.POSITION, 'VEC3');
    const count = stored.length / 3;
    const corners =
      inflated ?? (primitive.indices === undefined ? inOrder(count) : await readWhole(primitive.indices, 'SCALAR'));
    const indices = assemble(corners, inflated ? TRIANGLES : primitive.mode, count);
    let positions = await this.morph(stored, primitive, weights);
    if (joints && isSkinned(primitive)) positions = await this.skin(positions, primitive, joints);
    const pool = this.pools.get(positions) ?? new PointPool(positions);
    if (positions === stored) this.pools.set(positions, pool);
    const geometry = pool.cut(indices);
    return { geometry, rounding: getOrInsert(this.roundings, stored, () => accessors.roundingOf(primitive, stored)) };
  }

  private async morph(stored: Numbers, { targets }: Primitive, weights: number[]): Promise<Numbers> {
    let positions = stored;
    for (const [target, attributes] of targets.entries()) {
      if (!weights[target] || !('POSITION' in attributes)) continue;
      const shifts = checkLength(await this.accessors.read(attributes.POSITION, 'VEC3'), stored.length, 'morph target');
      if (positions === stored) positions = new Float64Array(stored);
      for (let i = 0; i < positions.length; i++) positions[i] += weights[target] * shifts[i];
    }
    return positions;
  }

  private async skin(bound: Numbers, primitive: Primitive, matrices: Matrix[]): Promise<Numbers> {
    const count = bound.length / 3;
    const [posed, totals] = [new Float64Array(3 * count), new Float64Array(count)];
    const read = async (name: string): Promise<Numbers> =>
      checkLength(await this.accessors.read(primitive.attributes[name], 'VEC4'), 4 * count, name);
    for (const set of influenceSets(primitive)) {
      const [joints, weights] = [await read(`JOINTS_${set}`), await read(`WEIGHTS_${set}`)];
      for (let i = 0; i < weights.length; i++) {
        if (weights[i] === 0) continue;
        const [matrix, point] = [matrices[joints[i]], i >> 2];
        if (!matrix) throw malformed(`vertex ${point} follows joint ${joints[i]}, which its skin lacks`);
        const [x, y, z] = [bound[3 * point], bound[3 * point + 1], bound[3 * point + 2]];
        totals[point] += weights[i];
        for (let row = 0; row < 3; row++) {
          posed[3 * point + row] +=
            weights[i] * (matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row]);
        }
      }
    }
    // Rounded weights rarely sum to 1, which would tear a seam open far from the origin.
    return posed.map((sum, i) => (totals[Math.floor(i / 3)] === 0 ? bound[i] : sum / totals[Math.floor(i / 3)]));
  }
}
