import { copy, dot, normalize, Scratch, store, subtract, type Vector } from '../math/vector.js';
import { type Affine, cofactorsOf, determinant, evenStretch, mapPoints } from './affine.js';

/** The most points in a `Curve`'s flat. */
export const MOST_FLAT_POINTS = 8;

/** A cylinder or a cone, by the centres and the radii of its ends. */
export interface Frustum {
  readonly ends: Float64Array;
  readonly radii: readonly number[];
}

/** A convex core that is given by its support function. */
export interface Curve {
  /** Replaces a direction, of any length but zero, by the farthest point along it. */
  farthest(vector: Vector): void;
  /**
   * Writes the flat disc, as a ring, or the straight line that looks most along a direction. Returns its point count.
   */
  flat?(direction: Vector, to: Float64Array): number;
  /** Where there is a closed form: writes the normal of a plane that supports it near a point, and returns the height over that. */
  heightOver?(point: Vector, normal: Vector): number;
  /** Where there is a closed form: the radius of the greatest ball within it that touches it along a normal of any length. */
  ballRadius?(normal: Vector): number;
  readonly frustum?: Frustum;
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
  const [{ frustum, ballRadius }, stretch] = [curve, evenStretch(map)];
  return {
    frustum:
      frustum && stretch > 0
        ? { ends: mapPoints(frustum.ends, map), radii: frustum.radii.map((radius) => stretch * radius) }
        : undefined,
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
    ballRadius: ballRadius && stretch > 0 ? (normal) => stretch * ballRadius(pullBack(pulled, normal)) : undefined,
    heightOver: curve.heightOver && mapHeight(curve.heightOver, map),
    flat(direction, to) {
      const count = curve.flat?.(pullBack(pulled, direction), to) ?? 0;
      mapPoints(to, map, to);
      return count;
    },
  };
}

type HeightOver = Curve['heightOver'];

/** Undefined if the map flattens the curve. */
function mapHeight(heightOver: NonNullable<HeightOver>, map: Affine): HeightOver {
  const factor = 1 / determinant(map);
  if (!Number.isFinite(factor)) return undefined;
  // The rows of the inverse take a point back, and its columns take a normal forward.
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = cofactorsOf(map);
  const own = new Scratch();
  return (point, normal) => {
    const { x, y, z } = subtract(own, point, map);
    own.x = factor * (xx * x + yx * y + zx * z);
    own.y = factor * (xy * x + yy * y + zy * z);
    own.z = factor * (xz * x + yz * y + zz * z);
    const height = heightOver(own, normal);
    own.x = factor * (xx * normal.x + xy * normal.y + xz * normal.z);
    own.y = factor * (yx * normal.x + yy * normal.y + yz * normal.z);
    own.z = factor * (zx * normal.x + zy * normal.y + zz * normal.z);
    normalize(copy(normal, own));
    return height / dot(normal, own);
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
