import type { Manifold, ManifoldSide } from '../../2d/convex/manifold.js';
import { toSupportPoint } from '../../2d/shapes/support.js';
import { Scratch } from '../../2d/math/vector.js';
import type { Settings } from '../settings.js';

const probe = /* @__PURE__ */ new Scratch();

/** Two pieces with no thickness would cross without ever having a depth, so they are kept this many slops apart. */
export const SKIN = 2;

export function isBare({ a, b }: Manifold): boolean {
  return a.piece.hasThinPiece && b.piece.hasThinPiece;
}

export function isSharp({ piece, isCurved }: ManifoldSide): boolean {
  return !piece.isRound && !isCurved && piece.count > 1;
}

/** Whether two sharp corners catch by a hair, as those of a sliding crate and of the next crate below it do. */
export function isGraze({ a, b, points, count, x, y, depth }: Manifold, { slop }: Settings): boolean {
  const hair = Math.min(
    slop,
    a.piece.count > 2 ? 0.1 * a.piece.innerRadius : slop,
    b.piece.count > 2 ? 0.1 * b.piece.innerRadius : slop,
  );
  if (depth > hair || !isSharp(a) || !isSharp(b) || (a.face < 0 && b.face < 0)) return false;
  if (count === 2) return Math.abs(x * (points[1].y - points[0].y) - y * (points[1].x - points[0].x)) < hair;
  // One point is a corner on a face. It grazes if its whole piece lies beyond the face's end, to within the hair.
  const own = a.face >= 0 ? a : b;
  const other = own === a ? b : a;
  const { pose, piece, face } = own;
  for (let end = 0; end < 2; end++) {
    const sign = (own === a) === (end === 0) ? 1 : -1;
    const inwardX = -sign * y;
    const inwardY = sign * x;
    const cornerX = piece.points[2 * (face + end)];
    const cornerY = piece.points[2 * (face + end) + 1];
    const edgeX = pose.x + own.shiftX + (pose.cos * cornerX - pose.sin * cornerY);
    const edgeY = pose.y + own.shiftY + (pose.sin * cornerX + pose.cos * cornerY);
    if ((points[0].x - edgeX) * inwardX + (points[0].y - edgeY) * inwardY > hair) continue;
    const localX = (probe.x = other.pose.cos * inwardX + other.pose.sin * inwardY);
    const localY = (probe.y = other.pose.cos * inwardY - other.pose.sin * inwardX);
    toSupportPoint(other.piece, probe);
    const origin = (other.pose.x + other.shiftX - edgeX) * inwardX + (other.pose.y + other.shiftY - edgeY) * inwardY;
    if (origin + probe.x * localX + probe.y * localY < hair) return true;
  }
  return false;
}
