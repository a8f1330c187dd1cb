// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { roughPhase } from '../shapes/support-table.js';
import type { Penetration } from './penetration.js';
import { collideLargePolygons } from './sat-walk.js';

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;
/** In `depths`, the faces of `b` start at this index. It is a power of two. */
const OF_B = 16;

/** One for each face. It is not in the context because V8 compiles in a constant array's address, and no user code runs here. */
const depths = /* @__PURE__ */ new Float64Array(2 * OF_B);

/** Finds the face of either shape with the least depth, or one with a gap wider than `out.maxGap`. */
export function collidePolygons(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  if (a.table.isSmall === false || b.table.isSmall === false) return collideLargePolygons(a, poseA, b, poseB, out);
  const isPlump = a.isPlump === true && b.isPlump === true;
  const best = isPlump ? searchFacingFaces(a, poseA, b, poseB, out) : searchAllFaces(a, poseA, b, poseB, out);
  // Either shape has the best face half the time, so weights of 0 and 1 choose in place of a branch.
  const isB = +(best >= OF_B);
  const atA = (best & (isB - 1)) << 3;
  const atB = ((best - OF_B) & -isB) << 3;
  const edgesA = a.table.edges;
  const edgesB = b.table.edges;
  out.depth = depths[best] + (a.radius + b.radius);
  out.x =
    isB * (poseB.sin * edgesB[atB | 1] - poseB.cos * edgesB[atB]) +
    (1 - isB) * (poseA.cos * edgesA[atA] - poseA.sin * edgesA[atA | 1]);
  out.y =
    (1 - isB) * (poseA.sin * edgesA[atA] + poseA.cos * edgesA[atA | 1]) -
    isB * (poseB.sin * edgesB[atB] + poseB.cos * edgesB[atB | 1]);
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
 * nothing branches on the data, since a misprediction costs as much as several faces. Returns an index in `depths`.
 */
function searchFacingFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): number {
  const { maxGap, error } = out;
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const { table: tableA, count: countA } = a;
  const { table: tableB, count: countB } = b;
  const edgesA = tableA.edges;
  const edgesB = tableB.edges;
  const x = poseB.x - poseA.x;
  const y = poseB.y - poseA.y;
  const towardX = x + (cosB * b.centerX - sinB * b.centerY) - (cosA * a.centerX - sinA * a.centerY);
  const towardY = y + (sinB * b.centerX + cosB * b.centerY) - (sinA * a.centerX + cosA * a.centerY);
  const towardPhase = roughPhase(towardX, towardY);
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
    // Ties go by index, as in a world's kernel, so the order of this search must not decide them.
    const wins = +(depths[better] < depths[best]) | (+(depths[better] === depths[best]) & +(better < best));
    best ^= (best ^ better) & -wins;
    if ((done & 1) === 1) {
      faceA = lowA;
      faceB = lowB;
      continue;
    }
    faceA = highA = after(highA, countA);
    faceB = highB = after(highB, countB);
    lowA = before(lowA, countA);
    lowB = before(lowB, countB);
    const limit = a.innerRadius + b.innerRadius - depths[best] - error;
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
    if (((isDoneA & isDoneB) | +(depths[best] + radii < -maxGap)) !== 0) return best;
  }
}

function after(face: number, count: number): number {
  return (face + 1) & ((face + 1 - count) >> 31);
}

function before(face: number, count: number): number {
  return face - 1 + (count & ((face - 1) >> 31));
}

function searchAllFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose, { maxGap }: Penetration): number {
  const faceA = shallowestFace(a, poseA, b, poseB, 0);
  if (depths[faceA] + (a.radius + b.radius) < -maxGap) return faceA;
  const faceB = shallowestFace(b, poseB, a, poseA, OF_B);
  return faceA ^ ((faceA ^ faceB) & -+(depths[faceB] < depths[faceA]));
}

/** Fills `depths` from index `first` for all faces of `own`, and returns the index of the least. */
function shallowestFace(own: Convex, ownPose: Pose, other: Convex, otherPose: Pose, first: number): number {
  const x = otherPose.cos * (otherPose.x - ownPose.x) + otherPose.sin * (otherPose.y - ownPose.y);
  const y = otherPose.cos * (otherPose.y - ownPose.y) - otherPose.sin * (otherPose.x - ownPose.x);
  const cos = ownPose.cos * otherPose.cos + ownPose.sin * otherPose.sin;
  const sin = ownPose.cos * otherPose.sin - ownPose.sin * otherPose.cos;
  const phase = ownPose.phase - otherPose.phase + HALF_TURN;
  const { edges } = own.table;
  const { count } = own;
  const { edges: far, buckets, shift } = other.table;
  let best = first;
  for (let face = 0; face < count; face++) {
    // This is `faceDepth`, written out: V8 does not always inline it here, which costs thin polygons 4%.
    const at = face << 3;
    const normalX = cos * edges[at] + sin * edges[at | 1];
    const normalY = cos * edges[at | 1] - sin * edges[at];
    const edge = buckets[(((edges[at | 3] | 0) + phase) & PHASE_MASK) >> shift] << 3;
    const middle = (far[edge | 4] + x) * normalX + (far[edge | 5] + y) * normalY;
    const depth = edges[at | 2] - middle + Math.abs(far[edge | 6] * normalX + far[edge | 7] * normalY);
    depths[first | face] = depth;
    best ^= (best ^ (first | face)) & -+(depth < depths[best]);
  }
  return best;
}
