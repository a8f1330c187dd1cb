import { withRoom } from '../../core/lists.js';

const BUCKET_BITS = 4;

/** A number below 16 that looks random, and is always the same for the same two bodies. */
export function bucketOf(serialA: number, serialB: number): number {
  const mixed = Math.imul(Math.imul(serialA, 0x9e3779b1) ^ serialB, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> (32 - BUCKET_BITS);
}

/** Rows to solve, in order. Each has four entries: its start, those of its two bodies' motion, and its bucket. */
export class Batch {
  entries = new Int32Array(64);
  length = 0;
  private readonly starts = new Int32Array((1 << BUCKET_BITS) + 1);

  push(row: number, a: number, b: number, bucket: number): void {
    const at = this.length;
    if (at + 4 > this.entries.length) this.entries = withRoom(this.entries, 2 * at);
    const { entries } = this;
    entries[at] = row;
    entries[at | 1] = a;
    entries[at | 2] = b;
    entries[at | 3] = bucket;
    this.length = at + 4;
  }

  /** Takes a row of another batch. */
  take({ entries }: Batch, at: number): void {
    this.push(entries[at], entries[at | 1], entries[at | 2], 0);
  }

  /**
   * Takes all rows of another batch, by bucket. A row passes its error on to those solved after it. If that went the
   * same way throughout a stack, as it does bottom up or by graph colouring, it would pump in waves that never die.
   */
  shuffle({ entries, length }: Batch): void {
    const starts = this.starts.fill(0);
    for (let at = 0; at < length; at += 4) starts[entries[at | 3] + 1] += 4;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const sorted = (this.entries = withRoom(this.entries, length));
    for (let at = 0; at < length; at += 4) {
      const to = (starts[entries[at | 3]] += 4) - 4;
      sorted[to] = entries[at];
      sorted[to | 1] = entries[at | 1];
      sorted[to | 2] = entries[at | 2];
    }
    this.length = length;
  }
}
