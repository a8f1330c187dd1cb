// The Minkowski difference A - B of two placed cores: the set of moves of `b` that make them meet.
import { IndexList, withRoom } from '../../core/lists.js';
import { crossSign } from '../../core/planar.js';
import type { Pose } from '../math/pose.js';
import { Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { RingHull } from '../shapes/ring-hull.js';
import { toSupportPoint } from '../shapes/support.js';

/** All that exact tests need of a convex piece. */
export type Core = Pick<Convex, 'outline' | 'radius'>;

/** A point of A - B, and the point of A that it came from, relative to A's position. */
export class MinkowskiPoint {
  x = NaN;
  y = NaN;
  readonly onA = new Scratch();

  copy(other: MinkowskiPoint): void {
    this.x = other.x;
    this.y = other.y;
    this.onA.x = other.onA.x;
    this.onA.y = other.onA.y;
  }
}

/** The farthest point of A - B along a world direction. */
export function minkowskiSupport(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  direction: Vector,
  out: MinkowskiPoint,
): void {
  const { x, y } = direction;
  // `onA` serves as scratch until the end.
  const local = out.onA;
  local.x = poseA.cos * x + poseA.sin * y;
  local.y = poseA.cos * y - poseA.sin * x;
  toSupportPoint(a, local);
  const onAX = poseA.cos * local.x - poseA.sin * local.y;
  const onAY = poseA.sin * local.x + poseA.cos * local.y;
  local.x = -(poseB.cos * x + poseB.sin * y);
  local.y = poseB.sin * x - poseB.cos * y;
  toSupportPoint(b, local);
  out.x = onAX - (poseB.x - poseA.x + (poseB.cos * local.x - poseB.sin * local.y));
  out.y = onAY - (poseB.y - poseA.y + (poseB.sin * local.x + poseB.cos * local.y));
  out.onA.x = onAX;
  out.onA.y = onAY;
}

/** A - B as a ring with positive orientation, built with exact predicates on the vertices that colliders report. */
export class MinkowskiDifference {
  /** The world-space vertices of both cores, as x, y. */
  placed: Float64Array = new Float64Array(64);
  /** For each corner of the ring, and the first again: the indices in `placed` of its vertex of A and of B. */
  readonly corners = new IndexList();
  count = 0;
  /** The corners as x, y, and the first again. */
  points: Float64Array = new Float64Array(64);
  private readonly hullA = new RingHull();
  private readonly hullB = new RingHull();

  /** Merges the edges of A and of -B by direction. Parallel edges both stay, so each belongs to one core. */
  build(a: Core, poseA: Pose, b: Core, poseB: Pose): this {
    const middle = a.outline.length;
    const end = middle + b.outline.length;
    const placed = (this.placed = withRoom(this.placed, end));
    this.points = withRoom(this.points, end + 2);
    poseA.place(a.outline, placed, 0);
    poseB.place(b.outline, placed, middle);
    const { items: ringA, length: countA } = this.hullA.build(placed, 0, middle).corners;
    const { items: ringB, length: countB } = this.hullB.build(placed, middle, end).corners;
    let i = 0;
    let j = this.hullB.greatest;
    let leftA = countA > 1 ? countA : 0;
    let leftB = countB > 1 ? countB : 0;
    this.count = Math.max(leftA + leftB, 1);
    this.corners.length = 0;
    this.addCorner(ringA[i], ringB[j]);
    if (leftA + leftB === 0) this.addCorner(ringA[i], ringB[j]);
    while (leftA + leftB > 0) {
      const nextI = i + 1 === countA ? 0 : i + 1;
      const nextJ = j + 1 === countB ? 0 : j + 1;
      const order =
        leftA > 0 && leftB > 0 ? crossSign(placed, ringA[i], ringA[nextI], ringB[nextJ], ringB[j]) : leftA - leftB;
      if (order >= 0) {
        this.addCorner(ringA[(i = nextI)], ringB[j]);
        leftA--;
      }
      if (order <= 0) {
        this.addCorner(ringA[i], ringB[(j = nextJ)]);
        leftB--;
      }
    }
    return this;
  }

  private addCorner(vertexA: number, vertexB: number): void {
    const { corners, points, placed } = this;
    points[corners.length] = placed[vertexA] - placed[vertexB];
    corners.push(vertexA);
    points[corners.length] = placed[vertexA + 1] - placed[vertexB + 1];
    corners.push(vertexB);
  }
}
