// Takes a pair of convex pieces to its kernel, and settles exactly what floats leave open.
import { TOUCHING, type Verdict } from '../../core/relation.js';
import * as verdicts from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { type Convex, CURVED, POINT } from '../shapes/convex.js';
import * as kinds from '../shapes/convex.js';
import { collideAlignedBoxes, collideBoxes } from './boxes.js';
import type { ConvexContext } from './context.js';
import { exactVerdict } from './exact.js';
import type { Penetration } from './penetration.js';
import * as penetrations from './penetration.js';
import { collideCircles, collideCorner } from './round.js';
import * as sat from './sat.js';

// V8 checks an imported binding at every use. Local copies along the path of a polygon pair make it 5% faster.
const OVERLAPPING = verdicts.OVERLAPPING;
const SEPARATE = verdicts.SEPARATE;
const BOX = kinds.BOX;
const POLYGON = kinds.POLYGON;
const setError = penetrations.setError;
const collidePolygons = sat.collidePolygons;

/** The exact verdict. Unless it is SEPARATE, `out` is the minimum translation, and its depth has the verdict's sign. */
export function collideConvex(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): Verdict {
  if (a.kind === BOX && b.kind === BOX && poseA.cos * poseA.sin === 0 && poseB.cos * poseB.sin === 0) {
    collideAlignedBoxes(a, poseA, b, poseB, out);
    return out.depth > 0 ? OVERLAPPING : out.depth < 0 ? SEPARATE : TOUCHING;
  }
  setError(a, poseA, b, poseB, out);
  const { error } = out;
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

  out.maxGap = error;
  // Two plain polygons are the usual pair.
  if (a.kind === POLYGON && b.kind === POLYGON && a.radius + b.radius === 0) collidePolygons(a, poseA, b, poseB, out);
  else estimatePenetration(a, poseA, b, poseB, context, out);
  if (out.depth > out.error) return OVERLAPPING;
  return out.depth < -out.error ? SEPARATE : settle(a, poseA, b, poseB, context, out);
}

/** Decides a pair whose depth is within its error of 0. A curve has no exact form, so it counts as touching. */
function settle(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext, out: Penetration): Verdict {
  const isCurved = a.kind === CURVED || b.kind === CURVED;
  const verdict = isCurved ? TOUCHING : exactVerdict(a, poseA, b, poseB, context.difference);
  out.depth = verdict === OVERLAPPING ? Math.max(out.depth, Number.MIN_VALUE) : 0;
  return verdict;
}

/**
 * The penetration in floats, given `out.error` and `out.maxGap`. A positive depth is the minimum translation.
 * A negative one is minus the distance if either shape is round, and otherwise a gap that is no wider than that.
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
  if (kindA === CURVED || kindB === CURVED) collideCurved(a, poseA, b, poseB, context, out);
  else if (kindA === POINT && kindB === POINT) collideCircles(a, poseA, b, poseB, out);
  else if (kindA === POINT) {
    collideCorner(b, poseB, a, poseA, out);
    out.flip();
  } else if (kindB === POINT) collideCorner(a, poseA, b, poseB, out);
  else if (kindA === BOX && kindB === BOX) collideBoxes(a, poseA, b, poseB, out);
  else {
    collidePolygons(a, poseA, b, poseB, out);
    if (a.radius + b.radius > 0 && out.depth >= -out.maxGap) refineByCorners(a, poseA, b, poseB, context, out);
  }
}

/** In floats: the minimum translation, or minus the true distance. */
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

/** `signedDistance`, which may stop at any gap that is wider than `out.maxGap`. */
export function signedDistanceWithin(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  setError(a, poseA, b, poseB, out);
  estimatePenetration(a, poseA, b, poseB, context, out);
  const usedFacesOnly = a.radius + b.radius === 0 && a.kind !== POINT && b.kind !== POINT && !a.support && !b.support;
  if (usedFacesOnly && out.depth >= -out.maxGap) refineByCorners(a, poseA, b, poseB, context, out);
}

/** Improves on the best face. Cores that are apart may be nearest corner to corner, along an axis that is no face's. */
function refineByCorners(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { gjk }: ConvexContext,
  out: Penetration,
): void {
  const radii = a.radius + b.radius;
  if (out.depth - radii > out.error / 4) return;
  gjk.run(a, poseA, b, poseB);
  if (radii - gjk.gap < out.depth - out.error / 4) {
    out.depth = radii - gjk.gap;
    out.x = gjk.axis.x;
    out.y = gjk.axis.y;
  }
  // GJK brackets the distance. Rarely, rounding leaves the bracket wider than the error bound.
  if (gjk.distance > radii - out.depth + out.error) out.error += gjk.distance - (radii - out.depth);
}

/** GJK for cores that are apart, and EPA for those that overlap. */
function collideCurved(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { gjk, epa }: ConvexContext,
  out: Penetration,
): void {
  gjk.run(a, poseA, b, poseB);
  if (gjk.gap > 0) {
    out.depth = -gjk.gap;
    out.x = gjk.axis.x;
    out.y = gjk.axis.y;
  } else {
    epa.run(a, poseA, b, poseB, out);
    // A flat difference has no depth anywhere along its line, however far off the origin is.
    if (gjk.distance > out.error) out.depth = Math.min(out.depth, -gjk.distance);
  }
  out.depth += a.radius + b.radius;
  out.error += (SUPPORT_TOLERANCE / 100) * Math.min(a.outerRadius, b.outerRadius);
}
