// The separating axis test for polygons with many corners, of which few faces need a look.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { roughPhase } from '../shapes/support-table.js';
import type { Penetration } from './penetration.js';

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;
const TOWARD_OTHER = -1;

/** Finds the face of either shape with the least depth, or one with a gap wider than `out.maxGap`. */
export function collideLargePolygons(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  out.depth = Infinity;
  const opposite = walkFaces(a, poseA, b, poseB, TOWARD_OTHER, out);
  if (out.depth >= -out.maxGap && walkFaces(b, poseB, a, poseA, opposite, out) >= 0) out.flip();
}

/**
 * Lowers `out` to the best face of `own`. Returns the phase of that face's reversed normal in the frame of `other`, or
 * -1 if no face was better. It walks both ways from a likely face. The circles inside the two cores put a lower bound
 * on each depth, which rises as a face turns away from the line between their centres, and ends the walk.
 */
function walkFaces(
  own: Convex,
  ownPose: Pose,
  other: Convex,
  otherPose: Pose,
  startPhase: number,
  out: Penetration,
): number {
  const { count, table } = own;
  const { edges } = table;
  const { edges: otherEdges, buckets, extras, shift } = other.table;
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const phase = ownPose.phase - otherPose.phase + HALF_TURN;
  const x = otherPose.cos * (otherPose.x - ownPose.x) + otherPose.sin * (otherPose.y - ownPose.y);
  const y = otherPose.cos * (otherPose.y - ownPose.y) - otherPose.sin * (otherPose.x - ownPose.x);
  const radii = own.radius + other.radius;
  const towardX = cos * (x + other.centerX) - sin * (y + other.centerY) - own.centerX;
  const towardY = sin * (x + other.centerX) + cos * (y + other.centerY) - own.centerY;
  const squaredDistance = towardX * towardX + towardY * towardY;
  const innerRadii = own.innerRadius + other.innerRadius;
  const enough = -out.maxGap - radii;
  const start = table.edgeAt(startPhase === TOWARD_OTHER ? roughPhase(towardX, towardY) : startPhase);
  let least = out.depth - radii;
  let best = -1;
  for (let face = start, step = 1, left = count; left > 0; left--) {
    const at = face << 3;
    let isDone = false;
    if (innerRadii - (edges[at] * towardX + edges[at | 1] * towardY) >= least) {
      isDone = step * (towardX * edges[at | 1] - towardY * edges[at]) >= 0;
    } else {
      const normalX = cos * edges[at] + sin * edges[at | 1];
      const normalY = cos * edges[at | 1] - sin * edges[at];
      const bucket = (((edges[at | 3] | 0) + phase) & PHASE_MASK) >> shift;
      let edge = buckets[bucket] << 3;
      for (let more = extras[bucket]; more > 0; more--) {
        // On to the next edge while this one still leads down.
        if (otherEdges[edge] * normalY >= otherEdges[edge | 1] * normalX) break;
        edge = edge + 8 === otherEdges.length ? 0 : edge + 8;
      }
      const lean = otherEdges[edge | 6] * normalX + otherEdges[edge | 7] * normalY;
      const middleX = otherEdges[edge | 4] + x;
      const middleY = otherEdges[edge | 5] + y;
      const depth = edges[at | 2] - (middleX * normalX + middleY * normalY) + Math.abs(lean);
      if (depth < least) {
        least = depth;
        best = at;
        if (depth < enough) break;
      } else if (least > 0 && least < innerRadii) {
        // This face's far corner less the other's lowest is a point of A - B, and so bounds every depth from below.
        // If it holds at the angle where the circles' bound takes over, it holds all the way there.
        const side = 1 - 2 * +(lean > 0);
        const lowestX = middleX + side * otherEdges[edge | 6];
        const lowestY = middleY + side * otherEdges[edge | 7];
        const pointX = edges[at | 4] + step * edges[at | 6] - (cos * lowestX - sin * lowestY);
        const pointY = edges[at | 5] + step * edges[at | 7] - (sin * lowestX + cos * lowestY);
        const along = innerRadii - least;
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
  out.depth = least + radii;
  out.x = ownPose.cos * edges[best] - ownPose.sin * edges[best | 1];
  out.y = ownPose.sin * edges[best] + ownPose.cos * edges[best | 1];
  return ((edges[best | 3] | 0) + phase) & PHASE_MASK;
}
