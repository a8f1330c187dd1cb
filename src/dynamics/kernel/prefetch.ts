// A large scene does not fit in the cache, and the way from a body to a constraint is a chain of five addresses. So each
// link is read for a batch of records together, with few branches between, and the waits for memory overlap.
import { bit, hasLanes, type i32, local, prefetch } from '../../wide/kernel/dialect.js';
import { type List, push, reserve } from '../../wide/kernel/list.js';
import type { BodySim, Contact, ContactConstraint, Joint, Piece, Sim } from './records.js';

const BATCH = 16;
const FITS_IN_CACHE = 640;

/** Where the batch that starts at this index ends. It is empty if none starts there, or if reading ahead would gain nothing. */
function batchEnd<T>(list: List<T>, index: i32): i32 {
  if (index % BATCH !== 0 || list.length < FITS_IN_CACHE || !hasLanes()) return index;
  return index + BATCH < list.length ? index + BATCH : list.length;
}

/** For a pass that reads most of each body, and its first piece. */
export function bodyAt(bodies: List<BodySim>, index: i32): BodySim {
  const { items } = bodies;
  const end = batchEnd(bodies, index);
  for (let i = index; i < end; i++) prefetch(items[i].path, 10);
  for (let i = index; i < end; i++) prefetch(items[i].pieces.items, 1);
  for (let i = index; i < end; i++) if (items[i].pieces.length > 0) prefetch(items[i].pieces.items[0], 4);
  return items[index];
}

/** For a pass over all constraints, which lie scattered in memory. */
export function constraintAt(sim: Sim, index: i32): ContactConstraint {
  const { items } = sim.constraints;
  const end = batchEnd(sim.constraints, index);
  for (let i = index; i < end; i++) prefetch(items[i], 6);
  return items[index];
}

/** For a pass that reads each contact, and the start of its constraint. */
export function contactAt(contacts: List<Contact>, index: i32): Contact {
  const { items } = contacts;
  const end = batchEnd(contacts, index);
  for (let i = index; i < end; i++) prefetch(items[i], 1);
  for (let i = index; i < end; i++) prefetch(items[i].constraint as ContactConstraint, 3);
  return items[index];
}

/** What a contact reads of one of its bodies. */
function prefetchPartner(body: BodySim): void {
  prefetch(body, 1);
  prefetch(body.path, 4);
}

/** Brings in a batch of joints with their bodies and first rows, if one starts at this index. */
export function prefetchJoints(joints: List<Joint>, index: i32): void {
  const { items } = joints;
  const end = batchEnd(joints, index);
  for (let i = index; i < end; i++) prefetch(items[i], 4);
  for (let i = index; i < end; i++) {
    prefetch(items[i].rows, 3);
    prefetch(items[i].a, 2);
    prefetch(items[i].a.pose, 1);
    prefetch(items[i].b, 2);
    prefetch(items[i].b.pose, 1);
  }
}

/** Brings in what the narrow phase reads, if a batch of the stale bodies starts at this index. */
export function prefetchContacts(sim: Sim, index: i32): void {
  const { items } = sim.stale;
  const end = batchEnd(sim.stale, index);
  if (end === index) return;
  const pieces = local<List<Piece>>();
  const contacts = local<List<Contact>>();
  const others = local<List<Piece>>();
  pieces.length = 0;
  for (let i = index; i < end; i++) prefetchPartner(items[i]);
  for (let i = index; i < end; i++) prefetch(items[i].pieces.items, 1);
  for (let i = index; i < end; i++) for (const piece of items[i].pieces) push(pieces, piece);
  for (const piece of pieces) prefetch(piece, 5);
  for (const piece of pieces) {
    prefetch(piece.contacts.items, 1);
    prefetch(piece.neighbours.items, 1);
    prefetch(piece.shape, 1);
  }
  listUnvisited(sim, pieces, contacts, others);
  for (const contact of contacts) prefetch(contact, 1);
  for (const other of others) prefetch(other, 5);
  for (const other of others) {
    prefetch(other.shape, 1);
    prefetchPartner(other.body);
  }
  // A missing constraint stands for the start of the memory, which is harmless to read.
  for (const contact of contacts) prefetch(contact.constraint as ContactConstraint, 8);
}

/** Lists the contacts of some pieces, each with its other piece, but for those that the narrow phase has been to. */
function listUnvisited(sim: Sim, pieces: List<Piece>, contacts: List<Contact>, others: List<Piece>): void {
  contacts.length = 0;
  others.length = 0;
  for (const piece of pieces) {
    const { length } = piece.contacts;
    reserve(contacts, length);
    reserve(others, length);
    for (let i = 0; i < length; i++) {
      contacts.items[contacts.length + i] = piece.contacts.items[i];
      others.items[others.length + i] = piece.neighbours.items[i];
    }
    contacts.length += length;
    others.length += length;
  }
  let count = 0;
  for (let i = 0; i < others.length; i++) {
    const other = others.items[i];
    contacts.items[count] = contacts.items[i];
    others.items[count] = other;
    count += bit(other.collideMark !== sim.collideMark);
  }
  contacts.length = count;
  others.length = count;
}
