import { SEPARATE } from '../../core/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { meets } from '../composite/verdict.js';
import { judgeConvex } from '../convex/pair.js';
import { DOT } from '../shapes/dot.js';
import { type Point, readPoint } from '../math/vector.js';
import { queryContext } from './context.js';

/** Whether a point is inside a collider or on its boundary. */
export function contains(collider: Collider, point: Point): boolean {
  checkCollider('contains', 'collider', collider);
  const context = queryContext();
  const { spot } = context;
  readPoint('contains', 'point', point, spot);
  const { convex, geometry, pose } = collider;
  if (convex !== null) return judgeConvex(convex, pose, DOT, spot, context.convex) !== SEPARATE;
  return meets(geometry, pose, DOT, spot, context.composite);
}
