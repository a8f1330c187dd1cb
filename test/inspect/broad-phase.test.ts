import { expect, test } from 'vitest';
import { circle, World } from '../../src/2d/index.js';
import { inspectBroadPhase } from '../../src/inspect/broad-phase.js';
import { seeded, times } from '../support/random.js';
import { at } from '../support/shapes2d.js';

function crowd(place: (value: number) => number) {
  const [random, world, disc] = [seeded(2), new World(), circle(1)];
  times(300, () => world.add(at(disc, place(random.range(0, 60)), place(random.range(0, 60)))));
  return world;
}

test.each(['grid', 'sweep', 'bvh', 'quadtree'] as const)('the view of %s has its regions and counts', (method) => {
  const world = crowd((value) => value);
  world.broadPhase = method;
  let begins = 0;
  world.on('begin', () => begins++);
  const view = inspectBroadPhase(world);
  expect([view.method, begins, view.aabbs.length]).toEqual([method, 0, 300]);
  expect(view.counts).toEqual({ all: 44_850, candidates: view.candidates.length, hits: world.collide() });
  expect(view.counts.candidates).toBeGreaterThan(view.counts.hits);
  for (const { min: corner } of view.aabbs) {
    const holds = ({ min, max }: (typeof view.regions)[0]) =>
      corner.every((value, axis) => min[axis] <= value && value <= max[axis]);
    expect(view.regions.some(holds)).toBe(true);
  }
});

test('auto takes the grid for an even crowd, and strips for clumps that lie far apart', () => {
  expect(inspectBroadPhase(crowd((value) => value)).method).toBe('grid');
  expect(inspectBroadPhase(crowd((value) => (value < 30 ? value : value + 1e6))).method).toBe('sweep');
});
