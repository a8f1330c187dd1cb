// The separating axis test for two boxes: three faces each, and nine pairs of edges (Gottschalk, Lin and Manocha, 1996).
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';
import type { Penetration } from './penetration.js';

/**
 * Offsets in the context's table. In the frame of `a`: the rotation of `b` by rows, its centre, and both half sizes.
 * Then the overlap on the axis of each pair of edges.
 */
const CENTER = 9;
const HALF_A = 12;
const HALF_B = 15;
const OVERLAPS = 18;

function loadBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose, { difference, table }: ConvexContext): Float64Array {
  difference.load(a, poseA, b, poseB);
  difference.aimAtCenters();
  const { pose } = difference;
  table[0] = pose.xx;
  table[1] = pose.xy;
  table[2] = pose.xz;
  table[3] = pose.yx;
  table[4] = pose.yy;
  table[5] = pose.yz;
  table[6] = pose.zx;
  table[7] = pose.zy;
  table[8] = pose.zz;
  table[CENTER] = difference.direction.x;
  table[CENTER + 1] = difference.direction.y;
  table[CENTER + 2] = difference.direction.z;
  table[HALF_A] = a.halfWidth;
  table[HALF_A + 1] = a.halfHeight;
  table[HALF_A + 2] = a.halfDepth;
  table[HALF_B] = b.halfWidth;
  table[HALF_B + 1] = b.halfHeight;
  table[HALF_B + 2] = b.halfDepth;
  return table;
}

/** Finds the least overlap on the face normals, but for one of each box. An index of -1 leaves none out. */
function testFaces(
  table: Float64Array,
  poseA: Pose,
  poseB: Pose,
  skipA: number,
  skipB: number,
  out: Penetration,
): void {
  const { abs } = Math;
  let least = Infinity;
  let best = 0;
  for (let i = 0; i < 3; i++) {
    const reachB =
      table[HALF_B] * abs(table[3 * i]) +
      table[HALF_B + 1] * abs(table[3 * i + 1]) +
      table[HALF_B + 2] * abs(table[3 * i + 2]);
    const overlap = table[HALF_A + i] + reachB - abs(table[CENTER + i]);
    if (overlap < least && i !== skipA) {
      least = overlap;
      best = i;
    }
  }
  let along = table[CENTER + best];
  for (let j = 0; j < 3; j++) {
    const x = table[j];
    const y = table[3 + j];
    const z = table[6 + j];
    const reachA = table[HALF_A] * abs(x) + table[HALF_A + 1] * abs(y) + table[HALF_A + 2] * abs(z);
    const offset = table[CENTER] * x + table[CENTER + 1] * y + table[CENTER + 2] * z;
    const overlap = table[HALF_B + j] + reachA - abs(offset);
    if (overlap < least && j !== skipB) {
      least = overlap;
      best = 3 + j;
      along = offset;
    }
  }
  const sign = 1 - 2 * +(along < 0);
  const axis = best < 3 ? best : best - 3;
  out.depth = least;
  out.x = sign * +(axis === 0);
  out.y = sign * +(axis === 1);
  out.z = sign * +(axis === 2);
  (best < 3 ? poseA : poseB).rotate(out);
}

/**
 * Finds the least overlap on the 15 axes. Each cross product's parts are entries of the rotation, so it keeps its
 * accuracy as the edges turn parallel, and both boxes are projected on that very axis.
 */
export function collideBoxes(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): void {
  const { abs } = Math;
  const table = loadBoxes(a, poseA, b, poseB, context);
  testFaces(table, poseA, poseB, -1, -1, out);
  if (out.depth < -out.maxGap - out.error) return;
  const { halfWidth, halfHeight, halfDepth } = b;
  for (let i = 0; i < 3; i++) {
    const u = i === 2 ? 0 : i + 1;
    const v = i === 0 ? 2 : i - 1;
    // Edge i of `a` crossed with edge j of `b` is (-vj, uj) along the other two axes of `a`.
    const u0 = table[3 * u];
    const u1 = table[3 * u + 1];
    const u2 = table[3 * u + 2];
    const v0 = table[3 * v];
    const v1 = table[3 * v + 1];
    const v2 = table[3 * v + 2];
    const halfU = table[HALF_A + u];
    const halfV = table[HALF_A + v];
    const centerU = table[CENTER + u];
    const centerV = table[CENTER + v];
    const cross01 = abs(u0 * v1 - v0 * u1);
    const cross12 = abs(u1 * v2 - v1 * u2);
    const cross20 = abs(u2 * v0 - v2 * u0);
    const reach0 = halfU * abs(v0) + halfV * abs(u0) + (halfHeight * cross01 + halfDepth * cross20);
    const reach1 = halfU * abs(v1) + halfV * abs(u1) + (halfDepth * cross12 + halfWidth * cross01);
    const reach2 = halfU * abs(v2) + halfV * abs(u2) + (halfWidth * cross20 + halfHeight * cross12);
    table[OVERLAPS + 3 * i] = (reach0 - abs(u0 * centerV - v0 * centerU)) / Math.sqrt(v0 * v0 + u0 * u0);
    table[OVERLAPS + 3 * i + 1] = (reach1 - abs(u1 * centerV - v1 * centerU)) / Math.sqrt(v1 * v1 + u1 * u1);
    table[OVERLAPS + 3 * i + 2] = (reach2 - abs(u2 * centerV - v2 * centerU)) / Math.sqrt(v2 * v2 + u2 * u2);
  }
  // A pair of edges must beat a face by more than rounding, so that resting boxes keep the face's normal.
  let least = out.depth - out.error / 64;
  let best = -1;
  for (let pair = 0; pair < 9; pair++) {
    // Parallel edges have no axis, and give NaN or an infinity.
    if (!(table[OVERLAPS + pair] < least && table[OVERLAPS + pair] > -Infinity)) continue;
    least = table[OVERLAPS + pair];
    best = pair;
  }
  if (best < 0) return;
  const j = best % 3;
  const x = best < 3 ? 0 : best < 6 ? table[6 + j] : -table[3 + j];
  const y = best < 3 ? -table[6 + j] : best < 6 ? 0 : table[j];
  const z = best < 3 ? table[3 + j] : best < 6 ? -table[j] : 0;
  const along = x * table[CENTER] + y * table[CENTER + 1] + z * table[CENTER + 2];
  const scale = (along < 0 ? -1 : 1) / Math.sqrt(x * x + y * y + z * z);
  out.depth = least;
  out.x = x * scale;
  out.y = y * scale;
  out.z = z * scale;
  poseA.rotate(out);
}

/**
 * Most pairs are settled on the line between the centres, which is in `line`: their projections on it are apart, or
 * some of it is well inside both. TOUCHING means that it cannot tell.
 */
export function judgeBoxesOnLine(a: Convex, poseA: Pose, b: Convex, poseB: Pose, line: Penetration): Verdict {
  const { abs } = Math;
  const { x, y, z, error } = line;
  const inAX = abs(poseA.xx * x + poseA.yx * y + poseA.zx * z);
  const inAY = abs(poseA.xy * x + poseA.yy * y + poseA.zy * z);
  const inAZ = abs(poseA.xz * x + poseA.yz * y + poseA.zz * z);
  const inBX = abs(poseB.xx * x + poseB.yx * y + poseB.zx * z);
  const inBY = abs(poseB.xy * x + poseB.yy * y + poseB.zy * z);
  const inBZ = abs(poseB.xz * x + poseB.yz * y + poseB.zz * z);
  const reachA = (a.halfWidth + error) * inAX + (a.halfHeight + error) * inAY + (a.halfDepth + error) * inAZ;
  const reachB = b.halfWidth * inBX + b.halfHeight * inBY + b.halfDepth * inBZ;
  if (x * x + y * y + z * z > reachA + reachB) return SEPARATE;
  // The share of the line that is in each box, once that is shrunk by the error.
  const shareA = Math.min((a.halfWidth - error) / inAX, (a.halfHeight - error) / inAY, (a.halfDepth - error) / inAZ);
  const shareB = Math.min((b.halfWidth - error) / inBX, (b.halfHeight - error) / inBY, (b.halfDepth - error) / inBZ);
  return shareA + shareB > 1 && shareA > 0 && shareB > 0 ? OVERLAPPING : TOUCHING;
}

/** The local axis that lies along a world axis. */
function axisAlong(pose: Pose, axis: number): number {
  const x = axis === 0 ? pose.xx : axis === 1 ? pose.yx : pose.zx;
  const y = axis === 0 ? pose.xy : axis === 1 ? pose.yy : pose.zy;
  return x !== 0 ? 0 : y !== 0 ? 1 : 2;
}

/** Writes two opposite corners of a box, placed as `vertices()` places them. */
function placeDiagonal({ points }: Convex, pose: Pose, ends: Float64Array, to: number): void {
  for (let at = 0; at <= 21; at += 21, to += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    ends[to] = pose.xx * x + pose.xy * y + pose.xz * z + pose.x;
    ends[to + 1] = pose.yx * x + pose.yy * y + pose.yz * z + pose.y;
    ends[to + 2] = pose.zx * x + pose.zy * y + pose.zz * z + pose.z;
  }
}

/** Lowers `out` to the overlap along a world axis that both boxes lie along. One subtraction keeps its sign exact. */
function testWorldAxis(ends: Float64Array, axis: number, out: Penetration): void {
  const forth = Math.max(ends[axis], ends[3 + axis]) - Math.min(ends[6 + axis], ends[9 + axis]);
  const back = Math.max(ends[6 + axis], ends[9 + axis]) - Math.min(ends[axis], ends[3 + axis]);
  if (Math.min(forth, back) >= out.depth) return;
  const sign = back < forth ? -1 : 1;
  out.depth = Math.min(forth, back);
  out.x = axis === 0 ? sign : 0;
  out.y = axis === 1 ? sign : 0;
  out.z = axis === 2 ? sign : 0;
}

/**
 * For boxes that share a world axis, as those in a stack or on a floor do. Returns whether the sign of the depth is
 * exact, which it is, with no more arithmetic than usual, unless they are turned and touch side to side.
 */
export function collideAlignedBoxes(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  context: ConvexContext,
  out: Penetration,
): boolean {
  const { table } = context;
  const shared = poseA.alignment & poseB.alignment;
  const axis = shared & 1 ? 0 : shared & 2 ? 1 : 2;
  out.depth = Infinity;
  if (shared !== 7) {
    testFaces(
      loadBoxes(a, poseA, b, poseB, context),
      poseA,
      poseB,
      axisAlong(poseA, axis),
      axisAlong(poseB, axis),
      out,
    );
  }
  const isSure = Math.abs(out.depth) > out.error;
  placeDiagonal(a, poseA, table, 0);
  placeDiagonal(b, poseB, table, 6);
  for (let k = 0; k < 3; k++) if ((shared >> k) & 1) testWorldAxis(table, k, out);
  return isSure || out.depth < -out.error;
}
