import { checkCollider, type Collider } from '../collider.js';
import { meets } from '../composite/verdict.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/dot.js';
import { type Point, readPoint, Scratch } from '../math/vector.js';

const point = /* @__PURE__ */ new Scratch();
const spot = /* @__PURE__ */ new Pose();

/** Whether a point is inside a collider or on its boundary. */
export function contains(collider: Collider, target: Point): boolean {
  checkCollider('contains', 'collider', collider);
  readPoint('contains', 'point', target, point);
  spot.x = point.x;
  spot.y = point.y;
  return meets(collider.geometry, collider.pose, DOT, spot);
}
