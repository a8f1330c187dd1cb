import { type Relation, relationOf, SEPARATE } from '../../core/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideConvex } from '../convex/pair.js';
import { judge, meets } from '../composite/verdict.js';

/** Whether two colliders touch or overlap. */
export function intersects(a: Collider, b: Collider): boolean {
  checkCollider('intersects', 'a', a);
  checkCollider('intersects', 'b', b);
  if (a.convex === null || b.convex === null) return meets(a.geometry, a.pose, b.geometry, b.pose);
  return collideConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE;
}

/** Whether two colliders are apart, just meet, or overlap. */
export function relate(a: Collider, b: Collider): Relation {
  checkCollider('relate', 'a', a);
  checkCollider('relate', 'b', b);
  if (a.convex === null || b.convex === null) return relationOf(judge(a.geometry, a.pose, b.geometry, b.pose, false));
  return relationOf(collideConvex(a.convex, a.pose, b.convex, b.pose));
}
