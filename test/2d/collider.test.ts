import { writeAabb } from '../../src/2d/placement.js';
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  Collider,
  compound,
  contains,
  encloses,
  hull,
  intersects,
  polygon,
  segment,
} from '../../src/2d/index.js';
import { seeded, times } from '../support/random.js';
import { at, randomConvex, rectangle } from '../support/shapes2d.js';
import { rounded, slowDepth } from '../support/twins2d.js';

test('vertices are scaled, turned and moved in that order, and quarter turns are exact', () => {
  const collider = new Collider(segment([1, 0], [1, 2]), { position: [10, 20], angle: Math.PI / 2, scale: [-3, 1] });
  expect(collider.vertices()).toEqual([
    { x: 10, y: 17 },
    { x: 8, y: 17 },
  ]);
});

test('bounds are tight, and the cheap box holds them', () => {
  const random = seeded(13);
  for (let i = 0; i < 500; i++) {
    const collider = randomConvex(random);
    const { points, radius } = rounded(collider);
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const { min, max } = collider.bounds;
    expect([min.x, min.y]).toEqual([Math.min(...xs) - radius, Math.min(...ys) - radius]);
    expect([max.x, max.y]).toEqual([Math.max(...xs) + radius, Math.max(...ys) + radius]);
    const cheap = new Float64Array(4);
    writeAabb(collider, cheap, 0);
    expect(Math.min(min.x - cheap[0], min.y - cheap[1], cheap[2] - max.x, cheap[3] - max.y)).toBeGreaterThanOrEqual(0);
  }
});

test('inputs are copied and read-backs are snapshots', () => {
  const [points, position] = [rectangle(0, 0, 1, 1), { x: 5, y: 5 }];
  const collider = new Collider(polygon(points), { position });
  points[0][0] = position.x = collider.position.x = collider.vertices()[0].x = 99;
  expect(collider.bounds).toEqual({ min: { x: 5, y: 5 }, max: { x: 6, y: 6 } });
});

test.each([
  ['not-finite', 'setPosition: y is NaN', (c) => c.setPosition(1, NaN)],
  ['not-finite', 'angle is Infinity', (c) => c.setAngle(Infinity)],
  ['limit-exceeded', 'past the limit of 1e15', (c) => c.setPosition(2e15, 0)],
  ['invalid-argument', 'x is "3"', (c) => c.setPosition('3', 0)],
  ['invalid-shape', 'is uneven', (c) => c.setScale(1, 2)],
  ['invalid-argument', 'a 2D shape', (c) => c.setShape({})],
  ['invalid-argument', '32 bits', (c) => (c.mask = 0.5)],
  ['out-of-range', 'oneWay is (0, 0)', (c) => (c.oneWay = [0, 0])],
  ['out-of-range', 'box: width is -1', () => box(-1, 1)],
  [
    'not-finite',
    'points[1].y',
    () =>
      hull([
        [0, 0],
        [1, NaN],
      ]),
  ],
  ['invalid-argument', 'hull: options is 2', () => hull([[0, 0]], 2 as never)],
  ['invalid-argument', 'options is an array of 2', () => new Collider(box(1, 1), [3, 4] as never)],
  ['invalid-argument', 'parts[0].scale', () => compound([{ shape: box(1, 1), scale: 2 } as never])],
  ['invalid-argument', 'a 2D Collider', (c) => intersects(c, circle(1) as never)],
])('a refusal (%s: %s) leaves the collider as it was', (code, text, misuse) => {
  const collider = at(circle(1), 2, 3, 0.5);
  const state = () => [
    collider.position,
    collider.angle,
    collider.scale,
    collider.shape,
    collider.mask,
    collider.oneWay,
  ];
  const before = state();
  expect(() => misuse(collider)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(text) }));
  expect(state()).toEqual(before);
});

test('areas and centroids have their closed forms', () => {
  expect(capsule([0, 0], [4, 0], 1).area).toBeCloseTo(8 + Math.PI, 12);
  expect(capsule([0, 0], [4, 0], 1).centroid).toEqual({ x: expect.closeTo(2, 12), y: 0 });
  const dumbbell = compound([{ shape: box(2, 2) }, { shape: box(1, 1), position: [10, 0], angle: 1 }]);
  expect([dumbbell.area, dumbbell.centroid.x]).toEqual([expect.closeTo(5, 13), expect.closeTo(2, 13)]);
});

test('a rounded hull has the centroid of the points that it contains', () => {
  const collider = at(
    hull(
      [
        [0, 0],
        [3, 0],
        [0, 1],
      ],
      { radius: 1 },
    ),
  );
  const inside = times(90_000, (i) => [((i % 300) + 0.5) / 60 - 1, (Math.floor(i / 300) + 0.5) / 60 - 1]).filter((p) =>
    contains(collider, p),
  );
  const mean = (axis: number) => expect.closeTo(inside.reduce((sum, p) => sum + p[axis], 0) / inside.length, 2);
  expect(collider.shape.centroid).toEqual({ x: mean(0), y: mean(1) });
});

test('a convex shape encloses another when it holds the disc at each of its corners', () => {
  const random = seeded(14);
  const seen = times(1000, () => {
    const [outer, inner] = [randomConvex(random, { size: 4 }), randomConvex(random, { size: 0.5 })];
    const holds = inner
      .vertices()
      .every((point) => slowDepth(rounded(outer), { points: [point], radius: 0 }) >= inner.radius);
    expect(encloses(outer, inner)).toBe(holds);
    return holds;
  });
  expect(seen).toContain(true);
});

test('a misspelt option of a shape is refused, with the right spelling', () => {
  const points = [
    [0, 0],
    [1, 0],
    [0, 1],
  ];
  expect(() => hull(points, { raduis: 1 } as never)).toThrow(/Did you mean "radius"/);
  expect(() => polygon(points, { hole: [] } as never)).toThrow(/Did you mean "holes"/);
  expect(() => compound([{ shape: box(1, 1), postion: [1, 0] } as never])).toThrow(/Did you mean "position"/);
  expect(() => compound([{ shape: box(1, 1), rotation: 1 } as never])).toThrow(/rotation/);
});
