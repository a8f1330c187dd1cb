import { ConvexContext } from '../convex/context.js';
import { MinkowskiPoint } from '../convex/minkowski.js';
import { normalize, Scratch } from '../math/vector.js';
import { LineCast } from './line-cast.js';
import type { SweptPose } from './swept-pose.js';

/** The motion of `b` relative to `a`: a unit vector, and its length. */
export class Heading extends Scratch {
  length = NaN;

  /** False if there is no relative motion. */
  set(sweptA: SweptPose, sweptB: SweptPose): boolean {
    const x = (this.x = sweptB.x - sweptA.x);
    const y = (this.y = sweptB.y - sweptA.y);
    const isMoving = normalize(this);
    this.length = x * this.x + y * this.y;
    return isMoving;
  }
}

/** The run of a core's faces that look along a direction, from corner to corner as indices in its `points`. */
export class Front {
  /** The direction, in the core's own frame. */
  x = NaN;
  y = NaN;
  start = 0;
  end = 0;
}

/** The state of conservative advancement. */
export class Advancement {
  time = NaN;
  /** The latest time that matters. */
  until = NaN;
  /** How much the gap may shrink in the next step, and the longest step that is known to be safe. */
  room = NaN;
  step = NaN;
  lastStep = NaN;
  /** The radii that the shapes turn within. They start as cheap bounds, and are made tight if the search goes on. */
  radiusA = NaN;
  radiusB = NaN;
  /** The separating axis. */
  readonly axis = new Scratch();
}

/** Scratch for rays, shape casts and times of impact. */
export class CastContext {
  readonly heading = new Heading();
  readonly line = new LineCast();
  readonly frontA = new Front();
  readonly frontB = new Front();
  readonly advancement = new Advancement();
  readonly extreme = new MinkowskiPoint();
  /** Corners that stand in for a curve: up to six, and the first again. */
  readonly hexagon = new Float64Array(14);

  constructor(readonly convex = new ConvexContext()) {}
}
