import type { PairFinder } from '../broad/aabb-set.js';
import { Grid } from '../broad/grid.js';
import { StripSweep } from '../broad/sweep.js';
import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { checkOptions, readOut } from '../core/options.js';
import type { OutOption, PenetrationOf, RayHitOf, SweepHitOf } from '../core/results.js';
import { Batch, BATCH } from './batch.js';
import { PairEvents } from './events.js';
import { checkFunction, type FilterOptions, obeysMasks, readList } from './filter.js';
import { OverlapProbe } from './overlap-probe.js';
import type { Found, Probe } from './probe.js';
import { RayProbe } from './ray-probe.js';
import { type AnyCollider, ProxyTable } from './proxy-table.js';
import type { Axes, PointOf, Space } from './space.js';
import { SweepProbe } from './sweep-probe.js';

/** The options of a query that lists what it finds. `out` is refilled and returned, and its hits are reused. */
export type ListOptions<C, Item> = FilterOptions<C> & { out?: Item[] };
/** The options of a query for the nearest hit. */
export type NearestOptions<C, Hit> = FilterOptions<C> & OutOption<Found<C, Hit>>;

export interface Reach {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

/** A grid is quickest for an even crowd. With more cellmates than this, boxes are in clumps, which strips follow. */
const MOST_CROWDING = 3;

/** With more colliders than this, the narrow phase would spend much of its time waiting for memory. */
const FITS_IN_CACHE = 16_000;

const METHODS: Record<string, () => PairFinder[]> = {
  auto: () => [new Grid(MOST_CROWDING), new StripSweep()],
  grid: () => [new Grid()],
  sweep: () => [new StripSweep()],
  bvh: () => [],
};

/** What one query needs for itself. A query made from another's `filter` gets a second set. */
interface Probes<C extends AnyCollider, V extends Axes> {
  overlap: OverlapProbe<C, V>;
  ray: RayProbe<C, V>;
  sweep: SweepProbe<C, V>;
}

/**
 * A world of either dimension, with its colliders, vectors, motions and names of broad phases.
 * An `Asker` is a collider with any `data`, such as a hero who asks about a level.
 */
export abstract class BaseWorld<
  C extends AnyCollider,
  V extends Axes = Axes,
  Motion extends PointOf<V> = PointOf<V>,
  Method = string,
  Asker extends AnyCollider = AnyCollider,
> {
  /** @internal */ readonly dimension: number;
  /** @internal */ readonly roster: ProxyTable<C>;
  /** @internal */ readonly space: Space<C, V>;
  /** @internal Tried in turn. Last comes the tree, which queries keep in any case. */ finders: PairFinder[] = [];
  private method!: Method;
  private readonly events: PairEvents<C>;
  private readonly hit: PenetrationOf<V>;
  private readonly probes: Probes<C, V>[] = [];
  private readonly batch = new Batch();
  private isVisiting = false;

  /** @internal */
  protected constructor(space: Space<C, V>, options: { broadPhase?: Method }) {
    checkOptions('World', options, ['broadPhase']);
    this.dimension = space.dimension;
    this.space = space;
    this.roster = new ProxyTable(space);
    this.events = new PairEvents(this.roster);
    this.hit = { depth: NaN, normal: { ...new space.Vector() } };
    this.broadPhase = options.broadPhase ?? ('auto' as Method);
  }

  /** How `collide` finds the pairs worth testing. Every method gives the same pairs. */
  get broadPhase(): Method {
    return this.method;
  }

  set broadPhase(method: Method) {
    const methods = { ...METHODS, ...this.space.methods };
    if (!Object.hasOwn(methods, method as string)) {
      throw badArgument('World', 'broadPhase', method, `one of ${Object.keys(methods).join(', ')}`);
    }
    if (method !== this.method) this.finders = methods[method as string]();
    this.method = method;
  }

  get size(): number {
    return this.roster.statics.members.length + this.roster.movers.members.length;
  }

  has(collider: Asker): boolean {
    return collider?.owner === this.roster;
  }

  /** Adding a collider again does nothing. It can be in only one world at a time. */
  add(collider: C): this {
    this.space.checkCollider('add', 'collider', collider);
    if (collider.owner === null) this.roster.add(collider);
    else if (collider.owner !== this.roster) {
      const name = collider.id === undefined ? 'the collider' : `collider ${JSON.stringify(collider.id)}`;
      throw new OneshadowError('invalid-state', `add: ${name} is in another world. Remove it from that one first.`);
    }
    return this;
  }

  /** False if it was not here. The next `collide` delivers the ends of its pairs. */
  remove(collider: Asker): boolean {
    this.space.checkCollider('remove', 'collider', collider);
    if (!this.has(collider)) return false;
    this.roster.remove(collider);
    return true;
  }

  /** Removes every collider. The listeners stay. */
  clear(): void {
    for (const collider of this.roster.colliders) if (collider !== null) this.roster.remove(collider);
  }

  /** The colliders that are here now, in the order added. */
  [Symbol.iterator](): IterableIterator<C> {
    const { colliders, serials } = this.roster;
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
    if (this.isVisiting) {
      throw new OneshadowError('invalid-state', 'collide: called from its own callback. Use query() there.');
    }
    this.isVisiting = true;
    this.roster.depth++;
    try {
      this.roster.findPairs(this.finders, this.roster.pairs);
      const isTracking = this.events.start();
      const count = this.visitHits(visit, isTracking);
      if (isTracking) this.events.finish();
      return count;
    } finally {
      this.isVisiting = false;
      this.roster.leave();
    }
  }

  /** The colliders that touch or overlap this one, which need not be in the world, in the order added. */
  query(collider: Asker, options?: ListOptions<C, C>): C[] {
    return this.list('query', this.spare().overlap.atCollider('query', collider), collider, true, options);
  }

  /** The colliders that contain a point, in the order added. */
  queryPoint(point: PointOf<V>, options?: ListOptions<C, C>): C[] {
    return this.list('queryPoint', this.spare().overlap.atPoint('queryPoint', point), null, true, options);
  }

  /** The colliders whose shapes touch or overlap a box, in the order added. */
  queryBounds(bounds: { min: PointOf<V>; max: PointOf<V> }, options?: ListOptions<C, C>): C[] {
    return this.list('queryBounds', this.spare().overlap.atBounds('queryBounds', bounds), null, true, options);
  }

  /** The nearest hit along a ray, or null. */
  raycast(
    origin: PointOf<V>,
    direction: PointOf<V>,
    options?: NearestOptions<C, RayHitOf<V>> & Reach,
  ): Found<C, RayHitOf<V>> | null {
    return this.nearest('raycast', this.spare().ray.aim('raycast', origin, direction, options), null, options);
  }

  /** Where a ray first meets each collider on its way, nearest first. */
  raycastAll(
    origin: PointOf<V>,
    direction: PointOf<V>,
    options?: ListOptions<C, Found<C, RayHitOf<V>>> & Reach,
  ): Found<C, RayHitOf<V>>[] {
    return this.list(
      'raycastAll',
      this.spare().ray.aim('raycastAll', origin, direction, options),
      null,
      false,
      options,
    );
  }

  /** The first contact that would block a collider's motion, or null. Nothing is moved. */
  sweep(collider: Asker, motion: Motion, options?: NearestOptions<C, SweepHitOf<V>>): Found<C, SweepHitOf<V>> | null {
    return this.nearest('sweep', this.spare().sweep.aim('sweep', collider, motion), collider, options);
  }

  /** The first contact with each collider that would block a motion, soonest first. */
  sweepAll(
    collider: Asker,
    motion: Motion,
    options?: ListOptions<C, Found<C, SweepHitOf<V>>>,
  ): Found<C, SweepHitOf<V>>[] {
    return this.list('sweepAll', this.spare().sweep.aim('sweepAll', collider, motion), collider, false, options);
  }

  /** @internal Writes every collider whose box meets `box` to the start of `into`, in the order added; counts them. */
  gather(box: Float64Array, into: C[]): number {
    return this.roster.gather(box, into);
  }

  /** Each pair is judged when its turn comes, so a callback that pushes colliders apart never gets a stale hit. */
  private visitHits(visit: ((a: C, b: C, hit: PenetrationOf<V>) => void) | undefined, isTracking: boolean): number {
    const { roster, hit, events, batch } = this;
    const { colliders, pairs, narrow, refilterings } = roster;
    let count = 0;
    for (let from = 0; from < pairs.length; from += BATCH) {
      const to = Math.min(from + BATCH, pairs.length);
      if (colliders.length > FITS_IN_CACHE) narrow.prefetch?.(pairs.items, from, to, colliders);
      const length = batch.screen(narrow, pairs.items, from, to);
      const { slots } = batch;
      for (let i = 0; i < length; i += 2) {
        const a = colliders[slots[i]];
        const b = colliders[slots[i + 1]];
        if (a === null || b === null) continue;
        if (roster.refilterings !== refilterings && (!obeysMasks(a, b) || (a.isStatic && b.isStatic))) continue;
        if (roster.dirty.length > 0) roster.refresh();
        if (!narrow.collide(a, b, visit === undefined ? null : hit, slots[i], slots[i + 1])) continue;
        count++;
        if (isTracking) events.see(slots[i], slots[i + 1]);
        visit?.(a, b, hit);
      }
    }
    return count;
  }

  private spare(): Probes<C, V> {
    const { space, roster } = this;
    return (this.probes[roster.depth] ??= {
      overlap: new OverlapProbe(space, roster),
      ray: new RayProbe(space, roster),
      sweep: new SweepProbe(space, roster),
    });
  }

  private list<Item>(
    call: string,
    probe: Pick<OverlapProbe<C, V>, 'filter'> & { all(out: Item[]): Item[] },
    asker: AnyCollider | null,
    sensorsByDefault: boolean,
    options: ListOptions<C, Item> | undefined,
  ): Item[] {
    probe.filter.read(call, asker, sensorsByDefault, options);
    const out = readList(call, options?.out);
    this.roster.depth++;
    try {
      return probe.all(out);
    } finally {
      this.roster.leave();
    }
  }

  private nearest<Hit>(
    call: string,
    probe: Probe<C, V, Hit>,
    asker: AnyCollider | null,
    options: NearestOptions<C, Hit> | undefined,
  ): Found<C, Hit> | null {
    probe.filter.read(call, asker, false, options);
    this.roster.depth++;
    try {
      return probe.nearest(readOut(call, options));
    } finally {
      this.roster.leave();
    }
  }
}
