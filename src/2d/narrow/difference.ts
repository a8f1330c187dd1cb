// The Minkowski difference of two placed cores, built with exact predicates on the vertices that colliders report.
import { IndexList } from '../../broad/packed-tree.js';
import { grown } from '../../core/heap.js';
import { comparePoints, crossSign, orientation, samePoint } from '../../core/planar.js';
import type { Pose } from '../pose.js';
import type { Convex } from '../shapes/convex.js';

/** All that exact tests need of a convex piece. */
export type Core = Pick<Convex, 'outline' | 'radius'>;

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

/** The set of moves of `b` that make the cores meet, A - B, as a ring with positive orientation. */
export class Difference {
  /** The world-space vertices of both cores, as x, y. */
  placed: Float64Array = new Float64Array(64);
  /** For each corner of the ring, and the first again: the indices in `placed` of its vertex of A and of B. */
  readonly corners = new IndexList();
  count = 0;
  /** The corners as x, y, and the first again, once `measure` has been called. */
  points: Float64Array = new Float64Array(64);
  private readonly hullA = new IndexList();
  private readonly hullB = new IndexList();

  /** Merges the edges of A and of -B by direction. Parallel edges both stay, so each belongs to one core. */
  build(a: Core, poseA: Pose, b: Core, poseB: Pose): this {
    const { hullA, hullB } = this;
    const middle = a.outline.length;
    const end = middle + b.outline.length;
    if (end > this.placed.length) this.placed = grown(this.placed, end);
    const { placed } = this;
    poseA.place(a.outline, placed, 0);
    poseB.place(b.outline, placed, middle);
    hullOfRing(placed, 0, middle, hullA);
    let j = hullOfRing(placed, middle, end, hullB);
    let i = 0;
    let leftA = hullA.length > 1 ? hullA.length : 0;
    let leftB = hullB.length > 1 ? hullB.length : 0;
    this.count = Math.max(leftA + leftB, 1);
    this.corners.length = 0;
    this.addCorner(i, j);
    if (leftA + leftB === 0) this.addCorner(i, j);
    while (leftA + leftB > 0) {
      const nextI = i + 1 === hullA.length ? 0 : i + 1;
      const nextJ = j + 1 === hullB.length ? 0 : j + 1;
      let order = leftA - leftB;
      if (leftA > 0 && leftB > 0)
        order = crossSign(placed, hullA.items[i], hullA.items[nextI], hullB.items[nextJ], hullB.items[j]);
      if (order >= 0) {
        this.addCorner((i = nextI), j);
        leftA--;
      }
      if (order <= 0) {
        this.addCorner(i, (j = nextJ));
        leftB--;
      }
    }
    return this;
  }

  measure(): this {
    const { placed } = this;
    const { items, length } = this.corners;
    if (length > this.points.length) this.points = grown(this.points, length);
    for (let i = 0; i < length; i += 2) {
      this.points[i] = placed[items[i]] - placed[items[i + 1]];
      this.points[i + 1] = placed[items[i] + 1] - placed[items[i + 1] + 1];
    }
    return this;
  }

  private addCorner(i: number, j: number): void {
    this.corners.push(this.hullA.items[i]);
    this.corners.push(this.hullB.items[j]);
  }
}

export const difference = /* @__PURE__ */ new Difference();
