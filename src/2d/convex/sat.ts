// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { SMALL_COUNT } from '../shapes/support-table.js';
import * as pushes from './separation.js';
import { testLikelyFaces } from './sat-walk.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const push = pushes.push;

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;

const margins = /* @__PURE__ */ new Float64Array(SMALL_COUNT);
/** In the other shape's frame: x and y from our origin to its own, and the cosine and sine that turn our normals there. */
const frame = /* @__PURE__ */ new Float64Array(4);

/** Sets `push` to the face of either shape with the smallest margin, or to one with a wide gap. */
export function testFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  if (a.directory.isSmall === false || b.directory.isSmall === false) return testLikelyFaces(a, poseA, b, poseB);
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const x = poseB.x - poseA.x;
  const y = poseB.y - poseA.y;
  frame[0] = cosB * x + sinB * y;
  frame[1] = cosB * y - sinB * x;
  frame[2] = cosA * cosB + sinA * sinB;
  frame[3] = cosA * sinB - sinA * cosB;
  const turn = poseA.phase - poseB.phase;
  const radii = a.radius + b.radius;

  const faceA = shallowestFace(a, b, HALF_TURN + turn);
  const depthA = margins[faceA] + radii;
  const edgesA = a.directory.edges;
  push.depth = depthA;
  push.x = cosA * edgesA[8 * faceA] - sinA * edgesA[8 * faceA + 1];
  push.y = sinA * edgesA[8 * faceA] + cosA * edgesA[8 * faceA + 1];
  if (depthA < -push.wideGap) return;

  frame[0] = -(cosA * x + sinA * y);
  frame[1] = sinA * x - cosA * y;
  frame[3] = -frame[3];
  const faceB = shallowestFace(b, a, HALF_TURN - turn);
  const depthB = margins[faceB] + radii;
  const edgesB = b.directory.edges;
  // Either is the better half the time, so weights of 0 and 1 choose in place of a branch.
  const isB = +(depthB < depthA);
  push.depth = isB * depthB + (1 - isB) * depthA;
  push.x = isB * (sinB * edgesB[8 * faceB + 1] - cosB * edgesB[8 * faceB]) + (1 - isB) * push.x;
  push.y = (1 - isB) * push.y - isB * (sinB * edgesB[8 * faceB] + cosB * edgesB[8 * faceB + 1]);
}

/**
 * Fills `margins` for the faces of `own`, and returns the smallest's number. `phase` reverses a normal and turns it into
 * the other's frame. A few faces are quickest tested all alike and without a branch: pruning costs more in wrong guesses.
 */
function shallowestFace(own: Convex, other: Convex, phase: number): number {
  const x = frame[0];
  const y = frame[1];
  const cos = frame[2];
  const sin = frame[3];
  const { edges } = own.directory;
  const { edges: otherEdges, table, shift } = other.directory;
  const { count } = own;
  let best = 0;
  for (let face = 0; face < count; face++) {
    const at = face << 3;
    // Turning one normal into the other's frame is cheaper than turning all of its vertices into ours.
    const normalX = cos * edges[at] + sin * edges[at | 1];
    const normalY = cos * edges[at | 1] - sin * edges[at];
    const edge = table[(((edges[at | 3] | 0) + phase) & PHASE_MASK) >> shift] << 3;
    const middle = (otherEdges[edge | 4] + x) * normalX + (otherEdges[edge | 5] + y) * normalY;
    const margin = edges[at | 2] - middle + Math.abs(otherEdges[edge | 6] * normalX + otherEdges[edge | 7] * normalY);
    margins[face] = margin;
    best ^= (best ^ face) & -+(margin < margins[best]);
  }
  return best;
}
