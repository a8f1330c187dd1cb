import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';

export class ClosestPoints {
  /** Negative if only the radii overlap. */
  distance = NaN;
  readonly pointA = new Scratch();
  readonly pointB = new Scratch();
}

/** The nearest points of two convex pieces. If they are said to meet, both are one point that they share. */
export function closestPoints(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  isMeeting: boolean,
  { gjk }: ConvexContext,
  out: ClosestPoints,
): void {
  gjk.run(a, poseA, b, poseB);
  const { direction, distance } = gjk;
  const { onA } = gjk.nearest;
  // Along the line between the cores, `a` ends at its radius and `b` begins at its own short of the distance.
  const endA = Math.min(a.radius, distance);
  const startB = Math.max(distance - b.radius, 0);
  const alongA = isMeeting ? (endA + startB) / 2 : endA;
  const alongB = isMeeting ? alongA : startB;
  out.distance = distance - a.radius - b.radius;
  out.pointA.x = poseA.x + (onA.x + alongA * direction.x);
  out.pointA.y = poseA.y + (onA.y + alongA * direction.y);
  out.pointB.x = poseA.x + (onA.x + alongB * direction.x);
  out.pointB.y = poseA.y + (onA.y + alongB * direction.y);
}
