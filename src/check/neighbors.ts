// The broad phase of a check. It needs no World, so the caller's colliders may be in one of their own.
import { writeAabb as writeAabb2d } from '../2d/placement.js';
import { writeAabb as writeAabb3d } from '../3d/placement.js';
import { AabbSet } from '../broad/aabb-set.js';
import { DynamicTree } from '../broad/dynamic-tree.js';
import { searchTree } from '../broad/tree-search.js';
import { IndexList } from '../core/lists.js';
import { obeysMasks } from '../world/filter.js';
import { is3d } from './dimensions.js';
import { marginOf, type Part } from './part.js';

/** Levels on different floors are stacked, and what is on no floor is on all of them. */
function shareFloor({ data: { floor: first } }: Part, { data: { floor: second } }: Part): boolean {
  return first === second || !first || !second;
}

function treeOf(parts: readonly Part[], dimension: 2 | 3, clearance: number): DynamicTree {
  const set = new AabbSet(dimension);
  const tree = new DynamicTree(set);
  parts.forEach((part, i) => {
    const { collider } = part;
    const [at, margin] = [2 * dimension * i, marginOf(part) + clearance / 2];
    set.define(i, -1, -1);
    if (is3d(collider)) writeAabb3d(collider, set.aabbs, at);
    else writeAabb2d(collider, set.aabbs, at);
    for (let k = 0; k < 2 * dimension; k++) set.aabbs[at + k] += k < dimension ? -margin : margin;
    tree.update(i);
  });
  return tree;
}

/** The pairs that may touch or come within the clearance, in order. With an index as `only`, just those of that part. */
export function* neighborsOf(parts: readonly Part[], clearance: number, only: number): Generator<[Part, Part]> {
  const dimension = parts.some(({ collider }) => is3d(collider)) ? 3 : 2;
  const [tree, found] = [treeOf(parts, dimension, clearance), new IndexList()];
  for (const i of only < 0 ? parts.keys() : [only]) {
    found.length = 0;
    searchTree(tree, tree.set.aabbs, found, 2 * dimension * i);
    for (const j of found.items.subarray(0, found.length).sort()) {
      const [a, b] = [parts[Math.min(i, j)], parts[Math.max(i, j)]];
      if ((only < 0 ? i < j : i !== j) && obeysMasks(a.collider, b.collider) && shareFloor(a, b)) yield [a, b];
    }
  }
}
