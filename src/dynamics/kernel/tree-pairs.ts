// Walks trees against each other. Pairs of nodes go down a level at a time, and are kept or dropped by arithmetic, since
// a recursive walk mispredicts a branch at nearly every node.
import { lead } from '#dimension/algebra.js';
import { bit, type i32, local } from '../../wide/kernel/dialect.js';
import { type List, push, reserve } from '../../wide/kernel/list.js';
import { overlaps } from './aabb.js';
import type { TreeNode } from './records.js';

/** Lists, two by two, the children of each branch that has a moved leaf. Every new pair in the tree is below one of them. */
export function listSiblings(node: TreeNode, out: List<TreeNode>): void {
  const { left, right } = node;
  if (left === null || !node.isMoved) return;
  listSiblings(left, out);
  listSiblings(right, out);
  push(out, left);
  push(out, right);
}

/** Sets `leaves` to the pairs below `nodes` whose AABBs meet and of which one has moved. It uses `nodes` up. */
export function findLeafPairs(nodes: List<TreeNode>, leaves: List<TreeNode>): void {
  const branches = local<List<TreeNode>>();
  leaves.length = 0;
  while (nodes.length > 0) {
    sortPairs(nodes, branches, leaves);
    splitPairs(branches, nodes);
  }
}

/** Drops the pairs that cannot have met. Of the rest, pairs of leaves are added to `leaves`, and others replace `branches`. */
function sortPairs(nodes: List<TreeNode>, branches: List<TreeNode>, leaves: List<TreeNode>): void {
  const { items, length } = nodes;
  branches.length = 0;
  reserve(branches, length);
  reserve(leaves, length);
  const toBranches = branches.items;
  const toLeaves = leaves.items;
  let branchCount = 0;
  let leafCount = leaves.length;
  for (let i = 0; i < length; i += 2) {
    const a = items[i];
    const b = items[i + 1];
    const mayHaveMet: i32 = (bit(a.isMoved) | bit(b.isMoved)) & bit(overlaps(a.aabb, b.aabb));
    const areLeaves: i32 = bit(a.left === null) & bit(b.left === null);
    toBranches[branchCount] = a;
    toBranches[branchCount + 1] = b;
    toLeaves[leafCount] = a;
    toLeaves[leafCount + 1] = b;
    branchCount += 2 * (mayHaveMet & ~areLeaves);
    leafCount += 2 * (mayHaveMet & areLeaves);
  }
  branches.length = branchCount;
  leaves.length = leafCount;
}

/** Sets `out` to two pairs for each, in which the larger branch has given way to its children. */
function splitPairs(branches: List<TreeNode>, out: List<TreeNode>): void {
  const { items, length } = branches;
  out.length = 0;
  reserve(out, 2 * length);
  const to = out.items;
  for (let i = 0; i < length; i += 2) {
    const a = items[i];
    const b = items[i + 1];
    const isWider: i32 = bit(lead(b.aabb.max, b.aabb.min) > lead(a.aabb.max, a.aabb.min));
    const side: i32 = bit(a.left === null) | (bit(b.left !== null) & isWider);
    const split = items[i + side];
    const whole = items[i + 1 - side];
    to[2 * i] = split.left as TreeNode;
    to[2 * i + 1] = whole;
    to[2 * i + 2] = split.right;
    to[2 * i + 3] = whole;
  }
  out.length = 2 * length;
}
