// Most pieces whose AABBs meet are well apart, and stay so for many frames. Each such contact keeps its separating axis
// and the gap along it, less all that its bodies have turned since. That only spares a look which would find nothing, so
// no result depends on it, and a snapshot need not hold it.
import { add, dot, type Vector } from '#dimension/algebra.js';
import { assign, local, max } from '../../wide/kernel/dialect.js';
import { STATIC } from '../constants.js';
import { length } from './motion.js';
import type { Contact, Manifold, Sim } from './records.js';
import { CONCAVE_SKIN, MARGIN, MOST_TURN, SLOP } from './tolerances.js';

/** A look ahead reaches no farther than this beyond the bodies' travel. */
const CLEAR_GAP = MARGIN + CONCAVE_SKIN + SLOP;
/** Covers the rounding of a long sum of turns. */
const TURN_ERROR = 1e-9;

function turnedDistance(contact: Contact): number {
  const { a, b } = contact;
  return a.lever * a.body.turned + b.lever * b.body.turned;
}

function offsetAlongAxis(contact: Contact): number {
  const offset = local<Vector>();
  add(offset, contact.b.body.pose.position, contact.a.body.pose.position, -1);
  return dot(offset, contact.axis);
}

/** Keeps what a look at the bodies' present poses has found between them. */
export function noteClearance(contact: Contact, miss: Manifold): void {
  assign(contact.axis, miss.normal);
  contact.clearance = miss.clearance - offsetAlongAxis(contact) + (1 - TURN_ERROR) * turnedDistance(contact);
}

/** Whether two pieces are known to be out of each other's reach throughout the frame that begins. */
export function isClear(sim: Sim, contact: Contact): boolean {
  const { a, b } = contact;
  const travel = local<Vector>();
  const mover = a.body.kind === STATIC ? sim.ground : a.body;
  add(travel, b.body.path.linear, mover.path.linear, -1);
  const pace = length(travel) + a.lever * mover.pathSpin + b.lever * b.body.pathSpin;
  const gap = contact.clearance + offsetAlongAxis(contact) - turnedDistance(contact);
  // A look at a fast spinner also sets when the next one is due.
  const turn = max(a.lever > 0 ? mover.pathBend : 0, b.lever > 0 ? b.body.pathBend : 0) * sim.duration;
  return gap > CLEAR_GAP * b.body.unit + 1.001 * pace * sim.duration && turn <= MOST_TURN;
}
