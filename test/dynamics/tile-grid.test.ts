import { expect, test, vi } from 'vitest';
import { box, circle, polygon, TileGrid } from '../../src/2d/index.js';
import { Body, Simulation } from '../../src/physics2d/index.js';
import { seeded, times } from '../support/random.js';
import { codeOf, playground, stateOf } from './playground.js';

const SLOPE = polygon([
  [0, 0],
  [1, 0],
  [1, 1],
]);

/** Ground three cells deep, added while it is still empty. */
function mine() {
  const scene = playground(2);
  const grid = new TileGrid({ columns: 40, rows: 12, cellSize: 1, id: 'ground' });
  scene.simulation.add(grid);
  times(120, (i) => grid.set(i % 40, Math.floor(i / 40), true));
  return { ...scene, grid };
}

test('an edit wakes only what is near, which stays up beside the hole and falls into it', () => {
  const { grid, add, run } = mine();
  const [over, beside, far] = [4.5, 5.6, 20.5].map((x) => add(box(0.8, 0.8), x, 3.4));
  run(1);
  grid.set(4, 2, false);
  expect([over.awake, far.awake]).toEqual([true, false]);
  expect(Math.min(...run(1, () => beside.center.y))).toBeGreaterThan(3.39);
  expect(over.center.y).toBeCloseTo(2.4, 2);
  grid.set(4, 2, true);
  run(2);
  expect(over.center.y).toBeCloseTo(3.4, 2);
});

test('a crate slides over the cells without a bump, and a tile that reaches out of the grid holds', () => {
  const { grid, add, run } = mine();
  const crate = add(box(0.8, 0.8), 1, 3.4, { friction: 0, velocity: [10, 0] });
  run(2);
  expect([crate.velocity.x, crate.center.y]).toEqual([expect.closeTo(10, 6), expect.closeTo(3.4, 2)]);
  const ball = add(circle(0.3), -2, 4);
  grid.set(0, 2, box(6, 1));
  run(1);
  expect(ball.center.y).toBeCloseTo(2.8, 2);
});

test('a rollback undoes edits and redoes them, a save keeps them, and neither fuses the tiles', () => {
  const { simulation, grid, add, hero } = mine();
  const fuse = vi.spyOn(TileGrid.prototype, 'shape', 'get');
  times(15, (i) => add(i % 2 ? circle(0.4) : box(0.8, 0.6), 3 + i, 4 + (i % 3)));
  hero(1, 3);
  const play = (own: Simulation, seed: number) => {
    const [random, tiles] = [seeded(seed), own.get('ground')?.collider as TileGrid];
    for (let frame = 0; frame < 40; frame++) {
      if (frame % 3 === 0) tiles.set(random.int(0, 19), random.int(1, 2), random.pick([false, false, true, SLOPE]));
      own.characters[0].move([0.04, -0.1]);
      own.step(1 / 60);
    }
    return [stateOf(own), times(120, (i) => `${tiles.get(i % 40, Math.floor(i / 40))}`).join()];
  };
  const rounds = times(5, (seed) => ({
    seed,
    snapshot: simulation.snapshot(),
    save: simulation.save(),
    end: play(simulation, seed),
  }));
  for (const { seed, snapshot, save, end } of [2, 0, 4, 1, 3].map((i) => rounds[i])) {
    simulation.restore(snapshot);
    expect(play(simulation, seed)).toEqual(end);
    expect(play(Simulation.load(save), seed)).toEqual(end);
  }
  expect(fuse).not.toHaveBeenCalled();
  fuse.mockRestore();

  const copy = simulation.snapshot().slice();
  grid.set(30, 0, false);
  expect(() => simulation.restore(copy)).toThrow('a tile or the shape of body 0 is another');
  grid.set(30, 0, true);
  simulation.restore(copy);
});

test('a grid can be kinematic, but has no mass', () => {
  const { grid, simulation, add, run } = mine();
  const crate = add(box(1, 1), 5, 3.5);
  Object.assign(simulation.bodyOf(grid) as Body, { type: 'kinematic', velocity: [0, 1] });
  run(2);
  expect(crate.center.y).toBeCloseTo(5.5, 1);
  expect(codeOf(() => new Body(grid, { type: 'dynamic' }))).toBe('unsupported');
});
