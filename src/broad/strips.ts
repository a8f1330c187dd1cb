import type { AabbSet } from './aabb-set.js';
import { NO_INTEGERS, withRoom } from '../core/lists.js';
import { AabbSample } from './aabb-sample.js';

/** A strip is as wide as this many typical AABBs. */
const CELL_SIZE = 3;
/** Past this many entries an AABB, on average, the strips are too narrow. */
const MOST_ENTRIES = 5;
/** There is no more than one strip for this many AABBs. */
const FEWEST_AABBS = 8;

/** Sorts AABBs into strips along x (in 3D, beams). The strips repeat, so there are no bounds for an AABB to leave. */
export class Strips {
  /** The entries, strip after strip. */
  entries = NO_INTEGERS;
  /** Where each strip's entries end. */
  ends = NO_INTEGERS;
  count = 0;
  private readonly sample = new AabbSample();
  readonly sizes = new Float64Array(3);
  /** After how many strips each axis repeats: a power of two. */
  private readonly periods = new Int32Array(3);
  /** The entries as they are made, each followed by its strip. */
  private unsorted = NO_INTEGERS;

  fill(set: AabbSet, items: Int32Array, count: number): void {
    const { sizes } = this.sample.take(set, items, count);
    let length = -1;
    for (let cellSize = CELL_SIZE; length < 0; cellSize *= 2) {
      for (let axis = 1; axis < set.dimension; axis++) this.sizes[axis] = cellSize * sizes[axis];
      length = this.enter(set, items, count);
    }
    const { unsorted, count: stripCount } = this;
    const ends = (this.ends = withRoom(this.ends, stripCount + 1)).fill(0, 0, stripCount + 1);
    const entries = (this.entries = withRoom(this.entries, length >> 1));
    for (let i = 0; i < length; i += 2) ends[unsorted[i + 1] + 1]++;
    for (let strip = 1; strip < stripCount; strip++) ends[strip] += ends[strip - 1];
    for (let i = 0; i < length; i += 2) entries[ends[unsorted[i + 1]]++] = unsorted[i];
  }

  /** Makes the entries, and returns their length in `unsorted`, or -1 if there are too many. */
  private enter(set: AabbSet, items: Int32Array, count: number): number {
    const { sizes, periods } = this;
    const { spreads } = this.sample;
    periods.fill(1);
    this.count = 1;
    for (let before = 0; before < this.count;) {
      before = this.count;
      for (let axis = 1; axis < set.dimension; axis++) {
        if (periods[axis] * sizes[axis] > spreads[axis] || 2 * FEWEST_AABBS * this.count > count) continue;
        periods[axis] *= 2;
        this.count *= 2;
      }
    }
    const unsorted = (this.unsorted = withRoom(this.unsorted, 2 * count));
    for (let i = 0; i < count; i++) {
      unsorted[2 * i] = items[i] << 3;
      unsorted[2 * i + 1] = 0;
    }
    let length = 2 * count;
    for (let axis = 1, step = 1; axis < set.dimension && length >= 0; step *= periods[axis++]) {
      if (periods[axis] > 1) length = this.cut(set, axis, step, length, 2 * MOST_ENTRIES * count);
    }
    return length;
  }

  /** Gives each entry its strip along one more axis, and appends a copy for each further strip that its AABB reaches. */
  private cut({ aabbs, dimension }: AabbSet, axis: number, step: number, length: number, most: number): number {
    const scale = 1 / this.sizes[axis];
    const wrap = this.periods[axis] - 1;
    let { unsorted } = this;
    let end = length;
    for (let i = 0; i < length; i += 2) {
      if (end + 2 * wrap > unsorted.length) unsorted = this.unsorted = withRoom(unsorted, end + 2 * wrap);
      const copy = unsorted[i] | (1 << axis);
      const strip = unsorted[i + 1];
      const at = 2 * dimension * (copy >> 3) + axis;
      const first = Math.floor(aabbs[at] * scale);
      const span = Math.floor(aabbs[at + dimension] * scale) - first;
      const place = first & wrap;
      unsorted[i + 1] = strip + step * place;
      // Whether an AABB reaches the next strip is a toss-up, so the copy is always written, and kept without a branch.
      unsorted[end] = copy;
      unsorted[end + 1] = strip + step * ((place + 1) & wrap);
      end += 2 * +(span > 0);
      if (span < 2) continue;
      for (let further = 2; further <= span && further <= wrap; further++) {
        unsorted[end++] = copy;
        unsorted[end++] = strip + step * ((place + further) & wrap);
      }
      if (end > most) return -1;
    }
    return end;
  }
}
