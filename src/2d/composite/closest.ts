import { signedDistanceWithin } from '../convex/pair.js';
import type { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';

/** Sets `out.pieceA` and `out.pieceB` to the nearest pair of pieces of two shapes that do not meet. */
export function findNearestPieces(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  { walk, convex }: CompositeContext,
  out: Penetration,
): void {
  const pair = convex.penetration;
  out.pieceA = out.pieceB = 0;
  if (a.pieceCount === 1 && b.pieceCount === 1) return;
  walk.start(a, poseA, b, poseB).margin = Infinity;
  while (walk.next()) {
    pair.maxGap = walk.margin;
    signedDistanceWithin(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB, convex, pair);
    const distance = Math.max(-pair.depth, 0);
    if (distance >= walk.margin) continue;
    walk.margin = distance;
    out.pieceA = walk.pieceA;
    out.pieceB = walk.pieceB;
  }
}
