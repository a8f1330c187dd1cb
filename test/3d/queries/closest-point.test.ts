import { expect, test } from 'vitest';
import {
  box,
  closest,
  closestPoint,
  compound,
  cone,
  contains,
  cylinder,
  ellipsoid,
  penetration,
  sphere,
} from '../../../src/3d/index.js';
import { cube, solid, surface } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';
import { anywhere, at, direction, distance, plus, randomShape, triple } from '../../support/solids.js';

test('the distance is that of closest outside and of penetration inside, along the normal from a point of the boundary', () => {
  const random = seeded(1);
  let inside = 0;
  for (let i = 0; i < 500; i++) {
    const isCurved = i % 4 === 0;
    const collider = anywhere(
      random,
      isCurved ? random.pick([cone, cylinder, ellipsoid])(0.7, 1, 0.5) : randomShape(random),
      0.2,
    );
    const point = times(3, () => random.range(-0.7, 0.7));
    const [found, dot] = [closestPoint(collider, point), at(sphere(0), point)];
    expect(found.distance).toBeCloseTo(-(penetration(collider, dot)?.depth ?? -closest(collider, dot).distance), 8);
    expect(distance(plus(triple(found.point), triple(found.normal), found.distance), point)).toBeLessThan(1e-12);
    const [onSurface, beyond] = [0, 1].map((k) =>
      closestPoint(collider, plus(triple(found.point), triple(found.normal), k)),
    );
    expect(Math.abs(onSurface.distance) + Math.abs(beyond.distance - 1)).toBeLessThan(isCurved ? 1e-6 : 1e-9);
    inside += +(found.distance < 0);
  }
  expect(inside).toBeGreaterThan(50);
});

test('the sign is exact for points within rounding of the boundary', () => {
  const random = seeded(2);
  const signs = new Set();
  for (let i = 0; i < 200; i++) {
    const collider = anywhere(random, randomShape(random));
    const { point } = closestPoint(collider, direction(random));
    const sign = Math.sign(closestPoint(collider, point).distance);
    expect(sign <= 0).toBe(contains(collider, point));
    signs.add(sign);
  }
  expect(signs.has(1) && signs.has(-1)).toBe(true);
});

test('maxDistance holds outside only, and includes its own end', () => {
  const crate = at(box(4, 4, 4));
  expect(closestPoint(crate, [5, 0, 0], { maxDistance: 2.9 })).toBeNull();
  expect(closestPoint(crate, [5, 0, 0], { maxDistance: 3 })).toEqual({
    distance: 3,
    point: { x: 2, y: 0, z: 0 },
    normal: { x: 1, y: 0, z: 0 },
    part: 0,
  });
  expect(closestPoint(crate, [0, -0.5, 0], { maxDistance: 0 }).distance).toBe(-1.5);
  expect(() => closestPoint(crate, [5, 0, 0], { maxDistance: -1 })).toThrow('closestPoint: maxDistance');
  expect(() => closestPoint(crate, [5, 0])).toThrow('closestPoint: point.z');
});

test('a solid mesh has an inside and a surface has none, and a cut between parts is no boundary', () => {
  expect(closestPoint(solid(cube()), [0.3, 0.1, 0]).distance).toBeCloseTo(-0.2, 9);
  expect(closestPoint(surface(cube()), [0.3, 0.1, 0]).distance).toBeCloseTo(0.2, 9);
  expect(closestPoint(surface(cube()), [3, 0.1, 0], { maxDistance: 2 })).toBeNull();
  const wall = at(compound([-1, 1].map((x) => ({ shape: box(2, 2, 4), position: [x, 0, 0] }))));
  const out = {};
  expect(closestPoint(wall, [0.1, 0.5, 0], { out })).toBe(out);
  expect(out).toMatchObject({ distance: expect.closeTo(-0.5, 8), normal: { y: 1 }, part: 1 });
});
