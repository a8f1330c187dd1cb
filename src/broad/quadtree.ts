import type { AabbSet } from './aabb-set.js';
import type { CellObserver, PairFinder, PairList } from './pair-list.js';
import { NO_INTEGERS, withRoom } from '../core/lists.js';
import { ownsPair } from './entries.js';

/** A cell with no more entries than this is not split. */
const LEAF_ENTRIES = 10;
const MAX_DEPTH = 60;

/** A region quadtree, walked as it is built. An AABB goes into every quarter that it meets. */
export class Quadtree implements PairFinder {
  /** The entries of each cell on the way down, one list after another. */
  private entries = NO_INTEGERS;
  /** For each depth, the square being walked: its least x and y, and its side. */
  readonly squares = new Float64Array(3 * MAX_DEPTH + 3);
  private set!: AabbSet;
  private pairs!: PairList;
  private observer: CellObserver | undefined;

  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    const { aabbs } = set;
    const { squares } = this;
    const entries = (this.entries = withRoom(this.entries, count));
    squares[2] = 0;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < count; i++) {
        entries[i] = items[i] << 3;
        low = Math.min(low, aabbs[4 * items[i] + axis]);
        high = Math.max(high, aabbs[4 * items[i] + 2 + axis]);
      }
      squares[axis] = low;
      squares[2] = Math.max(squares[2], high - low);
    }
    this.set = set;
    this.pairs = pairs;
    this.observer = observer;
    return this.walk(0, count, 0, false);
  }

  private walk(from: number, to: number, depth: number, isFutile: boolean): boolean {
    const { squares, pairs } = this;
    const x = squares[3 * depth];
    const y = squares[3 * depth + 1];
    const half = squares[3 * depth + 2] / 2;
    const count = to - from;
    this.observer?.(depth, count);
    if (count <= LEAF_ENTRIES || isFutile || depth === MAX_DEPTH) return this.pairAll(from, to);

    if (!pairs.spend(count)) return false;
    // Each quarter's list gets room for all, and one to spare for an entry that is written but not kept.
    const room = count + 1;
    const entries = (this.entries = withRoom(this.entries, to + 4 * room));
    const { aabbs } = this.set;
    let first = to;
    let second = to + room;
    let third = to + 2 * room;
    let fourth = to + 3 * room;
    for (let i = from; i < to; i++) {
      const entry = entries[i];
      const at = 4 * (entry >> 3);
      const lowX = +(aabbs[at] < x + half);
      const lowY = +(aabbs[at + 1] < y + half);
      const highX = +(aabbs[at + 2] >= x + half);
      const highY = +(aabbs[at + 3] >= y + half);
      entries[first] = entry;
      entries[second] = entry | lowX;
      entries[third] = entry | (lowY << 1);
      entries[fourth] = entry | lowX | (lowY << 1);
      first += lowX & lowY;
      second += highX & lowY;
      third += lowX & highY;
      fourth += highX & highY;
    }
    const total = first + second + third + fourth - 4 * to - 6 * room;
    // Last first, so that each quarter may use the room of those that are done.
    for (let quarter = 3; quarter >= 0; quarter--) {
      const end = quarter === 3 ? fourth : quarter === 2 ? third : quarter === 1 ? second : first;
      squares[3 * depth + 3] = quarter & 1 ? x + half : x;
      squares[3 * depth + 4] = quarter & 2 ? y + half : y;
      squares[3 * depth + 5] = half;
      if (!this.walk(to + quarter * room, end, depth + 1, total > 2.5 * count)) return false;
    }
    return true;
  }

  private pairAll(from: number, to: number): boolean {
    const { entries, pairs } = this;
    const { aabbs } = this.set;
    for (let i = from; i < to - 1; i++) {
      const found = pairs.reserve(to - i);
      const own = entries[i];
      const a = 4 * (own >> 3);
      let end = pairs.length;
      for (let j = i + 1; j < to; j++) {
        const other = entries[j];
        const b = 4 * (other >> 3);
        const meetsX = +(aabbs[b] <= aabbs[a + 2]) & +(aabbs[a] <= aabbs[b + 2]);
        const meetsY = +(aabbs[b + 1] <= aabbs[a + 3]) & +(aabbs[a + 1] <= aabbs[b + 3]);
        const isLater = +(aabbs[a] > aabbs[b]) | (+(aabbs[a + 1] > aabbs[b + 1]) << 1);
        found[end] = own >> 3;
        found[end + 1] = other >> 3;
        end += 2 * (meetsX & meetsY & ownsPair(own, other, isLater));
      }
      pairs.keep(end);
      if (!pairs.spend(to - i)) return false;
    }
    return true;
  }
}
