import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  Collider,
  compound,
  cylinder,
  heightfield,
  mesh,
  Mover,
  relate,
  sphere,
  World,
} from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';

const SKIN = 0.001;
/** Each is 2 tall. The y axis points up. */
const bodies = Object.entries({
  capsule: capsule([0, -0.6, 0], [0, 0.6, 0], 0.4),
  sphere: sphere(1),
  box: box(0.8, 2, 0.8),
  cylinder: cylinder(0.4, 2),
});

/** Triangles over a grid, in single precision as a model has them. `place(u, v)` takes -10 to 10. */
function sheet(place: (u: number, v: number) => number[], cells = 20) {
  const at = (i: number) => (20 * i) / cells - 10;
  const points = times((cells + 1) ** 2, (k) => place(at(k % (cells + 1)), at(Math.floor(k / (cells + 1)))));
  const quads = times(cells ** 2, (k) => k + Math.floor(k / cells));
  const indices = quads.flatMap((k) => [k, k + 1, k + cells + 2, k, k + cells + 2, k + cells + 1]);
  return new Collider(mesh(Float32Array.from(points.flat()), indices));
}
const floor = () => sheet((u, v) => [u, 0, v]);
const wall = (z: number) => sheet((u, v) => [u, v, z]);

function cube(half: number, options = {}) {
  const corners = times(8, (i) => [1, 2, 4].map((bit) => (i & bit ? half : -half)));
  const quads = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return mesh(
    corners.flat(),
    quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
    options,
  );
}

function scene(shape, solids: Collider[], position: number[], options = {}) {
  const world = new World();
  const hero = new Collider(shape, { position });
  for (const collider of [...solids, hero]) world.add(collider);
  const mover = new Mover(world, hero, { up: [0, 1, 0], skin: SKIN, maxSlope: Math.PI / 4, ...options });
  const repeat = (count: number, motion: number[], more?) => times(count, () => mover.move(motion, more));
  const expectAt = (expected: number[], digits = 4) =>
    Object.values(hero.position).forEach((value, i) => expect(value).toBeCloseTo(expected[i], digits));
  return { hero, repeat, expectAt };
}
const isWalked = ({ grounded, onWall }) => grounded && !onWall;

describe.each(bodies)('a %s', (name, shape) => {
  const half = name === 'sphere' ? 1 : 0.4;

  test('crosses the edges of a floor of triangles or of boxes without losing speed', () => {
    const tiles = () =>
      times(100, (i) => ({ shape: box(2, 1, 2), position: [2 * (i % 10) - 9, -0.5, 2 * Math.floor(i / 10) - 9] }));
    const floors = [
      () => [floor()],
      () => [new Collider(compound(tiles()))],
      () => tiles().map(({ shape, position }) => new Collider(shape, { position })),
    ];
    for (const make of floors) {
      for (const [x, z] of [
        [0.25, 0],
        [0.25, 0.25],
        [0.17, 0.11],
      ]) {
        const { repeat, expectAt } = scene(shape, make(), [-6, 1, -6]);
        expect(repeat(40, [x, -0.3, z]).every(isWalked)).toBe(true);
        expectAt([40 * x - 6, 1 + SKIN, 40 * z - 6]);
      }
    }
  });

  test('slides along a wall and into a corner, where it rests', () => {
    const side = sheet((u, v) => [5, u, v]);
    const { hero, repeat, expectAt } = scene(shape, [floor(), wall(2), side], [-5, 1, 0], { stepHeight: 0.3 });
    expect(repeat(30, [0.2, -0.1, 0.3]).at(-1)).toMatchObject({ grounded: true, onWall: true });
    expectAt([1, 1 + SKIN, 2 - half - SKIN]);
    repeat(30, [0.2, -0.1, 0.3]);
    expectAt([5 - half - SKIN, 1 + SKIN, 2 - half - SKIN]);
    const rest = hero.position;
    repeat(5, [0.2, -0.1, 0.3]);
    expect(hero.position).toEqual(rest);
  });

  test('keeps its course over rolling ground, and stands still on it', () => {
    const { hero, repeat } = scene(shape, [sheet((u, v) => [u, 0.6 * Math.sin(u) + 0.3 * v, v])], [-7, 3, -3]);
    repeat(1, [0, -9, 0]);
    expect(repeat(90, [0.15, -0.02, 0.05]).every(isWalked)).toBe(true);
    repeat(10, [0, -0.5, 0]);
    expect(hero.position.x).toBeCloseTo(6.5, 6);
    expect(hero.position.z).toBeCloseTo(1.5, 6);
  });

  test('walks along the foot of a steep bank and does not climb it', () => {
    const bank = sheet((u, v) => [u, 1.7 * (v - 2), v]);
    const { hero, repeat } = scene(shape, [floor(), bank], [-5, 1, 0], { stepHeight: 0.3 });
    expect(repeat(50, [0.2, -0.05, 0.2]).every((result) => result.grounded)).toBe(true);
    expect(hero.position.x).toBeCloseTo(5, 2);
    expect(hero.position.y).toBeCloseTo(1 + SKIN, 3);
  });

  test.each([0.02, 0.3])('climbs stairs at %f while it presses against the wall beside them', (speed) => {
    const stairs = times(
      3,
      (i) => new Collider(cube(0.5), { scale: [8, 0.25, 8], position: [4 + 0.45 * i, 0.125 + 0.25 * i, 0] }),
    );
    const { repeat, expectAt } = scene(shape, [floor(), wall(1), ...stairs], [-1.5, 1, 0], { stepHeight: 0.25 });
    expect(repeat(Math.round(3.6 / speed), [speed, -0.05, speed]).every((result) => result.grounded)).toBe(true);
    expectAt([2.1, 1.75 + SKIN, 1 - half - SKIN], 2);
  });

  test('jumps through a one-way mesh, lands on it, and drops through it', () => {
    const deck = sheet((u, v) => [u, 3, v]);
    deck.oneWay = [0, 1, 0];
    const { repeat, expectAt } = scene(shape, [floor(), deck], [0.3, 1, 0.1]);
    expect(repeat(20, [0.1, 0.2, 0]).flatMap((result) => result.hits)).toEqual([]);
    expect(repeat(10, [0, -0.3, 0.1]).at(-1).ground).toBe(deck);
    repeat(1, [0, -0.01, 0], { dropThrough: true });
    repeat(10, [-0.2, -0.01, 0]);
    repeat(10, [0, -0.5, 0]);
    expectAt([0.3, 1 + SKIN, 1.1]);
  });

  test('goes round with a turntable that rises', () => {
    const table = new Collider(box(10, 1, 10), { position: [0, -0.5, 0] });
    const { repeat, expectAt } = scene(shape, [table], [3, 1, 0]);
    repeat(1, [0, -0.1, 0]);
    for (let i = 1; i <= 20; i++) {
      table
        .setPosition(0, 0.1 * i - 0.5, 0)
        .setRotation([0, Math.sin((i * Math.PI) / 80), 0, Math.cos((i * Math.PI) / 80)]);
      expect(repeat(1, [0, -0.1, 0])[0].ground).toBe(table);
    }
    expectAt([0, 3 + SKIN, -3]);
  });

  test('gets out of a floor, a corner and the side of a solid mesh by the shortest way', () => {
    const cases = [
      [[floor()], [1, 0.7, 2], [1, 1, 2]],
      [
        [floor(), wall(2)],
        [1, 0.8, 2.1 - half],
        [1, 1, 2 - half],
      ],
      [[new Collider(cube(10, { solid: true }))], [1, 2, -10.1], [1, 2, -10 - half]],
    ];
    for (const [solids, start, end] of cases) {
      const { repeat, expectAt } = scene(shape, solids, start);
      repeat(1, [0, 0, 0]);
      expectAt(end, 2);
    }
  });

  test('stays in a solid mesh that it starts in, even part way through its floor, and walks it as a room', () => {
    for (const y of [0, -9.3, -10]) {
      const { repeat, expectAt } = scene(shape, [new Collider(cube(10, { solid: true }))], [1, y, 2]);
      expect(repeat(60, [0.3, -0.3, 0]).at(-1)).toMatchObject({ grounded: true, onWall: true });
      expectAt([10 - half, -9, 2], 2);
    }
  });

  test('is lifted onto a height field from any depth, unless it ignores that or is beyond the rim', () => {
    const field = () => new Collider(heightfield(Array(25).fill(3), { columns: 5, cellSize: 4 }));
    for (const [x, y, options, end] of [
      [1, 2.8, {}, 4],
      [1, -900, {}, 4],
      [1, -9, { mask: 2 }, -9],
      [12, -9, {}, -9],
    ]) {
      const { repeat, expectAt } = scene(shape, [field()], [x, y, 2], options);
      expect(repeat(1, [0, 0, 0])[0].pushedOut).toBeCloseTo(end - y, 2);
      expectAt([x, end, 2], 2);
    }
  });

  test('comes up out of the ground under a sky dome, and out of the top of a rock', () => {
    const dome = scene(shape, [floor(), new Collider(cube(500, { solid: true }))], [1, 0.2, 2]);
    const rock = scene(shape, [new Collider(cube(10, { solid: true }), { position: [0, -10, 0] })], [1, -0.2, 2]);
    for (const { repeat, expectAt } of [dome, rock]) {
      repeat(1, [0, 0, 0]);
      expectAt([1, 1, 2], 2);
    }
  });

  test('never ends in a triangle or outside a cluttered room, at any speed', () => {
    const random = seeded(5);
    const corner = (near: number[]) => near.map((value) => value + random.range(-2, 2));
    const shards = times(25, () => times(3, () => random.range(-5, 5))).flatMap((near) => times(3, () => corner(near)));
    const solids = [new Collider(cube(6)), new Collider(mesh(shards.flat()))];
    const { hero, repeat } = scene(shape, solids, [0, 0, 0], { stepHeight: 0.3 });
    for (let i = 0; i < 400; i++) {
      const speed = 10 ** random.range(-3, i % 40 ? 1.5 : 8);
      repeat(
        1,
        times(3, () => random.range(-speed, speed)),
      );
      expect(Math.max(...Object.values(hero.position).map(Math.abs))).toBeLessThan(6);
      expect(solids.map((solid) => relate(hero, solid))).toEqual(['separate', 'separate']);
    }
  });
});

test('a hit names the triangle, and sensors are noticed in passing and from wholly inside', () => {
  const gate = sheet((u, v) => [2, u, v], 1);
  const zone = new Collider(cube(30, { solid: true }), { sensor: true });
  gate.sensor = true;
  const { repeat } = scene(sphere(0.5), [sheet((u, v) => [u, 0, v], 1), gate, zone], [-4, 1, 3]);
  const [{ hits, sensors }] = repeat(1, [9, -9, 0]);
  expect(hits).toMatchObject([{ part: 1, normal: { x: 0, y: 1, z: 0 }, point: { z: expect.closeTo(3, 9) } }]);
  expect(sensors).toEqual([gate, zone]);
});

test('a motion with no z, and a world of the other dimension, are refused', async () => {
  const { hero, repeat } = scene(sphere(1), [], [1, 2, 3]);
  expect(() => repeat(1, [1, 1])).toThrow(/motion\.z/);
  expect(hero.position).toEqual({ x: 1, y: 2, z: 3 });
  const flat = await import('../../../src/2d/index.js');
  expect(() => new Mover(new flat.World(), hero)).toThrow(/3D World/);
});
