import type { Settings } from '../settings.js';
import { FRAME } from '../settings.js';

/** A joint that is meant to be rigid is a spring of this many cycles in a substep. */
const RIGID_CYCLES = 0.16;
const RIGID_DAMPING_RATIO = 2;

/** A damped spring as an implicit step sees it. It is stable however stiff it is. */
export class Softness {
  hertz = NaN;
  dampingRatio = NaN;
  /** The share of the error that it asks to have removed, per second. */
  rate = NaN;
  /** The impulse with which it answers a unit of speed, for each unit of the mass that it is made for. */
  weight = NaN;

  constructor() {
    this.hertz = this.dampingRatio = 0;
  }

  /** A frequency of 0 is rigid. */
  tune({ substep, substeps }: Settings): void {
    const isRigid = this.hertz === 0;
    const frequency = 2 * Math.PI * (isRigid ? (RIGID_CYCLES * substeps) / FRAME : this.hertz);
    const drag = 2 * (isRigid ? RIGID_DAMPING_RATIO : this.dampingRatio) + substep * frequency;
    this.rate = frequency / drag;
    this.weight = substep * frequency * drag;
  }
}
