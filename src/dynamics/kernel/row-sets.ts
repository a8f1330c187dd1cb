// What takes part in a solve: bodies, joints, and the wide rows of contacts. Any of them can join in mid-frame.
import { type ContactRow, applyRow, readRow, writeRow } from '#dimension/rows.js';
import { solveRow } from '#dimension/solve-row.js';
import {
  assign,
  at,
  copyBytes,
  type i32,
  inLanes,
  laneAt,
  max,
  reset,
  type Run,
  sizeOf,
} from '../../wide/kernel/dialect.js';
import { push } from '../../wide/kernel/list.js';
import { allocate, release } from '../../wide/kernel/memory.js';
import { DYNAMIC } from '../constants.js';
import { damp } from './integrate.js';
import { addMotion, scaleMotion } from './motion.js';
import { locate } from './poses.js';
import type { BodySim, ContactConstraint, RowSet, Sim } from './records.js';
import { RIGID_LEAK } from './tolerances.js';

/** Starts a body's first substep in this solve, if it has not had one. */
export function enlistBody(sim: Sim, body: BodySim): void {
  if (body.solveMark === sim.solveMark || !body.isAwake || body === sim.ground) return;
  push(sim.bodies, body);
  body.solveMark = sim.solveMark;
  body.isTracked = body.joints.length > 0;
  body.precessionTime = 0;
  if (body.kind === DYNAMIC) {
    body.linearKept = 1 / (1 + sim.substep * body.linearDamping);
    body.angularKept = 1 / (1 + sim.substep * body.angularDamping);
    damp(body);
    addMotion(body.velocity, body.before, body.acceleration, sim.substep);
    return;
  }
  // Each level takes a kinematic body through the frame again.
  body.linearKept = 1;
  body.angularKept = 1;
  assign(body.before, body.velocity);
  scaleMotion(body.move, body.velocity, sim.time);
  locate(body);
}

export function rowAt(set: RowSet, index: i32): ContactRow {
  return laneAt(at<Run<ContactRow>>(set.address), index);
}

export function rowOf(sim: Sim, constraint: ContactConstraint): ContactRow {
  return rowAt(constraint.isGrounded ? sim.groundRows : sim.rows, constraint.row);
}

/** Makes room for this many more rows, each of which may need a pair of lanes to itself. */
export function reserveRows(set: RowSet, count: i32): void {
  if (set.count + count + 2 <= set.capacity) return;
  const capacity = (set.count + count + (set.count >> 1) + 4) & -2;
  const address = allocate((capacity >> 1) * sizeOf<ContactRow>());
  copyBytes(address, set.address, ((set.count + 1) >> 1) * sizeOf<ContactRow>());
  if (set.capacity > 0) release(at<Run<ContactRow>>(set.address), (set.capacity >> 1) * sizeOf<ContactRow>());
  set.address = address;
  set.capacity = capacity;
}

export function emptyLane(sim: Sim, row: ContactRow): void {
  row.a = sim.ground;
  row.b = sim.ground;
  reset(row);
}

/** Whether two constraints have a dynamic body in common, and so cannot lie in one pair of lanes. */
export function sharesBody(constraint: ContactConstraint, a: BodySim, b: BodySim): boolean {
  return (
    constraint.b === b || constraint.b === a || (!constraint.isGrounded && (constraint.a === a || constraint.a === b))
  );
}

/** Gives a constraint that has come in mid-frame a row after all others. */
function appendRow(sim: Sim, constraint: ContactConstraint): void {
  const set = constraint.isGrounded ? sim.groundRows : sim.rows;
  reserveRows(set, 1);
  push(sim.constraints, constraint);
  if ((set.count & 1) === 1 && sharesBody(constraint, rowAt(set, set.count - 1).a, rowAt(set, set.count - 1).b)) {
    emptyLane(sim, rowAt(set, set.count));
    set.count++;
  }
  constraint.row = set.count;
  set.count++;
}

/** Puts a constraint in force, and warm starts it. */
export function loadRow(sim: Sim, constraint: ContactConstraint): void {
  enlistBody(sim, constraint.a);
  enlistBody(sim, constraint.b);
  if (constraint.row < 0) appendRow(sim, constraint);
  const row = rowOf(sim, constraint);
  const leak = constraint.isRigid ? RIGID_LEAK : sim.leak;
  row.a = constraint.a;
  row.b = constraint.b;
  writeRow(row, constraint, leak, sim.isWarm || sim.time > 0 ? sim.substep : 0);
  if (constraint.isSpent) applyRow(row.a.before, row.b.before, row, -1);
  else applyRow(row.a.velocity, row.b.velocity, row, 1);
  constraint.isSpent = false;
  constraint.isLoaded = true;
  if (constraint.restitution > 0 || (constraint.approach > 0 && (constraint.isGrounded || sim.level > 0)))
    watchForImpact(sim, constraint);
}

export function watchForImpact(sim: Sim, constraint: ContactConstraint): void {
  if (constraint.isImpactor) return;
  push(sim.impactors, constraint);
  constraint.isImpactor = true;
}

/**
 * Takes a constraint out of force. It keeps its row, to be loaded again. A warm start is taken back. Impulses that have
 * been solved for stay given, since the new paths rest on them, but are no longer repeated.
 */
export function unloadRow(sim: Sim, constraint: ContactConstraint): void {
  const row = rowOf(sim, constraint);
  if (sim.isSolved) applyRow(row.a.before, row.b.before, row, 1);
  else applyRow(row.a.velocity, row.b.velocity, row, -1);
  constraint.isSpent = sim.isSolved;
  storeRow(sim, row, constraint);
  reset(row);
}

/** Hands a row's impulses back to its constraint. */
export function storeRow(sim: Sim, row: ContactRow, constraint: ContactConstraint): void {
  // The impulses of a very short substep are mostly noise, so they only amend the forces.
  const span = max(sim.substep, 0.25 * sim.nominalSubstep);
  readRow(row, constraint, 1 / span, 1 - sim.substep / span);
  constraint.isLoaded = false;
  if (constraint.speed === 0 && constraint.impulse > 0) constraint.speed = constraint.approach;
}

export function deactivate(sim: Sim, constraint: ContactConstraint): void {
  if (constraint.isLoaded) unloadRow(sim, constraint);
  constraint.isActive = false;
  constraint.isKept = false;
  constraint.isSpent = false;
  reset(constraint.frictionForce);
  reset(constraint.frictionTorque);
}

/** One pass of projected Gauss-Seidel. */
export function solveRows(sim: Sim, set: RowSet): void {
  const { count, address } = set;
  const inverseSubstep = 1 / sim.substep;
  const { springRate } = sim;
  if ((count & 1) === 1) emptyLane(sim, rowAt(set, count));
  for (let i = 0; i < count; i += 2)
    inLanes(solveRow, laneAt(at<Run<ContactRow>>(address), i), inverseSubstep, springRate, 1);
}
