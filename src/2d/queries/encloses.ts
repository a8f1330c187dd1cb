import { checkCollider, type Collider } from '../collider.js';
import { enclosesPiece } from '../composite/encloses.js';
import { currentContext } from './context.js';

/** Whether every point of `b` is in `a`. Their boundaries may touch. */
export function encloses(a: Collider, b: Collider): boolean {
  checkCollider('encloses', 'a', a);
  checkCollider('encloses', 'b', b);
  const context = currentContext();
  const pieces = b.geometry.fused();
  for (let i = 0; i < pieces.pieceCount; i++) {
    if (!enclosesPiece(a.geometry, a.pose, pieces.piece(i), b.pose, context)) return false;
  }
  return true;
}
