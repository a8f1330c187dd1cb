import type { PairFinder } from '../broad/pair-list.js';
import { Grid, type GridMemory } from '../broad/grid.js';
import { SweepAndPrune } from '../broad/sweep-and-prune.js';
import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { checkOptions, readOut } from '../core/options.js';
import type { ClosestOf, OutOption, PenetrationOf, RayHitOf, SweepHitOf } from '../core/results.js';
import { BATCH, HIT_INTEGERS } from './narrow-phase.js';
import { DeferredHit } from './deferred-hit.js';
import { PairEvents } from './events.js';
import { checkFunction, type Filter, type FilterOptions, obeysMasks, readList } from './filter.js';
import type { Found } from './cast-query.js';
import { FITS_IN_CACHE, MANY_DYNAMICS, ProxyTable } from './proxy-table.js';
import { plainVector, type PointOf, type WorldBinding } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import { QueryContext } from './query-context.js';

/** The options of a query that lists what it finds. `out` is refilled and returned, and its hits are reused. */
export type ListOptions<C, Item> = FilterOptions<C> & { out?: Item[] };
/** The options of a query for the nearest hit. */
export type NearestOptions<C, Hit> = FilterOptions<C> & OutOption<Found<C, Hit>>;

export interface MaxDistance {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

/** A grid is quickest for an even crowd. With more cellmates than this, AABBs are in clumps, which strips follow. */
const MOST_CROWDING = 3;

const METHODS: Record<string, (memory: GridMemory) => PairFinder[]> = {
  auto: (memory) => [new Grid(memory, MOST_CROWDING, MANY_DYNAMICS), new SweepAndPrune()],
  grid: (memory) => [new Grid(memory)],
  sweep: () => [new SweepAndPrune()],
  bvh: () => [],
};

/**
 * A world of either dimension, with its colliders, vectors, motions and names of broad phases.
 * A `Subject` is a collider with any `data`, such as a hero who asks about a level.
 */
export abstract class BaseWorld<
  C extends AnyCollider,
  V extends AnyVector = AnyVector,
  Motion extends PointOf<V> = PointOf<V>,
  Method = string,
  Subject extends AnyCollider = AnyCollider,
> {
  /** @internal */ readonly dimension: number;
  /** @internal */ readonly proxies: ProxyTable<C>;
  /** @internal */ readonly binding: WorldBinding<C, V>;
  /** @internal Tried in turn. Last comes the tree, which queries keep in any case. */ finders: PairFinder[] = [];
  private method!: Method;
  private readonly events: PairEvents<C>;
  private readonly hit: PenetrationOf<V>;
  private deferredHit: DeferredHit<C, V> | null = null;
  private readonly contexts: QueryContext<C, V>[] = [];
  private isColliding = false;

  /** @internal */
  protected constructor(binding: WorldBinding<C, V>, options: { broadPhase?: Method }) {
    checkOptions('World', options, ['broadPhase']);
    this.dimension = binding.dimension;
    this.binding = binding;
    this.proxies = new ProxyTable(binding, (collider) => this.deferredHit?.settle(collider));
    this.events = new PairEvents(this.proxies);
    this.hit = { depth: NaN, normal: plainVector(binding) };
    this.broadPhase = options.broadPhase ?? ('auto' as Method);
  }

  /** How `collide` finds the pairs worth testing. Every method gives the same pairs. */
  get broadPhase(): Method {
    return this.method;
  }

  set broadPhase(method: Method) {
    const methods = Object.hasOwn(METHODS, method as string) ? METHODS : this.binding.methods;
    if (!Object.hasOwn(methods, method as string)) {
      throw badArgument('World', 'broadPhase', method, `one of ${Object.keys({ ...METHODS, ...methods }).join(', ')}`);
    }
    if (method !== this.method) this.finders = methods[method as string](this.proxies.narrow.grid);
    this.method = method;
  }

  get size(): number {
    return this.proxies.broad.statics.members.length + this.proxies.broad.dynamics.members.length;
  }

  has(collider: Subject): boolean {
    return collider?.owner === this.proxies;
  }

  /** Adding a collider again does nothing. It can be in only one world at a time. */
  add(collider: C): this {
    this.binding.checkCollider('add', 'collider', collider);
    if (collider.owner === null) this.proxies.add(collider);
    else if (collider.owner !== this.proxies) {
      const name = collider.id === undefined ? 'the collider' : `collider ${JSON.stringify(collider.id)}`;
      throw new OneshadowError('invalid-state', `add: ${name} is in another world. Remove it from that one first.`);
    }
    return this;
  }

  /** False if it was not here. The next `collide` delivers the ends of its pairs. */
  remove(collider: Subject): boolean {
    this.binding.checkCollider('remove', 'collider', collider);
    if (!this.has(collider)) return false;
    this.proxies.remove(collider);
    return true;
  }

  /** Removes every collider. The listeners stay. */
  clear(): void {
    for (const collider of this.proxies.colliders) if (collider !== null) this.proxies.remove(collider);
  }

  /** The colliders that are here now, in the order added. */
  [Symbol.iterator](): IterableIterator<C> {
    const { colliders, serials } = this.proxies;
    const present = colliders.filter((collider) => collider !== null);
    return present.sort((a, b) => serials[a.slot] - serials[b.slot]).values();
  }

  /** Listens for pairs that begin or cease to meet, as `collide` finds them. Returns a function that unsubscribes. */
  on(type: 'begin' | 'end', listener: (a: C, b: C) => void): () => void {
    return this.events.on(type, listener);
  }

  /**
   * Visits each pair that touches or overlaps, unless both are static or either's mask lacks the other's category.
   * `a` was added before `b`, and `hit` is reused. Then delivers ends and begins, and returns the number of pairs.
   */
  collide(visit?: (a: C, b: C, hit: PenetrationOf<V>) => void): number {
    if (visit !== undefined) checkFunction('collide', 'the callback', visit);
    if (this.isColliding) {
      throw new OneshadowError('invalid-state', 'collide: called from its own callback. Use query() there.');
    }
    this.isColliding = true;
    this.proxies.depth++;
    try {
      this.proxies.findPairs(this.finders, this.proxies.pairs);
      const isTracking = this.events.start();
      const count = this.visitHits(visit, isTracking);
      if (isTracking) this.events.finish();
      return count;
    } finally {
      this.isColliding = this.proxies.isVisiting = false;
      this.proxies.leave();
    }
  }

  /** The colliders that touch or overlap this one, which need not be in the world, in the order added. */
  query(collider: Subject, options?: ListOptions<C, C>): C[] {
    return this.list('query', this.context().overlap.atCollider('query', collider), collider, true, options);
  }

  /** The colliders that contain a point, in the order added. */
  queryPoint(point: PointOf<V>, options?: ListOptions<C, C>): C[] {
    return this.list('queryPoint', this.context().overlap.atPoint('queryPoint', point), null, true, options);
  }

  /** The colliders whose shapes touch or overlap an AABB, in the order added. */
  queryBounds(bounds: { min: PointOf<V>; max: PointOf<V> }, options?: ListOptions<C, C>): C[] {
    return this.list('queryBounds', this.context().overlap.atBounds('queryBounds', bounds), null, true, options);
  }

  /** The other collider that is nearest to this one, which need not be in the world, and their nearest points. */
  nearest(collider: Subject, options?: NearestOptions<C, ClosestOf<V>> & MaxDistance): Found<C, ClosestOf<V>> | null {
    return this.first('nearest', this.context().nearest.start('nearest', collider, options), collider, true, options);
  }

  /** The nearest hit along a ray, or null. */
  raycast(
    origin: PointOf<V>,
    direction: PointOf<V>,
    options?: NearestOptions<C, RayHitOf<V>> & MaxDistance,
  ): Found<C, RayHitOf<V>> | null {
    return this.first('raycast', this.context().ray.start('raycast', origin, direction, options), null, false, options);
  }

  /** Where a ray first meets each collider on its way, nearest first. */
  raycastAll(
    origin: PointOf<V>,
    direction: PointOf<V>,
    options?: ListOptions<C, Found<C, RayHitOf<V>>> & MaxDistance,
  ): Found<C, RayHitOf<V>>[] {
    return this.list(
      'raycastAll',
      this.context().ray.start('raycastAll', origin, direction, options),
      null,
      false,
      options,
    );
  }

  /** The first contact that would block a collider's motion, or null. Nothing is moved. */
  sweep(collider: Subject, motion: Motion, options?: NearestOptions<C, SweepHitOf<V>>): Found<C, SweepHitOf<V>> | null {
    return this.first('sweep', this.context().sweep.start('sweep', collider, motion), collider, false, options);
  }

  /** The first contact with each collider that would block a motion, soonest first. */
  sweepAll(
    collider: Subject,
    motion: Motion,
    options?: ListOptions<C, Found<C, SweepHitOf<V>>>,
  ): Found<C, SweepHitOf<V>>[] {
    return this.list('sweepAll', this.context().sweep.start('sweepAll', collider, motion), collider, false, options);
  }

  private visitHits(visit: ((a: C, b: C, hit: PenetrationOf<V>) => void) | undefined, isTracking: boolean): number {
    const { proxies } = this;
    const { pairs, narrow, filterVersion, isInOrder } = proxies;
    let count = 0;
    proxies.isVisiting = true;
    for (let from = 0; from < pairs.length; from += 2 * BATCH) {
      proxies.refresh();
      const hitCount = narrow.testBatch(pairs.items, from, Math.min((pairs.length - from) >> 1, BATCH), isInOrder);
      if (proxies.colliders.length > FITS_IN_CACHE) narrow.prefetch(hitCount);
      count += this.visitBatch(hitCount, visit, isTracking, filterVersion);
    }
    return count;
  }

  /** A pair that a callback has moved since its batch was tested is tested again, so no hit is stale. */
  private visitBatch(
    hitCount: number,
    visit: ((a: C, b: C, hit: PenetrationOf<V>) => void) | undefined,
    isTracking: boolean,
    filterVersion: number,
  ): number {
    const { proxies, hit, events } = this;
    const { colliders, narrow } = proxies;
    let count = 0;
    for (let i = 0; i < hitCount; i++) {
      const { i32 } = narrow.batch;
      const slotA = i32[HIT_INTEGERS * i];
      const slotB = i32[HIT_INTEGERS * i + 1];
      const a = colliders[slotA];
      const b = colliders[slotB];
      if (a === null || b === null) continue;
      if (proxies.filterVersion !== filterVersion && (!obeysMasks(a, b) || (a.static && b.static))) continue;
      if (proxies.dirty.length > 0) proxies.refresh();
      const meets = narrow.readHit(i, slotA, slotB, hit) || narrow.collide(a, b, visit === undefined ? null : hit);
      if (!(meets ?? (this.deferredHit ??= new DeferredHit(this.binding)).meets(a, b))) continue;
      count++;
      if (isTracking) events.see(slotA, slotB);
      if (visit === undefined) continue;
      if (meets === null) this.deferredHit?.visit(a, b, visit);
      else visit(a, b, hit);
    }
    return count;
  }

  private context(): QueryContext<C, V> {
    return (this.contexts[this.proxies.depth] ??= new QueryContext(this.binding, this.proxies));
  }

  private list<Item>(
    call: string,
    query: { filter: Filter<C>; all(out: Item[]): Item[] },
    subject: AnyCollider | null,
    sensorsByDefault: boolean,
    options: ListOptions<C, Item> | undefined,
  ): Item[] {
    query.filter.read(call, subject, sensorsByDefault, options);
    const out = readList(call, options?.out);
    this.proxies.depth++;
    try {
      return query.all(out);
    } finally {
      this.proxies.leave();
    }
  }

  private first<Hit>(
    call: string,
    query: { filter: Filter<C>; first(out: Partial<Hit> | undefined): Found<C, Hit> | null },
    subject: AnyCollider | null,
    sensorsByDefault: boolean,
    options: NearestOptions<C, Hit> | undefined,
  ): Found<C, Hit> | null {
    query.filter.read(call, subject, sensorsByDefault, options);
    this.proxies.depth++;
    try {
      return query.first(readOut(call, options));
    } finally {
      this.proxies.leave();
    }
  }
}
