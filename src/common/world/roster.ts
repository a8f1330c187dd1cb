import { BoxSet, type CellObserver, type PairFinder, PairList, withRoom } from '../../broad/box-set.js';
import { Layer } from '../../broad/layer.js';
import { IndexList } from '../../broad/packed-tree.js';
import { sortByKey } from '../../broad/sort.js';
import { pairWithTree, searchTree, TreePairs } from '../../broad/tree-search.js';
import type { BaseCollider, ColliderOwner } from '../collider.js';

export type AnyCollider = BaseCollider<unknown>;

/** A world's colliders, each in a numbered slot, and the broad phase over their boxes. */
export class Roster<C extends AnyCollider> implements ColliderOwner {
  readonly colliders: (C | null)[] = [];
  /** For each slot, how many colliders were added before its own. It orders results, and tells a return from a stay. */
  serials = new Float64Array(0);
  readonly set: BoxSet;
  readonly statics: Layer;
  readonly movers: Layer;
  readonly pairs: PairList;
  /** While a list of pairs is being visited, a slot that is given up must stay empty. */
  isVisiting = false;
  private added = 0;
  private readonly vacant = new IndexList();
  /** The slots whose boxes are out of date. */
  private readonly dirty = new IndexList();
  private readonly found = new IndexList();
  private keys = new Float64Array(0);
  private readonly treePairs = new TreePairs();

  constructor(dimension: number) {
    this.set = new BoxSet(dimension);
    this.statics = new Layer(this.set);
    this.movers = new Layer(this.set);
    this.pairs = new PairList(this.set);
  }

  add(collider: C): void {
    const { vacant, colliders } = this;
    const slot = vacant.length > 0 && !this.isVisiting ? vacant.items[--vacant.length] : colliders.length;
    colliders[slot] = collider;
    this.serials = withRoom(this.serials, slot + 1);
    this.serials[slot] = this.added++;
    collider.owner = this;
    collider.slot = slot;
    this.refiltered(collider);
    this.moved(collider);
  }

  remove(collider: C): void {
    const { slot } = collider;
    this.layerOf(collider).remove(slot);
    this.colliders[slot] = null;
    this.vacant.push(slot);
    collider.owner = null;
    collider.slot = -1;
    collider.watched = false;
    // Or a world that is never asked anything would grow with every collider that passes through it.
    if (this.dirty.length > 2 * this.colliders.length) this.refresh();
  }

  moved(collider: AnyCollider): void {
    this.dirty.push(collider.slot);
  }

  refiltered(collider: AnyCollider): void {
    const { slot } = collider;
    const layer = this.layerOf(collider);
    const other = layer === this.movers ? this.statics : this.movers;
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
    const { colliders, dirty } = this;
    const { items, length } = dirty;
    const { boxes, dimension } = this.set;
    for (let i = 0; i < length; i++) {
      const collider = colliders[items[i]];
      if (collider === null) continue;
      collider.writeBox(boxes, 2 * dimension * items[i]);
      collider.watched = true;
      this.layerOf(collider).touch(items[i]);
    }
    dirty.length = 0;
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

  /** Lists the allowed pairs whose boxes meet. True if `finder` did so, and false if the tree had to. */
  findPairs(finder: PairFinder | null, pairs: PairList, observer?: CellObserver): boolean {
    const { movers, statics } = this;
    const { items, length } = movers.members;
    this.refresh();
    pairs.start(length);
    const isFound = finder !== null && (length === 0 || finder.find(this.set, items, length, pairs, observer));
    if (!isFound && length > 0) {
      pairs.length = 0;
      this.treePairs.find(movers.tree(), pairs);
    }
    if (length > 0 && statics.members.length > 0) pairWithTree(statics.tree(), items, length, this.found, pairs);
    this.orient(pairs);
    return isFound;
  }

  /** Puts the earlier of each pair first. */
  private orient({ items, length }: PairList): void {
    const { serials } = this;
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      const swap = (a ^ b) & -(serials[a] > serials[b]);
      items[i] = a ^ swap;
      items[i + 1] = b ^ swap;
    }
  }

  private layerOf(collider: AnyCollider): Layer {
    return collider.isStatic ? this.statics : this.movers;
  }
}
