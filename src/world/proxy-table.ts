import { AabbSet } from '../broad/aabb-set.js';
import { BroadPhase } from '../broad/broad-phase.js';
import { type CellObserver, type PairFinder, PairList } from '../broad/pair-list.js';
import { sortByKey } from '../broad/sort.js';
import { IndexList, withRoom } from '../core/lists.js';
import type { ColliderOwner } from '../core/collider.js';
import type { NarrowPhase } from './narrow-phase.js';
import type { AnyCollider } from './any-collider.js';

/** Long loops go in stretches: V8 compiles one in a function that is seldom called much less well. */
const STRETCH = 256;
/** WebAssembly takes a moment to start. It is worth that to test this many colliders in each frame. */
export const MANY_DYNAMICS = 32;
/** With more colliders than this, a frame would spend much of its time waiting for memory. */
export const FITS_IN_CACHE = 16_000;

/** @internal A world's colliders, each with a numbered slot (its proxy) in the broad phase. */
export class ProxyTable<C extends AnyCollider> implements ColliderOwner {
  readonly colliders: (C | null)[] = [];
  /** For each slot, how many colliders were added before its own. It orders results, and changes if a collider is added again. */
  serials = new Float64Array(0);
  /** For each slot, whether it is a sensor, so that a plain ray need not fetch the colliders that it tries. */
  sensors = new Uint8Array(0);
  readonly broad: BroadPhase;
  readonly pairs: PairList;
  readonly narrow: NarrowPhase<C>;
  /** Changes whenever a collider's filters do. */
  filterVersion = 0;
  /** How many visits and queries are under way, one inside another's callback. */
  depth = 0;
  /** Whether the hits of a batch are being visited. */
  isVisiting = false;
  /** The slots whose AABBs are out of date. */
  readonly dirty = new IndexList();
  /** Told of each collider that is new or has moved, when the AABBs are brought up to date. */
  observer: { note(collider: C): void } | null = null;
  /**
   * A world that has found its pairs will soon want every AABB again. In a large one, up to this many are written just
   * after their colliders move, while those are still in the cache.
   */
  private expectedMoves = 0;
  private added = 0;
  private readonly vacant = new IndexList();
  /** Slots given up during a visit or a query. They are not reused until it ends, since it may still read them. */
  private readonly retired = new IndexList();
  private readonly found = new IndexList();
  private keys = new Float64Array(0);

  constructor(
    dimension: number,
    narrow: NarrowPhase<C>,
    private readonly deferredHit: { settle(collider: AnyCollider): void },
  ) {
    this.narrow = narrow;
    this.broad = new BroadPhase(new AabbSet(dimension, narrow));
    this.pairs = new PairList(this.broad.set);
  }

  /** Until a slot is reused, slots are serials. Then the lower slot of a pair is the earlier, and `findPairs` leaves it at that. */
  get isInOrder(): boolean {
    return this.added === this.colliders.length;
  }

  add(collider: C): void {
    const { vacant, colliders } = this;
    const slot = vacant.length > 0 ? vacant.items[--vacant.length] : colliders.length;
    this.narrow.add(slot);
    this.broad.set.define(slot, -1, -1);
    colliders[slot] = collider;
    this.serials = withRoom(this.serials, slot + 1);
    this.serials[slot] = this.added++;
    collider.owner = this;
    collider.slot = slot;
    this.refiltered(collider);
    this.moved(collider);
  }

  remove(collider: AnyCollider): void {
    const { slot } = collider;
    this.broad.remove(slot);
    this.colliders[slot] = null;
    if (this.depth > 0) this.retired.push(slot);
    else this.vacate(slot);
    collider.owner = null;
    collider.slot = -1;
    collider.watched = false;
    // Or a world that is never asked anything would grow with every collider that passes through it.
    if (this.dirty.length > 2 * this.colliders.length) this.refresh();
  }

  /** Ends a visit or a query, which began by raising `depth`. */
  leave(): void {
    const { retired } = this;
    if (--this.depth === 0) while (retired.length > 0) this.vacate(retired.items[--retired.length]);
  }

  moved(collider: AnyCollider): void {
    if (this.expectedMoves > 0 && this.dirty.length >= STRETCH) {
      this.expectedMoves -= STRETCH;
      this.refresh();
    }
    this.dirty.push(collider.slot);
  }

  willEdit(collider: AnyCollider): void {
    if (this.isVisiting) this.deferredHit.settle(collider);
  }

  refiltered(collider: AnyCollider): void {
    const { slot } = collider;
    this.filterVersion = (this.filterVersion + 1) | 0;
    (this.sensors = withRoom(this.sensors, slot + 1))[slot] = +collider.isSensor;
    this.broad.define(slot, collider.isStatic, collider.categoryBits, collider.maskBits);
  }

  /** Whether a collider has been here ever since it had this serial. */
  holds(collider: C, serial: number): boolean {
    return collider.owner === this && this.serials[collider.slot] === serial;
  }

  /** Brings the AABBs up to date. */
  refresh(): void {
    const { length } = this.dirty;
    for (let i = 0; i < length; i += STRETCH) this.refreshSome(i, Math.min(i + STRETCH, length));
    this.dirty.length = 0;
  }

  /** Writes the colliders whose AABBs meet an AABB to the start of `into`, in the order added, and counts them. */
  gather(aabb: Float64Array, into: C[]): number {
    const { found, colliders } = this;
    this.refresh();
    found.length = 0;
    this.broad.search(aabb, found);
    const { items, length } = found;
    const keys = (this.keys = withRoom(this.keys, length));
    for (let i = 0; i < length; i++) keys[i] = this.serials[items[i]];
    sortByKey(keys, items, length);
    for (let i = 0; i < length; i++) into[i] = colliders[items[i]] as C;
    return length;
  }

  /** Lists the allowed pairs whose AABBs meet. Returns which of the finders did so; past the last, the tree had to. */
  findPairs(finders: PairFinder[], pairs: PairList, observer?: CellObserver): number {
    const { length } = this.broad.dynamics.members;
    if (length >= MANY_DYNAMICS) this.narrow.widen();
    this.expectedMoves = length > FITS_IN_CACHE ? length : 0;
    this.refresh();
    const used = this.broad.findPairs(finders, pairs, observer);
    if (!this.isInOrder) this.orient(pairs);
    return used;
  }

  private vacate(slot: number): void {
    this.narrow.remove(slot);
    this.vacant.push(slot);
  }

  private refreshSome(from: number, to: number): void {
    const { colliders, narrow, observer } = this;
    const { items } = this.dirty;
    const { statics, dynamics } = this.broad;
    const areDynamic = narrow.update(items, from, to, colliders);
    // In most frames, so many have moved that the tree has stopped listing them.
    if (areDynamic && dynamics.isStale && observer === null && !this.isVisiting) return;
    for (let i = from; i < to; i++) {
      const slot = items[i];
      const collider = colliders[slot];
      if (collider === null) continue;
      (collider.isStatic ? statics : dynamics).touch(slot);
      observer?.note(collider);
      if (this.isVisiting) narrow.markMoved(slot);
    }
  }

  /** Puts the earlier of each pair first. */
  private orient({ items, length }: PairList): void {
    const { serials } = this;
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      const swap = (a ^ b) & -+(serials[a] > serials[b]);
      items[i] = a ^ swap;
      items[i + 1] = b ^ swap;
    }
  }
}
