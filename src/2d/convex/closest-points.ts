import type { Pose } from '../math/pose.js';
import { Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';
import type { Gjk } from './gjk.js';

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
  const onA = nearestOnA(gjk);
  const { direction, distance } = gjk;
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

/**
 * The point of the core of `a` that a finished search found, relative to its position. Barycentric areas are inaccurate
 * in a sliver, so an origin inside the simplex is found along the line from the last edge through it to the far side.
 */
export function nearestOnA({ size, first, second, newest, nearest, direction }: Gjk): Vector {
  const { onA } = nearest;
  if (size < 3) return onA;
  const side = direction.x * newest.y - direction.y * newest.x;
  const sideFirst = direction.x * first.y - direction.y * first.x;
  const end = side * sideFirst < 0 ? first : second;
  const sideEnd = direction.x * end.y - direction.y * end.x;
  const along = side === sideEnd ? 0 : Math.min(Math.max(side / (side - sideEnd), 0), 1);
  const beyond =
    direction.x * (newest.x + along * (end.x - newest.x)) + direction.y * (newest.y + along * (end.y - newest.y));
  const before = -(direction.x * nearest.x + direction.y * nearest.y);
  const share = before > 0 ? before / (before + Math.max(beyond, 0)) : 0;
  onA.x += share * (newest.onA.x + along * (end.onA.x - newest.onA.x) - onA.x);
  onA.y += share * (newest.onA.y + along * (end.onA.y - newest.onA.y) - onA.y);
  return onA;
}
