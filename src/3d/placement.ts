// What worlds, movers and sweeps read of a collider's place.
import { ROUNDOFF, TINY_LENGTH } from '../core/tolerances.js';
import type { Collider } from './collider.js';
import { normalize, type Vector } from './math/vector.js';

/** Placing a vertex, and placing its AABB, round by less than this fraction of their magnitudes. */
const AABB_ERROR = 64 * ROUNDOFF;

/** Writes the unit world direction that a one-way collider faces. False if it is not one-way. */
export function writeFacing({ facing, factors, pose }: Collider, to: Vector): boolean {
  if (facing === null) return false;
  // It is a normal, so each part scales with the other axes, and flips only with its own.
  to.x = facing.x * Math.sign(factors.x) * Math.abs(factors.y * factors.z);
  to.y = facing.y * Math.sign(factors.y) * Math.abs(factors.z * factors.x);
  to.z = facing.z * Math.sign(factors.z) * Math.abs(factors.x * factors.y);
  if (!normalize(to)) normalize(Object.assign(to, facing));
  pose.rotate(to);
  return true;
}

/** Writes an AABB that surely holds a collider, cheap rather than tight: all minima, then all maxima. */
export function writeAabb({ geometry, pose }: Collider, aabbs: Float64Array, at: number): void {
  const { centerX, centerY, centerZ, halfWidth, halfHeight, halfDepth, outerRadius, reach } = geometry;
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pose;
  const x = xx * centerX + xy * centerY + xz * centerZ + pose.x;
  const y = yx * centerX + yy * centerY + yz * centerZ + pose.y;
  const z = zx * centerX + zy * centerY + zz * centerZ + pose.z;
  const turnedX = Math.abs(xx) * halfWidth + Math.abs(xy) * halfHeight + Math.abs(xz) * halfDepth;
  const turnedY = Math.abs(yx) * halfWidth + Math.abs(yy) * halfHeight + Math.abs(yz) * halfDepth;
  const turnedZ = Math.abs(zx) * halfWidth + Math.abs(zy) * halfHeight + Math.abs(zz) * halfDepth;
  const error = AABB_ERROR * (reach + Math.abs(x) + Math.abs(y) + Math.abs(z)) + TINY_LENGTH;
  // The lesser of the turned box and the sphere, without a branch that would be mispredicted half the time.
  const halfX = 0.5 * (turnedX + outerRadius - Math.abs(turnedX - outerRadius)) + error;
  const halfY = 0.5 * (turnedY + outerRadius - Math.abs(turnedY - outerRadius)) + error;
  const halfZ = 0.5 * (turnedZ + outerRadius - Math.abs(turnedZ - outerRadius)) + error;
  aabbs[at] = x - halfX;
  aabbs[at + 1] = y - halfY;
  aabbs[at + 2] = z - halfZ;
  aabbs[at + 3] = x + halfX;
  aabbs[at + 4] = y + halfY;
  aabbs[at + 5] = z + halfZ;
}
