import { OneshadowError } from '../core/errors.js';
import { NO_INTEGERS, withRoom } from '../core/lists.js';
import type { AabbSet } from './aabb-set.js';

/** A gigabyte of pairs: about 16,000 bodies on one spot. */
const MAX_NEAR_PAIRS = 128_000_000;
/** A method may spend this many steps on each AABB, and on each pair that it finds, before the tree would do better. */
const STEPS_PER_AABB = 48;
const STEPS_PER_PAIR = 16;
/** So little work is never worth giving up on. */
const FREE_STEPS = 50_000;
/** Room and work are checked once in this many steps, so that the inner loops need no checks. */
export const CHUNK_STEPS = 2048;

/** The pairs that a broad phase has found, two items each, and how much work they took. */
export class PairList {
  items = NO_INTEGERS;
  length = 0;
  private readonly set: AabbSet;
  private credit = NaN;

  constructor(set: AabbSet) {
    this.set = set;
  }

  /** Starts a search among this many AABBs. */
  start(aabbCount: number): void {
    // One crowded frame should not hold its memory for good.
    if (this.items.length > 64 * (this.length + aabbCount + 1024)) this.items = NO_INTEGERS;
    this.length = 0;
    this.credit = STEPS_PER_AABB * aabbCount + FREE_STEPS;
  }

  /** Makes room for more pairs, to be written from `length` on and then kept. */
  reserve(count: number): Int32Array {
    if (this.length + 2 * count > this.items.length) this.grow(count);
    return this.items;
  }

  /** Keeps those of the pairs written before `end` whose bits allow them. */
  keep(end: number): void {
    if (this.set.sharedBits === 0) this.sift(end);
    else this.length = end;
  }

  /** Counts steps of work. False once there have been too many for what was found. */
  spend(steps: number): boolean {
    return (this.credit -= steps) > (-STEPS_PER_PAIR / 2) * this.length;
  }

  private sift(end: number): void {
    const { items } = this;
    const { bits } = this.set;
    let kept = this.length;
    for (let i = kept; i < end; i += 2) {
      const a = (items[kept] = items[i]);
      const b = (items[kept + 1] = items[i + 1]);
      kept += 2 * (+((bits[2 * a] & bits[2 * b + 1]) !== 0) & +((bits[2 * b] & bits[2 * a + 1]) !== 0));
    }
    this.length = kept;
  }

  private grow(count: number): void {
    if (this.length > 2 * MAX_NEAR_PAIRS) {
      const problem = `collide: more than ${MAX_NEAR_PAIRS} pairs of colliders are close together`;
      throw new OneshadowError('limit-exceeded', `${problem}. Spread them out, or part them with masks.`);
    }
    this.items = withRoom(this.items, this.length + 2 * count);
  }
}

/** For inspection: called once a grid has sorted this many AABBs, or a quadtree has come to a square with them. */
export type CellObserver = (depth: number, count: number) => void;

/** A broad phase that starts afresh in each frame. */
export interface PairFinder {
  /** Lists each pair of the first `count` items whose AABBs meet. False if it gave up on a layout that suits it ill. */
  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean;
}
