import * as trig from '../../core/trig.js';

// V8 checks an imported or exported binding at every use. Local copies make a change of pose a tenth faster.
const reduceAngle = trig.reduceAngle;
const sinCos = trig.sinCos;

/** A phase is an angle as a whole number, with this many to a turn. Sums of phases index a `SupportTable`. */
export const PHASES = 65536;
export const PHASES_PER_RADIAN = PHASES / trig.TAU;
const PER_RADIAN = PHASES_PER_RADIAN;
const PHASE_MASK = PHASES - 1;

/** A world's table of poses, with a row for each slot. */
export interface PoseRows {
  read(slot: number, out: Pose): Pose;
  /** Writes the position alone. */
  readPosition(slot: number, out: Pose): Pose;
  setPosition(slot: number, from: Pose): void;
  setAngle(slot: number, from: Pose): void;
}

/** Where a shape is. A local point p lies at (cos * p.x - sin * p.y + x, sin * p.x + cos * p.y + y), rounded so. */
export class Pose {
  x = NaN;
  y = NaN;
  angle = NaN;
  cos = NaN;
  sin = NaN;
  /** The angle in phases, to within one. */
  phase = 0;

  constructor() {
    this.x = this.y = this.angle = this.sin = 0;
    this.cos = 1;
  }

  /** Call after changing `angle`. It takes no argument, because a double would be boxed on the way in. */
  turn(): void {
    sinCos(this.angle, this);
    this.phase = (reduceAngle(this.angle) * PER_RADIAN) & PHASE_MASK;
  }

  copy(other: Pose): this {
    this.x = other.x;
    this.y = other.y;
    this.angle = other.angle;
    this.cos = other.cos;
    this.sin = other.sin;
    this.phase = other.phase;
    return this;
  }

  /** Writes local points (x, y, x, y...) to `to` from index `at`, in world space. Exact verdicts hold for these. */
  place(points: Float64Array, to: Float64Array, at: number): void {
    const { x, y, cos, sin } = this;
    for (let i = 0; i < points.length; i += 2) {
      to[at + i] = cos * points[i] - sin * points[i + 1] + x;
      to[at + i + 1] = sin * points[i] + cos * points[i + 1] + y;
    }
  }
}
