import { TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { MinkowskiPoint, minkowskiSupport } from './minkowski.js';

/** Progress below this fraction of the shapes' reach is rounding. */
const STALL = 4e-16;
/** Polygons end within a step per corner of their difference, and far sooner in practice; curves never end. */
const MAX_STEPS = 200;

/** The point of the segment from p to q that is nearest to the origin. True if that is neither end. */
function nearestOnSegment(p: MinkowskiPoint, q: MinkowskiPoint, out: MinkowskiPoint): boolean {
  const edgeX = q.x - p.x;
  const edgeY = q.y - p.y;
  const fromP = -(p.x * edgeX + p.y * edgeY);
  const fromQ = q.x * edgeX + q.y * edgeY;
  if (fromP <= 0 || fromQ <= 0) {
    out.copy(fromP <= 0 ? p : q);
    return false;
  }
  const share = fromP / (fromP + fromQ);
  out.x = p.x + share * edgeX;
  out.y = p.y + share * edgeY;
  out.onA.x = p.onA.x + share * (q.onA.x - p.onA.x);
  out.onA.y = p.onA.y + share * (q.onA.y - p.onA.y);
  return true;
}

/**
 * The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988). Radii are left to the caller.
 * It can be run one step at a time, so that the lab can show it.
 */
export class Gjk {
  /** The simplex is `first`, and `second` if `size` is 2 or more, and `newest` if the three surround the origin. */
  readonly first = new MinkowskiPoint();
  readonly second = new MinkowskiPoint();
  readonly newest = new MinkowskiPoint();
  size = 0;
  /** The nearest point to the origin of `first` and `second`, the simplex's distance, and the unit direction to the origin. */
  readonly nearest = new MinkowskiPoint();
  distance = NaN;
  readonly direction = new Scratch();
  /** The direction that showed the widest gap, and that gap: the distance lies between it and `distance`. */
  readonly axis = new Scratch();
  gap = NaN;
  private stall = NaN;
  private steps = 0;
  private readonly trial = new MinkowskiPoint();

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
    minkowskiSupport(a, poseA, b, poseB, direction, first);
    this.steps = 0;
    this.size = 1;
    this.gap = -Infinity;
    this.axis.x = direction.x = 1;
    this.axis.y = direction.y = 0;
    this.nearest.copy(first);
    this.updateDirection();
  }

  /** Looks for a point of A - B nearer to the origin than the simplex. False once there is none. */
  step(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
    const { first, second, newest, nearest, direction, trial } = this;
    if (this.distance <= this.stall || this.steps++ === MAX_STEPS) return false;
    minkowskiSupport(a, poseA, b, poseB, direction, newest);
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
      return false;
    }
    if (this.size === 2 && !this.keepsFirst()) first.copy(second);
    const isBetween = nearestOnSegment(first, newest, trial);
    if (isBetween) second.copy(newest);
    else first.copy(trial);
    this.size = isBetween ? 2 : 1;
    nearest.copy(trial);
    this.updateDirection();
    return true;
  }

  /** Whether the edge from `first` to the new point passes nearer than that from `second`. */
  private keepsFirst(): boolean {
    const { first, second, newest, trial } = this;
    const isOnFirstEdge = nearestOnSegment(first, newest, trial);
    const viaFirst = trial.x * trial.x + trial.y * trial.y;
    const isOnSecondEdge = nearestOnSegment(second, newest, trial);
    const viaSecond = trial.x * trial.x + trial.y * trial.y;
    if (Math.abs(viaFirst - viaSecond) > this.stall * this.distance) return viaFirst < viaSecond;
    // Distances stop differing long before the direction has settled, so near-ties go by which side each end is on.
    if (isOnFirstEdge !== isOnSecondEdge) return isOnFirstEdge;
    const { x, y } = this.direction;
    return (x * newest.y - y * newest.x) * (x * first.y - y * first.x) < 0;
  }

  private updateDirection(): void {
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
}
