import { type Relation, relationOf, SEPARATE } from '../../core/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { compositeVerdict, meets } from '../composite/verdict.js';
import { judgeConvex } from '../convex/pair.js';
import { queryContext } from './context.js';

/** Whether two colliders touch or overlap. */
export function intersects(a: Collider, b: Collider): boolean {
  checkCollider('intersects', 'a', a);
  checkCollider('intersects', 'b', b);
  const context = queryContext();
  if (a.convex === null || b.convex === null) return meets(a.geometry, a.pose, b.geometry, b.pose, context.composite);
  return judgeConvex(a.convex, a.pose, b.convex, b.pose, context.convex) !== SEPARATE;
}

/** Whether two colliders are apart, just meet, or overlap. */
export function relate(a: Collider, b: Collider): Relation {
  checkCollider('relate', 'a', a);
  checkCollider('relate', 'b', b);
  const context = queryContext();
  if (a.convex === null || b.convex === null)
    return relationOf(compositeVerdict(a.geometry, a.pose, b.geometry, b.pose, context.composite));
  return relationOf(judgeConvex(a.convex, a.pose, b.convex, b.pose, context.convex));
}
