// The rows of a joint, each of which limits, springs or drives one degree of freedom.
import {
  add,
  addCross,
  addTransformed,
  cross,
  divide,
  dot,
  dotSpin,
  inertiaAlong,
  type Matrix,
  rotate,
  scale,
  type Vector,
} from '#dimension/algebra.js';
import { aimAngularRow } from '#dimension/spin.js';
import { assign, local, max, min, reset } from '../../wide/kernel/dialect.js';
import { DISTANCE, SLIDE } from '../constants.js';
import { length, relativeVelocity } from './motion.js';
import { pinResponse, type Separation } from './pins.js';
import type { BodySim, ConstraintRow, Jacobian, Joint, Motion, Sim } from './records.js';
import { CLOSING_SPEED, excessKept, type Softness, tune } from './softness.js';

/** A motor without a limit can change its own speed by this much in a second, so that a jam tears nothing apart. */
const MOTOR_ACCELERATION = 1e6;

export function isLinear(row: ConstraintRow): boolean {
  return row.kind === DISTANCE || row.kind === SLIDE;
}

export function rowSpeed(jacobian: Jacobian, a: Motion, b: Motion): number {
  const linear = dot(jacobian.linear, b.linear) - dot(jacobian.linear, a.linear);
  return linear + dotSpin(jacobian.angularB, b.angular) - dotSpin(jacobian.angularA, a.angular);
}

/** How much a row's speed changes under an impulse of 1. */
export function rowResponse(jacobian: Jacobian, a: BodySim, b: BodySim): number {
  const linear = (a.inverseMass + b.inverseMass) * dot(jacobian.linear, jacobian.linear);
  return linear + inertiaAlong(a.inverseInertia, jacobian.angularA) + inertiaAlong(b.inverseInertia, jacobian.angularB);
}

/** Adds to `outA` and `outB` what an impulse along a row does to its bodies. */
export function addRowImpulse(outA: Motion, outB: Motion, joint: Joint, jacobian: Jacobian, impulse: number): void {
  const { a, b } = joint;
  add(outA.linear, outA.linear, jacobian.linear, -impulse * a.inverseMass);
  add(outB.linear, outB.linear, jacobian.linear, impulse * b.inverseMass);
  addTransformed(outA.angular, a.inverseInertia, jacobian.angularA, -impulse);
  addTransformed(outB.angular, b.inverseInertia, jacobian.angularB, impulse);
}

export function rowForce(row: ConstraintRow): number {
  return row.limitForce + row.springForce + row.motorForce;
}

/** Sets a row's Jacobian and value. Without the centripetal term in `drift`, a whirling joint would bleed speed. */
export function aimRow(row: ConstraintRow, joint: Joint, separation: Separation, substep: number): void {
  if (!isLinear(row)) {
    aimAngularRow(row, joint);
    return;
  }
  const { a, b } = joint;
  const { offset } = separation;
  const { linear, angularA, angularB } = row.jacobian;
  const velocity = local<Vector>();
  const arm = local<Vector>();
  let curve: number = 0;
  relativeVelocity(velocity, a.before, joint.armA, b.before, joint.armB);
  if (row.kind === SLIDE) {
    rotate(linear, a.pose.rotation, row.axisA);
    row.value = dot(linear, offset);
    reset(arm);
    addCross(arm, arm, a.before.angular, linear, 1);
    addCross(velocity, velocity, a.before.angular, offset, -0.5);
    curve = dot(arm, velocity);
  } else {
    row.value = length(offset);
    if (row.value > 0) {
      scale(linear, offset, 1 / row.value);
      const along = dot(velocity, linear);
      const across = dot(velocity, velocity) - along * along;
      curve = (0.5 * across) / max(row.value, substep * Math.sqrt(max(across, 0)));
    } else assign(linear, row.axisA);
  }
  row.drift = substep * curve + dot(linear, separation.drift);
  add(arm, joint.armA, offset, 1);
  cross(angularA, arm, linear);
  cross(angularB, joint.armB, linear);
}

export function findRowExcess(sim: Sim, joint: Joint, row: ConstraintRow): void {
  const { a, b } = joint;
  const { substep, springRate } = sim;
  const error = row.value - min(max(row.value, row.lower), row.upper);
  const shown = (CLOSING_SPEED * (isLinear(row) ? b.unit : 1)) / springRate;
  row.excess = 0;
  if (Math.abs(error) <= shown) return;
  const unexplained = error + (sim.leak * substep * rowResponse(row.jacobian, a, b) * row.limitForce) / springRate;
  if (unexplained * error > 0) row.excess = unexplained - min(max(unexplained, -shown), shown);
}

/** Turns a row's warm start along with its Jacobian, and solves it unless it has nothing to do. */
export function advanceRow(sim: Sim, joint: Joint, row: ConstraintRow, separation: Separation): void {
  const { a, b } = joint;
  const { substep } = sim;
  const impulse = substep * rowForce(row);
  if (impulse !== 0) addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, -impulse);
  aimRow(row, joint, separation, substep);
  if (impulse !== 0) addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, impulse);
  const speed = rowSpeed(row.jacobian, a.velocity, b.velocity) + row.drift;
  const next = row.value + substep * speed;
  const isWithinLimits = min(row.value, next) > row.lower && max(row.value, next) < row.upper;
  if (!isWithinLimits || impulse !== 0 || row.maxMotorForce + row.hertz > 0) solveJointRow(sim, joint, row, speed);
}

function solveJointRow(sim: Sim, joint: Joint, row: ConstraintRow, speed: number): void {
  const { a, b } = joint;
  // The change of speed under a force of 1 through the substep.
  const ease = sim.substep * rowResponse(row.jacobian, a, b);
  if (ease === 0) return;
  const old = rowForce(row);
  if (row.hertz > 0) solveSpring(sim, joint, row, speed, ease);
  else row.springForce = 0;
  const sprung = rowForce(row) - old;
  if (row.maxMotorForce > 0) solveMotor(sim, row, speed + ease * sprung, ease);
  else row.motorForce = 0;
  solveLimits(sim, row, speed + ease * (rowForce(row) - old), ease);
  addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, sim.substep * (rowForce(row) - old));
}

/** How much of a turning row's response the joint's pin takes back. A door has more inertia about its hinge than its centre. */
function heldByPin(joint: Joint, jacobian: Jacobian): number {
  const turnA = local<Motion>();
  const turnB = local<Motion>();
  const response = local<Matrix>();
  const velocity = local<Vector>();
  const impulse = local<Vector>();
  reset(turnA);
  reset(turnB);
  addRowImpulse(turnA, turnB, joint, jacobian, 1);
  relativeVelocity(velocity, turnA, joint.armA, turnB, joint.armB);
  pinResponse(response, joint);
  divide(impulse, response, velocity, 1);
  return dot(impulse, velocity);
}

function solveSpring(sim: Sim, joint: Joint, row: ConstraintRow, speed: number, ease: number): void {
  const softness = local<Softness>();
  tune(softness, sim, row.hertz, row.dampingRatio);
  if (joint.isPinned) softness.leak *= 1 - (sim.substep * heldByPin(joint, row.jacobian)) / ease;
  const force = (row.springForce - (speed + softness.rate * (row.value - row.rest)) / ease) / (1 + softness.leak);
  row.springForce = !row.isSlackBelow ? force : row.value < row.rest ? 0 : min(force, 0);
}

function solveMotor(sim: Sim, row: ConstraintRow, speed: number, ease: number): void {
  // It stops at a limit, rather than strain against it.
  const least = min(sim.springRate * (row.lower - row.value), 0);
  const wanted = min(max(row.motorSpeed, least), max(sim.springRate * (row.upper - row.value), 0));
  const most = min(row.maxMotorForce, (MOTOR_ACCELERATION * sim.substep) / ease);
  row.motorForce = min(max(row.motorForce - (speed - wanted) / ease, -most), most);
}

function solveLimits(sim: Sim, row: ConstraintRow, speed: number, ease: number): void {
  const { lower, upper, limitForce } = row;
  const { springRate } = sim;
  const value = row.value - row.excess * excessKept(sim);
  const spare = speed + sim.leak * ease * limitForce;
  const gain = 1 / (ease * (1 + sim.leak));
  if (lower === upper) {
    row.limitForce -= gain * (spare + springRate * (value - lower));
    return;
  }
  // A limit that is still ahead may be reached within the substep.
  const rate = 1 / sim.substep;
  const pushUp = limitForce - gain * (spare + max((value - lower) * rate, (value - lower) * springRate));
  const pushDown = limitForce - gain * (spare + min((value - upper) * rate, (value - upper) * springRate));
  row.limitForce = max(pushUp, 0) + min(pushDown, 0);
}
