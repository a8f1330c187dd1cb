// The pin of a joint, which holds its two anchors together.
import {
  add,
  addCross,
  addLever,
  addTransformed,
  cross,
  divide,
  dotSpin,
  type Matrix,
  multiply,
  rotate,
  scale,
  setDiagonal,
  type Spin,
  type Vector,
} from '#dimension/algebra.js';
import { assign, local, reset, type Struct } from '../../wide/kernel/dialect.js';
import { addImpulse, limitLength, relativeVelocity } from './motion.js';
import type { BodySim, Joint, Sim } from './records.js';
import { CLOSING_SPEED, excessKept, type Softness, tune } from './softness.js';

/** A drag joint's default strength and its top speed, in units. */
const DRAG_ACCELERATION = 500;
const DRAG_SPEED = 30;

/** How the anchors' relative velocity changes under an impulse there. */
export function pinResponse(out: Matrix, joint: Joint): void {
  setDiagonal(out, joint.a.inverseMass + joint.b.inverseMass);
  addLever(out, joint.a.inverseInertia, joint.armA);
  addLever(out, joint.b.inverseInertia, joint.armB);
}

/** Where the anchor of `b` is from that of `a`. */
export interface Separation extends Struct {
  offset: Vector;
  /** Its acceleration as the arms turn, and what that adds to its mean velocity over a substep. */
  centripetal: Vector;
  drift: Vector;
}

function addTurningArm(out: Separation, spin: Spin, arm: Vector, sign: number, substep: number): void {
  const swing = local<Vector>();
  reset(swing);
  addCross(swing, swing, spin, arm, sign);
  addCross(out.centripetal, out.centripetal, spin, swing, 1);
  add(out.drift, out.drift, swing, substep * substep * (-1 / 6) * dotSpin(spin, spin));
}

export function aimAnchors(out: Separation, joint: Joint, substep: number): void {
  const { a, b, armA, armB } = joint;
  rotate(armA, a.pose.rotation, joint.anchorA);
  rotate(armB, b.pose.rotation, joint.anchorB);
  add(out.offset, b.pose.position, a.pose.position, -1);
  add(out.offset, out.offset, armB, 1);
  add(out.offset, out.offset, armA, -1);
  reset(out.centripetal);
  reset(out.drift);
  addTurningArm(out, a.before.angular, armA, -1, substep);
  addTurningArm(out, b.before.angular, armB, 1, substep);
  add(out.drift, out.drift, out.centripetal, 0.5 * substep);
}

/** Moves the warm start of an arm's force to where the arm has turned. */
function followArm(body: BodySim, arm: Vector, oldArm: Vector, force: Vector, substep: number): void {
  const torque = local<Spin>();
  add(oldArm, arm, oldArm, -1);
  cross(torque, oldArm, force);
  addTransformed(body.velocity.angular, body.inverseInertia, torque, substep);
}

/** Brings the arms to where the bodies have turned. */
export function followAnchors(out: Separation, joint: Joint, substep: number): void {
  const oldArmA = local<Vector>();
  const oldArmB = local<Vector>();
  assign(oldArmA, joint.armA);
  assign(oldArmB, joint.armB);
  aimAnchors(out, joint, substep);
  followArm(joint.a, joint.armA, oldArmA, joint.pinForce, -substep);
  followArm(joint.b, joint.armB, oldArmB, joint.pinForce, substep);
}

export function isRigidPin(joint: Joint): boolean {
  return joint.hertz === 0 && joint.maxForce === Infinity;
}

/** The part of a pin's error that its present force accounts for, times the spring's rate, negated. */
function pinGive(out: Vector, sim: Sim, joint: Joint, response: Matrix, separation: Separation): void {
  multiply(out, response, joint.pinForce);
  // The force that keeps the arms on their circles is not left to the spring, whose damping would act on it as it turns.
  add(out, out, separation.centripetal, 1);
  scale(out, out, sim.leak * sim.substep);
}

export function findPinExcess(sim: Sim, joint: Joint, separation: Separation): void {
  const { excess } = joint;
  const response = local<Matrix>();
  const shown = local<Vector>();
  pinResponse(response, joint);
  pinGive(shown, sim, joint, response, separation);
  add(excess, separation.offset, shown, 1 / sim.springRate);
  assign(shown, excess);
  limitLength(shown, (CLOSING_SPEED * joint.b.unit) / sim.springRate);
  add(excess, excess, shown, -1);
}

/** Sets `change` to the force that would cancel the anchors' relative velocity plus the one that it holds. */
function findPinChange(change: Vector, joint: Joint, response: Matrix, leak: number, substep: number): void {
  const velocity = local<Vector>();
  relativeVelocity(velocity, joint.a.velocity, joint.armA, joint.b.velocity, joint.armB);
  add(velocity, velocity, change, 1);
  divide(change, response, velocity, -1 / ((1 + leak) * substep));
}

function changePinForce(joint: Joint, change: Vector, substep: number): void {
  const { a, b, pinForce } = joint;
  add(pinForce, pinForce, change, 1);
  addImpulse(a.velocity, a, joint.armA, change, -substep);
  addImpulse(b.velocity, b, joint.armB, change, substep);
}

export function solveRigidPin(sim: Sim, joint: Joint, separation: Separation): void {
  const { substep, springRate } = sim;
  const response = local<Matrix>();
  const change = local<Vector>();
  pinResponse(response, joint);
  pinGive(change, sim, joint, response, separation);
  add(change, change, separation.offset, springRate);
  add(change, change, joint.excess, -springRate * excessKept(sim));
  add(change, change, separation.drift, 1);
  findPinChange(change, joint, response, sim.leak, substep);
  changePinForce(joint, change, substep);
}

/** A spring of limited strength, as a drag joint has. */
export function solveSoftPin(sim: Sim, joint: Joint, separation: Separation): void {
  const { b, pinForce } = joint;
  const { substep } = sim;
  const response = local<Matrix>();
  const softness = local<Softness>();
  const give = local<Vector>();
  const change = local<Vector>();
  pinResponse(response, joint);
  tune(softness, sim, joint.hertz, joint.dampingRatio);
  scale(change, separation.offset, softness.rate);
  limitLength(change, DRAG_SPEED * b.unit);
  multiply(give, response, pinForce);
  add(change, change, give, softness.leak * substep);
  add(change, change, separation.drift, 1);
  findPinChange(change, joint, response, softness.leak, substep);
  add(change, change, pinForce, 1);
  limitLength(change, joint.maxForce < 0 ? (DRAG_ACCELERATION * b.unit) / b.inverseMass : joint.maxForce);
  add(change, change, pinForce, -1);
  changePinForce(joint, change, substep);
}
