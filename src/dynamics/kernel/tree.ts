// A tree of fat AABBs. A leaf that moves only enlarges its ancestors, and each frame rebuilds just those, as Box2D v3 does.
import { add, DIMENSION, dot, highest, lowest, type Vector } from '#dimension/algebra.js';
import { addressOf, assign, at, type i32, local, type Run, sizeOf } from '../../wide/kernel/dialect.js';
import { type List, push, reserve } from '../../wide/kernel/list.js';
import { allocate, release } from '../../wide/kernel/memory.js';
import { overlaps, unite } from './aabb.js';
import type { Aabb, Tree, TreeNode } from './records.js';

export function addLeaf(tree: Tree, leaf: TreeNode): void {
  reserve(tree.pending, 1);
  keepSpare(tree, at<TreeNode>(allocate(sizeOf<TreeNode>())));
  push(tree.pending, leaf);
  leaf.isMoved = true;
  tree.leafCount++;
}

export function removeLeaf(tree: Tree, leaf: TreeNode): void {
  const { parent } = leaf;
  if (parent === null) tree.root = null;
  else {
    const sibling = parent.left === leaf ? parent.right : (parent.left as TreeNode);
    const above = parent.parent;
    sibling.parent = above;
    if (above === null) tree.root = sibling;
    else if (above.left === parent) above.left = sibling;
    else above.right = sibling;
    keepSpare(tree, parent);
  }
  tree.leafCount--;
  release(takeSpare(tree), sizeOf<TreeNode>());
}

function keepSpare(tree: Tree, branch: TreeNode): void {
  branch.parent = tree.spare;
  tree.spare = branch;
}

function takeSpare(tree: Tree): TreeNode {
  const branch = tree.spare as TreeNode;
  tree.spare = branch.parent;
  return branch;
}

/** Call after changing a leaf's AABB. */
export function markMoved(leaf: TreeNode): void {
  leaf.isMoved = true;
  for (let node = leaf.parent; node !== null && !node.isMoved; node = node.parent) node.isMoved = true;
}

/** The same for a tree that will be searched before it is rebuilt. */
export function enlargeAncestors(leaf: TreeNode): void {
  for (let node = leaf.parent; node !== null; node = node.parent) unite(node.aabb, node.aabb, leaf.aabb);
}

/** Builds anew the branches above the leaves that have moved, and takes in the pending ones. */
export function rebuildTree(tree: Tree): void {
  const { root, pending } = tree;
  if (pending.length === 0 && (root === null || !root.isMoved)) return;
  reserve(pending, tree.leafCount);
  if (root !== null) {
    for (const leaf of pending) openPathTo(root, leaf.aabb);
    dismantle(tree, root);
  }
  const top = build(tree, 0, pending.length);
  top.parent = null;
  tree.root = top;
  pending.length = 0;
}

/** Marks the branches down to where a new leaf belongs, so that it is built in among its neighbours. */
function openPathTo(root: TreeNode, aabb: Aabb): void {
  let node = root;
  for (let left = node.left; left !== null; left = node.left) {
    node.isMoved = true;
    node = remoteness(left.aabb, aabb) < remoteness(node.right.aabb, aabb) ? left : node.right;
  }
}

function remoteness(a: Aabb, b: Aabb): number {
  const offset = local<Vector>();
  add(offset, a.min, b.min, -1);
  add(offset, offset, a.max, 1);
  add(offset, offset, b.max, -1);
  return dot(offset, offset);
}

function dismantle(tree: Tree, node: TreeNode): void {
  const { left } = node;
  if (left === null || !node.isMoved) {
    push(tree.pending, node);
    return;
  }
  dismantle(tree, left);
  dismantle(tree, node.right);
  keepSpare(tree, node);
}

function build(tree: Tree, from: i32, to: i32): TreeNode {
  if (to - from === 1) return tree.pending.items[from];
  const middle = to - from === 2 ? from + 1 : partition(tree.pending, from, to);
  const left = build(tree, from, middle);
  const right = build(tree, middle, to);
  const branch = takeSpare(tree);
  branch.left = left;
  branch.right = right;
  branch.isMoved = left.isMoved || right.isMoved;
  left.parent = branch;
  right.parent = branch;
  unite(branch.aabb, left.aabb, right.aabb);
  return branch;
}

function components(vector: Vector): Run<number> {
  return at<Run<number>>(addressOf(vector));
}

/** Splits nodes at the middle of the axis along which their centres spread most. */
function partition(nodes: List<TreeNode>, from: i32, to: i32): i32 {
  const { items } = nodes;
  const spread = local<Aabb>();
  const center = local<Vector>();
  add(spread.min, items[from].aabb.min, items[from].aabb.max, 1);
  assign(spread.max, spread.min);
  for (let i = from + 1; i < to; i++) {
    add(center, items[i].aabb.min, items[i].aabb.max, 1);
    lowest(spread.min, spread.min, center);
    highest(spread.max, spread.max, center);
  }
  add(center, spread.max, spread.min, -1);
  let axis = 0;
  for (let i = 1; i < DIMENSION; i++) if (components(center)[i] > components(center)[axis]) axis = i;
  const split = components(spread.min)[axis] + 0.5 * components(center)[axis];
  let middle = from;
  for (let i = from; i < to; i++) {
    const node = items[i];
    items[i] = items[middle];
    items[middle] = node;
    middle += components(node.aabb.min)[axis] + components(node.aabb.max)[axis] < split ? 1 : 0;
  }
  return middle === from || middle === to ? (from + to) >> 1 : middle;
}

export function clearMoved(node: TreeNode | null): void {
  if (node === null || !node.isMoved) return;
  node.isMoved = false;
  if (node.left === null) return;
  clearMoved(node.left);
  clearMoved(node.right);
}

/** Adds the leaves that meet an AABB to `out`. */
export function findLeaves(node: TreeNode | null, aabb: Aabb, out: List<TreeNode>): void {
  if (node === null || !overlaps(node.aabb, aabb)) return;
  if (node.left === null) push(out, node);
  else {
    findLeaves(node.left, aabb, out);
    findLeaves(node.right, aabb, out);
  }
}
