import { SEPARATE } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { checkCollider, type Collider } from '../collider.js';
import * as arrangement from '../composite/arrangement.js';
import { collideConvex } from '../convex/pair.js';
import { difference } from '../convex/minkowski.js';
import { PieceWalk } from '../composite/walk.js';
import { push, setError } from '../convex/separation.js';
import { measureSeparation } from '../convex/distance.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';

const spot = /* @__PURE__ */ new Pose();
const origin = /* @__PURE__ */ new Pose();
const walk = /* @__PURE__ */ new PieceWalk();

/** Whether every point of `b` is in `a`. Their boundaries may touch. */
export function encloses(a: Collider, b: Collider): boolean {
  checkCollider('encloses', 'a', a);
  checkCollider('encloses', 'b', b);
  for (let i = 0; i < b.geometry.pieceCount; i++) {
    const inner = b.geometry.piece(i);
    if (!(a.convex ? holds(a.convex, a.pose, inner, b.pose) : covers(a.geometry, a.pose, inner, b.pose))) return false;
  }
  return true;
}

function moveSpot(points: Float64Array, at: number, { x, y, cos, sin }: Pose): Pose {
  spot.x = cos * points[at] - sin * points[at + 1] + x;
  spot.y = sin * points[at] + cos * points[at + 1] + y;
  return spot;
}

/** A convex shape holds another if it holds the disc about each of its corners. */
function holds(outer: Convex, outerPose: Pose, inner: Convex, innerPose: Pose): boolean {
  const { outline, radius } = inner.faceted();
  const slack = outer.support || inner.support ? (SUPPORT_TOLERANCE / 10) * outer.outerRadius : 0;
  for (let at = 0; at < outline.length; at += 2) {
    moveSpot(outline, at, innerPose);
    if (radius === 0 && slack === 0) {
      if (collideConvex(outer, outerPose, DOT, spot) === SEPARATE) return false;
    } else {
      measureSeparation(outer, outerPose, DOT, spot);
      if (push.depth < radius - push.error - slack) return false;
    }
  }
  return true;
}

/**
 * Pieces cover a convex shape unless some point of it is outside them all, and then so is a corner or a crossing of
 * their boundaries and its own. The pieces are grown by their rounding, which closes the cuts between them.
 */
function covers(outer: Geometry, outerPose: Pose, inner: Convex, innerPose: Pose): boolean {
  setError(outer, outerPose, inner, innerPose);
  const rounding = 4 * push.error;
  const faceted = inner.faceted();
  // From outside, the search meets the shape first at its boundary, and so leaves no point of it behind.
  origin.x = innerPose.x + 2 * faceted.reach;
  origin.y = innerPose.y;
  arrangement.clear();
  arrangement.current.radius = faceted.radius;
  arrangement.current.tag = -1;
  arrangement.add(difference.build(faceted, innerPose, DOT, origin).measure());
  while (arrangement.next()) {
    spot.x = origin.x + arrangement.current.x;
    spot.y = origin.y + arrangement.current.y;
    measureSeparation(faceted, innerPose, DOT, spot);
    if (push.depth < -rounding / 2) continue;
    let isCovered = false;
    walk.start(outer, outerPose, DOT, spot).reach = 2 * rounding;
    while (!isCovered && walk.next()) {
      const piece = outer.piece(walk.pieceA);
      const growth = 2 * rounding + (piece.support ? SUPPORT_TOLERANCE * piece.outerRadius : 0);
      measureSeparation(piece.faceted(), outerPose, DOT, spot);
      isCovered = push.depth > rounding - growth;
      arrangement.current.tag = walk.pieceA;
      if (!isCovered || arrangement.hasTag()) continue;
      arrangement.current.radius = piece.radius + growth;
      arrangement.add(difference.build(piece.faceted(), outerPose, DOT, origin).measure());
    }
    if (!isCovered) return false;
  }
  return true;
}
