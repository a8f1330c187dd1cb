// Finds the instances among meshes that come with their places baked in, so that they can share one shape.
import { cross, dot, normalize, subtract, type Vector } from '../../../3d/math/vector.js';
import { IDENTITY, type Matrix, multiply } from '../../../adapters/matrix.js';
import { magnitudesOf } from '../../precision.js';
import type { Geometry } from '../model.js';

/** Copies differ by the rounding of doubles, far below this share of their distance from the origin. */
const TOLERANCE = 1e-12;
/** Parts that only look alike have the same key. Only the latest few are tried. */
const MOST_CANDIDATES = 8;

const vector = (): Vector => ({ x: 0, y: 0, z: 0 });
const pointAt = (points: Float64Array, at: number): Vector => ({ x: points[at], y: points[at + 1], z: points[at + 2] });

function offsetOf(points: Float64Array, at: number): Vector {
  const point = pointAt(points, at);
  return subtract(point, point, pointAt(points, 0));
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
  const [axis, normal] = [offsetOf(points, first), vector()];
  return [first, farthest((offset) => dot(cross(normal, axis, offset), normal))];
}

/** An orthonormal frame at the first point, as its axes and its origin. */
function frameOf(points: Float64Array, [first, second]: [number, number]): Vector[] {
  const [x, y, z] = [offsetOf(points, first), vector(), vector()];
  cross(z, x, offsetOf(points, second));
  normalize(x);
  normalize(z);
  return [x, cross(y, z, x), z, pointAt(points, 0)];
}

/** The rigid motion that takes one frame to another. */
function motionBetween([a, b, c, origin]: Vector[], to: Vector[]): Matrix {
  const inverse = [
    a.x,
    b.x,
    c.x,
    0,
    a.y,
    b.y,
    c.y,
    0,
    a.z,
    b.z,
    c.z,
    0,
    ...[a, b, c].map((axis) => -dot(axis, origin)),
    1,
  ];
  return multiply(
    to.flatMap(({ x, y, z }, column) => [x, y, z, Number(column === 3)]),
    inverse,
  );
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
    const key = keyOf(geometry);
    const originals = this.originals.get(key) ?? [];
    this.originals.set(key, originals);
    const size = Math.max(...magnitudesOf(positions));
    for (const original of originals.slice(-MOST_CANDIDATES)) {
      const points = original.geometry.positions;
      const anchors = (original.anchors ??= anchorsOf(points));
      const motion = motionBetween(frameOf(points, anchors), frameOf(positions, anchors));
      const tolerance = TOLERANCE * (size + Math.abs(points[0]) + Math.abs(points[1]) + Math.abs(points[2]));
      const matrix = [IDENTITY, motion].find((one) => takes(one, points, positions, tolerance));
      if (matrix && original.geometry.indices.every((index, i) => index === indices[i]))
        return { geometry: original.geometry, matrix };
    }
    originals.push({ geometry });
    return { geometry, matrix: IDENTITY };
  }
}
