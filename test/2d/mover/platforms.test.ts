import { describe, expect, test } from 'vitest';
import { box, Collider, polyline, relate, segment } from '../../../src/2d/index.js';
import { times } from '../../support/random.js';
import { block, bodies, floor, scene, SKIN, tile, UP } from './support.js';

const oneWay = { oneWay: UP };
const shift = (collider: Collider, x: number, y: number) =>
  collider.setPosition(collider.position.x + x, collider.position.y + y);

describe.each(bodies)('a %s', (_, shape) => {
  const platforms = {
    tiles: () => times(20, (i) => tile(i - 10, 2, oneWay)),
    line: () => [new Collider(polyline(times(20, (i) => [16 * i - 160, 48])), oneWay)],
  };

  test.each(Object.entries(platforms))('jumps through one-way %s, walks on top, and drops through', (_, make) => {
    const { hero, move, repeat } = scene(shape, [...floor(), ...make()], [3, 12]);
    expect(repeat(20, 0.5, 3).flatMap((result) => result.hits)).toEqual([]);
    repeat(10, 0, -3);
    expect(repeat(30, -2, -3).every((result) => result.grounded && !result.onWall)).toBe(true);
    expect(hero.position.x).toBeCloseTo(-47, 6);
    expect(hero.position.y).toBeCloseTo(60 + SKIN, 4);
    // One request is enough, though it runs over seams while its feet are barely in.
    expect(move(0, -0.2, { dropThrough: true }).grounded).toBe(false);
    repeat(20, 3, -0.05);
    expect(move(0, -100, { dropThrough: true }).grounded).toBe(true);
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 4);
  });

  test.each([0, -SKIN / 10])('drops on one request whose fall is only %f', (fall) => {
    const { hero, move, repeat } = scene(shape, [...floor(), ...platforms.tiles()], [3, 61]);
    move(0, -3);
    expect(move(0, fall, { dropThrough: true }).grounded).toBe(false);
    repeat(20, 0, -3);
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 4);
  });

  test('falls back from a jump that does not clear a one-way platform, and walks through its side', () => {
    const { hero, repeat } = scene(shape, [...floor(), block(40, 10, 80, 18, oneWay)], [0, 12]);
    repeat(20, 3, -1);
    repeat(4, 0, 4);
    repeat(10, 0, -4);
    expect(hero.position.x).toBeCloseTo(60, 6);
    expect(hero.position.y).toBeCloseTo(12 + SKIN, 4);
  });

  test('lands on one platform with its head in the next, and walks a one-way ramp through a third', () => {
    const ramp = new Collider(segment([0, 0], [200, 100]), oneWay);
    const solids = [block(-100, -2, 0, 0, oneWay), block(-100, 14, 100, 16, oneWay), ramp];
    const { hero, repeat } = scene(shape, solids, [-50, 20]);
    repeat(10, 0, -2);
    expect(repeat(200, 1, -1).every((result) => result.grounded)).toBe(true);
    expect(hero.position.y).toBeGreaterThan(85);
  });

  test.each([
    [3, 0],
    [0, 4],
    [0, -9],
    [-40, 60],
  ])('rides a platform that moves by (%f, %f)', (x, y) => {
    for (const options of [{}, oneWay, { static: true }]) {
      const lift = block(-30, -4, 30, 0, options);
      const { hero, move } = scene(shape, [lift], [5, 13]);
      move(0, -2);
      for (let i = 0; i < 20; i++) {
        shift(lift, x, y);
        expect(move(0.5, -1).ground).toBe(lift);
      }
      expect(hero.position.x).toBeCloseTo(15 + 20 * x, 6);
      expect(hero.position.y).toBeCloseTo(12 + SKIN + 20 * y, 4);
    }
  });

  test('is picked up by a platform that rises past its feet', () => {
    for (const options of [{}, oneWay]) {
      const lift = block(-30, -24, 30, -20, options);
      const { hero, move } = scene(shape, [...floor(), lift], [5, 12]);
      for (let i = 0; i < 20; i++) {
        shift(lift, 0, 3);
        move(0, -1);
      }
      expect(hero.position.y).toBeCloseTo(52 + SKIN, 3);
    }
  });

  test('is swept off its platform by a wall, and not carried through it', () => {
    const [raft, wall] = [block(-30, -4, 30, 0), new Collider(segment([40, 1], [40, 100]))];
    const { hero, move } = scene(shape, [raft, wall], [0, 12]);
    move(0, -1);
    shift(raft, 100, 0);
    expect(move(0, 0).hits.map((hit) => hit.collider)).toEqual([wall]);
    expect(hero.position.x).toBeLessThan(40);
  });

  test('is squeezed out from under a press, and never through the floor', () => {
    const [press, ground] = [block(-40, 30, 40, 130), new Collider(segment([-200, 0], [200, 0]))];
    const { hero, move } = scene(shape, [press, ground], [5, 12]);
    for (let i = 0; i < 10; i++) {
      shift(press, 0, -3);
      move(0, -1);
      expect([relate(hero, press), relate(hero, ground)]).not.toContain('overlapping');
      expect(hero.position.y).toBeGreaterThanOrEqual(12);
    }
    expect(hero.position.x).toBeGreaterThan(40);
  });
});

test('a rider is detached by being placed, by a jump, and by the removal of its ground', () => {
  const detachments = [
    ({ hero }) => shift(hero, 1, 0) && 1,
    ({ move }) => move(0, 1) && 0,
    ({ world }, raft) => world.remove(raft) && 0,
  ];
  for (const detach of detachments) {
    const raft = block(-30, -4, 30, 0);
    const setting = scene(box(12, 24), [raft], [0, 12]);
    setting.move(0, -1);
    const x = detach(setting, raft);
    shift(raft, 7, 0);
    setting.move(0, 0);
    expect(setting.hero.position.x).toBe(x);
  }
});

test('a rider goes round with a platform that turns', () => {
  const plank = block(-100, -4, 100, 0);
  const { hero, move } = scene(bodies[1][1], [plank], [80, 12]);
  move(0, -1);
  for (let i = 1; i <= 50; i++) {
    plank.setAngle(i / 100);
    expect(move(0, -1).ground).toBe(plank);
  }
  const { x, y } = hero.position;
  expect(Math.abs(x * Math.cos(0.5) + (y + 2) * Math.sin(0.5) - 80)).toBeLessThan(7);
});

test('a one-way gate lets a top-down mover through in one direction', () => {
  const gate = new Collider(segment([0, -50], [0, 50]), { oneWay: [1, 0] });
  const { hero, move } = scene(box(4, 4), [gate], [-20, 0], { up: null });
  move(40, 0);
  move(-40, 0);
  expect(hero.position.x).toBeCloseTo(2 + SKIN, 9);
});
