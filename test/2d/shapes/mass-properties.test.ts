import { expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  Collider,
  compound,
  contains,
  ellipse,
  hull,
  polygon,
  polyline,
} from '../../../src/2d/index.js';
import { massProperties } from '../../../src/2d/shapes/mass-properties.js';
import { seeded, times } from '../../support/random.js';
import { star } from '../../support/shapes2d.js';

test.each([
  circle(1.5),
  capsule([-1, 0], [1, 1], 0.7),
  hull(
    [
      [-2, -1],
      [2, 0],
      [0, 1],
    ],
    { radius: 0.8 },
  ),
  ellipse(2.5, 1),
  polygon(star(seeded(3))),
  compound([
    { shape: box(2, 1), position: [-1.5, 1], angle: 1 },
    { shape: circle(1), position: [1.5, -1] },
  ]),
])('a $type weighs as the points of a fine lattice in it do', (shape) => {
  const collider = new Collider(shape);
  const inside = times(200 * 200, (i) =>
    [(i % 200) - 99.5, Math.floor(i / 200) - 99.5].map((value) => 0.03 * value),
  ).filter((point) => contains(collider, point));
  const mean = (of: (point: number[]) => number) => inside.reduce((sum, point) => sum + of(point), 0) / inside.length;
  const { area, x, y, inertia, measure } = massProperties(collider.geometry);
  expect([area / (inside.length * 0.03 ** 2), measure / area]).toEqual([expect.closeTo(1, 2), 1]);
  expect([x, y]).toEqual([
    expect.closeTo(
      mean((p) => p[0]),
      2,
    ),
    expect.closeTo(
      mean((p) => p[1]),
      2,
    ),
  ]);
  expect(inertia / mean((p) => (p[0] - x) ** 2 + (p[1] - y) ** 2)).toBeCloseTo(1, 2);
});

test('with no area a shape weighs by its length, and with no length by its points', () => {
  const rod = massProperties(
    polyline([
      [0, 0],
      [2, 0],
      [6, 0],
    ]).geometry,
  );
  expect(rod).toEqual({ area: 0, x: 3, y: 0, inertia: expect.closeTo(3, 12), measure: 6 });
  const dots = massProperties(compound([0, 4].map((x) => ({ shape: circle(0), position: [x, 0] }))).geometry);
  expect(dots).toEqual({ area: 0, x: 2, y: 0, inertia: 4, measure: 2 });
});
