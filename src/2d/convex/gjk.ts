// The distance between two convex cores, by Gilbert, Johnson and Keerthi's descent through their difference A - B.
import { TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { toFarthest } from '../shapes/support.js';
import { Scratch, type Vector } from '../math/vector.js';

/** Progress below this fraction of the shapes' reach is rounding. */
const STALL = 4e-16;
/** Polygons end within a step per corner of their difference, and far sooner in practice; curves never end. */
const MOST_STEPS = 200;

/** A point of A - B, and the point of A that it came from, both relative to A's position. */
export class Corner {
  x = NaN;
  y = NaN;
  fromX = NaN;
  fromY = NaN;

  copy(other: Corner): void {
    this.x = other.x;
    this.y = other.y;
    this.fromX = other.fromX;
    this.fromY = other.fromY;
  }

  /** Becomes the point of the segment from p to q that is nearest to the origin. True if that is neither end. */
  nearestOn(p: Corner, q: Corner): boolean {
    const edgeX = q.x - p.x;
    const edgeY = q.y - p.y;
    const fromP = -(p.x * edgeX + p.y * edgeY);
    const fromQ = q.x * edgeX + q.y * edgeY;
    if (fromP <= 0 || fromQ <= 0) {
      this.copy(fromP <= 0 ? p : q);
      return false;
    }
    const share = fromP / (fromP + fromQ);
    this.x = p.x + share * edgeX;
    this.y = p.y + share * edgeY;
    this.fromX = p.fromX + share * (q.fromX - p.fromX);
    this.fromY = p.fromY + share * (q.fromY - p.fromY);
    return true;
  }
}

const probe = /* @__PURE__ */ new Scratch();

/** Sets `to` to the farthest point of A - B along a world direction. */
export function farthestOfDifference(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  direction: Vector,
  to: Corner,
): void {
  const { x, y } = direction;
  probe.x = poseA.cos * x + poseA.sin * y;
  probe.y = poseA.cos * y - poseA.sin * x;
  toFarthest(a, probe);
  to.fromX = poseA.cos * probe.x - poseA.sin * probe.y;
  to.fromY = poseA.sin * probe.x + poseA.cos * probe.y;
  probe.x = -(poseB.cos * x + poseB.sin * y);
  probe.y = poseB.sin * x - poseB.cos * y;
  toFarthest(b, probe);
  to.x = to.fromX - (poseB.x - poseA.x + (poseB.cos * probe.x - poseB.sin * probe.y));
  to.y = to.fromY - (poseB.y - poseA.y + (poseB.sin * probe.x + poseB.cos * probe.y));
}

/** The descent, one step at a time so that it can be watched. Radii are left to the caller. */
export class Gjk {
  /** The simplex is `first`, and `second` if `size` is 2 or more, and `newest` if the three surround the origin. */
  readonly first = new Corner();
  readonly second = new Corner();
  readonly newest = new Corner();
  size = 0;
  /** The simplex's nearest point to the origin, its distance, and the unit direction from it to the origin. */
  readonly nearest = new Corner();
  distance = NaN;
  readonly direction = new Scratch();
  /** The direction that showed the widest gap, and that gap: the distance lies between it and `distance`. */
  readonly axis = new Scratch();
  gap = NaN;
  private stall = NaN;
  private steps = 0;
  private readonly trial = new Corner();

  run(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    this.start(a, poseA, b, poseB);
    while (this.step(a, poseA, b, poseB));
  }

  start(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    const { direction, first } = this;
    direction.x = poseB.x - poseA.x;
    direction.y = poseB.y - poseA.y;
    this.stall = STALL * (a.reach + b.reach + Math.abs(direction.x) + Math.abs(direction.y)) + TINY_LENGTH;
    if (direction.x === 0 && direction.y === 0) direction.x = 1;
    farthestOfDifference(a, poseA, b, poseB, direction, first);
    this.steps = 0;
    this.size = 1;
    this.gap = -Infinity;
    this.axis.x = direction.x = 1;
    this.axis.y = direction.y = 0;
    this.nearest.copy(first);
    this.aim();
  }

  /** Looks for a point of A - B nearer to the origin than the simplex. False once there is none. */
  step(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
    const { first, second, newest, nearest, direction, trial } = this;
    if (this.distance <= this.stall || this.steps++ === MOST_STEPS) return false;
    farthestOfDifference(a, poseA, b, poseB, direction, newest);
    const gap = -(newest.x * direction.x + newest.y * direction.y);
    if (gap > this.gap) {
      this.gap = gap;
      this.axis.x = direction.x;
      this.axis.y = direction.y;
    }
    if (this.distance - gap <= this.stall) return false;
    if (this.size === 2 && gap <= 0 && this.surroundsOrigin()) {
      this.size = 3;
      this.distance = 0;
      this.locateOrigin();
      return false;
    }
    if (this.size === 2 && !this.keepsFirst()) first.copy(second);
    const isBetween = trial.nearestOn(first, newest);
    if (isBetween) second.copy(newest);
    else first.copy(trial);
    this.size = isBetween ? 2 : 1;
    nearest.copy(trial);
    this.aim();
    return true;
  }

  /** Whether the edge from `first` to the new point passes nearer than that from `second`. */
  private keepsFirst(): boolean {
    const { first, second, newest, trial } = this;
    const isOnFirstEdge = trial.nearestOn(first, newest);
    const viaFirst = trial.x * trial.x + trial.y * trial.y;
    const isOnSecondEdge = trial.nearestOn(second, newest);
    const viaSecond = trial.x * trial.x + trial.y * trial.y;
    if (Math.abs(viaFirst - viaSecond) > this.stall * this.distance) return viaFirst < viaSecond;
    // Distances stop differing long before the direction has settled, so near-ties go by which side each end is on.
    if (isOnFirstEdge !== isOnSecondEdge) return isOnFirstEdge;
    const { x, y } = this.direction;
    return (x * newest.y - y * newest.x) * (x * first.y - y * first.x) < 0;
  }

  private aim(): void {
    const { first, second, nearest, direction } = this;
    // An edge's normal stays accurate however near the origin is; the direction from the nearest point does not.
    const x = this.size === 2 ? second.y - first.y : -nearest.x;
    const y = this.size === 2 ? first.x - second.x : -nearest.y;
    const length = Math.sqrt(x * x + y * y);
    if (length <= TINY_LENGTH) {
      this.distance = Math.sqrt(nearest.x * nearest.x + nearest.y * nearest.y);
      return;
    }
    const height = -(first.x * x + first.y * y) / length;
    direction.x = (height < 0 ? -x : x) / length;
    direction.y = (height < 0 ? -y : y) / length;
    this.distance = Math.abs(height);
  }

  private surroundsOrigin(): boolean {
    const { first, second, newest } = this;
    const side = first.x * second.y - first.y * second.x;
    return (
      side * (second.x * newest.y - second.y * newest.x) >= 0 && side * (newest.x * first.y - newest.y * first.x) >= 0
    );
  }

  /**
   * Sets `nearest` to the origin inside the triangle. Areas would lose it in a sliver, so this goes straight across
   * from the old edge's nearest point to the far side, and takes the share of that way.
   */
  private locateOrigin(): void {
    const { first, second, newest, nearest, direction } = this;
    const side = direction.x * newest.y - direction.y * newest.x;
    const sideFirst = direction.x * first.y - direction.y * first.x;
    const end = side * sideFirst < 0 ? first : second;
    const sideEnd = direction.x * end.y - direction.y * end.x;
    const along = side === sideEnd ? 0 : Math.min(Math.max(side / (side - sideEnd), 0), 1);
    const beyond =
      direction.x * (newest.x + along * (end.x - newest.x)) + direction.y * (newest.y + along * (end.y - newest.y));
    const before = -(direction.x * nearest.x + direction.y * nearest.y);
    const share = before > 0 ? before / (before + Math.max(beyond, 0)) : 0;
    nearest.fromX += share * (newest.fromX + along * (end.fromX - newest.fromX) - nearest.fromX);
    nearest.fromY += share * (newest.fromY + along * (end.fromY - newest.fromY) - nearest.fromY);
    nearest.x = nearest.y = 0;
  }
}

export const gjk = /* @__PURE__ */ new Gjk();
