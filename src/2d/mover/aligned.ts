// Tiles and characters mostly have axis-aligned rectangles for cores, and then each axis can be settled on its own.
import type { Pose } from '../math/pose.js';
import { BOX, type Convex, SEGMENT } from '../shapes/convex.js';

export class AlignedDistance {
  /** The distance between the cores, and the unit vector from `a` to `b`. */
  distance = NaN;
  x = NaN;
  y = NaN;
  /** The point of `a`, radius included, that is nearest to the middle of `b`. */
  pointX = NaN;
  pointY = NaN;
}

/** Whether a core is a rectangle, segment or point along the world's axes. */
function isAligned({ kind, points }: Convex, { cos, sin }: Pose): boolean {
  return cos * sin === 0 && (kind === BOX || (kind <= SEGMENT && (points[0] === points[2] || points[1] === points[3])));
}

/** False unless both cores are aligned, and are apart. */
export function alignedDistance(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: AlignedDistance): boolean {
  if (!isAligned(a, poseA) || !isAligned(b, poseB)) return false;
  const widthA = (poseA.sin === 0 ? a.halfWidth : a.halfHeight) - a.radius;
  const heightA = (poseA.sin === 0 ? a.halfHeight : a.halfWidth) - a.radius;
  const widthB = (poseB.sin === 0 ? b.halfWidth : b.halfHeight) - b.radius;
  const heightB = (poseB.sin === 0 ? b.halfHeight : b.halfWidth) - b.radius;
  const centerX = poseA.x + (poseA.cos * a.centerX - poseA.sin * a.centerY);
  const centerY = poseA.y + (poseA.sin * a.centerX + poseA.cos * a.centerY);
  const offsetX = poseB.x + (poseB.cos * b.centerX - poseB.sin * b.centerY) - centerX;
  const offsetY = poseB.y + (poseB.sin * b.centerX + poseB.cos * b.centerY) - centerY;
  const x = offsetX - clamp(offsetX, widthA + widthB);
  const y = offsetY - clamp(offsetY, heightA + heightB);
  const distance = (out.distance = Math.sqrt(x * x + y * y));
  out.x = x / distance;
  out.y = y / distance;
  out.pointX = centerX + clamp(offsetX, widthA) + a.radius * out.x;
  out.pointY = centerY + clamp(offsetY, heightA) + a.radius * out.y;
  return distance > 0;
}

function clamp(value: number, limit: number): number {
  return value > limit ? limit : value < -limit ? -limit : value;
}
