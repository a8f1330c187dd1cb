// The separating axis test for two boxes: three faces each, and nine pairs of edges (Gottschalk, Lin and Manocha,
// 1996).
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { ConvexContext } from './context.js';
import type { Penetration } from './penetration.js';
import { joinCenters } from './round.js';

/**
 * Offsets in the context's table. In the frame of `a`: the rotation of `b` by rows, its centre, and the half sizes of
 * `a`. Then the overlap on each face of `a` and of `b`, and on each pair of edges before its axis is normalised.
 */
const CENTER = 9;
const HALF = 12;
const FACES = 15;
const EDGES = 21;

/** The minimum without a branch, which would be mispredicted half the time. It rounds by an ulp of the larger. */
function lesser(a: number, b: number): number {
  return 0.5 * (a + b - Math.abs(a - b));
}

/** Fills the table up to the faces, and sets `out.depth` to their least overlap. */
function listFaces(a: Convex, poseA: Pose, b: Convex, poseB: Pose, table: Float64Array, out: Penetration): void {
  const { abs } = Math;
  joinCenters(a, poseA, b, poseB, out);
  const x = (table[CENTER] = poseA.xx * out.x + poseA.yx * out.y + poseA.zx * out.z);
  const y = (table[CENTER + 1] = poseA.xy * out.x + poseA.yy * out.y + poseA.zy * out.z);
  const z = (table[CENTER + 2] = poseA.xz * out.x + poseA.yz * out.y + poseA.zz * out.z);
  const xx = poseA.xx * poseB.xx + poseA.yx * poseB.yx + poseA.zx * poseB.zx;
  const xy = poseA.xx * poseB.xy + poseA.yx * poseB.yy + poseA.zx * poseB.zy;
  const xz = poseA.xx * poseB.xz + poseA.yx * poseB.yz + poseA.zx * poseB.zz;
  const yx = poseA.xy * poseB.xx + poseA.yy * poseB.yx + poseA.zy * poseB.zx;
  const yy = poseA.xy * poseB.xy + poseA.yy * poseB.yy + poseA.zy * poseB.zy;
  const yz = poseA.xy * poseB.xz + poseA.yy * poseB.yz + poseA.zy * poseB.zz;
  const zx = poseA.xz * poseB.xx + poseA.yz * poseB.yx + poseA.zz * poseB.zx;
  const zy = poseA.xz * poseB.xy + poseA.yz * poseB.yy + poseA.zz * poseB.zy;
  const zz = poseA.xz * poseB.xz + poseA.yz * poseB.yz + poseA.zz * poseB.zz;
  const { halfWidth: ax, halfHeight: ay, halfDepth: az } = a;
  const { halfWidth: bx, halfHeight: by, halfDepth: bz } = b;
  table[0] = xx;
  table[1] = xy;
  table[2] = xz;
  table[3] = yx;
  table[4] = yy;
  table[5] = yz;
  table[6] = zx;
  table[7] = zy;
  table[8] = zz;
  table[HALF] = ax;
  table[HALF + 1] = ay;
  table[HALF + 2] = az;
  const faceAX = (table[FACES] = ax + (bx * abs(xx) + by * abs(xy) + bz * abs(xz)) - abs(x));
  const faceAY = (table[FACES + 1] = ay + (bx * abs(yx) + by * abs(yy) + bz * abs(yz)) - abs(y));
  const faceAZ = (table[FACES + 2] = az + (bx * abs(zx) + by * abs(zy) + bz * abs(zz)) - abs(z));
  const faceBX = (table[FACES + 3] = bx + (ax * abs(xx) + ay * abs(yx) + az * abs(zx)) - abs(x * xx + y * yx + z * zx));
  const faceBY = (table[FACES + 4] = by + (ax * abs(xy) + ay * abs(yy) + az * abs(zy)) - abs(x * xy + y * yy + z * zy));
  const faceBZ = (table[FACES + 5] = bz + (ax * abs(xz) + ay * abs(yz) + az * abs(zz)) - abs(x * xz + y * yz + z * zz));
  out.depth = lesser(lesser(lesser(faceAX, faceAY), faceAZ), lesser(lesser(faceBX, faceBY), faceBZ));
}

/**
 * Fills the rest of the table, and lowers `out.depth` to the least of it. Each cross product's parts are entries of the
 * rotation, so it keeps its accuracy as the edges turn parallel, and both boxes are projected on that very axis.
 */
function listEdges({ halfWidth, halfHeight, halfDepth }: Convex, table: Float64Array, out: Penetration): void {
  const { abs } = Math;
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
    const halfU = table[HALF + u];
    const halfV = table[HALF + v];
    const centerU = table[CENTER + u];
    const centerV = table[CENTER + v];
    const cross01 = abs(u0 * v1 - v0 * u1);
    const cross12 = abs(u1 * v2 - v1 * u2);
    const cross20 = abs(u2 * v0 - v2 * u0);
    const reach0 = halfU * abs(v0) + halfV * abs(u0) + (halfHeight * cross01 + halfDepth * cross20);
    const reach1 = halfU * abs(v1) + halfV * abs(u1) + (halfDepth * cross12 + halfWidth * cross01);
    const reach2 = halfU * abs(v2) + halfV * abs(u2) + (halfWidth * cross20 + halfHeight * cross12);
    const first = (table[EDGES + 3 * i] = reach0 - abs(u0 * centerV - v0 * centerU));
    const second = (table[EDGES + 3 * i + 1] = reach1 - abs(u1 * centerV - v1 * centerU));
    const third = (table[EDGES + 3 * i + 2] = reach2 - abs(u2 * centerV - v2 * centerU));
    out.depth = lesser(lesser(first, second), lesser(third, out.depth));
  }
}

/** Sets `out` to the listed face with the least overlap. */
function takeFace(table: Float64Array, poseA: Pose, poseB: Pose, out: Penetration): void {
  let best = 0;
  for (let face = 1; face < 6; face++) if (table[FACES + face] < table[FACES + best]) best = face;
  const axis = best < 3 ? best : best - 3;
  const along =
    best < 3
      ? table[CENTER + axis]
      : table[CENTER] * table[axis] + table[CENTER + 1] * table[3 + axis] + table[CENTER + 2] * table[6 + axis];
  const sign = 1 - 2 * +(along < 0);
  const pose = best < 3 ? poseA : poseB;
  out.depth = table[FACES + best];
  out.x = sign * (axis === 0 ? pose.xx : axis === 1 ? pose.xy : pose.xz);
  out.y = sign * (axis === 0 ? pose.yx : axis === 1 ? pose.yy : pose.yz);
  out.z = sign * (axis === 0 ? pose.zx : axis === 1 ? pose.zy : pose.zz);
}

/** Lowers `out` to the listed pair of edges with the least overlap. */
function takeEdges(table: Float64Array, poseA: Pose, out: Penetration): void {
  // A pair of edges must beat a face by more than rounding, so that resting boxes keep the face's normal.
  let least = out.depth - out.error / 64;
  let best = -1;
  for (let pair = 0; pair < 9; pair++) {
    const u = table[pair < 6 ? pair + 3 : pair - 6];
    const v = table[pair < 3 ? pair + 6 : pair - 3];
    const overlap = table[EDGES + pair] / Math.sqrt(v * v + u * u);
    // Parallel edges have no axis, and give NaN or an infinity.
    if (!(overlap < least && overlap > -Infinity)) continue;
    least = overlap;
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

/** Finds the least overlap on the 15 axes. */
export function collideBoxes(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { table }: ConvexContext,
  out: Penetration,
): void {
  listFaces(a, poseA, b, poseB, table, out);
  const isWide = out.depth < -out.maxGap - out.error;
  if (!isWide) listEdges(b, table, out);
  takeFace(table, poseA, poseB, out);
  if (!isWide) takeEdges(table, poseA, out);
}

/**
 * The verdict if floats leave no doubt of it, and else TOUCHING. It needs no normal and no square root: an axis that is
 * shorter than 1 only brings its overlap nearer to 0. `line` has the error, and serves as scratch.
 */
export function judgeBoxes(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  { table }: ConvexContext,
  line: Penetration,
): Verdict {
  joinCenters(a, poseA, b, poseB, line);
  const verdict = judgeOnLine(a, poseA, b, poseB, line);
  if (verdict !== TOUCHING || (poseA.alignment & poseB.alignment) !== 0) return verdict;
  listFaces(a, poseA, b, poseB, table, line);
  listEdges(b, table, line);
  return line.depth > line.error ? OVERLAPPING : line.depth < -line.error ? SEPARATE : TOUCHING;
}

/**
 * Most pairs are settled on the line between the centres, which is in `line`: their projections on it are apart, or
 * some of it is well inside both. TOUCHING means that it cannot tell.
 */
function judgeOnLine(a: Convex, poseA: Pose, b: Convex, poseB: Pose, line: Penetration): Verdict {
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
  // As a number, so that the caller has one branch to mispredict and not two.
  const ifApart = Math.imul(SEPARATE, +(x * x + y * y + z * z > reachA + reachB));
  if (!(a.halfWidth > error && a.halfHeight > error && a.halfDepth > error)) return ifApart as Verdict;
  if (!(b.halfWidth > error && b.halfHeight > error && b.halfDepth > error)) return ifApart as Verdict;
  // The line leaves each box, once that is shrunk by the error, at one over minus this of its length.
  const pastA = lesser(
    lesser(inAX / (error - a.halfWidth), inAY / (error - a.halfHeight)),
    inAZ / (error - a.halfDepth),
  );
  const pastB = lesser(
    lesser(inBX / (error - b.halfWidth), inBY / (error - b.halfHeight)),
    inBZ / (error - b.halfDepth),
  );
  return (ifApart + OVERLAPPING * +(pastA * pastB + pastA + pastB <= 0)) as Verdict;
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
    listFaces(a, poseA, b, poseB, table, out);
    table[FACES + axisAlong(poseA, axis)] = table[FACES + 3 + axisAlong(poseB, axis)] = Infinity;
    takeFace(table, poseA, poseB, out);
  }
  const isSure = Math.abs(out.depth) > out.error;
  placeDiagonal(a, poseA, table, 0);
  placeDiagonal(b, poseB, table, 6);
  for (let k = 0; k < 3; k++) if ((shared >> k) & 1) testWorldAxis(table, k, out);
  return isSure || out.depth < -out.error;
}
