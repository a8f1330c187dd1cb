import { add, addToEach, highest, lead, lowest, type Vector } from '#dimension/algebra.js';
import { local, max } from '../../wide/kernel/dialect.js';
import type { Aabb } from './records.js';

export function overlaps(a: Aabb, b: Aabb): boolean {
  return max(lead(a.min, b.max), lead(b.min, a.max)) <= 0;
}

/** How far `inner` sticks out of `outer`. It is negative if there is room on every side. */
export function overhang(inner: Aabb, outer: Aabb): number {
  return max(lead(outer.min, inner.min), lead(inner.max, outer.max));
}

export function unite(out: Aabb, a: Aabb, b: Aabb): void {
  lowest(out.min, a.min, b.min);
  highest(out.max, a.max, b.max);
}

export function inflate(out: Aabb, aabb: Aabb, amount: number): void {
  addToEach(out.min, aabb.min, -amount);
  addToEach(out.max, aabb.max, amount);
}

export function setAround(out: Aabb, center: Vector, extent: Vector): void {
  add(out.min, center, extent, -1);
  add(out.max, center, extent, 1);
}

/** Stretches an AABB to hold itself moved by `time * velocity` as well. */
export function extend(aabb: Aabb, velocity: Vector, time: number): void {
  const moved = local<Aabb>();
  add(moved.min, aabb.min, velocity, time);
  add(moved.max, aabb.max, velocity, time);
  unite(aabb, aabb, moved);
}
