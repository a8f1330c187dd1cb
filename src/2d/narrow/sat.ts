// The separating axis test on two polygons or segments, in their own frames: no vertex is transformed.
import { PHASES, type Pose } from '../pose.js';
import type { Convex } from '../shapes/convex.js';
import { SMALL_COUNT } from '../shapes/directory.js';
import * as pushes from './push.js';
import { testLikelyFaces } from './sat-walk.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { push } = pushes;

const PHASE_MASK = PHASES - 1;
const HALF_TURN = PHASES / 2;

const margins = /* @__PURE__ */ new Float64Array(SMALL_COUNT);

/** Sets `push` to the face of either shape with the smallest margin, or to one with a wide gap. */
export function testFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  if (a.directory.isSmall === false || b.directory.isSmall === false) return testLikelyFaces(a, poseA, b, poseB);
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const x = poseB.x - poseA.x;
  const y = poseB.y - poseA.y;
  const cos = cosA * cosB + sinA * sinB;
  const sin = cosA * sinB - sinA * cosB;
  const turn = poseA.phase - poseB.phase;
  const radii = a.radius + b.radius;

  const faceA = shallowestFace(a, b, cosB * x + sinB * y, cosB * y - sinB * x, cos, sin, HALF_TURN + turn);
  const depthA = margins[faceA] + radii;
  const edgesA = a.directory.edges;
  push.depth = depthA;
  push.x = cosA * edgesA[8 * faceA] - sinA * edgesA[8 * faceA + 1];
  push.y = sinA * edgesA[8 * faceA] + cosA * edgesA[8 * faceA + 1];
  if (depthA < -push.wideGap) return;

  const faceB = shallowestFace(b, a, -(cosA * x + sinA * y), sinA * x - cosA * y, cos, -sin, HALF_TURN - turn);
  const depthB = margins[faceB] + radii;
  if (depthB >= depthA) return;
  const edgesB = b.directory.edges;
  push.depth = depthB;
  push.x = sinB * edgesB[8 * faceB + 1] - cosB * edgesB[8 * faceB];
  push.y = -(sinB * edgesB[8 * faceB] + cosB * edgesB[8 * faceB + 1]);
}

/**
 * Fills `margins` for the faces of `own`, and returns the smallest's number. (x, y) leads from its origin to the
 * other's in the other's frame; `cos` and `sin` turn a normal into that frame, and `phase` also reverses it.
 * A few faces are quickest tested all alike and without a branch: pruning costs more in wrong guesses than it saves.
 */
function shallowestFace(
  own: Convex,
  other: Convex,
  x: number,
  y: number,
  cos: number,
  sin: number,
  phase: number,
): number {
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
