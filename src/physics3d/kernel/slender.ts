// A tall body's points lie so close that each sees little of its tilt, and solved one by one they would set it rocking.
// So its load is first spread over all of them at once.
import { nearestGap } from '../../dynamics/kernel/manifolds.js';
import type { ContactConstraint } from '../../dynamics/kernel/records.js';
import { SLOP } from '../../dynamics/kernel/tolerances.js';
import type { Matrix } from './algebra.js';
import { type ContactRow, pointOf, type WideTilt } from './contact-row.js';

/** A row is slender if a point's push tilts its bodies less than this share of how it parts them. */
const SLENDER = 0.3;

/** Points in a line give a singular matrix, which a trace on its diagonal mends. */
function storeInverse(out: WideTilt, uu: number, uv: number, vv: number): void {
  const trace = 1e-9 * (uu + vv);
  const factor = 1 / ((uu + trace) * (vv + trace) - uv * uv);
  out.uu = factor * (vv + trace);
  out.uv = -factor * uv;
  out.vv = factor * (uu + trace);
}

/** `tilt` is how the speed at the centre and the rates of tilt answer a push and two torques. */
export function balanceIfSlender(row: ContactRow, constraint: ContactConstraint, tilt: Matrix): void {
  const { count, points } = constraint.manifold;
  const farthest = nearestGap(constraint.manifold) + SLOP * constraint.unit;
  let uu: number = 0;
  let uv: number = 0;
  let vv: number = 0;
  for (let i = 0; i < count; i++) {
    const { leverU, leverV } = pointOf(row, i);
    if (points[i].gap > farthest) return;
    uu += leverU * leverU;
    uv += leverU * leverV;
    vv += leverV * leverV;
  }
  // The rates of tilt that a slope of the load causes. Their lesser eigenvalue is about the determinant over the trace.
  const uOnU = tilt.yy * uu + tilt.yz * uv;
  const vOnU = tilt.yy * uv + tilt.yz * vv;
  const uOnV = tilt.yz * uu + tilt.zz * uv;
  const vOnV = tilt.yz * uv + tilt.zz * vv;
  const weakest = count === 2 ? uOnU + vOnV : (uOnU * vOnV - vOnU * uOnV) / (uOnU + vOnV);
  if (!(uOnU + vOnV > 1e-9 * tilt.xx && weakest < SLENDER * count * tilt.xx)) return;
  const { softness } = row;
  storeInverse(row.slopeByTorque, uu, uv, vv);
  storeInverse(
    row.slopeBySpeed,
    uu * (uOnU + softness) + uv * uOnV,
    uu * vOnU + uv * (vOnV + softness),
    uv * vOnU + vv * (vOnV + softness),
  );
  for (let i = 0; i < count; i++) pointOf(row, i).share = 1 / count;
}
