// The separating axis test for two boxes: three faces each, and nine pairs of edges.
import { scratchArray } from '../../core/scratch.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as differences from './minkowski.js';
import * as pushes from './push.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const difference = differences.difference;
const push = pushes.push;
const { abs } = Math;

/** In the frame of `a`: row i, column j of the rotation of `b` at 3 * i + j; its centre; and both half sizes. */
const turn = /* @__PURE__ */ new Float64Array(9);
const center = /* @__PURE__ */ scratchArray(3);
const halfA = /* @__PURE__ */ scratchArray(3);
const halfB = /* @__PURE__ */ scratchArray(3);
/** The overlap on the axis of each pair of edges. */
const margins = /* @__PURE__ */ new Float64Array(9);

function loadBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  difference.load(a, poseA, b, poseB);
  difference.aimAtCenters();
  turn[0] = difference.xx;
  turn[1] = difference.xy;
  turn[2] = difference.xz;
  turn[3] = difference.yx;
  turn[4] = difference.yy;
  turn[5] = difference.yz;
  turn[6] = difference.zx;
  turn[7] = difference.zy;
  turn[8] = difference.zz;
  center[0] = difference.direction.x;
  center[1] = difference.direction.y;
  center[2] = difference.direction.z;
  halfA[0] = a.halfWidth;
  halfA[1] = a.halfHeight;
  halfA[2] = a.halfDepth;
  halfB[0] = b.halfWidth;
  halfB[1] = b.halfHeight;
  halfB[2] = b.halfDepth;
}

/** Sets `push` by the face normals, but for one of each box. An index of -1 leaves none out. */
function testFaces(poseA: Pose, poseB: Pose, skipA: number, skipB: number): void {
  let least = Infinity;
  let best = 0;
  for (let i = 0; i < 3; i++) {
    const reachB = halfB[0] * abs(turn[3 * i]) + halfB[1] * abs(turn[3 * i + 1]) + halfB[2] * abs(turn[3 * i + 2]);
    const margin = halfA[i] + reachB - abs(center[i]);
    if (margin < least && i !== skipA) {
      least = margin;
      best = i;
    }
  }
  let along = center[best];
  for (let j = 0; j < 3; j++) {
    const reachA = halfA[0] * abs(turn[j]) + halfA[1] * abs(turn[3 + j]) + halfA[2] * abs(turn[6 + j]);
    const offset = center[0] * turn[j] + center[1] * turn[3 + j] + center[2] * turn[6 + j];
    const margin = halfB[j] + reachA - abs(offset);
    if (margin < least && j !== skipB) {
      least = margin;
      best = 3 + j;
      along = offset;
    }
  }
  const sign = 1 - 2 * +(along < 0);
  const axis = best < 3 ? best : best - 3;
  push.depth = least;
  push.x = sign * +(axis === 0);
  push.y = sign * +(axis === 1);
  push.z = sign * +(axis === 2);
  (best < 3 ? poseA : poseB).rotate(push);
}

/**
 * Sets `push` to the least overlap on the 15 axes. Each cross product's parts are entries of the rotation, so it keeps
 * its accuracy as the edges turn parallel, and both shadows are taken on that very axis.
 */
export function testBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  loadBoxes(a, poseA, b, poseB);
  testFaces(poseA, poseB, -1, -1);
  if (push.depth < -push.wideGap - push.error) return;
  // A pair of edges must beat a face by more than rounding, so that resting boxes keep the face's normal.
  let least = push.depth - push.error / 64;
  let best = -1;
  for (let i = 0; i < 3; i++) {
    const u = i === 2 ? 0 : i + 1;
    const v = i === 0 ? 2 : i - 1;
    // Edge i of `a` crossed with edge j of `b` is (-vj, uj) along the other two axes of `a`.
    const u0 = turn[3 * u];
    const u1 = turn[3 * u + 1];
    const u2 = turn[3 * u + 2];
    const v0 = turn[3 * v];
    const v1 = turn[3 * v + 1];
    const v2 = turn[3 * v + 2];
    const halfU = halfA[u];
    const halfV = halfA[v];
    const centerU = center[u];
    const centerV = center[v];
    const cross01 = abs(u0 * v1 - v0 * u1);
    const cross12 = abs(u1 * v2 - v1 * u2);
    const cross20 = abs(u2 * v0 - v2 * u0);
    const reach0 = halfU * abs(v0) + halfV * abs(u0) + (halfB[1] * cross01 + halfB[2] * cross20);
    const reach1 = halfU * abs(v1) + halfV * abs(u1) + (halfB[2] * cross12 + halfB[0] * cross01);
    const reach2 = halfU * abs(v2) + halfV * abs(u2) + (halfB[0] * cross20 + halfB[1] * cross12);
    margins[3 * i] = (reach0 - abs(u0 * centerV - v0 * centerU)) / Math.sqrt(v0 * v0 + u0 * u0);
    margins[3 * i + 1] = (reach1 - abs(u1 * centerV - v1 * centerU)) / Math.sqrt(v1 * v1 + u1 * u1);
    margins[3 * i + 2] = (reach2 - abs(u2 * centerV - v2 * centerU)) / Math.sqrt(v2 * v2 + u2 * u2);
  }
  // Parallel edges have no axis, and give NaN or an infinity.
  for (let pair = 0; pair < 9; pair++) {
    if (!(margins[pair] < least && margins[pair] > -Infinity)) continue;
    least = margins[pair];
    best = pair;
  }
  if (best < 0) return;
  const j = best % 3;
  const x = best < 3 ? 0 : best < 6 ? turn[6 + j] : -turn[3 + j];
  const y = best < 3 ? -turn[6 + j] : best < 6 ? 0 : turn[j];
  const z = best < 3 ? turn[3 + j] : best < 6 ? -turn[j] : 0;
  const scale = (x * center[0] + y * center[1] + z * center[2] < 0 ? -1 : 1) / Math.sqrt(x * x + y * y + z * z);
  push.depth = least;
  push.x = x * scale;
  push.y = y * scale;
  push.z = z * scale;
  poseA.rotate(push);
}

/** The local axis that lies along a world axis. */
function axisAlong(pose: Pose, axis: number): number {
  const x = axis === 0 ? pose.xx : axis === 1 ? pose.yx : pose.zx;
  const y = axis === 0 ? pose.xy : axis === 1 ? pose.yy : pose.zy;
  return x !== 0 ? 0 : y !== 0 ? 1 : 2;
}

/** Two opposite corners of each box, placed as `vertices()` places them. */
const ends = /* @__PURE__ */ new Float64Array(12);

function placeEnds({ points }: Convex, pose: Pose, to: number): void {
  for (let at = 0; at <= 21; at += 21, to += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    ends[to] = pose.xx * x + pose.xy * y + pose.xz * z + pose.x;
    ends[to + 1] = pose.yx * x + pose.yy * y + pose.yz * z + pose.y;
    ends[to + 2] = pose.zx * x + pose.zy * y + pose.zz * z + pose.z;
  }
}

/** Lowers `push` to the overlap along a world axis that both boxes lie along. One subtraction keeps its sign exact. */
function lowerAlong(axis: number): void {
  const forth = Math.max(ends[axis], ends[3 + axis]) - Math.min(ends[6 + axis], ends[9 + axis]);
  const back = Math.max(ends[6 + axis], ends[9 + axis]) - Math.min(ends[axis], ends[3 + axis]);
  if (Math.min(forth, back) >= push.depth) return;
  const sign = back < forth ? -1 : 1;
  push.depth = Math.min(forth, back);
  push.x = axis === 0 ? sign : 0;
  push.y = axis === 1 ? sign : 0;
  push.z = axis === 2 ? sign : 0;
}

/**
 * For boxes that both lie along a world axis, as those in a stack or on a floor do. Returns whether the sign of
 * `push.depth` is exact, which it is, with no more arithmetic than usual, unless they are turned and side to side.
 */
export function testUprightBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
  const shared = poseA.alignment & poseB.alignment;
  placeEnds(a, poseA, 0);
  placeEnds(b, poseB, 6);
  if (shared === 7) {
    push.depth = Infinity;
    for (let axis = 0; axis < 3; axis++) lowerAlong(axis);
    return true;
  }
  const axis = shared & 1 ? 0 : shared & 2 ? 1 : 2;
  loadBoxes(a, poseA, b, poseB);
  testFaces(poseA, poseB, axisAlong(poseA, axis), axisAlong(poseB, axis));
  const isSure = abs(push.depth) > push.error;
  lowerAlong(axis);
  return isSure || push.depth < -push.error;
}
