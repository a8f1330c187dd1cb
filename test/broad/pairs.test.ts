import { describe, expect, test } from 'vitest';
import type { AabbSet } from '../../src/broad/aabb-set.js';
import { PairList } from '../../src/broad/pair-list.js';
import { Grid } from '../../src/broad/grid.js';
import { LazyTree } from '../../src/broad/lazy-tree.js';
import { Quadtree } from '../../src/broad/quadtree.js';
import { SweepAndPrune } from '../../src/broad/sweep-and-prune.js';
import { TreePairs } from '../../src/broad/tree-search.js';
import { seeded, times } from '../support/random.js';
import { gridMemory, layouts, meet, randomBox, setOf } from './support.js';

const tree = {
  find(set: AabbSet, items: Int32Array, count: number, pairs: PairList) {
    const layer = new LazyTree(set);
    items.slice(0, count).forEach((item) => layer.add(item));
    new TreePairs().find(layer.tree(), pairs);
    return true;
  },
};

const everyItem = (count: number) => Int32Array.from(times(count, (i) => i));
const keysOf = ({ items, length }: PairList) =>
  times(length / 2, (i) => 1000 * Math.min(items[2 * i], items[2 * i + 1]) + Math.max(items[2 * i], items[2 * i + 1]));

describe.each([
  [2, true],
  [3, true],
  [2, false],
  [3, false],
])('in %i dimensions, with WebAssembly: %s', (dimension, isWebAssembly) => {
  const memory = gridMemory(dimension, isWebAssembly);
  // They are kept from case to case, as a world keeps them from frame to frame.
  const finders = {
    grid: new Grid(memory.grid),
    sweep: new SweepAndPrune(),
    tree,
    ...(dimension === 2 && { quadtree: new Quadtree() }),
  };

  test.each(Object.keys(layouts))('every method lists each pair of boxes that meet once: %s', (layout) => {
    const random = seeded(dimension);
    for (const count of [2, 7, 260, 40, 150]) {
      const boxes = times(count, () => randomBox(random, dimension, layout));
      const set = setOf(
        dimension,
        boxes,
        count === 150 ? () => [random.int(0, 3), random.int(1, 3)] : undefined,
        memory,
      );
      const allows = (i: number, j: number) => set.bits[2 * i] & set.bits[2 * j + 1];
      const wanted = boxes.flatMap((a, i) =>
        boxes.flatMap((b, j) => (i < j && allows(i, j) && allows(j, i) && meet(a, b) ? [1000 * i + j] : [])),
      );
      for (const [name, finder] of Object.entries(finders)) {
        const pairs = new PairList(set);
        pairs.start(1e6);
        expect(finder.find(set, everyItem(count), count, pairs), name).toBe(true);
        expect(Int32Array.from(keysOf(pairs)).sort().join(), `${name}, ${count} boxes`).toBe(wanted.join());
      }
    }
  });

  test('no method gives up on an even crowd, and each gives up on a heap that ignores itself', () => {
    const random = seeded(5);
    const crowd = times(3000, () => times(dimension, () => random.range(0, dimension === 2 ? 90 : 25)));
    const even = () =>
      setOf(
        dimension,
        crowd.map((min) => [...min, ...min.map((value) => value + 1)]),
        undefined,
        memory,
      );
    const heap = () =>
      setOf(
        dimension,
        times(3000, () => randomBox(random, dimension, 'one spot')),
        () => [1, 2],
        memory,
      );
    for (const finder of Object.values(finders)) {
      for (const layout of [even, heap]) {
        const set = layout();
        const pairs = new PairList(set);
        pairs.start(3000);
        expect(finder.find(set, everyItem(3000), 3000, pairs)).toBe(layout === even || finder === tree);
      }
    }
  });
});
