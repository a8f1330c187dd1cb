import { expect, test } from 'vitest';
import { box, circle, explain, polygon } from '../../../src/2d/index.js';
import { gjkSteps } from '../../../src/inspect/gjk.js';
import { pieceOf } from '../../../src/inspect/pieces.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, rectangle } from '../../support/shapes2d.js';
import { pushAlong, rounded } from '../../support/twins2d.js';

const degree = Math.PI / 180;
const slab = at(polygon(rectangle(-71.5, -40.3, 71.5, 40.3)), -85, 0, 12 * degree);
const pentagon = polygon([
  [70, 0],
  [23.1, 61.6],
  [-50.4, 38.5],
  [-60.2, -31.5],
  [17.5, -57.4],
]);

test.each([
  [68, 'separate', -12.49, 2],
  [35, 'overlapping', 19.79, 7],
  [130, 'separate', -73.14, 2],
])('the reference scene at offset %d is %s by %d', (x, relation, margin, tested) => {
  const ledger = explain(slab, at(pentagon, x, 10, -20 * degree));
  expect(ledger).toMatchObject({ relation, tested, critical: { label: 'A#2', margin: expect.closeTo(margin, 2) } });
  expect(ledger.rows.map(({ label }) => label).join(' ')).toBe('A#1 A#2 B#1 B#2 B#3 B#4 B#5');
});

test('each margin is the push along its axis, the short way', () => {
  const random = seeded(12);
  for (let i = 0; i < 300; i++) {
    const [a, b] = times(2, () => randomConvex(random));
    for (const { axis, margin, ...shadows } of explain(a, b).rows) {
      expect(margin).toBeCloseTo(pushAlong(rounded(a), rounded(b), axis), 9);
      expect(margin).toBeCloseTo(shadows.a[1] - shadows.b[0], 9);
      expect(margin).toBeLessThanOrEqual(pushAlong(rounded(a), rounded(b), { x: -axis.x, y: -axis.y }) + 1e-9);
    }
  }
});

test('only exactly parallel axes are left out', () => {
  const count = (angle: number) => explain(at(box(2, 1), 0, 0, 0.3), at(box(1, 3), 1, 1, angle)).rows.length;
  expect([count(0.3), count(0.3 + 1e-15)]).toEqual([2, 4]);
});

test('a circle off a corner is parted by the axis between the nearest points', () => {
  expect(explain(at(box(2, 2)), at(circle(1), 1.9, 1.9)).critical.label).toBe('nearest');
});

test('a shape in pieces names the piece that decides', () => {
  const ell = at(
    polygon([
      [0, 0],
      [9, 0],
      [9, 2],
      [2, 2],
      [2, 9],
      [0, 9],
    ]),
  );
  const { pieces, critical } = explain(ell, at(box(1, 1), 1, 10));
  expect(pieceOf(ell, pieces?.a ?? -1).points).toContainEqual({ x: 2, y: 9 });
  expect(critical.margin).toBe(-0.5);
});

test('the traced distance search ends at the true distance, or round the origin', () => {
  const [apart, crossing] = [68, 35].map((x) => gjkSteps(slab, at(pentagon, x, 10, -20 * degree)).steps.at(-1));
  expect(apart && Math.hypot(apart.nearest.x, apart.nearest.y)).toBeCloseTo(12.49, 2);
  expect(crossing?.simplex).toHaveLength(3);
});
