// Finds the instances among meshes that come with their places baked in, so that they can share one shape.
import { cross, dot, normalize, Scratch, type Vector } from '../../../3d/math/vector.js';
import { IDENTITY, inverse, type Matrix, multiply } from '../../../adapters/matrix.js';
import { getOrInsert } from '../../../core/maps.js';
import { magnitudesOf } from '../../precision.js';
import type { Geometry } from '../model.js';

/** Copies differ by the rounding of doubles, far below this share of their distance from the origin. */
const TOLERANCE = 1e-12;
/** Parts that only look alike have the same key. Only the latest few are tried. */
const MOST_CANDIDATES = 8;

function offsetOf(points: Float64Array, at: number): Vector {
  return { x: points[at] - points[0], y: points[at + 1] - points[1], z: points[at + 2] - points[2] };
}

/** The offsets of two points that make a wide triangle with the first: the farthest, and the farthest from that line. */
function anchorsOf(points: Float64Array): [number, number] {
  const farthest = (measure: (offset: Vector) => number): number => {
    let [best, most] = [0, 0];
    for (let at = 0; at < points.length; at += 3) {
      const size = measure(offsetOf(points, at));
      if (size > most) [best, most] = [at, size];
    }
    return best;
  };
  const first = farthest((offset) => dot(offset, offset));
  const [axis, normal] = [offsetOf(points, first), new Scratch()];
  return [first, farthest((offset) => dot(cross(normal, axis, offset), normal))];
}

/** An orthonormal frame at the first point. */
function frameOf(points: Float64Array, [first, second]: [number, number]): Matrix {
  const [x, y, z] = [offsetOf(points, first), new Scratch(), new Scratch()];
  cross(z, x, offsetOf(points, second));
  normalize(x);
  normalize(z);
  return [...[x, cross(y, z, x), z].flatMap((axis) => [axis.x, axis.y, axis.z, 0]), ...points.subarray(0, 3), 1];
}

function takes(matrix: Matrix, from: Float64Array, to: Float64Array, tolerance: number): boolean {
  for (let at = 0; at < from.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const moved =
        matrix[row] * from[at] + matrix[4 + row] * from[at + 1] + matrix[8 + row] * from[at + 2] + matrix[12 + row];
      if (!(Math.abs(moved - to[at + row]) <= tolerance)) return false;
    }
  }
  return true;
}

/** A hash of the triangles, and a size that no rigid motion changes. */
function keyOf({ positions, indices }: Geometry): string {
  let [hash, spread] = [0, 0];
  for (let i = 0; i < indices.length; i++) hash = (Math.imul(hash, 31) + indices[i]) | 0;
  for (let i = 0; i < positions.length; i++)
    spread += (positions[i] - positions[i % 3]) * (positions[i] - positions[i % 3]);
  return `${positions.length} ${hash} ${spread.toPrecision(7)}`;
}

export class CongruentMeshes {
  private readonly originals = new Map<string, { geometry: Geometry; anchors?: [number, number] }[]>();

  /** An earlier geometry with the rigid motion that makes this one of it, or else this one as it is. */
  share(geometry: Geometry): { geometry: Geometry; matrix: Matrix } {
    const { positions, indices } = geometry;
    const originals = getOrInsert(this.originals, keyOf(geometry), () => []);
    const size = Math.max(...magnitudesOf(positions));
    for (const original of originals.slice(-MOST_CANDIDATES)) {
      const points = original.geometry.positions;
      const anchors = (original.anchors ??= anchorsOf(points));
      const motion = multiply(frameOf(positions, anchors), inverse(frameOf(points, anchors)));
      const tolerance = TOLERANCE * (size + Math.abs(points[0]) + Math.abs(points[1]) + Math.abs(points[2]));
      const matrix = [IDENTITY, motion].find((one) => takes(one, points, positions, tolerance));
      if (matrix && original.geometry.indices.every((index, i) => index === indices[i]))
        return { geometry: original.geometry, matrix };
    }
    originals.push({ geometry });
    return { geometry, matrix: IDENTITY };
  }
}
