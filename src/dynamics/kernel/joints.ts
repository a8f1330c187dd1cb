// Joints: a pin that holds two anchors together, and rows that each limit, spring or drive one degree of freedom.
import {
  add,
  addCross,
  addLever,
  addTransformed,
  cross,
  divide,
  dot,
  dotSpin,
  inertiaAlong,
  type Matrix,
  multiply,
  rotate,
  scale,
  setDiagonal,
  type Spin,
  type Vector,
  addSpin,
} from '#dimension/algebra.js';
import { aimAngularRow } from '#dimension/spin.js';
import { assign, local, max, min, reset, type Struct } from '../../wide/kernel/dialect.js';
import { push } from '../../wide/kernel/list.js';
import { DISTANCE, SLIDE, TWIST } from '../constants.js';
import { addImpulse, length, limitLength, relativeVelocity } from './motion.js';
import type { BodySim, ConstraintRow, Jacobian, Joint, Motion, Sim } from './records.js';
import { enlistBody } from './row-sets.js';
import { PI } from './trig.js';

/** A rigid joint closes an error that its load does not explain at this speed, or at this share of it in a second. */
const CLOSING_SPEED = 1;
const CLOSING_RATE = 20;
/** A drag joint's default strength and its top speed, in units. */
const DRAG_ACCELERATION = 500;
const DRAG_SPEED = 30;
/** A motor without a limit can change its own speed by this much in a second, so that a jam tears nothing apart. */
const MOTOR_ACCELERATION = 1e6;

/** A damped spring as an implicit substep sees it: the share of its error removed in a second, and of its impulse lost. */
interface Softness extends Struct {
  rate: number;
  leak: number;
}

/** A frequency of 0 is rigid. */
function tune(out: Softness, sim: Sim, hertz: number, dampingRatio: number): void {
  out.rate = sim.springRate;
  out.leak = sim.leak;
  if (hertz === 0) return;
  const frequency = 2 * PI * hertz;
  const drag = 2 * dampingRatio + sim.substep * frequency;
  out.rate = frequency / drag;
  out.leak = 1 / (sim.substep * frequency * drag);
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

/** How the anchors' relative velocity changes under an impulse there. */
export function pinResponse(out: Matrix, joint: Joint): void {
  setDiagonal(out, joint.a.inverseMass + joint.b.inverseMass);
  addLever(out, joint.a.inverseInertia, joint.armA);
  addLever(out, joint.b.inverseInertia, joint.armB);
}

/** Where the anchor of `b` is from that of `a`. */
interface Separation extends Struct {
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

function aimAnchors(out: Separation, joint: Joint, substep: number): void {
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

/** Sets a row's Jacobian and value. Without the centripetal term in `drift`, a whirling joint would bleed speed. */
function aimRow(row: ConstraintRow, joint: Joint, separation: Separation, substep: number): void {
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

/** Sets the arms and the rows for where the bodies are. */
export function aimJoint(joint: Joint, substep: number): void {
  const separation = local<Separation>();
  aimAnchors(separation, joint, substep);
  for (let i = 0; i < joint.rowCount; i++) aimRow(joint.rows[i], joint, separation, substep);
}

/** Brings a joint into the present solve, and warm starts it. */
export function enlistJoint(sim: Sim, joint: Joint): void {
  const { a, b } = joint;
  push(sim.joints, joint);
  joint.solveMark = sim.solveMark;
  joint.impulse = 0;
  enlistBody(sim, a);
  enlistBody(sim, b);
  if (!sim.isWarm) clearForces(joint);
  const separation = local<Separation>();
  aimAnchors(separation, joint, sim.substep);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    // A hinge counts its turns even while nothing acts on them.
    if (!row.isFree || (i === 0 && row.kind === TWIST)) aimRow(row, joint, separation, sim.substep);
  }
  findExcess(sim, joint, separation);
  joint.hasActiveRows = false;
  addImpulse(a.velocity, a, joint.armA, joint.pinForce, -sim.substep);
  addImpulse(b.velocity, b, joint.armB, joint.pinForce, sim.substep);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (row.isFree) continue;
    joint.hasActiveRows = true;
    addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, sim.substep * rowForce(row));
  }
}

export function clearForces(joint: Joint): void {
  reset(joint.pinForce);
  for (let i = 0; i < joint.rowCount; i++) {
    joint.rows[i].limitForce = 0;
    joint.rows[i].springForce = 0;
    joint.rows[i].motorForce = 0;
  }
}

/** Moves the warm start of an arm's force to where the arm has turned. */
function followArm(body: BodySim, arm: Vector, oldArm: Vector, force: Vector, substep: number): void {
  const torque = local<Spin>();
  add(oldArm, arm, oldArm, -1);
  cross(torque, oldArm, force);
  addTransformed(body.velocity.angular, body.inverseInertia, torque, substep);
}

export function solveJoint(sim: Sim, joint: Joint): void {
  const { a, b } = joint;
  const { substep } = sim;
  const separation = local<Separation>();
  const oldArmA = local<Vector>();
  const oldArmB = local<Vector>();
  assign(oldArmA, joint.armA);
  assign(oldArmB, joint.armB);
  aimAnchors(separation, joint, substep);
  followArm(a, joint.armA, oldArmA, joint.pinForce, -substep);
  followArm(b, joint.armB, oldArmB, joint.pinForce, substep);
  for (let i = 0; joint.hasActiveRows && i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (row.isFree) continue;
    const impulse = substep * rowForce(row);
    if (impulse !== 0) addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, -impulse);
    aimRow(row, joint, separation, substep);
    if (impulse !== 0) addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, impulse);
    const speed = rowSpeed(row.jacobian, a.velocity, b.velocity) + row.drift;
    const next = row.value + substep * speed;
    const isClear = min(row.value, next) > row.lower && max(row.value, next) < row.upper;
    if (!isClear || impulse !== 0 || row.maxMotorForce + row.hertz > 0) solveJointRow(sim, joint, row, speed);
  }
  if (joint.isPinned) solvePin(sim, joint, separation);
  if (joint.breakForce === Infinity) return;
  measureJoint(joint);
  joint.impulse += substep * length(joint.exerted.linear);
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

function solvePin(sim: Sim, joint: Joint, separation: Separation): void {
  const { a, b, pinForce } = joint;
  const { substep } = sim;
  const response = local<Matrix>();
  const bias = local<Vector>();
  const change = local<Vector>();
  let leak = sim.leak;
  pinResponse(response, joint);
  if (isRigidPin(joint)) {
    pinGive(bias, sim, joint, response, separation);
    add(bias, bias, separation.offset, sim.springRate);
    add(bias, bias, joint.excess, -sim.springRate * excessKept(sim));
  } else {
    const softness = local<Softness>();
    tune(softness, sim, joint.hertz, joint.dampingRatio);
    leak = softness.leak;
    scale(change, separation.offset, softness.rate);
    limitLength(change, DRAG_SPEED * b.unit);
    multiply(bias, response, pinForce);
    add(bias, change, bias, leak * substep);
  }
  relativeVelocity(change, a.velocity, joint.armA, b.velocity, joint.armB);
  add(change, change, bias, 1);
  add(change, change, separation.drift, 1);
  divide(change, response, change, -1 / ((1 + leak) * substep));
  if (joint.maxForce !== Infinity) {
    add(change, change, pinForce, 1);
    limitLength(change, joint.maxForce < 0 ? (DRAG_ACCELERATION * b.unit) / b.inverseMass : joint.maxForce);
    add(change, change, pinForce, -1);
  }
  add(pinForce, pinForce, change, 1);
  addImpulse(a.velocity, a, joint.armA, change, -substep);
  addImpulse(b.velocity, b, joint.armB, change, substep);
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

/**
 * An error that no load explains, as after a teleport, is hidden from the spring, which would snap it shut. It is
 * shown a little at a time through the frame.
 */
function findExcess(sim: Sim, joint: Joint, separation: Separation): void {
  const { a, b, excess } = joint;
  const { substep, springRate } = sim;
  if (joint.isPinned && isRigidPin(joint)) {
    const response = local<Matrix>();
    const shown = local<Vector>();
    pinResponse(response, joint);
    pinGive(shown, sim, joint, response, separation);
    add(excess, separation.offset, shown, 1 / springRate);
    assign(shown, excess);
    limitLength(shown, (CLOSING_SPEED * b.unit) / springRate);
    add(excess, excess, shown, -1);
  }
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    const error = row.value - min(max(row.value, row.lower), row.upper);
    const shown = (CLOSING_SPEED * (isLinear(row) ? b.unit : 1)) / springRate;
    row.excess = 0;
    if (Math.abs(error) <= shown) continue;
    const unexplained = error + (sim.leak * substep * rowResponse(row.jacobian, a, b) * row.limitForce) / springRate;
    if (unexplained * error > 0) row.excess = unexplained - min(max(unexplained, -shown), shown);
  }
}

function excessKept(sim: Sim): number {
  return 1 - CLOSING_RATE * (sim.time + sim.substep);
}

export function isLinear(row: ConstraintRow): boolean {
  return row.kind === DISTANCE || row.kind === SLIDE;
}

/** Sets `joint.exerted`: the force on `b`, and the torque about its anchor. */
export function measureJoint(joint: Joint): void {
  const { linear, angular } = joint.exerted;
  assign(linear, joint.pinForce);
  reset(angular);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (isLinear(row)) add(linear, linear, row.jacobian.linear, rowForce(row));
    else addSpin(angular, angular, row.jacobian.angularB, rowForce(row));
  }
}
