import type { AabbSet } from './aabb-set.js';
import { NO_INTEGERS, withRoom } from '../core/lists.js';
import { BuildList } from './build-list.js';

/** From this depth on, a build halves its lists whatever their layout. */
const FREE_DEPTH = 48;
/** No tree that is walked is taller than this, so that a walk's stack has a fixed size. */
export const MAX_HEIGHT = 100;
/** A leaf is inserted anew once the sides of its AABB have travelled this many half perimeters of its parent. */
const TRAVEL_ALLOWANCE = 1.5;
/** Node 1, beside the root, is never part of the tree. */
const SPARE = 1;
/** A side that is moved outward by this share of itself, and this much more, stays outside in single precision. */
const SINGLE_ERROR = 1.2e-7;
const SINGLE_TINY = 1e-37;
const SINGLE_RANGE = 1e30;
/** Two siblings are blurred if they span no more than this many such errors. The tree bears a few of them. */
const BLUR = 16;
const MOST_BLURRED = 64;
/** A build of more items than this does not keep its scratch. */
const SMALL_BUILD = 4096;

/**
 * A dynamic AABB tree, with insertion by the surface area heuristic and local rotations (Catto, "Dynamic Bounding
 * Volume Hierarchies", 2019). Node 0 is the root. Siblings are adjacent, so one step down reads one run of memory.
 * Nodes err outward in single precision, until items are too small or too far from the origin for that to part them.
 */
export class DynamicTree {
  readonly set: AabbSet;
  /** How many items it holds. */
  size = 0;
  /** For each node: all minima, then all maxima. */
  aabbs: Float32Array | Float64Array = new Float32Array(12);
  /** For a branch, its first child; for a leaf, the complement (~) of its item. */
  links = new Int32Array(2);
  heights = new Uint8Array(2);
  /** How many casts are walking it. They call user code, which may move or remove colliders. */
  activeWalks = 0;
  nodeCount = 2;
  /** For each pair of nodes, its parent, or the next free pair. */
  private parents = new Int32Array(1);
  private firstFree = 0;
  private work: BuildList | null = null;
  private isSingle = true;
  /** How many leaves have been blurred since the last build, or Infinity if one is out of range. */
  private blurred = NaN;
  /** For each item, its leaf plus one, or 0. */
  private leaves = NO_INTEGERS;
  /** For each item, how much of its `TRAVEL_ALLOWANCE` is left. */
  private allowances = new Float32Array(0);

  constructor(set: AabbSet) {
    this.set = set;
    this.blurred = 0;
  }

  /** Adds an item, or catches up with its move. */
  update(item: number): void {
    if (this.moveLeaf(item)) this.refitAncestors(this.leaves[item] - 1, false);
    else {
      this.remove(item);
      this.insert(item);
    }
    this.checkPrecision();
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
    return (this.allowances[item] -= this.load(this.leaves[item] - 1, item)) >= 0;
  }

  /** Fits every branch to its leaves, keeping the tree's shape. */
  refit(): void {
    if (this.links[0] > 0) this.refitBranch(0);
    this.checkPrecision();
  }

  /** Starts afresh with the first `count` items, which must include all that it holds. */
  build(items: Int32Array, count: number): void {
    let highest = 0;
    for (let i = 0; i < count; i++) highest = Math.max(highest, items[i]);
    this.reserve(2 * count, highest);
    this.size = count;
    this.nodeCount = 2;
    this.firstFree = 0;
    this.blurred = 0;
    const work = count > SMALL_BUILD ? new BuildList() : (this.work ??= new BuildList());
    this.buildSubtree(0, work.load(this.set, items, count), 0, count, 0);
    this.checkPrecision();
  }

  private checkPrecision(): void {
    if (!this.isSingle || this.blurred <= MOST_BLURRED) return;
    this.isSingle = false;
    this.aabbs = new Float64Array(this.aabbs.length);
    this.leaves.forEach((leaf, item) => leaf > 0 && this.load(leaf - 1, item));
    this.refit();
  }

  private refitBranch(node: number): void {
    const { links } = this;
    const child = links[node];
    if (links[child] > 0) this.refitBranch(child);
    if (links[child + 1] > 0) this.refitBranch(child + 1);
    const { aabbs } = this;
    const { dimension } = this.set;
    const at = 2 * dimension * node;
    const from = 2 * dimension * child;
    uniteAlong(aabbs, at, from, dimension);
    uniteAlong(aabbs, at + 1, from + 1, dimension);
    if (dimension === 3) uniteAlong(aabbs, at + 2, from + 2, dimension);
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
      const min = aabbs[at];
      const max = aabbs[at + dimension];
      uniteAlong(aabbs, at, from, dimension);
      changes |= +(min !== aabbs[at]) | +(max !== aabbs[at + dimension]);
    }
    return changes !== 0;
  }

  private resetAllowance(leaf: number): void {
    const { dimension } = this.set;
    const size = this.halfPerimeter(leaf, leaf ^ 1);
    this.allowances[~this.links[leaf]] = TRAVEL_ALLOWANCE * size;
    let distance = 0;
    for (let axis = 0; axis < dimension; axis++) distance += Math.abs(this.aabbs[2 * dimension * leaf + axis]);
    this.blurred += +(size <= BLUR * (SINGLE_ERROR * distance + SINGLE_TINY));
  }

  private setLeaf(node: number, item: number): void {
    this.link(node, ~item);
    this.heights[node] = 0;
    this.load(node, item);
  }

  /** Copies an item's AABB to a node, and returns how far the node's corners moved. */
  private load(node: number, item: number): number {
    const { dimension } = this.set;
    const at = 2 * dimension * node;
    const from = 2 * dimension * item;
    const travel = this.loadAlong(at, from) + this.loadAlong(at + 1, from + 1);
    return dimension === 3 ? travel + this.loadAlong(at + 2, from + 2) : travel;
  }

  private loadAlong(at: number, from: number): number {
    const { aabbs, set } = this;
    const { dimension } = set;
    const low = set.aabbs[from];
    const high = set.aabbs[from + dimension];
    const reach = Math.abs(low) + Math.abs(high);
    if (reach > SINGLE_RANGE) this.blurred = Infinity;
    const error = this.isSingle ? SINGLE_ERROR * reach + SINGLE_TINY : 0;
    const min = aabbs[at];
    const max = aabbs[at + dimension];
    aabbs[at] = low - error;
    aabbs[at + dimension] = high + error;
    return Math.abs(aabbs[at] - min) + Math.abs(aabbs[at + dimension] - max);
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

/** Sets a branch's sides on one axis, at index `at`, from its first child's at `from` and the second's after them. */
function uniteAlong(aabbs: Float32Array | Float64Array, at: number, from: number, dimension: number): void {
  const stride = 2 * dimension;
  const top = from + dimension;
  // Picked by index, since a branch on which child is the lower would be a toss-up.
  aabbs[at] = aabbs[from + (stride & -+(aabbs[from + stride] < aabbs[from]))];
  aabbs[at + dimension] = aabbs[top + (stride & -+(aabbs[top + stride] > aabbs[top]))];
}
