import { NO_INTEGERS, withRoom } from '../core/lists.js';
import type { Tables } from '../wide/tables.js';
import { AabbSample } from './aabb-sample.js';
import type { AabbSet } from './aabb-set.js';
import type { CellObserver, PairFinder, PairList } from './pair-list.js';

/** A cell is as long as this many typical AABBs, and is cut along x into this many columns, as in the kernel. */
const CELL_SIZE = 1.2;
export const GRID_COLUMNS = 2;
/** In a sparse world the cells grow until there are no more than this many for each AABB. */
const MOST_CELLS = 4;
/** The cells go this fraction beyond the AABBs of the sample, at each end. */
const OVERHANG = 0.06;

/** What kernel/grid.ts exports. */
export interface GridKernel {
  setGridAxis(index: number, origin: number, scale: number, last: number): void;
  gridBytes(count: number, cellCount: number): number;
  layOutGrid(aabbs: number, count: number, row: number, layer: number, cellCount: number, scratch: number): number;
  countInCells(count: number): number;
  sortByCell(count: number): number;
  pairSmall(count: number): boolean;
  pairLarge(from: number, count: number): boolean;
}

/** The memory of a kernel with a grid in it. The kernel's `takePairs` is to call this one's. */
export class GridMemory {
  pairs: PairList | null = null;

  constructor(readonly tables: Tables<GridKernel>) {}

  takePairs(address: number, count: number, steps: number): boolean {
    const pairs = this.pairs as PairList;
    const { i32 } = this.tables.heap;
    const list = pairs.reserve(count);
    const { length } = pairs;
    list.set(i32.subarray(address >> 2, (address >> 2) + 2 * count), length);
    pairs.keep(length + 2 * count);
    return pairs.spend(steps);
  }
}

/**
 * A hierarchical grid. Each AABB lies in the one cell where it begins, sorted so that the neighbours along x are one
 * run. AABBs too large for that search the cells around them, and then get a coarser grid of their own.
 */
export class Grid implements PairFinder {
  /** For each axis: where the cells start, how many go to a unit, and the last, which takes all beyond it. */
  readonly origins = new Float64Array(3);
  readonly scales = new Float64Array(3);
  private readonly lasts = new Int32Array(3);
  private readonly sample = new AabbSample();
  private large = NO_INTEGERS;
  /** The address of the items in the order of their cells. */
  private sorted = 0;

  /** It gives up at once on fewer AABBs than `fewest`, or more pairs within cells than `mostCrowding` for each. */
  constructor(
    private readonly memory: GridMemory,
    private readonly mostCrowding = 1e9,
    private readonly fewest = 0,
  ) {}

  /** The set must be in the grid's memory, and of its kernel's dimension. */
  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    if (count < this.fewest) return false;
    this.memory.pairs = pairs;
    for (let depth = 0; count > 1; depth++) {
      this.chooseCells(set, items, count);
      this.load(set, items, count);
      const { kernel } = this.memory.tables.heap;
      const crowding = kernel.countInCells(count);
      if ((depth === 0 && crowding > this.mostCrowding * count) || !pairs.spend(count)) return false;
      const smallCount = kernel.sortByCell(count);
      observer?.(depth, smallCount);
      if (!kernel.pairSmall(smallCount) || !kernel.pairLarge(smallCount, count)) return false;
      count -= smallCount;
      items = this.large = withRoom(this.large, count);
      for (let i = 0; i < count; i++) items[i] = this.sortedItem(smallCount + i);
    }
    return true;
  }

  sortedItem(index: number): number {
    return this.memory.tables.heap.i32[(this.sorted >> 2) + index];
  }

  private chooseCells(set: AabbSet, items: Int32Array, count: number): void {
    const { origins, scales, lasts } = this;
    const { sizes, lows, spreads } = this.sample.take(set, items, count);
    let size = CELL_SIZE;
    for (let cells = Infinity; cells > MOST_CELLS * (count + 16); size *= cells > 64 * count ? 2 : 1.2) {
      cells = 1;
      for (let axis = 0; axis < set.dimension; axis++) {
        scales[axis] = (axis === 0 ? GRID_COLUMNS : 1) / (size * sizes[axis]);
        origins[axis] = lows[axis] - OVERHANG * spreads[axis];
        const last = Math.floor((1 + 2 * OVERHANG) * spreads[axis] * scales[axis]);
        lasts[axis] = last;
        cells *= last + 1 + (axis === 0 ? GRID_COLUMNS : 1);
      }
    }
  }

  /** Gives the kernel the cells and the items. Each axis has empty cells before its first, to look back into. */
  private load(set: AabbSet, items: Int32Array, count: number): void {
    const { origins, scales, lasts } = this;
    const { tables } = this.memory;
    const { dimension } = set;
    const row = lasts[0] + 1 + GRID_COLUMNS;
    const layer = row * (lasts[1] + 2);
    const cellCount = dimension === 2 ? layer : layer * (lasts[2] + 2);
    this.sorted = tables.borrow(tables.heap.kernel.gridBytes(count, cellCount));
    const { kernel } = tables.heap;
    for (let axis = 0; axis < dimension; axis++) kernel.setGridAxis(axis, origins[axis], scales[axis], lasts[axis]);
    const address = kernel.layOutGrid(set.aabbs.byteOffset, count, row, layer, cellCount, this.sorted);
    tables.heap.i32.set(items.subarray(0, count), address >> 2);
  }
}
