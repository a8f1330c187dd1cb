import type { AabbSet } from './aabb-set.js';
import { type CellObserver, type PairFinder, type PairList, CHUNK_STEPS } from './pair-list.js';
import { NO_DOUBLES, NO_INTEGERS, withRoom } from '../core/lists.js';
import { ownsPair } from './entries.js';
import { sortByKey } from './sort.js';
import { Strips } from './strips.js';

/** With more keys than this in one bucket, finishing the sort by insertion alone would be slow. */
const CROWDED_BUCKET = 32;
/** Up to this many AABBs are quicker to try in every pair than to sort. */
const FEW = 16;

/** Sweep and prune along x, within strips (in 3D, beams) that keep each sweep short. */
export class SweepAndPrune implements PairFinder {
  readonly strips = new Strips();
  /** One strip's entries, sorted by the least x of their AABBs... */
  private sorted = NO_INTEGERS;
  private starts = NO_DOUBLES;
  /** ...and the rest of each AABB, in 8 places: greatest x, least and greatest y, least and greatest z. */
  private spans = NO_DOUBLES;
  private buckets = NO_INTEGERS;

  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    if (count <= FEW && observer === undefined) return pairAll(set, items, count, pairs);
    const { strips } = this;
    strips.fill(set, items, count);
    const { ends, count: stripCount } = strips;
    for (let strip = 0, from = 0; strip < stripCount; from = ends[strip++]) {
      const length = ends[strip] - from;
      if (length < 2) continue;
      this.sort(set, from, length);
      this.load(set, length);
      for (let next = 0; next < length;) {
        if ((next = this.sweep(next, length, set.dimension === 3, pairs)) < 0) return false;
      }
    }
    return true;
  }

  /** A counting sort into about one bucket a key, which leaves little for a comparison sort to do. */
  private sort({ aabbs, dimension }: AabbSet, from: number, length: number): void {
    const { entries } = this.strips;
    const sorted = (this.sorted = withRoom(this.sorted, length));
    const starts = (this.starts = withRoom(this.starts, length + 1));
    const keys = (this.spans = withRoom(this.spans, 8 * length));
    const bucketCount = 2 * length;
    const buckets = (this.buckets = withRoom(this.buckets, bucketCount + 2)).fill(0, 0, bucketCount + 2);
    for (let i = 0; i < length; i++) keys[i] = aabbs[2 * dimension * (entries[from + i] >> 3)];
    let low = keys[0];
    let high = low;
    for (let i = 1; i < length; i++) {
      if (keys[i] < low) low = keys[i];
      if (keys[i] > high) high = keys[i];
    }
    const scale = bucketCount / (high - low + 1e-100);
    let fullness = 0;
    for (let i = 0; i < length; i++) fullness |= ++buckets[(((keys[i] - low) * scale) | 0) + 1];
    for (let bucket = 1, sum = 0; bucket <= bucketCount; bucket++) buckets[bucket] = sum += buckets[bucket];
    for (let i = 0; i < length; i++) {
      const place = buckets[((keys[i] - low) * scale) | 0]++;
      starts[place] = keys[i];
      sorted[place] = entries[from + i];
    }
    sortByKey(starts, sorted, length, 0, fullness < CROWDED_BUCKET ? 1 : (length >> 2) | 1);
    starts[length] = Infinity;
  }

  private load({ aabbs, dimension }: AabbSet, length: number): void {
    const { sorted, spans } = this;
    for (let i = 0; i < length; i++) {
      const at = 2 * dimension * (sorted[i] >> 3);
      spans[i << 3] = aabbs[at + dimension];
      spans[(i << 3) | 1] = aabbs[at + 1];
      spans[(i << 3) | 2] = aabbs[at + dimension + 1];
      if (dimension === 2) continue;
      spans[(i << 3) | 3] = aabbs[at + 2];
      spans[(i << 3) | 4] = aabbs[at + 5];
    }
  }

  /** Sweeps on from one entry until about `CHUNK_STEPS` steps are spent, and returns the next, or -1 to give up. */
  private sweep(from: number, length: number, hasDepth: boolean, pairs: PairList): number {
    const { sorted, starts, spans } = this;
    const found = pairs.reserve(CHUNK_STEPS + length);
    let end = pairs.length;
    let steps = 0;
    let i = from;
    for (; i < length && steps < CHUNK_STEPS; i++) {
      const own = sorted[i];
      const ownAt = i << 3;
      const maxX = spans[ownAt];
      const minY = spans[ownAt | 1];
      const maxY = spans[ownAt | 2];
      let j = i + 1;
      for (; starts[j] <= maxX; j++) {
        const other = sorted[j];
        const at = j << 3;
        let meets = +(spans[at | 1] <= maxY) & +(minY <= spans[at | 2]);
        let isLater = +(minY > spans[at | 1]) << 1;
        if (hasDepth) {
          meets &= +(spans[at | 3] <= spans[ownAt | 4]) & +(spans[ownAt | 3] <= spans[at | 4]);
          isLater |= +(spans[ownAt | 3] > spans[at | 3]) << 2;
        }
        found[end] = own >> 3;
        found[end | 1] = other >> 3;
        end += (meets & ownsPair(own, other, isLater)) << 1;
      }
      steps += j - i;
    }
    pairs.keep(end);
    return pairs.spend(steps) ? i : -1;
  }
}

function pairAll(set: AabbSet, items: Int32Array, count: number, pairs: PairList): true {
  const found = pairs.reserve((count * count) >> 1);
  let end = pairs.length;
  for (let i = 1; i < count; i++) {
    for (let j = 0; j < i; j++) {
      found[end] = items[j];
      found[end + 1] = items[i];
      end += 2 * +set.meets(items[j], set.aabbs, 2 * set.dimension * items[i]);
    }
  }
  pairs.keep(end);
  return true;
}
