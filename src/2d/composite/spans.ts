import { MinHeap } from '../../core/heap.js';

export const LEFT = 1;
export const RIGHT = 2;
export const BOTH_SIDES = 3;

/** Spans of a line that pieces touch, each from one side. */
export class Spans {
  /** Lengths up to this count as none. */
  tolerance = NaN;
  /** Rows of start, end, sides (LEFT, RIGHT, or 0 along the line itself), and any number of the caller's. */
  readonly heap = new MinHeap(3);
  /** Where the last unbroken run of spans ends, and the sides that it has. */
  end = NaN;
  sides = 0;

  /** Whether an unbroken run has both sides. The span that completed it is left in `heap.entry`. */
  findBothSides(): boolean {
    const { entry } = this.heap;
    this.end = -Infinity;
    this.sides = 0;
    while (this.sides !== BOTH_SIDES && this.heap.pop()) {
      if (entry[0] > this.end + this.tolerance) this.sides = 0;
      this.sides |= entry[2];
      this.end = Math.max(this.end, entry[1]);
    }
    return this.sides === BOTH_SIDES;
  }
}
