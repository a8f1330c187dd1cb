import { AabbSet, type CellObserver, type PairFinder, PairList } from '../broad/aabb-set.js';
import { IndexList, withRoom } from '../core/lists.js';
import { LazyTree } from '../broad/lazy-tree.js';
import { sortByKey } from '../broad/sort.js';
import { pairWithTree, searchTree, TreePairs } from '../broad/tree-search.js';
import type { BaseCollider, ColliderOwner } from '../core/collider.js';
import type { NarrowPhase } from './batch.js';
import type { Axes, Space } from './space.js';

export type AnyCollider = BaseCollider<unknown>;

/** Long loops go in stretches: V8 compiles one in a function that is seldom called much less well. */
const STRETCH = 256;

/** A world's colliders, each in a numbered slot, and the broad phase over their boxes. */
export class ProxyTable<C extends AnyCollider> implements ColliderOwner {
  readonly colliders: (C | null)[] = [];
  /** For each slot, how many colliders were added before its own. It orders results, and tells a return from a stay. */
  serials = new Float64Array(0);
  /** For each slot, whether it is a sensor, so that a plain ray need not fetch the colliders that it tries. */
  sensors = new Uint8Array(0);
  readonly set: AabbSet;
  readonly statics: LazyTree;
  readonly movers: LazyTree;
  readonly pairs: PairList;
  readonly narrow: NarrowPhase<C>;
  /** Changes whenever a collider's filters do. */
  refilterings = 0;
  /** How many visits and queries are under way, one inside another's callback. */
  depth = 0;
  /** The slots whose boxes are out of date. */
  readonly dirty = new IndexList();
  private added = 0;
  private readonly vacant = new IndexList();
  /** Slots that stay empty until those have ended, since they may still come upon them. */
  private readonly retired = new IndexList();
  private readonly found = new IndexList();
  private keys = new Float64Array(0);
  private readonly treePairs = new TreePairs();
  private readonly writeBox: Space<C, Axes>['writeBox'];

  /** @internal */
  constructor({ dimension, Narrow, writeBox }: Pick<Space<C, Axes>, 'dimension' | 'Narrow' | 'writeBox'>) {
    this.narrow = new Narrow();
    this.writeBox = writeBox;
    this.set = new AabbSet(dimension);
    this.statics = new LazyTree(this.set);
    this.movers = new LazyTree(this.set);
    this.pairs = new PairList(this.set);
  }

  add(collider: C): void {
    const { vacant, colliders } = this;
    const slot = vacant.length > 0 ? vacant.items[--vacant.length] : colliders.length;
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
    this.layerOf(collider).remove(slot);
    this.colliders[slot] = null;
    this.narrow.forget?.(slot);
    (this.depth > 0 ? this.retired : this.vacant).push(slot);
    collider.owner = null;
    collider.slot = -1;
    collider.watched = false;
    // Or a world that is never asked anything would grow with every collider that passes through it.
    if (this.dirty.length > 2 * this.colliders.length) this.refresh();
  }

  /** Ends a visit or a query, which began by raising `depth`. */
  leave(): void {
    const { retired } = this;
    if (--this.depth === 0) while (retired.length > 0) this.vacant.push(retired.items[--retired.length]);
  }

  moved(collider: AnyCollider): void {
    this.dirty.push(collider.slot);
  }

  refiltered(collider: AnyCollider): void {
    const { slot } = collider;
    const layer = this.layerOf(collider);
    const other = layer === this.movers ? this.statics : this.movers;
    this.refilterings = (this.refilterings + 1) | 0;
    (this.sensors = withRoom(this.sensors, slot + 1))[slot] = +collider.isSensor;
    this.set.define(slot, collider.categoryBits, collider.maskBits);
    if (other.has(slot)) other.remove(slot);
    if (!layer.has(slot)) layer.add(slot);
  }

  /** Whether a collider has been here ever since it had this serial. */
  holds(collider: C, serial: number): boolean {
    return collider.owner === this && this.serials[collider.slot] === serial;
  }

  /** Brings the boxes up to date. */
  refresh(): void {
    const { length } = this.dirty;
    for (let i = 0; i < length; i += STRETCH) this.refreshSome(i, Math.min(i + STRETCH, length));
    this.dirty.length = 0;
  }

  /** Writes the colliders whose boxes meet a box to the start of `into`, in the order added, and counts them. */
  gather(box: Float64Array, into: C[]): number {
    const { found, colliders } = this;
    this.refresh();
    found.length = 0;
    searchTree(this.statics.tree(), box, found);
    searchTree(this.movers.tree(), box, found);
    const { items, length } = found;
    const keys = (this.keys = withRoom(this.keys, length));
    for (let i = 0; i < length; i++) keys[i] = this.serials[items[i]];
    sortByKey(keys, items, length);
    for (let i = 0; i < length; i++) into[i] = colliders[items[i]] as C;
    return length;
  }

  /** Lists the allowed pairs whose boxes meet. Returns which of the finders did so; past the last, the tree had to. */
  findPairs(finders: PairFinder[], pairs: PairList, observer?: CellObserver): number {
    const { movers, statics } = this;
    const { items, length } = movers.members;
    this.refresh();
    pairs.start(length);
    let used = 0;
    while (length > 1 && used < finders.length && !finders[used].find(this.set, items, length, pairs, observer)) {
      pairs.start(length);
      used++;
    }
    if (length > 1 && used === finders.length) this.treePairs.find(movers.tree(), pairs);
    if (length > 0 && statics.members.length > 0) pairWithTree(statics.tree(), items, length, this.found, pairs);
    this.orient(pairs);
    return used;
  }

  private refreshSome(from: number, to: number): void {
    const { colliders, narrow, writeBox } = this;
    const { items } = this.dirty;
    const { boxes, dimension } = this.set;
    for (let i = from; i < to; i++) {
      const slot = items[i];
      const collider = colliders[slot];
      if (collider === null) continue;
      const layer = this.layerOf(collider);
      collider.watched = true;
      writeBox(collider, boxes, Math.imul(dimension << 1, slot));
      narrow.note(collider);
      layer.touch(slot);
    }
  }

  /** Puts the earlier of each pair first. */
  private orient({ items, length }: PairList): void {
    const { serials } = this;
    // Until a slot is reused, slots are serials, and those need not be fetched.
    const isInOrder = this.added === this.colliders.length;
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      const swap = (a ^ b) & -(isInOrder ? +(a > b) : +(serials[a] > serials[b]));
      items[i] = a ^ swap;
      items[i + 1] = b ^ swap;
    }
  }

  private layerOf(collider: AnyCollider): LazyTree {
    return collider.isStatic === true ? this.statics : this.movers;
  }
}
