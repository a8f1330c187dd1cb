// The contact manifold of two convex pieces.
import { SEPARATE } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import { copy, Scratch, store } from '../math/vector.js';
import { type Convex, POINT } from '../shapes/convex.js';
import { closestPoints } from './closest-points.js';
import type { ConvexContext } from './context.js';
import type { Manifold } from './manifold.js';
import { collideConvex, estimatePenetration, measureAlong, refineGap, signedDistanceWithin, usesSat } from './pair.js';
import { type Penetration, setError, setTouchTolerance } from './penetration.js';
import { areSpheresApart } from './round.js';

/** The id of a point that no pair of features makes. */
const LONE = 4;
/**
 * The share of the slop to which depths of curved shapes are found. Their normals are then right to its square root.
 */
const CURVE_PRECISION = 1 / 1024;

/** A pair's last separating axis, which usually separates it on the next step too. It never changes a result. */
export class SeparatingAxis {
  isKnown = false;
  /** A unit vector in the frame of `a`. */
  readonly axis = new Scratch();
}

/**
 * The manifold of a pair, in floats, for a solver. False, with no points, if it is more than `out.margin` apart.
 * The normal is that of the minimum translation, or of the nearest points.
 */
export function convexManifold(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  cache: SeparatingAxis | null,
  context: ConvexContext,
  out: Manifold,
): boolean {
  const along = context.contact;
  const { margin } = out;
  out.count = 0;
  along.maxGap = margin;
  along.maxDepth = Infinity;
  along.precision = CURVE_PRECISION * out.slop;
  setError(a, poseA, b, poseB, along);
  if (areSpheresApart(a, poseA, b, poseB, along)) return false;
  if (cache !== null && cache.isKnown) {
    poseA.rotate(copy(along, cache.axis));
    measureAlong(a, poseA, b, poseB, context, along);
    setTouchTolerance(a, poseA, b, poseB, along);
    if (along.depth < -margin - along.tolerance - out.slop) return false;
  }
  estimatePenetration(a, poseA, b, poseB, context, along);
  if (usesSat(a, b) && along.depth < 0 && along.depth >= -margin) {
    // The best of the axes gives the distance if some point of the clip is that near.
    if (clipFeatures(a, poseA, b, poseB, along, context, out)) {
      if (cache !== null) cache.isKnown = false;
      context.clipper.finish(out);
      return true;
    }
    refineGap(a, poseA, b, poseB, context, along);
  }
  const isApart = along.depth < -margin;
  if (cache !== null && (cache.isKnown = isApart)) poseA.unrotate(copy(cache.axis, along));
  return !isApart && clipAlong(a, poseA, b, poseB, along, context, out);
}

/**
 * As `convexManifold`, but with the exact verdict: the depth is 0 for a pair that touches, and negative for one that is
 * apart.
 */
export function exactManifold(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Manifold,
): boolean {
  const along = context.contact;
  out.count = along.precision = 0;
  if (collideConvex(a, poseA, b, poseB, context, along) === SEPARATE) {
    if (out.margin === 0) return false;
    along.maxGap = out.margin;
    signedDistanceWithin(a, poseA, b, poseB, context, along);
    if (along.depth < -out.margin) return false;
    along.depth = Math.min(along.depth, -Number.MIN_VALUE);
  }
  return clipAlong(a, poseA, b, poseB, along, context, out);
}

/** The manifold for a given normal and the depth along it, which need not be the least. False if it has no points. */
export function clipAlong(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  along: Penetration,
  context: ConvexContext,
  out: Manifold,
): boolean {
  if (b.kind === POINT) return touchSphere(b, poseB, 1, setNormal(a, poseA, b, poseB, along, out), out);
  if (a.kind === POINT) return touchSphere(a, poseA, -1, setNormal(a, poseA, b, poseB, along, out), out);
  if (!clipFeatures(a, poseA, b, poseB, along, context, out)) addDeepestPoint(a, poseA, b, poseB, along, context, out);
  context.clipper.finish(out);
  return out.count > 0;
}

function setNormal(a: Convex, poseA: Pose, b: Convex, poseB: Pose, along: Penetration, out: Manifold): Penetration {
  setTouchTolerance(a, poseA, b, poseB, along);
  out.tolerance = along.tolerance;
  out.x = along.x;
  out.y = along.y;
  out.z = along.z;
  return along;
}

/** Whether the facing features have a point with the whole depth. */
function clipFeatures(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  along: Penetration,
  { clipper }: ConvexContext,
  out: Manifold,
): boolean {
  clipper.run(a, poseA, b, poseB, setNormal(a, poseA, b, poseB, along, out), out);
  return clipper.deepest >= along.depth - Math.max(out.tolerance, out.slop);
}

/** The deepest point is on a curve, between the features' corners. It is where the two would touch after the push. */
function addDeepestPoint(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  along: Penetration,
  context: ConvexContext,
  out: Manifold,
): void {
  const { clipper, pushed, closest } = context;
  pushed.copy(poseB);
  pushed.x += along.depth * along.x;
  pushed.y += along.depth * along.y;
  pushed.z += along.depth * along.z;
  closestPoints(a, poseA, b, pushed, false, context, closest);
  if (closest.distance > 4 * Math.max(out.tolerance, out.slop)) return;
  clipper.frame.toLocal(closest.onA).z -= 0.5 * along.depth;
  const at = clipper.addLone(LONE);
  store(clipper.candidates.points, at, closest.onA);
}

/** A sphere's one point. `way` is 1 if the sphere is `b`, and -1 if it is `a`. */
function touchSphere(
  { centerX, centerY, centerZ, radius }: Convex,
  pose: Pose,
  way: number,
  along: Penetration,
  out: Manifold,
): true {
  const point = out.points[0];
  const offset = way * (0.5 * along.depth - radius);
  point.x = pose.xx * centerX + pose.xy * centerY + pose.xz * centerZ + pose.x + offset * along.x;
  point.y = pose.yx * centerX + pose.yy * centerY + pose.yz * centerZ + pose.y + offset * along.y;
  point.z = pose.zx * centerX + pose.zy * centerY + pose.zz * centerZ + pose.z + offset * along.z;
  point.depth = along.depth;
  point.id = LONE;
  out.count = 1;
  return true;
}
