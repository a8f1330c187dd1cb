import { checkReach } from '../../core/checks.js';
import { readOut } from '../../core/options.js';
import type { ClosestPointOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { distanceToComposite } from '../composite/closest-point.js';
import { partOf } from '../composite/composite.js';
import { distanceToConvex } from '../convex/closest-points.js';
import { fill, type Point, readPoint, type Vector } from '../math/vector.js';
import { queryContext } from './context.js';

export type ClosestPoint = ClosestPointOf<Vector>;

export interface ClosestPointOptions extends OutOption<ClosestPoint> {
  /** A point that is farther outside than this gives null. Default: no limit. */
  maxDistance?: number;
}

/** The nearest point of a collider's boundary, its outward normal, and the distance, which is negative inside. */
export function closestPoint(collider: Collider, point: Point, options?: ClosestPointOptions): ClosestPoint | null {
  checkCollider('closestPoint', 'collider', collider);
  const given = readOut('closestPoint', options);
  const context = queryContext();
  const { spot, penetration: found } = context;
  const { convex, geometry, pose } = collider;
  readPoint('closestPoint', 'point', point, spot);
  found.maxGap = checkReach('closestPoint', 'maxDistance', options?.maxDistance);
  if (convex !== null && !distanceToConvex(convex, pose, spot, context.convex, found)) return null;
  const piece = convex !== null ? 0 : distanceToComposite(geometry, pose, spot, context.composite, found);
  if (piece < 0) return null;
  const { onA } = context.closest;
  onA.x = spot.x + found.depth * found.x;
  onA.y = spot.y + found.depth * found.y;
  onA.z = spot.z + found.depth * found.z;
  const out = given ?? {};
  out.distance = 0 - found.depth;
  out.point = fill(out.point, onA);
  out.normal = fill(out.normal, found);
  out.part = partOf(geometry, piece);
  return out as ClosestPoint;
}
