import { expect, test } from 'vitest';
import { closestPoint, Collider, compound, contains, polygon, type Shape, trace } from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { rectangle } from '../../support/shapes2d.js';

function image(width: number, height: number, alphaAt: (x: number, y: number) => number | boolean) {
  const alphas = times(width * height, (i) => alphaAt(i % width, Math.floor(i / width)));
  return {
    width,
    height,
    data: Uint8ClampedArray.from(alphas.flatMap((alpha) => [9, 9, 9, alpha === true ? 255 : +alpha])),
  };
}

const islandsOf = ({ definition }: Shape): (readonly (readonly number[])[])[][] =>
  definition.type === 'compound'
    ? definition.parts.flatMap(({ shape }) => islandsOf(shape))
    : definition.type === 'polygon'
      ? [[definition.points, ...definition.holes]]
      : [];
const cornerCount = (shape: Shape) => islandsOf(shape).flat(2).length;

test.each([
  [1, 1],
  [10, 1],
  [2, 2],
  [30, 17],
])('a block of %d by %d pixels gives its four corners', (width, height) => {
  const shape = trace(image(width + 3, height + 1, (x, y) => x >= 3 && y >= 1));
  expect(islandsOf(shape)[0][0].toSorted()).toEqual(rectangle(3, 1, width + 3, height + 1).sort());
});

test('a ring, a dot in its hole and a dot beside it keep the hole and the islands, in few corners', () => {
  const shape = trace(
    image(
      96,
      64,
      (x, y) =>
        Math.abs(Math.hypot(x - 32, y - 32) - 20) < 7 ||
        Math.hypot(x - 32, y - 32) < 4 ||
        Math.hypot(x - 80, y - 12) < 5,
    ),
  );
  expect(islandsOf(shape).map((rings) => rings.length)).toEqual([2, 1, 1]);
  expect(cornerCount(shape)).toBeLessThan(45);
});

test('a diagonal line of single pixels is one island of few corners', () => {
  const shape = trace(image(40, 40, (x, y) => x === y));
  expect(shape.type).toBe('polygon');
  expect(cornerCount(shape)).toBeLessThan(9);
});

test.each([0, 0.3, 1, 2.5])('on noise and blobs, each boundary is within %d of the other', (tolerance) => {
  const random = seeded(71);
  for (let i = 0; i < 10; i++) {
    const [a, b, noise] = [random.range(0.2, 0.7), random.range(0.2, 0.7), random.pick([0, 0.7, 9])];
    const solid = times(22, (y) =>
      times(26, (x) => Math.sin(a * x + y / 5) + Math.cos(b * y) + random.range(-noise, noise) > 0),
    );
    const pixels = solid.flatMap((row, y) =>
      row.flatMap((isSolid, x) => (isSolid ? [{ shape: polygon(rectangle(x, y, x + 1, y + 1)) }] : [])),
    );
    const exact = new Collider(compound(pixels));
    const traced = new Collider(
      trace(
        image(26, 22, (x, y) => solid[y][x]),
        { tolerance },
      ),
    );
    const rings = islandsOf(traced.shape).flat();
    const edges = rings.flatMap((ring) => ring.map((p, k) => [p, ring[(k + 1) % ring.length]]));
    const away = (collider: Collider, point: number[]) => Math.abs(closestPoint(collider, point)?.distance ?? NaN);
    const along = edges.flatMap(([p, q]) =>
      [0, 0.3, 0.5].map((t) => away(exact, [p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])])),
    );
    const lattice = times(27 * 23, (k) => [k % 27, Math.floor(k / 27)]);
    const back = lattice.filter((point) => away(exact, point) === 0).map((point) => away(traced, point));
    expect(Math.max(...along, ...back)).toBeLessThanOrEqual(tolerance + 1e-9);
    const clear = lattice.map(([x, y]) => [x + 0.5, y + 0.5]).filter((point) => away(exact, point) > tolerance);
    expect(clear.map((point) => contains(traced, point))).toEqual(clear.map((point) => contains(exact, point)));
  }
});

test('the threshold is the least alpha that counts', () => {
  const ramp = image(4, 1, (x) => [0, 127, 128, 255][x]);
  expect([undefined, 127, 255].map((threshold) => trace(ramp, { threshold }).area)).toEqual([2, 3, 1]);
});

test('bad input is named', () => {
  const dot = image(1, 1, () => true);
  expect(() => trace(image(2, 2, () => false))).toThrow(/no pixel has an alpha of 128 or more/);
  expect(() => trace({ ...dot, width: 2 })).toThrow(/image.data.length is 4. Pass 8 numbers/);
  expect(() => trace({ width: 1, height: 1 } as never)).toThrow(/image.data is undefined/);
  expect(() => trace({ ...dot, height: 1e9 })).toThrow(/past the limit/);
  expect(() => trace(dot, { tolerance: -1 })).toThrow(/tolerance is -1/);
  expect(() => trace(dot, { threshold: 256 })).toThrow(/threshold is 256/);
  expect(() => trace(dot, { treshold: 1 } as never)).toThrow(/Did you mean "threshold"/);
});
