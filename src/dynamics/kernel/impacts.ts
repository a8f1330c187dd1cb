// Impacts, which are resolved one at a time, at their own moment within a substep, before the soft constraints act.
//
// Each follows Poisson's hypothesis: first the bodies are stopped, together with whatever supports them, and then a
// share of that impulse is given again. A neighbour that would itself bounce, and bears no load, waits for an impact
// of its own. So a ball bounces off a light crate on the floor, and a blow runs down Newton's cradle.
import { add, dot, divide, type Matrix, type MAX_POINTS, scale, type Vector } from '#dimension/algebra.js';
import { type i32, local, max, min, type Ref, reset, type Run, type Struct } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { nextMark } from './islands.js';
import { addRowImpulse, isRigidPin, pinResponse, rowResponse, rowSpeed } from './joints.js';
import {
  addImpulse,
  addMotion,
  closing,
  gapNow,
  length,
  limitLength,
  reachSquared,
  relativeVelocity,
  response,
} from './motion.js';
import { markStale, spinsTooFast } from './paths.js';
import type { BodySim, ContactConstraint, ContactPoint, Joint, Motion, Sim } from './records.js';
import { impactSpeedOf } from './sleep.js';
import { slipVelocity } from './surfaces.js';
import { HUGE, SLOP } from './tolerances.js';

const MOST_MEMBERS = 24;
/** An impact may visit a contact or a joint this many times, if the frame has had few others. */
const EFFORT = 1024;
/** A body that is crushed would rattle without end. After this many in a frame, a contact is left to the solver. */
const MOST_REPEATS = 32;
/** It is resolved once a pass changes no speed by more than this share of the approach. */
const PRECISION = 1e-7;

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
}

interface Impact extends Struct {
  /** From the start of the substep. */
  time: number;
  count: i32;
  capacity: i32;
  members: Run<Member, typeof MOST_MEMBERS>;
  bodies: List<BodySim>;
  joints: List<Joint>;
}

/** When a constraint's bodies hit each other, from the start of the substep. `HUGE` if they do not within it. */
export function timeOfImpact(sim: Sim, constraint: ContactConstraint): number {
  if (!constraint.isLoaded || !constraint.isImpactor || constraint.impactCount === MOST_REPEATS) return HUGE;
  const { a, b, manifold } = constraint;
  const impactSpeed = impactSpeedOf(sim, constraint.unit);
  let time = HUGE;
  for (let i = 0; i < manifold.count; i++) {
    const speed = closing(a.before, b.before, manifold.points[i], manifold.normal);
    if (speed <= impactSpeed) continue;
    const gap = gapNow(constraint, manifold.points[i]);
    if (gap <= sim.substep * (speed + 2 * sim.substep * sim.gravitySize)) time = min(time, gap / speed);
  }
  return max(time, max(max(a.clock, b.clock) - sim.time, 0));
}

/** Resolves a constraint's impact, after any that its bodies have sooner. Bodies that bounce are left stale. */
export function resolveImpact(sim: Sim, constraint: ContactConstraint): void {
  for (let tries = 0; tries < 4 && !constraint.a.isStale && !constraint.b.isStale; tries++) {
    if (timeOfImpact(sim, constraint) === HUGE) return;
    const first = earliestOf(sim, constraint.b, earliestOf(sim, constraint.a, constraint));
    resolve(sim, first);
    if (first === constraint) return;
  }
}

function earliestOf(sim: Sim, body: BodySim, known: ContactConstraint): ContactConstraint {
  if (body.kind !== DYNAMIC) return known;
  let earliest = known;
  let soonest = timeOfImpact(sim, known);
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      const { constraint } = contact;
      if (constraint === null || constraint === known) continue;
      const time = timeOfImpact(sim, constraint);
      if (time >= soonest || constraint.a.isStale || constraint.b.isStale) continue;
      soonest = time;
      earliest = constraint;
    }
  }
  return earliest;
}

function resolve(sim: Sim, seed: ContactConstraint): void {
  const impact = local<Impact>();
  const effort = max(EFFORT / (1 + sim.impactCount / 16 + seed.impactCount), 24);
  sim.impactCount++;
  impact.time = timeOfImpact(sim, seed);
  seed.impactCount++;
  impact.capacity = effort > 100 ? MOST_MEMBERS : 6;
  gather(sim, impact, seed);
  const precision = PRECISION * seed.speed;
  settle(impact, effort, precision);
  if (rebound(impact)) settle(impact, effort, precision);
  for (let i = 0; i < impact.count; i++) {
    const { constraint, total, frictionImpulse } = impact.members[i];
    constraint.impulse += total;
    add(constraint.frictionImpulse, constraint.frictionImpulse, frictionImpulse, 1);
  }
  const change = local<Motion>();
  for (const body of impact.bodies) {
    body.clock = sim.time + impact.time;
    addMotion(change, body.before, body.path, -1);
    const least = impactSpeedOf(sim, body.unit);
    const isTurned = body === seed.a || body === seed.b || reachSquared(change, body.lever) > least * least;
    if (isTurned && (seed.restitution > 0 || spinsTooFast(sim, body, body.before))) markStale(sim, body);
  }
}

/**
 * Finds what takes part. Without restitution, and among like masses, that is only the ground, and the soft constraints
 * do the rest. They would act as springs under a heavy body, and throw it back.
 */
function gather(sim: Sim, impact: Impact, seed: ContactConstraint): void {
  const isThorough = seed.restitution > 0 || sim.level > 1;
  sim.visitMark = nextMark(sim.visitMark);
  impact.count = 0;
  impact.bodies.length = 0;
  impact.joints.length = 0;
  admit(sim, impact, seed, seed);
  for (const body of impact.bodies) {
    for (const piece of body.pieces) {
      for (const contact of piece.contacts) {
        const { constraint } = contact;
        if (constraint === null || !constraint.isLoaded || constraint.visitMark === sim.visitMark) continue;
        if (impact.count < impact.capacity && (isThorough || constraint.isGrounded))
          admit(sim, impact, constraint, seed);
      }
    }
    for (const joint of body.joints) {
      if (!isThorough || joint.visitMark === sim.visitMark || impact.joints.length === impact.capacity) continue;
      joint.visitMark = sim.visitMark;
      push(impact.joints, joint);
      involve(sim, impact, joint.a);
      involve(sim, impact, joint.b);
    }
  }
}

function involve(sim: Sim, impact: Impact, body: BodySim): void {
  if (body.kind !== DYNAMIC || body.visitMark === sim.visitMark) return;
  body.visitMark = sim.visitMark;
  push(impact.bodies, body);
}

function admit(sim: Sim, impact: Impact, constraint: ContactConstraint, seed: ContactConstraint): void {
  const { a, b, manifold } = constraint;
  const member = impact.members[impact.count];
  const { center } = member;
  let touching = 0;
  let approach: number = 0;
  let load: number = 0;
  constraint.visitMark = sim.visitMark;
  // One that has just bounced has no path yet.
  if (a.isStale || b.isStale) return;
  reset(member);
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points[i];
    const speed = closing(a.before, b.before, point, manifold.normal);
    member.impulses[i] = -1;
    if (gapNow(constraint, point) - speed * impact.time > SLOP * constraint.unit) continue;
    member.impulses[i] = 0;
    touching++;
    approach = max(approach, speed);
    load += constraint.forces[i];
    add(center.armA, center.armA, point.armA, 1);
    add(center.armB, center.armB, point.armB, 1);
  }
  const impactSpeed = impactSpeedOf(sim, constraint.unit);
  const isHit = approach > impactSpeed;
  const isBearing = load * (a.inverseMass + b.inverseMass) > 4 * impactSpeed;
  if (touching === 0 || (!isHit && !isBearing && constraint.restitution > 0.5 * seed.restitution)) return;
  scale(center.armA, center.armA, 1 / touching);
  scale(center.armB, center.armB, 1 / touching);
  member.constraint = constraint;
  impact.count++;
  involve(sim, impact, a);
  involve(sim, impact, b);
  if (!isHit) return;
  member.restitution = constraint.restitution;
  constraint.speed = max(constraint.speed, approach);
  if (member.restitution === 0) return;
  // `before` is the velocity of half a substep ago. A bounce that ignored what has been gained since would gain height.
  const gain =
    closing(a.velocity, b.velocity, center, manifold.normal) - closing(a.before, b.before, center, manifold.normal);
  const most =
    Math.abs(dot(a.acceleration.linear, manifold.normal)) + Math.abs(dot(b.acceleration.linear, manifold.normal));
  member.bias = min(max(gain / sim.substep, -most), most) * (0.5 * sim.substep + impact.time);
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
function settle(impact: Impact, effort: number, precision: number): void {
  for (let spent = 0; spent < effort; spent += impact.count + impact.joints.length) {
    let change: number = 0;
    for (let i = 0; i < impact.count; i++) change = max(change, settleContact(impact.members[i], impact.time));
    for (const joint of impact.joints) change = max(change, settleJoint(joint, impact.time));
    if (change <= precision) return;
  }
}

/** Returns the greatest change of speed. */
function settleContact(member: Member, time: number): number {
  const { constraint, impulses, center, frictionImpulse } = member;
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

  const slip = local<Vector>();
  const change = local<Vector>();
  slipVelocity(slip, constraint, center, a.before, b.before);
  const speed = length(slip);
  if (speed === 0 || constraint.friction === 0) return greatest;
  scale(slip, slip, 1 / speed);
  const ease = response(a, center.armA, slip) + response(b, center.armB, slip);
  add(change, frictionImpulse, slip, -speed / ease);
  limitLength(change, constraint.friction * max(member.total, 0));
  add(change, change, frictionImpulse, -1);
  add(frictionImpulse, frictionImpulse, change, 1);
  strikePoint(constraint, center, change, 1, time);
  return max(greatest, length(change) * ease);
}

/** To an impact, only what a joint holds rigidly counts. */
function settleJoint(joint: Joint, time: number): number {
  const { a, b } = joint;
  const changeA = local<Motion>();
  const changeB = local<Motion>();
  let greatest: number = 0;
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    const ease = rowResponse(row.jacobian, a, b);
    if (row.lower !== row.upper || ease === 0) continue;
    const speed = rowSpeed(row.jacobian, a.before, b.before);
    reset(changeA);
    reset(changeB);
    addRowImpulse(changeA, changeB, joint, row.jacobian, -speed / ease);
    deflect(a, changeA, time);
    deflect(b, changeB, time);
    greatest = max(greatest, Math.abs(speed));
  }
  if (!joint.isPinned || !isRigidPin(joint)) return greatest;
  const matrix = local<Matrix>();
  const velocity = local<Vector>();
  const impulse = local<Vector>();
  pinResponse(matrix, joint);
  relativeVelocity(velocity, a.before, joint.armA, b.before, joint.armB);
  divide(impulse, matrix, velocity, -1);
  strike(a, joint.armA, impulse, -1, time);
  strike(b, joint.armB, impulse, 1, time);
  return max(greatest, length(velocity));
}

/** Gives each hit its restitution, and starts the second phase. False if nothing bounces. */
function rebound(impact: Impact): boolean {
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
