import { Scratch } from '../math/vector.js';
import { Epa } from './epa.js';
import { Gjk } from './gjk.js';
import { MinkowskiDifference } from './minkowski.js';
import { Penetration } from './penetration.js';

/** Scratch for the kernels of convex pairs. Nothing in it lasts from one call to the next. */
export class ConvexContext {
  readonly gjk = new Gjk();
  readonly epa = new Epa();
  readonly difference = new MinkowskiDifference();
  readonly direction = new Scratch();
  /** For callers that need the penetration of a pair only on the way to another result. */
  readonly penetration = new Penetration();
}
