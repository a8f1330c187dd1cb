import { normalize, type Vector } from '../math/vector.js';

export const AXES: readonly Readonly<Vector>[] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
];

export const SKEW_COUNT = 8;

/** Writes a unit direction into one of the octants. It is a little off the diagonal, which would follow a mitred cut. */
export function aimSkew(to: Vector, octant: number): Vector {
  to.x = octant & 1 ? -1 : 1;
  to.y = octant & 2 ? -0.9 : 0.9;
  to.z = octant & 4 ? -0.8 : 0.8;
  normalize(to);
  return to;
}
