// Dispatches a pair of convex pieces to its kernel, and hands what floats leave open to the exact stage.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { copy, negate, normalize } from '../math/vector.js';
import { BOX, type Convex, CURVED, POINT, SEGMENT } from '../shapes/convex.js';
import { collideAlignedBoxes, collideBoxes, judgeBoxes } from './boxes.js';
import type { ConvexContext } from './context.js';
import { descend } from './descent.js';
import type { Epa } from './epa.js';
import { type Penetration, setError } from './penetration.js';
import { areSpheresApart, collideBoxAndSphere, collideSpheres } from './round.js';
import type { Shortcuts } from './shortcuts.js';

/** Curved shapes that are this near, as a fraction of the smaller's size, touch. */
const CURVE_ERROR = SUPPORT_TOLERANCE / 100;
/** A step toward a curve, for which no depth is asked, needs the gap only to within this fraction. */
const ROUGH_GAP = 1e-3;

/**
 * The exact verdict. Unless they are separate, `out` is the minimum translation, and its depth has the verdict's sign.
 */
export function collideConvex(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): Verdict {
  setError(a, poseA, b, poseB, out);
  out.maxGap = 0;
  out.maxDepth = Infinity;
  return areSpheresApart(a, poseA, b, poseB, out) ? SEPARATE : decide(a, poseA, b, poseB, context, out);
}

/** The exact verdict alone, which is quicker. */
export function judgeConvex(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext): Verdict {
  const { penetration } = context;
  setError(a, poseA, b, poseB, penetration);
  penetration.maxGap = penetration.maxDepth = 0;
  let guess: Verdict = TOUCHING;
  if (a.kind === BOX && b.kind === BOX) guess = judgeBoxes(a, poseA, b, poseB, context, penetration);
  else if (areSpheresApart(a, poseA, b, poseB, penetration)) return SEPARATE;
  return guess === TOUCHING ? decide(a, poseA, b, poseB, context, penetration) : guess;
}

function decide(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext, out: Penetration): Verdict {
  if (a.kind === BOX && b.kind === BOX && (poseA.alignment & poseB.alignment) !== 0) {
    const isExact = collideAlignedBoxes(a, poseA, b, poseB, context, out);
    if (isExact) return out.depth > 0 ? OVERLAPPING : out.depth < 0 ? SEPARATE : TOUCHING;
  } else {
    estimatePenetration(a, poseA, b, poseB, context, out);
    if (out.depth > out.error) return OVERLAPPING;
    if (out.depth < -out.error) return SEPARATE;
  }
  const verdict = a.kind === CURVED || b.kind === CURVED ? TOUCHING : context.exact.verdict(a, poseA, b, poseB, out);
  out.depth = verdict === OVERLAPPING ? Math.max(out.depth, Number.MIN_VALUE) : 0;
  return verdict;
}

/**
 * The penetration in floats, given the `error`, `maxGap` and `maxDepth` in `out`. A positive depth is the minimum
 * translation. A negative one is a gap along the normal: the distance, but perhaps less if the pair `usesSat`.
 */
export function estimatePenetration(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  const kindA = a.kind;
  const kindB = b.kind;
  if (kindA === BOX && kindB === BOX) collideBoxes(a, poseA, b, poseB, context, out);
  else if (kindA === POINT && kindB === POINT) collideSpheres(a, poseA, b, poseB, out);
  else if (kindA === BOX && kindB === POINT) collideBoxAndSphere(a, poseA, b, poseB, out);
  else if (kindA === POINT && kindB === BOX) {
    collideBoxAndSphere(b, poseB, a, poseA, out);
    negate(out, out);
  } else if (rankOf(a) >= rankOf(b)) collideCores(a, poseA, b, poseB, context, out);
  else {
    collideCores(b, poseB, a, poseA, context, out);
    negate(out, out);
  }
}

/** The penetration in floats, with no early exit: the minimum translation, or minus the true distance. */
export function signedDistance(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  out.maxGap = Infinity;
  signedDistanceWithin(a, poseA, b, poseB, context, out);
}

/** As `signedDistance`, but a gap that is wider than `out.maxGap` may be less than the distance. */
export function signedDistanceWithin(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  setError(a, poseA, b, poseB, out);
  out.maxDepth = Infinity;
  estimatePenetration(a, poseA, b, poseB, context, out);
  if (usesSat(a, b) && out.depth >= -out.maxGap) refineGap(a, poseA, b, poseB, context, out);
}

/** Whether a pair is a box with a box or a triangle, which is tested on faces and pairs of edges. */
export function usesSat(a: Convex, b: Convex): boolean {
  return a.kind === BOX
    ? b.kind === BOX || (b.count === 3 && !b.isRound)
    : b.kind === BOX && a.count === 3 && !a.isRound;
}

/** Such a pair may be nearest at a corner, along an axis that is none of those. Widens its gap to the distance. */
export function refineGap(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { gjk, difference }: ConvexContext,
  out: Penetration,
): void {
  if (!(out.depth < -out.error / 64)) return;
  gjk.measureCores(a, poseA, b, poseB);
  if (gjk.gap <= difference.noise - out.depth) return;
  out.depth = -gjk.gap;
  poseA.rotate(copy(out, gjk.axis));
}

/** Sets the depth in `out` to the overlap of the pair's projections on the normal that is already there. */
export function measureAlong(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { vector }: ConvexContext,
  out: Penetration,
): void {
  a.farthest(poseA.unrotate(copy(vector, out)));
  const { x, y, z } = poseA.rotate(vector);
  b.farthest(poseB.unrotate(negate(vector, out)));
  poseB.rotate(vector);
  const alongX = (x - vector.x - (poseB.x - poseA.x)) * out.x;
  const alongY = (y - vector.y - (poseB.y - poseA.y)) * out.y;
  out.depth = alongX + alongY + (z - vector.z - (poseB.z - poseA.z)) * out.z + (a.radius + b.radius);
}

/** The shortcuts take the piece of higher rank as `a`: a box, a triangle, anything else, and last a point. */
function rankOf({ kind, count }: Convex): number {
  return kind === BOX ? 3 : count === 3 ? 2 : kind === POINT ? 0 : 1;
}

function takeShortcut(a: Convex, b: Convex, shortcuts: Shortcuts): boolean {
  if (a.kind === BOX) return usesSat(a, b) ? shortcuts.boxAndTriangle() : shortcuts.boxFace();
  if (b.kind === POINT && a.curve?.frustum) return shortcuts.frustumAndPoint(a.curve.frustum);
  if (a.count === 3 && shortcuts.triangleFace()) return true;
  return (a.count === 3 || a.kind <= SEGMENT) && b.kind <= SEGMENT && shortcuts.nearestEdges();
}

/** A shortcut if one applies; else GJK on the cores, then EPA if they meet. */
function collideCores(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext, out: Penetration): void {
  const { difference, gjk, epa, shortcuts } = context;
  const radii = a.radius + b.radius;
  const isCurved = a.kind === CURVED || b.kind === CURVED;
  difference.load(a, poseA, b, poseB);
  out.error += 4 * difference.noise;
  if (isCurved) out.error += CURVE_ERROR * Math.min(a.outerRadius, b.outerRadius);
  gjk.maxGap = shortcuts.maxGap = radii + out.maxGap + out.error;
  if (takeShortcut(a, b, shortcuts)) {
    out.depth = difference.height + radii;
    poseA.rotate(copy(out, difference.direction));
    return;
  }
  epa.maxDepth = out.maxDepth + out.error - radii;
  // Where a depth is wanted and no gap, EPA alone is quicker. It leaves a pair that nearly touches to GJK.
  const wantsOnlyDepth = out.maxGap === 0 && out.maxDepth === Infinity && radii === 0;
  if (wantsOnlyDepth && a.isSmall && b.isSmall && epa.runAlone() && Math.abs(epa.depth) > out.error)
    return takeEpa(epa, poseA, out);
  if (isCurved && out.precision > difference.noise) difference.noise = out.precision;
  gjk.roughness = isCurved && out.maxDepth === -Infinity ? ROUGH_GAP : 0;
  gjk.run();
  if (gjk.size < 4 && gjk.gap <= radii + out.error && !(out.precision > 0)) {
    // The distance is known to lie between these two; rarely, rounding leaves them far enough apart to matter.
    out.error += Math.max(gjk.nearestPoint().distance - Math.max(gjk.gap, 0) - 2 * difference.noise, 0);
  }
  if (gjk.gap <= difference.noise) {
    if (!epa.run(gjk)) finishEpa(context, isCurved);
    takeEpa(epa, poseA, out);
  } else {
    out.depth = -gjk.gap;
    poseA.rotate(copy(out, gjk.axis));
  }
  out.depth += radii;
}

function takeEpa({ depth, axis }: Epa, poseA: Pose, out: Penetration): void {
  // EPA scales by a reciprocal, which can leave a normal along an axis one bit short of 1.
  if (depth >= -out.error && !normalize(axis)) axis.x = 1;
  out.depth = depth;
  poseA.rotate(copy(out, axis));
}

/** Improves the best axis of an EPA run that could not finish, by slower methods that always do. */
function finishEpa({ difference, epa, sat }: ConvexContext, isCurved: boolean): void {
  if (!isCurved) return sat.run(epa);
  epa.depth = descend(epa.axis, (direction) => {
    copy(difference.direction, direction);
    difference.support(0);
    return difference.height;
  });
}
