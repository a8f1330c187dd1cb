import { expect, test } from 'vitest';
import { box, circle, Collider, compound, Mover, polyline, segment, World } from '../../../src/2d/index.js';
import { block, floor, scene, SKIN } from './support.js';

test('a hit names the collider, its part, a point on it and its outward normal', () => {
  const parts = [
    { shape: box(100, 2), position: [0, -1] },
    { shape: box(2, 100), position: [21, 0] },
  ];
  const level = new Collider(compound(parts));
  const { hits, ground, onWall } = scene(circle(5), [level], [0, 10]).move(40, -40);
  expect([ground, onWall]).toEqual([level, true]);
  expect(hits.map(({ collider, part, normal }) => [collider, part, normal])).toEqual([
    [level, 0, { x: 0, y: 1 }],
    [level, 1, { x: -1, y: 0 }],
  ]);
  expect(hits[1].point.x).toBeCloseTo(20, 9);
  expect(hits[1].point.y).toBeCloseTo(5 + SKIN, 9);
});

test('sensors block nothing, and are listed in the order crossed along the path that was really taken', () => {
  const line = (x: number) => new Collider(segment([x, 0], [x, 10]), { sensor: true });
  const [first, second, behindWall] = [line(300), line(600), line(900)];
  const [underFloor, around] = [block(90, -40, 900, -20, { sensor: true }), block(-9, 0, 9, 9, { sensor: true })];
  const solids = [...floor(), second, behindWall, first, underFloor, around, block(800, 0, 801, 50)];
  const { hero, move } = scene(box(4, 4), solids, [0, 2]);
  expect(move(0, 0).sensors).toEqual([around]);
  expect(move(1000, -100).sensors).toEqual([around, first, second]);
  expect(hero.position.x).toBeCloseTo(798 - SKIN, 9);
  expect(move(0, 0).sensors).toEqual([]);
});

test('masks and filters choose what is solid', () => {
  const passes = (wallOptions, moverOptions, moveOptions?, mask = -1) => {
    const wall = block(10, -9, 11, 9, wallOptions);
    const { hero, move } = scene(box(2, 2), [wall], [0, 0], moverOptions(wall));
    hero.mask = mask;
    return move(20, 0, moveOptions?.(wall)).hits.length === 0;
  };
  const none = () => ({});
  expect(passes({ category: 2 }, none)).toBe(false);
  expect(passes({ category: 2 }, none, none, 1)).toBe(true);
  expect(passes({ mask: 2 }, none)).toBe(true);
  for (const options of [() => ({ mask: 1 }), (ignore) => ({ ignore }), (wall) => ({ filter: (c) => c !== wall })]) {
    expect([passes({ category: 2 }, options), passes({ category: 2 }, none, options)]).toEqual([true, true]);
  }
});

test('a filter may move another mover, or throw, and the move is unharmed', () => {
  const { world, hero, move } = scene(box(2, 2), floor(), [0, 5]);
  const other = new Mover(world, new Collider(circle(3), { position: [200, 3] }), { up: [0, 1] });
  expect(move(10, -10, { filter: () => other.move([1, -1]).grounded }).grounded).toBe(true);
  const { position } = hero;
  expect(position.x).toBeCloseTo(10, 9);
  expect(() => move(5, 0, { filter: () => JSON.parse('') })).toThrow(SyntaxError);
  expect(hero.position).toEqual(position);
  expect(move(5, 0).grounded).toBe(true);
});

test('a result is a snapshot', () => {
  const { move } = scene(box(2, 2), floor(), [0, 5]);
  const first = move(0, -10);
  const { point } = structuredClone({ point: first.hits[0].point });
  move(100, -10);
  move(0, 10);
  expect([first.grounded, first.hits.length, first.hits[0].point]).toEqual([true, 1, point]);
});

test('a bare point, and a body with no skin, do not pass through a line', () => {
  for (const shape of [circle(0), box(2, 2)]) {
    const { hero, repeat } = scene(
      shape,
      [
        new Collider(
          polyline([
            [-99, 0],
            [0, 0],
            [99, 0],
          ]),
        ),
      ],
      [-20, 5],
      { skin: 0 },
    );
    expect(repeat(40, 1, -10).every((result) => result.grounded)).toBe(true);
    expect(hero.position.x).toBeCloseTo(20, 9);
  }
});

test('bad input is refused by name, and the collider stays where it was', () => {
  const { world, hero, mover, move } = scene(box(2, 2), [], [1e15, 5]);
  const refusals = [
    [() => move(NaN, 0), 'not-finite', /motion\.x/],
    [() => move(0, -Infinity), 'not-finite', /motion\.y/],
    [() => move(1e14, 1), 'limit-exceeded', /1e15/],
    [() => mover.move(undefined), 'invalid-argument', /motion/],
    [() => move(0, 1, { dropThrough: 1 }), 'invalid-argument', /dropThrough/],
    [() => (mover.skin = -1), 'out-of-range', /skin/],
    [() => new Mover(world, hero, { maxSlope: 45 }), 'out-of-range', /radians/],
    [() => new Mover(world, hero, { up: [0, 0] }), 'out-of-range', /up/],
    [() => new Mover(world, hero, { stepHeight: NaN }), 'not-finite', /stepHeight/],
    [() => new Mover(hero, world), 'invalid-argument', /World/],
    [() => new Mover(new World(), box(1, 1)), 'invalid-argument', /Collider/],
    [
      () =>
        new Mover(
          world,
          new Collider(
            polyline([
              [0, 0],
              [1, 0],
              [1, 1],
            ]),
          ),
        ),
      'unsupported',
      /convex/,
    ],
  ];
  for (const [call, code, message] of refusals) {
    expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  }
  expect([hero.position, mover.skin]).toEqual([{ x: 1e15, y: 5 }, SKIN]);
});
