// Whether any two geometries meet, be they one piece or many.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { collideConvex } from '../convex/pair.js';
import type { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';

/** Whether they touch or overlap. If so, `out` is that of some pair of pieces that do. */
export function meets(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  { walk, convex }: CompositeContext,
  out: Penetration,
): boolean {
  for (walk.start(a, poseA, b, poseB); walk.next();) {
    if (collideConvex(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB, convex, out) === SEPARATE) continue;
    out.pieceA = walk.pieceA;
    out.pieceB = walk.pieceB;
    return true;
  }
  return false;
}

/** The exact verdict. With an `out`, it goes on past the first overlap, and fills that from the deepest pair of pieces. */
export function compositeVerdict(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration | null,
): Verdict {
  const { walk, convex } = context;
  const pair = convex.penetration;
  let depth = -1;
  for (walk.start(a, poseA, b, poseB); walk.next();) {
    const verdict = collideConvex(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB, convex, pair);
    if (verdict === SEPARATE || pair.depth <= depth) continue;
    depth = pair.depth;
    if (out === null && verdict === OVERLAPPING) break;
    out?.copy(pair, walk);
    walk.margin = -depth;
  }
  if (depth < 0) return SEPARATE;
  context.thinPieces.tolerance = 0;
  return depth > 0 || context.thinPieces.overlap(a, poseA, b, poseB) ? OVERLAPPING : TOUCHING;
}
