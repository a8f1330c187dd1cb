import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { ClosestOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { findNearestPieces } from '../composite/closest.js';
import { meets } from '../composite/verdict.js';
import { ClosestPoints, closestPoints } from '../convex/closest-points.js';
import { fill, type Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type Closest = ClosestOf<Vector>;

const results = /* @__PURE__ */ new ContextStack(() => new ClosestPoints());

/** The distance between two colliders and the nearest point of each. It is 0 exactly when they intersect. */
export function closest(a: Collider, b: Collider, options?: OutOption<Closest>): Closest {
  checkCollider('closest', 'a', a);
  checkCollider('closest', 'b', b);
  const out = readOut('closest', options) ?? {};
  const context = currentContext();
  const pair = context.penetration;
  const found = results.current();
  const isMeeting = meets(a.geometry, a.pose, b.geometry, b.pose, context, pair);
  if (!isMeeting) findNearestPieces(a.geometry, a.pose, b.geometry, b.pose, context, pair);
  closestPoints(
    a.geometry.piece(pair.pieceA),
    a.pose,
    b.geometry.piece(pair.pieceB),
    b.pose,
    isMeeting,
    context.convex,
    found,
  );
  out.distance = isMeeting ? 0 : Math.max(found.distance, Number.MIN_VALUE);
  out.pointA = fill(out.pointA, found.pointA);
  out.pointB = fill(out.pointB, found.pointB);
  return out as Closest;
}
