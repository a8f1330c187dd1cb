// Two pieces with no volume never overlap as they cross, so a turning sweep of such a pair stops at any touch. Against
// a solid mesh, a touch after which nothing is inside was only a graze, and the sweep goes on from just past it.
import { OVERLAPPING } from '../../core/relation.js';
import { Sweep } from '../cast/sweep.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { length, Scratch } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';
import { DETOUR } from './thin-cast.js';
import { compositeVerdict } from './verdict.js';

/** An overlap is looked for until the shapes have moved by this share of the smaller's reach. */
const WINDOW = 1e-3;
/** After so many grazes, the next touch is a hit. */
const MOST_GRAZES = 16;

export class TurningGrazes {
  /** What is left of the sweep, which begins at `start` of the whole. */
  readonly rest = new Sweep();
  start = NaN;
  /** The moment that is being looked at, in the time of `rest`. */
  time = NaN;
  private readonly motion = new Scratch();

  constructor(private readonly context: CompositeContext) {}

  /** Whether there is a hit that is no graze. It is then that of `rest`. `cast` sweeps the shapes, stopping at any touch. */
  skip(a: Geometry, b: Geometry, sweep: Sweep, cast: (rest: Sweep) => boolean): boolean {
    const { rest } = this;
    rest.sweptA.copy(sweep.sweptA);
    rest.sweptB.copy(sweep.sweptB);
    rest.isOneWay = rest.countsGrazes = false;
    this.start = 0;
    for (let grazes = 0; this.start < sweep.time; grazes++) {
      rest.reset().time = (sweep.time - this.start) / (1 - this.start);
      if (!cast(rest)) return false;
      if (rest.isStuck || grazes === MOST_GRAZES || this.entersSoon(a, b)) return true;
      this.shorten(rest.sweptA);
      this.shorten(rest.sweptB);
      this.start += this.time * (1 - this.start);
    }
    return false;
  }

  /** Whether the shapes overlap soon after the hit. If not, `time` is past the graze. */
  private entersSoon(a: Geometry, b: Geometry): boolean {
    const { rest } = this;
    const { sweptA, sweptB } = rest;
    const speed = length(sweptA.writeMotionFrom(sweptB, this.motion)) + sweptA.angle * a.reach + sweptB.angle * b.reach;
    const last = WINDOW * (Math.min(a.reach, b.reach) || Math.max(a.reach, b.reach));
    for (let way = DETOUR * rest.leastTolerance; ; way *= 4) {
      this.time = rest.time + way / speed;
      if (compositeVerdict(a, sweptA.advance(this), b, sweptB.advance(this), this.context) === OVERLAPPING) return true;
      if (way >= last) return false;
    }
  }

  /** Drops the part of a motion that is before `time`. */
  private shorten(swept: SweptPose): void {
    const pose = swept.advance(this);
    const share = 1 - this.time;
    for (const vector of [swept, swept.turn]) {
      vector.x *= share;
      vector.y *= share;
      vector.z *= share;
    }
    swept.depart(pose);
  }
}
