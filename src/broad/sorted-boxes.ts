import { type PairList, STINT } from './box-set.js';

/** Runs are scanned when about this many numbers of them are waiting, so that they stay in cache. */
export const BACKLOG = 1536;

/** The run is always written, and kept if it is not empty. Returns the new length of `runs`. */
export function addRun(runs: Int32Array, length: number, own: number, from: number, to: number): number {
  runs[length] = own;
  runs[length + 1] = from;
  runs[length + 2] = to;
  return length + 3 * +(from < to);
}

/** Copies of boxes in the order of a grid's cells, and the tests that wait to be made among them. */
export class SortedBoxes {
  boxes: Float64Array = new Float64Array(0);
  /** For each box: its item, then a number of the grid's. */
  labels = new Int32Array(0);
  /** In threes: a box, and the start and end of a run to test it against. */
  readonly runs = new Int32Array(2 * BACKLOG);

  /** Makes the tests in the first `length` numbers of `runs`. False if the work has got out of hand. */
  scan(length: number, dimension: number, pairs: PairList): boolean {
    const { runs } = this;
    for (let from = 0, to = 0; from < length; from = to) {
      let steps = 0;
      for (; to < length && steps < STINT; to += 3) steps += runs[to + 2] - runs[to + 1];
      pairs.keep(this.test(from, to, dimension, pairs.reserve(steps), pairs.length));
      if (!pairs.spend(steps)) return false;
    }
    return true;
  }

  private test(from: number, to: number, dimension: number, found: Int32Array, end: number): number {
    const { runs, boxes, labels } = this;
    const stride = 2 * dimension;
    for (let run = from; run < to; run += 3) {
      const own = stride * runs[run];
      const item = labels[runs[run] << 1];
      const minX = boxes[own];
      const minY = boxes[own | 1];
      const maxX = boxes[own + dimension];
      const maxY = boxes[own + dimension + 1];
      for (let i = runs[run + 1], last = runs[run + 2]; i < last; i++) {
        const low = Math.imul(stride, i);
        const high = low + dimension;
        let meets =
          +(boxes[low] <= maxX) & +(boxes[high] >= minX) & +(boxes[low | 1] <= maxY) & +(boxes[high + 1] >= minY);
        if (dimension === 3) meets &= +(boxes[low + 2] <= boxes[own + 5]) & +(boxes[high + 2] >= boxes[own + 2]);
        found[end] = item;
        found[end | 1] = labels[i << 1];
        end += meets << 1;
      }
    }
    return end;
  }
}
