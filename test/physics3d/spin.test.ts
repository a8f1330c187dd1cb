import { Matrix3 } from 'three';
import { expect, test } from 'vitest';
import { box, capsule, Collider, compound, cone, contains, cylinder, ellipsoid, hull } from '../../src/3d/index.js';
import { seeded, times } from '../support/random.js';
import { about, rotationOf, space, vector } from './space.js';

const WEIGHTLESS = [0, 0, 0];
const WEDGE = hull([
  [-1, -1, -1],
  [1, -0.5, -1],
  [0, 1, -0.5],
  [0.5, 0, 1],
  [-1, 0.5, 0.5],
]);
const HAMMER = compound([
  { shape: box(0.3, 1.4, 0.3), position: [0, -0.2, 0] },
  { shape: cylinder(0.2, 1), position: [0.2, 0.7, 0], rotation: about([1, 0, 1], Math.PI / 2) },
]);

function spinOf(body) {
  const local = vector(body.angularVelocity).applyQuaternion(rotationOf(body).invert());
  const momentum = local.clone().applyMatrix3(new Matrix3().fromArray(body.inertia));
  return { energy: momentum.dot(local) / 2, momentum: momentum.applyQuaternion(rotationOf(body)) };
}

test.each([
  ['a capsule', capsule([-0.4, -0.3, 0], [0.5, 0.4, 0.3], 0.45)],
  ['a cone', cone(0.9, 1)],
  ['an ellipsoid', ellipsoid(0.9, 0.5, 0.7)],
  ['a hull', WEDGE],
  ['a compound', HAMMER],
  ['a stretched cylinder', cylinder(0.5, 1), [1.8, 1.5, 1]],
])('the mass, centre and inertia of %s agree with counting points', (_, shape, scale = undefined) => {
  const [random, collider, count] = [seeded(3), new Collider(shape, { scale }), 36];
  const jittered = (i) =>
    [1, count, count * count].map((per) => (((Math.floor(i / per) % count) + random.range(0, 1)) * 2.2) / count - 1.1);
  const inside = times(count ** 3, jittered).filter((point) => contains(collider, point));
  const mean = (of) => inside.reduce((sum, point) => sum + of(point), 0) / inside.length;
  const center = times(3, (axis) => mean((point) => point[axis]));
  const moment = (i, j) => mean((point) => (point[i] - center[i]) * (point[j] - center[j]));
  const trace = moment(0, 0) + moment(1, 1) + moment(2, 2);

  const body = space().add(shape, [0, 0, 0], { scale });
  expect(body.mass / (inside.length * (2.2 / count) ** 3)).toBeCloseTo(1, 1);
  expect(vector(body.center).distanceTo(vector(center))).toBeLessThan(0.02);
  body.inertia.forEach((entry, i) => {
    const counted = (i % 4 ? 0 : trace) - moment(i % 3, Math.floor(i / 3));
    expect(Math.abs(entry / body.mass - counted)).toBeLessThan(0.03 * trace);
  });
});

test.each([
  ['least', [7, 0.05, 0.05], false],
  ['greatest', [0.05, 7, 0.05], false],
  ['middle', [0.05, 0.05, 7], true],
])(
  'a book spun about the axis of %s inertia turns over only if that is the middle one',
  (_, angularVelocity, flips) => {
    const { add, run } = space(WEIGHTLESS);
    const book = add(box(0.3, 0.04, 0.2), [0, 0, 0], { angularVelocity });
    const axis = vector(angularVelocity).normalize();
    const least = Math.min(...run(5, () => axis.clone().applyQuaternion(rotationOf(book)).dot(axis)));
    expect(least).toBeCloseTo(flips ? -1 : 1, 1);
  },
);

test.each([2, 12, 40])(
  'any shape spun at %f radians a second keeps its angular momentum and gains no energy',
  (rate) => {
    for (const shape of [box(1, 0.1, 0.6), WEDGE, HAMMER, capsule([0, -1, 0], [0, 1, 0], 0.05)]) {
      const { add, run } = space(WEIGHTLESS);
      const body = add(shape, [0, 0, 0], {
        angularVelocity: vector([1, 2, 3]).setLength(rate),
        rotation: about([3, 1, 0], 1),
      });
      const first = spinOf(body);
      const frames = run(4, () => spinOf(body));
      expect(Math.max(...frames.map(({ energy }) => energy)) / first.energy).toBeLessThan(1.005);
      expect(frames.at(-1).momentum.distanceTo(first.momentum) / first.momentum.length()).toBeLessThan(0.05);
    }
  },
);

test('a collision of tumbling bodies keeps momentum and angular momentum', () => {
  const { add, run } = space(WEIGHTLESS);
  const bodies = [
    add(WEDGE, [-2, 0.2, 0], { velocity: [4, 0, 0], angularVelocity: [0, 1, 2], restitution: 0.5 }),
    add(HAMMER, [1, 0, 0.1], { velocity: [-1, 0, 0], angularVelocity: [1, 0, 0], density: 5 }),
  ];
  const momentumOf = (body) => vector(body.velocity).multiplyScalar(body.mass);
  const totals = () =>
    [momentumOf, (body) => vector(body.center).cross(momentumOf(body)).add(spinOf(body).momentum)].map((of) =>
      of(bodies[0]).add(of(bodies[1])),
    );
  const before = totals();
  run(1.5);
  expect(bodies[1].velocity.x).toBeGreaterThan(0);
  expect(totals()[0].distanceTo(before[0])).toBeLessThan(1e-9);
  expect(totals()[1].distanceTo(before[1]) / before[1].length()).toBeLessThan(0.03);
});
