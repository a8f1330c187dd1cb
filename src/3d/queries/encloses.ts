import { checkCollider, type Collider } from '../collider.js';
import { holds } from '../convex/holds.js';
import { queriesOf } from '../shapes/geometry.js';

/** Whether every point of `b` is in `a`. Their boundaries may touch. */
export function encloses(a: Collider, b: Collider): boolean {
  checkCollider('encloses', 'a', a);
  checkCollider('encloses', 'b', b);
  if (a.convex !== null && b.convex !== null) return holds(a.convex, a.pose, b.convex, b.pose);
  return queriesOf(a.geometry, b.geometry).encloses(a.geometry, a.pose, b.geometry, b.pose);
}
