import type { AabbSet } from './aabb-set.js';
import { IndexList, NO_INTEGERS, withRoom } from '../core/lists.js';
import { DynamicTree, MAX_HEIGHT } from './dynamic-tree.js';

/** Once more than one item in this many needs it, work on the whole tree is cheaper than work on each. */
const BULK = 6;

/** Some of a set's items, with a tree over them that is brought up to date only when it is asked for. */
export class LazyTree {
  readonly members = new IndexList();
  readonly set: AabbSet;
  /** For each item, its place in `members` plus one, or 0. */
  private places = NO_INTEGERS;
  private index: DynamicTree | null = null;
  /** The items that were added or moved since the tree was last asked for, unless `isStale` says that many were. */
  private readonly changed = new IndexList();
  isStale = false;
  /** Changes whenever its items or their AABBs do. */
  version = 0;

  constructor(set: AabbSet) {
    this.set = set;
  }

  has(item: number): boolean {
    return item < this.places.length && this.places[item] > 0;
  }

  add(item: number): void {
    this.members.push(item);
    this.places = withRoom(this.places, item + 1);
    this.places[item] = this.members.length;
    this.touch(item);
  }

  remove(item: number): void {
    const { members, places } = this;
    const last = members.items[--members.length];
    members.items[places[item] - 1] = last;
    places[last] = places[item];
    places[item] = 0;
    this.version++;
    if (this.index !== null) this.editable().remove(item);
  }

  /** Notes that an item's AABB has changed. */
  touch(item: number): void {
    this.version++;
    if (this.isStale === true) return;
    this.changed.push(item);
    this.isStale = BULK * this.changed.length > this.members.length;
  }

  tree(): DynamicTree {
    if (this.isStale || this.changed.length > 0) this.update();
    return this.index ?? this.editable();
  }

  private update(): void {
    const { members, changed } = this;
    const tree = this.editable();
    if (this.isStale) {
      changed.length = 0;
      for (let i = 0; i < members.length && BULK * changed.length <= members.length; i++) {
        if (!tree.moveLeaf(members.items[i])) changed.push(members.items[i]);
      }
    }
    let isSound = BULK * changed.length <= members.length;
    if (isSound && this.isStale && tree.size > 0) tree.refit();
    for (let i = 0; i < changed.length && isSound; i++) {
      if (this.has(changed.items[i])) tree.update(changed.items[i]);
      isSound = tree.heights[0] < MAX_HEIGHT;
    }
    if (!isSound && members.length > 0) tree.build(members.items, members.length);
    changed.length = 0;
    this.isStale = false;
  }

  /** Makes the tree if there is none. One that is being walked is left to its walkers, and a new one takes its place. */
  private editable(): DynamicTree {
    if (this.index === null || this.index.activeWalks > 0) {
      this.index = new DynamicTree(this.set);
      this.isStale = true;
    }
    return this.index;
  }
}
