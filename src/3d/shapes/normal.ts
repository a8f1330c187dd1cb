import { normalize, type Vector } from '../math/vector.js';

/** 2^27 + 1 splits a double into two halves whose products are exact. */
const SPLITTER = 134217729;
/** Each edge's x, y and z, then what their subtraction rounded off; then the cross product. */
const work = /* @__PURE__ */ new Float64Array(15);

function loadEdge(points: Float64Array, tail: number, head: number, to: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const end = points[head + axis];
    const start = points[tail + axis];
    const difference = end - start;
    const taken = end - difference;
    work[to + axis] = difference;
    work[to + 3 + axis] = end - (difference + taken) + (taken - start);
  }
}

/** Adds to `work[to]` what floats leave out of the product of two loaded coordinates. */
function addRemainder(first: number, second: number, sign: number, to: number): void {
  const a = work[first];
  const b = work[second];
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const lost = aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
  work[to] += sign * (lost + (a * work[second + 3] + work[first + 3] * b));
}

/**
 * The unit vector along (q - p) × (s - r), worked in twice the precision so that it is right for slivers too.
 * False if the two are parallel. Points are named by the index of their x.
 */
export function unitNormal(to: Vector, points: Float64Array, p: number, q: number, r: number, s: number): boolean {
  loadEdge(points, p, q, 0);
  loadEdge(points, r, s, 6);
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const last = (axis + 2) % 3;
    work[12 + axis] = 0;
    addRemainder(next, 6 + last, 1, 12 + axis);
    addRemainder(last, 6 + next, -1, 12 + axis);
    work[12 + axis] += work[next] * work[6 + last] - work[last] * work[6 + next];
  }
  to.x = work[12];
  to.y = work[13];
  to.z = work[14];
  return normalize(to);
}
