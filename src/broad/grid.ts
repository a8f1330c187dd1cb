import type { AabbSet } from './aabb-set.js';
import type { CellObserver, PairFinder, PairList } from './pair-list.js';
import { withRoom } from '../core/lists.js';
import { BACKLOG, SortedAabbs } from './sorted-aabbs.js';
import * as sortedAabbs from './sorted-aabbs.js';
import { AabbSample } from './aabb-sample.js';

// Bound locally, where V8 can fold it: it checks an import at every use.
const addRun = sortedAabbs.addRun;

/** A cell is as long as this many typical AABBs, and is cut along x into this many columns. */
const CELL_SIZE = 1.2;
const COLUMNS = 2;
export const GRID_COLUMNS = COLUMNS;
/** In a sparse world the cells grow until there are no more than this many for each AABB. */
const MOST_CELLS = 4;
/** The cells go this fraction beyond the AABBs of the sample, at each end. */
const OVERHANG = 0.06;

/**
 * A hierarchical grid. Each AABB lies in the one cell where it begins, sorted so that the neighbours along x are one
 * run. AABBs too large for that search the cells around them, and then get a coarser grid of their own.
 */
export class Grid implements PairFinder {
  private readonly sample = new AabbSample();
  private readonly mostCrowding: number;
  /** For each axis: where the cells start, how many go to a unit, and the last, which takes all beyond it. */
  readonly origins = new Float64Array(3);
  readonly scales = new Float64Array(3);
  private readonly lasts = new Int32Array(3);
  /** How far apart the cells' numbers are along y and z. */
  private row = 0;
  private layer = 0;
  /** Where each cell starts among the sorted AABBs, and the next one ends it. The large AABBs come last. */
  private starts = new Int32Array(0);
  readonly list = new SortedAabbs();
  /** For each AABB as given, its spot: 16 times its cell, plus how many more it reaches in x, 4 for y and 8 for z. */
  private spots = new Int32Array(0);
  private large = new Int32Array(0);
  private readonly corners = new Int32Array(6);

  /** It gives up at once if there are more pairs within cells than `mostCrowding` for each AABB. */
  constructor(mostCrowding = 1e9) {
    this.mostCrowding = mostCrowding;
  }

  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    for (let depth = 0; count > 1; depth++) {
      const cellCount = this.layOut(set, items, count);
      this.spots = withRoom(this.spots, count);
      this.starts = withRoom(this.starts, cellCount + 3).fill(0, 0, cellCount + 3);
      let crowding = 0;
      // In stretches, here and below: V8 compiles a long loop in a function that is seldom called much less well.
      for (let i = 0; i < count; i += BACKLOG)
        crowding += this.place(set, items, i, Math.min(i + BACKLOG, count), cellCount);
      if ((depth === 0 && crowding > this.mostCrowding * count) || !pairs.spend(count)) return false;
      const smallCount = this.sort(set, items, count, cellCount);
      observer?.(depth, smallCount);
      for (let i = 0; i < smallCount; i += BACKLOG) {
        if (!this.list.scan(this.listRuns(i, Math.min(i + BACKLOG, smallCount)), pairs)) return false;
      }
      items = this.large = withRoom(this.large, count - smallCount);
      for (let i = smallCount; i < count; i++) {
        if (!this.pairLarge(i, set, pairs)) return false;
        items[i - smallCount] = this.list.labels[2 * i];
      }
      count -= smallCount;
    }
    return true;
  }

  /** Chooses the cells, and counts them. Each axis has empty ones before its first, to look back into. */
  private layOut(set: AabbSet, items: Int32Array, count: number): number {
    const { origins, scales, lasts } = this;
    const { sizes, lows, spreads } = this.sample.take(set, items, count);
    let size = CELL_SIZE;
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

  /** Finds the spots of some AABBs and counts them in their cells. Returns how many more pairs share a cell. */
  private place({ aabbs, dimension }: AabbSet, items: Int32Array, from: number, to: number, cellCount: number): number {
    const { origins, scales, lasts, row, layer, spots, starts } = this;
    const originX = origins[0];
    const scaleX = scales[0];
    const lastX = lasts[0];
    const originY = origins[1];
    const scaleY = scales[1];
    const lastY = lasts[1];
    let crowding = 0;
    for (let i = from; i < to; i++) {
      const low = Math.imul(dimension << 1, items[i]);
      const high = (low + dimension) | 0;
      const x = clamp((aabbs[low] - originX) * scaleX, lastX);
      const y = clamp((aabbs[low | 1] - originY) * scaleY, lastY);
      const spanX = (clamp((aabbs[high] - originX) * scaleX, lastX) - x) | 0;
      const spanY = (clamp((aabbs[high + 1] - originY) * scaleY, lastY) - y) | 0;
      let cell = (x + COLUMNS + Math.imul(row, y + 1)) | 0;
      let spanZ = 0;
      if (dimension === 3) {
        const z = clamp((aabbs[low + 2] - origins[2]) * scales[2], lasts[2]);
        spanZ = clamp((aabbs[high + 2] - origins[2]) * scales[2], lasts[2]) - z;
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

  /** A counting sort by cell. Returns how many AABBs are not large. */
  private sort(set: AabbSet, items: Int32Array, count: number, cellCount: number): number {
    const { starts, list } = this;
    list.labels = withRoom(list.labels, 2 * count);
    list.aabbs = set.borrow(2 * set.dimension * count);
    list.depths = set.dimension === 3 ? 4 * count : 0;
    for (let cell = 2; cell < cellCount + 2; cell += BACKLOG)
      accumulate(starts, cell, Math.min(cell + BACKLOG, cellCount + 2));
    for (let i = 0; i < count; i += BACKLOG) this.deal(set, items, i, Math.min(i + BACKLOG, count));
    return starts[cellCount];
  }

  /** Copies some AABBs to their places in the sorted list. */
  private deal({ aabbs, dimension }: AabbSet, items: Int32Array, from: number, to: number): void {
    const { starts, spots } = this;
    const { labels, aabbs: copies, depths } = this.list;
    for (let i = from; i < to; i++) {
      const item = items[i];
      const spot = spots[i];
      const place = starts[(spot >> 4) + 1]++;
      labels[place << 1] = item;
      labels[(place << 1) | 1] = spot;
      const low = Math.imul(dimension << 1, item);
      const high = (low + dimension) | 0;
      const at = place << 2;
      copies[at] = aabbs[low];
      copies[at | 1] = aabbs[low | 1];
      copies[at | 2] = aabbs[high];
      copies[at | 3] = aabbs[high + 1];
      if (dimension === 2) continue;
      copies[depths + 2 * place] = aabbs[low + 2];
      copies[depths + 2 * place + 1] = aabbs[high + 2];
    }
  }

  /** Each of some small AABBs looks ahead in its own row, and into the later rows that it reaches. */
  private listRuns(from: number, to: number): number {
    const { starts, row, layer } = this;
    const { labels } = this.list;
    let length = 0;
    for (let i = from; i < to; i++) {
      const spot = labels[(i << 1) | 1];
      const first = (spot >> 4) - COLUMNS;
      const end = (spot >> 4) + (spot & 3) + 1;
      // A row that it does not reach is looked up as an empty run of its own row, which takes no branch.
      const reaches = (spot << 29) >> 31;
      const up = row & reaches;
      length = addRun(length, i, i + 1, starts[end]);
      length = addRun(length, i, starts[first + up], starts[end + up] & reaches);
      if ((spot & 8) === 0) continue;
      for (let step = layer - row; step <= layer + up; step += row) {
        length = addRun(length, i, starts[first + step], starts[end + step]);
      }
    }
    return length;
  }

  /** A large AABB looks into every cell where a small one that meets it may begin. */
  private pairLarge(own: number, { aabbs, dimension }: AabbSet, pairs: PairList): boolean {
    const { list, origins, scales, lasts, starts, row, layer, corners } = this;
    const at = 2 * dimension * list.labels[2 * own];
    for (let i = 0; i < 2 * dimension; i++) {
      const axis = i % dimension;
      corners[i] = clamp((aabbs[at + i] - origins[axis]) * scales[axis], lasts[axis]);
    }
    const lastZ = dimension === 3 ? corners[5] + 1 : 0;
    let length = 0;
    for (let z = dimension === 3 ? corners[2] : 0; z <= lastZ; z++) {
      for (let y = corners[1]; y <= corners[dimension + 1] + 1; y++) {
        const cell = layer * z + row * y;
        length = addRun(length, own, starts[cell + corners[0]], starts[cell + corners[dimension] + COLUMNS + 1]);
        if (length < 4 * BACKLOG) continue;
        if (!list.scan(length, pairs)) return false;
        length = 0;
      }
      pairs.spend(corners[dimension + 1] - corners[1]);
    }
    return list.scan(length, pairs);
  }
}

/** Turns a stretch of counts into running totals. */
function accumulate(counts: Int32Array, from: number, to: number): void {
  for (let i = from, sum = counts[from - 1]; i < to; i++) counts[i] = sum = (sum + counts[i]) | 0;
}

function clamp(place: number, last: number): number {
  return place < 0 ? 0 : place < last ? place | 0 : last;
}
