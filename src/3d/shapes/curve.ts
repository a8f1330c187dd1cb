import { normalize, Scratch, store, type Vector } from '../math/vector.js';
import { type Affine, mapPoints } from './affine.js';

/** The most points in a `Curve`'s flat. */
export const MOST_FLAT_POINTS = 8;

/** A convex core that is given by its support function. */
export interface Curve {
  /** Replaces a direction, of any length but zero, by the farthest point along it. */
  farthest(vector: Vector): void;
  /**
   * Writes the flat disc, as a ring, or the straight line that looks most along a direction. Returns its point count.
   */
  flat?(direction: Vector, to: Float64Array): number;
  /** Bit 0, 1 or 2 is set if a turn about its x, y or z axis leaves it the same. */
  readonly symmetry: number;
}

/** The `symmetry` of an ellipsoid with these half axes. */
export function symmetryOf(x: number, y: number, z: number): number {
  return (y === z ? 1 : 0) | (z === x ? 2 : 0) | (x === y ? 4 : 0);
}

export function mapCurve(curve: Curve, map: Affine): Curve {
  const pulled = new Scratch();
  const pullBack = (to: Vector, { x, y, z }: Vector): Vector => {
    to.x = map.xx * x + map.yx * y + map.zx * z;
    to.y = map.xy * x + map.yy * y + map.zy * z;
    to.z = map.xz * x + map.yz * y + map.zz * z;
    // Across a shape that was scaled flat, every point is farthest.
    if (to.x === 0 && to.y === 0 && to.z === 0) to.x = 1;
    return to;
  };
  const keepsAxes = [map.xy, map.xz, map.yx, map.yz, map.zx, map.zy, map.x, map.z].every((entry) => entry === 0);
  return {
    symmetry: keepsAxes
      ? curve.symmetry & (map.y === 0 ? 7 : 2) & symmetryOf(Math.abs(map.xx), Math.abs(map.yy), Math.abs(map.zz))
      : 0,
    farthest(vector) {
      curve.farthest(pullBack(vector, vector));
      const { x, y, z } = vector;
      vector.x = map.xx * x + map.xy * y + map.xz * z + map.x;
      vector.y = map.yx * x + map.yy * y + map.yz * z + map.y;
      vector.z = map.zx * x + map.zy * y + map.zz * z + map.z;
    },
    flat(direction, to) {
      const count = curve.flat?.(pullBack(pulled, direction), to) ?? 0;
      mapPoints(to, map, to);
      return count;
    },
  };
}

/** The least and the greatest corner of a curved core's AABB. */
export function curveAabb(curve: Curve): Float64Array {
  const point = new Scratch();
  return Float64Array.from({ length: 6 }, (_, i) => {
    const axis = (['x', 'y', 'z'] as const)[i % 3];
    point.x = point.y = point.z = 0;
    point[axis] = i < 3 ? -1 : 1;
    curve.farthest(point);
    return point[axis];
  });
}

/** Unit directions through a grid on each face of a cube, with `side` cells along its edges, as x, y, z. */
export function gridDirections(side: number): Float64Array {
  const directions = new Float64Array(3 * (6 * side * side + 2));
  const direction = new Scratch();
  let at = 0;
  for (let i = 0; i <= side; i++) {
    for (let j = 0; j <= side; j++) {
      for (let k = 0; k <= side; k += i % side === 0 || j % side === 0 ? 1 : side) {
        Object.assign(direction, { x: 2 * i - side, y: 2 * j - side, z: 2 * k - side });
        normalize(direction);
        store(directions, at, direction);
        at += 3;
      }
    }
  }
  return directions;
}

/** Points spread over a curved core. `stretch` is its size along each axis, which evens them out on a long one. */
export function sampleCurve(curve: Curve, side: number, stretch: Vector): Float64Array {
  const points = gridDirections(side);
  const point = new Scratch();
  for (let at = 0; at < points.length; at += 3) {
    point.x = points[at] / (stretch.x || 1);
    point.y = points[at + 1] / (stretch.y || 1);
    point.z = points[at + 2] / (stretch.z || 1);
    curve.farthest(point);
    store(points, at, point);
  }
  return points;
}
