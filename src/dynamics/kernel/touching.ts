// Which contacts touch once a step is over, and what the user is told of them.
import { assign, type i32, local, max } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { dropConstraint, setTouching } from './graph.js';
import { collideAt, type Encounter, startEncounter, unitOf } from './look-ahead.js';
import { nearestGap } from './manifolds.js';
import { contactAt } from './prefetch.js';
import type { BodySim, Contact, ContactConstraint, Manifold, Sim } from './records.js';
import { HUGE, MARGIN, SLOP } from './tolerances.js';

declare function noteImpact(contact: Contact): void;

/** Bodies that do not press on each other begin to touch within this share of the slop, and cease beyond all of it. */
const BEGIN_SHARE = 0.1;

/** Ends a frame for the sensors: the paths that were predicted have been followed. */
export function passSensors(sim: Sim): void {
  for (const contact of sim.watched) {
    if (contact.entry < HUGE) contact.wasCrossed = true;
    contact.entry = HUGE;
  }
}

export function updateTouching(sim: Sim): void {
  const { length } = sim.watched;
  for (let i = 0; i < length; i++) {
    const contact = contactAt(sim.watched, i);
    const { constraint } = contact;
    if (contact.isSensor)
      setTouching(sim, contact, (contact.wasCrossed && !contact.isTouching) || isMeeting(sim, contact));
    else if (constraint !== null) updateConstraint(sim, contact, constraint);
  }
  sim.watched.length = 0;
}

function updateConstraint(sim: Sim, contact: Contact, constraint: ContactConstraint): void {
  const slop = SLOP * constraint.unit;
  const isNear = constraint.isActive && constraint.gap <= (contact.isTouching ? slop : BEGIN_SHARE * slop);
  constraint.hasParted = !constraint.isActive || constraint.gap > slop;
  setTouching(sim, contact, isNear || constraint.impulse > 0);
  if (sim.wantsEvents && constraint.speed > 0 && constraint.impulse > 0) noteImpact(contact);
  if (!constraint.isActive && !contact.isTouching) dropConstraint(contact);
}

function collideNow(sim: Sim, contact: Contact, reach: number, out: Manifold): boolean {
  const encounter = local<Encounter>();
  startEncounter(encounter, sim, contact, sim.ground, sim.ground);
  out.simplex = 0;
  return collideAt(encounter, sim.time, reach, out);
}

function isMeeting(sim: Sim, contact: Contact): boolean {
  const manifold = local<Manifold>();
  return collideNow(sim, contact, 0, manifold) && nearestGap(manifold) <= 0;
}

/** The manifold to report for a contact that touches: as it is now, or as it was if the bodies have parted since. */
export function describeContact(sim: Sim, contact: Contact): Manifold | null {
  const manifold = local<Manifold>();
  const constraint = contact.constraint as ContactConstraint;
  if (constraint.hasParted) {
    assign(manifold, constraint.manifold);
    // Its gaps were those at the start of a frame, and at the touch the nearest was 0.
    const nearest = nearestGap(manifold);
    for (let i = 0; i < manifold.count; i++) manifold.points[i].gap -= nearest;
  } else if (!collideNow(sim, contact, 4 * MARGIN * unitOf(contact), manifold)) return null;
  const farthest = max(nearestGap(manifold), 0) + SLOP * unitOf(contact);
  let count: i32 = 0;
  for (let i = 0; i < manifold.count; i++) {
    if (manifold.points[i].gap > farthest) continue;
    assign(manifold.points[count], manifold.points[i]);
    count++;
  }
  manifold.count = count;
  return manifold;
}

/** The contacts of a body that touch. The list lasts until the next call. */
export function findTouching(body: BodySim): List<Contact> {
  const found = local<List<Contact>>();
  found.length = 0;
  for (const piece of body.pieces) for (const contact of piece.contacts) if (contact.isTouching) push(found, contact);
  return found;
}
