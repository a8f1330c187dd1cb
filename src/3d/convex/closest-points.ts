import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';
import type { ClosestPoints } from './penetration.js';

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
