// Yes or no for two boxes, in straight runs of arithmetic with no square root.
import * as verdicts from '../../core/relation.js';
import { ROUNDOFF, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { BOX, type Convex } from '../shapes/convex.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const OVERLAPPING = verdicts.OVERLAPPING;
const SEPARATE = verdicts.SEPARATE;
const TOUCHING = verdicts.TOUCHING;

/** A box's share of the error in a margin, counted as in `setError`. */
const SIZE_ERROR = 512 * ROUNDOFF;
const POSITION_ERROR = 16 * ROUNDOFF;
const LEAST_ERROR = TINY_LENGTH;
/** A box is stout if each half size is this many errors. It then holds the grown box shrunk by `SHRUNK`. */
const STOUT = 1000;
const SHRUNK = 0.99;
/** A margin of grown boxes has their growth in it, along up to three axes each, as well as its own error. */
const GROWN_ERRORS = 4;
/** Twice the shortfall of all 15 axes, were each no worse than a gap of one error. */
const UNSURE_SHORTFALL = 60;

/**
 * Boxes that were tested lately, a record each: whose it is, the bounding sphere and the half sizes, both grown by the
 * error, and the axes. Engines box each double of an object, and gathering them from a pose and a shape would take
 * longer than the test. A box that has lost its record to another just writes it again.
 */
const RECORDS = 16384;
const FIELDS = 20;
const table = /* @__PURE__ */ new Float64Array(FIELDS * (RECORDS + 1));
/** Each field has its own view, all of one length, so that one bounds check serves a whole record. */
const field = (at: number): Float64Array => table.subarray(at, at + FIELDS * RECORDS);
const owners = /* @__PURE__ */ field(0);
const centerX = /* @__PURE__ */ field(1);
const centerY = /* @__PURE__ */ field(2);
const centerZ = /* @__PURE__ */ field(3);
const radii = /* @__PURE__ */ field(4);
const halfX = /* @__PURE__ */ field(5);
const halfY = /* @__PURE__ */ field(6);
const halfZ = /* @__PURE__ */ field(7);
const xAxisX = /* @__PURE__ */ field(8);
const xAxisY = /* @__PURE__ */ field(9);
const xAxisZ = /* @__PURE__ */ field(10);
const yAxisX = /* @__PURE__ */ field(11);
const yAxisY = /* @__PURE__ */ field(12);
const yAxisZ = /* @__PURE__ */ field(13);
const zAxisX = /* @__PURE__ */ field(14);
const zAxisY = /* @__PURE__ */ field(15);
const zAxisZ = /* @__PURE__ */ field(16);
/** Exactly how far it reaches from its centre along each world axis that it lies along: three fields. */
const spans = /* @__PURE__ */ field(17);
let lastSerial = 0;

/** A collider, as this module sees it. */
export interface Boxed {
  /** The alignment of its pose when its record was written, or -1 if it has changed since. */
  packing: number;
  /** Its number, from 1, if it is a box about its position; else 0. */
  serial: number;
  readonly convex: Convex | null;
  readonly pose: Pose;
}

/** The `serial` of a collider that takes on a shape. */
export function serialFor(convex: Convex | null, serial: number): number {
  const isBoxed = convex?.kind === BOX && convex.centerX === 0 && convex.centerY === 0 && convex.centerZ === 0;
  return isBoxed ? serial || ++lastSerial : 0;
}

const recordOf = (serial: number): number => FIELDS * (serial & (RECORDS - 1));

/** Writes a box's record. One that is not stout gets sizes of NaN, which settle nothing. */
function pack(box: Boxed): void {
  const { pose } = box;
  const { halfWidth, halfHeight, halfDepth, outerRadius } = box.convex as Convex;
  box.packing = pose.alignment;
  const to = recordOf(box.serial);
  const distance = Math.abs(pose.x) + Math.abs(pose.y) + Math.abs(pose.z);
  const error = SIZE_ERROR * (halfWidth + halfHeight + halfDepth) + POSITION_ERROR * distance + LEAST_ERROR;
  const least = STOUT * error;
  const growth = halfWidth > least && halfHeight > least && halfDepth > least ? error : NaN;
  centerX[to] = pose.x;
  centerY[to] = pose.y;
  centerZ[to] = pose.z;
  xAxisX[to] = pose.xx;
  xAxisY[to] = pose.yx;
  xAxisZ[to] = pose.zx;
  yAxisX[to] = pose.xy;
  yAxisY[to] = pose.yy;
  yAxisZ[to] = pose.zy;
  zAxisX[to] = pose.xz;
  zAxisY[to] = pose.yz;
  zAxisZ[to] = pose.zz;
  halfX[to] = halfWidth + growth;
  halfY[to] = halfHeight + growth;
  halfZ[to] = halfDepth + growth;
  spans[to] = Math.abs(pose.xx * halfWidth + pose.xy * halfHeight + pose.xz * halfDepth);
  spans[to + 1] = Math.abs(pose.yx * halfWidth + pose.yy * halfHeight + pose.yz * halfDepth);
  spans[to + 2] = Math.abs(pose.zx * halfWidth + pose.zy * halfHeight + pose.zz * halfDepth);
  radii[to] = outerRadius + 2 * error;
  owners[to] = box.serial;
}

/** The verdict of two boxes about their positions, if floats leave no doubt. Else null. */
export function guessBoxes(a: Boxed, b: Boxed): verdicts.Verdict | null {
  const first = recordOf(a.serial);
  const second = recordOf(b.serial);
  if (a.serial === 0 || b.serial === 0 || first === second) return null;
  if (a.packing < 0 || owners[first] !== a.serial) pack(a);
  if (b.packing < 0 || owners[second] !== b.serial) pack(b);
  const x = centerX[second] - centerX[first];
  const y = centerY[second] - centerY[first];
  const z = centerZ[second] - centerZ[first];
  const reach = radii[first] + radii[second];
  if (x * x + y * y + z * z > reach * reach) return SEPARATE;
  const shared = a.packing & b.packing;
  return shared === 0 ? guessByCenters(first, second, 0) : guessUpright(first, second, shared);
}

/**
 * For boxes that both lie along the world axes whose bits are set, as those in a stack do. Along those, the ends are
 * rounded as the vertices are, and one subtraction has the exact sign. Across them, it is as if the centres were level.
 */
function guessUpright(a: number, b: number, shared: number): verdicts.Verdict | null {
  let least = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    if (((shared >> axis) & 1) === 0) continue;
    const forth = centerX[a + axis] + spans[a + axis] - (centerX[b + axis] - spans[b + axis]);
    const back = centerX[b + axis] + spans[b + axis] - (centerX[a + axis] - spans[a + axis]);
    least = Math.min(least, forth, back);
  }
  if (least < 0) return SEPARATE;
  const across = shared === 7 ? OVERLAPPING : guessByCenters(a, b, shared);
  return across === OVERLAPPING && least === 0 ? TOUCHING : across;
}

/** Most pairs are settled on the line between the centres: their shadows on it are apart, or some of it is in both. */
function guessByCenters(a: number, b: number, level: number): verdicts.Verdict | null {
  const { abs } = Math;
  const ax = halfX[a];
  const ay = halfY[a];
  const az = halfZ[a];
  const bx = halfX[b];
  const by = halfY[b];
  const bz = halfZ[b];
  const x = level & 1 ? 0 : centerX[b] - centerX[a];
  const y = level & 2 ? 0 : centerY[b] - centerY[a];
  const z = level & 4 ? 0 : centerZ[b] - centerZ[a];
  const inAX = abs(xAxisX[a] * x + xAxisY[a] * y + xAxisZ[a] * z);
  const inAY = abs(yAxisX[a] * x + yAxisY[a] * y + yAxisZ[a] * z);
  const inAZ = abs(zAxisX[a] * x + zAxisY[a] * y + zAxisZ[a] * z);
  const inBX = abs(xAxisX[b] * x + xAxisY[b] * y + xAxisZ[b] * z);
  const inBY = abs(yAxisX[b] * x + yAxisY[b] * y + yAxisZ[b] * z);
  const inBZ = abs(zAxisX[b] * x + zAxisY[b] * y + zAxisZ[b] * z);
  const shadows = ax * inAX + ay * inAY + az * inAZ + (bx * inBX + by * inBY + bz * inBZ);
  if (x * x + y * y + z * z > shadows) return SEPARATE;
  // The line leaves each box at one over this of its length.
  const pastA = Math.max(inAX / ax, inAY / ay, inAZ / az);
  const pastB = Math.max(inBX / bx, inBY / by, inBZ / bz);
  return SHRUNK * (pastA + pastB) >= pastA * pastB ? OVERLAPPING : guessByAxes(a, b, level);
}

/** Cross products keep their own length here, so that of two parallel edges shows neither a gap nor an overlap. */
function guessByAxes(a: number, b: number, level: number): verdicts.Verdict | null {
  const { abs } = Math;
  const ax = halfX[a];
  const ay = halfY[a];
  const az = halfZ[a];
  const bx = halfX[b];
  const by = halfY[b];
  const bz = halfZ[b];
  const distance =
    abs(centerX[a]) + abs(centerY[a]) + abs(centerZ[a]) + (abs(centerX[b]) + abs(centerY[b]) + abs(centerZ[b]));
  const error = GROWN_ERRORS * (SIZE_ERROR * (ax + ay + az + (bx + by + bz)) + POSITION_ERROR * distance + LEAST_ERROR);
  const offsetX = level & 1 ? 0 : centerX[b] - centerX[a];
  const offsetY = level & 2 ? 0 : centerY[b] - centerY[a];
  const offsetZ = level & 4 ? 0 : centerZ[b] - centerZ[a];
  // The centre and the rotation of `b`, in the frame of `a`.
  const x = xAxisX[a] * offsetX + xAxisY[a] * offsetY + xAxisZ[a] * offsetZ;
  const y = yAxisX[a] * offsetX + yAxisY[a] * offsetY + yAxisZ[a] * offsetZ;
  const z = zAxisX[a] * offsetX + zAxisY[a] * offsetY + zAxisZ[a] * offsetZ;
  const xx = xAxisX[a] * xAxisX[b] + xAxisY[a] * xAxisY[b] + xAxisZ[a] * xAxisZ[b];
  const xy = xAxisX[a] * yAxisX[b] + xAxisY[a] * yAxisY[b] + xAxisZ[a] * yAxisZ[b];
  const xz = xAxisX[a] * zAxisX[b] + xAxisY[a] * zAxisY[b] + xAxisZ[a] * zAxisZ[b];
  const yx = yAxisX[a] * xAxisX[b] + yAxisY[a] * xAxisY[b] + yAxisZ[a] * xAxisZ[b];
  const yy = yAxisX[a] * yAxisX[b] + yAxisY[a] * yAxisY[b] + yAxisZ[a] * yAxisZ[b];
  const yz = yAxisX[a] * zAxisX[b] + yAxisY[a] * zAxisY[b] + yAxisZ[a] * zAxisZ[b];
  const zx = zAxisX[a] * xAxisX[b] + zAxisY[a] * xAxisY[b] + zAxisZ[a] * xAxisZ[b];
  const zy = zAxisX[a] * yAxisX[b] + zAxisY[a] * yAxisY[b] + zAxisZ[a] * yAxisZ[b];
  const zz = zAxisX[a] * zAxisX[b] + zAxisY[a] * zAxisY[b] + zAxisZ[a] * zAxisZ[b];

  // Each is an axis's overlap less the error. abs(m) - m is twice what m is short of 0, found without a branch.
  const faceAX = ax - error + bx * abs(xx) + (by * abs(xy) + bz * abs(xz)) - abs(x);
  const faceAY = ay - error + bx * abs(yx) + (by * abs(yy) + bz * abs(yz)) - abs(y);
  const faceAZ = az - error + bx * abs(zx) + (by * abs(zy) + bz * abs(zz)) - abs(z);
  const faceBX = bx - error + ax * abs(xx) + (ay * abs(yx) + az * abs(zx)) - abs(x * xx + y * yx + z * zx);
  const faceBY = by - error + ax * abs(xy) + (ay * abs(yy) + az * abs(zy)) - abs(x * xy + y * yy + z * zy);
  const faceBZ = bz - error + ax * abs(xz) + (ay * abs(yz) + az * abs(zz)) - abs(x * xz + y * yz + z * zz);
  let shortfall = abs(faceAX) - faceAX + (abs(faceAY) - faceAY) + (abs(faceAZ) - faceAZ);
  shortfall += abs(faceBX) - faceBX + (abs(faceBY) - faceBY) + (abs(faceBZ) - faceBZ);
  if (shortfall > UNSURE_SHORTFALL * error) return SEPARATE;
  if (level !== 0) return shortfall === 0 ? OVERLAPPING : null;

  const edgeXX = ay * abs(zx) + az * abs(yx) + (by * abs(xz) + bz * abs(xy)) - (abs(z * yx - y * zx) + error);
  const edgeXY = ay * abs(zy) + az * abs(yy) + (bz * abs(xx) + bx * abs(xz)) - (abs(z * yy - y * zy) + error);
  const edgeXZ = ay * abs(zz) + az * abs(yz) + (bx * abs(xy) + by * abs(xx)) - (abs(z * yz - y * zz) + error);
  shortfall += abs(edgeXX) - edgeXX + (abs(edgeXY) - edgeXY) + (abs(edgeXZ) - edgeXZ);
  const edgeYX = az * abs(xx) + ax * abs(zx) + (by * abs(yz) + bz * abs(yy)) - (abs(x * zx - z * xx) + error);
  const edgeYY = az * abs(xy) + ax * abs(zy) + (bz * abs(yx) + bx * abs(yz)) - (abs(x * zy - z * xy) + error);
  const edgeYZ = az * abs(xz) + ax * abs(zz) + (bx * abs(yy) + by * abs(yx)) - (abs(x * zz - z * xz) + error);
  shortfall += abs(edgeYX) - edgeYX + (abs(edgeYY) - edgeYY) + (abs(edgeYZ) - edgeYZ);
  const edgeZX = ax * abs(yx) + ay * abs(xx) + (by * abs(zz) + bz * abs(zy)) - (abs(y * xx - x * yx) + error);
  const edgeZY = ax * abs(yy) + ay * abs(xy) + (bz * abs(zx) + bx * abs(zz)) - (abs(y * xy - x * yy) + error);
  const edgeZZ = ax * abs(yz) + ay * abs(xz) + (bx * abs(zy) + by * abs(zx)) - (abs(y * xz - x * yz) + error);
  shortfall += abs(edgeZX) - edgeZX + (abs(edgeZY) - edgeZY) + (abs(edgeZZ) - edgeZZ);
  return shortfall === 0 ? OVERLAPPING : shortfall > UNSURE_SHORTFALL * error ? SEPARATE : null;
}
