import { expect, test } from 'vitest';
import {
  box,
  capsule,
  cone,
  contains,
  convex,
  cylinder,
  ellipsoid,
  hull,
  segment,
  sphere,
} from '../../../src/3d/index.js';
import { orientation3 } from '../../../src/core/spatial.js';
import { seeded, times } from '../../support/random.js';
import { at, cubeCorners, direction, distance, dot, plus, scaled, triple } from '../../support/solids.js';

const countsOf = (points) => {
  const { convex } = at(hull(points));
  return [convex.count, convex.topology().edges.length, convex.topology().faces.length];
};

test('a hull merges coplanar faces, and drops repeated, collinear and inner points', () => {
  const lattice = times(125, (i) => [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)]);
  expect(countsOf([...lattice, ...lattice])).toEqual([8, 12, 6]);
  expect(countsOf(lattice.map(([x, y]) => [x, y, x + y]))).toEqual([4, 4, 2]);
  expect(countsOf(lattice.map(([x]) => [x, 2 * x, -x]))).toEqual([2, 1, 0]);
  expect(countsOf(times(3, () => [1, 2, 3]))).toEqual([1, 0, 0]);
});

test('a hull is closed and exactly convex, and holds its points, however nearly flat they are', () => {
  const random = seeded(1);
  for (let i = 0; i < 60; i++) {
    const grid = times(30, () => [random.int(-2, 2), random.int(-2, 2), i % 3 ? random.int(-1, 1) : 0]);
    const turn = i % 2 ? direction(random, 4) : [0, 0, 0, 1];
    const cloud = grid.map((point) => triple(at(segment(point, point), [0, 0, 0], turn).vertices()[0]));
    const collider = at(hull(cloud));
    const { points, count } = collider.convex;
    const { faces, edges } = collider.convex.topology();
    expect(count - edges.length + faces.length).toBe(2);
    const sides = faces.flatMap(([p, q, r]) => times(count, (s) => orientation3(points, 3 * p, 3 * q, 3 * r, 3 * s)));
    expect(sides).not.toContain(1);
    expect(cloud.every((point) => contains(collider, point))).toBe(true);
  }
});

test('a hull keeps its corners in the order given', () => {
  expect(
    at(hull([[0, 0, 0], ...cubeCorners()]))
      .vertices()
      .map(triple),
  ).toEqual(cubeCorners());
});

test('the support table finds the corner that a look at them all does, ties included', () => {
  const random = seeded(2);
  const rim = times(64, (i) => [Math.cos((i * Math.PI) / 16), i < 32 ? -1 : 1, Math.sin((i * Math.PI) / 16)]);
  for (const cloud of [rim, times(300, () => direction(random))]) {
    const { convex } = at(hull(cloud));
    const corners = times(convex.count, (i) => [...convex.points.subarray(3 * i, 3 * i + 3)]);
    for (let i = 0; i < 3000; i++) {
      const [x, y, z] = i % 4 ? direction(random) : [random.int(-1, 1), random.pick([-1, 1]), random.int(-1, 1)];
      const heights = corners.map((corner) => dot(corner, [x, y, z]));
      if (convex.farthestCorner({ x, y, z }) !== 3 * heights.indexOf(Math.max(...heights))) expect.fail(`${[x, y, z]}`);
    }
    expect(convex.directory).not.toBeNull();
  }
});

test.each([
  [sphere(2), (32 / 3) * Math.PI, [0, 0, 0]],
  [box(1, 2, 3), 6, [0, 0, 0]],
  [segment([0, 0, 0], [2, 4, 6]), 0, [1, 2, 3]],
  [capsule([0, 0, 0], [0, 2, 0], 1), (10 / 3) * Math.PI, [0, 1, 0]],
  [cylinder(1, 2), 2 * Math.PI, [0, 0, 0]],
  [cone(3, 4), 12 * Math.PI, [0, -1, 0]],
  [ellipsoid(1, 2, 3), 8 * Math.PI, [0, 0, 0]],
  [
    hull([
      [0, 0, 0],
      [4, 0, 0],
      [0, 4, 0],
      [0, 0, 4],
    ]),
    32 / 3,
    [1, 1, 1],
  ],
  [
    hull([
      [0, 0, 0],
      [3, 0, 0],
      [0, 3, 0],
    ]),
    0,
    [1, 1, 0],
  ],
  [
    hull(
      cubeCorners().map((p) => plus(p, [5, 0, 0])),
      { radius: 1 },
    ),
    32 + (22 / 3) * Math.PI,
    [5, 0, 0],
  ],
])('the volume and centroid of shape %#', (shape, volume, centroid) => {
  expect(shape.volume).toBeCloseTo(volume, 10);
  expect(distance(triple(shape.centroid), centroid)).toBeLessThan(1e-12);
});

test.each([3, 4])(
  'a rounded hull of %s points has the volume and centroid that sampling its support function gives',
  (count) => {
    const corners = [
      [0, 0, 0],
      [3, 0, 0],
      [0, 1, 0],
      [0, 0, 2],
    ].slice(0, count);
    const exact = hull(corners, { radius: 0.8 });
    const sampled = convex((way) =>
      plus(corners.toSorted((p, q) => dot(plus(q, p, -1), triple(way)))[0], scaled(triple(way), 0.8)),
    );
    expect(sampled.volume / exact.volume).toBeCloseTo(1, 1.5);
    expect(distance(triple(sampled.centroid), triple(exact.centroid))).toBeLessThan(0.01);
  },
);

test('bad shapes are refused by name', () => {
  expect(() => box(1, 1, undefined)).toThrow(/box: depth is undefined/);
  expect(() => cone(-1, 1)).toThrow(/cone: radius is -1/);
  expect(() =>
    hull([
      [0, 0, 0],
      [1, 1],
    ]),
  ).toThrow(/points\[1\]\.z is undefined/);
  expect(() => hull([])).toThrow(/an array of points/);
});
