// The manifold of two pieces along their predicted paths.
//
// A speculative contact is a plane with no end, which would stop a body that only passes by. So the manifold is made
// at the time of impact, or else where the path no longer crosses its plane. The gap is convex in time, so each look
// is a step of Newton's method that cannot pass an impact (Mirtich's conservative advancement).
import { add, dot, scale, type Vector } from '#dimension/algebra.js';
import { collidePieces } from '#dimension/collide.js';
import { assign, local, max, min, type Ref, reset, type Struct } from '../../wide/kernel/dialect.js';
import { DYNAMIC } from '../constants.js';
import { nearestGap } from './manifolds.js';
import { closing, length } from './motion.js';
import { advancePose } from './poses.js';
import type { BodySim, Contact, Manifold, Motion, Pose, Sim } from './records.js';
import { CONCAVE_SKIN, HIT_GAP, HUGE, MARGIN, MOST_TURN, SKIN, SLOP } from './tolerances.js';

const MOST_LOOKS = 10;

/** A contact's pieces, as they move through the rest of a frame. */
export interface Encounter extends Struct {
  contact: Ref<Contact>;
  pathA: Ref<Motion>;
  pathB: Ref<Motion>;
  /** At most how fast their turning moves their outlines, together. */
  swing: number;
  unit: number;
  /** The time that the bodies' poses are for, and the times between which the manifold has to hold. */
  now: number;
  start: number;
  end: number;
  /** Is taken off every gap. */
  skin: number;
  /** Is added to the position of `b`. */
  nudge: Vector;
}

/** That of the smaller dynamic body. A point has no size of its own, so it also takes that of the ground. */
export function unitOf(contact: Contact): number {
  const { unit, size } = contact.b.body;
  return contact.a.body.kind === DYNAMIC || size === 0 ? min(contact.a.body.unit, unit) : unit;
}

/** Describes a contact between bodies that move as `a` and `b` do. */
export function startEncounter(out: Encounter, sim: Sim, contact: Contact, a: BodySim, b: BodySim): void {
  out.contact = contact;
  out.pathA = a.path;
  out.pathB = b.path;
  out.swing = contact.a.lever * a.pathSpin + contact.b.lever * b.pathSpin;
  out.unit = unitOf(contact);
  out.now = sim.time;
  out.start = max(sim.time, max(a.clock, b.clock));
  out.end = sim.duration;
  const spin = max(contact.a.lever > 0 ? a.pathBend : 0, contact.b.lever > 0 ? b.pathBend : 0);
  if (spin * (out.end - out.start) > MOST_TURN) out.end = min(out.start + max(MOST_TURN / spin, sim.substep), out.end);
  out.skin = skinOf(contact, out.unit);
  reset(out.nudge);
  // Placed exactly on a line, a stick has no side. It is taken to lie above.
  if (out.skin > 0 && contact.a.thickness + contact.b.thickness === 0 && sim.gravitySize > 0) {
    scale(out.nudge, sim.gravity, (-0.01 * out.skin) / sim.gravitySize);
  }
}

export function isConcave(body: BodySim): boolean {
  return body.kind === DYNAMIC && body.pieces.length > body.shapes.length;
}

/** The gap at which two pieces rest. */
export function skinOf(contact: Contact, unit: number): number {
  const { a, b } = contact;
  if (contact.isSensor) return 0;
  if (isConcave(a.body) && isConcave(b.body)) return CONCAVE_SKIN * unit;
  return b.thickness === 0 || (a.thickness === 0 && a.body.kind === DYNAMIC) ? SKIN * unit : 0;
}

/** The manifold at one time, of the points that are within `reach`. */
export function collideAt(encounter: Encounter, time: number, reach: number, out: Manifold): boolean {
  const { contact, skin, nudge } = encounter;
  const { a, b } = contact;
  out.time = time;
  out.clearance = 0;
  if (time === encounter.now && skin === 0 && dot(nudge, nudge) === 0) {
    return collidePieces(a, a.body.pose, b, b.body.pose, reach, SLOP * encounter.unit, out);
  }
  const poseA = local<Pose>();
  const poseB = local<Pose>();
  advancePose(poseA, a.body.pose, encounter.pathA, time - encounter.now);
  advancePose(poseB, b.body.pose, encounter.pathB, time - encounter.now);
  add(poseB.position, poseB.position, nudge, 1);
  if (!collidePieces(a, poseA, b, poseB, reach + skin, SLOP * encounter.unit, out)) return false;
  const offset = skin + dot(nudge, out.normal);
  for (let i = 0; i < out.count; i++) out.points[i].gap -= offset;
  return true;
}

/** Whether the pieces come within the margin. If so, `out` is the manifold at `out.time`. */
export function lookAhead(encounter: Encounter, out: Manifold): boolean {
  const { pathA, pathB, swing, unit, end } = encounter;
  const travel = local<Vector>();
  add(travel, pathB.linear, pathA.linear, -1);
  const pace = length(travel) + swing;
  let time = encounter.start;
  for (let looks = 1; collideAt(encounter, time, MARGIN * unit + pace * (end - time), out); looks++) {
    const left = end - time;
    if (nearestGap(out) <= HIT_GAP * unit) {
      if (out.mayGraze) passIfGrazing(encounter, travel, out);
      return holdsFromStart(encounter, out);
    }
    let wait = left;
    let least = HUGE;
    for (let i = 0; i < out.count; i++) {
      const point = out.points[i];
      const speed = closing(pathA, pathB, point, out.normal);
      least = min(least, point.gap - speed * left);
      // It stops just short, where the normal is still that of the nearest points.
      if (speed * wait > point.gap) wait = (point.gap - 0.5 * HIT_GAP * unit) / speed;
    }
    if (wait === left || looks === MOST_LOOKS) {
      if (out.mayGraze && least < 2 * SLOP * unit) passIfGrazing(encounter, travel, out);
      return least < MARGIN * unit && holdsFromStart(encounter, out);
    }
    // Over a long way, a corner that is not in the manifold may swing ahead.
    const mostSpeed = swing - dot(travel, out.normal);
    time += swing * wait > MARGIN * unit && mostSpeed > 0 ? min(wait, nearestGap(out) / mostSpeed) : wait;
  }
  return false;
}

/** A plane from beyond a near miss may have the pieces behind it at the start, and then says nothing of their way there. */
function holdsFromStart(encounter: Encounter, manifold: Manifold): boolean {
  const elapsed = manifold.time - encounter.start;
  let gap = -HUGE;
  if (elapsed === 0 || encounter.contact.isSensor) return true;
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points[i];
    gap = max(gap, point.gap + elapsed * closing(encounter.pathA, encounter.pathB, point, manifold.normal));
  }
  return gap > -MARGIN * encounter.unit;
}

/**
 * A corner that catches another by less than the slop should slide past it, as a crate does over a row of crates.
 * Pressed a little further in, such pieces would part sideways, and then that manifold is the one to keep.
 */
function passIfGrazing(encounter: Encounter, travel: Vector, manifold: Manifold): void {
  const { contact, unit, nudge } = encounter;
  const slop = SLOP * unit;
  const speed = -dot(travel, manifold.normal);
  const gap = nearestGap(manifold);
  if (
    encounter.skin > 0 ||
    speed < 0.1 * slop ||
    gap < -slop ||
    min(contact.a.thickness, contact.b.thickness) < 4 * slop
  )
    return;
  const sideways = local<Manifold>();
  const fall = contact.b.body.acceleration.linear;
  sideways.simplex = 0;
  scale(nudge, manifold.normal, -(gap + slop));
  const isFound = collideAt(encounter, manifold.time, MARGIN * unit, sideways);
  reset(nudge);
  if (!isFound) return;
  // It may ride up the foot of a ramp, but not be wedged down under the foot of a wall.
  const isWedge = dot(sideways.normal, fall) > 0.25 * length(fall) && dot(sideways.normal, manifold.normal) > 0.02;
  if (isWedge || -dot(travel, sideways.normal) >= 0.9 * speed) return;
  assign(manifold, sideways);
  manifold.mayGraze = true;
}
