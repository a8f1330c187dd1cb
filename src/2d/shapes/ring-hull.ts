// The hull of points that are already in order around it, in linear time and without allocating.
import { IndexList } from '../../core/lists.js';
import { comparePoints, orientation, samePoint } from '../../core/planar.js';

const sorted = /* @__PURE__ */ new IndexList();

/** Sorts a ring that was convex before it was rounded, by merging its two sides and mending what rounding swapped. */
function sortRing(points: Float64Array, from: number, to: number): void {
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

/** Fills `hull` with the exact hull of such a ring, from its least point. Returns where in it the greatest is. */
export function hullOfRing(points: Float64Array, from: number, to: number, hull: IndexList): number {
  sortRing(points, from, to);
  const { items, length } = sorted;
  hull.length = 0;
  hull.push(items[0]);
  if (samePoint(points, items[0], items[length - 1])) return 0;
  let greatest = 0;
  for (let i = 1; i < 2 * length - 1; i++) {
    if (i === length) greatest = hull.length - 1;
    const point = items[i < length ? i : 2 * length - 2 - i];
    while (
      hull.length > greatest + 1 &&
      orientation(points, hull.items[hull.length - 2], hull.items[hull.length - 1], point) <= 0
    ) {
      hull.length--;
    }
    hull.push(point);
  }
  hull.length--;
  return greatest;
}
