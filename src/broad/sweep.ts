import { type BoxSet, type CellObserver, type PairFinder, type PairList, withRoom } from './box-set.js';
import { Lattice } from './lattice.js';
import { sortByKey } from './sort.js';

/** With more keys than this in one bucket, finishing the sort by insertion alone would be slow. */
const CROWDED_BUCKET = 32;

/** Sweep and prune along x, within strips (in 3D, beams) that keep each sweep short. */
export class StripSweep implements PairFinder {
  private readonly lattice = new Lattice(1, 3);
  /** One strip's entries, sorted by the least x of their boxes... */
  private sorted = new Int32Array(0);
  private starts = new Float64Array(0);
  /** ...and the rest of each box: greatest x, then least and greatest y, then least and greatest z. */
  private spans = new Float64Array(0);
  private buckets = new Int32Array(0);

  find(set: BoxSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    const { lattice } = this;
    lattice.fill(set, items, count, count >> 3);
    if (observer) lattice.describe(set, observer);
    const { ends, cellCount } = lattice;
    for (let strip = 0, from = 0; strip < cellCount; from = ends[strip++]) {
      const length = ends[strip] - from;
      if (length < 2) continue;
      this.sort(set, from, length);
      this.load(set, length);
      if (!this.sweep(length, set.dimension === 3, pairs)) return false;
    }
    return true;
  }

  /** A counting sort into about one bucket a key, which leaves little for a comparison sort to do. */
  private sort({ boxes, dimension }: BoxSet, from: number, length: number): void {
    const { entries } = this.lattice;
    const sorted = (this.sorted = withRoom(this.sorted, length));
    const starts = (this.starts = withRoom(this.starts, length + 1));
    const keys = (this.spans = withRoom(this.spans, 5 * length));
    const bucketCount = 2 * length;
    const buckets = (this.buckets = withRoom(this.buckets, bucketCount + 2)).fill(0, 0, bucketCount + 2);
    for (let i = 0; i < length; i++) keys[i] = boxes[2 * dimension * (entries[from + i] >> 3)];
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

  private load({ boxes, dimension, margin }: BoxSet, length: number): void {
    const { sorted, spans } = this;
    for (let i = 0; i < length; i++) {
      const at = 2 * dimension * (sorted[i] >> 3);
      spans[5 * i] = boxes[at + dimension] + margin;
      spans[5 * i + 1] = boxes[at + 1];
      spans[5 * i + 2] = boxes[at + dimension + 1] + margin;
      if (dimension === 2) continue;
      spans[5 * i + 3] = boxes[at + 2];
      spans[5 * i + 4] = boxes[at + 5] + margin;
    }
  }

  private sweep(length: number, hasDepth: boolean, pairs: PairList): boolean {
    const { sorted, starts, spans } = this;
    for (let i = 0; i < length - 1; i++) {
      const found = pairs.reserve(length - i);
      const own = sorted[i];
      const maxX = spans[5 * i];
      const minY = spans[5 * i + 1];
      const maxY = spans[5 * i + 2];
      const minZ = spans[5 * i + 3];
      const maxZ = spans[5 * i + 4];
      let end = pairs.length;
      let j = i + 1;
      for (; starts[j] <= maxX; j++) {
        const other = sorted[j];
        let meets = +(spans[5 * j + 1] <= maxY) & +(minY <= spans[5 * j + 2]);
        let isLater = +(minY > spans[5 * j + 1]) << 1;
        if (hasDepth) {
          meets &= +(spans[5 * j + 3] <= maxZ) & +(minZ <= spans[5 * j + 4]);
          isLater |= +(minZ > spans[5 * j + 3]) << 2;
        }
        found[end] = own >> 3;
        found[end + 1] = other >> 3;
        end += 2 * (meets & +((((own & isLater) | (other & ~isLater)) & 7) === 0));
      }
      pairs.keep(end);
      if (!pairs.spend(j - i)) return false;
    }
    return true;
  }
}
