import { describe, expect, test } from 'vitest';
import { convexManifold, SeparatingAxis } from '../../../src/3d/convex/contacts.js';
import { ConvexContext } from '../../../src/3d/convex/context.js';
import { Manifold } from '../../../src/3d/convex/manifold.js';
import { box, capsule, closest, cone, cylinder, ellipsoid, hull, penetration, sphere } from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cross,
  direction,
  distance,
  dot,
  overlapAlong,
  plus,
  randomShape,
  scaled,
  shift,
  triple,
} from '../../support/solids.js';

const context = new ConvexContext();
const floor = at(box(20, 2, 20), [0, -1, 0]);

function manifoldOf(a, b, { margin = 0.02, slop = 0, cache = null, capacity = 4 } = {}) {
  const out = Object.assign(new Manifold(capacity), { margin, slop });
  const isNear = convexManifold(a.convex, a.pose, b.convex, b.pose, cache, context, out);
  expect(isNear).toBe(out.count > 0);
  return isNear ? { normal: triple(out), points: out.points.slice(0, out.count) } : null;
}

const ring = (sides, y, radius = 1) =>
  times(sides, (i) => [radius * Math.cos((2 * Math.PI * i) / sides), y, radius * Math.sin((2 * Math.PI * i) / sides)]);
const prism = (sides) => hull([...ring(sides, -0.5), ...ring(sides, 0.5)]);
const idsOf = ({ points }) => points.map(({ id }) => id).sort();

test.each([0, 0.005])(
  'with a slop of %s, any pair has its nearest or deepest point, and all lie midway between the surfaces',
  (slop) => {
    const random = seeded(1);
    const shape = () =>
      random.chance(0.2) ? random.pick([cone, cylinder, ellipsoid])(0.5, 1, 0.7) : randomShape(random);
    let found = 0;
    for (let i = 0; i < 700; i++) {
      const [a, b] = times(2, () => anywhere(random, shape(), 1.5));
      const margin = random.pick([0, 0.05, 5]);
      const depth = penetration(a, b)?.depth ?? -closest(a, b).distance;
      const manifold = manifoldOf(a, b, { margin, slop });
      expect(manifold !== null).toBe(depth >= -margin);
      if (manifold === null) continue;
      found++;
      const { normal, points } = manifold;
      const isCurved = a.convex.curve || b.convex.curve;
      const slack = 2 * slop + (isCurved ? 1e-6 : 1e-8);
      expect(Math.abs(Math.max(...points.map((point) => point.depth)) - depth)).toBeLessThan(slack);
      if (!isCurved) expect(overlapAlong(a, b, normal)).toBeCloseTo(depth, 8);
      expect(new Set(idsOf(manifold)).size).toBe(points.length);
      for (const point of points) {
        const off = (one, way) =>
          closest(one, at(sphere(0), plus(triple(point), normal, (way * point.depth) / 2))).distance;
        expect(off(a, 1) + off(b, -1)).toBeLessThan(slack);
      }
    }
    expect(found).toBeGreaterThan(350);
  },
);

test('a cache changes no result as a pair drifts together and apart', () => {
  const random = seeded(2);
  let cached = 0;
  for (let i = 0; i < 40; i++) {
    const [a, b] = times(2, () => anywhere(random, randomShape(random), 1));
    const [cache, way] = [new SeparatingAxis(), direction(random)];
    for (let step = 0; step < 30; step++) {
      cached += +cache.isKnown;
      shift(b, way, 0.15 * Math.sin(step / 3));
      expect(manifoldOf(a, b, { cache })).toEqual(manifoldOf(a, b));
    }
  }
  expect(cached).toBeGreaterThan(100);
});

test('the clip of two faces has the corners that testing every corner and every pair of edges gives', () => {
  const random = seeded(3);
  for (let i = 0; i < 200; i++) {
    const sides = times(2, () => random.int(3, 8));
    const turn = random.pick([0, Math.PI / 4, random.range(0, 7)]);
    const place = [random.pick([0, random.range(-0.7, 0.7)]), 1.001, random.pick([0, 0.4])];
    const [a, b] = [at(prism(sides[0])), at(prism(sides[1]), place, about([0, 1, 0], turn))];
    const edges = [a, b].map((one, k) => {
      const corners = one
        .vertices()
        .slice(0, sides[k])
        .map(({ x, z }) => [x, 0, z]);
      return corners.map((p, j) => [p, plus(corners[(j + 1) % sides[k]], p, -1)]);
    });
    const crossings = edges.flat().flatMap(([p, u]) =>
      edges
        .flat()
        .filter(([, v]) => Math.abs(cross(u, v)[1]) > 1e-6)
        .map(([q, v]) => plus(p, u, cross(plus(q, p, -1), v)[1] / cross(u, v)[1])),
    );
    const wanted = crossings.filter((point) => edges.flat().every(([p, u]) => cross(u, plus(point, p, -1))[1] < 1e-9));
    const got = manifoldOf(a, b, { capacity: 16 }).points.map(({ x, z }) => [x, 0, z]);
    for (const [some, all] of [
      [got, wanted],
      [wanted, got],
    ]) {
      for (const point of some) expect(Math.min(...all.map((other) => distance(point, other)))).toBeLessThan(1e-7);
    }
  }
});

test('two prisms of 2,000 sides rest on four points that span nearly the inscribed square', () => {
  const shape = prism(2000);
  const [p, q, r, s] = manifoldOf(at(shape), at(shape, [0, 0.999, 0], about([0, 1, 0], 0.001))).points.map(triple);
  expect(Math.hypot(...cross(plus(r, p, -1), plus(s, q, -1))) / 2).toBeGreaterThan(1.9);
});

describe.each([
  ['on an equal crate', box(1, 1, 1), [0, 0.999, 0]],
  ['half on a crate', box(1, 1, 1), [0.5, 0.999, 0]],
  ['on a quarter of a crate', box(1, 1, 1), [0.5, 0.999, 0.5]],
])('a crate that trembles %s', (_, shape, place) => {
  test.each([0, 0.005])('keeps its four ids, with a slop of %s', (slop) => {
    const random = seeded(4);
    const ids = idsOf(manifoldOf(at(shape), at(shape, place), { slop }));
    expect(ids.length).toBe(4);
    for (let i = 0; i < 200; i++) {
      const moved = at(shape, plus(place, direction(random), 1e-4), about(direction(random), 2e-4));
      expect(idsOf(manifoldOf(at(shape), moved, { slop }))).toEqual(ids);
    }
  });
});

test.each([
  ['cylinder', cylinder(0.5, 1)],
  ['cone', cone(0.5, 1)],
])('a standing %s keeps four fixed points while it trembles, and leans on the true bottom of its rim', (_, shape) => {
  const random = seeded(5);
  const rest = manifoldOf(floor, at(shape, [0, 0.499, 0]), { slop: 0.005 });
  expect(
    distance(
      rest.points.map(triple).reduce((sum, p) => plus(sum, p)),
      [0, -0.002, 0],
    ),
  ).toBeLessThan(1e-9);
  for (let i = 0; i < 50; i++) {
    const { points, normal } = manifoldOf(floor, at(shape, [0, 0.499, 0], about(direction(random), 1e-3)), {
      slop: 0.005,
    });
    expect(normal).toEqual(rest.normal);
    expect(idsOf({ points })).toEqual(idsOf(rest));
    for (const point of points)
      expect(distance(triple(point), triple(rest.points.find(({ id }) => id === point.id)))).toBeLessThan(1e-3);
    const heading = [Math.cos(i), 0, Math.sin(i)];
    const leaning = manifoldOf(floor, at(shape, [0, 0.62, 0], about(heading, 0.3)), { slop: 0.005 });
    const deepest = leaning.points.reduce((best, point) => (point.depth > best.depth ? point : best));
    expect(Math.abs(dot(triple(deepest), heading))).toBeLessThan(0.1);
    expect(deepest.depth).toBeCloseTo(0.5 * (Math.cos(0.3) + Math.sin(0.3)) - 0.62, 2.5);
  }
});

test.each([
  ['drum', cylinder(0.5, 1)],
  ['log', capsule([0, -0.5, 0], [0, 0.5, 0], 0.5)],
])('a rolling %s touches right beneath both ends of its axis, with the same ids', (_, shape) => {
  const seen = new Set();
  for (let angle = 0; angle < 7; angle += 0.1) {
    const [c, s] = scaled([Math.cos(angle / 2), Math.sin(angle / 2)], Math.SQRT1_2);
    const manifold = manifoldOf(floor, at(shape, [0, 0.499, 0], [c, s, s, c]), { slop: 0.005 });
    const places = manifold.points.map(triple).sort((p, q) => p[2] - q[2]);
    expect(distance(places.flat(), [0, -0.0005, -0.5, 0, -0.0005, 0.5])).toBeLessThan(1e-9);
    seen.add(idsOf(manifold).join());
  }
  expect(seen.size).toBe(1);
});
