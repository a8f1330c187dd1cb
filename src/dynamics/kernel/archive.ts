// The moving part of a snapshot: poses, velocities, and forces by feature id. It holds nothing that can be found again,
// so it does not depend on how records are laid out. One list of fields writes it, verifies it and reads it.
import { completeRotation, DIMENSION, dotSpin, MAX_POINTS, ROTATION_NUMBERS, type Spin } from '#dimension/algebra.js';
import {
  addressOf,
  at,
  type i32,
  local,
  type Ref,
  type Refs,
  reset,
  type Run,
  sizeOf,
  type Struct,
} from '../../wide/kernel/dialect.js';
import { allocate, release } from '../../wide/kernel/memory.js';
import { READING, TWIST, VERIFYING, WRITING } from '../constants.js';
import {
  COUNT_SHIFT,
  HAS_CONSTRAINT,
  HAS_EXTRAS,
  HAS_HISTORY,
  HAS_LOAD,
  HAS_PARTED,
  HAS_PIECES,
  HAS_PREVIOUS,
  HAS_SIMPLEX,
  IS_ACTIVE,
  IS_AWAKE,
  IS_CONTACT,
  IS_KEPT,
  IS_PASSING,
  IS_PLACED,
  IS_SUPPORTED,
  IS_TOUCHING,
  LEVEL_SHIFT,
} from '../snapshot/flags.js';
import { setSerial, settleBody } from './edits.js';
import { addContact, dropConstraint, ensureConstraint, findContact, mayCollide } from './graph.js';
import { TOP_LEVEL } from './levels.js';
import { length, reachSquared } from './motion.js';
import { ensurePiece } from './pairs.js';
import { setUnit } from './paths.js';
import { notePrevious, noteUnknownTurn, placeCenter } from './poses.js';
import type { BodySim, Contact, ContactConstraint, Joint, Motion, Piece, Pose, Sim } from './records.js';
import { listAwake } from './sleep.js';

const SPIN_NUMBERS = sizeOf<Spin>() >> 3;
const MOTION_NUMBERS = sizeOf<Motion>() >> 3;

interface Word extends Struct {
  value: i32;
}

/** Doubles and integers are kept apart, so that both are aligned. */
export interface Archive extends Struct {
  mode: i32;
  isDamaged: boolean;
  /** Whether to write the poses that are drawn from between steps. */
  hasPrevious: boolean;
  /** The addresses of all bodies and then of all joints, in the order added. The host fills it. */
  members: Ref<Refs<BodySim>>;
  bodyCount: i32;
  jointCount: i32;
  numbers: Ref<Run<number>>;
  numberCount: i32;
  numberCapacity: i32;
  words: i32;
  wordCount: i32;
  wordCapacity: i32;
  bytes: i32;
}

/** Makes room. Counts that end above their capacities mean that a pass for writing must be made again with more. */
export function openArchive(bodyCount: i32, jointCount: i32, numberCapacity: i32, wordCapacity: i32): Archive {
  const archive = local<Archive>();
  const bytes = 8 * numberCapacity + 4 * (wordCapacity + bodyCount + jointCount) + 8;
  if (bytes > archive.bytes) {
    const address = allocate(bytes);
    if (archive.bytes > 0) release(archive.numbers, archive.bytes);
    archive.numbers = at<Run<number>>(address);
    archive.bytes = bytes;
  }
  archive.words = addressOf(archive.numbers) + 8 * numberCapacity;
  archive.members = at<Refs<BodySim>>(archive.words + 4 * wordCapacity);
  archive.bodyCount = bodyCount;
  archive.jointCount = jointCount;
  archive.numberCapacity = numberCapacity;
  archive.wordCapacity = wordCapacity;
  return archive;
}

function transferNumber(archive: Archive, value: number): number {
  const place = archive.numberCount;
  archive.numberCount++;
  if (place >= archive.numberCapacity) archive.isDamaged = true;
  else if (archive.mode === WRITING) archive.numbers[place] = value + 0;
  else if (archive.mode === READING) return archive.numbers[place];
  return value;
}

/** Transfers the first doubles of a record, in place. */
function transferNumbers(archive: Archive, record: Struct, count: i32): void {
  const values = at<Run<number>>(addressOf(record));
  const stored = at<Run<number>>(addressOf(archive.numbers) + 8 * archive.numberCount);
  const { mode } = archive;
  archive.numberCount += count;
  if (archive.numberCount > archive.numberCapacity) archive.isDamaged = true;
  else if (mode !== VERIFYING) {
    const to = mode === WRITING ? stored : values;
    const from = mode === WRITING ? values : stored;
    for (let i = 0; i < count; i++) to[i] = from[i] + 0;
  }
}

/** Gives what is stored even while verifying, since what follows depends on it. */
function transferWord(archive: Archive, value: i32): i32 {
  const stored = at<Word>(archive.words + 4 * archive.wordCount);
  archive.wordCount++;
  if (archive.wordCount > archive.wordCapacity) {
    archive.isDamaged = true;
    return archive.mode === WRITING ? value : 0;
  }
  if (archive.mode === WRITING) stored.value = value;
  return stored.value;
}

export function transferState(sim: Sim, archive: Archive, mode: i32): void {
  const { members, bodyCount } = archive;
  archive.mode = mode;
  archive.isDamaged = false;
  archive.numberCount = 0;
  archive.wordCount = 0;
  sim.sleepClock = transferNumber(archive, sim.sleepClock);
  const leastLevel = transferWord(archive, sim.leastLevel);
  if (mode === READING) {
    sim.leastLevel = leastLevel & 1;
    sim.gravitySize = length(sim.gravity);
    sim.isAwakeTidy = false;
    sim.hasPlaced = true;
    sim.areAabbsCurrent = false;
  }
  let serial: number = -1;
  for (let i = 0; i < bodyCount; i++) {
    members[i].index = i;
    if (mode === VERIFYING && archive.numberCount < archive.numberCapacity) {
      if (!(archive.numbers[archive.numberCount] > serial)) archive.isDamaged = true;
      serial = archive.numbers[archive.numberCount];
    }
    transferBody(sim, archive, members[i]);
  }
  for (let i = 0; i < archive.jointCount; i++) transferJoint(archive, at<Joint>(addressOf(members[bodyCount + i])));
  for (let i = 0; i < bodyCount; i++) {
    if (mode === WRITING) writeContacts(archive, members[i]);
    else readContacts(sim, archive, members[i]);
  }
  if (mode !== VERIFYING) return;
  if (archive.numberCount !== archive.numberCapacity || archive.wordCount !== archive.wordCapacity)
    archive.isDamaged = true;
  for (let i = 0; i < archive.numberCapacity; i++)
    if (!(Math.abs(archive.numbers[i]) < 1e200)) archive.isDamaged = true;
}

function bodyFlags(archive: Archive, body: BodySim): i32 {
  const state =
    (body.isAwake ? IS_AWAKE : 0) |
    (body.isPlaced ? IS_PLACED : 0) |
    (body.isSupported ? IS_SUPPORTED : 0) |
    (body.lastLevel << LEVEL_SHIFT);
  const load = reachSquared(body.load, 1) > 0 ? HAS_LOAD : 0;
  return (
    state |
    load |
    (body.isAwake && archive.hasPrevious ? HAS_PREVIOUS : 0) |
    (body.strain + body.restTime > 0 ? HAS_HISTORY : 0)
  );
}

function transferBody(sim: Sim, archive: Archive, body: BodySim): void {
  const serial = transferNumber(archive, body.serial);
  const flags = transferWord(archive, bodyFlags(archive, body));
  const isAwake = (flags & IS_AWAKE) !== 0;
  const isReading = archive.mode === READING;
  if (flags >>> LEVEL_SHIFT > TOP_LEVEL) archive.isDamaged = true;
  if (isReading) {
    reset(body.velocity);
    reset(body.load);
    body.strain = 0;
    body.restTime = 0;
  }
  transferNumbers(archive, body.origin, DIMENSION);
  transferNumbers(archive, body.pose.rotation, ROTATION_NUMBERS);
  if (isAwake) transferNumbers(archive, body.velocity, MOTION_NUMBERS);
  if ((flags & HAS_LOAD) !== 0) transferNumbers(archive, body.load, MOTION_NUMBERS);
  if ((flags & HAS_HISTORY) !== 0) {
    body.strain = transferNumber(archive, body.strain);
    body.restTime = transferNumber(archive, body.restTime);
  }
  if ((flags & HAS_PREVIOUS) !== 0) transferPose(archive, body.previous);
  if (!isReading) return;
  if (serial !== body.serial) setSerial(body, serial);
  body.isPlaced = (flags & IS_PLACED) !== 0;
  body.isSupported = (flags & IS_SUPPORTED) !== 0;
  body.lastLevel = flags >>> LEVEL_SHIFT;
  body.isAwake = false;
  if (isAwake) {
    // Its AABBs are made when the next step begins.
    listAwake(sim, body);
    completeRotation(body.pose.rotation);
    noteUnknownTurn(body);
    placeCenter(body);
    setUnit(sim, body);
  } else settleBody(sim, body);
  if ((flags & HAS_PREVIOUS) === 0) notePrevious(body);
}

function transferPose(archive: Archive, pose: Pose): void {
  transferNumbers(archive, pose.position, DIMENSION);
  transferNumbers(archive, pose.rotation, ROTATION_NUMBERS);
  if (archive.mode === READING) completeRotation(pose.rotation);
}

function transferJoint(archive: Archive, joint: Joint): void {
  if (joint.isPinned) transferNumbers(archive, joint.pinForce, DIMENSION);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    row.limitForce = transferNumber(archive, row.limitForce);
    row.springForce = transferNumber(archive, row.springForce);
    row.motorForce = transferNumber(archive, row.motorForce);
    // Enough of a twist to tell how many whole turns it has made.
    const rough = transferNumber(archive, row.kind === TWIST ? Math.floor(row.value + 0.5) : 0);
    if (archive.mode === READING) row.value = rough;
  }
}

/** Each contact is stored with the body of its `b`, if it has any state. */
function writeContacts(archive: Archive, body: BodySim): void {
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      const { a, b, constraint } = contact;
      if (b !== piece || (constraint === null && !contact.isTouching && !contact.isPassing)) continue;
      const hasPieces = a.key !== 0 || b.key !== 0;
      let flags =
        IS_CONTACT |
        (contact.isTouching ? IS_TOUCHING : 0) |
        (contact.isPassing ? IS_PASSING : 0) |
        (hasPieces ? HAS_PIECES : 0);
      if (constraint !== null) flags |= constraintFlags(constraint, contact.isTouching);
      transferWord(archive, flags);
      transferWord(archive, a.body.index);
      if (hasPieces) {
        transferWord(archive, a.shape.index);
        transferWord(archive, a.index);
        transferWord(archive, b.shape.index);
        transferWord(archive, b.index);
      }
      if (constraint !== null) transferConstraint(archive, constraint, flags);
    }
  }
  transferWord(archive, 0);
}

function constraintFlags(constraint: ContactConstraint, isTouching: boolean): i32 {
  const hasExtras = constraint.speed > 0 || dotSpin(constraint.frictionTorque, constraint.frictionTorque) > 0;
  const state = (constraint.isActive ? IS_ACTIVE : 0) | (isTouching && constraint.hasParted ? HAS_PARTED : 0);
  return (
    HAS_CONSTRAINT |
    state |
    (constraint.isKept ? IS_KEPT : 0) |
    (constraint.manifold.simplex !== 0 ? HAS_SIMPLEX : 0) |
    (hasExtras ? HAS_EXTRAS : 0) |
    (constraint.manifold.count << COUNT_SHIFT)
  );
}

function transferConstraint(archive: Archive, constraint: ContactConstraint, flags: i32): void {
  const { manifold } = constraint;
  const count = flags >>> COUNT_SHIFT;
  if ((flags & IS_ACTIVE) !== 0) {
    transferNumbers(archive, constraint.forces, count);
    transferNumbers(archive, constraint.frictionForce, DIMENSION);
  }
  if ((flags & IS_TOUCHING) !== 0) {
    constraint.impulse = transferNumber(archive, constraint.impulse);
    transferNumbers(archive, constraint.frictionImpulse, DIMENSION);
  }
  if ((flags & HAS_EXTRAS) !== 0) {
    constraint.speed = transferNumber(archive, constraint.speed);
    transferNumbers(archive, constraint.frictionTorque, SPIN_NUMBERS);
  }
  for (let i = 0; i < count; i++) manifold.points[i].id = transferWord(archive, manifold.points[i].id);
  if ((flags & HAS_SIMPLEX) !== 0) manifold.simplex = transferWord(archive, manifold.simplex);
  if ((flags & IS_KEPT) !== 0) transferPose(archive, constraint.reference);
  if ((flags & HAS_PARTED) === 0) return;
  transferNumbers(archive, manifold.normal, DIMENSION);
  for (let i = 0; i < count; i++) transferNumbers(archive, manifold.points[i], 2 * DIMENSION + 1);
}

function readContacts(sim: Sim, archive: Archive, body: BodySim): void {
  if (archive.mode === READING) clearContacts(body);
  for (let flags = transferWord(archive, 0); flags !== 0 && !archive.isDamaged; flags = transferWord(archive, 0)) {
    const index = transferWord(archive, 0);
    if (index < 0 || index >= archive.bodyCount || flags >>> COUNT_SHIFT > MAX_POINTS) {
      archive.isDamaged = true;
      return;
    }
    const a = readPiece(sim, archive, archive.members[index], flags);
    const b = readPiece(sim, archive, body, flags);
    const contact = a === null || b === null ? null : contactFor(a, b);
    let constraint = local<ContactConstraint>();
    if (contact !== null) {
      contact.isPassing = (flags & IS_PASSING) !== 0;
      contact.isTouching = (flags & IS_TOUCHING) !== 0 && (contact.isSensor || (flags & HAS_CONSTRAINT) !== 0);
      if ((flags & HAS_CONSTRAINT) !== 0 && !contact.isSensor) constraint = ensureConstraint(contact);
    }
    if ((flags & HAS_CONSTRAINT) === 0) continue;
    constraint.isActive = (flags & IS_ACTIVE) !== 0;
    constraint.isKept = (flags & IS_KEPT) !== 0;
    constraint.hasParted = (flags & HAS_PARTED) !== 0;
    constraint.manifold.count = flags >>> COUNT_SHIFT;
    transferConstraint(archive, constraint, flags);
  }
}

function clearContacts(body: BodySim): void {
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      if (contact.b !== piece) continue;
      contact.isTouching = false;
      contact.isPassing = false;
      dropConstraint(contact);
    }
  }
}

/** Null while verifying, and for a piece that is no longer there. */
function readPiece(sim: Sim, archive: Archive, body: BodySim, flags: i32): Piece | null {
  const shapeIndex = (flags & HAS_PIECES) !== 0 ? transferWord(archive, 0) : 0;
  const index = (flags & HAS_PIECES) !== 0 ? transferWord(archive, 0) : 0;
  if (archive.mode !== READING || shapeIndex < 0 || shapeIndex >= body.shapes.length || index < 0) return null;
  return ensurePiece(sim, body.shapes.items[shapeIndex], index);
}

function contactFor(a: Piece, b: Piece): Contact | null {
  const contact = findContact(a, b);
  return contact !== null || !mayCollide(a, b) ? contact : addContact(a, b);
}
