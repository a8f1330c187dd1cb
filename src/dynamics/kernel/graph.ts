// The contact graph. Each piece keeps its contacts sorted, so their order follows from the scene and not its history.
import { addressOf, at, type i32, sizeOf } from '../../wide/kernel/dialect.js';
import { insertAt, push, removeAt, reserve } from '../../wide/kernel/list.js';
import { allocateCleared, release } from '../../wide/kernel/memory.js';
import { DYNAMIC, STATIC } from '../constants.js';
import type { BodySim, Contact, ContactConstraint, Piece, Sim, TreeNode } from './records.js';

/** Tells the host that a contact has begun or ceased to touch. */
declare function noteTouch(contact: Contact): void;

export function pieceOf(leaf: TreeNode): Piece {
  return at<Piece>(addressOf(leaf));
}

export function otherPiece(contact: Contact, piece: Piece): Piece {
  return contact.a === piece ? contact.b : contact.a;
}

/** The constraint of a contact that the solver acts on, or null. */
export function activeConstraint(contact: Contact): ContactConstraint | null {
  const { constraint } = contact;
  return constraint !== null && constraint.isActive ? constraint : null;
}

/** Where a contact with `other` is among those of `piece`, or belongs. */
function placeOf(piece: Piece, other: Piece): i32 {
  const { serial } = other.body;
  let low = 0;
  let high = piece.contacts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const tried = piece.neighbours.items[middle];
    if (tried.body.serial < serial || (tried.body.serial === serial && tried.key < other.key)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findContact(a: Piece, b: Piece): Contact | null {
  const piece = a.contacts.length < b.contacts.length ? a : b;
  const other = piece === a ? b : a;
  const { items, length } = piece.neighbours;
  for (let i = 0; i < length; i++) if (items[i] === other) return piece.contacts.items[i];
  return null;
}

export function mayCollide(a: Piece, b: Piece): boolean {
  const bodyA = a.body;
  const bodyB = b.body;
  if (bodyA === bodyB || (a.shape.category & b.shape.mask) === 0 || (b.shape.category & a.shape.mask) === 0)
    return false;
  if (bodyA.group !== 0 && bodyA.group === bodyB.group) return false;
  if (bodyA.kind !== DYNAMIC && bodyB.kind !== DYNAMIC) {
    if (!(a.shape.isSensor || b.shape.isSensor) || (bodyA.kind === STATIC && bodyB.kind === STATIC)) return false;
  }
  return !isJoined(bodyA, bodyB);
}

/** Whether the host is asked about a contact. */
export function isFiltered(sim: Sim, contact: Contact): boolean {
  return sim.hasFilter || contact.a.body.isFiltered || contact.b.body.isFiltered;
}

function isJoined(a: BodySim, b: BodySim): boolean {
  const { joints } = a.joints.length < b.joints.length ? a : b;
  for (const joint of joints) {
    if (!joint.mayCollide && ((joint.a === a && joint.b === b) || (joint.a === b && joint.b === a))) return true;
  }
  return false;
}

export function addContact(first: Piece, second: Piece): Contact {
  reserve(first.contacts, 1);
  reserve(first.neighbours, 1);
  reserve(second.contacts, 1);
  reserve(second.neighbours, 1);
  const contact = at<Contact>(allocateCleared(sizeOf<Contact>()));
  const kinds = first.body.kind - second.body.kind;
  const isInOrder = kinds < 0 || (kinds === 0 && first.body.serial < second.body.serial);
  contact.a = isInOrder ? first : second;
  contact.b = isInOrder ? second : first;
  contact.isSensor = first.shape.isSensor || second.shape.isSensor;
  link(first, second, contact);
  link(second, first, contact);
  return contact;
}

function link(piece: Piece, other: Piece, contact: Contact): void {
  const place = placeOf(piece, other);
  insertAt(piece.contacts, place, contact);
  insertAt(piece.neighbours, place, other);
}

export function removeContact(sim: Sim, contact: Contact): void {
  if (contact.a.isLoaded || contact.b.isLoaded) reserve(sim.orphans, 2);
  setTouching(sim, contact, false);
  dropConstraint(contact);
  unlink(sim, contact.a, contact);
  unlink(sim, contact.b, contact);
  release(contact, sizeOf<Contact>());
}

function unlink(sim: Sim, piece: Piece, contact: Contact): void {
  let index = piece.contacts.length - 1;
  while (piece.contacts.items[index] !== contact) index--;
  removeAt(piece.contacts, index);
  removeAt(piece.neighbours, index);
  noteIfOrphan(sim, piece);
}

export function noteIfOrphan(sim: Sim, piece: Piece): void {
  if (!piece.isLoaded || piece.contacts.length > 0 || piece.isOrphan) return;
  push(sim.orphans, piece);
  piece.isOrphan = true;
}

export function setTouching(sim: Sim, contact: Contact, isTouching: boolean): void {
  if (contact.isTouching === isTouching) return;
  contact.isTouching = isTouching;
  if (sim.wantsEvents) noteTouch(contact);
}

export function ensureConstraint(contact: Contact): ContactConstraint {
  if (contact.constraint !== null) return contact.constraint;
  const constraint = at<ContactConstraint>(allocateCleared(sizeOf<ContactConstraint>()));
  constraint.contact = contact;
  constraint.row = -1;
  contact.constraint = constraint;
  return constraint;
}

export function dropConstraint(contact: Contact): void {
  if (contact.constraint !== null) release(contact.constraint, sizeOf<ContactConstraint>());
  contact.constraint = null;
}
