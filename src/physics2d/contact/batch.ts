import { withRoom } from '../../broad/box-set.js';

/** Rows to solve, in order. Each has four entries: its start, those of its two bodies' motion, and a spare. */
export class Batch {
  entries = new Int32Array(64);
  length = 0;

  push(row: number, a: number, b: number): void {
    const at = this.length;
    if (at === this.entries.length) this.entries = withRoom(this.entries, 2 * at);
    const { entries } = this;
    entries[at] = row;
    entries[at | 1] = a;
    entries[at | 2] = b;
    this.length = at + 4;
  }

  /** Takes a row of another batch. */
  take({ entries }: Batch, at: number): void {
    this.push(entries[at], entries[at | 1], entries[at | 2]);
  }
}
