import type { AabbSet } from './aabb-set.js';
import { sortByKey } from './sort.js';

const SAMPLES = 24;
/** The ends of a crowd are found from each of this many groups of samples, which are larger in a large crowd. */
const GROUPS = 8;
const MOST_SAMPLES = 256;

const keys = /* @__PURE__ */ new Float64Array(SAMPLES);
const order = /* @__PURE__ */ new Int32Array(SAMPLES);
const picks = /* @__PURE__ */ new Int32Array(MOST_SAMPLES);

/** Statistics of a few AABBs, evenly picked. They steer the sizes of cells, and never a result. */
export class AabbSample {
  /** For each axis, the upper quartile of their sizes, which neither a few giants nor many specks can move. */
  readonly sizes = new Float64Array(3);
  /** For each axis, where the first of them begins, and how much later the last does, but for a few outliers. */
  readonly lows = new Float64Array(3);
  readonly spreads = new Float64Array(3);

  take({ aabbs, dimension }: AabbSet, items: Int32Array, count: number): this {
    const few = Math.min(count, SAMPLES);
    const many = Math.min(Math.max(Math.floor(count / 32), few), MOST_SAMPLES);
    const groups = Math.min(many, GROUPS);
    const outliers = many >> 7;
    this.pick(items, count, few);
    for (let axis = 0; axis < dimension; axis++) {
      for (let i = 0; i < few; i++)
        keys[i] = aabbs[(2 * picks[i] + 1) * dimension + axis] - aabbs[2 * picks[i] * dimension + axis];
      sortByKey(keys, order, few);
      this.sizes[axis] = keys[(3 * few) >> 2] + 1e-100;
    }
    if (many > few) this.pick(items, count, many);
    for (let axis = 0; axis < dimension; axis++) {
      keys.fill(Infinity, 0, groups).fill(-Infinity, groups);
      for (let i = 0; i < many; i++) {
        const low = aabbs[2 * picks[i] * dimension + axis];
        const group = i % GROUPS;
        if (low < keys[group]) keys[group] = low;
        if (low > keys[groups + group]) keys[groups + group] = low;
      }
      sortByKey(keys, order, 2 * groups);
      this.lows[axis] = keys[outliers];
      this.spreads[axis] = keys[2 * groups - 1 - outliers] - keys[outliers];
    }
    return this;
  }

  /** One from each equal share, at a place that varies, or AABBs added row by row would all come from one column. */
  private pick(items: Int32Array, count: number, samples: number): void {
    for (let i = 0; i < samples; i++) picks[i] = items[(((i + ((7 * i) % SAMPLES) / SAMPLES) * count) / samples) | 0];
  }
}
