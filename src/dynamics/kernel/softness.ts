// How a joint gives way, and how it closes an error.
import type { Struct } from '../../wide/kernel/dialect.js';
import type { Sim } from './records.js';
import { PI } from './trig.js';

/** A rigid joint closes an error that its load does not explain at this speed, or at this share of it in a second. */
export const CLOSING_SPEED = 1;
const CLOSING_RATE = 20;

/** A damped spring as an implicit substep sees it: the share of its error removed in a second, and of its impulse lost. */
export interface Softness extends Struct {
  rate: number;
  leak: number;
}

/** A frequency of 0 is rigid. */
export function tune(out: Softness, sim: Sim, hertz: number, dampingRatio: number): void {
  out.rate = sim.springRate;
  out.leak = sim.leak;
  if (hertz === 0) return;
  const frequency = 2 * PI * hertz;
  const drag = 2 * dampingRatio + sim.substep * frequency;
  out.rate = frequency / drag;
  out.leak = 1 / (sim.substep * frequency * drag);
}

/**
 * An error that no load explains, as after a teleport, is hidden from the spring, which would snap it shut. It is
 * shown a little at a time through the frame, and this share of it is still hidden.
 */
export function excessKept(sim: Sim): number {
  return 1 - CLOSING_RATE * (sim.time + sim.substep);
}
