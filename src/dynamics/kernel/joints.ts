// Joints: a pin that holds two anchors together, and rows for the other degrees of freedom.
import { add, addSpin } from '#dimension/algebra.js';
import { assign, inPair, local, reset } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC, TWIST } from '../constants.js';
import { addRowImpulse, advanceRow, aimRow, findRowExcess, isLinear, rowForce } from './joint-rows.js';
import { addImpulse, length } from './motion.js';
import {
  aimAnchors,
  findPinExcess,
  followAnchors,
  isRigidPin,
  type Separation,
  solveRigidPin,
  solveSoftPin,
} from './pins.js';
import { prefetchJoints } from './prefetch.js';
import type { BodySim, Joint, Sim } from './records.js';
import { enlistBody } from './row-sets.js';

/** Sets the arms and the rows for where the bodies are. */
export function aimJoint(joint: Joint, substep: number): void {
  const separation = local<Separation>();
  aimAnchors(separation, joint, substep);
  for (let i = 0; i < joint.rowCount; i++) aimRow(joint.rows[i], joint, separation, substep);
}

/** Brings a joint into the present solve, and warm starts it. */
export function enlistJoint(sim: Sim, joint: Joint): void {
  const { a, b } = joint;
  joint.solveMark = sim.solveMark;
  joint.impulse = 0;
  enlistBody(sim, a);
  enlistBody(sim, b);
  if (!sim.isWarm) clearForces(joint);
  const separation = local<Separation>();
  aimAnchors(separation, joint, sim.substep);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    // A hinge counts its turns even while nothing acts on them.
    if (!row.isFree || (i === 0 && row.kind === TWIST)) aimRow(row, joint, separation, sim.substep);
    findRowExcess(sim, joint, row);
  }
  if (joint.isPinned && isRigidPin(joint)) findPinExcess(sim, joint, separation);
  joint.hasActiveRows = false;
  addImpulse(a.velocity, a, joint.armA, joint.pinForce, -sim.substep);
  addImpulse(b.velocity, b, joint.armB, joint.pinForce, sim.substep);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (row.isFree) continue;
    joint.hasActiveRows = true;
    addRowImpulse(a.velocity, b.velocity, joint, row.jacobian, sim.substep * rowForce(row));
  }
  // A limit takes a blow as a contact does: against what cannot move, or under a heavy load.
  if (joint.hasActiveRows && (a.kind !== DYNAMIC || b.kind !== DYNAMIC || sim.level > 1)) push(sim.stoppers, joint);
  pairWithLast(sim.joints, joint);
  push(sim.joints, joint);
}

export function clearForces(joint: Joint): void {
  reset(joint.pinForce);
  for (let i = 0; i < joint.rowCount; i++) {
    joint.rows[i].limitForce = 0;
    joint.rows[i].springForce = 0;
    joint.rows[i].motorForce = 0;
  }
}

/** Whether a joint is a rigid pin and nothing more, as most in a chain, a net or a ragdoll are. */
function isPlainPin(joint: Joint): boolean {
  return joint.isPinned && isRigidPin(joint) && !joint.hasActiveRows && joint.breakForce === Infinity;
}

function isShared(body: BodySim, joint: Joint): boolean {
  return body.kind === DYNAMIC && (body === joint.a || body === joint.b);
}

/** Two plain pins that come one after the other, and share no dynamic body, can take a lane each. */
function pairWithLast(joints: List<Joint>, joint: Joint): void {
  const count = joints.length;
  joint.leadsPair = false;
  if (count === 0 || (count > 1 && joints.items[count - 2].leadsPair)) return;
  const last = joints.items[count - 1];
  last.leadsPair = isPlainPin(last) && isPlainPin(joint) && !isShared(joint.a, last) && !isShared(joint.b, last);
}

export function solveJoints(sim: Sim): void {
  const { items } = sim.joints;
  for (let i = 0; i < sim.joints.length; i += items[i].leadsPair ? 2 : 1) {
    prefetchJoints(sim.joints, i);
    if (items[i].leadsPair) inPair(solvePlainPin, items[i], items[i + 1], sim);
    else solveJoint(sim, items[i]);
  }
}

function solvePlainPin(joint: Joint, sim: Sim): void {
  const separation = local<Separation>();
  followAnchors(separation, joint, sim.substep);
  solveRigidPin(sim, joint, separation);
}

function solveJoint(sim: Sim, joint: Joint): void {
  const separation = local<Separation>();
  followAnchors(separation, joint, sim.substep);
  for (let i = 0; joint.hasActiveRows && i < joint.rowCount; i++)
    if (!joint.rows[i].isFree) advanceRow(sim, joint, joint.rows[i], separation);
  if (joint.isPinned && isRigidPin(joint)) solveRigidPin(sim, joint, separation);
  else if (joint.isPinned) solveSoftPin(sim, joint, separation);
  if (joint.breakForce === Infinity) return;
  measureJoint(joint);
  joint.impulse += sim.substep * length(joint.exerted.linear);
}

/** Sets `joint.exerted`: the force on `b`, and the torque about its anchor. */
export function measureJoint(joint: Joint): void {
  const { linear, angular } = joint.exerted;
  assign(linear, joint.pinForce);
  reset(angular);
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    if (isLinear(row)) add(linear, linear, row.jacobian.linear, rowForce(row));
    else addSpin(angular, angular, row.jacobian.angularB, rowForce(row));
  }
}
