import { checkReach } from '../../core/checks.js';
import { readOut } from '../../core/options.js';
import type { ClosestPointOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { distanceToBoundary } from '../composite/closest.js';
import { fill, type Point, readPoint, type Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type ClosestPoint = ClosestPointOf<Vector>;

export interface ClosestPointOptions extends OutOption<ClosestPoint> {
  /** A point that is farther outside than this gives null. Default: no limit. */
  maxDistance?: number;
}

/** The nearest point of a collider's boundary, its outward normal, and the distance, which is negative inside. */
export function closestPoint(collider: Collider, point: Point, options?: ClosestPointOptions): ClosestPoint | null {
  checkCollider('closestPoint', 'collider', collider);
  const context = currentContext();
  const { place, vector, penetration: found } = context;
  readPoint('closestPoint', 'point', point, vector);
  place.x = vector.x;
  place.y = vector.y;
  const given = readOut('closestPoint', options);
  found.maxGap = checkReach('closestPoint', 'maxDistance', options?.maxDistance);
  if (!distanceToBoundary(collider.geometry, collider.pose, place, context, found)) return null;
  const out = given ?? {};
  vector.x = place.x + found.depth * found.x;
  vector.y = place.y + found.depth * found.y;
  out.distance = 0 - found.depth;
  out.point = fill(out.point, vector);
  out.normal = fill(out.normal, found);
  out.part = collider.geometry.partOf(found.pieceA);
  return out as ClosestPoint;
}
