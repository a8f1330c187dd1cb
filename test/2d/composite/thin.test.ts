import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  compound,
  convex,
  ellipse,
  hull,
  penetration,
  polyline,
  relate,
  segment,
  type Shape,
  sweep,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, rectangle } from '../../support/shapes2d.js';

const row = (shape: Shape, ...positions: number[][]) => compound(positions.map((position) => ({ shape, position })));
const loose = (points: number[][]) =>
  compound(
    points
      .slice(1)
      .map((end, i) => ({ shape: i % 2 ? segment(end, points[i]) : segment(points[i], end) }))
      .reverse(),
  );
const halfDisc = convex(({ x, y }) => (y < 0 ? [x < 0 ? -1 : 1, 0] : [x, y]));
const quarterDisc = convex(({ x, y }) => (x > 0 && y > 0 ? [x, y] : x > 0 ? [1, 0] : y > 0 ? [0, 1] : [0, 0]));
const turned = (shape: Shape, count: number, step: number) =>
  compound(times(count, (i) => ({ shape, angle: i * step * Math.PI })));

describe('paths that run together', () => {
  test('overlap exactly when they leave on opposite sides, however they bend and are cut up', () => {
    const random = seeded(31);
    for (let i = 0; i < 400; i++) {
      // The shared run goes to the right, so one path is below the other at each end, or above it.
      const run = times(random.int(1, 6), (k) => [2 * k, 2 * random.int(-1, 1)]);
      const [first, last] = [run[0], run[run.length - 1]];
      const [rises, falls] = times(2, () =>
        random.pick([
          [0, 1],
          [1, 0],
          [-2, 3],
          [0, -1],
          [2, 1],
        ]),
      );
      const paths = [0, 1].map((k) => {
        const halved = run.flatMap((p, j) =>
          j > 0 && random.chance(0.3) ? [[p[0] - 1, (p[1] + run[j - 1][1]) / 2], p] : [p],
        );
        const points = [[first[0] - 2, first[1] + rises[k]], ...halved, [last[0] + 2, last[1] + falls[k]]];
        return random.pick([polyline, loose])(random.chance(0.5) ? points : points.reverse());
      });
      const angle = (random.int(0, 3) * Math.PI) / 2;
      const [a, b] = paths.map((path) => at(path, 1e5, -3, angle));
      const crosses = rises[0] > rises[1] !== falls[0] > falls[1];
      expect(relate(a, b)).toBe(crosses ? 'overlapping' : 'touching');
      expect((penetration(a, b)?.depth ?? NaN) > 0.1).toBe(crosses);
    }
  });

  test('only touch if one ends on the other, is the same loop, or doubles back', () => {
    const line = at(
      polyline([
        [-3, 0],
        [0, 0],
        [1, 0],
        [3, 0],
      ]),
    );
    const loop = at(polyline([...rectangle(0, 0, 1, 1), [0, 0]]));
    expect(
      relate(
        line,
        at(
          polyline([
            [-2, 1],
            [-1, 0],
            [2, 0],
          ]),
        ),
      ),
    ).toBe('touching');
    expect(
      relate(
        line,
        at(
          polyline([
            [-2, 1],
            [-1, 0],
            [2, 0],
            [-1, 0],
            [-2, 2],
          ]),
        ),
      ),
    ).toBe('touching');
    expect(relate(loop, loop)).toBe('touching');
  });
});

describe.each([
  ['capsules', row(capsule([-1, 0], [1, 0], 0.5), [0, -0.5], [0, 0.5])],
  ['rounded boxes', row(hull(rectangle(-1, -0.25, 1, 0.25), { radius: 0.25 }), [0, -0.5], [0, 0.5])],
  ['half discs', turned(halfDisc, 2, 1)],
  ['quarter discs', turned(quarterDisc, 4, 0.5)],
  ['a half disc and a box', compound([{ shape: halfDisc }, { shape: box(2, 1), position: [0, -0.5] }])],
])('the cut between %s', (_, shape) => {
  test('is interior', () => {
    for (const probe of [at(circle(0)), at(circle(0), 0.99, 0), at(segment([-0.2, 0], [0.3, 0]))]) {
      expect(relate(at(shape), probe)).toBe('overlapping');
    }
    expect(penetration(at(shape), at(circle(0), 0.75, 0))?.depth).toBeCloseTo(0.25, 2);
    expect(relate(at(shape), at(circle(0), 1, 0))).toBe('touching');
  });

  test('stops a point', () => {
    expect(sweep(at(circle(0), -5, 0), [10, 0], at(shape))?.time).toBeCloseTo(0.4, 3);
  });
});

test.each([circle(1), ellipse(2, 1)])(
  'where two $type parts are tangent a point only touches, and a segment is held',
  (shape) => {
    const pair = at(row(shape, [0, -1], [0, 1]));
    expect(relate(pair, at(circle(0)))).toBe('touching');
    expect(relate(pair, at(segment([-1, 0], [1, 0])))).toBe('overlapping');
    expect(sweep(at(circle(0), -5, 0), [10, 0], pair)?.time).toBeCloseTo(0.5, 3);
  },
);

test.each([
  ['a point', circle(0), 0.5],
  ['a speck', circle(1e-8), 0.5],
  ['a hair', box(20, 1e-9), 0.45],
  [
    'a path',
    polyline([
      [-10, 0],
      [0, 0],
      [10, 0],
    ]),
    0.45,
  ],
  ['scattered shot', row(circle(0), [0, 0], [5, 50]), 0.5],
])('%s stops at the seam of a wall, and slides along its top', (_, shape, time) => {
  const wall = at(row(box(16, 16), [108, -8], [108, 8]));
  const hit = sweep(at(shape), [200, 0], wall);
  expect([hit?.time, hit?.normal.x]).toEqual([expect.closeTo(time, 7), expect.closeTo(1, 7)]);
  expect(sweep(at(shape), { x: 200, y: 0, angle: 1e-13 }, wall)?.time).toBeCloseTo(time, 7);
  expect(sweep(wall, [-200, 0], at(shape))?.time).toBeCloseTo(time, 7);
  expect(sweep(at(shape, 0, 16), [200, 0], wall)).toBeNull();
});

test('a box of no height lies on a cut as a segment does, also as a part of a compound', () => {
  const wall = at(compound([-1, 1].map((y) => ({ shape: box(4, 2), position: [0, y] }))), 0, 0);
  const hairs = compound([0, 9].map((y) => ({ shape: box(1, 0), position: [0, y] })));
  expect(relate(wall, at(hairs, 0, 0))).toBe('overlapping');
});

test.each([0.3, 5e-3, 1e-4])(
  'a point on a flat side, %d long, between two support-function parts is inside',
  (side) => {
    const random = seeded(12);
    // A unit disc with one cap cut off, and a disc that is drawn out by the side, which leaves no corner.
    const height = Math.sqrt(1 - (side * side) / 4);
    const cutDisc = convex(({ x, y }) => (y > height ? [x < 0 ? -side / 2 : side / 2, 0] : [x, y - height]));
    const stadium = convex(({ x, y }) => [x + (x < 0 ? -side / 2 : side / 2), y - 1]);
    for (const shape of [cutDisc, stadium]) {
      for (const angle of [0, ...times(8, () => random.range(0, 7))]) {
        const pair = at(compound([angle, angle + Math.PI].map((angle) => ({ shape, angle }))), 0, 0);
        const along = (share: number) => [Math.cos(angle), Math.sin(angle)].map((unit) => (share * side * unit) / 2);
        const dot = (share: number) => at(circle(0), along(share)[0], along(share)[1]);
        const hair = at(segment(along(-0.5), along(0.5)), 0, 0);
        expect([dot(0), dot(random.range(-0.7, 0.7)), hair, dot(1)].map((thin) => relate(pair, thin))).toEqual([
          'overlapping',
          'overlapping',
          'overlapping',
          'touching',
        ]);
      }
    }
  },
);
