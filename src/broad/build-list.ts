import type { AabbSet } from './aabb-set.js';
import { NO_DOUBLES, NO_INTEGERS, withRoom } from '../core/lists.js';

/** The items that a tree is being built over, with the centres of their AABBs, reordered as the build divides them. */
export class BuildList {
  items = NO_INTEGERS;
  private centers = NO_DOUBLES;
  private dimension = 0;

  load(set: AabbSet, items: Int32Array, count: number): this {
    const centers = (this.centers = withRoom(this.centers, set.dimension * count));
    const { aabbs, dimension } = set;
    this.dimension = dimension;
    this.items = withRoom(this.items, count);
    for (let i = 0; i < count; i++) {
      const at = 2 * dimension * (this.items[i] = items[i]);
      for (let axis = 0; axis < dimension; axis++) {
        centers[dimension * i + axis] = (aabbs[at + axis] + aabbs[at + dimension + axis]) / 2;
      }
    }
    return this;
  }

  /** Divides a run at the middle of its widest axis, and returns where the second part starts. Neither is empty. */
  split(from: number, to: number): number {
    const { items, centers, dimension } = this;
    let widest = 0;
    let width = 0;
    let plane = 0;
    for (let axis = 0; axis < dimension; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = dimension * from + axis; at < dimension * to; at += dimension) {
        if (centers[at] < low) low = centers[at];
        if (centers[at] > high) high = centers[at];
      }
      if (high - low <= width) continue;
      widest = axis;
      width = high - low;
      plane = (low + high) / 2;
    }
    let middle = from;
    // Every item is swapped, and the boundary moves past only the low ones: no branch to mispredict.
    for (let i = from; i < to; i++) {
      const isLow = +(centers[dimension * i + widest] < plane);
      const item = items[i];
      items[i] = items[middle];
      items[middle] = item;
      for (let axis = 0; axis < dimension; axis++) {
        const center = centers[dimension * i + axis];
        centers[dimension * i + axis] = centers[dimension * middle + axis];
        centers[dimension * middle + axis] = center;
      }
      middle += isLow;
    }
    return middle > from && middle < to ? middle : (from + to) >> 1;
  }
}
