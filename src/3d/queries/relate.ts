import { type Relation, relationOf, SEPARATE } from '../../common/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { judgeConvex } from '../narrow/convex-pair.js';
import { queriesOf } from '../shapes/geometry.js';

/** Whether two colliders touch or overlap. */
export function intersects(a: Collider, b: Collider): boolean {
  checkCollider('intersects', 'a', a);
  checkCollider('intersects', 'b', b);
  if (a.convex !== null && b.convex !== null) return judgeConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE;
  return queriesOf(a.geometry, b.geometry).meets(a.geometry, a.pose, b.geometry, b.pose);
}

/** Whether two colliders are apart, just meet, or overlap. */
export function relate(a: Collider, b: Collider): Relation {
  checkCollider('relate', 'a', a);
  checkCollider('relate', 'b', b);
  if (a.convex !== null && b.convex !== null) return relationOf(judgeConvex(a.convex, a.pose, b.convex, b.pose));
  return relationOf(queriesOf(a.geometry, b.geometry).judge(a.geometry, a.pose, b.geometry, b.pose));
}
