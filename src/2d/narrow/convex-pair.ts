// Takes a pair of convex pieces to its kernel, and settles what floats leave open.
import type { Verdict } from '../../common/relation.js';
import * as verdicts from '../../common/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../pose.js';
import type { Convex } from '../shapes/convex.js';
import * as kinds from '../shapes/convex.js';
import { testAlignedBoxes, testBoxes } from './boxes.js';
import { expand } from './epa.js';
import { exactVerdict } from './exact.js';
import { gjk } from './gjk.js';
import * as pushes from './push.js';
import { lowerByEnds, testCircles, testCorner } from './round.js';
import { testFaces } from './sat.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { OVERLAPPING, SEPARATE, TOUCHING } = verdicts;
const { BOX, CURVED, POINT, SEGMENT } = kinds;
const { push, reversePush, setError } = pushes;

/** The exact verdict. Unless they are separate, `push` holds the minimum translation, and its depth has that sign. */
export function collideConvex(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  if (a.kind === BOX && b.kind === BOX && poseA.cos * poseA.sin === 0 && poseB.cos * poseB.sin === 0) {
    testAlignedBoxes(a, poseA, b, poseB);
    return push.depth > 0 ? OVERLAPPING : push.depth < 0 ? SEPARATE : TOUCHING;
  }
  setError(a, poseA, b, poseB);
  const { error } = push;
  const x =
    poseB.x -
    poseA.x +
    (poseB.cos * b.centerX - poseB.sin * b.centerY) -
    (poseA.cos * a.centerX - poseA.sin * a.centerY);
  const y =
    poseB.y -
    poseA.y +
    (poseB.sin * b.centerX + poseB.cos * b.centerY) -
    (poseA.sin * a.centerX + poseA.cos * a.centerY);
  const reach = a.outerRadius + b.outerRadius + error;
  if (x * x + y * y > reach * reach) return SEPARATE;

  push.wideGap = error;
  estimate(a, poseA, b, poseB);
  if (push.depth > push.error) return OVERLAPPING;
  return push.depth < -push.error ? SEPARATE : settle(a, poseA, b, poseB);
}

function settle(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  const verdict = a.kind === CURVED || b.kind === CURVED ? TOUCHING : exactVerdict(a, poseA, b, poseB);
  push.depth = verdict === OVERLAPPING ? Math.max(push.depth, Number.MIN_VALUE) : 0;
  return verdict;
}

/**
 * Sets `push` in floats, given `push.error` and `push.wideGap`. A positive depth is the minimum translation.
 * A negative one is the distance if either shape is round, and otherwise a gap that is no wider than that.
 */
export function estimate(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  const kindA = a.kind;
  const kindB = b.kind;
  if (kindA === CURVED || kindB === CURVED) testCurved(a, poseA, b, poseB);
  else if (kindA === POINT) {
    if (kindB === POINT) testCircles(a, poseA, b, poseB);
    else {
      testCorner(b, poseB, a, poseA, 0);
      reversePush();
    }
  } else if (kindB === POINT) testCorner(a, poseA, b, poseB, 0);
  else if (kindA === BOX && kindB === BOX) testBoxes(a, poseA, b, poseB);
  else {
    testFaces(a, poseA, b, poseB);
    if ((a.isRound || b.isRound) && push.depth >= -push.wideGap) lowerByNearest(a, poseA, b, poseB);
  }
}

/** Sets `push` to the signed separation in floats: the minimum translation, or minus the true distance. */
export function measureSeparation(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  setError(a, poseA, b, poseB);
  push.wideGap = Infinity;
  estimate(a, poseA, b, poseB);
  const hasFaces = a.kind !== POINT && b.kind !== POINT && a.kind !== CURVED && b.kind !== CURVED;
  if (hasFaces && !a.isRound && !b.isRound) lowerByNearest(a, poseA, b, poseB);
}

/** Cores that are apart may be nearest corner to corner, along an axis that is no face's. */
function lowerByNearest(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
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
