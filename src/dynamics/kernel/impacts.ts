// Impacts, which are resolved one at a time, at their own moment within a substep, before the soft constraints act.
//
// Each follows Poisson's hypothesis: first the bodies are stopped, together with whatever supports them, and then a
// share of that impulse is given again. A neighbour that would itself bounce, and bears no load, waits for an impact
// of its own. So a ball bounces off a light crate on the floor, and a blow runs down Newton's cradle.
import { add, dot, scale } from '#dimension/algebra.js';
import { type i32, local, max, min, reset } from '../../wide/kernel/dialect.js';
import { push } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { nextMark } from './islands.js';
import { isLinear, rowSpeed } from './joint-rows.js';
import { addMotion, closing, gapNow, length, reachSquared } from './motion.js';
import { markStale, spinsTooFast, startBackstop } from './paths.js';
import type { BodySim, ConstraintRow, ContactConstraint, Joint, Motion, Sim } from './records.js';
import { watchForImpact } from './row-sets.js';
import { type Impact, MOST_MEMBERS, rebound, settle } from './settling.js';
import { impactSpeedOf } from './sleep.js';
import { HUGE, SLOP } from './tolerances.js';

/** An impact may visit a contact or a joint this many times, if the frame has had few others. */
const EFFORT = 1024;
/** The first under a heavy load may make this many more, since passes converge as slowly as the masses differ. */
const FIRST_EFFORT = 8192;
const FEW_IMPACTS = 4;
/** A body that is crushed would rattle without end. After this many in a frame, a contact is left to the solver. */
const MOST_REPEATS = 32;
/** It is resolved once a pass changes no speed by more than this share of the approach. */
const PRECISION = 1e-7;
/** Without a bounce or a heavy load, the soft constraints do the rest. */
const ROUGH_PRECISION = 1e-3;

/** Whether the bodies being solved bear no heavy load, and are many or have had many impacts in this frame. */
function isCrowded(sim: Sim): boolean {
  return sim.level === 0 || (sim.level === 1 && sim.impactCount > FEW_IMPACTS);
}

/** When a constraint's bodies hit each other, from the start of the substep. `HUGE` if they do not within it. */
export function timeOfImpact(sim: Sim, constraint: ContactConstraint): number {
  if (!constraint.isLoaded || !constraint.isImpactor || constraint.impactCount === MOST_REPEATS) return HUGE;
  if (constraint.restitution === 0 && !constraint.isGrounded && isCrowded(sim)) return HUGE;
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
  startImpact(sim, impact, timeOfImpact(sim, seed), seed.impactCount);
  seed.impactCount++;
  impact.restitution = seed.restitution;
  // Soft constraints act as springs under a blow, and throw a body back. Only a crowd is left to them.
  impact.isThorough = seed.restitution > 0 || !isCrowded(sim);
  admit(sim, impact, seed);
  gather(sim, impact);
  finishImpact(sim, impact, seed.a, seed.b, seed.speed);
}

/** A joint that runs into a limit stops dead, and so does all that was pushing it there. */
export function resolveStop(sim: Sim, joint: Joint): void {
  const { a, b } = joint;
  for (let i = 0; i < joint.rowCount && !a.isStale && !b.isStale; i++) {
    const row = joint.rows[i];
    if (row.isFree || row.lower === row.upper || row.limitForce !== 0) continue;
    const speed = rowSpeed(row.jacobian, a.before, b.before) + row.drift;
    const time = ((speed > 0 ? row.upper : row.lower) - valueAt(sim, joint, row, 0)) / speed;
    if (time > sim.substep || Math.abs(speed) * (isLinear(row) ? 1 : b.unit) <= impactSpeedOf(sim, b.unit)) continue;
    const impact = local<Impact>();
    startImpact(sim, impact, max(time, max(max(a.clock, b.clock) - sim.time, 0)), 0);
    impact.restitution = 0;
    impact.isThorough = !isCrowded(sim);
    admitJoint(sim, impact, joint);
    gather(sim, impact);
    finishImpact(sim, impact, a, b, Math.abs(speed));
  }
}

/** A row's value at a time within this substep. It was last measured when the one before began, or else the frame. */
function valueAt(sim: Sim, joint: Joint, row: ConstraintRow, time: number): number {
  const speed = rowSpeed(row.jacobian, joint.a.before, joint.b.before) + row.drift;
  return row.value + speed * (min(sim.time, sim.substep) + time);
}

function startImpact(sim: Sim, impact: Impact, time: number, repeats: i32): void {
  impact.time = time;
  impact.effort = max(EFFORT / (1 + sim.impactCount / 16 + repeats), 24);
  if (sim.level > 1) impact.effort += FIRST_EFFORT / ((1 + sim.impactCount) * (1 + sim.impactCount));
  impact.capacity = impact.effort > 100 ? MOST_MEMBERS : 6;
  impact.count = 0;
  impact.bodies.length = 0;
  impact.joints.length = 0;
  sim.impactCount++;
  sim.visitMark = nextMark(sim.visitMark);
}

/** `a` and `b` are the bodies that set it off. */
function finishImpact(sim: Sim, impact: Impact, a: BodySim, b: BodySim, approach: number): void {
  const precision = (impact.restitution > 0 || sim.level > 1 ? PRECISION : ROUGH_PRECISION) * approach;
  settle(impact, precision);
  if (rebound(impact)) settle(impact, precision);
  for (let i = 0; i < impact.count; i++) {
    const { constraint, total, frictionImpulse } = impact.members[i];
    constraint.impulse += total;
    add(constraint.frictionImpulse, constraint.frictionImpulse, frictionImpulse, 1);
  }
  for (const joint of impact.joints) joint.impulse += length(joint.blow);
  const change = local<Motion>();
  for (const body of impact.bodies) {
    body.clock = sim.time + impact.time;
    // The impacts of several bodies are not taken strictly in order.
    if (impact.bodies.length > 1) startBackstop(body);
    addMotion(change, body.before, body.path, -1);
    const least = impactSpeedOf(sim, body.unit);
    const isTurned = body === a || body === b || reachSquared(change, body.lever) > least * least;
    if (isTurned && (impact.restitution > 0 || spinsTooFast(sim, body, body.before))) markStale(sim, body);
  }
}

/** Finds what takes part, outward from the bodies that already do. */
function gather(sim: Sim, impact: Impact): void {
  for (const body of impact.bodies) {
    for (const piece of body.pieces) {
      for (const contact of piece.contacts) {
        const { constraint } = contact;
        if (constraint === null || !constraint.isLoaded || constraint.visitMark === sim.visitMark) continue;
        if (impact.count < impact.capacity && (impact.isThorough || constraint.isGrounded))
          admit(sim, impact, constraint);
      }
    }
    for (const joint of body.joints) {
      if (impact.isThorough && joint.visitMark !== sim.visitMark && impact.joints.length < impact.capacity)
        admitJoint(sim, impact, joint);
    }
  }
}

function admitJoint(sim: Sim, impact: Impact, joint: Joint): void {
  joint.visitMark = sim.visitMark;
  push(impact.joints, joint);
  reset(joint.blow);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    const value = valueAt(sim, joint, row, impact.time);
    const slop = SLOP * (isLinear(row) ? joint.b.unit : 1);
    row.isAtLower = row.lower === row.upper || value < row.lower + slop;
    row.isAtUpper = row.lower === row.upper || value > row.upper - slop;
    row.blow = 0;
  }
  involve(sim, impact, joint.a);
  involve(sim, impact, joint.b);
}

function involve(sim: Sim, impact: Impact, body: BodySim): void {
  if (body.kind !== DYNAMIC || body.visitMark === sim.visitMark) return;
  body.visitMark = sim.visitMark;
  push(impact.bodies, body);
}

function admit(sim: Sim, impact: Impact, constraint: ContactConstraint): void {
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
  // A body that stops dead is hit by what follows close behind it.
  if (touching === 0 && !isCrowded(sim)) watchForImpact(sim, constraint);
  if (touching === 0 || (!isHit && !isBearing && constraint.restitution > 0.5 * impact.restitution)) return;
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
