import { checkCollider, type Collider } from '../collider.js';
import { compositeEncloses, convexEncloses } from '../composite/encloses.js';
import { Convex } from '../shapes/convex.js';
import { currentContext } from './context.js';

/** Whether every point of `b` is in `a`. Their boundaries may touch. */
export function encloses(a: Collider, b: Collider): boolean {
  checkCollider('encloses', 'a', a);
  checkCollider('encloses', 'b', b);
  const context = currentContext();
  const outer = a.geometry;
  const pieces = b.geometry.fused();
  for (let i = 0; i < pieces.pieceCount; i++) {
    const inner = pieces.piece(i);
    const isEnclosed =
      outer instanceof Convex
        ? convexEncloses(outer, a.pose, inner, b.pose, context)
        : compositeEncloses(outer, a.pose, inner, b.pose, context);
    if (!isEnclosed) return false;
  }
  return true;
}
