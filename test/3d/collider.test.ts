import { writeAabb, writeFacing } from '../../src/3d/placement.js';
import { expect, test } from 'vitest';
import { box as rectangle } from '../../src/2d/index.js';
import { box, Collider, intersects, segment, sphere } from '../../src/3d/index.js';
import { seeded } from '../support/random.js';
import { about, anywhere, at, direction, distance, randomShape, scaled, triple } from '../support/solids.js';

const tip = (rotation) => triple(at(segment([0, 0, 0], [1, 2, 3]), [0, 0, 0], rotation).vertices()[1]);

test('quarter turns are exact, and right-handed', () => {
  expect(tip(about([0, 0, 1], Math.PI / 2))).toEqual([-2, 1, 3]);
  expect(tip(about([1, 0, 0], (3 * Math.PI) / 2))).toEqual([1, 3, -2]);
  expect(tip(about([0, 1, 0], Math.PI))).toEqual([-1, 2, -3]);
  expect(tip(about([1, 1, 1], (2 * Math.PI) / 3))).toEqual([3, 1, 2]);
  expect(tip(about([0, 1, 0], 0.7))[1]).toBe(2);
});

test('a quaternion of any length is normalised, and reading it back loses nothing', () => {
  const random = seeded(1);
  for (let i = 0; i < 200; i++) {
    const turn = direction(random, 4);
    const long = scaled(turn, random.pick([3, 1e-300, 1e300]));
    expect(distance(tip(long), tip(turn))).toBeLessThan(1e-14);
    expect(tip(at(sphere(1), [0, 0, 0], long).rotation)).toEqual(tip(long));
  }
});

test.each([
  [[0, 0, 0, 0], 'out-of-range', /rotation is \(0, 0, 0, 0\)/],
  [{ x: 0, y: NaN, z: 0, w: 1 }, 'not-finite', /rotation\.y is NaN/],
  [[0, 0, 0, Infinity], 'not-finite', /rotation\.w is Infinity/],
  [{ x: 0, y: 1, z: 0 }, 'invalid-argument', /rotation\.w is undefined\. Pass a quaternion/],
  [0.5, 'invalid-argument', /Pass a quaternion/],
])('the rotation %j is refused, and the collider stays as it was', (rotation, code, message) => {
  const collider = at(box(1, 1, 1), [0, 0, 0], [0, 1, 0, 0]);
  expect(() => collider.setRotation(rotation)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
  expect(collider.rotation).toEqual({ x: 0, y: 1, z: 0, w: 0 });
});

test('what belongs to 2D is refused', () => {
  expect(() => new Collider(rectangle(1, 1))).toThrow(/a 3D shape/);
  expect(() => new Collider(sphere(1), { angle: 1 })).toThrow(/Pass rotation/);
  expect(() => at(sphere(1)).setPosition(1, 2)).toThrow(/setPosition: z is undefined/);
  expect(() => intersects(at(sphere(1)), sphere(1))).toThrow(/b is an object\. Pass a 3D Collider/);
});

test('a round shape takes an even scale, mirrored or not, and refuses any other', () => {
  const ball = at(sphere(1)).setScale(2, -2, 2);
  expect(() => ball.setScale(1, 2, 1)).toThrow(/uneven/);
  expect([ball.radius, ball.scale]).toEqual([2, { x: 2, y: -2, z: 2 }]);
});

test('bounds are tight, and the box for the broad phase holds them', () => {
  const random = seeded(2);
  const loose = new Float64Array(6);
  for (let i = 0; i < 200; i++) {
    const collider = anywhere(random, randomShape(random), random.pick([1, 1e9])).setScale(random.range(-3, 3));
    const { min, max } = collider.bounds;
    writeAabb(collider, loose, 0);
    [...'xyz'].forEach((axis, k) => {
      const values = collider.vertices().map((vertex) => vertex[axis]);
      expect([min[axis], max[axis]]).toEqual([
        Math.min(...values) - collider.radius,
        Math.max(...values) + collider.radius,
      ]);
      expect(loose[k] <= min[axis] && loose[3 + k] >= max[axis]).toBe(true);
    });
  }
});

test('the way that a platform faces turns and mirrors with it', () => {
  const facing = { x: 0, y: 0, z: 0 };
  const platform = new Collider(box(1, 1, 1), {
    oneWay: [0, 5, 0],
    scale: [2, -1, 1],
    rotation: about([0, 0, 1], Math.PI / 2),
  });
  writeFacing(platform, facing);
  expect(distance(triple(facing), [1, 0, 0])).toBe(0);
});
