// What worlds, movers and sweeps read of a collider's place.
import { ROUNDOFF, TINY_LENGTH } from '../core/tolerances.js';
import type { Collider } from './collider.js';
import { normalize, type Vector } from './math/vector.js';

/** Placing a vertex, and placing the AABB around it, round by less than this fraction of their magnitudes. */
const AABB_ERROR = 32 * ROUNDOFF;

/** Writes the unit world direction that a one-way collider faces. False if it is not one-way. */
export function writeFacing({ facing, factors, pose }: Collider, to: Vector): boolean {
  if (facing === null) return false;
  // It is a normal, so each part scales with the other axis, and flips only with its own.
  const x = facing.x * Math.sign(factors.x) * Math.abs(factors.y);
  const y = facing.y * Math.sign(factors.y) * Math.abs(factors.x);
  const isFlat = x === 0 && y === 0;
  to.x = pose.cos * (isFlat ? facing.x : x) - pose.sin * (isFlat ? facing.y : y);
  to.y = pose.sin * (isFlat ? facing.x : x) + pose.cos * (isFlat ? facing.y : y);
  return normalize(to);
}

/** Writes an AABB that surely holds a collider, cheap rather than tight: all minima, then all maxima. `at` is a multiple of 4. */
export function writeAabb({ geometry, pose }: Collider, aabbs: Float64Array, at: number): void {
  const { cos, sin } = pose;
  const x = cos * geometry.centerX - sin * geometry.centerY + pose.x;
  const y = sin * geometry.centerX + cos * geometry.centerY + pose.y;
  const turnedWidth = Math.abs(cos) * geometry.halfWidth + Math.abs(sin) * geometry.halfHeight;
  const turnedHeight = Math.abs(sin) * geometry.halfWidth + Math.abs(cos) * geometry.halfHeight;
  const { outerRadius } = geometry;
  const error = AABB_ERROR * (geometry.reach + Math.abs(x) + Math.abs(y)) + TINY_LENGTH;
  // The lesser of the turned box and the circle, without a branch that would be mispredicted half the time.
  const halfWidth = 0.5 * (turnedWidth + outerRadius - Math.abs(turnedWidth - outerRadius)) + error;
  const halfHeight = 0.5 * (turnedHeight + outerRadius - Math.abs(turnedHeight - outerRadius)) + error;
  aabbs[at] = x - halfWidth;
  aabbs[at | 1] = y - halfHeight;
  aabbs[at | 2] = x + halfWidth;
  aabbs[at | 3] = y + halfHeight;
}
