import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Penetration } from './penetration.js';

/**
 * Two boxes along the world's axes. Their sides are the very numbers that `vertices()` reports, and the sign of a
 * difference of doubles is never wrong, so the sign of this depth is exact: tiles need no second stage.
 */
export function collideAlignedBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  const cornersA = a.points;
  const cornersB = b.points;
  const ax0 = poseA.cos * cornersA[0] - poseA.sin * cornersA[1] + poseA.x;
  const ay0 = poseA.sin * cornersA[0] + poseA.cos * cornersA[1] + poseA.y;
  const ax1 = poseA.cos * cornersA[4] - poseA.sin * cornersA[5] + poseA.x;
  const ay1 = poseA.sin * cornersA[4] + poseA.cos * cornersA[5] + poseA.y;
  const bx0 = poseB.cos * cornersB[0] - poseB.sin * cornersB[1] + poseB.x;
  const by0 = poseB.sin * cornersB[0] + poseB.cos * cornersB[1] + poseB.y;
  const bx1 = poseB.cos * cornersB[4] - poseB.sin * cornersB[5] + poseB.x;
  const by1 = poseB.sin * cornersB[4] + poseB.cos * cornersB[5] + poseB.y;
  const right = (ax0 < ax1 ? ax1 : ax0) - (bx0 < bx1 ? bx0 : bx1);
  const left = (bx0 < bx1 ? bx1 : bx0) - (ax0 < ax1 ? ax0 : ax1);
  const up = (ay0 < ay1 ? ay1 : ay0) - (by0 < by1 ? by0 : by1);
  const down = (by0 < by1 ? by1 : by0) - (ay0 < ay1 ? ay0 : ay1);
  const alongX = left < right ? left : right;
  const alongY = down < up ? down : up;
  if (alongY < alongX) {
    out.depth = alongY;
    out.x = 0;
    out.y = down < up ? -1 : 1;
  } else {
    out.depth = alongX;
    out.x = left < right ? -1 : 1;
    out.y = 0;
  }
}

/** The separating axis test on two oriented boxes: four axes, on each of which a box is a centre and a half width. */
export function collideBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const x = poseB.x - poseA.x + (cosB * b.centerX - sinB * b.centerY) - (cosA * a.centerX - sinA * a.centerY);
  const y = poseB.y - poseA.y + (sinB * b.centerX + cosB * b.centerY) - (sinA * a.centerX + cosA * a.centerY);
  const cos = Math.abs(cosA * cosB + sinA * sinB);
  const sin = Math.abs(cosA * sinB - sinA * cosB);
  const widthA = a.halfWidth + cos * b.halfWidth + sin * b.halfHeight - Math.abs(cosA * x + sinA * y);
  const heightA = a.halfHeight + sin * b.halfWidth + cos * b.halfHeight - Math.abs(cosA * y - sinA * x);
  const widthB = b.halfWidth + cos * a.halfWidth + sin * a.halfHeight - Math.abs(cosB * x + sinB * y);
  const heightB = b.halfHeight + sin * a.halfWidth + cos * a.halfHeight - Math.abs(cosB * y - sinB * x);
  const depth = Math.min(widthA, heightA, widthB, heightB);
  const axisX = depth === widthA ? cosA : depth === heightA ? -sinA : depth === widthB ? cosB : -sinB;
  const axisY = depth === widthA ? sinA : depth === heightA ? cosA : depth === widthB ? sinB : cosB;
  const sign = axisX * x + axisY * y < 0 ? -1 : 1;
  out.depth = depth;
  out.x = sign * axisX;
  out.y = sign * axisY;
}
