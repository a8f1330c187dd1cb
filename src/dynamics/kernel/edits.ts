// What the host does to a simulation between steps.
import { completeRotation, type Rotation, rotateInertia } from '#dimension/algebra.js';
import { at, type i32, local, type Run, sizeOf, truncate } from '../../wide/kernel/dialect.js';
import { type List, push, releaseList, removeItem, reserve } from '../../wide/kernel/list.js';
import { allocateCleared, release } from '../../wide/kernel/memory.js';
import { DYNAMIC, STATIC } from '../constants.js';
import { overlaps } from './aabb.js';
import { activeConstraint, otherPiece, pieceOf, removeContact } from './graph.js';
import { aimJoint, measureJoint } from './joints.js';
import { length } from './motion.js';
import { setUnit } from './paths.js';
import { measureBody, removeContactsOf, removeOrphans, removeShapes } from './pieces.js';
import { notePrevious, noteUnknownTurn, placeCenter, toWorldFrame } from './poses.js';
import type { Aabb, BodySim, ConstraintRow, Joint, ShapeSim, Sim, TreeNode } from './records.js';
import { standStill, unlistAwake, wakeAround, wakeBody, wakeIfDynamic } from './sleep.js';
import { HUGE } from './tolerances.js';
import { findLeaves, markMoved, rebuildTree } from './tree.js';

export function createSim(): Sim {
  const sim = local<Sim>();
  sim.level = -1;
  sim.leastLevel = 1;
  sim.ground = createBody(-1);
  sim.ground.leeway = HUGE;
  sim.ground.expiry = HUGE;
  return sim;
}

export function setSerial(body: BodySim, serial: number): void {
  const low = truncate(serial - 1073741824 * Math.floor(serial / 1073741824));
  const mixed = Math.imul(low ^ (low >>> 11), 0x1b873593);
  body.serial = serial;
  body.hash = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
}

export function createBody(serial: number): BodySim {
  const body = at<BodySim>(allocateCleared(sizeOf<BodySim>()));
  setSerial(body, serial);
  body.awakeIndex = -1;
  body.unit = 1;
  return body;
}

/** Its joints must be gone. */
export function destroyBody(sim: Sim, body: BodySim): void {
  clearBody(sim, body);
  unlistAwake(sim, body);
  releaseList(body.pieces);
  releaseList(body.shapes);
  releaseList(body.joints);
  release(body, sizeOf<BodySim>());
}

/** Takes away a body's shapes and contacts, so that the host can give it new ones and then call `placeBody`. */
export function clearBody(sim: Sim, body: BodySim): void {
  wakeAround(sim, body);
  removeShapes(sim, body);
}

export function finishRotation(rotation: Rotation): void {
  completeRotation(rotation);
}

/** Call after setting a body's `origin` and rotation, or its shapes. */
export function placeBody(sim: Sim, body: BodySim, hasNewShapes: i32): void {
  if (hasNewShapes !== 0) {
    measureBody(body);
    forgetBurdens(body);
  }
  settleBody(sim, body);
  notePrevious(body);
  body.isPlaced = true;
  sim.hasPlaced = true;
  disturbBody(sim, body);
}

function forgetBurdens(body: BodySim): void {
  for (const joint of body.joints) {
    joint.a.burden = 0;
    joint.b.burden = 0;
  }
}

/** Call after changing a setting that its contacts depend on. */
export function disturbBody(sim: Sim, body: BodySim): void {
  wakeAround(sim, body);
  wakeBody(sim, body);
}

/** Call after setting the `origin` of a character, which is put back in each step and must still be able to rest. */
export function steerBody(body: BodySim): void {
  placeCenter(body);
}

/** Works out all that follows from a body's pose. */
export function settleBody(sim: Sim, body: BodySim): void {
  sim.gravitySize = length(sim.gravity);
  completeRotation(body.pose.rotation);
  noteUnknownTurn(body);
  rotateInertia(body.inverseInertia, body.pose.rotation, body.localInverseInertia);
  placeCenter(body);
  setUnit(sim, body);
  standStill(sim, body);
}

/**
 * Call after a cell of a tile grid has changed. Its pieces are numbered from `first` in steps of `stride`, and what it now
 * holds is within an AABB in the collider's frame. Whom this wakes must not depend on fat AABBs, which no snapshot has.
 */
export function refreshCell(sim: Sim, shape: ShapeSim, first: i32, stride: i32, aabb: Aabb): void {
  for (let i = shape.body.pieces.length - 1; i >= 0; i--) {
    const piece = shape.body.pieces.items[i];
    const offset: number = piece.index - first;
    const layers = offset / stride;
    if (piece.shape !== shape || layers < 0 || layers !== Math.floor(layers)) continue;
    for (const contact of piece.contacts) {
      const other = otherPiece(contact, piece);
      if (activeConstraint(contact) !== null) wakeIfDynamic(sim, other.body);
      markMoved(other.leaf);
    }
    removeContactsOf(sim, piece);
  }
  removeOrphans(sim);
  if (!sim.areAabbsCurrent) for (const body of sim.awake) standStill(sim, body);
  sim.areAabbsCurrent = true;
  const leaves = local<List<TreeNode>>();
  leaves.length = 0;
  toWorldFrame(aabb, shape);
  rebuildTree(sim.movers);
  findLeaves(sim.movers.root, aabb, leaves);
  for (const leaf of leaves) {
    const { body, swept } = pieceOf(leaf);
    markMoved(leaf);
    if (body.kind !== DYNAMIC || !overlaps(swept, aabb)) continue;
    wakeIfDynamic(sim, body);
    body.isPlaced = true;
    sim.hasPlaced = true;
  }
}

export function scratchAabb(): Aabb {
  return local<Aabb>();
}

function jointBytes(rowCount: i32): i32 {
  return sizeOf<Joint>() + rowCount * sizeOf<ConstraintRow>();
}

export function createJoint(sim: Sim, a: BodySim, b: BodySim, rowCount: i32, mayCollide: i32): Joint {
  reserve(a.joints, 1);
  reserve(b.joints, 1);
  const address = allocateCleared(jointBytes(rowCount));
  const joint = at<Joint>(address);
  joint.a = a;
  joint.b = b;
  joint.rowCount = rowCount;
  joint.rows = at<Run<ConstraintRow>>(address + sizeOf<Joint>());
  joint.mayCollide = mayCollide !== 0;
  if (a !== sim.ground) push(a.joints, joint);
  push(b.joints, joint);
  a.burden = 0;
  b.burden = 0;
  wakeJoint(sim, joint);
  if (!joint.mayCollide) removeContactsBetween(sim, a.kind === STATIC ? b : a, a.kind === STATIC ? a : b);
  return joint;
}

function removeContactsBetween(sim: Sim, body: BodySim, other: BodySim): void {
  for (const piece of body.pieces) {
    for (let i = piece.contacts.length - 1; i >= 0; i--) {
      if (otherPiece(piece.contacts.items[i], piece).body === other) removeContact(sim, piece.contacts.items[i]);
    }
  }
}

export function wakeJoint(sim: Sim, joint: Joint): void {
  wakeIfDynamic(sim, joint.a);
  wakeIfDynamic(sim, joint.b);
  joint.a.restTime = 0;
  joint.b.restTime = 0;
}

export function destroyJoint(sim: Sim, joint: Joint): void {
  const { a, b } = joint;
  wakeJoint(sim, joint);
  if (a !== sim.ground) removeItem(a.joints, joint);
  removeItem(b.joints, joint);
  a.burden = 0;
  b.burden = 0;
  // The two may now collide, so their pairs are looked for again.
  for (const piece of b.pieces) if (!piece.isLoaded) markMoved(piece.leaf);
  release(joint, jointBytes(joint.rowCount));
}

/** Sets `joint.exerted` and the values of its rows for where its bodies are. */
export function inspectJoint(joint: Joint): void {
  aimJoint(joint, 0);
  measureJoint(joint);
}
