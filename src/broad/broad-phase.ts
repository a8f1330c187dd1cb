import { IndexList } from '../core/lists.js';
import type { AabbSet } from './aabb-set.js';
import { LazyTree } from './lazy-tree.js';
import type { CellObserver, PairFinder, PairList } from './pair-list.js';
import type { SearchCache } from './search-cache.js';
import { pairWithTree, searchTree, TreePairs } from './tree-search.js';

/** Numbered AABBs, each static or dynamic, with a tree over each kind. The owner writes them, and then calls `touch` on that tree. */
export class BroadPhase {
  readonly set: AabbSet;
  readonly statics: LazyTree;
  readonly dynamics: LazyTree;
  private readonly treePairs = new TreePairs();
  private readonly fat = new Float64Array(6);
  private readonly found = new IndexList();

  constructor(set: AabbSet) {
    this.set = set;
    this.statics = new LazyTree(this.set);
    this.dynamics = new LazyTree(this.set);
  }

  /** Adds an item, or changes its kind and its filter bits. */
  define(item: number, isStatic: boolean, category: number, mask: number): void {
    const [own, other] = isStatic ? [this.statics, this.dynamics] : [this.dynamics, this.statics];
    this.set.define(item, category, mask);
    if (other.has(item)) other.remove(item);
    if (!own.has(item)) own.add(item);
  }

  remove(item: number): void {
    (this.dynamics.has(item) ? this.dynamics : this.statics).remove(item);
  }

  /** Appends the items whose AABBs meet one, in no set order. A cache is for the static ones. */
  search(aabb: Float64Array, out: IndexList, cache?: SearchCache): void {
    if (cache === undefined) searchTree(this.statics.tree(), aabb, out);
    else cache.search(this.statics, aabb, this.fat, out);
    if (this.dynamics.members.length > 0) searchTree(this.dynamics.tree(), aabb, out);
  }

  /**
   * Lists the allowed pairs whose AABBs meet and are not both static. Tries each finder in turn, then the tree.
   * Returns the index of the one that did it.
   */
  findPairs(finders: PairFinder[], out: PairList, observer?: CellObserver): number {
    const { dynamics, statics } = this;
    const { items, length } = dynamics.members;
    out.start(length);
    let used = 0;
    while (length > 1 && used < finders.length && !finders[used].find(this.set, items, length, out, observer)) {
      out.start(length);
      used++;
    }
    if (length > 1 && used === finders.length) this.treePairs.find(dynamics.tree(), out);
    if (length > 0 && statics.members.length > 0) pairWithTree(statics.tree(), items, length, this.found, out);
    return used;
  }
}
