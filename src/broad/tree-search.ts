// What a tree is asked about AABBs: which items meet one, and which meet each other.
import type { PairList } from './pair-list.js';
import { type IndexList, NO_INTEGERS, withRoom } from '../core/lists.js';
import { type DynamicTree, MAX_HEIGHT } from './dynamic-tree.js';

const stack = /* @__PURE__ */ new Int32Array(MAX_HEIGHT + 2);

/** Appends the items whose AABBs meet the one that starts at index `at` of `aabb`. */
export function searchTree(tree: DynamicTree, aabb: Float64Array, found: IndexList, at = 0): void {
  if (tree.size === 0) return;
  const { aabbs, links } = tree;
  const { dimension } = tree.set;
  const minX = aabb[at];
  const minY = aabb[at + 1];
  const minZ = aabb[at + dimension - 1];
  const maxX = aabb[at + dimension];
  const maxY = aabb[at + dimension + 1];
  const maxZ = aabb[at + 2 * dimension - 1];
  let top = 0;
  for (let node = 0, end = 1; ; end = node + 2) {
    for (; node < end; node++) {
      const low = 2 * dimension * node;
      const high = low + dimension;
      let meets =
        +(aabbs[low] <= maxX) & +(aabbs[high] >= minX) & +(aabbs[low + 1] <= maxY) & +(aabbs[high + 1] >= minY);
      if (dimension === 3) meets &= +(aabbs[low + 2] <= maxZ) & +(aabbs[high + 2] >= minZ);
      stack[top] = links[node];
      top += meets;
    }
    for (;;) {
      if (top === 0) return;
      if ((node = stack[--top]) > 0) break;
      if (tree.set.meets(~node, aabb, at)) found.push(~node);
    }
  }
}

/** Lists the pairs of one of the first `count` items with an item of the tree. `found` is scratch. */
export function pairWithTree(
  tree: DynamicTree,
  items: Int32Array,
  count: number,
  found: IndexList,
  pairs: PairList,
): void {
  const { aabbs, dimension } = tree.set;
  for (let i = 0; i < count; i++) {
    found.length = 0;
    searchTree(tree, aabbs, found, 2 * dimension * items[i]);
    const list = pairs.reserve(found.length);
    let end = pairs.length;
    for (let j = 0; j < found.length; j++) {
      list[end++] = items[i];
      list[end++] = found.items[j];
    }
    pairs.keep(end);
  }
}

/** Finds the pairs within a tree, by descending it against itself. It is slower than the others, but never gives up. */
export class TreePairs {
  private tree!: DynamicTree;
  private pairs!: PairList;
  /** For each node, all the categories and all the masks below it, so that a crowd that ignores itself is passed by. */
  private bits = NO_INTEGERS;

  find(tree: DynamicTree, pairs: PairList): void {
    this.tree = tree;
    this.pairs = pairs;
    this.bits = withRoom(this.bits, 2 * tree.nodeCount);
    this.within(0);
  }

  private within(node: number): void {
    const { bits, tree } = this;
    const link = tree.links[node];
    if (link > 0) {
      this.within(link);
      this.within(link + 1);
      if (this.meet(link, link + 1)) this.between(link, link + 1);
    }
    for (let i = 0; i < 2; i++) {
      bits[2 * node + i] = link > 0 ? bits[2 * link + i] | bits[2 * link + 2 + i] : tree.set.bits[2 * ~link + i];
    }
  }

  private between(a: number, b: number): void {
    const { links, heights } = this.tree;
    const taller = heights[a] < heights[b] ? b : a;
    const other = a + b - taller;
    const link = links[taller];
    if (link > 0) {
      if (this.meet(link, other)) this.between(link, other);
      if (this.meet(link + 1, other)) this.between(link + 1, other);
      return;
    }
    const { pairs } = this;
    const { set } = this.tree;
    if (!set.meets(~link, set.aabbs, 2 * set.dimension * ~links[other])) return;
    const list = pairs.reserve(1);
    list[pairs.length++] = ~link;
    list[pairs.length++] = ~links[other];
  }

  private meet(a: number, b: number): boolean {
    const { bits } = this;
    const { aabbs, set } = this.tree;
    const { dimension } = set;
    let meets = +((bits[2 * a] & bits[2 * b + 1]) !== 0) & +((bits[2 * b] & bits[2 * a + 1]) !== 0);
    for (let i = 2 * dimension * a, j = 2 * dimension * b, end = i + dimension; i < end; i++, j++) {
      meets &= +(aabbs[i] <= aabbs[j + dimension]) & +(aabbs[j] <= aabbs[i + dimension]);
    }
    return meets !== 0;
  }
}
