import { expect, test } from 'vitest';
import { box, capsule, sphere } from '../../src/3d/index.js';
import { BallJoint, DistanceJoint, DragJoint, HingeJoint, WeldJoint } from '../../src/physics3d/index.js';
import { times } from '../support/random.js';
import { rotationOf, space, STATIC, vector } from './space.js';

const LIMB = capsule([-0.4, 0, 0], [0.4, 0, 0], 0.1);

test.each([0.2, 1, 2])('a limb that is whirled about stays within a cone of %f, and reaches it', (swing) => {
  const { simulation, add, run } = space([0, 0, 0]);
  const limb = add(LIMB, [0.5, 0, 0], { velocity: [0, 3, 1], angularVelocity: [4, -2, 6] });
  simulation.add(new BallJoint(null, limb, { anchor: [0, 0, 0], swing }));
  const angles = run(2, () => vector(limb.center).angleTo(vector([1, 0, 0])));
  expect(Math.abs(Math.max(...angles) - swing)).toBeLessThan(0.03);
});

test.each([
  [1, 0.6],
  [-1, -0.2],
])('a limb that is wrung with a sign of %f stops at a twist of %f', (sign, limit) => {
  const { simulation, add, run } = space([0, 0, 0]);
  const limb = add(LIMB, [0.5, 0, 0], { mass: 2 });
  simulation.add(new BallJoint(null, limb, { anchor: [0, 0, 0], swing: 0.5, twist: [-0.2, 0.6] }));
  run(2, () => limb.applyTorque([0.2 * sign, 0, 0]));
  expect(Math.abs(2 * Math.asin(rotationOf(limb).x) - limit)).toBeLessThan(0.02);
});

test('a hinge on a slanted axis turns about it alone, at the speed of its motor', () => {
  const { simulation, add, run } = space();
  const axis = vector([1, 2, -2]).normalize();
  const blade = add(box(2, 0.1, 0.5), [1, 0, 0]);
  const hinge = simulation.add(new HingeJoint(null, blade, { anchor: [0, 0, 0], axis, motorSpeed: 1 }));
  run(2);
  expect(hinge.angle).toBeCloseTo(2, 1);
  expect(vector(blade.center).distanceTo(vector([1, 0, 0]).applyAxisAngle(axis, hinge.angle))).toBeLessThan(0.01);
});

test('a bob on a rod circles at the height that its speed sets', () => {
  const { simulation, add, run } = space();
  const bob = add(sphere(0.1), [0.6, -0.8, 0], { mass: 2, velocity: [0, 0, Math.sqrt((10 * 0.36) / 0.8)] });
  const rod = simulation.add(new DistanceJoint(null, bob, { anchorA: [0, 0, 0] }));
  expect(Math.max(...run(3, () => Math.abs(bob.center.y + 0.8)))).toBeLessThan(0.015);
  expect(vector(rod.force).length()).toBeCloseTo(25, 0);
});

test('a welded bracket holds a load that both bends and twists it', () => {
  const { simulation, add, run } = space();
  const [arm, hand] = [add(box(1, 0.2, 0.2), [0.5, 0, 0]), add(box(0.2, 0.2, 1), [1.1, 0, 0.4])];
  simulation.add(new WeldJoint(null, arm));
  simulation.add(new WeldJoint(arm, hand));
  run(2);
  expect(vector(hand.center).distanceTo(vector([1.1, 0, 0.4]))).toBeLessThan(0.02);
  expect(hand.awake).toBe(false);
});

test('a drag joint brings a sleeping crate to its target, but not through a wall', () => {
  const { simulation, add, floor, run } = space();
  floor();
  add(box(20, 20, 0.1), [0, 0, 4.05], STATIC);
  const crate = add(box(1, 1, 1), [0, 0.5, 0]);
  run(1);
  const drag = simulation.add(new DragJoint(crate, { target: [2, 3, -1] }));
  run(2);
  expect(vector(crate.center).distanceTo(vector([2, 3, -1]))).toBeLessThan(0.03);
  drag.target = [2, 3, 9];
  run(2);
  expect(crate.center.z).toBeCloseTo(3.5, 1);
});

test('limp figures that are thrown in a heap hold together and fall asleep', () => {
  const { simulation, add, floor, run } = space();
  floor();
  for (let figure = 0; figure < 4; figure++) {
    const at = (x) => [x, 0.5 + figure / 2, 0.05 * figure];
    const options = {
      velocity: [0, -2, 0],
      angularVelocity: [figure, 1, 0],
      rollingResistance: 0.1,
      group: 1 + figure,
    };
    const limbs = times(5, (i) => add(LIMB, at(i), options));
    times(4, (i) =>
      simulation.add(new BallJoint(limbs[i], limbs[i + 1], { anchor: at(i + 0.5), swing: 0.8, twist: [-0.3, 0.3] })),
    );
  }
  const gaps = run(8, () => simulation.joints.map(({ anchorA, anchorB }) => vector(anchorA).distanceTo(anchorB)));
  expect(Math.max(...gaps.flat())).toBeLessThan(0.03);
  expect(Math.max(...gaps.at(-1))).toBeLessThan(0.002);
  expect(simulation.bodies.some(({ awake }) => awake)).toBe(false);
});
