// The separating axis test for polygons with many corners, of which few faces need a look.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as directories from '../shapes/support-table.js';
import { Scratch } from '../math/vector.js';
import * as pushes from './separation.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const roughPhase = directories.roughPhase;
const push = pushes.push;
const reversePush = pushes.reversePush;

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;
const TOWARD_OTHER = -1;

const toward = /* @__PURE__ */ new Scratch();

/** Sets `push` to the face of either shape with the smallest margin, or to one with a wide gap. */
export function testLikelyFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  push.depth = Infinity;
  const lookingBack = walkFaces(a, poseA, b, poseB, TOWARD_OTHER);
  if (push.depth >= -push.wideGap && walkFaces(b, poseB, a, poseA, lookingBack) >= 0) reversePush();
}

/**
 * Lowers `push` to the best face of `own`, and returns the phase that looks back at it from `other`, or -1 if none was lower. It walks both ways from a likely
 * face. The circles inside the two cores put a floor under each margin, which rises as a face turns away from the line
 * between their centres, and once that passes the best margin the rest cannot win.
 */
function walkFaces(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose, startPhase: number): number {
  const { count, directory } = own;
  const { edges } = directory;
  const { edges: otherEdges, table, crowds, shift } = other.directory;
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const phase = ownPose.phase - otherPose.phase + HALF_TURN;
  const x = otherPose.cos * (otherPose.x - ownPose.x) + otherPose.sin * (otherPose.y - ownPose.y);
  const y = otherPose.cos * (otherPose.y - ownPose.y) - otherPose.sin * (otherPose.x - ownPose.x);
  const radii = own.radius + other.radius;
  const towardX = (toward.x = cos * (x + other.centerX) - sin * (y + other.centerY) - own.centerX);
  const towardY = (toward.y = sin * (x + other.centerX) + cos * (y + other.centerY) - own.centerY);
  const squaredDistance = towardX * towardX + towardY * towardY;
  const floor = own.innerRadius + other.innerRadius;
  const enough = -push.wideGap - radii;
  const start = directory.edgeAt(startPhase === TOWARD_OTHER ? roughPhase(toward) : startPhase);
  let least = push.depth - radii;
  let best = -1;
  for (let face = start, step = 1, left = count; left > 0; left--) {
    const at = face << 3;
    let isDone = false;
    if (floor - (edges[at] * towardX + edges[at | 1] * towardY) >= least) {
      isDone = step * (towardX * edges[at | 1] - towardY * edges[at]) >= 0;
    } else {
      const normalX = cos * edges[at] + sin * edges[at | 1];
      const normalY = cos * edges[at | 1] - sin * edges[at];
      const bucket = (((edges[at | 3] | 0) + phase) & PHASE_MASK) >> shift;
      let edge = table[bucket] << 3;
      for (let more = crowds[bucket]; more > 0; more--) {
        // On to the next edge while this one still leads down.
        if (otherEdges[edge] * normalY >= otherEdges[edge | 1] * normalX) break;
        edge = edge + 8 === otherEdges.length ? 0 : edge + 8;
      }
      const lean = otherEdges[edge | 6] * normalX + otherEdges[edge | 7] * normalY;
      const middleX = otherEdges[edge | 4] + x;
      const middleY = otherEdges[edge | 5] + y;
      const margin = edges[at | 2] - (middleX * normalX + middleY * normalY) + Math.abs(lean);
      if (margin < least) {
        least = margin;
        best = at;
        if (margin < enough) break;
      } else if (least > 0 && least < floor) {
        // This face's far corner less the other's lowest is a point of the difference, and so a floor for every margin.
        // If it holds at the angle where the circles' floor takes over, it holds all the way there.
        const side = 1 - 2 * +(lean > 0);
        const lowestX = middleX + side * otherEdges[edge | 6];
        const lowestY = middleY + side * otherEdges[edge | 7];
        const pointX = edges[at | 4] + step * edges[at | 6] - (cos * lowestX - sin * lowestY);
        const pointY = edges[at | 5] + step * edges[at | 7] - (sin * lowestX + cos * lowestY);
        const along = floor - least;
        const across = step * Math.sqrt(squaredDistance - along * along);
        const height = along * (pointX * towardX + pointY * towardY) + across * (pointY * towardX - pointX * towardY);
        isDone = height >= least * squaredDistance;
      }
    }
    if (isDone) {
      if (step < 0) break;
      step = -1;
      face = start;
    }
    face += step;
    if (face === count) face = 0;
    else if (face < 0) face = count - 1;
  }
  if (best < 0) return -1;
  push.depth = least + radii;
  push.x = ownPose.cos * edges[best] - ownPose.sin * edges[best | 1];
  push.y = ownPose.sin * edges[best] + ownPose.cos * edges[best | 1];
  return ((edges[best | 3] | 0) + phase) & PHASE_MASK;
}
