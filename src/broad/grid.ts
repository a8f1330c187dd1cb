import { type BoxSet, type CellObserver, type PairFinder, type PairList, withRoom } from './box-set.js';
import { addRun, BACKLOG, SortedBoxes } from './sorted-boxes.js';
import { Survey } from './survey.js';

/** A cell is as long as this many typical boxes, and is cut along x into this many columns. */
const ROOMINESS = 1.2;
const COLUMNS = 2;
export const GRID_COLUMNS = COLUMNS;
/** In a sparse world the cells grow until there are no more than this many for each box. */
const MOST_CELLS = 4;
/** The cells go this fraction beyond the boxes of the survey, at each end. */
const OVERHANG = 0.06;

/**
 * A hierarchical grid. Each box lies in the one cell where it begins, sorted so that the neighbours along x are one
 * run. Boxes too large for that search the cells around them, and then get a coarser grid of their own.
 */
export class Grid implements PairFinder {
  private readonly survey = new Survey();
  private readonly mostCrowding: number;
  /** For each axis: where the cells start, how many go to a unit, and the last, which takes all beyond it. */
  readonly origins = new Float64Array(3);
  readonly scales = new Float64Array(3);
  private readonly lasts = new Int32Array(3);
  /** How far apart the cells' numbers are along y and z. */
  private row = 0;
  private layer = 0;
  /** Where each cell starts among the sorted boxes, and the next one ends it. The large boxes come last. */
  private starts = new Int32Array(0);
  readonly list = new SortedBoxes();
  /** For each box as given, its spot: 16 times its cell, plus how many more it reaches in x, 4 for y and 8 for z. */
  private spots = new Int32Array(0);
  private large = new Int32Array(0);
  private readonly corners = new Int32Array(6);

  /** It gives up at once if there are more pairs within cells than `mostCrowding` for each box. */
  constructor(mostCrowding = 1e9) {
    this.mostCrowding = mostCrowding;
  }

  find(set: BoxSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    for (let depth = 0; count > 1; depth++) {
      const cellCount = this.layOut(set, items, count);
      const crowding = this.place(set, items, count, cellCount);
      if ((depth === 0 && crowding > this.mostCrowding * count) || !pairs.spend(count)) return false;
      const smallCount = this.sort(set, items, count, cellCount);
      observer?.(depth, smallCount);
      if (!this.pairSmall(smallCount, set.dimension, pairs)) return false;
      items = this.large = withRoom(this.large, count - smallCount);
      for (let i = smallCount; i < count; i++) {
        if (!this.pairLarge(i, set.dimension, pairs)) return false;
        items[i - smallCount] = this.list.labels[2 * i];
      }
      count -= smallCount;
    }
    return true;
  }

  /** Chooses the cells, and counts them. Each axis has empty ones before its first, to look back into. */
  private layOut(set: BoxSet, items: Int32Array, count: number): number {
    const { origins, scales, lasts } = this;
    const { sizes, lows, spreads } = this.survey.take(set, items, count);
    let size = ROOMINESS;
    for (let cells = Infinity; cells > MOST_CELLS * (count + 16); size *= cells > 64 * count ? 2 : 1.2) {
      cells = 1;
      for (let axis = 0; axis < set.dimension; axis++) {
        scales[axis] = (axis === 0 ? COLUMNS : 1) / (size * sizes[axis]);
        origins[axis] = lows[axis] - OVERHANG * spreads[axis];
        const last = Math.floor((1 + 2 * OVERHANG) * spreads[axis] * scales[axis]);
        lasts[axis] = last;
        cells *= last + 1 + (axis === 0 ? COLUMNS : 1);
      }
    }
    this.row = lasts[0] + 1 + COLUMNS;
    this.layer = this.row * (lasts[1] + 2);
    return set.dimension === 2 ? this.layer : this.layer * (lasts[2] + 2);
  }

  /** Finds each box's spot and counts the boxes of each cell. Returns how many pairs share a cell. */
  private place({ boxes, dimension }: BoxSet, items: Int32Array, count: number, cellCount: number): number {
    const { origins, scales, lasts, row, layer } = this;
    const spots = (this.spots = withRoom(this.spots, count));
    const starts = (this.starts = withRoom(this.starts, cellCount + 3)).fill(0, 0, cellCount + 3);
    const originX = origins[0];
    const scaleX = scales[0];
    const lastX = lasts[0];
    const originY = origins[1];
    const scaleY = scales[1];
    const lastY = lasts[1];
    const originZ = origins[2];
    const scaleZ = scales[2];
    const lastZ = lasts[2];
    let crowding = 0;
    for (let i = 0; i < count; i++) {
      const low = 2 * dimension * items[i];
      const high = low + dimension;
      const x = clamp((boxes[low] - originX) * scaleX, lastX);
      const y = clamp((boxes[low + 1] - originY) * scaleY, lastY);
      const spanX = clamp((boxes[high] - originX) * scaleX, lastX) - x;
      const spanY = clamp((boxes[high + 1] - originY) * scaleY, lastY) - y;
      let cell = x + COLUMNS + row * (y + 1);
      let spanZ = 0;
      if (dimension === 3) {
        const z = clamp((boxes[low + 2] - originZ) * scaleZ, lastZ);
        spanZ = clamp((boxes[high + 2] - originZ) * scaleZ, lastZ) - z;
        cell += layer * (z + 1);
      }
      if (spanX > COLUMNS || (spanY | spanZ) > 1) {
        spots[i] = cellCount << 4;
        starts[cellCount + 2]++;
      } else {
        spots[i] = (cell << 4) | spanX | (spanY << 2) | (spanZ << 3);
        crowding += starts[cell + 2]++;
      }
    }
    return crowding;
  }

  /** A counting sort by cell. Returns how many boxes are not large. */
  private sort(set: BoxSet, items: Int32Array, count: number, cellCount: number): number {
    const { boxes, dimension } = set;
    const { starts, spots, list } = this;
    const labels = (list.labels = withRoom(list.labels, 2 * count));
    const copies = (list.boxes = set.borrow(2 * dimension * count));
    for (let cell = 2, sum = 0; cell < cellCount + 2; cell++) starts[cell] = sum += starts[cell];
    for (let i = 0; i < count; i++) {
      const place = starts[(spots[i] >> 4) + 1]++;
      labels[2 * place] = items[i];
      labels[2 * place + 1] = spots[i];
      const from = 2 * dimension * items[i];
      const to = 2 * dimension * place;
      copies[to] = boxes[from];
      copies[to + 1] = boxes[from + 1];
      copies[to + 2] = boxes[from + 2];
      copies[to + 3] = boxes[from + 3];
      if (dimension === 2) continue;
      copies[to + 4] = boxes[from + 4];
      copies[to + 5] = boxes[from + 5];
    }
    return starts[cellCount];
  }

  /** Each box looks ahead in its own row, and into the later rows that it reaches. */
  private pairSmall(count: number, dimension: number, pairs: PairList): boolean {
    const { list, starts, row, layer } = this;
    const { labels, runs } = list;
    let length = 0;
    for (let i = 0; i < count; i++) {
      const spot = labels[2 * i + 1];
      const first = (spot >> 4) - COLUMNS;
      const end = (spot >> 4) + (spot & 3) + 1;
      // A row that it does not reach is looked up as an empty run of its own row, which takes no branch.
      const up = row & -((spot >> 2) & 1);
      length = addRun(runs, length, i, i + 1, starts[end]);
      length = addRun(runs, length, i, starts[first + up], starts[end + up] & -((spot >> 2) & 1));
      if (dimension === 3 && (spot & 8) !== 0) {
        for (let step = layer - row; step <= layer + up; step += row) {
          length = addRun(runs, length, i, starts[first + step], starts[end + step]);
        }
      }
      if (length < BACKLOG) continue;
      if (!list.scan(length, dimension, pairs)) return false;
      length = 0;
    }
    return list.scan(length, dimension, pairs);
  }

  /** A large box looks into every cell where a small one that meets it may begin. */
  private pairLarge(own: number, dimension: number, pairs: PairList): boolean {
    const { list, origins, scales, lasts, starts, row, layer, corners } = this;
    const { boxes, runs } = list;
    for (let i = 0; i < 2 * dimension; i++) {
      const axis = i % dimension;
      corners[i] = clamp((boxes[2 * dimension * own + i] - origins[axis]) * scales[axis], lasts[axis]);
    }
    const lastZ = dimension === 3 ? corners[5] + 1 : 0;
    let length = 0;
    for (let z = dimension === 3 ? corners[2] : 0; z <= lastZ; z++) {
      for (let y = corners[1]; y <= corners[dimension + 1] + 1; y++) {
        const cell = layer * z + row * y;
        length = addRun(runs, length, own, starts[cell + corners[0]], starts[cell + corners[dimension] + COLUMNS + 1]);
        if (length < BACKLOG) continue;
        if (!list.scan(length, dimension, pairs)) return false;
        length = 0;
      }
      pairs.spend(corners[dimension + 1] - corners[1]);
    }
    return list.scan(length, dimension, pairs);
  }
}

function clamp(place: number, last: number): number {
  return place < 0 ? 0 : place < last ? place | 0 : last;
}
