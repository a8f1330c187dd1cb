// Takes the islands of one level through a frame, in substeps of one pass each (temporal Gauss-Seidel).
import { solveRow } from '#dimension/solve-row.js';
import { type i32, local, max, truncate } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC, FRAME } from '../constants.js';
import { placeRows, sortByColour } from './colouring.js';
import { resolveImpact, resolveStop, timeOfImpact } from './impacts.js';
import { integrate } from './integrate.js';
import { nextMark, ownsJoint } from './islands.js';
import { enlistJoint, solveJoints } from './joints.js';
import { addMotion } from './motion.js';
import { collideStale } from './narrow.js';
import { limitSpin, markStale, predict, startBackstop, willStray } from './paths.js';
import { constraintAt, prefetchJoints } from './prefetch.js';
import { noteOverlap, type Overlaps, pushOut } from './push-out.js';
import type { ContactConstraint, Joint, Sim } from './records.js';
import { enlistBody, loadRow, rowOf, solveRows, storeRow } from './row-sets.js';
import { HUGE, LEAK, LOADED_STIFFNESS, STIFFNESS } from './tolerances.js';

/** A frame resolves this many impacts, and this many more for each contact that can have one. */
const MOST_IMPACTS = 512;
const IMPACTS_PER_CONTACT = 4;
/** It finds the contacts of a body that is pushed off its path at most this many times. */
const MOST_REVISIONS = 3;

/** Sets the length of a substep, and returns their number. They keep about one length, and so one stiffness. */
export function setSubsteps(sim: Sim, level: i32): i32 {
  const perFrame = level === 0 ? (sim.substeps + 1) >> 1 : sim.substeps << (level - 1);
  const count = truncate(max(Math.ceil((sim.duration * perFrame) / FRAME - 0.1), 1));
  sim.substep = sim.duration / count;
  sim.nominalSubstep = FRAME / perFrame;
  const stiffness = level <= 1 ? STIFFNESS : LOADED_STIFFNESS;
  sim.springRate = (stiffness * LEAK) / sim.nominalSubstep;
  sim.leak = (LEAK * sim.nominalSubstep) / sim.substep;
  sim.compliance = (sim.nominalSubstep * sim.nominalSubstep) / stiffness;
  return count;
}

export function solveLevel(sim: Sim, level: i32, isOnlyLevel: boolean): void {
  const count = setSubsteps(sim, level);
  sim.level = level;
  sim.solveMark = nextMark(sim.solveMark);
  enlistLevel(sim, isOnlyLevel);
  for (let i = 0; i < count; i++) {
    sim.time = i * sim.substep;
    sim.isSolved = false;
    if (sim.stale.length > 0) reviseBeforeSolving(sim);
    resolveImpacts(sim);
    solveJoints(sim);
    solveRows(sim, sim.rows);
    // Last, so that no load can press a body into what cannot move.
    solveRows(sim, sim.groundRows);
    sim.isSolved = true;
    reviseStrays(sim);
    integrate(sim, i === count - 1);
  }
  storeAndPushOut(sim);
  for (const joint of sim.joints) {
    if (joint.isBroken || joint.impulse <= joint.breakForce * sim.duration) continue;
    push(sim.brokenJoints, joint);
    joint.isBroken = true;
  }
  endSolve(sim);
}

function storeAndPushOut(sim: Sim): void {
  const overlaps = local<Overlaps>();
  overlaps.deep.length = 0;
  overlaps.ground.length = 0;
  sim.visitMark = nextMark(sim.visitMark);
  for (let i = 0; i < sim.constraints.length; i++) {
    const constraint = constraintAt(sim, i);
    const { isLoaded } = constraint;
    releaseRow(sim, constraint);
    if (isLoaded) noteOverlap(sim, constraint, overlaps);
  }
  sim.constraints.length = 0;
  pushOut(sim, overlaps);
}

function releaseRow(sim: Sim, constraint: ContactConstraint): void {
  if (constraint.isLoaded) storeRow(sim, rowOf(sim, constraint), constraint);
  constraint.row = -1;
  constraint.isImpactor = false;
  constraint.impactCount = 0;
}

export function endSolve(sim: Sim): void {
  for (const constraint of sim.constraints) releaseRow(sim, constraint);
  sim.constraints.length = 0;
  sim.rows.count = 0;
  sim.groundRows.count = 0;
  sim.bodies.length = 0;
  sim.joints.length = 0;
  sim.impactors.length = 0;
  sim.stoppers.length = 0;
  sim.impactCount = 0;
  sim.isSolved = false;
  sim.level = -1;
  sim.time = 0;
}

function enlistLevel(sim: Sim, isOnlyLevel: boolean): void {
  const joints = local<List<Joint>>();
  const sorted = local<List<Joint>>();
  joints.length = 0;
  for (const body of sim.awake) {
    if (body.kind !== DYNAMIC || body.level !== sim.level) continue;
    enlistBody(sim, body);
    for (const joint of body.joints) if (ownsJoint(body, joint)) push(joints, joint);
  }
  sortByColour(sorted, joints);
  for (let i = 0; i < sorted.length; i++) {
    prefetchJoints(sorted, i);
    enlistJoint(sim, sorted.items[i]);
  }
  placeRows(sim, isOnlyLevel);
}

/** Gives the stale bodies new contacts in mid-frame, and takes in the islands that this wakes. */
function revise(sim: Sim): void {
  const firstWoken = sim.awake.length;
  collideStale(sim, sim.stale.length);
  for (let i = firstWoken; i < sim.awake.length; i++) {
    const body = sim.awake.items[i];
    enlistBody(sim, body);
    for (const joint of body.joints) if (ownsJoint(body, joint)) enlistJoint(sim, joint);
  }
  for (const constraint of sim.fresh) if (constraint.isActive) loadRow(sim, constraint);
}

function reviseBeforeSolving(sim: Sim): void {
  for (const body of sim.stale) {
    limitSpin(sim, body, body.before);
    predict(sim, body, body.before);
  }
  revise(sim);
}

function resolveImpacts(sim: Sim): void {
  const due = local<List<ContactConstraint>>();
  const most = MOST_IMPACTS + IMPACTS_PER_CONTACT * sim.impactors.length;
  for (const joint of sim.stoppers) resolveStop(sim, joint);
  due.length = 0;
  for (let seen = 0; sim.impactCount < most; due.length = 0) {
    if (sim.stale.length > 0) {
      reviseBeforeSolving(sim);
      for (const constraint of sim.fresh) noteIfDue(sim, due, constraint);
    }
    // Each impact may add to those that are watched.
    for (; seen < sim.impactors.length; seen++) noteIfDue(sim, due, sim.impactors.items[seen]);
    if (due.length === 0) return;
    for (const constraint of due) resolveImpact(sim, constraint);
  }
  if (sim.stale.length > 0) reviseBeforeSolving(sim);
}

function noteIfDue(sim: Sim, due: List<ContactConstraint>, constraint: ContactConstraint): void {
  if (timeOfImpact(sim, constraint) < HUGE) push(due, constraint);
}

/** No body moves along a path that its contacts were not made for. That is what keeps it from tunnelling. */
function reviseStrays(sim: Sim): void {
  const { substep, stale } = sim;
  const end = sim.time + substep;
  for (const body of sim.bodies) if (willStray(body, substep, end)) markStale(sim, body);
  for (let revision = 1; stale.length > 0; revision++) {
    for (const body of stale) {
      startBackstop(body);
      limitSpin(sim, body, body.velocity);
      predict(sim, body, body.velocity);
    }
    revise(sim);
    solveFresh(sim, false);
    solveFresh(sim, true);
    for (const constraint of sim.fresh) {
      if (!constraint.isActive) continue;
      if (willStray(constraint.a, substep, end)) markStale(sim, constraint.a);
      if (willStray(constraint.b, substep, end)) markStale(sim, constraint.b);
    }
    if (revision === MOST_REVISIONS) holdStale(sim);
  }
}

function solveFresh(sim: Sim, isGround: boolean): void {
  for (const constraint of sim.fresh) {
    if (constraint.isActive && constraint.isGrounded === isGround)
      solveRow(rowOf(sim, constraint), 1 / sim.substep, sim.springRate, 0);
  }
}

/** The last resort, for a body that rattles at great speed: it stays where it is for this substep. */
function holdStale(sim: Sim): void {
  for (const body of sim.stale) {
    limitSpin(sim, body, body.velocity);
    addMotion(body.move, body.move, body.velocity, max(body.clock - sim.time, 0) - sim.substep);
    body.expiry = 0;
    body.isStale = false;
  }
  sim.stale.length = 0;
}
