// The path that each body is expected to take through the rest of a frame. Contacts are made for that path, and made
// again if the body leaves it, so that one which is struck or bounces is held as well as any other.
import {
  add,
  addSpin,
  addTransformed,
  rotateInertia,
  scale,
  scaleSpin,
  type Spin,
  spinAcross,
} from '#dimension/algebra.js';
import { local, max, reset } from '../../wide/kernel/dialect.js';
import { push } from '../../wide/kernel/list.js';
import { DYNAMIC, FRAME } from '../constants.js';
import { addMotion, reachSquared, spinLength } from './motion.js';
import { updateAabbs } from './pairs.js';
import { locate } from './poses.js';
import type { BodySim, Motion, Sim } from './records.js';
import { HUGE, MOST_SUBSTEP_TURN, STRAY, STRAY_SHARE } from './tolerances.js';

/** A body's unit is at least the height from which it falls in about a fifth of a second. */
const LEAST_UNIT_BY_GRAVITY = 0.025;

export function setUnit(sim: Sim, body: BodySim): void {
  const own = max(body.size, LEAST_UNIT_BY_GRAVITY * sim.gravitySize);
  body.unit = sim.unitsPerMeter > 0 ? sim.unitsPerMeter : own > 0 ? own : 1;
  body.leeway = body.kind === DYNAMIC ? STRAY * body.unit + STRAY_SHARE * body.thickness : HUGE;
}

/** Readies a body for a frame, or for the rest of the one in which it wakes. */
export function startBody(sim: Sim, body: BodySim): void {
  setUnit(sim, body);
  body.level = sim.level;
  body.startSpin = spinLength(body.velocity.angular);
  body.mayPierce = false;
  body.peakStrain = 0;
  body.comingStrain = 0;
  reset(body.acceleration);
  if (body.kind !== DYNAMIC) return;
  rotateInertia(body.inverseInertia, body.pose.rotation, body.localInverseInertia);
  scale(body.acceleration.linear, sim.gravity, body.gravityScale);
  add(body.acceleration.linear, body.acceleration.linear, body.load.linear, body.inverseMass);
  addTransformed(body.acceleration.angular, body.inverseInertia, body.load.angular, 1);
}

export function markStale(sim: Sim, body: BodySim): void {
  if (body.isStale) return;
  push(sim.stale, body);
  body.isStale = true;
}

/** A blow may not set a body spinning faster than its contacts can follow. What already spins faster may go on. */
function topSpin(sim: Sim, body: BodySim): number {
  // A lopsided body gets substeps for its spin, so those must not in turn allow it more.
  const substep = body.isLopsided ? FRAME / sim.substeps : sim.substep;
  return max(MOST_SUBSTEP_TURN / substep, 1.1 * body.startSpin);
}

export function spinsTooFast(sim: Sim, body: BodySim, velocity: Motion): boolean {
  return body.lever > 0 && spinLength(velocity.angular) > 1.001 * topSpin(sim, body);
}

/** `velocity` is the body's own or its `before`. */
export function limitSpin(sim: Sim, body: BodySim, velocity: Motion): void {
  if (!spinsTooFast(sim, body, velocity)) return;
  const change = local<Spin>();
  scaleSpin(change, velocity.angular, topSpin(sim, body) / spinLength(velocity.angular) - 1);
  addSpin(body.velocity.angular, body.velocity.angular, change, 1);
  addSpin(body.before.angular, body.before.angular, change, 1);
  addSpin(body.move.angular, body.move.angular, change, -max(body.clock - sim.time, 0));
}

export function startBackstop(body: BodySim): void {
  if (body.mayPierce || body.kind !== DYNAMIC) return;
  body.mayPierce = true;
  reset(body.checked);
}

/** Expects a body to go on from `velocity` as if it met nothing new. */
export function predict(sim: Sim, body: BodySim, velocity: Motion): void {
  if (sim.level >= 0) locate(body);
  const lead = 0.5 * (sim.duration - sim.time + sim.substep);
  addMotion(body.path, velocity, body.acceleration, lead);
  if (body.isSupported) add(body.path.linear, body.path.linear, sim.gravity, -lead * body.gravityScale);
  body.pathSpin = spinAcross(body.path.angular, body.pose.rotation, body.rodAxis);
  body.pathBend = Math.sqrt(body.pathSpin * spinLength(body.path.angular));
  if (body.lever * body.pathSpin * sim.duration > body.thickness) startBackstop(body);
  addMotion(body.pathStart, body.move, body.path, -sim.time);
  body.expiry = HUGE;
  updateAabbs(sim, body);
}

/** Whether the present substep would take a body to where its contacts no longer hold. */
export function willStray(body: BodySim, substep: number, end: number): boolean {
  const offset = local<Motion>();
  addMotion(offset, body.move, body.pathStart, -1);
  addMotion(offset, offset, body.velocity, substep);
  addMotion(offset, offset, body.path, -end);
  return reachSquared(offset, body.lever) > body.leeway * body.leeway;
}
