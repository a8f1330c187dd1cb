// The inner loops of the grid: a counting sort by cell, then each AABB against four of its neighbours at a time.
// Sides are compared in fixed point. Rounding keeps their order, so only a tie needs the doubles.
import { DIMENSION } from '#dimension/dimension.js';
import {
  addressOf,
  at,
  bit,
  clearBytes,
  f64x2,
  hasLanes,
  type i32,
  lanesAtLeast,
  lanesAtMost,
  local,
  max,
  min,
  type Ref,
  type Refs,
  round,
  type Run,
  type Struct,
} from '../../wide/kernel/dialect.js';

/** Hands the host pairs of items, and the number of tests that found them. False if the grid is to give up. */
declare function takePairs(pairs: Refs<i32>, count: i32, steps: i32): boolean;

/** A cell is cut along x into this many columns. */
const COLUMNS = 2;
/** Pairs are handed over after about this many tests. */
const MOST_STEPS = 2048;
/** The AABBs of this many items stay in the nearest cache. */
const STRETCH = 256;

interface Axis extends Struct {
  /** A value shifted right by this is a cell's index along the axis. */
  shift: i32;
  /** The sides of the sorted AABBs. */
  minima: Ref<Refs<i32>>;
  maxima: Ref<Refs<i32>>;
}

interface Grid extends Struct {
  /** For each item: all minima, then all maxima. */
  aabbs: Ref<Run<number>>;
  axes: Run<Axis, 3>;
  /** For each side of an AABB: where fixed point starts, its units in a world unit, and its greatest value. */
  origins: Run<number, 6>;
  scales: Run<number, 6>;
  limits: Run<number, 6>;
  /** What `toFixed` last gave. */
  sides: Ref<Refs<i32>>;
  /** How far apart the cells' numbers are along y and z. */
  row: i32;
  layer: i32;
  cellCount: i32;
  /** Where each cell starts among the sorted items. Those too large for a cell come last. */
  starts: Ref<Refs<i32>>;
  sorted: Ref<Refs<i32>>;
  /** Tests that found something: a sorted index, then 16 times the first of four others plus a bit for each. */
  queue: Ref<Refs<i32>>;
  pairs: Ref<Refs<i32>>;
  queued: i32;
  steps: i32;
  hasGivenUp: boolean;
}

const grid = local<Grid>();

/** Sets where an axis's cells start, how many go to a unit, and the last, which takes all beyond it. */
export function setGridAxis(index: i32, origin: number, scale: number, last: i32): void {
  const shift = Math.clz32(last + 1) - 2;
  const units = 1 << shift;
  grid.axes[index].shift = shift;
  for (let side = index; side < 2 * DIMENSION; side += DIMENSION) {
    grid.origins[side] = origin;
    grid.scales[side] = scale * units;
    grid.limits[side] = (last + 1) * units - 1;
  }
}

/** The most pairs that can wait to be handed over, for so many items. Each is found by a step. */
function mostPairs(count: i32): i32 {
  return count < 64 ? count * count : MOST_STEPS + 64;
}

/** The scratch that `layOutGrid` needs. */
export function gridBytes(count: i32, cellCount: i32): i32 {
  return 4 * (cellCount + 10 + (2 * DIMENSION + 1) * (count + 4) + 4 * (mostPairs(count) + 1));
}

/** Divides the scratch. Returns where the host is to write the items. */
export function layOutGrid(aabbs: Run<number>, count: i32, row: i32, layer: i32, cellCount: i32, scratch: i32): i32 {
  grid.aabbs = aabbs;
  grid.row = row;
  grid.layer = DIMENSION === 3 ? layer : 0;
  grid.cellCount = cellCount;
  grid.queued = 0;
  grid.steps = 0;
  grid.hasGivenUp = false;
  // Lanes may read a little past the end.
  const column = 4 * (count + 4);
  grid.sorted = at<Refs<i32>>(scratch);
  for (let i = 0; i < DIMENSION; i++) {
    grid.axes[i].minima = at<Refs<i32>>(scratch + (2 * i + 1) * column);
    grid.axes[i].maxima = at<Refs<i32>>(scratch + (2 * i + 2) * column);
  }
  grid.sides = at<Refs<i32>>(scratch + (2 * DIMENSION + 1) * column);
  const starts = addressOf(grid.sides) + 24;
  const queue = starts + 4 * (cellCount + 4);
  clearBytes(starts, queue - starts);
  grid.starts = at<Refs<i32>>(starts);
  grid.queue = at<Refs<i32>>(queue);
  grid.pairs = at<Refs<i32>>(queue + 8 * (mostPairs(count) + 1));
  return scratch + column;
}

/** Writes two sides of an AABB in fixed point. @inline */
function fixTwoSides(aabb: Run<number>, side: i32, out: Refs<i32>): void {
  const { origins, scales, limits } = grid;
  if (hasLanes()) {
    const scaled = f64x2.mul(f64x2.sub(f64x2.load(aabb, side), f64x2.load(origins, side)), f64x2.load(scales, side));
    f64x2.storeRounded(out, side, f64x2.pmin(f64x2.pmax(scaled, f64x2.splat(0)), f64x2.load(limits, side)));
  } else {
    for (let i = side; i < side + 2; i++) out[i] = round(min(max((aabb[i] - origins[i]) * scales[i], 0), limits[i]));
  }
}

/** Writes an item's minima and maxima in fixed point. Doing that twice costs less than a copy of them all. @inline */
function toFixed(aabb: Run<number>, out: Refs<i32>): void {
  fixTwoSides(aabb, 0, out);
  fixTwoSides(aabb, 2, out);
  if (DIMENSION === 3) fixTwoSides(aabb, 4, out);
}

/** The first cell between two sides, or -1 if they span too many more. */
function firstCell(low: i32, high: i32, shift: i32, mostMore: i32): i32 {
  return (low >> shift) | ((mostMore - (high >> shift) + (low >> shift)) >> 31);
}

/** Counts the items in their cells, and returns how many pairs share one. Until the sort, x holds items and cells. */
export function countInCells(count: i32): i32 {
  const { starts, sides, row, layer, cellCount } = grid;
  const items = grid.axes[0].minima;
  const cells = grid.axes[0].maxima;
  const aabbs = addressOf(grid.aabbs);
  const shiftX = grid.axes[0].shift;
  const shiftY = grid.axes[1].shift;
  for (let i = 0; i < count; i++) {
    toFixed(at<Run<number>>(aabbs + 16 * DIMENSION * items[i]), sides);
    const x = firstCell(sides[0], sides[DIMENSION], shiftX, COLUMNS);
    const y = firstCell(sides[1], sides[DIMENSION + 1], shiftY, 1);
    const z = DIMENSION === 3 ? firstCell(sides[2], sides[5], grid.axes[2].shift, 1) + 1 : 1;
    cells[i] = (x | y | (z - 1)) < 0 ? cellCount : x + COLUMNS + row * (y + 1) + layer * z;
  }
  // In a loop of its own, many of the cache misses overlap.
  let crowding = 0;
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    const mates = starts[cell + 2];
    starts[cell + 2] = mates + 1;
    // It stops short of overflow.
    crowding += mates & -bit(cell < cellCount) & -bit(crowding < 0x40000000);
  }
  return crowding;
}

/** Sorts the items by cell, and writes their sides in that order. Returns how many are not large. */
export function sortByCell(count: i32): i32 {
  const { starts, sorted, cellCount } = grid;
  const items = grid.axes[0].minima;
  const cells = grid.axes[0].maxima;
  for (let cell = 2, sum = 0; cell < cellCount + 2; cell++) {
    sum += starts[cell];
    starts[cell] = sum;
  }
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    const place = starts[cell + 1];
    starts[cell + 1] = place + 1;
    sorted[place] = items[i];
  }
  for (let from = 0; from < count; from += STRETCH) {
    writeSortedSides(from, from + STRETCH < count ? from + STRETCH : count);
  }
  return starts[cellCount];
}

function writeSortedSides(from: i32, to: i32): void {
  const { sorted, sides } = grid;
  const { minima: minX, maxima: maxX } = grid.axes[0];
  const { minima: minY, maxima: maxY } = grid.axes[1];
  const aabbs = addressOf(grid.aabbs);
  // This loop only fetches the AABBs. It is so tight that many of their cache misses overlap.
  for (let i = from; i < to; i++) minX[i] = at<Refs<i32>>(aabbs + 16 * DIMENSION * sorted[i])[0];
  for (let i = from; i < to; i++) {
    toFixed(at<Run<number>>(aabbs + 16 * DIMENSION * sorted[i]), sides);
    minX[i] = sides[0];
    maxX[i] = sides[DIMENSION];
    minY[i] = sides[1];
    maxY[i] = sides[DIMENSION + 1];
    if (DIMENSION === 2) continue;
    grid.axes[2].minima[i] = sides[2];
    grid.axes[2].maxima[i] = sides[5];
  }
}

/** Each small AABB looks ahead in its own row, and into the later rows that it reaches. False if it gave up. */
export function pairSmall(count: i32): boolean {
  const { starts, row, layer } = grid;
  const x = grid.axes[0];
  const y = grid.axes[1];
  const z = grid.axes[2];
  for (let own = 0; own < count; own++) {
    const minX = x.minima[own];
    const maxX = x.maxima[own];
    const minY = y.minima[own];
    const maxY = y.maxima[own];
    let line = row * ((minY >> y.shift) + 1);
    if (DIMENSION === 3) line += layer * ((z.minima[own] >> z.shift) + 1);
    const first = line + (minX >> x.shift);
    const end = line + (maxX >> x.shift) + COLUMNS + 1;
    // A row that it does not reach is looked up as an empty run of its own row, which takes no branch.
    const reaches = (minY >> y.shift) - (maxY >> y.shift);
    const up = row & reaches;
    const aheadCount = starts[end] - own - 1;
    const above = starts[first + up];
    const aboveCount = (starts[end + up] - above) & reaches;
    if (aheadCount <= 4 && aboveCount <= 4) {
      const aheadLanes = lanesThatMeet(own, minX, maxX, minY, maxY, own + 1);
      const aboveLanes = lanesThatMeet(own, minX, maxX, minY, maxY, above);
      enqueue(own, own + 1, aheadCount, aheadLanes);
      enqueue(own, above, aboveCount, aboveLanes);
    } else {
      testLongRun(own, own + 1, aheadCount);
      testLongRun(own, above, aboveCount);
    }
    if (DIMENSION === 3 && z.maxima[own] >> z.shift > z.minima[own] >> z.shift) {
      for (let step = layer - row; step <= layer + up; step += row) {
        const length = starts[end + step] - starts[first + step];
        if (length > 4) testLongRun(own, starts[first + step], length);
        else testFour(own, starts[first + step], length);
      }
    }
    if (grid.steps > MOST_STEPS) flushPairs();
    if (grid.hasGivenUp) return false;
  }
  flushPairs();
  return !grid.hasGivenUp;
}

/** Each large AABB looks into every cell where a small one that meets it may begin. False if it gave up. */
export function pairLarge(from: i32, count: i32): boolean {
  const { starts, row, layer } = grid;
  const x = grid.axes[0];
  const y = grid.axes[1];
  const z = grid.axes[2];
  for (let own = from; own < count && !grid.hasGivenUp; own++) {
    const first = x.minima[own] >> x.shift;
    const end = (x.maxima[own] >> x.shift) + COLUMNS + 1;
    const lastZ = DIMENSION === 3 ? (z.maxima[own] >> z.shift) + 1 : 0;
    for (let k = DIMENSION === 3 ? z.minima[own] >> z.shift : 0; k <= lastZ; k++) {
      for (let j = y.minima[own] >> y.shift; j <= (y.maxima[own] >> y.shift) + 1; j++) {
        const line = layer * k + row * j;
        grid.steps++;
        testLongRun(own, starts[line + first], starts[line + end] - starts[line + first]);
      }
    }
  }
  flushPairs();
  return !grid.hasGivenUp;
}

function testLongRun(own: i32, from: i32, length: i32): void {
  for (let done = 0; done < length && !grid.hasGivenUp; done += 4) {
    testFour(own, from + done, length - done < 4 ? length - done : 4);
    if (grid.steps > MOST_STEPS) flushPairs();
  }
}

function meetAlong(axis: Axis, low: i32, high: i32, from: i32): i32 {
  return lanesAtMost(axis.minima, from, high) & lanesAtLeast(axis.maxima, from, low);
}

/** A bit for each of four sorted AABBs that meets the one with these sides. */
function lanesThatMeet(own: i32, minX: i32, maxX: i32, minY: i32, maxY: i32, from: i32): i32 {
  const z = grid.axes[2];
  const lanes = meetAlong(grid.axes[0], minX, maxX, from) & meetAlong(grid.axes[1], minY, maxY, from);
  return DIMENSION === 3 ? lanes & meetAlong(z, z.minima[own], z.maxima[own], from) : lanes;
}

function testFour(own: i32, from: i32, length: i32): void {
  const x = grid.axes[0];
  const y = grid.axes[1];
  enqueue(own, from, length, lanesThatMeet(own, x.minima[own], x.maxima[own], y.minima[own], y.maxima[own], from));
}

/** The first `length` lanes are always written, and kept if there are any. */
function enqueue(own: i32, from: i32, length: i32, lanes: i32): void {
  const { queue, queued, steps } = grid;
  const found = lanes & ((1 << length) - 1);
  queue[queued] = own;
  queue[queued + 1] = (from << 4) | found;
  grid.queued = queued + 2 * bit(found !== 0);
  grid.steps = steps + length;
}

function isTie(axis: Axis, a: i32, b: i32): i32 {
  return bit(axis.minima[a] === axis.maxima[b]) | bit(axis.minima[b] === axis.maxima[a]);
}

function meetExactly(itemA: i32, itemB: i32): i32 {
  const { aabbs } = grid;
  let meet = 1;
  for (let a = 2 * DIMENSION * itemA, b = 2 * DIMENSION * itemB, end = a + DIMENSION; a < end; a++, b++) {
    meet &= bit(aabbs[a] <= aabbs[b + DIMENSION]) & bit(aabbs[b] <= aabbs[a + DIMENSION]);
  }
  return meet;
}

/** Takes one lane from each entry of the queue, and puts back the rest, until all are pairs. */
function flushPairs(): void {
  const { queue, pairs, sorted } = grid;
  let length = 0;
  for (let next = 0, end = grid.queued; next < end; next += 2) {
    const own = queue[next];
    const entry = queue[next + 1];
    const lane = 31 - Math.clz32(entry & 15);
    const other = (entry >> 4) + lane;
    const rest = entry ^ (1 << lane);
    queue[end] = own;
    queue[end + 1] = rest;
    end += 2 * bit((rest & 15) !== 0);
    pairs[length] = sorted[own];
    pairs[length + 1] = sorted[other];
    let ties = isTie(grid.axes[0], own, other) | isTie(grid.axes[1], own, other);
    if (DIMENSION === 3) ties |= isTie(grid.axes[2], own, other);
    length += ties === 0 ? 2 : 2 * meetExactly(sorted[own], sorted[other]);
  }
  if (!takePairs(pairs, length >> 1, grid.steps)) grid.hasGivenUp = true;
  grid.queued = 0;
  grid.steps = 0;
}
