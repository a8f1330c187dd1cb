import { checkReach } from '../../core/checks.js';
import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { OutOption, RayHitOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { Ray } from '../composite/ray.js';
import { type Point, readDirection, readPoint, type Vector } from '../math/vector.js';

export type RayHit = RayHitOf<Vector>;

export interface RayOptions extends OutOption<RayHit> {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

const rays = /* @__PURE__ */ new ContextStack(() => new Ray());

/** Where a ray first meets a collider, or null. Grazing counts, and a ray that starts inside hits at distance 0. */
export function raycast(collider: Collider, origin: Point, direction: Point, options?: RayOptions): RayHit | null {
  checkCollider('raycast', 'collider', collider);
  const ray = rays.current();
  readPoint('raycast', 'origin', origin, ray.origin);
  readDirection('raycast', 'direction', direction, ray.direction);
  const out = readOut('raycast', options);
  ray.distance = checkReach('raycast', 'maxDistance', options?.maxDistance);
  return ray.cast(collider) ? ray.report(out) : null;
}
