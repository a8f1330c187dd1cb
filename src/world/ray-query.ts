import { checkReach } from '../core/checks.js';
import { DISTANCE_TOLERANCE, TINY_LENGTH } from '../core/tolerances.js';
import type { RayHitOf } from '../core/results.js';
import { CastQuery } from './cast-query.js';
import { type PointOf, writeVector } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';

/** How many roundings off a surface to look, to see whether another collider covers it. */
const CLEARANCE = 256;
/** A seam has few colliders. More than this at one distance are a pile, and any of them serves. */
const MOST_AT_SEAM = 8;

/** @internal A ray through a world. */
export class RayQuery<C extends AnyCollider, V extends AnyVector> extends CastQuery<C, V, RayHitOf<V>> {
  private readonly ray = new this.binding.Ray();
  private readonly sample = new this.binding.Vector();

  start(call: string, origin: PointOf<V>, direction: PointOf<V>, options: { maxDistance?: number } | undefined): this {
    const { ray, binding, aabb } = this;
    const { dimension } = binding;
    writeVector(binding.readPoint(call, 'origin', origin, ray.origin), dimension, aabb, 0);
    writeVector(binding.readDirection(call, 'direction', direction, ray.direction), dimension, this.velocity, 0);
    this.until = checkReach(call, 'maxDistance', options?.maxDistance);
    let distance = 0;
    for (let axis = 0; axis < dimension; axis++) distance += Math.abs(aabb[axis]);
    const slack = DISTANCE_TOLERANCE * distance + TINY_LENGTH;
    for (let axis = 0; axis < dimension; axis++) {
      aabb[dimension + axis] = aabb[axis] + slack;
      aabb[axis] -= slack;
    }
    this.slack = slack;
    return this;
  }

  protected cast(collider: C): boolean {
    const { ray, proxies, standIn } = this;
    ray.distance = this.until;
    const isHit = ray.cast(proxies.view(collider, standIn));
    if (isHit) this.time = ray.distance;
    else ray.distance = this.time;
    return isHit;
  }

  /** At the seam between two tiles, the side of one is as near as the top of the other. Only the top is exposed. */
  protected breakTie(count: number): C {
    for (let i = 0; i < count && count <= MOST_AT_SEAM; i++) {
      if (this.cast(this.hitAt(i)) && (this.time === 0 || !this.isCovered(count))) return this.hitAt(i);
    }
    this.cast(this.hitAt(0));
    return this.hitAt(0);
  }

  protected report(out: Partial<RayHitOf<V>> | undefined): RayHitOf<V> {
    return this.ray.report(out);
  }

  /** Whether the surface just hit faces into another of the colliders, a little past the point. */
  private isCovered(count: number): boolean {
    const { sample, binding } = this;
    const { origin, direction, normal } = this.ray;
    const step = CLEARANCE * (this.slack + DISTANCE_TOLERANCE * this.time);
    const reach = this.time + step / 2;
    sample.x = origin.x + reach * direction.x + step * normal.x;
    sample.y = origin.y + reach * direction.y + step * normal.y;
    if (binding.dimension === 3) {
      sample.z = (origin.z as number) + reach * (direction.z as number) + step * (normal.z as number);
    }
    for (let i = 0; i < count; i++) {
      if (binding.contains(this.proxies.view(this.hitAt(i), this.standIn), sample)) return true;
    }
    return false;
  }
}
