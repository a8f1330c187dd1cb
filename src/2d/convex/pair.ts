// Takes a pair of convex pieces to its kernel, and settles what floats leave open.
import type { Verdict } from '../../core/relation.js';
import * as verdicts from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as kinds from '../shapes/convex.js';
import { testAlignedBoxes, testBoxes } from './boxes.js';
import { exactVerdict } from './exact.js';
import * as pushes from './separation.js';
import * as round from './round.js';
import * as sat from './sat.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const OVERLAPPING = verdicts.OVERLAPPING;
const SEPARATE = verdicts.SEPARATE;
const TOUCHING = verdicts.TOUCHING;
const BOX = kinds.BOX;
const CURVED = kinds.CURVED;
const POINT = kinds.POINT;
const POLYGON = kinds.POLYGON;
const push = pushes.push;
const reversePush = pushes.reversePush;
const setError = pushes.setError;
const testCircles = round.testCircles;
const testCorner = round.testCorner;
const testFaces = sat.testFaces;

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
  // Two plain polygons are the usual pair.
  if (a.kind === POLYGON && b.kind === POLYGON && a.refine === null && b.refine === null) testFaces(a, poseA, b, poseB);
  else estimate(a, poseA, b, poseB);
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
  if (kindA === CURVED || kindB === CURVED) (a.refine ?? b.refine)?.(a, poseA, b, poseB);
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
    const refine = a.refine ?? b.refine;
    if (refine !== null && push.depth >= -push.wideGap) refine(a, poseA, b, poseB);
  }
}
