import { distanceToConvex } from '../convex/closest-points.js';
import type { Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { findNearestPieces, PiecePair } from './closest.js';
import { pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { collideComposites } from './penetration.js';

class BoundaryScratch {
  readonly pair = new PiecePair();
  readonly exit = new Pose();
  readonly triangle = new Triangle();
}

/**
 * Sets `out` to a point's depth in a composite, which is negative outside, and the boundary's outward normal. Returns the
 * number of the nearest piece, or -1 if the point is farther outside than `out.maxGap`.
 */
export function distanceToComposite(
  geometry: Geometry,
  pose: Pose,
  point: Pose,
  context: CompositeContext,
  out: Penetration,
): number {
  const { pair, exit, triangle } = context.get(BoundaryScratch);
  const { maxGap } = out;
  if (collideComposites(geometry, pose, DOT, point, context, out)) {
    exit.x = point.x + out.depth * out.x;
    exit.y = point.y + out.depth * out.y;
    exit.z = point.z + out.depth * out.z;
    pair.distance = Infinity;
    findNearestPieces(geometry, pose, DOT, exit, context, pair);
    return pair.a;
  }
  pair.distance = 2 * maxGap;
  out.maxGap = maxGap;
  if (!findNearestPieces(geometry, pose, DOT, point, context, pair)) return -1;
  return distanceToConvex(pieceOf(geometry, pair.a, triangle), pose, point, context.convex, out) ? pair.a : -1;
}
