import { SEPARATE } from '../../core/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { judgeConvex } from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/dot.js';
import { queriesOf } from '../shapes/geometry.js';
import { type Point, readPoint } from '../math/vector.js';

const spot = /* @__PURE__ */ new Pose();

/** Whether a point is inside a collider or on its boundary. */
export function contains(collider: Collider, point: Point): boolean {
  checkCollider('contains', 'collider', collider);
  readPoint('contains', 'point', point, spot);
  const { convex, geometry, pose } = collider;
  if (convex !== null) return judgeConvex(convex, pose, DOT, spot) !== SEPARATE;
  return queriesOf(geometry, DOT).meets(geometry, pose, DOT, spot);
}
