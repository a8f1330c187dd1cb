import type { AabbSet } from './aabb-set.js';
import { sortByKey } from './sort.js';

const SAMPLES = 24;
/** The ends of a large crowd are found from one AABB in this many, up to a limit, and as many of those are left out. */
const SPARSITY = 64;
const MOST_SAMPLES = 256;

/** Statistics of a few AABBs, evenly picked. They steer the sizes of cells, and never a result. */
export class AabbSample {
  /** For each axis, the upper quartile of their sizes, which neither a few giants nor many specks can move. */
  readonly sizes = new Float64Array(3);
  /** For each axis, where the first of them begins, and how much later the last does, but for a few outliers. */
  readonly lows = new Float64Array(3);
  readonly spreads = new Float64Array(3);
  private readonly keys = new Float64Array(MOST_SAMPLES);
  private readonly picks = new Int32Array(MOST_SAMPLES);

  take({ aabbs, dimension }: AabbSet, items: Int32Array, count: number): this {
    const { keys, picks } = this;
    const few = Math.min(count, SAMPLES);
    const many = Math.min(Math.max(Math.floor(count / SPARSITY), few), MOST_SAMPLES);
    const outliers = Math.floor(many / SPARSITY);
    this.pick(items, count, few);
    for (let axis = 0; axis < dimension; axis++) {
      for (let i = 0; i < few; i++)
        keys[i] = aabbs[(2 * picks[i] + 1) * dimension + axis] - aabbs[2 * picks[i] * dimension + axis];
      sortByKey(keys, picks, few);
      this.sizes[axis] = keys[(3 * few) >> 2] + 1e-100;
    }
    this.pick(items, count, many);
    for (let axis = 0; axis < dimension; axis++) {
      for (let i = 0; i < many; i++) keys[i] = aabbs[2 * picks[i] * dimension + axis];
      sortByKey(keys, picks, many);
      this.lows[axis] = keys[outliers];
      this.spreads[axis] = keys[many - 1 - outliers] - keys[outliers];
    }
    return this;
  }

  /** One from each equal share, at a place that varies, or AABBs added row by row would all come from one column. */
  private pick(items: Int32Array, count: number, samples: number): void {
    for (let i = 0; i < samples; i++)
      this.picks[i] = items[(((i + ((7 * i) % SAMPLES) / SAMPLES) * count) / samples) | 0];
  }
}
