import type { AabbSet } from './aabb-set.js';
import { sortByKey } from './sort.js';

const SAMPLES = 24;
const extents = /* @__PURE__ */ new Float64Array(SAMPLES);
const unused = /* @__PURE__ */ new Int32Array(SAMPLES);

/** What a few AABBs, evenly picked, say about them all. It steers the sizes of cells, and never a result. */
export class AabbSample {
  /** For each axis, the upper quartile of their sizes, which neither a few giants nor many specks can move. */
  readonly sizes = new Float64Array(3);
  /** For each axis, where the first of them begins, and how much later the last does. */
  readonly lows = new Float64Array(3);
  readonly spreads = new Float64Array(3);

  take({ aabbs, dimension }: AabbSet, items: Int32Array, count: number): this {
    const samples = Math.min(count, SAMPLES);
    for (let axis = 0; axis < dimension; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < samples; i++) {
        // One from each equal share, at a place that varies, or AABBs added row by row would all come from one column.
        const at = 2 * dimension * items[(((i + ((7 * i) % SAMPLES) / SAMPLES) * count) / samples) | 0] + axis;
        extents[i] = aabbs[at + dimension] - aabbs[at];
        low = Math.min(low, aabbs[at]);
        high = Math.max(high, aabbs[at]);
      }
      sortByKey(extents, unused, samples);
      this.sizes[axis] = extents[(3 * samples) >> 2] + 1e-100;
      this.lows[axis] = low;
      this.spreads[axis] = high - low;
    }
    return this;
  }
}
