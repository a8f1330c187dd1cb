// The Minkowski difference of two placed cores, built with exact predicates on the vertices that colliders report.
import { IndexList, withRoom } from '../../core/lists.js';
import { crossSign } from '../../core/planar.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { hullOfRing } from '../shapes/ring-hull.js';

/** All that exact tests need of a convex piece. */
export type Core = Pick<Convex, 'outline' | 'radius'>;

const hullA = /* @__PURE__ */ new IndexList();
const hullB = /* @__PURE__ */ new IndexList();

/** The set of moves of `b` that make the cores meet, A - B, as a ring with positive orientation. */
export class Difference {
  /** The world-space vertices of both cores, as x, y. */
  placed: Float64Array = new Float64Array(64);
  /** For each corner of the ring, and the first again: the indices in `placed` of its vertex of A and of B. */
  readonly corners = new IndexList();
  count = 0;
  /** The corners as x, y, and the first again, once `measure` has been called. */
  points: Float64Array = new Float64Array(64);

  /** Merges the edges of A and of -B by direction. Parallel edges both stay, so each belongs to one core. */
  build(a: Core, poseA: Pose, b: Core, poseB: Pose): this {
    const middle = a.outline.length;
    const end = middle + b.outline.length;
    if (end > this.placed.length) this.placed = withRoom(this.placed, end);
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
    const { items, length } = this.corners;
    if (length > this.points.length) this.points = withRoom(this.points, length);
    const { placed, points } = this;
    for (let i = 0; i < length; i += 2) {
      points[i] = placed[items[i]] - placed[items[i + 1]];
      points[i + 1] = placed[items[i] + 1] - placed[items[i + 1] + 1];
    }
    return this;
  }

  private addCorner(i: number, j: number): void {
    this.corners.push(hullA.items[i]);
    this.corners.push(hullB.items[j]);
  }
}

export const difference = /* @__PURE__ */ new Difference();
