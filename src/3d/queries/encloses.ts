import { checkCollider, type Collider } from '../collider.js';
import { compositeEncloses } from '../composite/encloses.js';
import { enclosesConvex } from '../convex/encloses.js';
import { queryContext } from './context.js';

/** Whether every point of `b` is in `a`. Their boundaries may touch. */
export function encloses(a: Collider, b: Collider): boolean {
  checkCollider('encloses', 'a', a);
  checkCollider('encloses', 'b', b);
  const context = queryContext();
  if (a.convex !== null && b.convex !== null) return enclosesConvex(a.convex, a.pose, b.convex, b.pose, context.convex);
  return compositeEncloses(a.geometry, a.pose, b.geometry, b.pose, context.composite);
}
