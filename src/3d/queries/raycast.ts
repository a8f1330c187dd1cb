import { checkReach } from '../../core/checks.js';
import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { OutOption, RayHitOf } from '../../core/results.js';
import { castRayConvex, Ray } from '../cast/ray.js';
import { checkCollider, type Collider } from '../collider.js';
import { castRayComposite } from '../composite/ray.js';
import { fill, type Point, readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';
import { queryContext } from './context.js';

export type RayHit = RayHitOf<Vector>;

export interface RayOptions extends OutOption<RayHit> {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

/** @internal A ray that is cast at whole colliders, one after another. */
export class ColliderRay extends Ray {
  private readonly point = new Scratch();

  /** Whether the ray hits a collider within `distance`. */
  cast({ convex, geometry, pose }: Collider): boolean {
    const context = queryContext();
    if (convex === null) return castRayComposite(geometry, pose, context.composite, this);
    if (!castRayConvex(convex, pose, context.cast, this)) return false;
    this.part = 0;
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<RayHit> = {}): RayHit {
    const { origin, direction, distance, point } = this;
    point.x = origin.x + distance * direction.x;
    point.y = origin.y + distance * direction.y;
    point.z = origin.z + distance * direction.z;
    out.distance = distance;
    out.point = fill(out.point, point);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as RayHit;
  }
}

const rays = /* @__PURE__ */ new ContextStack(() => new ColliderRay());

/** Where a ray first meets a collider, or null. Grazing counts, and a ray that starts inside hits at distance 0. */
export function raycast(collider: Collider, origin: Point, direction: Point, options?: RayOptions): RayHit | null {
  checkCollider('raycast', 'collider', collider);
  const out = readOut('raycast', options);
  const ray = rays.current();
  readPoint('raycast', 'origin', origin, ray.origin);
  readDirection('raycast', 'direction', direction, ray.direction);
  ray.distance = checkReach('raycast', 'maxDistance', options?.maxDistance);
  return ray.cast(collider) ? ray.report(out) : null;
}
