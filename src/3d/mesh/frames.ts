// Ways to choose the axes of an OBB. A frame is three orthonormal rows in nine doubles, and a covariance is the
// symmetric matrix xx, yy, zz, yz, zx, xy.

/** Jacobi's method stops once the entries off the diagonal are about this share of those on it. */
const CONVERGED = 1e-4;
const MOST_SWEEPS = 6;

/**
 * Turns a frame to the principal axes of a covariance by Jacobi's method, and leaves the variances along them in the
 * covariance. The frame keeps its axes wherever the covariance favours none.
 */
export function turnToPrincipal(frame: Float64Array, covariance: Float64Array, scratch: Float64Array): void {
  for (let row = 0; row < 9; row += 3) {
    scratch[row] = covariance[0] * frame[row] + covariance[5] * frame[row + 1] + covariance[4] * frame[row + 2];
    scratch[row + 1] = covariance[5] * frame[row] + covariance[1] * frame[row + 1] + covariance[3] * frame[row + 2];
    scratch[row + 2] = covariance[4] * frame[row] + covariance[3] * frame[row + 1] + covariance[2] * frame[row + 2];
  }
  for (let axis = 0; axis < 3; axis++) {
    const own = 3 * axis;
    const next = axis === 2 ? 0 : own + 3;
    const last = axis === 0 ? 6 : own - 3;
    covariance[axis] =
      scratch[own] * frame[own] + scratch[own + 1] * frame[own + 1] + scratch[own + 2] * frame[own + 2];
    covariance[3 + axis] =
      scratch[next] * frame[last] + scratch[next + 1] * frame[last + 1] + scratch[next + 2] * frame[last + 2];
  }
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    rotate(frame, covariance, 0, 1, 2);
    rotate(frame, covariance, 1, 2, 0);
    rotate(frame, covariance, 2, 0, 1);
    const skew = Math.abs(covariance[3]) + Math.abs(covariance[5]);
    if (skew <= 30 * CONVERGED * Math.abs(covariance[0] + covariance[1] + covariance[2])) return;
  }
}

/** Turns two rows of a frame about the third, so that the covariance between them vanishes. */
function rotate(frame: Float64Array, covariance: Float64Array, p: number, q: number, third: number): void {
  const between = covariance[3 + third];
  const gap = covariance[q] - covariance[p];
  if (Math.abs(between) <= CONVERGED * (Math.abs(gap) + CONVERGED * (covariance[p] + covariance[q]))) return;
  const root = Math.sqrt(gap * gap + 4 * between * between);
  if (!(root > 0)) return;
  const tangent = (2 * between) / (gap < 0 ? gap - root : gap + root);
  const cos = 1 / Math.sqrt(1 + tangent * tangent);
  const sin = tangent * cos;
  covariance[p] -= tangent * between;
  covariance[q] += tangent * between;
  covariance[3 + third] = 0;
  const withP = covariance[3 + q];
  const withQ = covariance[3 + p];
  covariance[3 + q] = cos * withP - sin * withQ;
  covariance[3 + p] = sin * withP + cos * withQ;
  for (let k = 0; k < 3; k++) {
    const first = frame[3 * p + k];
    const second = frame[3 * q + k];
    frame[3 * p + k] = cos * first - sin * second;
    frame[3 * q + k] = sin * first + cos * second;
  }
}

/** Sets a frame to an edge of the triangle at `corners[at]`, the direction across it and the normal. False for a sliver. */
export function alignWithEdge(
  frame: Float64Array,
  points: Float32Array,
  corners: Uint32Array,
  at: number,
  edge: number,
): boolean {
  const from = 3 * corners[at + edge];
  const to = 3 * corners[at + ((edge + 1) % 3)];
  const apex = 3 * corners[at + ((edge + 2) % 3)];
  let ux = points[to] - points[from];
  let uy = points[to + 1] - points[from + 1];
  let uz = points[to + 2] - points[from + 2];
  const length = Math.sqrt(ux * ux + uy * uy + uz * uz);
  ux /= length;
  uy /= length;
  uz /= length;
  let vx = points[apex] - points[from];
  let vy = points[apex + 1] - points[from + 1];
  let vz = points[apex + 2] - points[from + 2];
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
