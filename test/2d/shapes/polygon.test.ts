import { expect, test } from 'vitest';
import { contains, OneshadowError, polygon, relate } from '../../../src/2d/index.js';
import { decompose } from '../../../src/2d/shapes/outline/decompose.js';
import { seeded, times } from '../../support/random.js';
import { at, rectangle, star } from '../../support/shapes2d.js';
import { isInside } from '../../support/twins2d.js';

const turn = (p: number[], q: number[], r: number[]) => (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
const edgesOf = (ring: number[][]) => ring.map((p, i) => [p, ring[(i + 1) % ring.length]]);
const cross = ([p, q]: number[][], [r, s]: number[][]) =>
  turn(p, q, r) * turn(p, q, s) < 0 && turn(r, s, p) * turn(r, s, q) < 0;

test('rings on a tiny lattice are filled even-odd by convex pieces, or refused for a true crossing', () => {
  const random = seeded(10);
  let filled = 0;
  for (let i = 0; i < 12_000; i++) {
    const rings = times(random.int(1, 3), () => times(random.int(1, 6), () => [random.int(0, 3), random.int(0, 3)]));
    let pieces: number[][][];
    try {
      const flat = decompose(rings.map((ring) => Float64Array.from(ring.flat())));
      pieces = flat.map((piece) => times(piece.length / 2, (k) => [piece[2 * k], piece[2 * k + 1]]));
    } catch (error) {
      const edges = rings.flatMap(edgesOf);
      expect([(error as OneshadowError).code, edges.some((e) => edges.some((f) => cross(e, f)))]).toEqual([
        'crossing-edges',
        true,
      ]);
      continue;
    }
    filled++;
    const corners = pieces.flat();
    const isWithin = ([p, q]: number[][], r: number[]) =>
      turn(p, q, r) === 0 && (r[0] - p[0]) * (r[0] - q[0]) + (r[1] - p[1]) * (r[1] - q[1]) < 0;
    const isConvex = pieces.every((piece) => edgesOf(piece).every(([p, q]) => piece.every((r) => turn(p, q, r) >= 0)));
    const hasJunction = pieces.flatMap(edgesOf).some((edge) => corners.some((r) => isWithin(edge, r)));
    const coversOnce = times(30, () => [random.range(0, 3), random.range(0, 3)]).every(
      ([x, y]) => pieces.filter((piece) => isInside([piece], x, y)).length === Number(isInside(rings, x, y)),
    );
    expect({ isConvex, hasJunction, coversOnce }, JSON.stringify(rings)).toEqual({
      isConvex: true,
      hasJunction: false,
      coversOnce: true,
    });
  }
  expect(filled).toBeGreaterThan(3000);
});

test('a star with a hole holds the points that the even-odd rule gives it', () => {
  const random = seeded(11);
  for (let i = 0; i < 40; i++) {
    const rings = [star(random, 60), star(random).map(([x, y]) => [x / 8, y / 8])];
    const collider = at(polygon(i % 2 ? rings[0] : rings[0].toReversed(), { holes: [rings[1]] }));
    const points = times(200, () => [random.range(-2, 2), random.range(-2, 2)]);
    expect(points.map((p) => contains(collider, p))).toEqual(points.map(([x, y]) => isInside(rings, x, y)));
  }
});

test('a spiral of 100,000 points keeps its area', () => {
  const arm = (width: number) =>
    times(50_000, (i) => [Math.cos, Math.sin].map((f) => (9 + i / 100 + width) * f(i / 100)));
  const points = [...arm(0), ...arm(3).reverse()];
  const area = Math.abs(edgesOf(points).reduce((sum, [p, q]) => sum + turn([0, 0], p, q), 0)) / 2;
  expect(polygon(points).area / area).toBeCloseTo(1, 9);
});

test('a repeated first point, doubled and collinear points and either winding change nothing', () => {
  const clean = [
    [0, 0],
    [4, 0],
    [4, 2],
    [2, 2],
    [2, 4],
    [0, 4],
  ];
  const messy = [
    [0, 0],
    [1, 0],
    [4, 0],
    [4, 0],
    [4, 2],
    [2, 2],
    [2, 4],
    [0, 4],
    [0, 0],
  ].reverse();
  for (const { area, centroid } of [polygon(clean), polygon(messy)]) {
    expect([area, centroid.x, centroid.y]).toEqual([12, expect.closeTo(5 / 3, 12), expect.closeTo(5 / 3, 12)]);
  }
});

test('an outline collapsed to a line is a segment', () => {
  const flat = at(
    polygon([
      [0, 0],
      [4, 4],
      [1, 1],
      [2, 2],
    ]),
  );
  expect([flat.shape.area, contains(flat, [3, 3]), contains(flat, [3, 2])]).toEqual([0, true, false]);
  expect(relate(flat, at(polygon([[4, 4]])))).toBe('touching');
});

test('crossing edges are named, with the place and a remedy', () => {
  expect(() =>
    polygon([
      [0, 0],
      [4, 2],
      [4, 0],
      [0, 2],
    ]),
  ).toThrow('polygon: edges 1 and 3 cross at (2, 1). Reorder the points, or use hull() for their convex hull.');
  expect(() => polygon(rectangle(0, 0, 4, 4), { holes: [rectangle(3, 1, 5, 2)] })).toThrow(
    'edges 2 and 1 of holes[0] cross at (4, 1)',
  );
});

test('a five-pointed star drawn in one stroke is refused, though it turns only one way', () => {
  expect(() => polygon(times(5, (i) => [Math.cos(0.8 * Math.PI * i), Math.sin(0.8 * Math.PI * i)]))).toThrow(
    OneshadowError,
  );
});

test('a hole outside the outline or inside another hole is refused', () => {
  expect(() => polygon(rectangle(0, 0, 4, 4), { holes: [rectangle(5, 1, 6, 2)] })).toThrow('outside the outline');
  expect(() => polygon(rectangle(0, 0, 9, 9), { holes: [rectangle(1, 1, 8, 8), rectangle(2, 2, 3, 3)] })).toThrow(
    'another hole',
  );
});

test('more than 100,000 points are refused', () => {
  expect(() => polygon(times(100_001, (i) => [i, i % 2]))).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
});
