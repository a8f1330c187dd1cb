import { expect, test } from 'vitest';
import {
  box,
  closest,
  closestPoint,
  cone,
  contains,
  convex,
  cylinder,
  ellipsoid,
  encloses,
  hull,
  penetration,
  raycast,
  relate,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cubeCorners,
  direction,
  distance,
  plus,
  randomShape,
  scaled,
  shift,
  triple,
} from '../../support/solids.js';

const separation = (a, b) => penetration(a, b)?.depth ?? -closest(a, b).distance;
const randomCurve = (random) =>
  random.pick([cylinder, cone, ellipsoid])(random.range(0.2, 1), random.range(0.2, 2), random.range(0.2, 1));

test('a round ellipsoid is a sphere to every query', () => {
  let hits = 0;
  const random = seeded(1);
  for (let i = 0; i < 150; i++) {
    const other = anywhere(random, randomShape(random), 2);
    const curved = anywhere(random, ellipsoid(0.7, 0.7, 0.7), 2);
    const round = at(sphere(0.7), triple(curved.position));
    expect(separation(curved, other)).toBeCloseTo(separation(round, other), 6);
    const way = scaled(plus(triple(other.position), triple(curved.position), -1), 2);
    expect(sweep(curved, way, other)?.time ?? 2).toBeCloseTo(sweep(round, way, other)?.time ?? 2, 5);
    const [got, want] = [curved, round].map((one) => raycast(one, other.position, plus([0.3, 0, 0], way, -1)));
    expect(got?.distance ?? -1).toBeCloseTo(want?.distance ?? -1, 6);
    if (!got) continue;
    expect(distance(triple(got.normal), triple(want.normal))).toBeLessThan(1e-5);
    hits++;
  }
  expect(hits).toBeGreaterThan(30);
});

test.each([0, 1e-7, 1e-4, 3e-3, 0.05])(
  'balls by support function whose centres are %s apart have the right depth',
  (apart) => {
    const ball = convex(({ x, y, z }) => [x, y, z]);
    const { depth } = penetration(at(ball), at(ball, scaled([2 / 7, 3 / 7, 6 / 7], apart)));
    expect(depth).toBeCloseTo(2 - apart, 6);
  },
);

test.each([0, 1e-5, 1e-3, 0.3])('cylinders whose axes are %s apart leave sideways', (apart) => {
  const { depth } = penetration(at(cylinder(1, 9)), at(cylinder(1, 9), [0.6 * apart, 0.5, 0.8 * apart]));
  expect(depth).toBeCloseTo(2 - apart, 6);
});

test('the push frees any two curved shapes, and no axis needs less', () => {
  const random = seeded(2);
  let hits = 0;
  for (let i = 0; i < 100; i++) {
    const [a, b] = [randomCurve(random), i % 2 ? randomCurve(random) : randomShape(random)].map((shape) =>
      anywhere(random, shape, 0.6),
    );
    const hit = penetration(a, b);
    expect(hit === null).toBe(closest(a, b).distance > 0);
    if (!hit) continue;
    hits++;
    const start = b.position;
    expect(Math.abs(separation(a, shift(b, triple(hit.normal), hit.depth)))).toBeLessThan(1e-6);
    b.position = start;
    if (hit.depth > 1e-3) expect(relate(a, shift(b, direction(random), hit.depth - 1e-5))).toBe('overlapping');
  }
  expect(hits).toBeGreaterThan(70);
});

test('a cylinder stands and lies on a floor, and a cone points up', () => {
  const floor = at(box(10, 2, 10), [0, -1, 0]);
  expect(relate(floor, at(cylinder(0.5, 2), [0, 1, 0]))).toBe('touching');
  expect(relate(floor, at(cylinder(0.5, 2), [0, 0.5, 0], about([1, 0, 1], Math.PI / 2)))).toBe('touching');
  expect(penetration(floor, at(cone(1, 2), [0, 0.75, 0])).depth).toBeCloseTo(0.25, 9);
  expect([0.49, 0.51].map((x) => contains(at(cone(1, 2)), [x, 0, 0]))).toEqual([true, false]);
});

test('an uneven scale makes an elliptic cylinder, with tight bounds', () => {
  const tube = at(cylinder(1, 2), [0, 0, 0], about([0, 1, 0], Math.PI / 2)).setScale(3, 1, -1);
  expect(tube.bounds).toEqual({ min: { x: -1, y: -1, z: -3 }, max: { x: 1, y: 1, z: 3 } });
  expect(raycast(tube, [0, 0, 9], [0, 0, -1]).distance).toBeCloseTo(6, 6);
});

test('one shape encloses another up to where they touch', () => {
  const fits = (outer, inner, turn = [1, 2, 3, 4]) =>
    [1 - 1e-5, 1 + 1e-5].map((k) => encloses(at(outer, [1, 2, 3], turn), at(inner, [1, 2, 3], turn).setScale(k)));
  const pairs = [
    [box(2, 4, 2), cylinder(1, 3)],
    [sphere(5), cylinder(3, 8)],
    [sphere(3), ellipsoid(1, 3, 2)],
    [cylinder(1, 2), cone(1, 1)],
    [cylinder(1, 5), sphere(1)],
    [ellipsoid(2, 3, 4), ellipsoid(2, 1, 1)],
    [cylinder(Math.SQRT2, 5), box(2, 2, 2)],
    [box(2, 3, 4), sphere(1)],
    [hull(cubeCorners(), { radius: 1 }), sphere(2)],
  ];
  expect(pairs.map(([outer, inner]) => fits(outer, inner))).toEqual(times(pairs.length, () => [true, false]));
  expect(encloses(at(box(2, 2, 2)), at(box(1, 1, 1), [0.5, 0.5, 0.5]))).toBe(true);
  expect(encloses(at(box(2, 2, 2)), at(box(1, 1, 1), [0.5 + 2 ** -52, 0, 0]))).toBe(false);
  for (const shape of pairs.flat()) expect(encloses(at(shape), at(shape))).toBe(true);
});

test('a support function that fails is refused, and the next query is unharmed', () => {
  let isBroken = false;
  const flaky = at(convex(({ x, y, z }) => [isBroken ? NaN : x, y, z]));
  isBroken = true;
  expect(() => penetration(flaky, at(box(1, 1, 1)))).toThrow(/support\(direction\)\.x is NaN/);
  isBroken = false;
  expect(penetration(flaky, at(box(1, 1, 1))).depth).toBeCloseTo(1.5, 6);
});

test('a point is as far from a cylinder or a cone as from the same shape given by its support function', () => {
  const random = seeded(9);
  for (const shape of [cylinder(0.7, 1.5), cone(0.9, 1.2), cone(0.2, 2), cylinder(0, 1), cylinder(1, 0)]) {
    const twin = convex((vector) => (shape.geometry.farthest(vector), vector));
    for (let i = 0; i < 40; i++) {
      const [turn, scale] = [i % 8 ? [1, 2, 3, random.range(-4, 4)] : [0, 0, 0, 1], random.pick([1, -2])];
      const point = i % 8 ? scaled(direction(random), random.range(0, 1.5)) : [0, random.range(-2, 2), 0];
      const [body, same] = [shape, twin].map((one) => at(one, [0, 0, 0], turn).setScale(scale));
      const hit = closestPoint(body, point);
      expect(hit.distance).toBeCloseTo(closestPoint(same, point).distance, 6);
      expect(closestPoint(same, hit.point).distance).toBeCloseTo(0, 6);
    }
  }
});
