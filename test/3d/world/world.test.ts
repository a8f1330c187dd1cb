import { expect, test } from 'vitest';
import * as lib from '../../../src/3d/index.js';
import { type Random, times } from '../../support/random.js';
import { churn } from '../../support/worlds.js';

const { box, capsule, Collider, hull, segment, sphere, World } = lib;
const METHODS = ['auto', 'grid', 'sweep', 'bvh'] as const;

function randomSolid(random: Random, isOnLattice: boolean) {
  const number = (low: number, high: number) =>
    isOnLattice ? random.int(4 * low, 4 * high) / 4 : random.range(low, high);
  const point = () => times(3, () => number(-1, 1));
  const shape = random.pick([
    () => box(number(0.5, 2), number(0.5, 2), number(0, 2)),
    () => sphere(number(0.25, 1)),
    () => segment(point(), point()),
    () => capsule(point(), point(), 0.25),
    () => hull(times(random.int(3, 9), point)),
  ])();
  return new Collider(shape, { rotation: isOnLattice ? [0, 0, 0, 1] : times(4, () => random.range(-1, 1)) });
}

test.each(METHODS)('with %s, a world answers as the pair queries do', (broadPhase) => {
  churn(lib, 3, broadPhase, randomSolid);
});

test.each(METHODS)('with %s, flush cubes meet at their faces, edges and corners', (broadPhase) => {
  const [world, cube] = [new World({ broadPhase }), box(1, 1, 1)];
  times(125, (i) =>
    world.add(new Collider(cube, { position: [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25) + 1e9] })),
  );
  expect(world.collide((_, __, hit) => expect(hit.depth).toBe(0))).toBe((13 ** 3 - 125) / 2);
});

test('a ray into the corner that four floor tiles share meets the floor', () => {
  const world = new World();
  for (const x of [-1, 1]) for (const z of [-1, 1]) world.add(new Collider(box(2, 2, 2), { position: [x, -1, z] }));
  for (const x of [-1, 1]) {
    for (const z of [-1, 1]) expect(world.raycast([x, 1, z], [-x, -1, -z])?.normal).toEqual({ x: 0, y: 1, z: 0 });
  }
});

test('what belongs to 2D is refused', async () => {
  const flat = await import('../../../src/2d/index.js');
  expect(() => new World({ broadPhase: 'quadtree' as never })).toThrow('one of auto, grid, sweep, bvh.');
  expect(() => new World().add(new flat.Collider(flat.circle(1)) as never)).toThrow('a 3D Collider');
  expect(() => new World().raycast([0, 0], [1, 0, 0])).toThrow('origin.z');
});
