import type { AnyCollider, AnyVector } from './any-collider.js';
import type { WorldBinding } from './binding.js';
import { NearestQuery } from './nearest-query.js';
import { OverlapQuery } from './overlap-query.js';
import type { ProxyTable } from './proxy-table.js';
import { RayQuery } from './ray-query.js';
import { SweepQuery } from './sweep-query.js';

/** @internal What queries need for themselves, each made when first asked. A query from another's `filter` gets a second set. */
export class QueryContext<C extends AnyCollider, V extends AnyVector> {
  private overlapQuery: OverlapQuery<C, V> | null = null;
  private nearestQuery: NearestQuery<C, V> | null = null;
  private rayQuery: RayQuery<C, V> | null = null;
  private sweepQuery: SweepQuery<C, V> | null = null;

  constructor(
    private readonly binding: WorldBinding<C, V>,
    private readonly proxies: ProxyTable<C>,
  ) {}

  get overlap(): OverlapQuery<C, V> {
    return (this.overlapQuery ??= new OverlapQuery(this.binding, this.proxies));
  }

  get nearest(): NearestQuery<C, V> {
    return (this.nearestQuery ??= new NearestQuery(this.binding, this.proxies));
  }

  get ray(): RayQuery<C, V> {
    return (this.rayQuery ??= new RayQuery(this.binding, this.proxies));
  }

  get sweep(): SweepQuery<C, V> {
    return (this.sweepQuery ??= new SweepQuery(this.binding, this.proxies));
  }
}
