// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';
import type { Penetration } from './penetration.js';
import { collideLargePolygons } from './sat-walk.js';

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;

/** Finds the face of either shape with the least depth, or one with a gap wider than `out.maxGap`. */
export function collidePolygons(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  if (a.table.isSmall === false || b.table.isSmall === false)
    return collideLargePolygons(a, poseA, b, poseB, context, out);
  const depths = context.faceDepths;
  const radii = a.radius + b.radius;

  const faceA = shallowestFace(a, poseA, b, poseB, depths);
  const depthA = depths[faceA] + radii;
  const edgesA = a.table.edges;
  out.depth = depthA;
  out.x = poseA.cos * edgesA[8 * faceA] - poseA.sin * edgesA[8 * faceA + 1];
  out.y = poseA.sin * edgesA[8 * faceA] + poseA.cos * edgesA[8 * faceA + 1];
  if (depthA < -out.maxGap) return;

  const faceB = shallowestFace(b, poseB, a, poseA, depths);
  const depthB = depths[faceB] + radii;
  const edgesB = b.table.edges;
  // Either is the better half the time, so weights of 0 and 1 choose in place of a branch.
  const isB = +(depthB < depthA);
  out.depth = isB * depthB + (1 - isB) * depthA;
  out.x = isB * (poseB.sin * edgesB[8 * faceB + 1] - poseB.cos * edgesB[8 * faceB]) + (1 - isB) * out.x;
  out.y = (1 - isB) * out.y - isB * (poseB.sin * edgesB[8 * faceB] + poseB.cos * edgesB[8 * faceB + 1]);
}

/**
 * Fills `depths` with how far `other` lies behind each face of `own`, and returns the face with the least. A few faces
 * are quickest tested all alike and without a branch: pruning costs more in mispredictions than it saves.
 */
function shallowestFace(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose, depths: Float64Array): number {
  // In the other's frame: the way from our origin to its own, and the rotation that takes our normals there.
  const x = otherPose.cos * (otherPose.x - ownPose.x) + otherPose.sin * (otherPose.y - ownPose.y);
  const y = otherPose.cos * (otherPose.y - ownPose.y) - otherPose.sin * (otherPose.x - ownPose.x);
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const phase = ownPose.phase - otherPose.phase + HALF_TURN;
  const { edges } = own.table;
  const { edges: otherEdges, buckets, shift } = other.table;
  const { count } = own;
  let best = 0;
  for (let face = 0; face < count; face++) {
    const at = face << 3;
    // Turning one normal into the other's frame is cheaper than turning all of its vertices into ours.
    const normalX = cos * edges[at] + sin * edges[at | 1];
    const normalY = cos * edges[at | 1] - sin * edges[at];
    const edge = buckets[(((edges[at | 3] | 0) + phase) & PHASE_MASK) >> shift] << 3;
    const middle = (otherEdges[edge | 4] + x) * normalX + (otherEdges[edge | 5] + y) * normalY;
    const depth = edges[at | 2] - middle + Math.abs(otherEdges[edge | 6] * normalX + otherEdges[edge | 7] * normalY);
    depths[face] = depth;
    best ^= (best ^ face) & -+(depth < depths[best]);
  }
  return best;
}
