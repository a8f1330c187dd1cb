import { expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  closestPoint,
  compound,
  contains,
  ellipse,
  polygon,
  polyline,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, rectangle, star } from '../../support/shapes2d.js';
import { pushAlong, rounded, slowDepth } from '../../support/twins2d.js';

test.each([false, true])(
  'the distance to a convex shape is signed, and leads back to the point (lattice: %s)',
  (isOnLattice) => {
    const random = seeded(51);
    for (let i = 0; i < 1500; i++) {
      const collider = randomConvex(random, { isOnLattice });
      const [x, y] = times(2, () => (isOnLattice ? random.int(-6, 6) / 4 : random.range(-2, 2)));
      const { distance, point, normal } = closestPoint(collider, [x, y]) ?? expect.fail('none');
      const dot = { points: [{ x, y }], radius: 0 };
      expect(distance).toBeCloseTo(-slowDepth(rounded(collider), dot), 10);
      expect(distance).toBeCloseTo(-pushAlong(rounded(collider), dot, normal), 10);
      expect(distance <= 0).toBe(contains(collider, [x, y]));
      expect(Math.hypot(point.x + distance * normal.x - x, point.y + distance * normal.y - y)).toBeLessThan(1e-12);
    }
  },
);

test('the boundary of a concave polygon is its rings, never a cut', () => {
  const random = seeded(52);
  for (let i = 0; i < 150; i++) {
    const rings = [star(random, random.pick([6, 40])), rectangle(-0.1, -0.1, 0.1, 0.1)];
    const pose = [random.pick([0, 1e5]), 0, random.range(0, 7)];
    const solid = at(polygon(rings[0], { holes: [rings[1]] }), ...pose);
    const rim = at(compound(rings.map((ring) => ({ shape: polyline([...ring, ring[0]]) }))), ...pose);
    for (const spot of times(10, () => [pose[0] + random.range(-2, 2), random.range(-2, 2)])) {
      const distance = closest(rim, at(circle(0), ...spot)).distance;
      expect(closestPoint(solid, spot)?.distance).toBeCloseTo(contains(solid, spot) ? -distance : distance, 8);
      expect(closestPoint(rim, spot)?.distance).toBeCloseTo(distance, 8);
    }
  }
});

test('among tiles it names the part with the nearest point, from inside, on a seam and from outside', () => {
  const tiles = at(compound(times(15, (i) => ({ shape: box(2, 2), position: [2 * (i % 5), 2 * Math.floor(i / 5)] }))));
  const top = { point: { x: 4, y: 5 }, normal: { x: 0, y: 1 }, part: 12 };
  for (const y of [2.5, 3, 5, 9]) expect(closestPoint(tiles, [4, y])).toEqual({ distance: y - 5, ...top });
  expect(closestPoint(tiles, [3, 3])).toMatchObject({ distance: -2, normal: top.normal });
  expect(closestPoint(tiles, [3, 5])).toMatchObject({ distance: 0, normal: top.normal });
});

test('on an ellipse the normal is the gradient', () => {
  for (const spot of [
    [3, 1],
    [1, 0.2],
    [-0.3, -4],
  ]) {
    const { point, normal } = closestPoint(at(ellipse(2, 1)), spot) ?? expect.fail('none');
    expect(Math.hypot(point.x / 2, point.y)).toBeCloseTo(1, 6);
    expect(Math.atan2(normal.y, normal.x)).toBeCloseTo(Math.atan2(point.y, point.x / 4), 4);
  }
});

test.each([box(4, 4), compound([-1, 1].map((x) => ({ shape: box(2, 4), position: [x, 0] })))])(
  'maxDistance limits the outside of a $type, and a miss leaves out alone',
  (shape) => {
    const options = { maxDistance: 1, out: {} };
    expect(closestPoint(at(shape), [2.8, 2.8], options)).toBeNull();
    expect(options.out).toEqual({});
    expect(closestPoint(at(shape), [3, 0], options)).toBe(options.out);
    expect(closestPoint(at(shape), [0.5, 0], options)?.distance).toBe(-1.5);
    expect(() => closestPoint(at(shape), [0, 0], { maxDistance: -1 })).toThrow(/closestPoint: maxDistance is -1/);
    expect(() => closestPoint(at(shape), [NaN, 0])).toThrow(/closestPoint: point.x is NaN/);
  },
);
