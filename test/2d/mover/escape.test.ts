import { expect, test } from 'vitest';
import { box, Collider, compound, penetration, relate } from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { block, bodies, floor, scene, SKIN, tile } from './support.js';

test.each(bodies)('a %s sunk in a floor of tiles comes straight up, and not along a seam', (_, shape) => {
  const ground = [...floor(), ...times(20, (i) => times(3, (row) => tile(i - 10, -2 - row))).flat()];
  const { hero, move } = scene(shape, ground, [21, -15]);
  expect(move(0, 0).grounded).toBe(true);
  expect(hero.position.x).toBeCloseTo(21, 2);
  expect(hero.position.y).toBeCloseTo(12 + SKIN, 3);
});

test.each(bodies.slice(0, 3))('a %s leaves separate tiles by the push that frees it from them fused', (_, shape) => {
  const random = seeded(7);
  let longer = 0;
  for (let i = 0; i < 60; i++) {
    const cells = times(64, (k) => [k % 8, k >> 3]).filter(() => random.chance(0.3));
    const tiles = cells.map(([column, row]) => tile(column, row));
    const fused = new Collider(compound(tiles.map(({ shape, position }) => ({ shape, position }))));
    const start = [random.range(0, 128), random.range(0, 128)];
    const { hero, move } = scene(shape, i % 2 ? tiles : [fused], start, { up: null });
    const depth = penetration(fused, hero)?.depth ?? 0;
    move(0, 0);
    expect(relate(hero, fused)).not.toBe('overlapping');
    if (Math.hypot(hero.position.x - start[0], hero.position.y - start[1]) > depth + 5 * SKIN) longer++;
  }
  expect(longer).toBe(0);
});

test('a box that overlaps one side of a shaft that it fits exactly is put back in the shaft', () => {
  const walls = [block(-100, -100, 0, 100), block(16, -100, 100, 100)];
  const { hero, move } = scene(box(16, 16), walls, [9.3, 0]);
  move(0, -5);
  expect(hero.position).toEqual({ x: 8, y: -5 });
});

test('a body that grows into the floor is lifted out of it', () => {
  const { hero, move } = scene(box(12, 12), floor(), [16, 6]);
  move(0, -1);
  hero.setShape(box(12, 24));
  expect(move(0, -1).grounded).toBe(true);
  expect(hero.position.x).toBe(16);
});

test('a box that fits a tiled corridor exactly passes its seams while pressed against a side', () => {
  const walls = () => times(12, (i) => [tile(i - 6, -1), tile(i - 6, 1)]).flat();
  for (const tiles of [walls, () => walls().reverse()]) {
    for (const [x, y] of times(8, (i) => [i & 1 ? 4 : -4, [1, -1, 4, -4][i >> 1]])) {
      const { hero, repeat } = scene(box(16, 16), tiles(), [8, 8], { up: null });
      const hits = repeat(10, x, y).flatMap((result) => result.hits);
      expect(hero.position).toEqual({ x: 8 + 10 * x, y: 8 });
      expect(hits.filter(({ normal }) => normal.x !== 0)).toEqual([]);
    }
  }
});

test.each(bodies)('a %s buried among hundreds of tiles leaves by the nearest side', (_, shape) => {
  const rock = times(400, (i) => tile(i % 20, -1 - Math.floor(i / 20)));
  const { hero, move } = scene(shape, rock, [150, -60]);
  expect(move(0, 0).grounded).toBe(true);
  expect(hero.position.x).toBeCloseTo(150, 1);
  expect(hero.position.y).toBeCloseTo(12 + SKIN, 2);
});
