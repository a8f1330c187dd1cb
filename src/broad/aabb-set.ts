import { NO_DOUBLES, NO_INTEGERS, withRoom } from '../core/lists.js';
import type { Table, Tables } from '../wide/tables.js';

/** Numbered AABBs, and the bits that say which of them may be a pair. */
export class AabbSet {
  readonly dimension: number;
  /** For each item: all minima, then all maxima. */
  aabbs: Float64Array = NO_DOUBLES;
  /** For each item: its category, then its mask. */
  bits = NO_INTEGERS;
  /** Bits that every category and mask has had. While one is left, every pair is allowed. */
  sharedBits = -1;

  /** The AABBs are kept in a table of a kernel's memory, if one is given. */
  constructor(
    dimension: number,
    private readonly memory: { tables: Tables<unknown>; aabbs: Table } | null = null,
  ) {
    this.dimension = dimension;
    if (memory === null) return;
    memory.aabbs.onMove = () => void (this.aabbs = memory.aabbs.f64);
    memory.aabbs.onMove();
  }

  /** Whether an item's AABB meets the one that starts at index `at` of `aabb`. */
  meets(item: number, aabb: Float64Array, at: number): boolean {
    const { aabbs, dimension } = this;
    let meets = 1;
    for (let i = 2 * dimension * item, end = i + dimension; i < end; i++, at++) {
      meets &= +(aabbs[i] <= aabb[at + dimension]) & +(aabb[at] <= aabbs[i + dimension]);
    }
    return meets === 1;
  }

  /** Makes room for an item, and sets its bits. */
  define(item: number, category: number, mask: number): void {
    const length = 2 * this.dimension * (item + 1);
    if (this.memory === null) this.aabbs = withRoom(this.aabbs, length);
    else this.memory.tables.reserve(this.memory.aabbs, 8 * length);
    this.bits = withRoom(this.bits, 2 * item + 2);
    this.bits[2 * item] = category;
    this.bits[2 * item + 1] = mask;
    this.sharedBits &= category & mask;
  }
}
