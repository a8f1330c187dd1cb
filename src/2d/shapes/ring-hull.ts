import { IndexList } from '../../core/lists.js';
import { comparePoints, orientation, samePoint } from '../../core/planar.js';

/**
 * The exact hull of a ring that was convex before it was rounded, by Andrew's monotone chain. Such a ring is nearly
 * sorted already, so this takes linear time, and it allocates nothing.
 */
export class RingHull {
  /** Indices of the corners' x coordinates, with positive orientation, from the least point. */
  readonly corners = new IndexList();
  /** Where in `corners` the greatest point is. */
  greatest = 0;
  private readonly sorted = new IndexList();

  build(points: Float64Array, from: number, to: number): this {
    this.sort(points, from, to);
    const { corners } = this;
    const { items, length } = this.sorted;
    corners.length = this.greatest = 0;
    corners.push(items[0]);
    if (samePoint(points, items[0], items[length - 1])) return this;
    for (let i = 1; i < 2 * length - 1; i++) {
      if (i === length) this.greatest = corners.length - 1;
      const point = items[i < length ? i : 2 * length - 2 - i];
      while (
        corners.length > this.greatest + 1 &&
        orientation(points, corners.items[corners.length - 2], corners.items[corners.length - 1], point) <= 0
      ) {
        corners.length--;
      }
      corners.push(point);
    }
    corners.length--;
    return this;
  }

  /** Merges the ring's two sides, with an insertion step for points that rounding swapped. */
  private sort(points: Float64Array, from: number, to: number): void {
    const { sorted } = this;
    let up = from;
    for (let p = from + 2; p < to; p += 2) if (comparePoints(points, p, up) < 0) up = p;
    let down = (up === from ? to : up) - 2;
    sorted.length = 0;
    for (let left = to - from; left > 0; left -= 2) {
      const isUp = comparePoints(points, up, down) <= 0;
      const point = isUp ? up : down;
      if (isUp) up = up + 2 === to ? from : up + 2;
      else down = (down === from ? to : down) - 2;
      let at = sorted.length;
      sorted.push(point);
      const { items } = sorted;
      for (; at > 0 && comparePoints(points, items[at - 1], point) > 0; at--) items[at] = items[at - 1];
      items[at] = point;
    }
  }
}
