import { describe, expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  type Collider,
  explain,
  hull,
  intersects,
  penetration,
  polygon,
  relate,
  segment,
} from '../../../src/2d/index.js';
import { type Random, seeded, times } from '../../support/random.js';
import { at, randomConvex, ring } from '../../support/shapes2d.js';
import { pushAlong, rounded, slowDepth, slowRelation } from '../../support/twins2d.js';

function expectLengths(a: Collider, b: Collider, size = 1) {
  const [first, second] = [rounded(a), rounded(b)];
  const depth = slowDepth(first, second);
  const slack = 1e-9 * size + 2e-14 * Math.hypot(a.position.x, a.position.y);
  const hit = penetration(a, b);
  if (Math.abs(depth) > slack) expect(hit !== null).toBe(depth > 0);
  if (hit) {
    expect(Math.abs(hit.depth - depth)).toBeLessThanOrEqual(slack);
    expect(Math.hypot(hit.normal.x, hit.normal.y)).toBeCloseTo(1, 12);
    expect(Math.abs(pushAlong(first, second, hit.normal) - depth)).toBeLessThanOrEqual(slack);
  }
  const { distance, pointA, pointB } = closest(a, b);
  expect(Math.abs(distance - Math.max(-depth, 0))).toBeLessThanOrEqual(slack);
  expect(Math.abs(Math.hypot(pointA.x - pointB.x, pointA.y - pointB.y) - distance)).toBeLessThanOrEqual(slack);
  expect(slowDepth(first, { points: [pointA], radius: 0 })).toBeGreaterThanOrEqual(-slack);
  expect(slowDepth(second, { points: [pointB], radius: 0 })).toBeGreaterThanOrEqual(-slack);
}

function expectVerdict(a: Collider, b: Collider) {
  const relation = slowRelation(rounded(a), rounded(b));
  const ledger = explain(a, b);
  expect([relate(a, b), relate(b, a), ledger.relation]).toEqual([relation, relation, relation]);
  expect([intersects(a, b), penetration(a, b) !== null]).toEqual(times(2, () => relation !== 'separate'));
  expect(['separate', 'touching', 'overlapping'][Math.sign(ledger.critical.margin) + 1]).toBe(relation);
  return relation;
}

/** Moves `b` to within a few roundings of contact. */
function graze(random: Random, a: Collider, b: Collider) {
  const hit = penetration(a, b);
  const { pointA, pointB } = closest(a, b);
  const x = hit ? hit.depth * hit.normal.x : pointA.x - pointB.x;
  const y = hit ? hit.depth * hit.normal.y : pointA.y - pointB.y;
  const nudged = (value: number) => value * (1 + random.int(-2, 2) * 2 ** -53);
  b.setPosition(nudged(b.position.x + x), nudged(b.position.y + y));
}

describe('convex pairs agree with trying every direction', () => {
  test.each([
    ['in general position', false],
    ['on a lattice', true],
  ])('%s', (_, isOnLattice) => {
    const random = seeded(1);
    const seen = times(1500, () => {
      const [a, b] = times(2, () => randomConvex(random, { isOnLattice }));
      expectLengths(a, b);
      return expectVerdict(a, b);
    });
    expect(new Set(seen).size).toBe(isOnLattice ? 3 : 2);
  });

  test.each([
    [1, 0],
    [1e-7, 0],
    [1e9, 0],
    [1, 1e8],
  ])('a hair from contact, at size %d and %d from the origin', (size, offset) => {
    const random = seeded(2);
    const seen = times(300, () => {
      const [a, b] = times(2, () => randomConvex(random, { size }));
      for (const each of [a, b]) each.setPosition(each.position.x + offset, each.position.y - offset);
      graze(random, a, b);
      expectLengths(a, b, size);
      return expectVerdict(a, b);
    });
    expect(seen).toContain('separate');
    expect(seen).toContain('overlapping');
  });

  test('with many corners, where most faces are passed over', () => {
    const random = seeded(3);
    const make = () => {
      const [squash, lopsided] = [random.pick([1, 0.7, 0.05]), random.chance(0.3)];
      const corners = ring(random, random.pick([3, 6, 13, 30, 48])).map(([x, y]) => [x + 0.5, squash * y]);
      const shape = hull(lopsided ? [...corners, [3, 1]] : corners, { radius: random.pick([0, 0, 0.2]) });
      return at(shape, random.range(-1, 1), random.range(-1, 1), random.range(-7, 7));
    };
    for (let i = 0; i < 500; i++) {
      const [a, b] = times(2, make);
      if (i % 4 === 0) graze(random, a, b);
      expectLengths(a, b);
    }
  });
});

test('a box inside a box leaves by the nearest side', () => {
  expect(penetration(at(box(20, 20)), at(box(2, 2), -1, 6))).toEqual({ depth: 5, normal: { x: 0, y: 1 } });
});

test('identical shapes still have a unit normal', () => {
  for (const shape of [circle(0), circle(2), box(1, 1), segment([0, 0], [1, 1])]) {
    const normal = penetration(at(shape, 3, 4), at(shape, 3, 4))?.normal;
    expect(normal && Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 12);
  }
});

test('one unit in the last place parts two tiles, also after a quarter turn', () => {
  const relations = [16 - 2 ** -48, 16, 16 + 2 ** -48].map((x) =>
    relate(at(box(16, 16)), at(box(16, 16), x, 3, Math.PI / 2)),
  );
  expect(relations).toEqual(['overlapping', 'touching', 'separate']);
});

test('nearly parallel edges of long shapes are both tested', () => {
  const sliver = polygon([
    [0, 0],
    [1e6, 0],
    [1e6, 1],
    [0, 1.001],
  ]);
  expect(relate(at(sliver), at(box(1, 1), 999_000, 1.5005))).toBe('separate');
});

test('segments in one line are apart unless they share a point, and overlap only by crossing', () => {
  const base = at(segment([0, 0], [2, 2]));
  expect(relate(base, at(segment([3, 3], [4, 4])))).toBe('separate');
  expect(relate(base, at(segment([1, 1], [4, 4])))).toBe('touching');
  expect(relate(base, at(segment([0, 2], [2, 0])))).toBe('overlapping');
});

test('out is filled in place, and a miss leaves it alone', () => {
  const out = {};
  const hit = penetration(at(circle(1)), at(circle(1), 1.5, 0), { out });
  expect(hit).toBe(out);
  expect(penetration(at(circle(1)), at(circle(1), 9, 0), { out })).toBeNull();
  expect(out).toEqual({ depth: 0.5, normal: { x: 1, y: 0 } });
  expect(penetration(at(circle(1)), at(circle(1), 1.5, 0), { out: null as never })).toEqual(out);
});
