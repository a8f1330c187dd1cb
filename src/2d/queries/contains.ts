import { checkCollider, type Collider } from '../collider.js';
import { meets } from '../composite/verdict.js';
import { type Point, readPoint } from '../math/vector.js';
import { DOT } from '../shapes/convex.js';
import { currentContext } from './context.js';

/** Whether a point is inside a collider or on its boundary. */
export function contains(collider: Collider, point: Point): boolean {
  checkCollider('contains', 'collider', collider);
  const context = currentContext();
  const { place, vector } = context;
  readPoint('contains', 'point', point, vector);
  place.x = vector.x;
  place.y = vector.y;
  return meets(collider.geometry, collider.pose, DOT, place, context, context.penetration);
}
