// The narrow phase: renews the constraints of the bodies that are stale, and wakes those that they come against.
import { dot, rotate, type Vector } from '#dimension/algebra.js';
import { assign, type i32, local, max, min, reset } from '../../wide/kernel/dialect.js';
import { push } from '../../wide/kernel/list.js';
import { DYNAMIC, STATIC } from '../constants.js';
import { overlaps } from './aabb.js';
import { isClear, noteClearance } from './clearance.js';
import { colourOf } from './colouring.js';
import { digOut } from './dig-out.js';
import { ensureConstraint, isFiltered, removeContact } from './graph.js';
import { hideInternalEdges, noteVisitors } from './internal-edges.js';
import { nextMark } from './islands.js';
import { weighContact } from './levels.js';
import { type Encounter, isConcave, lookAhead, skinOf, startEncounter, unitOf } from './look-ahead.js';
import { inheritForces, nearestGap } from './manifolds.js';
import { closing, length } from './motion.js';
import { predict, startBackstop } from './paths.js';
import { locate } from './poses.js';
import { prefetchContacts } from './prefetch.js';
import { isCalm, keepManifold, recycleManifold } from './recycling.js';
import type { BodySim, Contact, ContactConstraint, Manifold, Piece, Sim } from './records.js';
import { deactivate, enlistBody, unloadRow } from './row-sets.js';
import { impactSpeedOf, wakeIfDynamic, wakeJoined } from './sleep.js';
import { HIT_GAP, HUGE, MARGIN, SKIN, SLOP } from './tolerances.js';

/** Asks the user's filter. 0 lets the pieces pass. */
declare function allowContact(contact: Contact, manifold: Manifold): i32;

/** A one-way platform holds up what presses on it within this cosine of the way that it faces. */
const ONE_WAY_COSINE = 0.5;

/** Leaves the renewed constraints in `sim.fresh`. The first `predicted` of the stale bodies have their paths. */
export function collideStale(sim: Sim, predicted: i32): void {
  const { stale } = sim;
  sim.collideMark = nextMark(sim.collideMark);
  sim.fresh.length = 0;
  sim.visitors.length = 0;
  // Those that wake are added at the end, and need their paths before any contact of theirs is looked at.
  for (let done = 0, ready = predicted; done < stale.length; done++) {
    if (done === ready)
      for (; ready < stale.length; ready++) predict(sim, stale.items[ready], stale.items[ready].velocity);
    prefetchContacts(sim, done);
    collideBody(sim, stale.items[done]);
  }
  for (const visitor of sim.visitors) hideInternalEdges(sim, visitor);
  for (const body of stale) {
    body.isStale = false;
    if (body.isPlaced && sim.level < 0) digOut(sim, body);
  }
  stale.length = 0;
}

function collideBody(sim: Sim, body: BodySim): void {
  if (body.kind !== DYNAMIC) wakeJoined(sim, body);
  for (const piece of body.pieces) {
    const { contacts, neighbours } = piece;
    piece.collideMark = sim.collideMark;
    for (let i = 0; i < contacts.length; i++) {
      const other = neighbours.items[i];
      if (other.collideMark === sim.collideMark) continue;
      const contact = contacts.items[i];
      if (overlaps(piece.swept, other.swept)) {
        if (!isUnchanged(sim, contact)) updateContact(sim, contact);
      } else if (contact.constraint !== null || contact.isTouching || contact.stepMark === sim.stepMark)
        separate(sim, contact);
      else if (overlaps(piece.leaf.aabb, other.leaf.aabb)) contact.isPassing = false;
      else {
        removeContact(sim, contact);
        i--;
      }
    }
    hideInternalEdges(sim, piece);
  }
}

/** Notes that a contact may begin or cease to touch in this step. */
function watch(sim: Sim, contact: Contact): void {
  if (contact.stepMark === sim.stepMark) return;
  push(sim.watched, contact);
  contact.stepMark = sim.stepMark;
  contact.entry = HUGE;
  contact.wasCrossed = false;
  const { constraint } = contact;
  if (constraint === null) return;
  constraint.wasHit = constraint.speed > 0;
  constraint.impulse = 0;
  constraint.speed = 0;
  reset(constraint.frictionImpulse);
}

function separate(sim: Sim, contact: Contact): void {
  contact.isPassing = false;
  watch(sim, contact);
  if (contact.isSensor) setEntry(sim, contact, HUGE);
  else if (contact.constraint !== null) deactivate(sim, contact.constraint);
}

/** The body as the solver sees it now. One that is solved at another level stands still for a much faster bullet, and else is null. */
function participant(sim: Sim, body: BodySim, other: BodySim): BodySim | null {
  if (body.kind === STATIC) return sim.ground;
  if (sim.level < 0 || !body.isAwake) return body;
  if (body.kind === DYNAMIC && body.level !== sim.level) return isOutrun(body, other) ? sim.ground : null;
  enlistBody(sim, body);
  locate(body);
  return body;
}

function isOutrun(body: BodySim, other: BodySim): boolean {
  return other.isBullet && 4 * length(body.path.linear) < length(other.path.linear);
}

/** The two ways to spare a look ahead, which serve only at the start of a frame. */
function isUnchanged(sim: Sim, contact: Contact): boolean {
  const { constraint } = contact;
  if (sim.level >= 0) return false;
  return constraint === null ? isClear(sim, contact) : constraint.isKept && recycle(sim, constraint);
}

/** Whether a kept constraint will do for another frame as it is. */
function recycle(sim: Sim, constraint: ContactConstraint): boolean {
  const { contact } = constraint;
  if (isFiltered(sim, contact)) return false;
  const a = contact.a.body.kind === STATIC ? sim.ground : contact.a.body;
  const b = contact.b.body;
  if (!b.isAwake || (a.kind === DYNAMIC && !a.isAwake)) return false;
  constraint.unit = unitOf(contact);
  if (!isCalm(sim, constraint, a, b) || !recycleManifold(constraint, skinOf(contact, constraint.unit))) return false;
  watch(sim, contact);
  activate(sim, constraint, a, b, -nearestGap(constraint.manifold), 0);
  return true;
}

function updateContact(sim: Sim, contact: Contact): void {
  const a = participant(sim, contact.a.body, contact.b.body);
  const b = participant(sim, contact.b.body, contact.a.body);
  if (a === null || b === null) return;
  const encounter = local<Encounter>();
  const manifold = local<Manifold>();
  startEncounter(encounter, sim, contact, a, b);
  if (encounter.end < sim.duration) {
    const expiry = encounter.end + 0.01 * sim.substep;
    if (a.kind === DYNAMIC) a.expiry = min(a.expiry, expiry);
    if (b.kind === DYNAMIC) b.expiry = min(b.expiry, expiry);
  }
  manifold.simplex = contact.constraint === null ? 0 : contact.constraint.manifold.simplex;
  const isNear = lookAhead(encounter, manifold);
  if (contact.isSensor) {
    watch(sim, contact);
    setEntry(sim, contact, isNear && isCrossing(encounter, manifold) ? manifold.time : HUGE);
  } else if (isNear && isSolid(sim, encounter, manifold)) {
    watch(sim, contact);
    wakeIfDynamic(sim, a);
    wakeIfDynamic(sim, b);
    renew(sim, ensureConstraint(contact), a, b, encounter, manifold);
  } else if (contact.constraint !== null) {
    watch(sim, contact);
    deactivate(sim, contact.constraint);
  } else if (manifold.clearance > 0 && manifold.time === encounter.now) noteClearance(contact, manifold);
}

/** Whether a sensor is met by a body so fast that it may be out again by the end of the step. */
function isCrossing(encounter: Encounter, manifold: Manifold): boolean {
  const { contact, unit } = encounter;
  const travel = (length(encounter.pathA.linear) + length(encounter.pathB.linear)) * (encounter.end - encounter.start);
  const isClosing = closing(encounter.pathA, encounter.pathB, manifold.points[0], manifold.normal) > 0;
  return (
    isClosing &&
    nearestGap(manifold) <= HIT_GAP * unit &&
    travel > MARGIN * unit + 0.5 * min(contact.a.thickness, contact.b.thickness)
  );
}

/** The path that was predicted before has been followed up to now. */
function setEntry(sim: Sim, contact: Contact, time: number): void {
  if (contact.entry <= max(sim.time, max(contact.a.body.clock, contact.b.body.clock))) contact.wasCrossed = true;
  contact.entry = time;
}

function isSolid(sim: Sim, encounter: Encounter, manifold: Manifold): boolean {
  const { contact } = encounter;
  if ((contact.a.shape.isOneWay || contact.b.shape.isOneWay) && !isHeld(encounter, manifold)) return false;
  return !isFiltered(sim, contact) || allowContact(contact, manifold) !== 0;
}

/** Whether one-way shapes hold here: the other comes from the side faced, and is not already on its way through. */
function isHeld(encounter: Encounter, manifold: Manifold): boolean {
  const { contact } = encounter;
  const { a, b, constraint } = contact;
  if ((a.body.isDropping && b.shape.isOneWay) || (b.body.isDropping && a.shape.isOneWay)) {
    contact.isPassing = true;
    return false;
  }
  if (a.shape.isOneWay && facingAlong(a, manifold.normal) < ONE_WAY_COSINE) return false;
  if (b.shape.isOneWay && facingAlong(b, manifold.normal) > -ONE_WAY_COSINE) return false;
  if (constraint !== null && constraint.isActive) return true;
  return -nearestGap(manifold) <= (contact.isPassing ? 0 : 0.5 * MARGIN * encounter.unit);
}

function facingAlong(piece: Piece, direction: Vector): number {
  const facing = local<Vector>();
  rotate(facing, piece.body.pose.rotation, piece.shape.facing);
  return dot(facing, direction);
}

function renew(
  sim: Sim,
  constraint: ContactConstraint,
  a: BodySim,
  b: BodySim,
  encounter: Encounter,
  manifold: Manifold,
): void {
  const { contact, unit } = encounter;
  if (constraint.isLoaded) unloadRow(sim, constraint);
  inheritForces(constraint, manifold, SLOP * unit);
  contact.isPassing = false;
  constraint.unit = unit;
  constraint.isKept = false;
  const overlap = -nearestGap(manifold);
  const impactSpeed = impactSpeedOf(sim, unit);
  let approach: number = 0;
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points[i];
    const speed = closing(a.path, b.path, point, manifold.normal);
    if (speed > impactSpeed && constraint.forces[i] === 0 && point.gap < speed * (sim.duration - manifold.time))
      approach = max(approach, speed);
    // Back along the path to now, and on to where the frame began.
    if (manifold.time > encounter.start) point.gap = max(point.gap + speed * (manifold.time - encounter.start), 0);
    // Corner against corner has no normal once they touch, so they are stopped just short of that.
    if (manifold.mayGraze && point.gap > 0) point.gap = max(point.gap - SKIN * unit, 0);
    point.gap += speed * (encounter.start - sim.time);
    if (sim.level >= 0) point.gap += closing(a.move, b.move, point, manifold.normal);
  }
  assign(constraint.manifold, manifold);
  activate(sim, constraint, a, b, overlap, approach);
  const isPlain =
    dot(encounter.nudge, encounter.nudge) === 0 &&
    !contact.a.shape.isOneWay &&
    !contact.b.shape.isOneWay &&
    !contact.a.isCoarse &&
    !contact.b.isCoarse;
  if (isPlain && sim.level < 0 && !manifold.mayGraze && isCalm(sim, constraint, a, b)) keepManifold(constraint);
}

/** Sets all of a constraint that does not depend on its manifold. */
function activate(
  sim: Sim,
  constraint: ContactConstraint,
  a: BodySim,
  b: BodySim,
  overlap: number,
  approach: number,
): void {
  const { contact } = constraint;
  const shapeA = contact.a.shape;
  const shapeB = contact.b.shape;
  push(sim.fresh, constraint);
  constraint.a = a;
  constraint.b = b;
  constraint.isActive = true;
  constraint.isGrounded = contact.a.body.kind !== DYNAMIC;
  // A blow is rigid until it is over, or a fast body would sink in and be sprung back.
  constraint.isRigid = constraint.isGrounded || approach > 0 || constraint.wasHit || constraint.speed > 0;
  constraint.isConcave = isConcave(b) && isConcave(a);
  constraint.colour = colourOf(a, b);
  constraint.overlap = overlap;
  constraint.approach = approach;
  if (constraint.isGrounded && overlap > contact.b.thickness && !b.isPlaced) startBackstop(b);
  constraint.friction =
    shapeA.friction === shapeB.friction ? shapeA.friction : Math.sqrt(shapeA.friction * shapeB.friction);
  constraint.hasSurfaceVelocity = contact.a.body.hasSurfaceVelocity || contact.b.body.hasSurfaceVelocity;
  constraint.restitution = max(shapeA.restitution, shapeB.restitution);
  if (a.isCharacter || b.isCharacter) {
    const rise = dot(constraint.manifold.normal, sim.gravity) * (a.isCharacter ? -1 : 1);
    if (rise <= 0.5 * sim.gravitySize) constraint.friction = 0;
  }
  if (sim.level < 0 && !constraint.isGrounded) weighContact(constraint, sim.compliance);
  noteVisitors(sim, constraint);
}
