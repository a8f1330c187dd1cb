// The step. Each frame of it predicts paths, finds contacts for them, solves each level, and moves the bodies.
import {
  add,
  normalizeRotation,
  rotate,
  ROTATION_NUMBERS,
  type Vector,
  completeRotation,
  DIMENSION,
} from '#dimension/algebra.js';
import {
  addressOf,
  assign,
  at,
  type i32,
  local,
  max,
  min,
  reset,
  type Run,
  sizeOf,
  type Struct,
  truncate,
} from '../../wide/kernel/dialect.js';
import type { List } from '../../wide/kernel/list.js';
import { DYNAMIC, FRAME, STATIC } from '../constants.js';
import { nextMark } from './islands.js';
import { clearForces } from './joints.js';
import { assignLevels, TOP_LEVEL } from './levels.js';
import { mendJoints } from './mend.js';
import { length, scaleMotion } from './motion.js';
import { collideStale } from './narrow.js';
import { findPairs } from './pairs.js';
import { markStale, predict, startBody } from './paths.js';
import { removeOrphans } from './pieces.js';
import { locate, notePrevious, noteUnknownTurn, placeCenter } from './poses.js';
import { bodyAt } from './prefetch.js';
import type { BodySim, ContactConstraint, Motion, Sim } from './records.js';
import { deactivate } from './row-sets.js';
import { tidyAwake, updateSleep } from './sleep.js';
import { endSolve, setSubsteps, solveLevel } from './solve.js';
import { passSensors, updateTouching } from './touching.js';

/** Whatever runs away stops at the limit on numbers, where queries still work. */
const LIMIT = 1e15;

export function step(sim: Sim, seconds: number): void {
  // Contacts are made for a path of about one frame, so a long step is several.
  const frames = truncate(max(Math.ceil(seconds / FRAME - 0.25), 1));
  sim.duration = seconds / frames;
  sim.gravitySize = length(sim.gravity);
  sim.stepMark = nextMark(sim.stepMark);
  sim.failureCount = 0;
  sim.areAabbsCurrent = false;
  tidyAwake(sim);
  if (sim.hasPlaced) mendJoints(sim);
  sim.hasPlaced = false;
  for (let frame = 0; frame < frames; frame++) {
    findContacts(sim, frame === 0);
    const levels = assignLevels(sim);
    for (let level = 0; level <= TOP_LEVEL; level++)
      if (((levels >> level) & 1) === 1) solveLevel(sim, level, levels === 1 << level);
    endFrame(sim);
  }
  updateTouching(sim);
  updateSleep(sim, seconds);
}

function findContacts(sim: Sim, isFirst: boolean): void {
  setSubsteps(sim, 1);
  removeOrphans(sim);
  for (let i = 0; i < sim.awake.length; i++) {
    const body = bodyAt(sim.awake, i);
    if (isFirst) notePrevious(body);
    startBody(sim, body);
    markStale(sim, body);
    predict(sim, body, body.velocity);
  }
  findPairs(sim);
  sim.hasPairs = true;
  collideStale(sim, sim.stale.length);
  const spare = local<List<ContactConstraint>>();
  assign(spare, sim.active);
  assign(sim.active, sim.fresh);
  assign(sim.fresh, spare);
}

function endFrame(sim: Sim): void {
  sim.hasPairs = false;
  for (const body of sim.awake) if (body.kind !== STATIC) commit(sim, body);
  passSensors(sim);
}

/** Puts things in order after a step that the host has cut short by throwing. Bodies stay where the frame began. */
export function abandonStep(sim: Sim): void {
  for (const body of sim.bodies) if (body.kind === DYNAMIC) assign(body.velocity, body.before);
  endSolve(sim);
  sim.hasPairs = false;
  for (const body of sim.stale) body.isStale = false;
  sim.stale.length = 0;
  sim.watched.length = 0;
  for (const body of sim.awake) rewind(body);
}

function rewind(body: BodySim): void {
  assign(body.origin, body.previous.position);
  assign(body.pose.rotation, body.previous.rotation);
  noteUnknownTurn(body);
  restart(body);
}

function restart(body: BodySim): void {
  placeCenter(body);
  reset(body.move);
  reset(body.located);
  body.clock = 0;
}

function commit(sim: Sim, body: BodySim): void {
  const { pose, origin } = body;
  const arm = local<Vector>();
  if (body.kind !== DYNAMIC) scaleMotion(body.move, body.velocity, sim.duration);
  body.isSupported = body.isPressed && body.kind === DYNAMIC;
  body.isPressed = false;
  locate(body);
  normalizeRotation(pose.rotation);
  rotate(arm, pose.rotation, body.localCenter);
  add(origin, pose.position, arm, -1);
  const size =
    confine(origin, DIMENSION) +
    confine(pose.rotation, ROTATION_NUMBERS) +
    confine(body.velocity, sizeOf<Motion>() >> 3);
  if (size >= LIMIT) completeRotation(pose.rotation);
  if (size >= 0) restart(body);
  else recover(sim, body);
}

/** Keeps the first numbers of a record within the limit, and returns the sum of their sizes, which may be NaN. */
function confine(record: Struct, count: i32): number {
  const numbers = at<Run<number>>(addressOf(record));
  let sum: number = 0;
  for (let i = 0; i < count; i++) {
    numbers[i] = min(max(numbers[i], -LIMIT), LIMIT);
    sum += Math.abs(numbers[i]);
  }
  return sum;
}

/** Stops a body whose numbers have overflowed where the step began, and clears all that they may have spoilt. */
function recover(sim: Sim, body: BodySim): void {
  sim.failureCount++;
  sim.failed = body;
  rewind(body);
  halt(body);
  halt(sim.ground);
  body.strain = 0;
  for (const joint of body.joints) {
    clearForces(joint);
    if (joint.a.kind === STATIC) halt(joint.a);
    if (joint.b.kind === STATIC) halt(joint.b);
  }
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      if (contact.constraint === null) continue;
      deactivate(sim, contact.constraint);
      contact.constraint.impulse = 0;
    }
  }
}

function halt(body: BodySim): void {
  reset(body.velocity);
  reset(body.before);
  reset(body.move);
}
