import { expect, test } from 'vitest';
import { box, capsule, circle, Collider, compound, ellipse, hull, polygon, polyline } from '../../src/2d/index.js';
import { Body, DistanceJoint, Simulation } from '../../src/physics2d/index.js';
import { times } from '../support/random.js';
import { CRATE, scene, speed, STATIC, sum, x, y } from './scene.js';

test.each([1, 1.05, 1.25])('a pyramid of 20 rows with crates %f apart holds still', (spacing) => {
  const { run, ground, pyramid } = scene();
  ground();
  const crates = pyramid(20, spacing);
  run(6);
  expect(x(crates[209])).toBeCloseTo(9.5 * spacing, 2);
  expect(y(crates[209])).toBeCloseTo(19.5, 1.5);
  expect(Math.max(...crates.map(speed))).toBeLessThan(1e-4);
});

test('a pyramid of 50 rows, which is a crowd and takes half the substeps, stands on its whole weight', () => {
  const { simulation, run, ground, pyramid } = scene();
  const floor = ground();
  const top = pyramid(50)[1274];
  run(2);
  expect([x(top), y(top)]).toEqual([expect.closeTo(24.5, 2), expect.closeTo(49.32, 1)]);
  expect((60 * sum(simulation.contacts(floor).map(({ impulse }) => impulse))) / 12750).toBeCloseTo(1, 1);
});

test('a staggered column of 18 stands, and one of 30 with more substeps', () => {
  for (const [count, substeps] of [
    [18, 8],
    [30, 16],
  ]) {
    const { add, run, ground } = scene({ substeps });
    ground();
    const top = times(count, (row) => add(CRATE, 0.03 * (row % 2), row + 0.5))[count - 1];
    run(15);
    expect(Math.abs(x(top))).toBeLessThan(0.06);
    expect(y(top)).toBeCloseTo(count - 0.5, 1);
  }
});

test('a crate bears 200 times its mass, and the ground bears both', () => {
  const { simulation, add, run, ground } = scene();
  const floor = ground();
  add(CRATE, 0, 0.5);
  const heavy = add(CRATE, 0.1, 1.5, { density: 200 });
  run(10);
  expect(y(heavy)).toBeCloseTo(1.5, 1);
  expect(speed(heavy)).toBeLessThan(1e-3);
  expect(60 * sum(simulation.contacts(floor).map(({ impulse }) => impulse))).toBeCloseTo(2010, 0);
});

test('without warm starting a pyramid sags', () => {
  const sag = (warmStarting: boolean) => {
    const { run, ground, pyramid } = scene({ warmStarting });
    ground();
    const top = pyramid(10)[54];
    run(3);
    return 9.5 - y(top);
  };
  expect(sag(false)).toBeGreaterThan(3 * sag(true));
});

test.each([
  ['30 Hz', () => 1 / 30],
  ['144 Hz', () => 1 / 144],
  ['5 Hz', () => 1 / 5],
  ['an uneven pace', (i: number) => [1 / 60, 1 / 23, 1 / 300, 0.0171, 0.001][i % 5]],
])('a pyramid stands as well at %s', (_, length) => {
  const { simulation, ground, pyramid } = scene();
  ground();
  const crates = pyramid(10);
  for (let i = 0, time = 0; time < 5; time += length(i++)) simulation.step(length(i));
  expect(y(crates[54])).toBeCloseTo(9.5, 2);
  expect(Math.max(...crates.map(speed))).toBeLessThan(0.01);
});

test('steps of a nanosecond among ordinary ones do not topple a pyramid', () => {
  const { simulation, run, ground, pyramid } = scene();
  ground();
  const top = pyramid(10)[54];
  run(5, () => simulation.step(1e-9));
  expect(y(top)).toBeCloseTo(9.5, 1);
});

test('a scene in pixels is the scene in metres, scaled', () => {
  const play = (unit: number) => {
    const simulation = new Simulation({ gravity: [0, 10 * unit], unitsPerMeter: unit });
    simulation.add(new Body(new Collider(box(40 * unit, unit), { static: true })));
    const bodies = times(12, (i) => {
      const collider = new Collider(i % 3 ? box(unit, unit) : circle(unit / 2), {
        position: [0.3 * (i % 4) * unit, -1.2 * (i + 1) * unit],
      });
      return simulation.add(new Body(collider, { restitution: 0.3 }));
    });
    simulation.add(new DistanceJoint(bodies[10], bodies[11]));
    for (let i = 0; i < 300; i++) simulation.step(1 / 60);
    return bodies.map((body) => [x(body) / unit, y(body) / unit, body.awake]);
  };
  expect(play(64)).toEqual(play(1));
});

test('a stack holds still a million metres from the origin', () => {
  const { add, run } = scene();
  add(box(40, 2), 1e6, 1e6 - 1, STATIC);
  const crates = times(8, (row) => add(CRATE, 1e6, 1e6 + row + 0.5));
  run(5);
  expect(y(crates[7]) - 1e6).toBeCloseTo(7.5, 1.5);
  expect(Math.max(...crates.map(speed))).toBeLessThan(1e-4);
});

test.each([
  ['capsule', capsule([-1, 0], [1, 0], 0.5), 0.5],
  [
    'rounded box',
    hull(
      [
        [-1, -0.25],
        [1, -0.25],
        [1, 0.25],
        [-1, 0.25],
      ],
      { radius: 0.25 },
    ),
    0.5,
  ],
  [
    'table',
    polygon([
      [-2, 0],
      [-1, 0],
      [-1, 1],
      [1, 1],
      [1, 0],
      [2, 0],
      [2, 2],
      [-2, 2],
    ]),
    0,
  ],
  ['dumbbell', compound([-1, 1].map((side) => ({ shape: circle(0.5), position: [side, 0] }))), 0.5],
  [
    'bent wire',
    polyline([
      [-1, 0],
      [0, 1],
      [1, 0],
    ]),
    0,
  ],
  ['ellipse', ellipse(1, 0.5), 0.5],
])('a dropped %s settles and sleeps', (_, shape, height) => {
  const { add, run, ground } = scene({ sleep: true });
  ground();
  const body = add(shape, 0, 2, { angle: 0.2, angularDamping: 5 });
  run(12);
  expect(y(body)).toBeCloseTo(height, 2);
  expect(body.awake).toBe(false);
});

test('an island sleeps as one, and wakes as one when it is hit', () => {
  const { add, run, ground, pyramid } = scene({ sleep: true });
  ground();
  const crates = pyramid(4);
  const apart = add(CRATE, 20, 0.5);
  run(1);
  expect([...crates, apart].some(({ awake }) => awake)).toBe(false);
  add(circle(0.3), 1.5, 5);
  run(0.45);
  expect(crates.every(({ awake }) => awake)).toBe(true);
  expect(apart.awake).toBe(false);
});

test.each<[string, (support: Body, simulation: Simulation) => unknown]>([
  ['is removed', (support, simulation) => simulation.remove(support)],
  ['is moved', ({ collider }) => collider.setPosition(50, 0)],
  ['shrinks', ({ collider }) => collider.setShape(box(0.01, 0.01))],
  ['becomes a sensor', ({ collider }) => (collider.sensor = true)],
  ['is masked', ({ collider }) => (collider.mask = 0)],
  ['faces down', ({ collider }) => (collider.oneWay = [0, -1])],
  ['becomes dynamic', (support) => (support.type = 'dynamic')],
  ['sinks', (support) => Object.assign(support, { type: 'kinematic', velocity: [0, -3] })],
])('a sleeping stack falls when its support %s', (_, change) => {
  const { simulation, add, run } = scene({ sleep: true });
  const support = add(box(4, 4), 0, -2, STATIC);
  const top = times(3, (row) => add(CRATE, 0, row + 0.5))[2];
  run(2);
  expect(top.awake).toBe(false);
  change(support, simulation);
  run(0.5);
  expect(y(top)).toBeLessThan(2);
});

test('setting what is already so wakes nothing, and a new gravity wakes all', () => {
  const { simulation, add, run, ground } = scene({ sleep: true });
  ground();
  const crate = add(CRATE, 0, 0.5);
  run(1, () => {
    Object.assign(crate.applyForce([0, 0]), { friction: 0.6, dropThrough: false, type: 'dynamic' });
    simulation.gravity = [0, -10];
  });
  expect(crate.awake).toBe(false);
  simulation.gravity = [0, 10];
  run(1);
  expect(y(crate)).toBeGreaterThan(5);
});

test('a slow platform carries its rider, awake, and both sleep when it stops', () => {
  const { add, run } = scene({ sleep: true });
  const platform = add(box(4, 1), 0, -0.5, { type: 'kinematic', velocity: [0.005, 0.005] });
  const rider = add(CRATE, 0, 0.5);
  run(10);
  expect([x(platform), x(rider), y(rider)]).toEqual([0.05, 0.05, 0.55].map((value) => expect.closeTo(value, 3)));
  platform.setVelocity(0, 0);
  run(1);
  expect([platform.awake, rider.awake]).toEqual([false, false]);
});

test('a body of fixed rotation stays level on the brink of a ledge', () => {
  const { add, run } = scene();
  add(box(2, 2), -1, -1, STATIC);
  const crate = add(CRATE, 0.4, 1, { fixedRotation: true });
  run(2);
  expect([crate.collider.angle, y(crate)]).toEqual([0, expect.closeTo(0.5, 3)]);
});
