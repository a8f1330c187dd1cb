import { expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  compound,
  contains,
  ellipse,
  hull,
  polygon,
  polyline,
  segment,
} from '../../src/2d/index.js';
import { Body, DistanceJoint, HingeJoint } from '../../src/physics2d/index.js';
import { seeded, times } from '../support/random.js';
import { at, randomConvex, star } from '../support/shapes2d.js';
import { CRATE, energy, scene, SPACE, speed, STATIC, sum, x, y } from './scene.js';

/** The mean time between rising zero crossings of a signal sampled at 60 Hz. */
function period(samples: number[]) {
  const crossings = samples.flatMap((value, i) =>
    value < 0 && samples[i + 1] >= 0 ? [i + value / (value - samples[i + 1])] : [],
  );
  return (crossings[crossings.length - 1] - crossings[0]) / (crossings.length - 1) / 60;
}

test.each([
  ['disc', circle(2), 4 * Math.PI, 2],
  ['box', box(2, 4), 8, 20 / 12],
  ['rod', segment([1, 1], [4, 5]), 5, 25 / 12],
  [
    'bent wire',
    polyline([
      [0, 1],
      [0, 0],
      [1, 0],
    ]),
    2,
    5 / 24,
  ],
  ['ellipse', ellipse(2, 1), 2 * Math.PI, 5 / 4],
  ['dumbbell', compound([-2, 2].map((side) => ({ shape: circle(1), position: [side, 0] }))), 2 * Math.PI, 4.5],
])('a %s has the mass and inertia of the textbooks', (_, shape, amount, inertia) => {
  const body = new Body(at(shape), { density: 3 });
  expect(body.mass / (3 * amount)).toBeCloseTo(1, 5);
  expect(body.inertia / body.mass).toBeCloseTo(inertia, 5);
});

test('mass, centre and inertia agree with counting points on a grid', () => {
  const random = seeded(1);
  const shapes = [
    capsule([0, 1], [2, 0], 0.7),
    hull(
      [
        [0, 0],
        [2, 0],
        [0, 1],
      ],
      { radius: 0.6 },
    ),
    polygon(star(random)),
  ];
  for (const shape of shapes) {
    const collider = at(shape, 1, 0, 0.4).setScale(-1, 1);
    const inside = times(200 * 200, (i) => [(i % 200) / 25 - 3, Math.floor(i / 200) / 25 - 4]).filter((p) =>
      contains(collider, p),
    );
    const { mass, center, inertia } = new Body(collider);
    expect(inside.length / 625 / mass).toBeCloseTo(1, 1.7);
    expect(sum(inside.map(([u]) => u)) / inside.length).toBeCloseTo(center.x, 1.7);
    expect(sum(inside.map(([u, v]) => (u - center.x) ** 2 + (v - center.y) ** 2)) / 625 / inertia).toBeCloseTo(1, 1.5);
  }
});

test('a throw follows a parabola, and an off-centre shape spins about its centre of mass', () => {
  const { add, run } = scene();
  const body = add(
    hull([
      [2, 0],
      [5, 0],
      [2, 3],
    ]),
    0,
    0,
    { velocity: [3, 10], angularVelocity: 7 },
  );
  run(2);
  expect(body.center.x).toBeCloseTo(9, 9);
  expect(body.center.y).toBeCloseTo(1, 1);
  expect([body.velocity.y, body.collider.angle]).toEqual([expect.closeTo(-10, 9), expect.closeTo(14, 9)]);
});

test('forces last one step, impulses act at once, and damping fades exponentially', () => {
  const { add, run } = scene(SPACE);
  const body = add(CRATE, 0, 0, { mass: 2 }).applyForce([120, 0], [0, 1]);
  run(1);
  expect([body.velocity.x, body.angularVelocity]).toEqual([expect.closeTo(1, 9), expect.closeTo(-6, 9)]);
  body.applyImpulse([2, 0]).applyAngularImpulse(3);
  Object.assign(body, { linearDamping: 1, angularDamping: 2 });
  run(1);
  expect([body.velocity.x, body.angularVelocity]).toEqual([
    expect.closeTo(2 / Math.E, 2),
    expect.closeTo(3 / Math.E ** 2, 2),
  ]);
});

test.each([0, 0.5, 1])('a head-on collision with restitution %f ends at the speeds of the textbooks', (restitution) => {
  for (const start of [0.5, 4, 300]) {
    const { add, run } = scene(SPACE);
    const a = add(circle(0.5), 0, 0, { mass: 1, velocity: [start, 0], restitution });
    const b = add(circle(0.5), 1.3, 0, { mass: 3 });
    run(1);
    expect(a.velocity.x / start).toBeCloseTo((1 - 3 * restitution) / 4, 4);
    expect(b.velocity.x / start).toBeCloseTo((1 + restitution) / 4, 4);
  }
});

test('collisions of any shapes keep momentum and angular momentum, and gain no energy', () => {
  let collisions = 0;
  const random = seeded(2);
  for (let i = 0; i < 150; i++) {
    const { add, run } = scene(SPACE);
    const options = () => ({
      angularVelocity: random.range(-3, 3),
      angle: random.range(0, 7),
      restitution: random.pick([0, 0.5]),
      mass: random.range(1, 5),
    });
    const bodies = [-1, 1].map((side) =>
      add(randomConvex(random).shape, 3 * side, 0, { ...options(), velocity: [-side * random.range(2, 9), 0] }),
    );
    if (bodies.some((body) => body.collider.shape.area < 0.05)) continue;
    collisions++;
    const momentum = () => sum(bodies.map(({ mass, velocity }) => mass * velocity.x));
    const spin = () =>
      sum(
        bodies.map(
          ({ mass, center, velocity, inertia, angularVelocity }) =>
            inertia * angularVelocity + mass * (center.x * velocity.y - center.y * velocity.x),
        ),
      );
    const before = { momentum: momentum(), spin: spin(), energy: energy(bodies, 0) };
    const [first, second] = bodies.map(({ velocity }) => velocity.x);
    run(1.5);
    expect(momentum()).toBeCloseTo(before.momentum, 8);
    // Lever arms are fixed for a step, so they are out by as much as the bodies slide in one.
    const impulse = bodies[0].mass * Math.hypot(bodies[0].velocity.x - first, bodies[0].velocity.y);
    expect(Math.abs(spin() - before.spin)).toBeLessThan((impulse * (first - second)) / 60 + 1e-9);
    expect(energy(bodies, 0)).toBeLessThan(before.energy * 1.001);
  }
  expect(collisions).toBeGreaterThan(30);
});

test.each([0, 0.01, 0.3])("a blow runs through Newton's cradle with gaps of %f", (gap) => {
  const { add, run } = scene(SPACE);
  const balls = times(4, (i) =>
    add(circle(0.5), i ? i * (1 + gap) : -0.5, 0, { restitution: 1, velocity: [i ? 0 : 5, 0] }),
  );
  run(1);
  expect(balls.map(({ velocity }) => velocity.x)).toEqual([0, 0, 0, 5].map((value) => expect.closeTo(value, 1)));
});

test('a perfect ball keeps its height and never gains any', () => {
  const { add, run, ground } = scene();
  ground();
  const ball = add(circle(0.5), 0, 5.5, { restitution: 1 });
  const heights = run(20, () => y(ball));
  expect(Math.max(...heights)).toBeLessThan(5.5 + 1e-5);
  expect(Math.max(...heights.slice(-130))).toBeGreaterThan(5.3);
});

test('a bouncy ball comes to rest', () => {
  const { add, run, ground } = scene();
  ground();
  const ball = add(circle(0.5), 0, 2, { restitution: 0.8 });
  run(8);
  expect(speed(ball)).toBeLessThan(1e-9);
});

test('a disc rolls down a slope at two thirds of the pace of sliding', () => {
  const { add, run } = scene();
  add(box(400, 2), 0, 0, { ...STATIC, angle: 0.3 });
  const disc = add(circle(0.5), -1.5 * Math.sin(0.3), 1.5 * Math.cos(0.3));
  run(4);
  expect(speed(disc) / ((2 / 3) * 40 * Math.sin(0.3))).toBeCloseTo(1, 2.5);
  expect((0.5 * disc.angularVelocity) / speed(disc)).toBeCloseTo(1, 2.5);
});

test('friction is the geometric mean, and stops a crate in v² / 2μg', () => {
  const { add, run, ground } = scene();
  ground({ friction: 0.8 });
  const crate = add(CRATE, 0, 0.5, { friction: 0.2, velocity: [6, 0] });
  run(3);
  expect(x(crate)).toBeCloseTo(4.5, 1.5);
  expect(speed(crate)).toBeLessThan(1e-9);
});

test('a crate held by friction does not creep', () => {
  const { add, run } = scene();
  add(box(400, 2), 0, 0, { ...STATIC, angle: 0.5 });
  const crate = add(CRATE, -1.5 * Math.sin(0.5), 1.5 * Math.cos(0.5), { angle: 0.5 });
  run(1);
  const start = x(crate);
  run(30);
  expect(x(crate)).toBeCloseTo(start, 9);
});

test('a pendulum has the period of its length, and keeps its swing', () => {
  const { simulation, add, run } = scene();
  const bob = add(circle(0.1), 2 * Math.sin(0.1), -2 * Math.cos(0.1));
  simulation.add(new DistanceJoint(null, bob, { anchorA: [0, 0] }));
  const samples = run(30, () => x(bob));
  expect(period(samples) / (2 * Math.PI * Math.sqrt(0.2) * (1 + 0.01 / 16))).toBeCloseTo(1, 3);
  expect(Math.max(...samples.slice(-200)) / (2 * Math.sin(0.1))).toBeCloseTo(1, 2);
});

test('a hinged rod has the period of its inertia', () => {
  const { simulation, add, run } = scene();
  const rod = add(segment([0, 0], [0, -3]), 0, 0, { angle: 0.05 });
  simulation.add(new HingeJoint(null, rod, { anchor: [0, 0] }));
  expect(period(run(20, () => rod.collider.angle)) / (2 * Math.PI * Math.sqrt(0.2))).toBeCloseTo(1, 3);
});

test('a pendulum let go from level never rises above it', () => {
  const { simulation, add, run } = scene();
  const bob = add(circle(0.2), 2, 0);
  simulation.add(new HingeJoint(null, bob, { anchor: [0, 0] }));
  const heights = run(20, () => y(bob));
  expect(Math.max(...heights)).toBeLessThan(1e-3);
  expect(Math.max(...heights.slice(-200))).toBeGreaterThan(-0.15);
});

test('a spring swings at its frequency, whatever the mass', () => {
  for (const mass of [0.1, 50]) {
    const { simulation, add, run } = scene(SPACE);
    const weight = add(CRATE, 3.5, 0, { mass });
    simulation.add(new DistanceJoint(null, weight, { anchorA: [0, 0], length: 3, hertz: 2 }));
    expect(period(run(5, () => x(weight) - 3))).toBeCloseTo(0.5, 3);
  }
});

test('a falling heap never has more energy than it began with, and comes to rest', () => {
  const random = seeded(3);
  const { add, run, ground } = scene();
  ground();
  for (const side of [-4, 4]) add(box(1, 40), side, 20, STATIC);
  const shape = () =>
    random.pick([
      CRATE,
      box(0.9, 0.3),
      hull([
        [0, 0.5],
        [0.5, -0.3],
        [-0.4, -0.4],
      ]),
    ]);
  const bodies = times(50, (i) =>
    add(shape(), (i % 5) * 1.3 - 2.6 + random.range(0, 0.1), 1 + 1.5 * Math.floor(i / 5), { restitution: 0.3 }),
  );
  const energies = [energy(bodies), ...run(8, () => energy(bodies))];
  for (let i = 1; i < energies.length; i++) expect(energies[i]).toBeLessThan(energies[i - 1] + 1e-3 * energies[0]);
  expect(Math.max(...energies)).toBe(energies[0]);
  expect(Math.max(...bodies.map(speed))).toBeLessThan(1e-4);
});

test('bodies that start inside each other part without being thrown', () => {
  const { add, run } = scene(SPACE);
  const [a, b] = [add(CRATE, 0, 0), add(CRATE, 0.3, 0)];
  run(0.5);
  expect(x(b) - x(a)).toBeGreaterThan(0.997);
  expect(speed(b)).toBeLessThan(0.03);
});
