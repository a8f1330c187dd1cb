import { expect, test } from 'vitest';
import { box, capsule, closest, contains, hull, raycast, segment, sphere } from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  anywhere,
  at,
  cubeCorners,
  direction,
  overlapAlong,
  plus,
  randomShape,
  scaled,
  triple,
  unit,
} from '../../support/solids.js';

test('a ray stops on the surface with its outward normal, and a miss is clear all along', () => {
  const random = seeded(1);
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const target = anywhere(random, randomShape(random), 0.3);
    const origin = scaled(direction(random), 4);
    const way = plus(scaled(direction(random), 0.7), origin, -1);
    const hit = raycast(target, origin, way);
    const before = times(20, (k) => plus(origin, unit(way), ((hit?.distance ?? 8) * k) / 19.001));
    expect(before.some((point) => contains(target, point))).toBe(false);
    if (!hit) continue;
    hits++;
    const spot = at(sphere(0), triple(hit.point));
    expect(closest(target, spot).distance).toBeLessThan(1e-10);
    expect(overlapAlong(target, spot, triple(hit.normal))).toBeCloseTo(0, 9);
  }
  expect(hits).toBeGreaterThan(100);
});

test.each([
  ['box', box(2, 2, 2), 4],
  ['hull', hull(cubeCorners()), 4],
  ['sphere', sphere(1), 5],
  ['capsule', capsule([0, 0, -1], [0, 0, 1], 1), 5],
  ['capsule lengthwise', capsule([-2, 0, 0], [2, 0, 0], 1), 3],
  ['segment', segment([0, 1, -1], [0, 1, 1]), 5],
  ['segment lengthwise', segment([2, 1, 0], [-2, 1, 0]), 3],
  [
    'sheet edge on',
    hull([
      [-1, 1, -1],
      [-1, 1, 1],
      [1, 1, 0],
    ]),
    4,
  ],
])('a ray that grazes a %s hits it', (_, shape, distance) => {
  expect(raycast(at(shape), [-5, 1, 0], [3, 0, 0]).distance).toBeCloseTo(distance, 9);
  expect(raycast(at(shape), [-5, 1 + 1e-9, 0], [3, 0, 0])).toBeNull();
});

test.each([box(2, 2, 2), hull(cubeCorners()), sphere(1)])(
  'a ray from inside or on a $type hits at once, against itself',
  (shape) => {
    for (const x of [0.5, 1])
      expect(raycast(at(shape), [x, 0, 0], [2, 0, 0])).toMatchObject({ distance: 0, normal: { x: -1, y: 0, z: 0 } });
    expect(raycast(at(shape), [1 + 2 ** -52, 0, 0], [1, 0, 0])).toBeNull();
    expect(raycast(at(shape), [1 + 2 ** -52, 0, 0], [-1, 0, 0]).normal).toEqual({ x: 1, y: 0, z: 0 });
  },
);

test.each([box(2, 2, 2), hull(cubeCorners()), sphere(1)])(
  'maxDistance counts a $type at just that distance',
  (shape) => {
    const out = {};
    expect(raycast(at(shape), [5, 0, 0], [-1, 0, 0], { maxDistance: 4 - 1e-10, out })).toBeNull();
    expect(out).toEqual({});
    expect(raycast(at(shape), [5, 0, 0], [-1e-200, 0, 0], { maxDistance: 4, out })).toBe(out);
    expect(raycast(at(shape), [1e9, 0, 0], [-1, 0, 0]).distance).toBe(1e9 - 1);
  },
);

test('a ray hits a hull where it hits the same hull with the least radius, however flat it is', () => {
  const random = seeded(2);
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const thickness = random.pick([1, 1e-3, 1e-15]);
    const corners = times(random.int(4, 30), () => direction(random).map((value, k) => value * (k ? 1 : thickness)));
    const turn = [1, 2, 3, random.range(-4, 4)];
    const origin = scaled(direction(random), random.pick([0.5, 4]));
    const way = plus(scaled(direction(random), random.range(0, 1.2)), origin, -1);
    const [hit, slow] = [0, 1e-30].map((radius) =>
      raycast(at(hull(corners, { radius }), [0, 0, 0], turn), origin, way),
    );
    expect(hit?.distance ?? -1).toBeCloseTo(slow?.distance ?? -1, 9);
    hits += +(hit !== null);
  }
  expect(hits).toBeGreaterThan(100);
});
