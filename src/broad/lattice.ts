import { type BoxSet, type CellObserver, withRoom } from './box-set.js';
import { sortByKey } from './sort.js';

// An entry is a box's presence in one cell: 8 times its item, plus a bit for each axis along which the box began in
// an earlier cell. Two boxes may share many cells. They are paired in the one where, on each axis, the later begins.

/** The sizes of the cells are judged from this many boxes. */
const SAMPLES = 24;
/** Past this many entries a box, on average, the cells are too small. */
const MOST_ENTRIES = 5;

const extents = /* @__PURE__ */ new Float64Array(SAMPLES);
const unused = /* @__PURE__ */ new Int32Array(SAMPLES);

/** Sorts boxes into equal cells. The cells repeat along each axis, so there are no bounds for a box to leave. */
export class Lattice {
  /** The entries, cell after cell. */
  entries = new Int32Array(0);
  /** Where each cell's entries end. */
  ends = new Int32Array(0);
  cellCount = 0;
  /** Axes before this one are not cut: 0 makes a grid, and 1 makes strips along x. */
  private readonly firstAxis: number;
  /** How many typical boxes fit along a cell. */
  private readonly roominess: number;
  private readonly sizes = new Float64Array(3);
  private readonly spreads = new Float64Array(3);
  /** After how many cells each axis repeats: a power of two. */
  private readonly periods = new Int32Array(3);
  /** The entries as they are made, each followed by its cell. */
  private unsorted = new Int32Array(0);

  constructor(firstAxis: number, roominess: number) {
    this.firstAxis = firstAxis;
    this.roominess = roominess;
  }

  fill(set: BoxSet, items: Int32Array, count: number, mostCells: number): void {
    this.measure(set, items, count);
    let length: number;
    while ((length = this.enter(set, items, count, mostCells)) < 0) {
      for (let axis = 0; axis < 3; axis++) this.sizes[axis] *= 2;
    }
    const { unsorted, cellCount } = this;
    const ends = (this.ends = withRoom(this.ends, cellCount + 1)).fill(0, 0, cellCount + 1);
    const entries = (this.entries = withRoom(this.entries, length >> 1));
    for (let i = 0; i < length; i += 2) ends[unsorted[i + 1] + 1]++;
    for (let cell = 1; cell < cellCount; cell++) ends[cell] += ends[cell - 1];
    for (let i = 0; i < length; i += 2) entries[ends[unsorted[i + 1]]++] = unsorted[i];
  }

  /** Tells of the cell that each box begins in, and of those that it reaches into. Uncut axes have no end. */
  describe({ boxes, dimension }: BoxSet, observer: CellObserver): void {
    for (let cell = 0, i = 0; cell < this.cellCount; cell++) {
      for (; i < this.ends[cell]; i++) {
        const box = Array.from({ length: 2 * dimension }, (_, k) => (k < dimension ? -Infinity : Infinity));
        for (let axis = this.firstAxis, rest = cell; axis < dimension; rest = (rest / this.periods[axis++]) | 0) {
          const size = this.sizes[axis];
          const first = Math.floor(boxes[2 * dimension * (this.entries[i] >> 3) + axis] * (1 / size));
          const place = first + ((rest - first) & (this.periods[axis] - 1));
          box[axis] = place * size;
          box[dimension + axis] = (place + 1) * size;
        }
        observer(box, 0);
      }
    }
  }

  private measure({ boxes, dimension, margin }: BoxSet, items: Int32Array, count: number): void {
    const samples = Math.min(count, SAMPLES);
    for (let axis = this.firstAxis; axis < dimension; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < samples; i++) {
        const at = 2 * dimension * items[((i * count) / samples) | 0] + axis;
        extents[i] = boxes[at + dimension] - boxes[at];
        low = Math.min(low, boxes[at]);
        high = Math.max(high, boxes[at]);
      }
      sortByKey(extents, unused, samples);
      // The upper quartile, which neither a few giants nor many specks can move.
      this.sizes[axis] = this.roominess * (extents[(3 * samples) >> 2] + margin) + 1e-100;
      this.spreads[axis] = high - low;
    }
  }

  /** Makes the entries, and returns their length in `unsorted`, or -1 if there are too many. */
  private enter(set: BoxSet, items: Int32Array, count: number, mostCells: number): number {
    const { sizes, spreads, periods, firstAxis } = this;
    periods.fill(1);
    this.cellCount = 1;
    for (let before = 0; before < this.cellCount;) {
      before = this.cellCount;
      for (let axis = firstAxis; axis < set.dimension; axis++) {
        if (periods[axis] * sizes[axis] > spreads[axis] || 2 * this.cellCount > mostCells) continue;
        periods[axis] *= 2;
        this.cellCount *= 2;
      }
    }
    const unsorted = (this.unsorted = withRoom(this.unsorted, 2 * count));
    for (let i = 0; i < count; i++) {
      unsorted[2 * i] = items[i] << 3;
      unsorted[2 * i + 1] = 0;
    }
    let length = 2 * count;
    for (let axis = firstAxis, step = 1; axis < set.dimension && length >= 0; step *= periods[axis++]) {
      if (periods[axis] > 1) length = this.cut(set, axis, step, length, 2 * MOST_ENTRIES * count);
    }
    return length;
  }

  /** Gives each entry its cell along one more axis, and appends a copy for each further cell that its box reaches. */
  private cut({ boxes, dimension, margin }: BoxSet, axis: number, step: number, length: number, most: number): number {
    const scale = 1 / this.sizes[axis];
    const wrap = this.periods[axis] - 1;
    let { unsorted } = this;
    let end = length;
    for (let i = 0; i < length; i += 2) {
      if (end + 2 * wrap > unsorted.length) unsorted = this.unsorted = withRoom(unsorted, end + 2 * wrap);
      const copy = unsorted[i] | (1 << axis);
      const cell = unsorted[i + 1];
      const at = 2 * dimension * (copy >> 3) + axis;
      const first = Math.floor(boxes[at] * scale);
      const span = Math.floor((boxes[at + dimension] + margin) * scale) - first;
      const place = first & wrap;
      unsorted[i + 1] = cell + step * place;
      // Whether a box reaches the next cell is a toss-up, so the copy is always written, and kept without a branch.
      unsorted[end] = copy;
      unsorted[end + 1] = cell + step * ((place + 1) & wrap);
      end += 2 * +(span > 0);
      if (span < 2) continue;
      for (let further = 2; further <= span && further <= wrap; further++) {
        unsorted[end++] = copy;
        unsorted[end++] = cell + step * ((place + further) & wrap);
      }
      if (end > most) return -1;
    }
    return end;
  }
}
