import { withRoom } from '../core/lists.js';
import type { Table, Tables } from '../wide/tables.js';

/** Numbered AABBs, and the bits that say which of them may be a pair. */
export class AabbSet {
  readonly dimension: number;
  /** For each item: all minima, then all maxima. */
  aabbs: Float64Array = new Float64Array(0);
  /** For each item: its category, then its mask. */
  bits = new Int32Array(0);
  /** Scratch for the build of a tree. */
  private spare = new Float64Array(0);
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

  /** Scratch for a build. This may replace `aabbs`. */
  borrow(length: number): Float64Array {
    if (this.memory === null) return (this.spare = withRoom(this.spare, length));
    const { tables } = this.memory;
    const address = tables.borrow(8 * length);
    return new Float64Array(tables.heap.u8.buffer, address, length);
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
