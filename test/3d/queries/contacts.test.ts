import { expect, test } from 'vitest';
import {
  box,
  capsule,
  closest,
  cone,
  contacts,
  cylinder,
  ellipsoid,
  hull,
  penetration,
  sphere,
} from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cubeCorners,
  direction,
  plus,
  randomShape,
  scaled,
  shift,
  triple,
} from '../../support/solids.js';

const floor = at(box(20, 2, 20), [0, -1, 0]);
const idsOf = (a, b, options = {}) =>
  contacts(a, b, options)[0]
    .points.map(({ id }) => id)
    .sort();
const placesOf = (a, b) =>
  contacts(a, b)[0]
    .points.map(({ point }) =>
      triple(point)
        .map((v) => +v.toFixed(9) + 0)
        .join(),
    )
    .sort();

test('points lie midway between the surfaces, and the deepest is the penetration', () => {
  const random = seeded(1);
  const shape = () =>
    random.chance(0.15) ? random.pick([cone, cylinder, ellipsoid])(0.5, 1, 0.7) : randomShape(random);
  for (let i = 0; i < 600; i++) {
    const [a, b] = times(2, () => anywhere(random, shape(), 1.2));
    const margin = random.pick([0, 0.3]);
    const depth = penetration(a, b)?.depth ?? -closest(a, b).distance;
    const manifolds = contacts(a, b, { margin });
    expect(manifolds.length).toBe(depth >= -margin ? 1 : 0);
    for (const { normal, points } of manifolds) {
      const slack = a.convex.curve || b.convex.curve ? 1e-6 : 1e-8;
      expect(Math.abs(Math.max(...points.map((point) => point.depth)) - depth)).toBeLessThan(slack);
      expect(new Set(points.map(({ id }) => id)).size).toBe(points.length);
      expect(points.length).toBeLessThan(5);
      for (const { point, depth } of points) {
        const off = (one, way) =>
          closest(one, at(sphere(0), plus(triple(point), triple(normal), (way * depth) / 2))).distance;
        expect(off(a, 1) + off(b, -1)).toBeLessThan(slack);
      }
    }
  }
});

test('a crate on a floor touches at its four corners', () => {
  expect(placesOf(floor, at(box(2, 2, 2), [0, 0.8, 0]))).toEqual(['-1,-0.1,-1', '-1,-0.1,1', '1,-0.1,-1', '1,-0.1,1']);
});

test('a crate that overhangs is clipped to the ledge', () => {
  expect(placesOf(floor, at(box(2, 2, 2), [10.5, 1, 0]))).toEqual(['10,0,-1', '10,0,1', '9.5,0,-1', '9.5,0,1']);
});

test.each([
  ['a ball', sphere(1), [0, 0, 0, 1], 1, 1],
  ['a lying capsule', capsule([-1, 0, 0], [1, 0, 0], 1), [0, 0, 0, 1], 1, 2],
  ['a crate on its edge', box(2, 2, 2), about([0, 0, 1], Math.PI / 4), Math.SQRT2, 2],
  ['a standing cylinder', cylinder(1, 2), [0, 0, 0, 1], 1, 4],
  ['a lying cylinder', cylinder(1, 2), about([1, 0, 1], Math.PI / 2), 1, 2],
  ['a cone on its base', cone(1, 2), [0, 0, 0, 1], 1, 4],
  ['a cone on its tip', cone(1, 2), [1, 0, 0, 0], 1, 1],
  [
    'a sheet',
    hull([
      [0, 0, 0],
      [1, 0, 0],
      [1, 0, 1],
      [0, 0, 1],
    ]),
    [0, 0, 0, 1],
    0,
    4,
  ],
])('%s rests on as many points as it needs', (_, shape, turn, height, count) => {
  const body = at(shape, [0, height - 0.01, 0], turn);
  expect([contacts(floor, body)[0].points.length, contacts(body, floor)[0].points.length]).toEqual([count, count]);
});

test('capsules side by side touch at both ends, and crossed at one point', () => {
  const log = capsule([-1, 0, 0], [1, 0, 0], 0.5);
  expect(placesOf(at(log), at(log, [0.5, 1, 0]))).toEqual(['-0.5,0.5,0', '1,0.5,0']);
  expect(placesOf(at(log), at(log, [0.5, 1, 0], about([0, 1, 0], 1)))).toEqual(['0.5,0.5,0']);
});

test('capsules that are a little askew still touch at two points, each on both surfaces', () => {
  const a = at(capsule([-2, 0, 0], [2, 0, 0], 0.2));
  const b = at(capsule([-1, 0, 0], [1, 0, 0], 0.8), [0, 0.9, 0], about([0, 1, 0], 0.01));
  const [{ points }] = contacts(a, b);
  expect(points.length).toBeGreaterThan(1);
  for (const { point, depth } of points) {
    const depthIn = (one, way) => penetration(one, at(sphere(1e-3), plus(triple(point), [0, way, 0], depth / 2))).depth;
    expect(depthIn(a, 1)).toBeCloseTo(1e-3, 7);
    expect(depthIn(b, -1)).toBeCloseTo(1e-3, 7);
  }
});

test('a face that 32-bit rounding split into triangles still rests on four points', () => {
  const turn = [0.1, 0.2, 0.3, 0.9];
  const saved = at(hull(cubeCorners()), [0, 0, 0], turn)
    .vertices()
    .map((p) => triple(p).map(Math.fround));
  expect(contacts(floor, at(hull(saved), [0, 0.99, 0], [-0.1, -0.2, -0.3, 0.9]))[0].points.length).toBe(4);
});

test.each([0, Math.PI / 4, 0.3])('ids last while a crate that is turned by %s trembles on another', (angle) => {
  const random = seeded(2);
  const base = at(box(3, 2, 3), [0, -1, 0]);
  const crate = () => at(box(2.5, 2, 2.5), [0.1, 0.99, 0.05], about([0, 1, 0], angle));
  const ids = idsOf(base, crate());
  expect(ids.length).toBe(4);
  for (let i = 0; i < 40; i++) {
    const moved = shift(crate(), scaled(direction(random), 1e-5));
    expect(idsOf(base, moved)).toEqual(ids);
    // Of more than four corners, a tilt may make one that was left out the deepest.
    moved.rotation = plus(about([0, 1, 0], angle), direction(random, 4), 1e-5);
    expect(idsOf(base, moved).filter((id) => ids.includes(id)).length).toBeGreaterThanOrEqual(angle ? 3 : 4);
  }
});

test('out is refilled in place, and emptied by a miss', () => {
  const out = contacts(floor, at(box(2, 2, 2), [0, 1, 0]));
  const [manifold] = out;
  expect(contacts(floor, at(sphere(1), [0, 1.5, 0]), { out, margin: 0.5 })[0]).toBe(manifold);
  expect(manifold.points).toMatchObject([{ depth: -0.5, point: { x: 0, y: 0.25, z: 0 } }]);
  expect(contacts(floor, at(sphere(1), [0, 1.5, 0]), { out })).toEqual([]);
});
