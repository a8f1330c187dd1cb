// Semi-implicit Euler, with a warm start that takes no pass over the constraints.
import { dotSpin, scale, scaleSpin } from '#dimension/algebra.js';
import { precess } from '#dimension/spin.js';
import { local } from '../../wide/kernel/dialect.js';
import { applyBackstop } from './backstop.js';
import { addMotion } from './motion.js';
import { markStale } from './paths.js';
import { locate } from './poses.js';
import type { BodySim, Motion, Sim } from './records.js';

/** The gyroscopic term is taken for several substeps at once, while they turn a body by less than this. */
const PRECESSION_TURN = 0.08;

/** Takes a body's velocity, less damping, as the one that the next substep starts from. */
export function damp(body: BodySim): void {
  scale(body.before.linear, body.velocity.linear, body.linearKept);
  scaleSpin(body.before.angular, body.velocity.angular, body.angularKept);
}

/**
 * Ends a substep, and starts the next unless it was the last. Forces and impulses together have just changed each
 * velocity by some amount, so changing it by that again both applies the forces and warm starts every constraint.
 */
export function integrate(sim: Sim, isLast: boolean): void {
  const { substep } = sim;
  const nextEnd = sim.time + 2 * substep;
  const change = local<Motion>();
  for (const body of sim.bodies) {
    addMotion(body.move, body.move, body.velocity, substep);
    addMotion(change, body.velocity, body.before, -1);
    if (body.mayPierce) applyBackstop(sim, body);
    if (body.isTracked) locate(body);
    if (body.isLopsided) precessIfDue(body, substep, isLast);
    if (isLast) continue;
    if (body.expiry < nextEnd) markStale(sim, body);
    damp(body);
    addMotion(body.velocity, body.before, change, 1);
  }
}

function precessIfDue(body: BodySim, substep: number, isLast: boolean): void {
  const { angular } = body.velocity;
  body.precessionTime += substep;
  const longer = body.precessionTime + substep;
  if (!isLast && longer * longer * dotSpin(angular, angular) < PRECESSION_TURN * PRECESSION_TURN) return;
  if (!body.isTracked) locate(body);
  precess(body, body.precessionTime);
  body.precessionTime = 0;
}
