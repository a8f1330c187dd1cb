import { expect, test } from 'vitest';
import * as flat from '../../src/2d/index.js';
import { box, Collider, compound, heightfield } from '../../src/3d/index.js';
import * as physics2d from '../../src/physics2d/index.js';
import { BallJoint, Body, HingeJoint } from '../../src/physics3d/index.js';
import { sheet, space, STATIC } from './space.js';

const flatCollider = () => new flat.Collider(flat.circle(1));

test.each([
  ['a zero quaternion', /rotation/, ({ crate }) => crate.collider.setRotation([0, 0, 0, 0])],
  ['a NaN velocity', /velocity.z/, ({ crate }) => crate.setVelocity(0, 0, NaN)],
  ['a velocity of two numbers', /velocity/, ({ crate }) => (crate.velocity = [1, 2])],
  ['a spin of one number', /angularVelocity/, ({ crate }) => (crate.angularVelocity = 2)],
  ['a gravity of two numbers', /gravity/, ({ simulation }) => (simulation.gravity = { x: 0, y: -9 })],
  ['an open mesh as a dynamic body', /no inside/, ({ add }) => add(sheet(2), [0, 5, 0])],
  ['an open mesh in a compound', /no inside/, ({ add }) => add(compound([{ shape: sheet(2) }]), [0, 5, 0])],
  ['an open mesh that turns dynamic', /no inside/, ({ ground }) => (ground.type = 'dynamic')],
  ['an open mesh that is attached', /no inside/, ({ crate }) => crate.attach(new Collider(sheet(1)))],
  ['a dynamic height field', /height field/, ({ add }) => add(heightfield([0, 0, 0, 1], { columns: 2 }), [0, 5, 0])],
  ['a 2D collider in a body', /2D|3D/, () => new Body(flatCollider())],
  ['a 2D collider as scenery', /3D/, ({ simulation }) => simulation.add(flatCollider())],
  ['a 2D body', /3D/, ({ simulation }) => simulation.add(new physics2d.Body(flatCollider()))],
  ['a 2D snapshot', /2D/, ({ simulation }) => simulation.restore(new physics2d.Simulation().snapshot())],
  ['a hinge with no axis', /axis/, ({ crate }) => new HingeJoint(null, crate, {})],
  ['an axis of no length', /axis/, ({ crate }) => new HingeJoint(null, crate, { axis: [0, 0, 0] })],
  ['a swing in degrees', /radians/, ({ crate }) => new BallJoint(null, crate, { swing: 45 })],
  ['a twist in the wrong order', /twist/, ({ crate }) => new BallJoint(null, crate, { twist: [1, -1] })],
])('%s is refused, and changes nothing', (_, message, call) => {
  const { simulation, add, run } = space();
  const [ground, crate] = [add(sheet(8), [0, 0, 0], STATIC), add(box(1, 1, 1), [0, 1, 0], { velocity: [1, 0, 0] })];
  const before = simulation.snapshot();
  expect(() => call({ simulation, add, ground, crate })).toThrow(
    expect.objectContaining({ name: 'OneshadowError', message: expect.stringMatching(message) }),
  );
  expect(simulation.snapshot()).toEqual(before);
  run(1);
  expect(crate.center.y).toBeCloseTo(0.5, 2);
});
