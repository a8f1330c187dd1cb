// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { roughPhase } from '../shapes/support-table.js';
import type { ConvexContext } from './context.js';
import type { Penetration } from './penetration.js';
import { collideLargePolygons } from './sat-walk.js';

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;
/** In `depths`, the faces of `b` start at this index. It is a power of two. */
const OF_B = 16;

/** One for each face. It is not in the context because V8 compiles in a constant array's address, and no user code runs here. */
const depths = /* @__PURE__ */ new Float64Array(2 * OF_B);

/** Finds the face of either shape with the least depth, or one with a gap wider than `out.maxGap`. */
export function collidePolygons(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  if (a.isPlump === true && b.isPlump === true) collideFacingFaces(a, poseA, b, poseB, context, out);
  else if (a.table.isSmall === true && b.table.isSmall === true) collideAllFaces(a, poseA, b, poseB, out);
  else collideLargePolygons(a, poseA, b, poseB, context, out);
}

/**
 * How far the other shape lies behind a face, given the other's edge that holds its deepest corner. In the other's
 * frame, x and y lead from our origin to its own, and `cos` and `sin` turn our normals there.
 */
function faceDepth(
  edges: number[],
  face: number,
  far: number[],
  farEdge: number,
  x: number,
  y: number,
  cos: number,
  sin: number,
): number {
  const at = face << 3;
  // Turning one normal into the other's frame is cheaper than turning all of its vertices into ours.
  const normalX = cos * edges[at] + sin * edges[at | 1];
  const normalY = cos * edges[at | 1] - sin * edges[at];
  const edge = farEdge << 3;
  const middle = (far[edge | 4] + x) * normalX + (far[edge | 5] + y) * normalY;
  return edges[at | 2] - middle + Math.abs(far[edge | 6] * normalX + far[edge | 7] * normalY);
}

/**
 * Starts with the two faces of each shape that look at the other, and goes outward two at a time. A face is at least as
 * deep as the inner circles are along its normal, which mostly rules out the rest after one round. Within a round
 * nothing branches on the data, since a misprediction costs as much as several faces.
 */
function collideFacingFaces(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  const toward = context.direction;
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const { table: tableA, count: countA } = a;
  const { table: tableB, count: countB } = b;
  const edgesA = tableA.edges;
  const edgesB = tableB.edges;
  const x = poseB.x - poseA.x;
  const y = poseB.y - poseA.y;
  const towardX = (toward.x = x + (cosB * b.centerX - sinB * b.centerY) - (cosA * a.centerX - sinA * a.centerY));
  const towardY = (toward.y = y + (sinB * b.centerX + cosB * b.centerY) - (sinA * a.centerX + cosA * a.centerY));
  const towardPhase = roughPhase(toward);
  const cos = cosA * cosB + sinA * sinB;
  const sin = cosA * sinB - sinA * cosB;
  const turn = poseA.phase - poseB.phase;
  const radii = a.radius + b.radius;
  // The next faces to test, on either side of those done.
  let highA = tableA.edgeAt(towardPhase - poseA.phase);
  let highB = tableB.edgeAt(towardPhase - poseB.phase + HALF_TURN);
  let lowA = before(highA, countA);
  let lowB = before(highB, countB);
  let best = highA;
  for (let done = 1, faceA = highA, faceB = highB; ; done++) {
    const farB = tableB.edgeAt((edgesA[(faceA << 3) | 3] | 0) + HALF_TURN + turn);
    const farA = tableA.edgeAt((edgesB[(faceB << 3) | 3] | 0) + HALF_TURN - turn);
    const depthA = faceDepth(edgesA, faceA, edgesB, farB, cosB * x + sinB * y, cosB * y - sinB * x, cos, sin);
    const depthB = faceDepth(edgesB, faceB, edgesA, farA, -(cosA * x + sinA * y), sinA * x - cosA * y, cos, -sin);
    depths[faceA] = depthA;
    depths[faceB | OF_B] = depthB;
    const better = faceA ^ ((faceA ^ (faceB | OF_B)) & -+(depthB < depthA));
    best ^= (best ^ better) & -+(depths[better] < depths[best]);
    if ((done & 1) === 1) {
      faceA = lowA;
      faceB = lowB;
      continue;
    }
    faceA = highA = after(highA, countA);
    faceB = highB = after(highB, countB);
    lowA = before(lowA, countA);
    lowB = before(lowB, countB);
    const limit = a.innerRadius + b.innerRadius - depths[best];
    const inAX = cosA * towardX + sinA * towardY;
    const inAY = cosA * towardY - sinA * towardX;
    const inBX = -(cosB * towardX + sinB * towardY);
    const inBY = sinB * towardX - cosB * towardY;
    const isDoneA =
      +(done >= countA) |
      (+(edgesA[lowA << 3] * inAX + edgesA[(lowA << 3) | 1] * inAY < limit) &
        +(edgesA[highA << 3] * inAX + edgesA[(highA << 3) | 1] * inAY < limit));
    const isDoneB =
      +(done >= countB) |
      (+(edgesB[lowB << 3] * inBX + edgesB[(lowB << 3) | 1] * inBY < limit) &
        +(edgesB[highB << 3] * inBX + edgesB[(highB << 3) | 1] * inBY < limit));
    if (((isDoneA & isDoneB) | +(depths[best] + radii < -out.maxGap)) !== 0) break;
  }
  const isB = +(best >= OF_B);
  const atA = (best & (isB - 1)) << 3;
  const atB = ((best - OF_B) & -isB) << 3;
  out.depth = depths[best] + radii;
  out.x =
    isB * (sinB * edgesB[atB | 1] - cosB * edgesB[atB]) + (1 - isB) * (cosA * edgesA[atA] - sinA * edgesA[atA | 1]);
  out.y =
    (1 - isB) * (sinA * edgesA[atA] + cosA * edgesA[atA | 1]) - isB * (sinB * edgesB[atB] + cosB * edgesB[atB | 1]);
}

function after(face: number, count: number): number {
  return (face + 1) & ((face + 1 - count) >> 31);
}

function before(face: number, count: number): number {
  return face - 1 + (count & ((face - 1) >> 31));
}

function collideAllFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  const radii = a.radius + b.radius;
  const faceA = shallowestFace(a, poseA, b, poseB);
  const depthA = depths[faceA] + radii;
  const edgesA = a.table.edges;
  out.depth = depthA;
  out.x = poseA.cos * edgesA[8 * faceA] - poseA.sin * edgesA[8 * faceA + 1];
  out.y = poseA.sin * edgesA[8 * faceA] + poseA.cos * edgesA[8 * faceA + 1];
  if (depthA < -out.maxGap) return;

  const faceB = shallowestFace(b, poseB, a, poseA);
  const depthB = depths[faceB] + radii;
  const edgesB = b.table.edges;
  // Either is the better half the time, so weights of 0 and 1 choose in place of a branch.
  const isB = +(depthB < depthA);
  out.depth = isB * depthB + (1 - isB) * depthA;
  out.x = isB * (poseB.sin * edgesB[8 * faceB + 1] - poseB.cos * edgesB[8 * faceB]) + (1 - isB) * out.x;
  out.y = (1 - isB) * out.y - isB * (poseB.sin * edgesB[8 * faceB] + poseB.cos * edgesB[8 * faceB + 1]);
}

/** Fills `depths` for all faces of `own`, and returns the face with the least. */
function shallowestFace(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose): number {
  const x = otherPose.cos * (otherPose.x - ownPose.x) + otherPose.sin * (otherPose.y - ownPose.y);
  const y = otherPose.cos * (otherPose.y - ownPose.y) - otherPose.sin * (otherPose.x - ownPose.x);
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const phase = ownPose.phase - otherPose.phase + HALF_TURN;
  const { edges } = own.table;
  const { count } = own;
  const { edges: far, buckets, shift } = other.table;
  let best = 0;
  for (let face = 0; face < count; face++) {
    const farEdge = buckets[(((edges[(face << 3) | 3] | 0) + phase) & PHASE_MASK) >> shift];
    const depth = (depths[face] = faceDepth(edges, face, far, farEdge, x, y, cos, sin));
    best ^= (best ^ face) & -+(depth < depths[best]);
  }
  return best;
}
