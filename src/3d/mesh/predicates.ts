// Exact predicates, quick on the ties that meshes are full of. Points are named by the index of their x in one array.
import { orientation } from '../../core/planar.js';
import { orientation3 } from '../../core/spatial.js';
import { ROUNDOFF, TINY_LENGTH } from '../../core/tolerances.js';

/** A triple product of differences rounds by less than this fraction of the product of their sizes. */
const TRIPLE_ERROR = 10 * ROUNDOFF;
const UNDERFLOW = TINY_LENGTH * TINY_LENGTH;

const shadow = /* @__PURE__ */ new Float64Array(6);

function isSamePoint(points: Float64Array, p: number, q: number): boolean {
  return points[p] === points[q] && points[p + 1] === points[q + 1] && points[p + 2] === points[q + 2];
}

/** `sideOfPlane` plus 1 for each corner of one triangle against another, in two bits each, the first lowest. */
export function sidesOfPlane(points: Float64Array, plane: number, triangle: number): number {
  const x = points[plane];
  const y = points[plane + 1];
  const z = points[plane + 2];
  const ux = points[plane + 3] - x;
  const uy = points[plane + 4] - y;
  const uz = points[plane + 5] - z;
  const vx = points[plane + 6] - x;
  const vy = points[plane + 7] - y;
  const vz = points[plane + 8] - z;
  const normalX = uy * vz - uz * vy;
  const normalY = uz * vx - ux * vz;
  const normalZ = ux * vy - uy * vx;
  const error =
    TRIPLE_ERROR * (Math.abs(ux) + Math.abs(uy) + Math.abs(uz)) * (Math.abs(vx) + Math.abs(vy) + Math.abs(vz));
  let sides = 0;
  for (let shift = 0, at = triangle; shift < 6; shift += 2, at += 3) {
    const wx = points[at] - x;
    const wy = points[at + 1] - y;
    const wz = points[at + 2] - z;
    const volume = wx * normalX + wy * normalY + wz * normalZ;
    const isSure = Math.abs(volume) > error * (Math.abs(wx) + Math.abs(wy) + Math.abs(wz)) + UNDERFLOW;
    sides |= (isSure ? 2 * +(volume > 0) : sideOfPlane(points, plane, plane + 3, plane + 6, at) + 1) << shift;
  }
  return sides;
}

/** The sign of (q - p) × (r - p) · (s - p): 1 if s is in front of the triangle p, q, r, and 0 if in its plane. */
export function sideOfPlane(points: Float64Array, p: number, q: number, r: number, s: number): number {
  // Faces square to an axis and shared corners are the usual ties, and need no arithmetic.
  for (let k = 0; k < 3; k++) {
    const level = points[p + k];
    if (points[q + k] === level && points[r + k] === level && points[s + k] === level) return 0;
  }
  if (isSamePoint(points, s, p) || isSamePoint(points, s, q) || isSamePoint(points, s, r)) return 0;
  if (isSamePoint(points, p, q) || isSamePoint(points, q, r) || isSamePoint(points, r, p)) return 0;
  return orientation3(points, p, q, r, s);
}

/** The sign of one component of (q - p) × (r - p): how p, q, r turn when seen down that axis. */
export function turnAbout(points: Float64Array, axis: number, p: number, q: number, r: number): number {
  const u = axis === 2 ? 0 : axis + 1;
  const v = axis === 0 ? 2 : axis - 1;
  if (points[q + u] === points[r + u] && points[q + v] === points[r + v]) return 0;
  shadow[0] = points[p + u];
  shadow[1] = points[p + v];
  shadow[2] = points[q + u];
  shadow[3] = points[q + v];
  shadow[4] = points[r + u];
  shadow[5] = points[r + v];
  return orientation(shadow, 0, 2, 4);
}
