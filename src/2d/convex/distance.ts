// What faces alone cannot tell: the way between two corners, and anything about a curve.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { type Convex, CURVED, POINT, SEGMENT } from '../shapes/convex.js';
import { estimate } from './pair.js';
import { expand } from './epa.js';
import { gjk } from './gjk.js';
import { push, setError } from './separation.js';
import { lowerByEnds } from './round.js';

/** Sets `push` to the signed separation in floats: the minimum translation, or minus the true distance. */
export function measureSeparation(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  setError(a, poseA, b, poseB);
  push.wideGap = Infinity;
  estimate(a, poseA, b, poseB);
  if (a.kind !== POINT && b.kind !== POINT && a.refine === null && b.refine === null) refine(a, poseA, b, poseB);
}

/** Sets `push` for a pair with a curved core; for any other, lowers it from the best face's. */
export function refine(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  if (a.kind === CURVED || b.kind === CURVED) return testCurved(a, poseA, b, poseB);
  // Cores that are apart may be nearest corner to corner, along an axis that is no face's.
  const radii = a.radius + b.radius;
  if (push.depth - radii > push.error / 4) return;
  if (a.kind === SEGMENT && b.kind === SEGMENT) return lowerByEnds(a, poseA, b, poseB);
  gjk.run(a, poseA, b, poseB);
  if (radii - gjk.gap < push.depth - push.error / 4) {
    push.depth = radii - gjk.gap;
    push.x = gjk.axis.x;
    push.y = gjk.axis.y;
  }
  // The distance is known to lie between these two; rarely, rounding leaves them far enough apart to matter.
  if (gjk.distance > radii - push.depth + push.error) push.error += gjk.distance - (radii - push.depth);
}

function testCurved(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  gjk.run(a, poseA, b, poseB);
  if (gjk.gap > 0) {
    push.depth = -gjk.gap;
    push.x = gjk.axis.x;
    push.y = gjk.axis.y;
  } else {
    expand(a, poseA, b, poseB);
    // A flat difference has no depth anywhere along its line, however far off the origin is.
    if (gjk.distance > push.error) push.depth = Math.min(push.depth, -gjk.distance);
  }
  push.depth += a.radius + b.radius;
  push.error += (SUPPORT_TOLERANCE / 100) * Math.min(a.outerRadius, b.outerRadius);
}
