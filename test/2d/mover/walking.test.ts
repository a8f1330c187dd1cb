import { describe, expect, test } from 'vitest';
import { box, circle, Collider, compound, polyline, relate, segment } from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { block, bodies, floor, outline, ramp, scene, SKIN, tile } from './support.js';

describe.each(bodies)('a %s', (_, shape) => {
  test.each([0.003, 0.37, 4, 16, 100])('loses no speed at the seams of a floor, wall or ceiling, at %f', (speed) => {
    const count = Math.min(Math.ceil(600 / speed), 60);
    const row = times(80, (i) => ({ shape: box(16, 16), position: [16 * i - 8, -8] }));
    const line = polyline(times(80, (i) => [16 * i - 16, 0]));
    for (const solids of [floor(), [new Collider(compound(row))], [new Collider(line)]]) {
      // It starts touching, with the corner of a box on a seam.
      const { hero, repeat } = scene(shape, solids, [38, 12]);
      expect(repeat(count, speed, -5).every((result) => result.grounded && !result.onWall)).toBe(true);
      expect(hero.position.x).toBeCloseTo(38 + count * speed, 6);
      expect(hero.position.y).toBeCloseTo(12 + SKIN, 4);
    }
    const ceiling = scene(shape, floor(), [38, -28]);
    expect(ceiling.repeat(count, speed, 5).every((result) => result.onCeiling && !result.onWall)).toBe(true);
    expect(ceiling.hero.position.x).toBeCloseTo(38 + count * speed, 3);
    const wall = scene(
      shape,
      times(80, (i) => tile(0, -i)),
      [-12, -20],
    );
    expect(wall.repeat(count, 9, -speed).every((result) => result.onWall && !result.grounded)).toBe(true);
    expect(wall.hero.position.y).toBeCloseTo(-20 - count * speed, 3);
  });

  test('goes up and down a slope of separate tiles at full speed, and never leaves it', () => {
    const wedges = times(12, (i) => outline([16 * i, 16 * i], [16 * i + 16, 16 * i], [16 * i + 16, 16 * i + 16]));
    const under = times(12, (i) => tile(i + 1, i));
    const { hero, repeat } = scene(shape, [...floor(), ...wedges, ...under, block(208, 0, 400, 192)], [-40, 12]);
    for (const speed of [1, -1, 5, -5]) {
      const from = hero.position.x;
      expect(repeat(300 / Math.abs(speed), speed, -0.5).every(({ grounded, onWall }) => grounded && !onWall)).toBe(
        true,
      );
      expect(hero.position.x).toBeCloseTo(from + 300 * Math.sign(speed), 6);
    }
  });

  test('is not thrown off the crest of a slope, however fast', () => {
    const { hero, repeat } = scene(shape, [...floor(), outline([0, 0], [600, 0], [600, 50], [50, 50])], [-30, 12]);
    expect(repeat(3, 70, -1).every((result) => result.grounded)).toBe(true);
    expect(hero.position.y).toBeCloseTo(62 + SKIN, 4);
  });

  test('stands still on the steepest ground', () => {
    const { hero, move, repeat } = scene(shape, [ramp(45)], [300, 260]);
    const { groundNormal } = move(0, -100);
    expect(groundNormal.x).toBeCloseTo(-Math.SQRT1_2, 5);
    repeat(50, 0, -5);
    expect(hero.position.x).toBe(300);
  });

  test('neither climbs a steep slope nor hangs on it', () => {
    const { hero, repeat } = scene(shape, [...floor(), ramp(55)], [50, 12], { stepHeight: 5 });
    expect(repeat(60, 3, -1).at(-1)).toMatchObject({ grounded: true, onWall: true });
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 3);
    hero.setPosition(150, 100);
    repeat(200, 3, -1);
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 3);
  });

  test.each([0.05, 0.5, 3, 20])('walks up and down stairs at %f, and stays grounded', (speed) => {
    const stairs = times(3, (i) => block(10 + 9 * i, 0, 200, 5 * i + 5));
    const { hero, repeat } = scene(shape, [...floor(), ...stairs], [-10, 12], { stepHeight: 5 });
    const isWalked = ({ grounded, onWall }) => grounded && !onWall;
    expect(repeat(60 / speed, speed, -1).every(isWalked)).toBe(true);
    expect(hero.position.x).toBeCloseTo(50, 3);
    expect(hero.position.y).toBeCloseTo(27 + SKIN, 3);
    if (speed > 9) return;
    expect(repeat(60 / speed, -speed, -1).every(isWalked)).toBe(true);
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 3);
  });

  test('rests on the edge of a step, half way up', () => {
    const { hero, repeat } = scene(shape, [...floor(), block(20, 0, 200, 5)], [0, 12], { stepHeight: 5 });
    while (hero.position.y < 12.2) repeat(1, 0.1, -1);
    const { x, y } = hero.position;
    expect(repeat(20, 0, -3).every((result) => result.grounded)).toBe(true);
    expect([hero.position.x - x, hero.position.y - y].map(Math.abs).every((change) => change < SKIN)).toBe(true);
  });

  test('steps over a low bevelled kerb', () => {
    const kerb = outline([20, 0], [200, 0], [200, 5], [22, 5]);
    const { hero, repeat } = scene(shape, [...floor(), kerb], [0, 12], { stepHeight: 6 });
    repeat(200, 0.25, -1);
    expect(hero.position.x).toBeCloseTo(50, 1);
  });

  test('does not step up what is too tall, has no headroom, or is met in the air', () => {
    const cases = [
      [[block(20, 0, 200, 5.1)], 12],
      [[block(20, 0, 200, 4.5), block(-50, 25, 200, 40)], 12],
      [[block(20, 0, 200, 44.5)], 52],
    ] as const;
    for (const [solids, y] of cases) {
      for (const speed of [0.5, 15]) {
        const { world, hero, repeat } = scene(shape, [...floor(), ...solids], [0, y], { stepHeight: 5 });
        repeat(60, speed, y > 12 ? -0.2 : -1);
        world.clear();
        expect(hero.position.x).toBeLessThan(20);
      }
    }
  });

  test('snaps to ground that falls away, but not off a cliff, in a jump, or when told not to', () => {
    const downhill = (snapDistance: number) => {
      const { move, repeat } = scene(shape, [ramp(30)], [400, 300], { snapDistance });
      move(0, -200);
      return repeat(20, -5, 0).every((result) => result.grounded);
    };
    expect([downhill(4), downhill(0)]).toEqual([true, false]);
    const { hero, move, repeat } = scene(shape, [...floor(), block(0, 0, 50, 40)], [25, 52], { snapDistance: 8 });
    expect(move(0, 0.001).grounded).toBe(false);
    expect(repeat(10, 5, 0).at(-1).grounded).toBe(false);
    expect(hero.position.y).toBeGreaterThan(45);
  });

  test('comes to rest in corners and wedges', () => {
    const random = seeded(1);
    for (let i = 0; i < 60; i++) {
      const [aim, half] = [random.range(0, 7), random.range(0.1, i % 2 ? 1.3 : 0.75)];
      const toward = (angle: number, length: number) => [length * Math.cos(angle), length * Math.sin(angle)];
      const sides = [aim - half, aim + half].map((angle) => new Collider(segment([0, 0], toward(angle, 400))));
      const { hero, repeat } = scene(shape, sides, toward(aim, 150), i % 2 ? { up: null } : { stepHeight: i % 4 });
      const [across, y] = toward(aim, -random.range(3, 30));
      // A walker would climb out of a valley by its other side.
      const x = Math.sin(aim) > Math.cos(half) && i % 2 === 0 ? 0 : across;
      repeat(150, x, y);
      const rest = hero.position;
      repeat(5, x, y);
      expect(hero.position).toEqual(rest);
    }
  });

  test('can jump out of a crevice between steep slopes', () => {
    const sides = [-100, 100].map((x) => new Collider(segment([0, 0], [x, 300])));
    expect(scene(shape, sides, [3, 200]).move(0, -400)).toMatchObject({ grounded: true, groundNormal: { x: 0, y: 1 } });
  });

  test('never ends in a solid or beyond a wall, at any speed, size or distance from the origin', () => {
    for (const [seed, scale, offset] of [
      [1, 1, 0],
      [2, 1e-4, 0],
      [3, 1e3, 1e9],
    ]) {
      const random = seeded(seed);
      const place = (x: number, y: number) => ({ position: [offset + scale * x, scale * y - offset], scale });
      const room = new Collider(
        polyline([
          [0, 0],
          [200, 0],
          [200, 200],
          [0, 200],
          [0, 0],
        ]),
        place(0, 0),
      );
      const clutter = times(12, (i) => {
        const piece = i % 3 ? box(random.range(0, 50), random.range(1, 30)) : circle(random.range(0, 12));
        return new Collider(piece, { ...place(random.range(0, 200), random.range(0, 140)), angle: random.range(0, 3) });
      });
      const options = { skin: SKIN * scale, stepHeight: 4 * scale, snapDistance: 5 * scale };
      const { hero, move } = scene(shape, [room, ...clutter], place(100, 185).position, options);
      hero.setScale(scale);
      for (let i = 0; i < 500; i++) {
        const speed = scale * 10 ** random.range(-3, i % 50 ? 2.5 : 9);
        move(random.range(-speed, speed), random.range(-speed, speed));
        const [x, y] = [(hero.position.x - offset) / scale, (hero.position.y + offset) / scale];
        expect(Math.min(x, y) > 0 && Math.max(x, y) < 200).toBe(true);
        expect([room, ...clutter].every((wall) => relate(hero, wall) === 'separate')).toBe(true);
      }
    }
  });
});

test('a box slides down a shaft of tiles that it fits exactly, and stops a skin short of the bottom', () => {
  const walls = times(20, (i) => [tile(-1, i), tile(1, i)]).flat();
  const { hero, repeat } = scene(box(16, 16), [...walls, ...floor()], [8, 200]);
  repeat(20, 1, -4);
  expect(hero.position).toEqual({ x: 8, y: 120 });
  expect(repeat(40, -1, -4).at(-1).grounded).toBe(true);
  expect(hero.position.y).toBeCloseTo(8 + SKIN, 6);
});

test.each([9.2, 9.6])('sliding off a steep slope against a step is no reason to climb it (%f)', (foot) => {
  for (const shape of [circle(10), box(18, 10)]) {
    const solids = [block(-50, -20, 0, 0), new Collider(segment([foot + 2, -20], [foot + 17, 40]))];
    const { hero, move, repeat } = scene(shape, solids, [5, 20], { stepHeight: 5 });
    repeat(20, 2, -3);
    const rest = hero.position;
    for (let i = 0; i < 5; i++) expect(move(2, -3) && hero.position).toEqual(rest);
  }
});

test('with nothing in the way, the motion is added exactly', () => {
  const { hero, move } = scene(box(1, 1), floor(), [0.1, 50.7]);
  expect(move(0.2, -0.3)).toMatchObject({ grounded: false, ground: null, groundNormal: null, hits: [], sensors: [] });
  expect(hero.position).toEqual({ x: 0.1 + 0.2, y: 50.7 - 0.3 });
});

test('without up, every surface is a wall to slide along', () => {
  const { hero, move } = scene(circle(5), floor(), [0, 10], { up: undefined });
  expect(move(30, -40)).toMatchObject({ grounded: false, onWall: true, onCeiling: false });
  expect(hero.position.x).toBeCloseTo(30, 9);
  expect(hero.position.y).toBeCloseTo(5 + SKIN, 9);
});

test('up may point any way, and may be changed', () => {
  const [cos, sin] = [Math.cos(2), Math.sin(2)];
  const turn = (x: number, y: number): [number, number] => [cos * x - sin * y, sin * x + cos * y];
  const tiles = times(40, (i) => new Collider(box(16, 16), { position: turn(16 * i, -8), angle: 2 }));
  const { hero, mover, repeat } = scene(circle(5), tiles, turn(0, 5), { up: turn(0, 3) });
  expect(repeat(100, ...turn(3, 0)).every((result) => result.grounded)).toBe(true);
  expect(cos * hero.position.x + sin * hero.position.y).toBeCloseTo(300, 6);
  mover.up = turn(0, -1);
  expect(repeat(1, ...turn(0, -1))[0]).toMatchObject({ grounded: false, onCeiling: true });
});

test.each([1, 1 / 16])('the defaults suit a unit of %f pixels', (unit) => {
  const hill = new Collider(ramp(45).shape, { scale: unit });
  const { hero, move, repeat } = scene(box(12 * unit, 24 * unit), [hill], [400 * unit, 400 * unit], {
    skin: undefined,
    maxSlope: undefined,
  });
  move(0, -200 * unit);
  expect(repeat(50, -3 * unit, -0.1 * unit).every((result) => result.grounded)).toBe(true);
  expect(hero.position.y / unit).toBeCloseTo(168, 1);
});
