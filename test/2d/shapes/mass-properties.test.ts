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
  type Part,
  polygon,
  polyline,
  raycast,
  type Shape,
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

/** The slow twin: the union's chords along many vertical lines, from rays cast at each part alone. */
function scan(parts: Part[], lines: number) {
  const colliders = parts.map(({ shape, position, angle }) => new Collider(shape, { position, angle }));
  const { min, max } = new Collider(compound(parts)).bounds;
  const width = (max.x - min.x) / lines;
  let [area, momentX, momentY, polar] = [0, 0, 0, 0];
  for (const x of times(lines, (i) => min.x + (i + 0.5) * width)) {
    const chords = colliders
      .map((part) => [raycast(part, [x, -9], [0, 1])?.point.y ?? 0, raycast(part, [x, 9], [0, -1])?.point.y ?? 0])
      .filter(([low, high]) => low < high);
    let reached = -Infinity;
    for (const [start, high] of chords.sort((m, n) => m[0] - n[0])) {
      const low = Math.max(start, reached);
      if (high <= low) continue;
      reached = high;
      area += width * (high - low);
      momentX += width * (high - low) * x;
      momentY += (width * (high * high - low * low)) / 2;
      polar += width * ((high - low) * x * x + (high ** 3 - low ** 3) / 3);
    }
  }
  const [x, y] = [momentX / area, momentY / area];
  return [area, x, y, polar / area - x * x - y * y];
}

test('overlapping parts of every kind weigh as their union does', () => {
  const random = seeded(8);
  const size = () => random.pick([0.5, 1, random.range(0.2, 1.5)]);
  const kinds = [
    () => box(2 * size(), 2 * size()),
    () => circle(size()),
    () => capsule([-size(), 0], [size(), 0], size() / 2),
    () => hull(star(random), { radius: random.pick([0, size()]) }),
    () => ellipse(size(), size()),
  ];
  for (let i = 0; i < 40; i++) {
    // Whole places and one angle make flush, tangent and coincident boundaries.
    const place = () => (i & 1 ? random.pick([-1, 0, 1]) : random.range(-1, 1));
    const parts = times(2 + (i % 5), () => ({
      shape: random.pick(kinds)(),
      position: [place(), place()],
      angle: i & 1 ? 0 : random.range(0, 7),
    }));
    parts.push(parts[0]);
    const turned = compound([{ shape: compound(parts), angle: 0.4 }]);
    const [cos, sin] = [Math.cos(0.4), Math.sin(0.4)];
    const twins = parts.map(({ shape, position: [x, y], angle }) => ({
      shape,
      position: [cos * x - sin * y, sin * x + cos * y],
      angle: angle + 0.4,
    }));
    const { area, centroid, geometry } = turned;
    expect([area, centroid.x, centroid.y, massProperties(geometry).inertia]).toEqual(
      scan(twins, 2000).map((value) => expect.closeTo(value, 3)),
    );
  }
});

test.each([1e-6, 1, 1e6])('unions of polygons and round parts are exact, at a size of %d', (unit) => {
  const areaOf = (...parts: [Shape, number, number?][]) =>
    compound(parts.map(([shape, x, angle]) => ({ shape, position: [(x + 100) * unit, 0], angle }))).area / unit ** 2;
  const [disc, square] = [circle(unit), box(2 * unit, 2 * unit)];
  const pill = capsule([-unit, 0], [unit, 0], unit);
  expect(areaOf([square, 0], [square, 0, Math.PI / 4])).toBeCloseTo(16 - 8 * Math.SQRT2, 11);
  expect(areaOf([disc, 0], [disc, 1])).toBeCloseTo((4 * Math.PI) / 3 + Math.sqrt(3) / 2, 11);
  expect(areaOf([square, 0], [disc, 0], [disc, 1], [disc, 1 + 1e-14])).toBeCloseTo(4 + Math.PI / 2, 11);
  expect(areaOf([pill, 0], [pill, 1], [pill, 1, Math.PI], [disc, 2])).toBeCloseTo(6 + Math.PI, 11);
});

test.each([0.5, 0.01])('two crossed ellipses, %d as wide as long, have the area of the formula', (width) => {
  const { area } = compound([1, 1 + Math.PI / 2].map((angle) => ({ shape: ellipse(1, width), angle })));
  expect(area / (width * (2 * Math.PI - 4 * Math.atan(width)))).toBeCloseTo(1, 6);
});

test('the centroid of a symmetric shape is exactly its centre', () => {
  for (const shape of [box(3, 0.1), capsule([-1, 0], [1, 0], 0.3), compound([{ shape: circle(0.3) }])])
    expect(shape.centroid).toEqual({ x: 0, y: 0 });
});
