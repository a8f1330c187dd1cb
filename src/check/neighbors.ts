// The broad phase of a check. It needs no World, so the caller's colliders may be in one of their own.
import { writeAabb as writeAabb2d } from '../2d/placement.js';
import { writeAabb as writeAabb3d } from '../3d/placement.js';
import { AabbSet } from '../broad/aabb-set.js';
import { IndexList } from '../core/lists.js';
import { searchTree } from '../broad/tree-search.js';
import { DynamicTree } from '../broad/dynamic-tree.js';
import { obeysMasks } from '../world/filter.js';
import { is3d } from './dimensions.js';
import { marginOf, type Part } from './part.js';

/** Levels on different floors are stacked, and what is on no floor is on all of them. */
function shareFloor({ data: { floor: first } }: Part, { data: { floor: second } }: Part): boolean {
  return first === second || !first || !second;
}

export class Neighbors {
  private readonly parts: readonly Part[];
  private readonly tree: DynamicTree;

  constructor(parts: readonly Part[], dimension: 2 | 3, clearance: number) {
    const set = new AabbSet(dimension);
    this.parts = parts;
    this.tree = new DynamicTree(set);
    parts.forEach((part, i) => {
      const { collider } = part;
      const [at, margin] = [2 * dimension * i, marginOf(part) + clearance / 2];
      set.define(i, -1, -1);
      if (is3d(collider)) writeAabb3d(collider, set.aabbs, at);
      else writeAabb2d(collider, set.aabbs, at);
      for (let k = 0; k < 2 * dimension; k++) set.aabbs[at + k] += k < dimension ? -margin : margin;
      this.tree.update(i);
    });
  }

  /** The other parts that may touch one or come within the clearance of it, in order. */
  of(index: number): Int32Array {
    const { parts, tree } = this;
    const found = new IndexList();
    searchTree(tree, tree.set.aabbs, found, 2 * tree.set.dimension * index);
    const part = parts[index];
    const mayPair = (other: number): boolean =>
      other !== index && obeysMasks(part.collider, parts[other].collider) && shareFloor(part, parts[other]);
    return found.items.subarray(0, found.length).filter(mayPair).sort();
  }
}
