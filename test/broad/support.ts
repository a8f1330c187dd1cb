import { AabbSet } from '../../src/broad/aabb-set.js';
import { GridMemory } from '../../src/broad/grid.js';
import { kernel as kernel2d } from '../../src/2d/world/kernel.generated.js';
import { kernel as kernel3d } from '../../src/3d/world/kernel.generated.js';
import { Tables } from '../../src/wide/tables.js';
import { type Random, times } from '../support/random.js';

/** Each gives, for one axis of one box, where it begins and its size. `trait` is the same for all of a box's axes. */
export const layouts: Record<string, (random: Random, axis: number, trait: number) => number[]> = {
  even: (random) => [random.range(-9, 9), random.range(0.5, 2)],
  flush: (random) => [random.int(-6, 6), random.int(0, 2)],
  sparse: (random) => [random.range(0, 300), random.range(0, 9)],
  'a few giants': (random, _, trait) => (trait < 0.1 ? [random.range(-90, 9), 80] : [random.range(-9, 9), 1]),
  'all sizes': (random, _, trait) => [random.range(-30, 30), 10 ** (4 * trait - 2)],
  'far clusters': (random) => [random.pick([-1e12, 1e9]) + random.range(0, 5), 1],
  'one runaway': (random, _, trait) => [trait < 0.01 ? -1e15 : random.range(0, 15), 1],
  needles: (random, axis, trait) => [random.range(0, 20), axis === Math.floor(3 * trait) ? 20 : 0.01],
  'a column': (random, axis) => [axis === 1 ? random.range(0, 99) : 0, 1],
  'a row': (random, axis) => [axis === 0 ? random.int(0, 99) : 0, 1],
  'one spot': () => [3, 1],
  points: (random) => [random.int(0, 9), 0],
  tiny: (random) => [random.range(0, 9e-200), 1e-200],
  nested: (_, __, trait) => [-(2 ** (45 * trait)), 2 * 2 ** (45 * trait)],
};

export function randomBox(random: Random, dimension: number, layout: string) {
  const trait = random.range(0, 1);
  const sides = times(dimension, (axis) => layouts[layout](random, axis, trait));
  return [...sides.map(([min]) => min), ...sides.map(([min, size]) => min + size)];
}

/** Memory for a grid and for one set at a time. */
export function gridMemory(dimension: number, isWebAssembly: boolean) {
  const tables = new Tables(dimension === 2 ? kernel2d : kernel3d, {
    takePairs: (...values) => grid.takePairs(...values),
  });
  const grid = new GridMemory(tables);
  if (isWebAssembly) tables.accelerate();
  return { tables, grid, aabbs: tables.add() };
}

export function setOf(dimension: number, boxes: number[][], bits = () => [1, -1], memory = null) {
  const set = new AabbSet(dimension, memory);
  boxes.forEach((box, item) => {
    const [category, mask] = bits();
    set.define(item, category, mask);
    set.aabbs.set(box, 2 * dimension * item);
  });
  return set;
}

export function meet(a: number[], b: number[]) {
  const dimension = a.length / 2;
  for (let axis = 0; axis < dimension; axis++) {
    if (a[axis] > b[dimension + axis] || b[axis] > a[dimension + axis]) return false;
  }
  return true;
}
