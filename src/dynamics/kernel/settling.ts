// The impulses of one impact, among the contacts and joints that take part in it.
import {
  add,
  addSpin,
  addTransformed,
  divide,
  inertiaAlong,
  type Matrix,
  type MAX_POINTS,
  scale,
  scaleSpin,
  type Spin,
  type Vector,
} from '#dimension/algebra.js';
import { type i32, local, max, min, type Ref, reset, type Run, type Struct } from '../../wide/kernel/dialect.js';
import type { List } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { addRowImpulse, isLinear, rowResponse, rowSpeed } from './joint-rows.js';
import {
  addImpulse,
  addMotion,
  closing,
  length,
  limitLength,
  relativeVelocity,
  response,
  spinLength,
} from './motion.js';
import { isRigidPin, pinResponse } from './pins.js';
import type { BodySim, ContactConstraint, ContactPoint, Joint, Motion } from './records.js';
import { rollingLever, slipVelocity } from './surfaces.js';

export const MOST_MEMBERS = 24;

/** A contact that takes part in an impact. */
interface Member extends Struct {
  constraint: Ref<ContactConstraint>;
  /** 0 for a support. */
  restitution: number;
  /** What gravity adds to the approach by the moment of impact. */
  bias: number;
  /** For each point, in this phase. Negative if the point does not touch. */
  impulses: Run<number, typeof MAX_POINTS>;
  total: number;
  /** Friction acts midway between the points that touch. */
  center: ContactPoint;
  frictionImpulse: Vector;
  rollingImpulse: Spin;
}

export interface Impact extends Struct {
  /** From the start of the substep. */
  time: number;
  /** Of the contact that set it off. */
  restitution: number;
  /** Whether all that touches takes part, and not just the ground. */
  isThorough: boolean;
  /** How many visits of a contact or a joint it may make. */
  effort: number;
  count: i32;
  capacity: i32;
  members: Run<Member, typeof MOST_MEMBERS>;
  bodies: List<BodySim>;
  joints: List<Joint>;
}

/** Changes a body's velocity at a time within the substep, by starting it from where that would have come from. */
function deflect(body: BodySim, change: Motion, time: number): void {
  addMotion(body.before, body.before, change, 1);
  addMotion(body.velocity, body.velocity, change, 1);
  addMotion(body.move, body.move, change, -time);
}

function strike(body: BodySim, arm: Vector, impulse: Vector, factor: number, time: number): void {
  if (body.kind !== DYNAMIC) return;
  const change = local<Motion>();
  reset(change);
  addImpulse(change, body, arm, impulse, factor);
  deflect(body, change, time);
}

function wrench(body: BodySim, angularImpulse: Spin, factor: number, time: number): void {
  if (body.kind !== DYNAMIC) return;
  const change = local<Motion>();
  reset(change);
  addTransformed(change.angular, body.inverseInertia, angularImpulse, factor);
  deflect(body, change, time);
}

function strikePoint(
  constraint: ContactConstraint,
  point: ContactPoint,
  impulse: Vector,
  factor: number,
  time: number,
): void {
  strike(constraint.a, point.armA, impulse, -factor, time);
  strike(constraint.b, point.armB, impulse, factor, time);
}

/** Projected Gauss-Seidel, until nothing approaches. */
export function settle(impact: Impact, precision: number): void {
  for (let spent = 0; spent < impact.effort; spent += impact.count + impact.joints.length) {
    let change: number = 0;
    for (let i = 0; i < impact.count; i++) change = max(change, settleContact(impact.members[i], impact.time));
    for (const joint of impact.joints) change = max(change, settleJoint(joint, impact.time));
    if (change <= precision) return;
  }
}

/** Returns the greatest change of speed. */
function settleContact(member: Member, time: number): number {
  const { constraint, impulses } = member;
  const { a, b, manifold } = constraint;
  const { normal } = manifold;
  let greatest: number = 0;
  for (let i = 0; i < manifold.count; i++) {
    if (impulses[i] < 0) continue;
    const point = manifold.points[i];
    const ease = response(a, point.armA, normal) + response(b, point.armB, normal);
    const change = max((closing(a.before, b.before, point, normal) + member.bias) / ease, -impulses[i]);
    impulses[i] += change;
    member.total += change;
    greatest = max(greatest, Math.abs(change) * ease);
    strikePoint(constraint, point, normal, change, time);
  }
  return max(max(greatest, settleRolling(member, time)), settleFriction(member, time));
}

/** A blow is a great normal force, so rolling resistance acts in it as friction does. */
function settleRolling(member: Member, time: number): number {
  const { constraint, center, rollingImpulse } = member;
  const { a, b } = constraint;
  const most = rollingLever(constraint, center) * max(member.total, 0);
  if (most === 0) return 0;
  const roll = local<Spin>();
  addSpin(roll, b.before.angular, a.before.angular, -1);
  const rate = spinLength(roll);
  if (rate === 0) return 0;
  scaleSpin(roll, roll, 1 / rate);
  const ease = inertiaAlong(a.inverseInertia, roll) + inertiaAlong(b.inverseInertia, roll);
  if (ease === 0) return 0;
  const change = local<Spin>();
  addSpin(change, rollingImpulse, roll, -rate / ease);
  scaleSpin(change, change, min(most / spinLength(change), 1));
  addSpin(change, change, rollingImpulse, -1);
  addSpin(rollingImpulse, rollingImpulse, change, 1);
  wrench(a, change, -1, time);
  wrench(b, change, 1, time);
  return spinLength(change) * ease * length(center.armB);
}

function settleFriction(member: Member, time: number): number {
  const { constraint, center, frictionImpulse } = member;
  const { a, b } = constraint;
  const slip = local<Vector>();
  const change = local<Vector>();
  slipVelocity(slip, constraint, center, a.before, b.before);
  const speed = length(slip);
  if (speed === 0 || constraint.friction === 0) return 0;
  scale(slip, slip, 1 / speed);
  const ease = response(a, center.armA, slip) + response(b, center.armB, slip);
  add(change, frictionImpulse, slip, -speed / ease);
  limitLength(change, constraint.friction * max(member.total, 0));
  add(change, change, frictionImpulse, -1);
  add(frictionImpulse, frictionImpulse, change, 1);
  strikePoint(constraint, center, change, 1, time);
  return length(change) * ease;
}

/** To an impact, only what a joint holds rigidly counts: its locked rows, its pin, and the limits that it is at. */
function settleJoint(joint: Joint, time: number): number {
  const { a, b, blow } = joint;
  const changeA = local<Motion>();
  const changeB = local<Motion>();
  let greatest: number = 0;
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (!(row.isAtLower || row.isAtUpper)) continue;
    const ease = rowResponse(row.jacobian, a, b);
    if (ease === 0) continue;
    const wanted = row.blow - rowSpeed(row.jacobian, a.before, b.before) / ease;
    const change = (row.isAtLower ? max(wanted, 0) : 0) + (row.isAtUpper ? min(wanted, 0) : 0) - row.blow;
    row.blow += change;
    if (isLinear(row)) add(blow, blow, row.jacobian.linear, change);
    reset(changeA);
    reset(changeB);
    addRowImpulse(changeA, changeB, joint, row.jacobian, change);
    deflect(a, changeA, time);
    deflect(b, changeB, time);
    greatest = max(greatest, Math.abs(change) * ease);
  }
  if (!joint.isPinned || !isRigidPin(joint)) return greatest;
  const matrix = local<Matrix>();
  const velocity = local<Vector>();
  const impulse = local<Vector>();
  pinResponse(matrix, joint);
  relativeVelocity(velocity, a.before, joint.armA, b.before, joint.armB);
  divide(impulse, matrix, velocity, -1);
  add(blow, blow, impulse, 1);
  strike(a, joint.armA, impulse, -1, time);
  strike(b, joint.armB, impulse, 1, time);
  return max(greatest, length(velocity));
}

/** Gives each hit its restitution, and starts the second phase. False if nothing bounces. */
export function rebound(impact: Impact): boolean {
  let hasBounced = false;
  for (let i = 0; i < impact.count; i++) {
    const member = impact.members[i];
    const { constraint, impulses, restitution } = member;
    const { manifold } = constraint;
    for (let j = 0; j < manifold.count; j++) {
      if (impulses[j] <= 0) continue;
      strikePoint(constraint, manifold.points[j], manifold.normal, restitution * impulses[j], impact.time);
      member.total += restitution * impulses[j];
      impulses[j] = 0;
      if (restitution > 0) hasBounced = true;
    }
  }
  return hasBounced;
}
