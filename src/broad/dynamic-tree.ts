import type { AabbSet } from './aabb-set.js';
import { withRoom } from '../core/lists.js';
import { BuildList } from './build-list.js';

/** From this depth on, a build halves its lists whatever their layout. */
const FREE_DEPTH = 48;
/** No tree that is walked is taller than this, so that a walk's stack has a fixed size. */
export const MAX_HEIGHT = 100;
/** A leaf is inserted anew once the sides of its AABB have travelled this many half perimeters of its parent. */
const TRAVEL_ALLOWANCE = 1.5;
/** Node 1, beside the root, is never part of the tree. */
const SPARE = 1;

/**
 * A dynamic AABB tree, with insertion by the surface area heuristic and local rotations (Catto, "Dynamic Bounding
 * Volume Hierarchies", 2019). Node 0 is the root. Siblings are adjacent, so one step down reads one run of memory.
 */
export class DynamicTree {
  readonly set: AabbSet;
  /** How many items it holds. */
  size = 0;
  /** For each node: all minima, then all maxima. */
  aabbs = new Float64Array(12);
  /** For a branch, its first child; for a leaf, the complement (~) of its item. */
  links = new Int32Array(2);
  heights = new Uint8Array(2);
  /** How many casts are walking it. They call user code, which may move or remove colliders. */
  activeWalks = 0;
  nodeCount = 2;
  /** For each pair of nodes, its parent, or the next free pair. */
  private parents = new Int32Array(1);
  private firstFree = 0;
  private readonly work = new BuildList();
  /** For each item, its leaf plus one, or 0. */
  private leaves = new Int32Array(0);
  /** For each item, how much of its `TRAVEL_ALLOWANCE` is left. */
  private allowances = new Float32Array(0);

  constructor(set: AabbSet) {
    this.set = set;
  }

  /** Adds an item, or catches up with its move. */
  update(item: number): void {
    if (this.moveLeaf(item)) return this.refitAncestors(this.leaves[item] - 1, false);
    this.remove(item);
    this.insert(item);
  }

  remove(item: number): void {
    if (item >= this.leaves.length || this.leaves[item] === 0) return;
    const leaf = this.leaves[item] - 1;
    this.leaves[item] = 0;
    if (--this.size === 0) return;
    const node = this.parents[leaf >> 1];
    this.move(leaf ^ 1, node);
    this.parents[leaf >> 1] = this.firstFree;
    this.firstFree = leaf & ~1;
    this.refitAncestors(node, false);
  }

  /** Moves an item's leaf to its AABB, but not the branches above. False if it has none, or its allowance is spent. */
  moveLeaf(item: number): boolean {
    if (item >= this.leaves.length || this.leaves[item] === 0) return false;
    const { aabbs, set } = this;
    const stride = 2 * set.dimension;
    const leaf = this.leaves[item] - 1;
    let travel = 0;
    for (let i = 0; i < stride; i++) travel += Math.abs(set.aabbs[stride * item + i] - aabbs[stride * leaf + i]);
    if ((this.allowances[item] -= travel) < 0) return false;
    this.load(leaf, item);
    return true;
  }

  /** Fits every branch to its leaves, keeping the tree's shape. */
  refit(node = 0): void {
    const link = this.links[node];
    if (link < 0) return;
    this.refit(link);
    this.refit(link + 1);
    this.fit(node);
  }

  /** Starts afresh with the first `count` items, which must include all that it holds. */
  build(items: Int32Array, count: number): void {
    let highest = 0;
    for (let i = 0; i < count; i++) highest = Math.max(highest, items[i]);
    this.reserve(2 * count, highest);
    this.size = count;
    this.nodeCount = 2;
    this.firstFree = 0;
    this.buildSubtree(0, this.work.load(this.set, items, count), 0, count, 0);
  }

  private buildSubtree(node: number, work: BuildList, from: number, to: number, depth: number): void {
    if (to - from === 1) return this.setLeaf(node, work.items[from]);
    const middle = to - from > 2 && depth < FREE_DEPTH ? work.split(from, to) : (from + to) >> 1;
    const pair = this.takePair();
    this.link(node, pair);
    this.buildSubtree(pair, work, from, middle, depth + 1);
    this.buildSubtree(pair + 1, work, middle, to, depth + 1);
    this.fit(node);
    if (middle - from === 1) this.resetAllowance(pair);
    if (to - middle === 1) this.resetAllowance(pair + 1);
  }

  private insert(item: number): void {
    this.reserve(this.nodeCount + 2, item);
    if (this.size++ === 0) return this.setLeaf(0, item);
    const pair = this.takePair();
    this.setLeaf(pair + 1, item);
    const node = this.findSibling(pair + 1);
    this.move(node, pair);
    this.link(node, pair);
    this.fit(node);
    this.resetAllowance(pair + 1);
    this.refitAncestors(node, true);
  }

  /** Fits the branches above a node that has changed, as far up as they change. */
  private refitAncestors(node: number, mayRotate: boolean): void {
    while (node > 0) {
      node = this.parents[node >> 1];
      if (mayRotate) this.rotate(node);
      if (!this.fit(node)) return;
    }
  }

  /** Walks down to where a new leaf adds least to the half perimeters of the branches. */
  private findSibling(leaf: number): number {
    const { links, heights } = this;
    const ownSize = this.halfPerimeter(leaf, leaf);
    let node = 0;
    while (links[node] > 0) {
      let best = node;
      let least = this.halfPerimeter(node, node);
      for (let child = links[node]; child < links[node] + 2; child++) {
        const saved = links[child] < 0 ? ownSize : this.halfPerimeter(child, child);
        const cost = this.halfPerimeter(child, leaf) - saved + ownSize;
        if (cost > least || (cost === least && heights[child] >= heights[best])) continue;
        best = child;
        least = cost;
      }
      if (best === node) break;
      node = best;
    }
    return node;
  }

  /** Swaps a child with a child of its sibling, if that makes the sibling smaller. Sorted input needs it. */
  private rotate(node: number): void {
    const { links } = this;
    let best = 0;
    let most = 0;
    for (let child = links[node]; child < links[node] + 2; child++) {
      if (links[child] < 0) continue;
      for (let lower = links[child]; lower < links[child] + 2; lower++) {
        const gain = this.halfPerimeter(child, child) - this.halfPerimeter(child ^ 1, lower ^ 1);
        if (gain <= most) continue;
        best = lower;
        most = gain;
      }
    }
    if (best === 0) return;
    const child = this.parents[best >> 1];
    this.move(best, SPARE);
    this.move(child ^ 1, best);
    this.move(SPARE, child ^ 1);
    this.fit(child);
  }

  /** The sum of the extents of the AABB around two nodes: the cost in the surface area heuristic. */
  private halfPerimeter(a: number, b: number): number {
    const { aabbs } = this;
    const { dimension } = this.set;
    let sum = 0;
    for (let i = 2 * dimension * a, j = 2 * dimension * b, end = i + dimension; i < end; i++, j++) {
      sum += Math.max(aabbs[i + dimension], aabbs[j + dimension]) - Math.min(aabbs[i], aabbs[j]);
    }
    return sum;
  }

  /** Sets a branch's AABB and height from its children's. False if they stay as they were. */
  private fit(node: number): boolean {
    const { aabbs, heights } = this;
    const { dimension } = this.set;
    const child = this.links[node];
    const stride = 2 * dimension;
    const height = 1 + Math.max(heights[child], heights[child + 1]);
    let changes = heights[node] ^ height;
    heights[node] = height;
    for (let at = stride * node, from = stride * child, end = at + dimension; at < end; at++, from++) {
      // Picked by index, since a branch on which child is the lower would be a toss-up.
      const min = aabbs[from + stride * +(aabbs[from + stride] < aabbs[from])];
      const top = from + dimension;
      const max = aabbs[top + stride * +(aabbs[top + stride] > aabbs[top])];
      changes |= +(min !== aabbs[at]) | +(max !== aabbs[at + dimension]);
      aabbs[at] = min;
      aabbs[at + dimension] = max;
    }
    return changes !== 0;
  }

  private resetAllowance(leaf: number): void {
    this.allowances[~this.links[leaf]] = TRAVEL_ALLOWANCE * this.halfPerimeter(leaf, leaf ^ 1);
  }

  private setLeaf(node: number, item: number): void {
    this.link(node, ~item);
    this.heights[node] = 0;
    this.load(node, item);
  }

  private load(node: number, item: number): void {
    const { aabbs, set } = this;
    const stride = 2 * set.dimension;
    for (let i = 0; i < stride; i++) aabbs[stride * node + i] = set.aabbs[stride * item + i];
  }

  private move(from: number, to: number): void {
    const { aabbs } = this;
    const stride = 2 * this.set.dimension;
    for (let i = 0; i < stride; i++) aabbs[stride * to + i] = aabbs[stride * from + i];
    this.heights[to] = this.heights[from];
    this.link(to, this.links[from]);
  }

  private link(node: number, link: number): void {
    this.links[node] = link;
    if (link < 0) this.leaves[~link] = node + 1;
    else this.parents[link >> 1] = node;
  }

  private takePair(): number {
    const pair = this.firstFree;
    if (pair === 0) return (this.nodeCount += 2) - 2;
    this.firstFree = this.parents[pair >> 1];
    return pair;
  }

  private reserve(nodeCount: number, item: number): void {
    const stride = 2 * this.set.dimension;
    this.aabbs = withRoom(this.aabbs, stride * nodeCount);
    this.links = withRoom(this.links, nodeCount);
    this.heights = withRoom(this.heights, nodeCount);
    this.parents = withRoom(this.parents, nodeCount >> 1);
    this.leaves = withRoom(this.leaves, item + 1);
    this.allowances = withRoom(this.allowances, item + 1);
  }
}
