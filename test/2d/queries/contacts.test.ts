import { expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  closest,
  type Collider,
  compound,
  contacts,
  convex,
  ellipse,
  hull,
  intersects,
  type Manifold,
  penetration,
  polygon,
  polyline,
  segment,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, rectangle, signedDepth, star } from '../../support/shapes2d.js';

const round = (value: number) => +value.toFixed(6) + 0;
const brief = (manifolds: Manifold[]) =>
  manifolds
    .map(({ normal, points }) => ({
      normal: [round(normal.x), round(normal.y)],
      points: points
        .map(({ point, depth }) => [point.x, point.y, depth].map(round))
        .sort((m, n) => m[0] - n[0] || m[1] - n[1]),
    }))
    .sort((m, n) => m.points[0][0] - n.points[0][0]);
const ids = (a: Collider, b: Collider) => contacts(a, b).flatMap(({ points }) => points.map(({ id }) => id));
const distanceTo = (collider: Collider, x: number, y: number) => closest(collider, at(circle(0), x, y)).distance;
const floor = at(box(10, 2), 0, -1);
const tiles = (rows = 1) =>
  at(compound(times(8 * rows, (i) => ({ shape: box(1, 1), position: [(i % 8) - 3.5, -0.5 - (i >> 3)] }))));

test('a crate on a floor has a point at each corner, midway between the surfaces', () => {
  const points = [
    [0.5, -0.05, 0.1],
    [1.5, -0.05, 0.1],
  ];
  expect(brief(contacts(floor, at(box(1, 1), 1, 0.4)))).toEqual([{ normal: [0, 1], points }]);
  expect(brief(contacts(at(box(1, 1), 1, 0.4), floor))).toEqual([{ normal: [0, -1], points }]);
});

test('an overhanging crate is cut at the ledge', () => {
  expect(brief(contacts(floor, at(box(1, 1), 5.25, 0.5)))[0].points.map(([x]) => x)).toEqual([4.75, 5]);
});

test.each([
  ['a disc', circle(0.5), 1],
  ['a lying capsule', capsule([-1, 0], [1, 0], 0.5), 2],
  ['an upright capsule', capsule([0, 0], [0, 1], 0.5), 1],
  ['a rounded box', hull(rectangle(-1, -0.25, 1, 1), { radius: 0.25 }), 2],
  ['a segment', segment([-1, -0.5], [1, -0.5]), 2],
  ['an ellipse', ellipse(2, 0.5), 1],
  ['a support function with a flat side', convex(({ x, y }) => [x < 0 ? -1 : 1, y < 0 ? -0.5 : 0.5]), 2],
])('%s rests on the right number of points', (_, shape, count) => {
  const [{ normal, points }, ...rest] = contacts(floor, at(shape, 0, 0.49));
  expect([rest.length, new Set(points.map(({ id }) => id)).size]).toEqual([0, count]);
  expect(normal.y).toBeCloseTo(1, 6);
  for (const { depth } of points) expect(depth).toBeCloseTo(0.01, 5);
});

test('corners that only touch still have a point', () => {
  expect(brief(contacts(at(box(1, 1)), at(box(1, 1), 1, 1)))[0].points).toEqual([[0.5, 0.5, 0]]);
});

test('a margin adds the points that do not touch yet, by their true distance', () => {
  expect(contacts(floor, at(box(1, 1), 0, 0.6))).toEqual([]);
  expect(contacts(floor, at(box(1, 1), 0, 0.6), { margin: 0.2 })[0].points.map((p) => round(p.depth))).toEqual([
    -0.1, -0.1,
  ]);
  const tilted = at(box(1, 1), 0, 0.5, 0.05);
  expect([0, 0.1].map((margin) => contacts(floor, tilted, { margin })[0].points.length)).toEqual([1, 2]);
  const diagonal = at(box(1, 1), 1.3, 1.4);
  expect(contacts(at(box(1, 1)), diagonal, { margin: 0.45 })).toEqual([]);
  expect(brief(contacts(at(box(1, 1)), diagonal, { margin: 0.55 }))).toEqual([
    { normal: [0.6, 0.8], points: [[0.65, 0.7, -0.5]] },
  ]);
});

test('any convex pair has a manifold just when it meets, with points on both surfaces', () => {
  const random = seeded(1);
  for (let i = 0; i < 4000; i++) {
    const size = random.pick([1e-4, 1, 1e5]);
    const [a, b] = times(2, () => randomConvex(random, { size, isOnLattice: i % 2 === 0 }));
    const margin = random.pick([0, 0, 0.3 * size]);
    const found = contacts(a, b, { margin });
    expect(found.length).toBe(+(intersects(a, b) || (margin > 0 && closest(a, b).distance <= margin)));
    for (const { normal, points } of found) {
      expect(Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 12);
      expect(new Set(points.map(({ id }) => id)).size).toBe(points.length);
      const whole = signedDepth(a, b);
      for (const { point, depth } of points) {
        expect(depth).toBeGreaterThanOrEqual(-margin);
        expect(depth).toBeLessThan(whole + 1e-3 * size);
        const [x, y] = [(normal.x * depth) / 2, (normal.y * depth) / 2];
        expect(distanceTo(a, point.x + x, point.y + y)).toBeLessThan(1e-7 * size);
        expect(distanceTo(b, point.x - x, point.y - y)).toBeLessThan(1e-7 * size);
      }
    }
  }
});

test('ids and the normal hold while a neat stack trembles', () => {
  const random = seeded(2);
  const lower = at(box(1, 1));
  const first = ids(lower, at(box(1, 1), 0, 0.999));
  expect(first).toHaveLength(2);
  for (let i = 0; i < 300; i++) {
    const upper = at(box(1, 1), random.range(-1e-5, 1e-5), 0.999, random.range(-1e-4, 1e-4));
    expect(ids(lower, upper)).toEqual(first);
    expect(contacts(lower, upper)[0].normal).toEqual({ x: 0, y: 1 });
  }
});

test('an id is the same whichever face gives the normal', () => {
  const tilted = (angle: number) => contacts(at(box(1, 1)), at(box(1, 1), 0.4, 0.98, angle))[0];
  expect(tilted(0.01).normal).not.toEqual(tilted(-0.01).normal);
  expect(tilted(0.01).points.map(({ id }) => id)).toEqual(tilted(-0.01).points.map(({ id }) => id));
});

test('a corner keeps its id as the crate tips over it, and the next corner has another', () => {
  const tipped = (angle: number) =>
    ids(
      floor,
      at(
        box(1, 1),
        0,
        Math.max(
          ...at(box(1, 1), 0, 0, angle)
            .vertices()
            .map(({ y }) => y),
        ) - 0.01,
        angle,
      ),
    );
  for (const angle of [0.5, 0.8, 1.4]) expect(tipped(angle)).toEqual(tipped(0.1));
  expect(tipped(0)).toContain(tipped(0.1)[0]);
  expect(tipped(2)).not.toEqual(tipped(0.1));
});

test('the normal does not flip where two axes are equally deep', () => {
  const random = seeded(3);
  const normals = times(
    200,
    () => contacts(at(box(1, 1)), at(box(1, 1), 0.9 + random.range(-1e-6, 1e-6), 0.9))[0].normal,
  );
  expect(new Set(normals.map(({ x, y }) => `${x} ${y}`)).size).toBe(1);
});

test('a crate on flush tiles has one manifold, as on one slab', () => {
  const random = seeded(4);
  for (let i = 0; i < 600; i++) {
    const x = i % 2 ? random.range(-1, 1) : random.int(-2, 2) / 2 + random.pick([0, 1e-4, -1e-4]);
    const shape = random.pick([box(1, 1), box(2.6, 1), circle(0.5), capsule([-1, 0], [1, 0], 0.5)]);
    const visitor = at(shape, x, 0.5 - random.pick([0, 0.001, 0.2]));
    const margin = random.pick([0, 0.05]);
    expect(brief(contacts(tiles(2), visitor, { margin }))).toEqual(brief(contacts(floor, visitor, { margin })));
    expect(brief(contacts(visitor, tiles(2), { margin }))).toEqual(brief(contacts(visitor, floor, { margin })));
  }
});

test('a crate in a corner has a manifold for the floor and one for the wall', () => {
  const corner = at(
    polygon([
      [-1, -1],
      [5, -1],
      [5, 0],
      [0, 0],
      [0, 5],
      [-1, 5],
    ]),
  );
  const found = brief(contacts(corner, at(box(1, 1), 0.49, 0.49)));
  expect(found.map(({ normal }) => normal).sort()).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(found.map(({ points }) => points.length)).toEqual([2, 2]);
  const wedge = at(
    hull([
      [-0.01, -0.01],
      [2, -0.01],
      [2, 3],
    ]),
  );
  expect(
    brief(contacts(corner, wedge))
      .map(({ normal }) => normal)
      .sort(),
  ).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test('a table has a manifold for each leg', () => {
  const table = at(
    polygon([
      [-2, 0],
      [-1, 0],
      [-1, 1],
      [1, 1],
      [1, 0],
      [2, 0],
      [2, 2],
      [-2, 2],
    ]),
    0,
    -0.02,
  );
  expect(brief(contacts(floor, table)).map(({ points }) => points.map(([x]) => x))).toEqual([
    [-2, -1],
    [1, 2],
  ]);
  expect(new Set(ids(floor, table)).size).toBe(4);
});

test('the joints of a polyline do not show', () => {
  const path = at(polyline(times(9, (i) => [i - 4, 0])));
  for (const x of [0.5, 0.5001, 0.499, 0.02]) {
    for (const shape of [box(1, 1), circle(0.5)]) {
      expect(brief(contacts(path, at(shape, x, 0.499)))).toEqual(brief(contacts(floor, at(shape, x, 0.499))));
    }
  }
});

test('a shape buried on a cut is sent out of the whole', () => {
  expect(brief(contacts(tiles(2), at(circle(0.1), 0.01, -0.4)))).toMatchObject([
    { normal: [0, 1], points: [[expect.anything(), expect.anything(), 0.5]] },
  ]);
});

test('a shallow overlap with a concave shape has its points on the outline, and one normal that frees it', () => {
  const random = seeded(5);
  let checked = 0;
  for (let i = 0; i < 600; i++) {
    const corners = star(random);
    const [a, outline, b] = [at(polygon(corners)), at(polyline([...corners, corners[0]])), randomConvex(random)];
    const push = penetration(a, b);
    expect(push !== null).toBe(intersects(a, b));
    if (!push || b.shape.area < 0.05) continue;
    checked++;
    const { x, y } = b.position;
    b.setPosition(x + (push.depth - 1e-3) * push.normal.x, y + (push.depth - 1e-3) * push.normal.y);
    const found = contacts(a, b);
    expect(Math.max(...found.map(({ normal }) => normal.x * push.normal.x + normal.y * push.normal.y))).toBeGreaterThan(
      0,
    );
    for (const { point, depth } of found.flatMap(({ points }) => points)) {
      expect(distanceTo(outline, point.x, point.y)).toBeLessThan(2e-3);
      expect(depth).toBeLessThan(2e-3);
    }
  }
  expect(checked).toBeGreaterThan(200);
});

test('out is refilled with its own objects, and emptied by a miss', () => {
  const out: Manifold[] = [];
  const [manifold] = contacts(floor, at(box(1, 1), 0, 0.4), { out });
  expect(contacts(floor, at(circle(1)), { out })[0]).toBe(manifold);
  expect(out).toEqual(contacts(floor, at(circle(1))));
  expect(contacts(floor, at(circle(1), 0, 9), { out })).toBe(out);
  expect(out).toEqual([]);
});

test('bad arguments are named', () => {
  expect(() => contacts(floor, floor, 0.1 as never)).toThrow(/options is 0.1/);
  expect(() => contacts(floor, box(1, 1) as never)).toThrow(/contacts: b is/);
  expect(() => contacts(floor, floor, { margin: -1 })).toThrow(/margin is -1/);
  expect(() => contacts(floor, floor, { margin: NaN })).toThrow(/margin is NaN/);
});

test('a plank on hundreds of flush tiles has one manifold, as on one slab', () => {
  const ground = at(
    compound(times(600, (i) => ({ shape: box(1, 1), position: [i % 300, -0.5 - Math.floor(i / 300)] }))),
  );
  for (const sunk of [0, 0.01]) {
    const plank = at(box(200, 1), 140.5, 0.5 - sunk);
    expect(brief(contacts(ground, plank))).toEqual(brief(contacts(at(box(300, 2), 149.5, -1), plank)));
  }
});
