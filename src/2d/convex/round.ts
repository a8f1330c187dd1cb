// Circles and capsules. Their nearest features give the true distance, not just a bound on it.
import { TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Penetration } from './penetration.js';

export function collideCircles(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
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
  const distance = Math.sqrt(x * x + y * y);
  out.depth = a.radius + b.radius - distance;
  out.x = distance > TINY_LENGTH ? x / distance : 1;
  out.y = distance > TINY_LENGTH ? y / distance : 0;
}

/** A polygon or segment against a point or circle, with both radii. The normal points at that one. */
export function collideCorner(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose, out: Penetration): void {
  const { points, faces, count } = own;
  const localX = other.points[0];
  const localY = other.points[1];
  const offsetX = otherPose.x - ownPose.x + (otherPose.cos * localX - otherPose.sin * localY);
  const offsetY = otherPose.y - ownPose.y + (otherPose.sin * localX + otherPose.cos * localY);
  const x = ownPose.cos * offsetX + ownPose.sin * offsetY;
  const y = ownPose.cos * offsetY - ownPose.sin * offsetX;

  let face = 0;
  let distance = -Infinity;
  for (let i = 0; i < count; i++) {
    const height = faces[4 * i] * x + faces[4 * i + 1] * y - faces[4 * i + 2];
    if (height > distance) {
      distance = height;
      face = i;
    }
  }
  let normalX = faces[4 * face];
  let normalY = faces[4 * face + 1];
  const radii = own.radius + other.radius;
  if (distance > -out.error / 4 && distance - radii <= out.maxGap) {
    // Among faces that are nearly in line, rounding may have picked a neighbour: walk until the point is beside one.
    for (let steps = 0, heading = 0; steps < count; steps++) {
      const tangentX = -faces[4 * face + 1];
      const tangentY = faces[4 * face];
      const isBefore = (x - points[2 * face]) * tangentX + (y - points[2 * face + 1]) * tangentY < 0;
      const isAfter = (x - points[2 * face + 2]) * tangentX + (y - points[2 * face + 3]) * tangentY > 0;
      if (!isBefore && !isAfter) break;
      if (heading > 0 ? isBefore : heading < 0 && isAfter) {
        const at = 2 * (heading > 0 ? face : face + 1);
        const awayX = x - points[at];
        const awayY = y - points[at + 1];
        const length = Math.sqrt(awayX * awayX + awayY * awayY);
        // Nearer than this, the direction from the corner is mostly rounding, and the face's normal serves.
        if (length > out.error / 2) {
          distance = length;
          normalX = awayX / length;
          normalY = awayY / length;
        }
        break;
      }
      heading = isAfter ? 1 : -1;
      face = isAfter ? (face + 1 === count ? 0 : face + 1) : (face === 0 ? count : face) - 1;
    }
  }
  out.depth = radii - distance;
  out.x = ownPose.cos * normalX - ownPose.sin * normalY;
  out.y = ownPose.sin * normalX + ownPose.cos * normalY;
}
