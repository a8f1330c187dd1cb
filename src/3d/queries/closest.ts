import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { ClosestOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { compositeClosestPoints } from '../composite/closest.js';
import { judgeConvex } from '../convex/pair.js';
import { closestPoints } from '../convex/closest-points.js';
import { fill, type Vector } from '../math/vector.js';
import { queryContext } from './context.js';

export type Closest = ClosestOf<Vector>;

/** The distance between two colliders and the nearest point of each. It is 0 exactly when they intersect. */
export function closest(a: Collider, b: Collider, options?: OutOption<Closest>): Closest {
  checkCollider('closest', 'a', a);
  checkCollider('closest', 'b', b);
  const out = readOut('closest', options) ?? {};
  const context = queryContext();
  const found = context.closest;
  if (a.convex !== null && b.convex !== null) {
    const isMeeting = judgeConvex(a.convex, a.pose, b.convex, b.pose, context.convex) !== SEPARATE;
    closestPoints(a.convex, a.pose, b.convex, b.pose, isMeeting, context.convex, found);
  } else compositeClosestPoints(a.geometry, a.pose, b.geometry, b.pose, context.composite, found);
  out.distance = found.distance;
  out.pointA = fill(out.pointA, found.onA);
  out.pointB = fill(out.pointB, found.onB);
  return out as Closest;
}
