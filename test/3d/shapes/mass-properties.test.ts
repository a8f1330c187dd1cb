import { expect, test } from 'vitest';
import {
  box,
  capsule,
  compound,
  cone,
  contains,
  convex,
  cylinder,
  ellipsoid,
  hull,
  mesh,
  segment,
  sphere,
} from '../../../src/3d/index.js';
import { inertiaOf } from '../../../src/3d/shapes/mass-properties.js';
import { seeded, times } from '../../support/random.js';
import { about, at, cubeCorners, direction, plus, triple } from '../../support/solids.js';

function expectClose(got, wanted, tolerance) {
  expect(Math.max(...wanted.map((value, i) => Math.abs(got[i] - value)))).toBeLessThan(tolerance);
}

const diagonal = (x, y, z) => [x, 0, 0, 0, y, 0, 0, 0, z];
const flatten = (mass) => [mass.volume, ...triple(mass), ...inertiaOf(mass)];

/** The same numbers from a quasi-random cloud of the points that the collider contains. */
function sampled(collider, count = 40_000) {
  const [min, max] = [triple(collider.bounds.min), triple(collider.bounds.max)];
  const size = plus(max, min, -1);
  const points = times(count, (i) =>
    [0.8191725134, 0.6710436067, 0.5497004779].map((step, k) => min[k] + size[k] * ((i * step) % 1)),
  ).filter((point) => contains(collider, point));
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const center = times(3, (k) => mean((p) => p[k]));
  const moment = (i, j) => mean((p) => (p[i] - center[i]) * (p[j] - center[j]));
  const trace = moment(0, 0) + moment(1, 1) + moment(2, 2);
  const inertia = times(9, (i) => (i % 4 ? 0 : trace) - moment(i % 3, Math.floor(i / 3)));
  return [(size[0] * size[1] * size[2] * points.length) / count, ...center, ...inertia];
}

test.each([
  ['a box', box(1, 2, 3), diagonal(13 / 12, 10 / 12, 5 / 12)],
  ['a hull', hull(cubeCorners(0.5).map((p) => plus(p, [1e6, 0, 0]))), diagonal(1 / 6, 1 / 6, 1 / 6)],
  ['a sphere', sphere(2), diagonal(1.6, 1.6, 1.6)],
  ['a cylinder', cylinder(1, 2), diagonal(7 / 12, 1 / 2, 7 / 12)],
  ['a cone', cone(1, 2), diagonal(0.3, 0.3, 0.3)],
  ['an ellipsoid', ellipsoid(1, 2, 3), diagonal(2.6, 2, 1)],
  ['a capsule', capsule([0, -1, 0], [0, 1, 0], 1), diagonal(1.21, 0.46, 1.21)],
  ['a rod', segment([0, 0, 1], [0, 0, 7]), diagonal(3, 3, 0)],
  ['a plate', hull(cubeCorners(3).map(([x, , z]) => [x, 0, z])), diagonal(3, 6, 3)],
  ['a point', sphere(0), diagonal(0, 0, 0)],
])('%s has the inertia of the textbook', (_, shape, inertia) => {
  expectClose(inertiaOf(shape.massProperties()), inertia, 1e-12);
});

test('rounded, scaled and compound shapes have the mass properties of the points in them', () => {
  const random = seeded(3);
  const rounded = (count) =>
    at(
      hull(
        times(count, () => direction(random)),
        { radius: 0.5 },
      ),
    );
  const parts = [
    { shape: cone(0.5, 1), rotation: about([1, 2, 3], 1) },
    { shape: box(0.5, 1, 0.7), position: [1.2, 0.4, 0] },
  ];
  for (const collider of [rounded(2), rounded(3), rounded(7), at(compound(parts)).setScale(1, -1.3, 0.8)]) {
    const [volume, ...rest] = flatten(collider.shape.massProperties(collider.scale));
    const [wantedVolume, ...wanted] = sampled(collider);
    expect(volume / wantedVolume).toBeCloseTo(1, 2);
    expectClose(rest, wanted, 8e-3);
  }
});

test('a solid mesh weighs as its hull does, and a support function nearly as its closed form', () => {
  const corners = [
    [5, 0, 0],
    [7, 1, 0],
    [5, 3, 1],
    [6, 1, 4],
  ];
  const solid = mesh(corners.flat(), [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3], { solid: true });
  expectClose(flatten(solid.massProperties()), flatten(hull(corners).massProperties()), 1e-12);
  expectClose(flatten(convex(({ x, y, z }) => [x, y, z]).massProperties()), flatten(sphere(1).massProperties()), 1e-3);
});
