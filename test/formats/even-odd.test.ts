import { expect, test } from 'vitest';
import { Collider, contains } from '../../src/2d/index.js';
import { Totals } from '../../src/formats/limits.js';
import { importPolygon } from '../../src/formats/level/outline.js';
import { seeded, times } from '../support/random.js';

function isInside(rings, x: number, y: number) {
  const crosses = ([x0, y0], [x1, y1]) => y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  return (
    rings.flatMap((ring) => ring.filter((point, i) => crosses(point, ring[(i + 1) % ring.length]))).length % 2 === 1
  );
}

test('any rings at all are filled where a ray crosses them an odd number of times', () => {
  const random = seeded(4);
  let faulty = 0;
  for (let round = 0; round < 300; round++) {
    // On a small lattice, edges overlap, stand upright and cross at corners.
    const [size, far] = [random.pick([3, 6, 1000]), random.pick([0, 0, 1e6])];
    const point = () => [far + random.int(0, size) * 0.1, random.int(0, size) * 0.1] as const;
    const rings = times(random.int(1, 2), () => times(random.int(4, 16), point));
    const faults = [];
    const collider = new Collider(importPolygon(rings, faults, new Totals()));
    faulty += faults.length;
    for (let i = 0; i < 60; i++) {
      const [x, y] = [far + random.range(0, size / 10), random.range(0, size / 10)];
      expect(contains(collider, [x, y]), JSON.stringify(rings)).toBe(isInside(rings, x, y));
    }
  }
  expect(faulty).toBeGreaterThan(250);
});

test('a scribble with too many crossings to fill is refused', () => {
  const random = seeded(5);
  const scribble = times(3000, () => [random.range(0, 1), random.range(0, 1)] as const);
  expect(() => importPolygon([scribble], [], new Totals())).toThrow('too tangled');
});
