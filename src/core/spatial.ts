// Exact predicates on points in space. Points are named by the index of their x in one flat array; y and z follow it.
import { type Arithmetic, exactSign } from './exact.js';
import { ROUNDOFF, TINY_LENGTH } from './tolerances.js';

const operands = /* @__PURE__ */ new Float64Array(32);

/** A triple product of differences rounds by less than this fraction of the sum of its terms' magnitudes. */
const TRIPLE_ERROR = 10 * ROUNDOFF;
/** More than underflow can lose, even times the largest coordinate. */
const UNDERFLOW = TINY_LENGTH * TINY_LENGTH;

/** Copies a vector's two ends to `operands`: six numbers from `to`, the tail first. */
export function loadSpan(points: Float64Array, tail: number, head: number, operands: Float64Array, to: number): void {
  for (let axis = 0; axis < 3; axis++) {
    operands[to + axis] = points[tail + axis];
    operands[to + 3 + axis] = points[head + axis];
  }
}

function tripleProduct<T>(math: Arithmetic<T>): T {
  const ax = math.difference(3, 0);
  const ay = math.difference(4, 1);
  const az = math.difference(5, 2);
  const bx = math.difference(9, 6);
  const by = math.difference(10, 7);
  const bz = math.difference(11, 8);
  const x = math.multiply(math.subtract(math.multiply(ay, bz), math.multiply(az, by)), math.difference(15, 12));
  const y = math.multiply(math.subtract(math.multiply(az, bx), math.multiply(ax, bz)), math.difference(16, 13));
  const z = math.multiply(math.subtract(math.multiply(ax, by), math.multiply(ay, bx)), math.difference(17, 14));
  return math.add(math.add(x, y), z);
}

/** The sign of (q - p) × (s - r) · (u - t). */
export function tripleSign(
  points: Float64Array,
  p: number,
  q: number,
  r: number,
  s: number,
  t: number,
  u: number,
): number {
  const ax = points[q] - points[p];
  const ay = points[q + 1] - points[p + 1];
  const az = points[q + 2] - points[p + 2];
  const bx = points[s] - points[r];
  const by = points[s + 1] - points[r + 1];
  const bz = points[s + 2] - points[r + 2];
  const cx = points[u] - points[t];
  const cy = points[u + 1] - points[t + 1];
  const cz = points[u + 2] - points[t + 2];
  const product = (ay * bz - az * by) * cx + (az * bx - ax * bz) * cy + (ax * by - ay * bx) * cz;
  const magnitude =
    (Math.abs(ay * bz) + Math.abs(az * by)) * Math.abs(cx) +
    (Math.abs(az * bx) + Math.abs(ax * bz)) * Math.abs(cy) +
    (Math.abs(ax * by) + Math.abs(ay * bx)) * Math.abs(cz);
  if (Math.abs(product) > TRIPLE_ERROR * magnitude + UNDERFLOW) return product > 0 ? 1 : -1;
  // Faces along the axes give a zero factor in every term.
  const hasX = cx !== 0 && ((ay !== 0 && bz !== 0) || (az !== 0 && by !== 0));
  const hasY = cy !== 0 && ((az !== 0 && bx !== 0) || (ax !== 0 && bz !== 0));
  if (!hasX && !hasY && !(cz !== 0 && ((ax !== 0 && by !== 0) || (ay !== 0 && bx !== 0)))) return 0;
  loadSpan(points, p, q, operands, 0);
  loadSpan(points, r, s, operands, 6);
  loadSpan(points, t, u, operands, 12);
  return exactSign(tripleProduct, operands);
}

/** 1 if `s` is on the side from which p, q, r look anticlockwise, -1 if on the other, 0 if all lie in one plane. */
export function orientation3(points: Float64Array, p: number, q: number, r: number, s: number): number {
  return tripleSign(points, p, q, p, r, p, s);
}
