import { SEPARATE } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { ConvexContext } from './context.js';
import { collideConvex, signedDistanceWithin } from './pair.js';
import type { ClosestPoints, Penetration } from './penetration.js';

/** Finds the nearest points of two convex pieces. If the caller knows that they meet, both are one common point. */
export function closestPoints(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  isMeeting: boolean,
  { gjk }: ConvexContext,
  out: ClosestPoints,
): void {
  gjk.measureCores(a, poseA, b, poseB);
  const { distance, onA, offset } = gjk.nearestPoint();
  // Along the line between the cores, `a` ends at its radius and `b` begins at its own short of the distance.
  const endA = Math.min(a.radius, distance);
  const startB = Math.max(distance - b.radius, 0);
  const length = distance || 1;
  for (let side = 0; side < 2; side++) {
    const point = side === 0 ? out.onA : out.onB;
    const along = isMeeting ? (endA + startB) / 2 : side === 0 ? endA : startB;
    point.x = onA.x - along * (offset.x / length);
    point.y = onA.y - along * (offset.y / length);
    point.z = onA.z - along * (offset.z / length);
    poseA.toWorld(point);
  }
  out.distance = isMeeting ? 0 : Math.max(distance - a.radius - b.radius, Number.MIN_VALUE);
}

/**
 * Sets `out` to a point's depth in a convex piece, with the exact sign, and the boundary's outward normal. False if the
 * point is farther outside than `out.maxGap`.
 */
export function distanceToConvex(
  convex: Convex,
  pose: Pose,
  point: Pose,
  context: ConvexContext,
  out: Penetration,
): boolean {
  signedDistanceWithin(convex, pose, DOT, point, context, out);
  if (Math.abs(out.depth) <= out.error) {
    const isIn = collideConvex(convex, pose, DOT, point, context, context.penetration) !== SEPARATE;
    out.depth = isIn ? context.penetration.depth : Math.min(out.depth, -Number.MIN_VALUE);
  }
  return -out.depth <= out.maxGap;
}
