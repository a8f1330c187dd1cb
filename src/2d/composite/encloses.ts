import { SEPARATE } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { collideConvex, signedDistance } from '../convex/pair.js';
import { setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Composite } from '../shapes/composite.js';
import { Convex, DOT } from '../shapes/convex.js';
import { BRACKET_LEVELS, Curved } from '../shapes/curved.js';
import type { Geometry } from '../shapes/geometry.js';
import { hasManyCorners } from '../shapes/inscribed.js';
import type { CompositeContext } from './context.js';

/** Whether a geometry encloses a convex piece. */
export function enclosesPiece(
  outer: Geometry,
  outerPose: Pose,
  inner: Convex,
  innerPose: Pose,
  context: CompositeContext,
): boolean {
  for (let level = 0; inner instanceof Curved && level < BRACKET_LEVELS; level++) {
    const { inscribed, circumscribed } = inner.bracket(level);
    if (enclosesPiece(outer, outerPose, circumscribed, innerPose, context)) return true;
    if (!enclosesPiece(outer, outerPose, inscribed, innerPose, context)) return false;
  }
  return outer instanceof Convex
    ? convexEncloses(outer, outerPose, inner, innerPose, context)
    : compositeEncloses(outer, outerPose, inner, innerPose, context);
}

/** A convex shape encloses another if it holds the disc about each of its corners. */
function convexEncloses(
  outer: Convex,
  outerPose: Pose,
  inner: Convex,
  innerPose: Pose,
  { convex, probe }: CompositeContext,
): boolean {
  const { penetration } = convex;
  const { outline, radius } = inner.faceted();
  const { x, y, cos, sin } = innerPose;
  const slack = outer.support || inner.support ? (SUPPORT_TOLERANCE / 10) * outer.outerRadius : 0;
  setError(outer, outerPose, inner, innerPose, penetration);
  for (let at = 0; at < outline.length; at += 2) {
    probe.x = cos * outline[at] - sin * outline[at + 1] + x;
    probe.y = sin * outline[at] + cos * outline[at + 1] + y;
    if (radius === 0 && slack === 0) {
      if (collideConvex(outer, outerPose, DOT, probe, convex, penetration) === SEPARATE) return false;
    } else if (radius === 0 && outer.support) {
      convex.gjk.run(outer, outerPose, DOT, probe);
      if (convex.gjk.gap > slack + penetration.error) return false;
    } else {
      signedDistance(outer, outerPose, DOT, probe, convex, penetration);
      if (penetration.depth < radius - penetration.error - slack) return false;
    }
  }
  return true;
}

/**
 * Pieces cover a convex shape unless some point of it is outside them all, and then so is a corner or a crossing of
 * their boundaries and its own. The pieces are grown by their rounding, which closes the cuts between them.
 */
function compositeEncloses(
  outer: Composite,
  outerPose: Pose,
  inner: Convex,
  innerPose: Pose,
  context: CompositeContext,
): boolean {
  const { arrangement, region, convex, walk, probe, place: origin, inscribedA } = context;
  const { penetration, difference } = convex;
  setError(outer, outerPose, inner, innerPose, penetration);
  const rounding = 4 * penetration.error;
  const faceted = inner.faceted();
  // From outside, the search meets the shape first at its boundary, and so leaves no point of it behind.
  origin.x = innerPose.x + 2 * faceted.reach + rounding;
  origin.y = innerPose.y;
  arrangement.clear();
  region.radius = faceted.radius;
  region.tolerance = Infinity;
  region.pieceA = region.pieceB = -1;
  arrangement.add(difference.build(faceted, innerPose, DOT, origin), region);
  region.tolerance = rounding;
  while (arrangement.next()) {
    probe.x = origin.x + arrangement.x;
    probe.y = origin.y + arrangement.y;
    signedDistance(faceted, innerPose, DOT, probe, convex, penetration);
    if (penetration.depth < -rounding / 2) continue;
    let isCovered = false;
    walk.start(outer, outerPose, DOT, probe).margin = 2 * rounding;
    while (!isCovered && walk.next()) {
      const piece = outer.piece(walk.pieceA);
      const growth = 2 * rounding + (piece.support ? SUPPORT_TOLERANCE * piece.outerRadius : 0);
      signedDistance(piece, outerPose, DOT, probe, convex, penetration);
      isCovered = penetration.depth > (piece.support ? -growth / 4 : -rounding);
      if (!isCovered || arrangement.has(walk)) continue;
      region.radius = piece.radius + growth;
      region.pieceA = region.pieceB = -1;
      if (hasManyCorners(piece)) {
        const part = inscribedA.fit(piece, outerPose, penetration, 1);
        if (arrangement.add(difference.build(part, outerPose, DOT, origin), region)) break;
      }
      region.pieceA = walk.pieceA;
      region.pieceB = walk.pieceB;
      arrangement.add(difference.build(piece.faceted(), outerPose, DOT, origin), region);
    }
    if (!isCovered) return false;
  }
  return true;
}
