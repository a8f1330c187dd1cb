import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { Filter } from './filter.js';
import type { ProxyTable } from './proxy-table.js';
import { type PointOf, type WorldBinding, writeVector } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';

/** @internal Finds what meets a collider, a point or an AABB. */
export class OverlapQuery<C extends AnyCollider, V extends AnyVector> {
  readonly filter = new Filter<C>();
  private readonly binding: WorldBinding<C, V>;
  private readonly proxies: ProxyTable<C>;
  private readonly aabb: Float64Array;
  private readonly shared = new Float64Array(6);
  private readonly point: V;
  private collider: C | null = null;
  private readonly ownStandIn: C;
  private readonly standIn: C;
  private isPoint = false;
  private readonly candidates: C[] = [];

  constructor(binding: WorldBinding<C, V>, proxies: ProxyTable<C>) {
    this.binding = binding;
    this.proxies = proxies;
    this.aabb = new Float64Array(2 * binding.dimension);
    this.point = new binding.Vector();
    this.ownStandIn = binding.createStandIn();
    this.standIn = binding.createStandIn();
  }

  atCollider(call: string, collider: AnyCollider): this {
    this.binding.checkCollider(call, 'collider', collider);
    this.collider = collider as C;
    this.binding.writeAabb(this.proxies.view(this.collider, this.ownStandIn), this.aabb, 0);
    return this;
  }

  atPoint(call: string, point: PointOf<V>): this {
    const { dimension } = this.binding;
    this.readCorner(call, 'point', point, 0);
    writeVector(this.point, dimension, this.aabb, dimension);
    this.collider = null;
    this.isPoint = true;
    return this;
  }

  atBounds(call: string, bounds: { min: PointOf<V>; max: PointOf<V> }): this {
    const { aabb } = this;
    const { dimension } = this.binding;
    if (typeof bounds !== 'object' || bounds === null) throw badArgument(call, 'bounds', bounds, '{min, max}');
    this.readCorner(call, 'bounds.min', bounds.min, 0);
    this.readCorner(call, 'bounds.max', bounds.max, dimension);
    for (let axis = 0; axis < dimension; axis++) {
      if (aabb[axis] <= aabb[dimension + axis]) continue;
      const problem = `${call}: bounds.min.${'xyz'[axis]} is ${aabb[axis]}, above the max of ${aabb[dimension + axis]}`;
      throw new OneshadowError('out-of-range', `${problem}. Swap them.`);
    }
    this.collider = null;
    this.isPoint = false;
    return this;
  }

  all(out: C[]): C[] {
    const { candidates, proxies, filter } = this;
    const count = proxies.gather(this.aabb, candidates);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const other = candidates[i];
      if (other.owner === proxies && filter.allows(other) && this.meets(proxies.view(other, this.standIn)))
        candidates[kept++] = other;
    }
    // Only now, since `out` may also be the list to ignore.
    for (let i = 0; i < kept; i++) out[i] = candidates[i];
    // Setting `length` would give the array's storage away, and the next query would allocate it again.
    while (out.length > kept) out.pop();
    return out;
  }

  private meets(other: C): boolean {
    const { binding, collider } = this;
    if (collider !== null) return binding.intersects(this.proxies.view(collider, this.ownStandIn), other);
    if (this.isPoint) return binding.contains(other, this.point);
    // Cut down to the collider's own AABB, so that a vast region does not bring its vast rounding with it.
    const { aabb, shared } = this;
    let isCut = false;
    binding.writeAabb(other, shared, 0);
    for (let low = 0, high = binding.dimension; high < aabb.length; low++, high++) {
      isCut ||= aabb[low] > shared[low] || aabb[high] < shared[high];
      shared[low] = Math.max(shared[low], aabb[low]);
      shared[high] = Math.min(shared[high], aabb[high]);
      if (shared[low] > shared[high]) return false;
    }
    return !isCut || binding.meetsAabb(other, shared);
  }

  private readCorner(call: string, name: string, point: PointOf<V>, at: number): void {
    const { binding } = this;
    writeVector(binding.readPoint(call, name, point, this.point), binding.dimension, this.aabb, at);
  }
}
