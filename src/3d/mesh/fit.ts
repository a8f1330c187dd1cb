// Fitting one oriented box to a run of triangles.
import { scratchArray } from '../../core/scratch.js';
import { alignWithEdge, spread, turnToPrincipal } from './frames.js';
import { AXES, HALVES, LINK, NODE_WORDS } from './tree.js';

/** A triangle, while a tree is built, is ten floats: its corners in the tree's space, and its area. */
export const RECORD = 10;
/** A box's axes are chosen from at most this many of its triangles, evenly spaced. Its sides hold them all. */
const SAMPLE = 32;
/** A triangle with this many times the mean area marks a modelled surface, whose edges make better axes. */
const DOMINANT = 6;
/** Two spreads within this share of each other leave the axes between them undecided. */
const ISOTROPIC = 0.02;

/** The least, then the greatest, coordinate along each axis of the frame last measured. */
export const extents = /* @__PURE__ */ scratchArray(6);
const rival = /* @__PURE__ */ new Float64Array(9);

/** Sets `extents` for every `step`th float of records[from..to), and returns half the area of that box. */
export function measure(records: Float32Array, from: number, to: number, step: number, frame: Float64Array): number {
  const xx = frame[0];
  const xy = frame[1];
  const xz = frame[2];
  const yx = frame[3];
  const yy = frame[4];
  const yz = frame[5];
  const zx = frame[6];
  const zy = frame[7];
  const zz = frame[8];
  let lowU = Infinity;
  let lowV = Infinity;
  let lowW = Infinity;
  let highU = -Infinity;
  let highV = -Infinity;
  let highW = -Infinity;
  for (let record = from; record < to; record += step) {
    for (let at = record; at < record + 9; at += 3) {
      const x = records[at];
      const y = records[at + 1];
      const z = records[at + 2];
      const u = xx * x + xy * y + xz * z;
      const v = yx * x + yy * y + yz * z;
      const w = zx * x + zy * y + zz * z;
      if (u < lowU) lowU = u;
      if (u > highU) highU = u;
      if (v < lowV) lowV = v;
      if (v > highV) highV = v;
      if (w < lowW) lowW = w;
      if (w > highW) highW = w;
    }
  }
  extents[0] = lowU;
  extents[1] = lowV;
  extents[2] = lowW;
  extents[3] = highU;
  extents[4] = highV;
  extents[5] = highW;
  const width = extents[3] - extents[0];
  const height = extents[4] - extents[1];
  return width * height + (width + height) * (extents[5] - extents[2]);
}

/** Widens `extents` to hold the boxes that lie some levels below a node. */
export function enclose(
  boxes: Float32Array,
  links: Int32Array,
  node: number,
  levels: number,
  frame: Float64Array,
): void {
  const link = links[node + LINK];
  if (link >= 0 && levels > 0) {
    enclose(boxes, links, link, levels - 1, frame);
    enclose(boxes, links, link + NODE_WORDS, levels - 1, frame);
    return;
  }
  for (let axis = 0; axis < 3; axis++) {
    const x = frame[3 * axis];
    const y = frame[3 * axis + 1];
    const z = frame[3 * axis + 2];
    const middle = x * boxes[node] + y * boxes[node + 1] + z * boxes[node + 2];
    let half = 0;
    for (let k = 0, at = node + AXES; k < 3; k++, at += 3) {
      half += boxes[node + HALVES + k] * Math.abs(x * boxes[at] + y * boxes[at + 1] + z * boxes[at + 2]);
    }
    if (middle - half < extents[axis]) extents[axis] = middle - half;
    if (middle + half > extents[3 + axis]) extents[3 + axis] = middle + half;
  }
}

/** The distance between sampled records. It is an odd number of them, since grids alternate two kinds of triangle. */
export function sampleStep(from: number, to: number): number {
  return RECORD * (Math.ceil((to - from) / (RECORD * SAMPLE)) | 1);
}

/** Turns `frame`, which starts as the parent's, to suit records[from..to). */
export function chooseFrame(records: Float32Array, from: number, to: number, frame: Float64Array): void {
  const step = sampleStep(from, to);
  const largest = measureSpread(records, from, to, step);
  expressIn(frame);
  turnToPrincipal(frame);
  const isUndecided = isNear(0, 1) || isNear(1, 2) || isNear(2, 0);
  if (largest < 0 && !isUndecided && to - from > 2 * RECORD) return;
  const guide = largest < 0 ? ~largest : largest;
  let least = measure(records, from, to, step, frame);
  for (let edge = 0; edge < 3; edge++) {
    if (!alignWithEdge(rival, records, guide, edge)) continue;
    const area = measure(records, from, to, step, rival);
    if (area >= least) continue;
    least = area;
    for (let i = 0; i < 9; i++) frame[i] = rival[i];
  }
}

function isNear(first: number, second: number): boolean {
  return Math.abs(spread[first] - spread[second]) <= ISOTROPIC * spread[first];
}

/**
 * Sets `spread` to the covariance of the sampled surface. Over one triangle, the mean of p pᵀ is a twelfth of the sum
 * of that product for each corner and for the corners' sum. Returns the largest record, complemented unless dominant.
 */
function measureSpread(records: Float32Array, from: number, to: number, step: number): number {
  // Measured from a corner, so that a small patch far from the centre keeps its digits.
  const originX = records[from];
  const originY = records[from + 1];
  const originZ = records[from + 2];
  let xx = 0;
  let yy = 0;
  let zz = 0;
  let yz = 0;
  let zx = 0;
  let xy = 0;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  let total = 0;
  let count = 0;
  let largest = from;
  for (let at = from; at < to; at += step, count++) {
    const area = records[at + 9];
    const ax = records[at] - originX;
    const ay = records[at + 1] - originY;
    const az = records[at + 2] - originZ;
    const bx = records[at + 3] - originX;
    const by = records[at + 4] - originY;
    const bz = records[at + 5] - originZ;
    const cx = records[at + 6] - originX;
    const cy = records[at + 7] - originY;
    const cz = records[at + 8] - originZ;
    const x = ax + bx + cx;
    const y = ay + by + cy;
    const z = az + bz + cz;
    xx += area * (x * x + ax * ax + bx * bx + cx * cx);
    yy += area * (y * y + ay * ay + by * by + cy * cy);
    zz += area * (z * z + az * az + bz * bz + cz * cz);
    yz += area * (y * z + ay * az + by * bz + cy * cz);
    zx += area * (z * x + az * ax + bz * bx + cz * cx);
    xy += area * (x * y + ax * ay + bx * by + cx * cy);
    sumX += area * x;
    sumY += area * y;
    sumZ += area * z;
    total += area;
    if (area > records[largest + 9]) largest = at;
  }
  const perArea = 1 / (12 * total);
  const meanX = 4 * sumX * perArea;
  const meanY = 4 * sumY * perArea;
  const meanZ = 4 * sumZ * perArea;
  spread[0] = xx * perArea - meanX * meanX;
  spread[1] = yy * perArea - meanY * meanY;
  spread[2] = zz * perArea - meanZ * meanZ;
  spread[3] = yz * perArea - meanY * meanZ;
  spread[4] = zx * perArea - meanZ * meanX;
  spread[5] = xy * perArea - meanX * meanY;
  return count > 12 && records[largest + 9] * count > DOMINANT * total ? largest : ~largest;
}

/** Rewrites `spread` from the tree's axes to a frame's. */
function expressIn(frame: Float64Array): void {
  for (let row = 0; row < 9; row += 3) {
    rival[row] = spread[0] * frame[row] + spread[5] * frame[row + 1] + spread[4] * frame[row + 2];
    rival[row + 1] = spread[5] * frame[row] + spread[1] * frame[row + 1] + spread[3] * frame[row + 2];
    rival[row + 2] = spread[4] * frame[row] + spread[3] * frame[row + 1] + spread[2] * frame[row + 2];
  }
  for (let axis = 0; axis < 3; axis++) {
    const own = 3 * axis;
    const next = axis === 2 ? 0 : own + 3;
    const last = axis === 0 ? 6 : own - 3;
    spread[axis] = rival[own] * frame[own] + rival[own + 1] * frame[own + 1] + rival[own + 2] * frame[own + 2];
    spread[3 + axis] =
      rival[next] * frame[last] + rival[next + 1] * frame[last + 1] + rival[next + 2] * frame[last + 2];
  }
}
