import { PairList } from '../broad/box-set.js';
import { Grid } from '../broad/grid.js';
import { StripSweep } from '../broad/sweep.js';
import type { BoxTree } from '../broad/tree.js';
import type { BaseWorld } from '../common/world/base-world.js';
import type { AnyCollider } from '../common/world/roster.js';
import type { Axes, PointOf } from '../common/world/space.js';

export interface Extent {
  min: number[];
  max: number[];
}

/** What a broad phase does with a world as it stands. */
export interface BroadPhaseView<C> {
  /** The method that found the pairs: the tree takes over from any other on a layout that is bad for that. */
  method: 'grid' | 'sweep' | 'bvh' | 'quadtree';
  /** Its cells, strips or branches, over the colliders that are not static. */
  regions: (Extent & { depth: number })[];
  boxes: (Extent & { collider: C })[];
  /** The allowed pairs whose boxes meet. */
  candidates: [C, C][];
  /** How many pairs there are, how many of them reach the narrow phase, and how many meet. */
  counts: { all: number; candidates: number; hits: number };
}

function extentAt(boxes: ArrayLike<number>, index: number, dimension: number): Extent {
  const corner = (at: number): number[] => Array.from({ length: dimension }, (_, axis) => boxes[at + axis]);
  return { min: corner(2 * dimension * index), max: corner(2 * dimension * index + dimension) };
}

function branchesOf(tree: BoxTree, node: number, depth: number): BroadPhaseView<never>['regions'] {
  const child = tree.links[node];
  if (tree.size === 0 || child < 0) return [];
  const own = { ...extentAt(tree.boxes, node, tree.set.dimension), depth };
  return [own, ...branchesOf(tree, child, depth + 1), ...branchesOf(tree, child + 1, depth + 1)];
}

/** Runs a world's broad phase once more, and watches. It delivers no events. */
export function inspectBroadPhase<C extends AnyCollider, V extends Axes, Motion extends PointOf<V>, Method>(
  world: BaseWorld<C, V, Motion, Method>,
): BroadPhaseView<C> {
  const { roster, dimension, size } = world;
  const pairs = new PairList(roster.set);
  const cells = new Map<string, Extent & { depth: number }>();
  const used = roster.findPairs(world.finders, pairs);
  const finder = world.finders.at(used);
  // Once more with that finder alone, so as not to show the cells of one that gave up.
  roster.findPairs(finder ? [finder] : [], pairs, (box, depth) => {
    cells.set(box.join(), { ...extentAt(box, 0, dimension), depth });
  });
  const boxes = [...world].map((collider) => ({ collider, ...extentAt(roster.set.boxes, collider.slot, dimension) }));
  // A strip has no ends: it is shown as long as the world.
  const left = boxes.reduce((least, { min }) => Math.min(least, min[0]), Infinity);
  const right = boxes.reduce((most, { max }) => Math.max(most, max[0]), -Infinity);
  for (const { min, max } of cells.values()) if (min[0] === -Infinity) [min[0], max[0]] = [left, right];

  const colliderAt = (index: number): C => roster.colliders[pairs.items[index]] as C;
  const candidates = Array.from({ length: pairs.length / 2 }, (_, i): [C, C] => [
    colliderAt(2 * i),
    colliderAt(2 * i + 1),
  ]);
  const hits = candidates.filter(([a, b]) => world.space.intersects(a, b)).length;
  return {
    method: !finder ? 'bvh' : finder instanceof Grid ? 'grid' : finder instanceof StripSweep ? 'sweep' : 'quadtree',
    regions: finder ? [...cells.values()] : branchesOf(roster.movers.tree(), 0, 0),
    boxes,
    candidates,
    counts: { all: (size * Math.max(size - 1, 0)) / 2, candidates: candidates.length, hits },
  };
}
