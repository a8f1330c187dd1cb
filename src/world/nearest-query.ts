import { TreeNearest } from '../broad/tree-nearest.js';
import { checkReach } from '../core/checks.js';
import type { ClosestOf } from '../core/results.js';
import { SUPPORT_TOLERANCE } from '../core/tolerances.js';
import { plainVector, type WorldBinding } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import type { Found } from './cast-query.js';
import { Filter } from './filter.js';
import type { ProxyTable } from './proxy-table.js';

/** @internal Finds the collider that is nearest to another. */
export class NearestQuery<C extends AnyCollider, V extends AnyVector> extends TreeNearest {
  readonly filter = new Filter<C>();
  private subject!: C;
  private readonly ownStandIn: C;
  private readonly standIn: C;
  private best: C | null = null;
  private bestSerial = NaN;
  private distance = NaN;
  /** The options of `closest` for the collider being tried, and those that hold the result for `best`. */
  private trial: { out: ClosestOf<V> };
  private kept: { out: ClosestOf<V> };

  constructor(
    private readonly binding: WorldBinding<C, V>,
    private readonly proxies: ProxyTable<C>,
  ) {
    super();
    this.ownStandIn = binding.createStandIn();
    this.standIn = binding.createStandIn();
    const vector = (): V => plainVector(binding);
    this.trial = { out: { distance: NaN, pointA: vector(), pointB: vector() } };
    this.kept = { out: { distance: NaN, pointA: vector(), pointB: vector() } };
  }

  start(call: string, collider: AnyCollider, options: { maxDistance?: number } | undefined): this {
    this.binding.checkCollider(call, 'collider', collider);
    this.subject = this.proxies.view(collider as C, this.ownStandIn);
    this.binding.writeAabb(this.subject, this.aabb, 0);
    this.lower(checkReach(call, 'maxDistance', options?.maxDistance));
    return this;
  }

  first(out: Partial<Found<C, ClosestOf<V>>> | undefined): Found<C, ClosestOf<V>> | null {
    const { proxies } = this;
    this.best = null;
    this.bestSerial = Infinity;
    proxies.refresh();
    this.walk(proxies.broad.dynamics.tree());
    this.walk(proxies.broad.statics.tree());
    if (this.best === null) return null;
    const result = out ?? {};
    result.collider = this.best;
    result.distance = this.distance;
    result.pointA = Object.assign(result.pointA ?? {}, this.kept.out.pointA);
    result.pointB = Object.assign(result.pointB ?? {}, this.kept.out.pointB);
    return result as Found<C, ClosestOf<V>>;
  }

  protected visit(slot: number): void {
    const { trial, proxies } = this;
    const collider = proxies.colliders[slot];
    const serial = proxies.serials[slot];
    // Nothing is nearer than 0, so only an earlier collider can take the place of one that touches.
    if (collider === null || (this.distance === 0 && serial > this.bestSerial) || !this.filter.allows(collider)) return;
    const { distance } = this.binding.closest(this.subject, proxies.view(collider, this.standIn), trial);
    // An empty tile grid is infinitely far.
    if (distance === Infinity || distance > this.distance || (distance === this.distance && serial > this.bestSerial))
      return;
    this.best = collider;
    this.bestSerial = serial;
    this.trial = this.kept;
    this.kept = trial;
    this.lower(distance);
  }

  /** The bound errs outward, so that rounding never hides a collider that ties. */
  private lower(distance: number): void {
    this.distance = distance;
    this.reach = distance * (1 + SUPPORT_TOLERANCE);
  }
}
