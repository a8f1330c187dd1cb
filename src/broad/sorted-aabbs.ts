import { type PairList, CHUNK_STEPS } from './pair-list.js';

// Bound locally, where V8 can fold it: it checks an import at every use.
const STINT_STEPS = CHUNK_STEPS;

/** The runs of no more than this many AABBs or rows wait at once, so that they stay in cache. Each AABB has up to five. */
export const BACKLOG = 256;
/** The tests that wait to be made, in fours: an AABB, the start and end of a run to test it against, and one to spare. */
const runs = /* @__PURE__ */ new Int32Array(20 * BACKLOG + 4);

/** The run is always written, and kept if it is not empty. Returns the new length of the list of runs. */
export function addRun(length: number, own: number, from: number, to: number): number {
  runs[length] = own;
  runs[length | 1] = from;
  runs[length | 2] = to;
  return (length + (+(from < to) << 2)) | 0;
}

/** Copies of AABBs in the order of a grid's cells. */
export class SortedAabbs {
  /** For each AABB: its least x and y, and its greatest. In 3D, two z for each AABB follow from `depths` on. */
  aabbs: Float64Array = new Float64Array(0);
  depths = 0;
  /** For each AABB: its item, then a number of the grid's. */
  labels = new Int32Array(0);

  /** Makes the tests of the first `length` numbers of runs. False if the work has got out of hand. */
  scan(length: number, pairs: PairList): boolean {
    for (let from = 0, to = 0; from < length; from = to) {
      let steps = 0;
      for (; to < length && steps < STINT_STEPS; to += 4) steps += runs[to | 2] - runs[to | 1];
      pairs.keep(this.test(from, to, pairs.reserve(steps), pairs.length));
      if (!pairs.spend(steps)) return false;
    }
    return true;
  }

  private test(from: number, to: number, found: Int32Array, end: number): number {
    const { aabbs, labels, depths } = this;
    for (let run = from; run < to; run += 4) {
      const own = runs[run];
      const item = labels[own << 1];
      const minX = aabbs[own << 2];
      const minY = aabbs[(own << 2) | 1];
      const maxX = aabbs[(own << 2) | 2];
      const maxY = aabbs[(own << 2) | 3];
      const minZ = depths > 0 ? aabbs[depths + (own << 1)] : 0;
      const maxZ = depths > 0 ? aabbs[depths + (own << 1) + 1] : 0;
      for (let i = runs[run | 1], last = runs[run | 2]; i < last; i++) {
        const at = i << 2;
        let meets =
          +(aabbs[at] <= maxX) & +(aabbs[at | 2] >= minX) & +(aabbs[at | 1] <= maxY) & +(aabbs[at | 3] >= minY);
        if (depths > 0) {
          const atZ = (depths + (i << 1)) | 0;
          meets &= +(aabbs[atZ] <= maxZ) & +(aabbs[atZ | 1] >= minZ);
        }
        found[end] = item;
        found[end | 1] = labels[i << 1];
        end = (end + (meets << 1)) | 0;
      }
    }
    return end;
  }
}
