import { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import { Clipper } from './clipper.js';
import { Epa } from './epa.js';
import { ExactGjk } from './exact.js';
import { Gjk } from './gjk.js';
import { MinkowskiDifference } from './minkowski.js';
import { Penetration } from './penetration.js';

/** The scratch of the convex kernels. Nothing in it lasts from one kernel call to the next. */
export class ConvexContext {
  readonly difference = new MinkowskiDifference();
  readonly gjk = new Gjk(this.difference);
  readonly epa = new Epa(this.difference);
  readonly exact = new ExactGjk();
  readonly clipper = new Clipper();
  readonly penetration = new Penetration();
  readonly vector = new Scratch();
  /** The pose of a bare point. It is never turned. */
  readonly spot = new Pose();
  /** Numbers that a kernel picks from by a computed index. */
  readonly table = new Float64Array(32);
}
