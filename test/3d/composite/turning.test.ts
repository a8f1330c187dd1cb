// Turning sweeps of shapes with no volume, and sweeps of very many turns.
import { describe, expect, test } from 'vitest';
import { box, Collider, compound, heightfield, hull, segment, sphere, sweep } from '../../../src/3d/index.js';
import { anyPoint, cube, join, sheet, surface } from '../../support/meshes.js';
import { seeded } from '../../support/random.js';

const spin = (z: number, x = 0, y = 0) => ({ x, y, z: 0, turn: [0, 0, z] });
const floor = (cuts: number) => sheet(cuts, cuts, (u, v) => [(8 * u) / cuts - 4, 0, (8 * v) / cuts - 4]);
const wall = (x: number) => sheet(1, 1, (u, v) => [x, 8 * u - 4, 8 * v - 4]);
const ARMS = {
  point: hull([[1, 0, 0]]),
  segment: segment([0, 0, 0], [1, 0, 0]),
  'segment along the axis': segment([1, 0, -1], [1, 0, 1]),
  plate: hull([0, 1].flatMap((x) => [-1, 1].map((z) => [x, 0, z]))),
};

describe.each(Object.entries(ARMS))('a %s that swings', (_, shape) => {
  const arm = (height: number) => new Collider(shape, { position: [0, height, 0] });
  const floors = [
    surface(floor(1)),
    surface(floor(4)),
    new Collider(heightfield(new Array(9).fill(0), { columns: 3, cellSize: 4 })),
    new Collider(box(8, 0, 8)),
    new Collider(compound([-2, 2].map((x) => ({ shape: box(4, 0, 8), position: [x, 0, 0] })))),
  ];

  test('passes a surface that it only grazes, however often', () => {
    for (const target of floors) {
      expect(sweep(arm(1), spin(-3), target)).toBeNull();
      expect(sweep(arm(1), spin(-200, 0.5), target)).toBeNull();
    }
  });

  test('stops where it starts to cross one', () => {
    for (const target of floors) {
      for (const height of [0.5, 0.999, 1 - 1e-6]) {
        const hit = sweep(arm(height), spin(-3), target);
        expect(hit?.time).toBeCloseTo(Math.asin(height) / 3, 6);
        expect(hit?.normal.y).toBeCloseTo(-1, 6);
      }
    }
  });

  test('grazes a floor and a ceiling in turn, and is stopped by a wall after them', () => {
    const ceiling = sheet(1, 1, (u, v) => [8 * u - 4, 2, 8 * v - 4]);
    expect(sweep(arm(1), spin(-20), surface(join(floor(2), ceiling)))).toBeNull();
    const [got, want] = [join(floor(2), ceiling, wall(2)), wall(2)].map((soup) =>
      sweep(arm(1), spin(-20, 2), surface(soup)),
    );
    expect(got?.time).toBeCloseTo(want?.time ?? NaN, 8);
    expect(want?.time).toBeGreaterThan(0.5);
  });
});

test('a point that circles on a floor slides over its edges, up to a wall', () => {
  const point = new Collider(ARMS.point, { position: [0.1, 0, 0.2] });
  const circle = { x: 0, y: 0, z: 0, turn: [0, 3, 0] };
  expect(sweep(point, circle, surface(floor(8)))).toBeNull();
  expect(sweep(point, circle, surface(join(floor(8), wall(-0.4))))?.time).toBeCloseTo((2 * Math.PI) / 9, 8);
});

test('from outside, a closed surface stops something thin where a box does', () => {
  const random = seeded(1);
  const [skin, block] = [surface(cube(2), { scale: 2 }), new Collider(box(2, 2, 2))];
  let hits = 0;
  for (let i = 0; i < 150; i++) {
    const position = i % 3 ? [random.int(-2, 2) / 2, 2, random.int(-2, 2) / 2] : anyPoint(random, 0.4).with(1, 1.5);
    const motion = spin(random.pick([-7, -3, 4]), random.int(-2, 2), random.pick([0, 0, -1]));
    const guest = new Collider(random.pick(Object.values(ARMS)), { position });
    const [got, want] = [skin, block].map((target) => sweep(guest, motion, target)?.time ?? -1);
    expect(got, JSON.stringify([guest.shape.definition, position, motion])).toBeCloseTo(want, 4);
    if (want > 0) hits++;
  }
  expect(hits).toBeGreaterThan(30);
});

describe('a sweep of very many turns', () => {
  const bar = new Collider(box(2, 0.2, 3), { position: [0, 1.5, 0] });
  const envelope = Math.hypot(1, 0.1);

  test.each([3e4, 1e6, 1e9])('lands when the envelope of %d turns does', (turns) => {
    const hit = sweep(bar, spin(2 * Math.PI * turns, 1, -1), new Collider(box(20, 2, 20), { position: [0, -1, 0] }));
    expect(Math.abs((hit?.time ?? NaN) - (1.5 - envelope))).toBeLessThan(1 / turns + 1e-7);
  });

  const moon = new Collider(compound([{ shape: sphere(0.5), position: [1, 0, 0] }]));
  const planet = new Collider(box(0.7, 0.7, 9));

  test('circles an obstacle without a hit', () => {
    expect(sweep(moon, spin(1e9), planet)).toBeNull();
  });

  test('is refused if it cannot be followed, and does not report a hit', () => {
    expect(() => sweep(moon, spin(1e9, 1e-3), planet)).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
  });
});
