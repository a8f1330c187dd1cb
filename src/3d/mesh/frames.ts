// Ways to choose the axes of a box. A frame is three unit rows in nine doubles.
import { scratchArray } from '../../core/scratch.js';

/** Jacobi's method stops once the spread off the diagonal is this share of the spread on it. */
const CONVERGED = 1e-4;
const MOST_SWEEPS = 6;

/** The spread of a surface in some frame: the symmetric matrix xx, yy, zz, then yz, zx, xy. */
export const spread = /* @__PURE__ */ scratchArray(6);

/** Turns two rows of a frame about the third, so that the spread between them vanishes. */
function rotate(frame: Float64Array, p: number, q: number, third: number): void {
  const between = spread[3 + third];
  const gap = spread[q] - spread[p];
  if (Math.abs(between) <= CONVERGED * (Math.abs(gap) + CONVERGED * (spread[p] + spread[q]))) return;
  const root = Math.sqrt(gap * gap + 4 * between * between);
  if (!(root > 0)) return;
  const tangent = (2 * between) / (gap < 0 ? gap - root : gap + root);
  const cos = 1 / Math.sqrt(1 + tangent * tangent);
  const sin = tangent * cos;
  spread[p] -= tangent * between;
  spread[q] += tangent * between;
  spread[3 + third] = 0;
  const withP = spread[3 + q];
  const withQ = spread[3 + p];
  spread[3 + q] = cos * withP - sin * withQ;
  spread[3 + p] = sin * withP + cos * withQ;
  for (let k = 0; k < 3; k++) {
    const first = frame[3 * p + k];
    const second = frame[3 * q + k];
    frame[3 * p + k] = cos * first - sin * second;
    frame[3 * q + k] = sin * first + cos * second;
  }
}

/**
 * Turns a frame to the principal axes of `spread`, which is given in that frame. Starting from the parent's frame
 * takes fewer turns, and keeps its axes wherever the spread favours none.
 */
export function turnToPrincipal(frame: Float64Array): void {
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    rotate(frame, 0, 1, 2);
    rotate(frame, 1, 2, 0);
    rotate(frame, 2, 0, 1);
    const skew = Math.abs(spread[3]) + Math.abs(spread[5]);
    if (skew <= 30 * CONVERGED * (spread[0] + spread[1] + spread[2])) return;
  }
}

/** Sets a frame to one edge of the triangle at `at`, the direction across it, and the normal. False if it is flat. */
export function alignWithEdge(frame: Float64Array, corners: Float32Array, at: number, edge: number): boolean {
  const from = at + 3 * edge;
  const to = at + 3 * ((edge + 1) % 3);
  const apex = at + 3 * ((edge + 2) % 3);
  let ux = corners[to] - corners[from];
  let uy = corners[to + 1] - corners[from + 1];
  let uz = corners[to + 2] - corners[from + 2];
  const length = Math.sqrt(ux * ux + uy * uy + uz * uz);
  ux /= length;
  uy /= length;
  uz /= length;
  let vx = corners[apex] - corners[from];
  let vy = corners[apex + 1] - corners[from + 1];
  let vz = corners[apex + 2] - corners[from + 2];
  const along = vx * ux + vy * uy + vz * uz;
  vx -= along * ux;
  vy -= along * uy;
  vz -= along * uz;
  const height = Math.sqrt(vx * vx + vy * vy + vz * vz);
  if (!(height > 1e-6 * Math.abs(along))) return false;
  frame[0] = ux;
  frame[1] = uy;
  frame[2] = uz;
  frame[3] = vx /= height;
  frame[4] = vy /= height;
  frame[5] = vz /= height;
  frame[6] = uy * vz - uz * vy;
  frame[7] = uz * vx - ux * vz;
  frame[8] = ux * vy - uy * vx;
  return true;
}
