// Takes a pair of convex pieces to its kernel, and settles what floats leave open.
import type { Verdict } from '../../core/relation.js';
import * as verdicts from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as kinds from '../shapes/convex.js';
import { copy, negate, normalize, Scratch, type Vector } from '../math/vector.js';
import { testBoxes, testUprightBoxes } from './boxes.js';
import { descend } from './descent.js';
import * as differences from './minkowski.js';
import * as epas from './epa.js';
import { exactVerdict } from './exact.js';
import * as gjks from './gjk.js';
import { nearest } from './nearest.js';
import * as pushes from './push.js';
import { testBalls, testBoxAndBall } from './round.js';
import * as round from './round.js';
import { testAxes } from './sat.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const OVERLAPPING = verdicts.OVERLAPPING;
const SEPARATE = verdicts.SEPARATE;
const TOUCHING = verdicts.TOUCHING;
const BOX = kinds.BOX;
const CURVED = kinds.CURVED;
const POINT = kinds.POINT;
const areSpheresApart = round.areSpheresApart;
const difference = differences.difference;
const epa = epas.epa;
const gjk = gjks.gjk;
const push = pushes.push;
const reversePush = pushes.reversePush;
const setError = pushes.setError;

/** Curved shapes that are this near, as a fraction of the smaller's size, touch. */
const CURVE_ERROR = SUPPORT_TOLERANCE / 100;
/** A step toward a curve, for which no depth is asked, needs the gap only to within this fraction. */
const ROUGH_GAP = 1e-3;
const probe = /* @__PURE__ */ new Scratch();

/** The exact verdict. Unless they are separate, `push` holds the minimum translation, and its depth has that sign. */
export function collideConvex(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  push.wideDepth = Infinity;
  return decide(a, poseA, b, poseB);
}

/** The exact verdict alone, which is quicker. It leaves nothing of use in `push`. */
export function judgeConvex(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  push.wideDepth = 0;
  return decide(a, poseA, b, poseB);
}

function decide(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  setError(a, poseA, b, poseB);
  if (a.kind === BOX && b.kind === BOX && (poseA.alignment & poseB.alignment) !== 0) {
    if (!testUprightBoxes(a, poseA, b, poseB)) return settle(a, poseA, b, poseB);
    return push.depth > 0 ? OVERLAPPING : push.depth < 0 ? SEPARATE : TOUCHING;
  }
  if (areSpheresApart(a, poseA, b, poseB)) return SEPARATE;
  push.wideGap = 0;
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
 * Sets `push` in floats, given its `error`, `wideGap` and `wideDepth`. A positive depth is the minimum translation.
 * A negative one is a gap along the normal: the distance, but between two boxes perhaps less.
 */
export function estimate(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  const kindA = a.kind;
  const kindB = b.kind;
  if (kindA === BOX && kindB === BOX) testBoxes(a, poseA, b, poseB);
  else if (kindA === POINT && kindB === POINT) testBalls(a, poseA, b, poseB);
  else if (kindA === BOX && kindB === POINT) testBoxAndBall(a, poseA, b, poseB);
  else if (kindA === POINT && kindB === BOX) {
    testBoxAndBall(b, poseB, a, poseA);
    reversePush();
  } else testCores(a, poseA, b, poseB);
}

/** Sets `push` to the signed separation in floats: the minimum translation, or minus the true distance. */
export function measureSeparation(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  setError(a, poseA, b, poseB);
  push.wideGap = push.wideDepth = Infinity;
  estimate(a, poseA, b, poseB);
  // Boxes that are apart may be nearest at a corner, along an axis that is none of the 15.
  if (a.kind === BOX && b.kind === BOX && push.depth < -push.error / 64) {
    gjk.measureCores(a, poseA, b, poseB);
    if (gjk.gap <= difference.noise - push.depth) return;
    push.depth = -gjk.gap;
    poseA.rotate(copy(push, gjk.axis));
  }
}

/** Sets `push.depth` to the overlap of the two shadows along the unit axis that is in `push`. */
export function measureAlong(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  a.farthest(poseA.unrotate(copy(probe, push)));
  const { x, y, z } = poseA.rotate(probe);
  b.farthest(poseB.unrotate(negate(probe, push)));
  poseB.rotate(probe);
  const alongX = (x - probe.x - (poseB.x - poseA.x)) * push.x;
  const alongY = (y - probe.y - (poseB.y - poseA.y)) * push.y;
  push.depth = alongX + alongY + (z - probe.z - (poseB.z - poseA.z)) * push.z + (a.radius + b.radius);
}

/** GJK on the cores, then EPA if they meet. */
function testCores(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  const radii = a.radius + b.radius;
  const isCurved = a.kind === CURVED || b.kind === CURVED;
  difference.load(a, poseA, b, poseB);
  push.error += 4 * difference.noise;
  if (isCurved) push.error += CURVE_ERROR * Math.min(a.outerRadius, b.outerRadius);
  gjk.wideGap = radii + push.wideGap + push.error;
  gjk.roughness = isCurved && push.wideDepth === -Infinity ? ROUGH_GAP : 0;
  gjk.run();
  let depth = -gjk.gap;
  let { axis } = gjk;
  if (gjk.size < 4 && gjk.gap <= gjk.wideGap) {
    // The distance is known to lie between these two; rarely, rounding leaves them far enough apart to matter.
    nearest.find();
    push.error += Math.max(nearest.distance - Math.max(gjk.gap, 0) - 2 * difference.noise, 0);
  }
  if (gjk.gap <= difference.noise) {
    epa.wideDepth = push.wideDepth + push.error - radii;
    if (!epa.run()) {
      if (isCurved) epa.depth = descend(epa.axis, heightAlong);
      else testAxes();
    }
    ({ depth, axis } = epa);
    // EPA scales by a reciprocal, which can leave a normal along an axis one bit short of 1.
    if (!normalize(axis)) axis.x = 1;
  }
  push.depth = depth + radii;
  push.x = axis.x;
  push.y = axis.y;
  push.z = axis.z;
  poseA.rotate(push);
}

function heightAlong(direction: Vector): number {
  copy(difference.direction, direction);
  difference.extend(0);
  return difference.height;
}
