import { MinHeap } from '../../core/heap.js';

export const LEFT = 1;
export const RIGHT = 2;

/** Spans of a line that pieces touch, each from one side. */
export class Spans {
  /** Lengths up to this count as none. */
  tolerance = NaN;
  /** Rows of start, end, sides (LEFT, RIGHT, or 0 along the line itself), and any number of the caller's. */
  readonly heap = new MinHeap(3);

  /** Whether an unbroken run of spans has both sides. The one that completed it is left in `heap.entry`. */
  findBothSides(): boolean {
    const { entry } = this.heap;
    let end = -Infinity;
    let sides = 0;
    while (this.heap.pop()) {
      if (entry[0] > end + this.tolerance) sides = 0;
      sides |= entry[2];
      end = Math.max(end, entry[1]);
      if (sides === (LEFT | RIGHT)) return true;
    }
    return false;
  }
}
