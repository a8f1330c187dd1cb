import type { IndexList } from '../core/lists.js';
import type { LazyTree } from './lazy-tree.js';
import { searchTree } from './tree-search.js';

/** A longer list would be slower to go through than the tree. */
const MOST_ITEMS = 48;
/** The fat AABB goes this share of the asked one's size beyond it, on each side. */
const MARGIN = 1 / 2;
/** Where the items start in `numbers`. */
const ITEMS = 6;

/** The items of a tree within a fat AABB, for one who asks about nearly the same place again and again. */
export class SearchCache {
  private tree: LazyTree | null = null;
  private version = 0;
  /** The fat AABB, or NaN, and then its items. One array, so that a crowd of askers stays in the cache. */
  private readonly numbers = [NaN, NaN, NaN, NaN, NaN, NaN];
  /** Where the items end, or 0 if they are not listed. */
  private end = 0;

  /** Appends just what `searchTree` would, in no set order. `fat` is scratch. */
  search(tree: LazyTree, aabb: Float64Array, fat: Float64Array, found: IndexList): void {
    const { numbers } = this;
    const { set } = tree;
    if (tree !== this.tree || tree.version !== this.version) {
      // A tree that has just changed is likely to do so again, before a list could be of use.
      this.tree = tree;
      this.version = tree.version;
      numbers[0] = NaN;
      this.end = 0;
    } else if (!this.covers(aabb, set.dimension)) this.refill(tree, aabb, fat, found);
    if (this.end === 0) searchTree(tree.tree(), aabb, found);
    for (let i = ITEMS; i < this.end; i++) if (set.meets(numbers[i] | 0, aabb, 0)) found.push(numbers[i] | 0);
  }

  private covers(aabb: Float64Array, dimension: number): boolean {
    const { numbers } = this;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      if (!(numbers[low] <= aabb[low] && aabb[high] <= numbers[high])) return false;
    }
    return true;
  }

  private refill(tree: LazyTree, aabb: Float64Array, fat: Float64Array, found: IndexList): void {
    const { numbers } = this;
    const { dimension } = tree.set;
    const { length } = found;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      const margin = MARGIN * (aabb[high] - aabb[low]);
      numbers[low] = fat[low] = aabb[low] - margin;
      numbers[high] = fat[high] = aabb[high] + margin;
    }
    searchTree(tree.tree(), fat, found);
    this.end = found.length - length > MOST_ITEMS ? 0 : ITEMS;
    for (let i = length; i < found.length && this.end > 0; i++) numbers[this.end++] = found.items[i];
    found.length = length;
  }
}
