import { NO_DOUBLES, NO_INTEGERS, withRoom } from '../core/lists.js';
import { sortByKey } from '../broad/sort.js';
import { TreeCast } from '../broad/tree-cast.js';
import { Filter } from './filter.js';
import type { ProxyTable } from './proxy-table.js';
import type { WorldBinding } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';

/** Times that differ by this fraction differ by rounding alone. */
const TIE = 1e-13;

export type Found<C, Hit> = Hit & { collider: C };

/** @internal What rays and sweeps through a world share. For a ray, time is distance. */
export abstract class CastQuery<C extends AnyCollider, V extends AnyVector, Hit> extends TreeCast {
  readonly filter = new Filter<C>();
  protected readonly binding: WorldBinding<C, V>;
  /** The time of the last hit of `cast`. */
  protected time = NaN;
  /** Hits this close in time may be one contact, shared by colliders that lie flush. */
  protected slack = NaN;
  protected readonly proxies: ProxyTable<C>;
  protected readonly standIn: C;
  private wantsAll = false;
  private count = 0;
  /** What was hit, as it was found; and once sorted, the times and the places in `hitColliders`, soonest first. */
  private readonly hitColliders: C[] = [];
  private hitTimes = NO_DOUBLES;
  private order = NO_INTEGERS;
  /** The hits that each `out` has had no need of, for when it grows again. */
  private readonly spares = new WeakMap<object, Hit[]>();

  constructor(binding: WorldBinding<C, V>, proxies: ProxyTable<C>) {
    super();
    this.binding = binding;
    this.proxies = proxies;
    this.standIn = binding.createStandIn();
  }

  /** Whether it hits a collider by `until`, whatever it has hit before. A miss leaves the last hit to be reported. */
  protected abstract cast(collider: C): boolean;
  /** Picks one of the first `count` hits, which come together, and leaves it to be reported. */
  protected abstract breakTie(count: number): C;
  protected abstract report(out: Partial<Hit> | undefined): Hit;

  first(out: Partial<Hit> | undefined): Found<C, Hit> | null {
    this.search(false);
    if (this.count === 0) return null;
    let tied = 1;
    while (tied < this.count && this.hitTimes[tied] <= this.until) tied++;
    const collider = tied > 1 ? this.breakTie(tied) : this.hitAt(0);
    if (tied === 1 && this.order[0] < this.count - 1) this.cast(collider);
    return this.describe(collider, out);
  }

  all(out: Found<C, Hit>[]): Found<C, Hit>[] {
    let length = 0;
    this.search(true);
    for (let i = 0; i < this.count; i++) {
      const collider = this.hitAt(i);
      // A filter may have moved or removed it since.
      if (collider.owner !== this.proxies || !this.cast(collider)) continue;
      out[length] = this.describe(collider, out[length] ?? this.spares.get(out)?.pop());
      length++;
    }
    if (out.length > length && !this.spares.has(out)) this.spares.set(out, []);
    while (out.length > length) this.spares.get(out)?.push(out.pop() as Hit);
    return out;
  }

  protected hitAt(rank: number): C {
    return this.hitColliders[this.order[rank]];
  }

  protected visit(slot: number): void {
    const collider = this.proxies.colliders[slot];
    if (collider === null || !this.filter.allows(collider) || !this.cast(collider)) return;
    const index = this.count++;
    this.hitColliders[index] = collider;
    (this.hitTimes = withRoom(this.hitTimes, index + 1))[index] = this.time;
    (this.order = withRoom(this.order, index + 1))[index] = index;
    if (!this.wantsAll) this.until = Math.min(this.until, this.time * (1 + TIE) + this.slack);
  }

  /** Sorts the hits by time, and equal ones in the order added, so that the trees' shapes never show in a result. */
  private search(wantsAll: boolean): void {
    const { proxies } = this;
    this.wantsAll = wantsAll;
    this.count = 0;
    proxies.refresh();
    this.walk(proxies.broad.statics.tree());
    this.walk(proxies.broad.dynamics.tree());
    const { hitTimes, order, count } = this;
    sortByKey(hitTimes, order, count);
    for (let from = 0, to = 1; from < count; from = to++) {
      const time = hitTimes[from];
      while (to < count && hitTimes[to] === time) to++;
      if (to === from + 1) continue;
      for (let i = from; i < to; i++) hitTimes[i] = proxies.serials[Math.max(this.hitAt(i).slot, 0)];
      sortByKey(hitTimes, order, to, from);
      for (let i = from; i < to; i++) hitTimes[i] = time;
    }
  }

  private describe(collider: C, out: Partial<Hit> | undefined): Found<C, Hit> {
    const hit = this.report(out) as Found<C, Hit>;
    hit.collider = collider;
    return hit;
  }
}
