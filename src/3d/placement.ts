// What worlds, movers and sweeps read of a collider's place. Apart from the class, so that pair queries do not bundle it.
import { ROUNDOFF, TINY_LENGTH } from '../core/tolerances.js';
import type { Collider } from './collider.js';
import { normalize, type Vector } from './math/vector.js';

/** Placing a vertex, and placing the box around it, round by less than this fraction of their magnitudes. */
const BOX_ERROR = 64 * ROUNDOFF;
const LEAST_ERROR = TINY_LENGTH;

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

/** Writes a box that surely holds a collider, cheap rather than tight: all minima, then all maxima. */
export function writeBox({ geometry, pose }: Collider, boxes: Float64Array, at: number): void {
  const { centerX, centerY, centerZ, halfWidth, halfHeight, halfDepth, outerRadius, reach } = geometry;
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pose;
  const x = xx * centerX + xy * centerY + xz * centerZ + pose.x;
  const y = yx * centerX + yy * centerY + yz * centerZ + pose.y;
  const z = zx * centerX + zy * centerY + zz * centerZ + pose.z;
  const turnedX = Math.abs(xx) * halfWidth + Math.abs(xy) * halfHeight + Math.abs(xz) * halfDepth;
  const turnedY = Math.abs(yx) * halfWidth + Math.abs(yy) * halfHeight + Math.abs(yz) * halfDepth;
  const turnedZ = Math.abs(zx) * halfWidth + Math.abs(zy) * halfHeight + Math.abs(zz) * halfDepth;
  const error = BOX_ERROR * (reach + Math.abs(x) + Math.abs(y) + Math.abs(z)) + LEAST_ERROR;
  // The lesser of the turned box and the sphere, without a branch that would be mispredicted half the time.
  const halfX = 0.5 * (turnedX + outerRadius - Math.abs(turnedX - outerRadius)) + error;
  const halfY = 0.5 * (turnedY + outerRadius - Math.abs(turnedY - outerRadius)) + error;
  const halfZ = 0.5 * (turnedZ + outerRadius - Math.abs(turnedZ - outerRadius)) + error;
  boxes[at] = x - halfX;
  boxes[at + 1] = y - halfY;
  boxes[at + 2] = z - halfZ;
  boxes[at + 3] = x + halfX;
  boxes[at + 4] = y + halfY;
  boxes[at + 5] = z + halfZ;
}
