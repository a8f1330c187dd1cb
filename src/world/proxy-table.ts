import { AabbSet } from '../broad/aabb-set.js';
import { BroadPhase } from '../broad/broad-phase.js';
import { type CellObserver, type PairFinder, PairList } from '../broad/pair-list.js';
import type { SearchCache } from '../broad/search-cache.js';
import { sortByKey } from '../broad/sort.js';
import { IndexList, NO_BYTES, NO_DOUBLES, withRoom } from '../core/lists.js';
import type { ColliderOwner } from '../core/collider.js';
import type { NarrowPhase } from './narrow-phase.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import type { WorldBinding } from './binding.js';
import type { PoseTable } from './pose-table.js';
import { share } from './shared-traits.js';

/** Long loops go in stretches: V8 compiles one in a function that is seldom called much less well. */
const STRETCH = 256;
/** WebAssembly takes a moment to start. It is worth that to test this many colliders in each frame. */
export const MANY_DYNAMICS = 32;
/** With more colliders than this, a frame would spend much of its time waiting for memory. */
export const FITS_IN_CACHE = 16_000;

/** The bits of a slot's state: its AABB is out of date; the kernel writes that; and its row is only a copy of its pose. */
const DIRTY = 1;
const WIDE = 2;
const UNPACKED = 4;

/** @internal A world's colliders, each with a numbered slot (its proxy) in the broad phase. */
export class ProxyTable<C extends AnyCollider> implements ColliderOwner {
  readonly colliders: (C | null)[] = [];
  /** For each slot, how many colliders were added before its own. It orders results, and changes if a collider is added again. */
  serials: Uint32Array | Float64Array = new Uint32Array(0);
  readonly broad: BroadPhase;
  readonly pairs: PairList;
  readonly narrow: NarrowPhase<C>;
  readonly poses: PoseTable;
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
  private states = NO_BYTES;
  private readonly standIn: C;
  private readonly vacant = new IndexList();
  /** Slots given up during a visit or a query. They are not reused until it ends, since it may still read them. */
  private readonly retired = new IndexList();
  private readonly found = new IndexList();
  private keys = NO_DOUBLES;

  constructor(
    private readonly binding: Pick<
      WorldBinding<C, AnyVector>,
      'dimension' | 'NarrowPhase' | 'createStandIn' | 'writeAabb'
    >,
    /** Called in a visit, before a collider's geometry changes in place. */
    private readonly beforeEdit: (collider: AnyCollider) => void,
  ) {
    this.narrow = new binding.NarrowPhase(this.colliders);
    this.poses = this.narrow.poses;
    this.standIn = binding.createStandIn();
    this.broad = new BroadPhase(new AabbSet(binding.dimension, this.narrow));
    this.pairs = new PairList(this.broad.set);
  }

  /** Until a slot is reused, slots are serials. Then the lower slot of a pair is the earlier, and `findPairs` leaves it at that. */
  get isInOrder(): boolean {
    return this.added === this.colliders.length;
  }

  add(collider: C): void {
    const { vacant, colliders } = this;
    const slot = vacant.length > 0 ? vacant.items[--vacant.length] : colliders.length;
    // A rigid body writes to its collider's pose in every step.
    const isPacked = collider.convex !== null && collider.observer === null;
    this.narrow.add(slot);
    this.broad.set.define(slot, -1, -1);
    colliders[slot] = collider;
    if (this.added === 0x100000000) this.serials = Float64Array.from(this.serials);
    this.serials = withRoom(this.serials, slot + 1);
    this.serials[slot] = this.added++;
    (this.states = withRoom(this.states, slot + 1))[slot] = isPacked ? 0 : UNPACKED;
    this.poses.pack(slot, collider.pose);
    if (isPacked) collider.ownPose = null;
    collider.traits = share(collider.traits);
    collider.owner = this;
    collider.slot = slot;
    this.refiltered(collider);
    this.moved(slot);
  }

  remove(collider: AnyCollider): void {
    const { slot } = collider;
    this.unpack(collider);
    this.states[slot] &= ~WIDE;
    this.broad.remove(slot);
    this.colliders[slot] = null;
    if (this.depth > 0) this.retired.push(slot);
    else this.vacant.push(slot);
    collider.owner = null;
    collider.slot = -1;
    // Or a world that is never asked anything would grow with every collider that passes through it.
    if (this.dirty.length > 2 * this.colliders.length) this.refresh();
  }

  /** Ends a visit or a query, which began by raising `depth`. */
  leave(): void {
    const { retired } = this;
    if (--this.depth === 0) while (retired.length > 0) this.vacant.push(retired.items[--retired.length]);
  }

  unpack(collider: AnyCollider): AnyCollider['pose'] {
    this.states[collider.slot] |= UNPACKED;
    return (collider.ownPose ??= this.poses.read(collider.slot));
  }

  /** A collider for queries to read: itself, or if it is packed, `standIn` in its place. So it can stay packed. */
  view(collider: C, standIn: C): C {
    if (collider.ownPose !== null) return collider;
    standIn.convex = collider.convex;
    standIn.traits = collider.traits;
    (collider.owner as ProxyTable<C>).poses.read(collider.slot, standIn.pose);
    return standIn;
  }

  moved(slot: number): void {
    const { states } = this;
    if ((states[slot] & DIRTY) !== 0) return;
    if (this.expectedMoves > 0 && this.dirty.length >= STRETCH) this.refreshEarly();
    states[slot] |= DIRTY;
    this.dirty.push(slot);
  }

  reshaped(collider: AnyCollider): void {
    if (collider.convex === null) this.unpack(collider);
    this.states[collider.slot] &= ~WIDE;
    this.narrow.forgetShape(collider.slot);
  }

  willEdit(collider: AnyCollider): void {
    if (this.isVisiting) this.beforeEdit(collider);
  }

  refiltered(collider: AnyCollider): void {
    const { slot } = collider;
    const { isStatic, category, mask } = collider.traits;
    this.filterVersion = (this.filterVersion + 1) | 0;
    this.states[slot] &= ~WIDE;
    this.broad.define(slot, isStatic, category, mask);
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
  gather(aabb: Float64Array, into: C[], cache?: SearchCache): number {
    const { found, colliders } = this;
    this.refresh();
    found.length = 0;
    this.broad.search(aabb, found, cache);
    const { items, length } = found;
    if (this.keys.length < length) this.keys = withRoom(this.keys, length);
    const { keys } = this;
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
    // The list stays short from now on, and need not keep the room that adding them all took.
    if (this.expectedMoves > 0 && this.dirty.items.length > length / 2) this.dirty.items = new Int32Array(2 * STRETCH);
    const used = this.broad.findPairs(finders, pairs, observer);
    if (!this.isInOrder) this.orient(pairs);
    return used;
  }

  private refreshEarly(): void {
    this.expectedMoves -= STRETCH;
    this.refresh();
  }

  private refreshSome(from: number, to: number): void {
    const { colliders, narrow, observer, poses, states } = this;
    const { items } = this.dirty;
    const { statics, dynamics } = this.broad;
    const pending = narrow.listPending(to - from);
    let count = 0;
    poses.settle?.(items, from, to);
    for (let i = from; i < to; i++) {
      const slot = items[i];
      const state = (states[slot] &= ~DIRTY);
      if (state === (WIDE | UNPACKED)) poses.write(slot, (colliders[slot] as C).ownPose as C['pose']);
      if ((state & WIDE) !== 0 || this.refreshProxy(slot)) pending[count++] = slot;
    }
    if (count > 0) narrow.writeAabbs(count);
    // In most frames, so many have moved that the tree has stopped listing them.
    if (count === to - from && dynamics.isStale && observer === null && !this.isVisiting) return;
    for (let i = from; i < to; i++) {
      const slot = items[i];
      const collider = colliders[slot];
      if (collider === null) continue;
      (collider.static ? statics : dynamics).touch(slot);
      observer?.note(collider);
      if (this.isVisiting) narrow.markMoved(slot);
    }
  }

  /** Copies a collider to its proxy. True if the kernel is to write its AABB, which is otherwise written here. */
  private refreshProxy(slot: number): boolean {
    const { binding, narrow, states } = this;
    const collider = this.colliders[slot];
    if (collider === null) return false;
    const isWide = narrow.isWide && collider.convex !== null && !collider.static;
    if (collider.ownPose !== null) this.poses.write(slot, collider.ownPose);
    if (isWide) states[slot] |= WIDE;
    else binding.writeAabb(this.view(collider, this.standIn), narrow.aabbs.f64, 2 * binding.dimension * slot);
    return isWide;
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
