import { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import { Clipper } from './clip.js';
import { Epa } from './epa.js';
import { ExactGjk } from './exact.js';
import { Gjk } from './gjk.js';
import { MinkowskiDifference } from './minkowski.js';
import { ClosestPoints, Penetration } from './penetration.js';
import { Sat } from './sat.js';
import { Shortcuts } from './shortcuts.js';

/** The scratch of the convex kernels. Nothing in it lasts from one kernel call to the next. */
export class ConvexContext {
  readonly difference = new MinkowskiDifference();
  readonly gjk = new Gjk(this.difference);
  readonly epa = new Epa(this.difference);
  readonly sat = new Sat(this.difference);
  readonly shortcuts = new Shortcuts(this.difference);
  readonly exact = new ExactGjk();
  readonly clipper = new Clipper();
  readonly penetration = new Penetration();
  /** The normal of a manifold; and the pose and the points with which its deepest point is found. */
  readonly contact = new Penetration();
  readonly pushed = new Pose();
  readonly closest = new ClosestPoints();
  readonly vector = new Scratch();
  /** The pose of a bare point. It is never turned. */
  readonly spot = new Pose();
  /** Numbers that a kernel picks from by a computed index. */
  readonly table = new Float64Array(32);
}
