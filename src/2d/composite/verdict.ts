// The narrow phase for any two geometries, whether one piece or many.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { collideConvex } from '../convex/pair.js';
import { PieceWalk } from './walk.js';
import { chooseTouchNormal, pushOut } from './push-out.js';
import { push } from '../convex/separation.js';
import { isSealed } from './thin-pieces.js';
import { measureSeparation } from '../convex/distance.js';

/** The pair of pieces that decided the last question. */
export const deciding = { a: 0, b: 0 };
const walk = /* @__PURE__ */ new PieceWalk();

export function meets(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  for (walk.start(a, poseA, b, poseB); walk.next();) {
    if (collideConvex(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB) === SEPARATE) continue;
    deciding.a = walk.pieceA;
    deciding.b = walk.pieceB;
    return true;
  }
  return false;
}

/** The exact verdict. If `isDeepest`, `push` and `deciding` are left at the deepest pair of pieces. */
export function judge(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, isDeepest: boolean): Verdict {
  let depth = -1;
  let x = 0;
  let y = 0;
  for (walk.start(a, poseA, b, poseB); walk.next();) {
    const verdict = collideConvex(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB);
    if (verdict === OVERLAPPING && !isDeepest) return verdict;
    if (verdict === SEPARATE || push.depth <= depth) continue;
    ({ depth, x, y } = push);
    deciding.a = walk.pieceA;
    deciding.b = walk.pieceB;
  }
  if (depth < 0) return SEPARATE;
  const verdict = depth > 0 || isSealed(a, poseA, b, poseB, true) ? OVERLAPPING : TOUCHING;
  push.depth = depth;
  push.x = x;
  push.y = y;
  return verdict;
}

/** Whether they meet. If so, `push` is the shortest one that frees the whole shapes. */
export function collidePieces(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  const verdict = judge(a, poseA, b, poseB, true);
  if (verdict === SEPARATE) return false;
  if (verdict === TOUCHING || !pushOut(a, poseA, b, poseB)) chooseTouchNormal(a, poseA, b, poseB);
  return true;
}

/** Sets `deciding` to the nearest pair of pieces of two shapes that do not meet. */
export function findNearest(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  deciding.a = deciding.b = 0;
  if (a.pieceCount === 1 && b.pieceCount === 1) return;
  walk.start(a, poseA, b, poseB).reach = Infinity;
  while (walk.next()) {
    measureSeparation(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB);
    const distance = Math.max(-push.depth, 0);
    if (distance >= walk.reach) continue;
    walk.reach = distance;
    deciding.a = walk.pieceA;
    deciding.b = walk.pieceB;
  }
}
