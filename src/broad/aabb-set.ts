import { withRoom } from '../core/lists.js';

/** Numbered AABBs, and the bits that say which of them may be a pair. */
export class AabbSet {
  readonly dimension: number;
  /** For each item: all minima, then all maxima. */
  aabbs = new Float64Array(0);
  /** For each item: its category, then its mask. */
  bits = new Int32Array(0);
  /** Room that a search or a build may use while it lasts. */
  private spare = new Float64Array(0);
  /** Bits that every category and mask has had. While one is left, every pair is allowed. */
  sharedBits = -1;

  constructor(dimension: number) {
    this.dimension = dimension;
  }

  borrow(length: number): Float64Array {
    return (this.spare = withRoom(this.spare, length));
  }

  /** Makes room for an item, and sets its bits. */
  define(item: number, category: number, mask: number): void {
    this.aabbs = withRoom(this.aabbs, 2 * this.dimension * (item + 1));
    this.bits = withRoom(this.bits, 2 * item + 2);
    this.bits[2 * item] = category;
    this.bits[2 * item + 1] = mask;
    this.sharedBits &= category & mask;
  }
}
