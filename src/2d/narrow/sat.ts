// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../pose.js';
import { type Convex, CORNER_MASK, CROWD_SHIFT, roughPhase, WHOLE_CROWD } from '../shapes/convex.js';
import { Scratch } from '../vector.js';
import { push, reversePush } from './push.js';

/** The walk starts within 0.13 radians of the line between the centres; this is 1 - cos of that, rounded up. */
const START_SLACK = 0.01;

const toward = /* @__PURE__ */ new Scratch();

/** Sets `push` to the face of either shape with the smallest margin, or to the first with a wide gap. */
export function testFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  push.depth = Infinity;
  lowerByFaces(a, poseA, b, poseB);
  if (push.depth >= -push.wideGap && lowerByFaces(b, poseB, a, poseA)) reversePush();
}

/**
 * Lowers `push` to the face of `own` with the smallest margin, and says whether there was a lower one.
 * It starts at the face that looks at the other shape and walks both ways. The circles inside the two shapes give each
 * face a floor for its margin, which only rises along the walk; once that passes the best margin, the rest cannot win.
 */
function lowerByFaces(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose): boolean {
  const { faces, count } = own;
  const { points, table, bucketShift } = other;
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const originX = ownPose.cos * (otherPose.x - ownPose.x) + ownPose.sin * (otherPose.y - ownPose.y);
  const originY = ownPose.cos * (otherPose.y - ownPose.y) - ownPose.sin * (otherPose.x - ownPose.x);
  const towardX = (toward.x = originX + cos * other.centerX - sin * other.centerY - own.centerX);
  const towardY = (toward.y = originY + sin * other.centerX + cos * other.centerY - own.centerY);
  const inwardTurn = ownPose.phase - otherPose.phase + PHASES / 2;
  const radii = own.radius + other.radius;
  const floor = own.innerRadius + other.innerRadius - START_SLACK * (Math.abs(towardX) + Math.abs(towardY));
  const enough = -push.wideGap - radii;

  const startPhase = (roughPhase(toward) + (1 << (own.bucketShift - 1))) & (PHASES - 1);
  const start = own.table[startPhase >> own.bucketShift] & CORNER_MASK;
  let least = push.depth - radii;
  let best = -1;
  let step = 1;
  for (let face = start, left = count; left > 0; left--) {
    const normalX = faces[4 * face];
    const normalY = faces[4 * face + 1];
    if (floor - (normalX * towardX + normalY * towardY) < least) {
      // Turning one normal into the other's frame is cheaper than turning its vertices into ours.
      const inwardX = -(cos * normalX + sin * normalY);
      const inwardY = sin * normalX - cos * normalY;
      const entry = table[(((faces[4 * face + 3] | 0) + inwardTurn) & (PHASES - 1)) >> bucketShift];
      const corner = entry & CORNER_MASK;
      const first = points[2 * corner] * inwardX + points[2 * corner + 1] * inwardY;
      const second = points[2 * corner + 2] * inwardX + points[2 * corner + 3] * inwardY;
      let extent = 0.5 * (first + second + Math.abs(first - second));
      const crowd = entry >> CROWD_SHIFT;
      for (let more = crowd === WHOLE_CROWD ? other.count : crowd; more > 0; more--) {
        const at = 2 * ((corner + 1 + more) % other.count);
        extent = Math.max(extent, points[at] * inwardX + points[at + 1] * inwardY);
      }
      const margin = faces[4 * face + 2] - (normalX * originX + normalY * originY) + extent;
      if (margin < least) {
        least = margin;
        best = face;
        if (margin < enough) break;
      }
    } else if (step < 0) break;
    else {
      step = -1;
      face = start;
    }
    face += step;
    if (face === count) face = 0;
    else if (face < 0) face = count - 1;
  }
  if (best < 0) return false;
  push.depth = least + radii;
  push.x = ownPose.cos * faces[4 * best] - ownPose.sin * faces[4 * best + 1];
  push.y = ownPose.sin * faces[4 * best] + ownPose.cos * faces[4 * best + 1];
  return true;
}
