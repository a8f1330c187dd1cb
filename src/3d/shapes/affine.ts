import type { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';

/** A map that is baked into local geometry: a collider's scale, or the place of a compound's part. */
export interface Affine extends Vector {
  xx: number;
  xy: number;
  xz: number;
  yx: number;
  yy: number;
  yz: number;
  zx: number;
  zy: number;
  zz: number;
  /** The factor for radii. Only even maps are applied to shapes that have one. */
  stretch: number;
}

export function mapPoints(
  points: ArrayLike<number>,
  map: Affine,
  to: Float64Array = new Float64Array(points.length),
  at = 0,
): Float64Array {
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    to[at + i] = map.xx * x + map.xy * y + map.xz * z + map.x;
    to[at + i + 1] = map.yx * x + map.yy * y + map.yz * z + map.y;
    to[at + i + 2] = map.zx * x + map.zy * y + map.zz * z + map.z;
  }
  return to;
}

export function scaling({ x, y, z }: Vector): Affine {
  return { xx: x, xy: 0, xz: 0, yx: 0, yy: y, yz: 0, zx: 0, zy: 0, zz: z, x: 0, y: 0, z: 0, stretch: Math.abs(x) };
}

export function placing({ xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z }: Pose): Affine {
  return { xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z, stretch: 1 };
}

/** The same map for directions, which it does not move. */
export function linearPart(map: Affine): Affine {
  return { ...map, x: 0, y: 0, z: 0 };
}

export function determinant({ xx, xy, xz, yx, yy, yz, zx, zy, zz }: Affine): number {
  return xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
}

/** The map that takes normals along with `map`: its inverse, transposed, times its determinant. */
export function cofactorsOf({ xx, xy, xz, yx, yy, yz, zx, zy, zz, stretch }: Affine): Affine {
  return {
    xx: yy * zz - zy * yz,
    xy: yz * zx - zz * yx,
    xz: yx * zy - zx * yy,
    yx: zy * xz - xy * zz,
    yy: zz * xx - xz * zx,
    yz: zx * xy - xx * zy,
    zx: xy * yz - yy * xz,
    zy: xz * yx - yz * xx,
    zz: xx * yy - yx * xy,
    x: 0,
    y: 0,
    z: 0,
    stretch,
  };
}

/** The images of the x, y and z axes. */
export function columnsOf(map: Affine): number[] {
  return [map.xx, map.yx, map.zx, map.xy, map.yy, map.zy, map.xz, map.yz, map.zz];
}

/** `inner`, then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  const [xx, yx, zx, xy, yy, zy, xz, yz, zz] = mapPoints(columnsOf(inner), linearPart(outer));
  const [x, y, z] = mapPoints([inner.x, inner.y, inner.z], outer);
  return { xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z, stretch: outer.stretch * inner.stretch };
}

/** A map whose columns are square and of one length to within this keeps boxes boxes, up to rounding. */
const EVEN = 1e-14;

/** How much a map stretches, if it does so evenly; else NaN. */
export function evenStretch(map: Affine): number {
  const columns = columnsOf(map);
  const dot = (i: number, j: number): number =>
    columns[i] * columns[j] + columns[i + 1] * columns[j + 1] + columns[i + 2] * columns[j + 2];
  const squared = dot(0, 0);
  const flaws = [dot(0, 3), dot(3, 6), dot(6, 0), dot(3, 3) - squared, dot(6, 6) - squared];
  return flaws.every((flaw) => Math.abs(flaw) <= EVEN * squared) ? Math.sqrt(squared) : NaN;
}
