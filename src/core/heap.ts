import { withRoom } from './lists.js';

/** A priority queue of rows of doubles, least key first. Rows pass through `entry`, so that nothing is boxed. */
export class MinHeap {
  /** The row to push, or the row last popped: its key, then its values. */
  readonly entry: Float64Array;
  private rows: Float64Array = new Float64Array(64);
  private size = 0;

  constructor(values: number) {
    this.entry = new Float64Array(1 + values);
  }

  clear(): void {
    this.size = 0;
  }

  push(): void {
    const { entry } = this;
    const width = entry.length;
    const rows = (this.rows = withRoom(this.rows, width * (this.size + 1)));
    let hole = this.size++;
    for (let parent = (hole - 1) >> 1; hole > 0 && rows[width * parent] > entry[0]; parent = (hole - 1) >> 1) {
      this.move(parent, hole);
      hole = parent;
    }
    for (let i = 0; i < width; i++) rows[width * hole + i] = entry[i];
  }

  /** Moves the least row to `entry`. False if there is none. */
  pop(): boolean {
    if (this.size === 0) return false;
    const { entry, rows } = this;
    const width = entry.length;
    for (let i = 0; i < width; i++) entry[i] = rows[i];
    const last = --this.size;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      if (child + 1 < last && rows[width * (child + 1)] < rows[width * child]) child++;
      if (rows[width * child] >= rows[width * last]) break;
      this.move(child, hole);
      hole = child;
    }
    this.move(last, hole);
    return true;
  }

  private move(from: number, to: number): void {
    const { rows } = this;
    const width = this.entry.length;
    for (let i = 0; i < width; i++) rows[width * to + i] = rows[width * from + i];
  }
}
