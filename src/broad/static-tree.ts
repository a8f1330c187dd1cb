import type { IndexList } from '../core/lists.js';

/**
 * A tree over 2D AABBs that never move, such as the pieces of one shape. An AABB is its minima, then its maxima.
 * Nodes lie depth first, so a branch's first child is the next node.
 */
export class StaticTree {
  readonly aabbs: Float64Array;
  /** For a leaf, the complement (~) of its item; for a branch, its second child. */
  readonly links: Int32Array;

  /** Takes at least one AABB. */
  constructor(itemAabbs: Float64Array) {
    const count = itemAabbs.length / 4;
    const links = (this.links = new Int32Array(2 * count - 1));
    const aabbs = (this.aabbs = new Float64Array(4 * links.length));
    const items = new Int32Array(count).map((_, i) => i);
    const build = (node: number, from: number, to: number): void => {
      const at = 4 * node;
      for (let axis = 0; axis < 2; axis++) {
        let min = Infinity;
        let max = -Infinity;
        for (let i = from; i < to; i++) {
          min = Math.min(min, itemAabbs[4 * items[i] + axis]);
          max = Math.max(max, itemAabbs[4 * items[i] + axis + 2]);
        }
        aabbs[at + axis] = min;
        aabbs[at + axis + 2] = max;
      }
      links[node] = ~items[from];
      if (to - from === 1) return;
      const axis = +(aabbs[at + 3] - aabbs[at + 1] > aabbs[at + 2] - aabbs[at]);
      const middle = divide(itemAabbs, items, from, to, axis);
      build(node + 1, from, middle);
      build((links[node] = node + 2 * (middle - from)), middle, to);
    };
    build(0, 0, count);
  }
}

/** Appends the items under a node whose AABBs meet `aabb`. */
export function searchStaticTree(tree: StaticTree, aabb: Float64Array, found: IndexList, node = 0): void {
  const { aabbs, links } = tree;
  for (; ; node = links[node]) {
    const at = 4 * node;
    if (aabbs[at] > aabb[2] || aabbs[at + 2] < aabb[0] || aabbs[at + 1] > aabb[3] || aabbs[at + 3] < aabb[1]) return;
    if (links[node] < 0) return found.push(~links[node]);
    searchStaticTree(tree, aabb, found, node + 1);
  }
}

/** Moves the items whose centres lie before the mean along an axis to the front, and returns where the rest start. */
function divide(aabbs: Float64Array, items: Int32Array, from: number, to: number, axis: number): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += aabbs[4 * items[i] + axis] + aabbs[4 * items[i] + axis + 2];
  let middle = from;
  for (let i = from; i < to; i++) {
    const item = items[i];
    if (aabbs[4 * item + axis] + aabbs[4 * item + axis + 2] >= sum / (to - from)) continue;
    items[i] = items[middle];
    items[middle++] = item;
  }
  return middle > from && middle < to ? middle : (from + to) >> 1;
}
