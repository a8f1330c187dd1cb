// The contact points of a convex pair: the corners of the region that their facing features share, seen along the normal.
import { SEPARATE } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import { copy, cross, load, perpendicular, type Vector } from '../math/vector.js';
import { type Convex, POINT } from '../shapes/convex.js';
import { closestPoints } from './closest-points.js';
import type { ConvexContext } from './context.js';
import type { Manifolds } from './manifold.js';
import { collideConvex, signedDistance } from './pair.js';
import { type Penetration, setTolerance, setTouchTolerance } from './penetration.js';

/** The id of a point that no pair of features makes. */
const LONE = 4;

/** Adds the points of a pair for a given normal and depth, which need not be the least. */
export function clipAlong(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  along: Penetration,
  context: ConvexContext,
  manifolds: Manifolds,
): boolean {
  const { clipper } = context;
  const { frame, featureA, featureB, freed, closest } = clipper;
  setTouchTolerance(a, poseA, b, poseB, along);
  frame.tolerance = along.tolerance;
  manifolds.open(along);
  copy(frame.origin, poseA);
  cross(frame.north, copy(frame.up, along), perpendicular(frame.east, along));
  featureA.take(a, poseA, 1);
  featureB.take(b, poseB, -1);
  clipper.run(a, b, along, manifolds);
  if (clipper.deepest >= along.depth - along.tolerance) return true;
  // The deepest point is on a curve, between the features' corners. It is where the two would touch after the push.
  freed.copy(poseB);
  freed.x += along.depth * along.x;
  freed.y += along.depth * along.y;
  freed.z += along.depth * along.z;
  closestPoints(a, poseA, b, freed, false, context, closest);
  if (closest.distance > 4 * along.tolerance) return clipper.deepest > -Infinity;
  addLonePoint(closest.onA, -1, along, manifolds);
  return true;
}

/** Adds the place midway between the surfaces, given `point` on that of `a` (`way` -1) or that of `b` (`way` 1). */
function addLonePoint(point: Vector, way: number, along: Penetration, manifolds: Manifolds): void {
  point.x += 0.5 * way * along.depth * along.x;
  point.y += 0.5 * way * along.depth * along.y;
  point.z += 0.5 * way * along.depth * along.z;
  manifolds.depth = along.depth;
  manifolds.add(point, LONE);
}

/** Adds the points of a pair, if it meets or is within the margin. */
export function addContacts(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  manifolds: Manifolds,
): boolean {
  const { penetration: along, vector: point } = context;
  if (collideConvex(a, poseA, b, poseB, context, along) === SEPARATE) {
    if (manifolds.margin === 0) return false;
    signedDistance(a, poseA, b, poseB, context, along);
    if (along.depth < -manifolds.margin) return false;
    along.depth = Math.min(along.depth, -Number.MIN_VALUE);
  }
  if (a.kind !== POINT && b.kind !== POINT) return clipAlong(a, poseA, b, poseB, along, context, manifolds);
  const way = b.kind === POINT ? 1 : -1;
  const { points, radius } = way > 0 ? b : a;
  (way > 0 ? poseB : poseA).toWorld(load(point, points, 0));
  point.x -= way * radius * along.x;
  point.y -= way * radius * along.y;
  point.z -= way * radius * along.z;
  setTolerance(a, poseA, b, poseB, along);
  manifolds.open(along);
  addLonePoint(point, way, along, manifolds);
  return true;
}
