import { describe, expect, test } from 'vitest';
import { LazyTree } from '../../src/broad/lazy-tree.js';
import { IndexList } from '../../src/core/lists.js';
import { sortByKey } from '../../src/broad/sort.js';
import { SearchCache } from '../../src/broad/search-cache.js';
import { searchTree } from '../../src/broad/tree-search.js';
import { MAX_HEIGHT } from '../../src/broad/dynamic-tree.js';
import { seeded, times } from '../support/random.js';
import { layouts, meet, randomBox, setOf } from './support.js';

function search(layer: LazyTree, box: number[]) {
  const found = new IndexList();
  searchTree(layer.tree(), Float64Array.from(box), found);
  return found.items.slice(0, found.length).sort().join();
}

/** Adds boxes one at a time, with a query after each, so that none of them is placed by a build. */
function heightAfterAdding(boxes: number[][]) {
  const layer = new LazyTree(setOf(2, boxes));
  boxes.forEach((_, item) => {
    layer.add(item);
    layer.tree();
  });
  return layer.tree().heights[0];
}

describe.each([2, 3])('in %i dimensions', (dimension) => {
  test.each(Object.keys(layouts))('a tree finds the boxes that meet one, whatever was done to them: %s', (layout) => {
    const random = seeded(7 * dimension);
    const boxes = times(120, () => randomBox(random, dimension, layout));
    const set = setOf(dimension, boxes);
    const layer = new LazyTree(set);
    const cache = new SearchCache();
    let [creeping] = boxes;
    for (let round = 0; round < 90; round++) {
      const isDrift = random.chance(0.5);
      for (let edits = random.pick([1, 1, 3, 12, 150]); edits > 0; edits--) {
        const item = random.int(0, boxes.length - 1);
        if (!layer.has(item)) layer.add(item);
        else if (random.chance(isDrift ? 0.02 : 0.3)) layer.remove(item);
        else {
          const step = random.range(-0.1, 0.1);
          boxes[item] = isDrift ? boxes[item].map((side) => side + step) : randomBox(random, dimension, layout);
          set.aabbs.set(boxes[item], 2 * dimension * item);
          layer.touch(item);
        }
      }
      const probe = random.pick([random.pick(boxes), randomBox(random, dimension, layout)]);
      expect(search(layer, probe)).toBe(
        boxes.flatMap((box, i) => (layer.has(i) && meet(box, probe) ? [i] : [])).join(),
      );
      // One cache follows a box that creeps along, through every edit.
      for (let step = 0; step < 4; step++) {
        creeping = random.chance(0.05) ? probe : creeping.map((side) => side + 0.05 * (probe[dimension] - probe[0]));
        const found = new IndexList();
        cache.search(layer, Float64Array.from(creeping), new Float64Array(6), found);
        expect(found.items.slice(0, found.length).sort().join()).toBe(search(layer, creeping));
      }
      expect(layer.tree().size).toBe(layer.members.length);
    }
  });
});

test.each([
  [1, 0, Float32Array],
  [1, 1e9, Float64Array],
  [1e-45, 0, Float64Array],
  [1e40, 0, Float64Array],
])('a tree of boxes of size %f at %f is in single precision only if that parts them', (unit, offset, Nodes) => {
  const boxes = times(400, (i) => [2 * i, 0, 2 * i + 1, 1].map((side) => unit * side + offset));
  for (const isBuilt of [true, false]) {
    const layer = new LazyTree(setOf(2, boxes));
    boxes.forEach((_, item) => (layer.add(item), isBuilt || layer.tree()));
    expect(layer.tree().aabbs).toBeInstanceOf(Nodes);
    boxes.forEach((box, item) => expect(search(layer, box)).toBe(`${item}`));
  }
});

test('boxes that come in sorted order, or all on one spot, do not make a tree into a chain', () => {
  expect(heightAfterAdding(times(4000, (i) => [i, 0, i + 1, 1]))).toBeLessThan(30);
  expect(heightAfterAdding(times(4000, () => [0, 0, 1, 1]))).toBeLessThan(30);
  expect(heightAfterAdding(times(1000, (i) => [-i, -i, i, i]))).toBeLessThan(MAX_HEIGHT);
});

test('sorting a run of keys carries the items along and leaves the rest alone', () => {
  const random = seeded(1);
  for (const count of [0, 1, 2, 9, 500]) {
    const before = times(count + 4, () => random.int(0, 99));
    const [keys, items] = [Float64Array.from(before), Int32Array.from(before.keys())];
    sortByKey(keys, items, count + 2, 2);
    expect([...keys]).toEqual([
      ...before.slice(0, 2),
      ...before.slice(2, -2).sort((a, b) => a - b),
      ...before.slice(-2),
    ]);
    expect([...items].map((item) => before[item])).toEqual([...keys]);
  }
});
