import type { AabbSet } from '../broad/aabb-set.js';
import { PairList } from '../broad/pair-list.js';
import { Grid, GRID_COLUMNS } from '../broad/grid.js';
import { Quadtree } from '../broad/quadtree.js';
import { SweepAndPrune } from '../broad/sweep-and-prune.js';
import type { DynamicTree } from '../broad/dynamic-tree.js';
import type { BaseWorld } from '../world/base-world.js';
import type { PointOf } from '../world/binding.js';
import type { AnyCollider, AnyVector } from '../world/any-collider.js';

interface Aabb {
  min: number[];
  max: number[];
}

type Region = Aabb & { depth: number };

/** What a broad phase does with a world as it stands. */
export interface BroadPhaseView<C> {
  /** The method that found the pairs: the BVH is the fallback when another meets a layout that it is slow on. */
  method: 'grid' | 'sweep' | 'bvh' | 'quadtree';
  /** Its cells, strips or internal nodes, over the colliders that are not static. */
  regions: Region[];
  aabbs: (Aabb & { collider: C })[];
  /** The allowed pairs whose AABBs overlap. */
  candidates: [C, C][];
  /** How many pairs there are, how many of them reach the narrow phase, and how many meet. */
  counts: { all: number; candidates: number; hits: number };
}

function aabbAt(aabbs: ArrayLike<number>, index: number, dimension: number): Aabb {
  const corner = (at: number): number[] => Array.from({ length: dimension }, (_, axis) => aabbs[at + axis]);
  return { min: corner(2 * dimension * index), max: corner(2 * dimension * index + dimension) };
}

function internalNodesOf(tree: DynamicTree, node: number, depth: number): Region[] {
  const child = tree.links[node];
  if (tree.size === 0 || child < 0) return [];
  const own = { ...aabbAt(tree.aabbs, node, tree.set.dimension), depth };
  return [own, ...internalNodesOf(tree, child, depth + 1), ...internalNodesOf(tree, child + 1, depth + 1)];
}

/** For each of the first `count` sorted AABBs, the cell that holds its minimum corner. */
function cellsOf(grid: Grid, { aabbs, dimension }: AabbSet, depth: number, count: number): Region[] {
  const { origins, scales } = grid;
  const size = (axis: number): number => (axis === 0 ? GRID_COLUMNS : 1) / scales[axis];
  return Array.from({ length: count }, (_, i) => {
    const places = aabbAt(aabbs, grid.sortedItem(i), dimension).min.map((min, axis) =>
      Math.floor((min - origins[axis]) / size(axis)),
    );
    const corner = (step: number): number[] => places.map((place, axis) => origins[axis] + size(axis) * (place + step));
    return { min: corner(0), max: corner(1), depth };
  });
}

function squareOf({ squares }: Quadtree, depth: number): Region {
  const [x, y, side] = squares.subarray(3 * depth);
  return { min: [x, y], max: [x + side, y + side], depth };
}

/** For each AABB, the strip that holds its minimum corner. Strips are unbounded in x, so they are cut to the AABBs. */
function stripsOf({ strips: { sizes } }: SweepAndPrune, { aabbs, dimension }: AabbSet, items: Int32Array): Region[] {
  const members = Array.from(items, (item) => aabbAt(aabbs, item, dimension));
  const left = members.reduce((least, { min }) => Math.min(least, min[0]), Infinity);
  const right = members.reduce((most, { max }) => Math.max(most, max[0]), -Infinity);
  return members.map(({ min }) => {
    const corner = (x: number, step: number): number[] =>
      min.map((value, axis) => (axis === 0 ? x : sizes[axis] * (Math.floor(value / sizes[axis]) + step)));
    return { min: corner(left, 0), max: corner(right, 1), depth: 0 };
  });
}

/** Runs a world's broad phase once more and records what it builds. It delivers no events. */
export function inspectBroadPhase<C extends AnyCollider, V extends AnyVector, Motion extends PointOf<V>, Method>(
  world: BaseWorld<C, V, Motion, Method>,
): BroadPhaseView<C> {
  const { proxies, dimension, size } = world;
  const pairs = new PairList(proxies.broad.set);
  const finder = world.finders.at(proxies.findPairs(world.finders, pairs));
  const regions = new Map<string, Region>();
  const show = (region: Region): unknown => regions.set([region.min, region.max, region.depth].join(), region);
  // Once more with that finder alone, so as not to show the cells of one that gave up.
  proxies.findPairs(finder ? [finder] : [], pairs, (depth, count) => {
    if (finder instanceof Grid) cellsOf(finder, proxies.broad.set, depth, count).forEach(show);
    if (finder instanceof Quadtree) show(squareOf(finder, depth));
  });
  const { items, length } = proxies.broad.dynamics.members;
  if (finder instanceof SweepAndPrune && length > 1)
    stripsOf(finder, proxies.broad.set, items.subarray(0, length)).forEach(show);
  if (!finder) internalNodesOf(proxies.broad.dynamics.tree(), 0, 0).forEach(show);

  const colliderAt = (index: number): C => proxies.colliders[pairs.items[index]] as C;
  const candidates = Array.from({ length: pairs.length / 2 }, (_, i): [C, C] => [
    colliderAt(2 * i),
    colliderAt(2 * i + 1),
  ]);
  const hits = candidates.filter(([a, b]) => world.binding.intersects(a, b)).length;
  return {
    method: !finder ? 'bvh' : finder instanceof Grid ? 'grid' : finder instanceof SweepAndPrune ? 'sweep' : 'quadtree',
    regions: [...regions.values()],
    aabbs: [...world].map((collider) => ({ collider, ...aabbAt(proxies.broad.set.aabbs, collider.slot, dimension) })),
    candidates,
    counts: { all: (size * Math.max(size - 1, 0)) / 2, candidates: candidates.length, hits },
  };
}
