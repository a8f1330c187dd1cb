import { expect, test } from 'vitest';
import { box, circle } from '../../src/2d/index.js';
import { type Body, DistanceJoint, DragJoint, HingeJoint, type Joint, WeldJoint } from '../../src/physics2d/index.js';
import { times } from '../support/random.js';
import { CRATE, energy, scene, SPACE, speed, x, y } from './scene.js';

const gap = ({ anchorA, anchorB }: Joint) => Math.hypot(anchorA.x - anchorB.x, anchorA.y - anchorB.y);

test('a rod keeps its length and reports the weight that it holds', () => {
  const { simulation, add, run } = scene();
  const weight = add(CRATE, 0, -2, { mass: 3 });
  const rod = simulation.add(new DistanceJoint(null, weight, { anchorA: [0, 0] }));
  run(1);
  expect([y(weight), rod.force.y]).toEqual([expect.closeTo(-2, 3), expect.closeTo(30, 6)]);
  rod.length = 1;
  run(1.5);
  expect([y(weight), speed(weight)]).toEqual([expect.closeTo(-1, 3), expect.closeTo(0, 6)]);
});

test('a rope lets a body fall freely until it is taut', () => {
  const { simulation, add, run } = scene();
  const weight = add(CRATE, 0, -1);
  simulation.add(new DistanceJoint(null, weight, { anchorA: [0, 0], length: 5, rope: true }));
  run(0.5);
  expect(weight.velocity.y).toBeCloseTo(-5, 9);
  expect(Math.min(...run(3, () => y(weight)))).toBeGreaterThan(-5.01);
  expect(y(weight)).toBeCloseTo(-5, 3);
});

test('a damped spring settles at g / ω² below its length', () => {
  const { simulation, add, run } = scene();
  const weight = add(CRATE, 0, -2);
  simulation.add(new DistanceJoint(null, weight, { anchorA: [0, 0], hertz: 1, dampingRatio: 1 }));
  const rest = -2 - 10 / (2 * Math.PI) ** 2;
  expect(Math.min(...run(4, () => y(weight)))).toBeCloseTo(rest, 5);
  expect(y(weight)).toBeCloseTo(rest, 5);
});

test('a hinge stops at its limits', () => {
  const { simulation, add, run } = scene();
  const arm = add(box(2, 0.2), 1, 0);
  const hinge = simulation.add(new HingeJoint(null, arm, { anchor: [0, 0], limits: [-0.5, 0.25] }));
  expect(Math.min(...run(2, () => hinge.angle))).toBeGreaterThan(-0.51);
  expect([hinge.angle, speed(arm)]).toEqual([expect.closeTo(-0.5, 2), expect.closeTo(0, 4)]);
  expect(hinge.torque).toBeCloseTo(4 * Math.cos(0.5), 2);
  Object.assign(hinge, { motorSpeed: 3, maxMotorTorque: Infinity });
  run(2);
  expect(hinge.angle).toBeCloseTo(0.25, 2);
  Object.assign(hinge, { limits: null, maxMotorTorque: 0 });
  expect(Math.min(...run(2, () => hinge.angle))).toBeLessThan(-2);
});

test('a motor spins a wheel up at torque over inertia, to its speed, and never sleeps', () => {
  const { simulation, add, run } = scene({ sleep: true });
  const wheel = add(circle(1), 0, 0, { mass: 4 });
  const hinge = simulation.add(new HingeJoint(null, wheel, { motorSpeed: 5, maxMotorTorque: 6 }));
  run(1);
  expect(wheel.angularVelocity).toBeCloseTo(3, 6);
  hinge.motorSpeed = 0.001;
  run(4);
  expect(wheel.angularVelocity).toBeCloseTo(0.001, 9);
});

test('a cart drives at the speed of its wheels', () => {
  const { simulation, add, run, ground } = scene();
  ground();
  const cart = add(box(3, 0.5), 0, 0.7);
  for (const side of [-1, 1])
    simulation.add(new HingeJoint(cart, add(circle(0.4), side, 0.4), { motorSpeed: -20, maxMotorTorque: 2 }));
  run(6);
  expect(cart.velocity.x).toBeCloseTo(8, 1.5);
});

test('a chain with a heavy end holds together and gains no energy', () => {
  const { simulation, add, run } = scene();
  const links: Body[] = times(20, (i) => add(box(0.5, 0.1), 0.25 + i / 2, 0, { mass: i === 19 ? 20 : 1 }));
  const hinges = links.map((link, i) =>
    simulation.add(new HingeJoint(links[i - 1] ?? null, link, { anchor: [i / 2, 0] })),
  );
  run(10, () => {
    expect(Math.max(...hinges.map(gap))).toBeLessThan(0.05);
    expect(energy(links)).toBeLessThan(1e-3);
  });
});

test('welded bodies move as one', () => {
  const { simulation, add, run } = scene(SPACE);
  const [a, b] = [add(CRATE, -1, 0), add(CRATE, 1, 0)];
  simulation.add(new WeldJoint(a, b));
  b.applyImpulse([0, 7]);
  run(3);
  expect([a.angularVelocity, b.angularVelocity]).toEqual([expect.closeTo(3, 1), expect.closeTo(3, 1)]);
  expect(b.collider.angle - a.collider.angle).toBeCloseTo(0, 3);
  expect(Math.hypot(x(b) - x(a), y(b) - y(a))).toBeCloseTo(2, 3);
});

test('a welded beam sticks out from a wall', () => {
  const { simulation, add, run } = scene();
  const parts: Body[] = times(4, (i) => add(box(1, 0.5), i, 0));
  parts.forEach((part, i) => simulation.add(new WeldJoint(parts[i - 1] ?? null, part)));
  run(8);
  expect(y(parts[3])).toBeGreaterThan(-0.05);
  expect(speed(parts[3])).toBeLessThan(1e-3);
});

test('a drag joint brings a sleeping body to the pointer, but not through a wall', () => {
  const { simulation, add, run, ground } = scene({ sleep: true });
  ground();
  const crate = add(CRATE, 0, 0.5);
  const drag = simulation.add(new DragJoint(crate));
  run(2);
  drag.target = [5, 3];
  run(1);
  expect([x(crate), y(crate)]).toEqual([expect.closeTo(5, 2), expect.closeTo(3, 1)]);
  drag.target = [5, -50];
  run(2);
  expect(y(crate)).toBeCloseTo(0.5, 1.5);
});

test('joined bodies collide only if asked to, and again once the joint is gone', () => {
  for (const collide of [false, true]) {
    const { simulation, add, run } = scene(SPACE);
    const [a, b] = [add(CRATE, 0, 0), add(CRATE, 0.5, 0)];
    const rope = simulation.add(new DistanceJoint(a, b, { length: 9, rope: true, collide }));
    run(0.5);
    expect(x(b) - x(a) > 0.99).toBe(collide);
    simulation.remove(rope);
    run(0.5);
    expect(x(b) - x(a)).toBeGreaterThan(0.99);
  }
});

test('removing a body removes its joints, and wakes what hung from it', () => {
  const { simulation, add, run } = scene({ sleep: true });
  const [hook, weight] = [add(CRATE, 0, 0, { type: 'static' }), add(CRATE, 0, -3)];
  const rod = simulation.add(new DistanceJoint(hook, weight));
  run(2);
  expect(weight.awake).toBe(false);
  simulation.remove(hook);
  run(1);
  expect([simulation.has(rod), simulation.joints, y(weight) < -7]).toEqual([false, [], true]);
  expect(() => simulation.add(rod)).toThrow(/Add it first/);
});

test('bad joints are refused', () => {
  const { add } = scene();
  const [a, b] = [add(CRATE, 0, 0), add(CRATE, 2, 0)];
  expect(() => new WeldJoint(a, a)).toThrow(/one body/);
  expect(() => new HingeJoint(a, b.collider as never)).toThrow(/HingeJoint: b is/);
  expect(() => new HingeJoint(a, b, { limits: [1, 0] })).toThrow(/limits\[1\] is 0/);
  expect(() => new DistanceJoint(null, b)).toThrow(/anchorA is undefined/);
  expect(() => new DistanceJoint(a, b, { length: -1 })).toThrow(/length is -1/);
  expect(() => new DragJoint(a, { target: [NaN, 0] })).toThrow(/target.x is NaN/);
});
