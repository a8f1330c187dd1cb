import { SEPARATE } from '../../core/relation.js';
import { type ClosestPoints, closestPoints } from '../convex/closest-points.js';
import { collideConvex, signedDistanceWithin } from '../convex/pair.js';
import type { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { boundaryOf } from '../shapes/boundary.js';
import { Convex, DOT } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { Pieces } from '../shapes/pieces.js';
import type { CompositeContext } from './context.js';
import { collideComposites } from './penetration.js';
import { meets } from './verdict.js';

/** In rounding errors. */
const CLEARLY_INSIDE = 4;

/** The distance, which is 0 exactly when they meet, and the nearest points. A geometry with no pieces is infinitely far. */
export function closestOfComposites(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: ClosestPoints,
): void {
  const pair = context.penetration;
  const isMeeting = meets(a, poseA, b, poseB, context, pair);
  pair.maxGap = Infinity;
  if (a.pieceCount === 1 && b.pieceCount === 1) pair.pieceA = pair.pieceB = 0;
  else if (!isMeeting && !findNearestPieces(a, poseA, b, poseB, context, pair)) {
    closestPoints(DOT, poseA, DOT, poseB, false, context.convex, out);
    out.distance = Infinity;
    return;
  }
  closestPoints(a.piece(pair.pieceA), poseA, b.piece(pair.pieceB), poseB, isMeeting, context.convex, out);
  out.distance = isMeeting ? 0 : Math.max(out.distance, Number.MIN_VALUE);
}

/**
 * Finds the nearest pair of pieces, and their signed distance, if that is within `out.maxGap`. It stops at any pair that
 * clearly overlaps.
 */
export function findNearestPieces(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  { walk, convex }: CompositeContext,
  out: Penetration,
): boolean {
  const pair = convex.penetration;
  let isFound = false;
  walk.start(a, poseA, b, poseB).margin = out.maxGap;
  out.error = walk.error;
  while (walk.next()) {
    pair.maxGap = walk.margin + walk.error;
    signedDistanceWithin(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB, convex, pair);
    if (isFound ? pair.depth <= out.depth : pair.depth < -pair.maxGap) continue;
    isFound = true;
    out.copy(pair, walk);
    out.error = Math.max(pair.error, walk.error);
    if (pair.depth > out.error) break;
    walk.margin = Math.max(-pair.depth, 0);
  }
  return isFound;
}

/**
 * The penetration of a point, whose depth is minus the signed distance to the boundary and has the exact verdict's sign.
 * `out.pieceA` is the piece with the nearest point. False if the point is outside by more than `out.maxGap`.
 */
export function distanceToBoundary(
  geometry: Geometry,
  pose: Pose,
  point: Pose,
  context: CompositeContext,
  out: Penetration,
): boolean {
  const { convex, probe, obstacle: other } = context;
  const { maxGap } = out;
  if (geometry instanceof Convex) {
    signedDistanceWithin(geometry, pose, DOT, point, convex, out);
    if (out.depth > out.error) return true;
    if (out.depth >= -out.error && collideConvex(geometry, pose, DOT, point, convex, other) !== SEPARATE) {
      out.depth = other.depth;
      return true;
    }
  } else {
    if (!findNearestPieces(geometry, pose, DOT, point, context, out)) return false;
    if (out.depth >= -out.error && geometry instanceof Pieces && geometry.isTiling && !geometry.hasThinPiece) {
      other.maxGap = Infinity;
      findNearestPieces(boundaryOf(geometry), pose, DOT, point, context, other);
      // Within rounding of the boundary, the side and the normal take the exact way below.
      if (other.depth < -CLEARLY_INSIDE * other.error) {
        out.copy(other, out);
        out.depth = -other.depth;
        out.flip();
        return true;
      }
    }
    if (out.depth >= -out.error && collideComposites(geometry, pose, DOT, point, context, out)) {
      probe.x = point.x + out.depth * out.x;
      probe.y = point.y + out.depth * out.y;
      other.maxGap = Infinity;
      findNearestPieces(geometry, pose, DOT, probe, context, other);
      out.pieceA = other.pieceA;
      return true;
    }
  }
  out.depth = Math.min(out.depth, -Number.MIN_VALUE);
  return -out.depth <= maxGap;
}
