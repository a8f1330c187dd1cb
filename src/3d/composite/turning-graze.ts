// Two pieces with no volume never overlap as they cross, so a turning sweep of such a pair stops at any touch. Here a
// touch that was only a graze is told from a crossing, and the sweep goes on from past it. Against a solid, it was one if
// nothing is inside soon after. Against a surface, it was one if a path a little to the side is free.
import { OVERLAPPING } from '../../core/relation.js';
import { Sweep } from '../cast/sweep.js';
import { advance, copy, negate, Scratch, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { findNearestPieces, PiecePair } from './closest.js';
import { isThin, meshesOf, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { PieceCaster } from './piece-caster.js';
import { aimSkew, SKEW_COUNT } from './directions.js';
import { DETOUR } from './thin-cast.js';
import { compositeVerdict } from './verdict.js';

/** An overlap is looked for until the shapes have moved by this share of the smaller's reach. */
const WINDOW = 1e-3;
/** The side paths are this many tolerances away. */
const ASIDE = 2;

/** Whether a sweep may bring together, as it turns, two pieces that have no volume. */
export function stopsAtGrazes(a: Geometry, b: Geometry, sweep: Sweep): boolean {
  if (!sweep.isTurning || sweep.isOneWay) return false;
  return isThin(a) ? isThin(b) || meshesOf(b).length > 0 : isThin(b) && meshesOf(a).length > 0;
}

export class TurningGrazes {
  /** What is left of the sweep, which begins at `start` of the whole. */
  readonly rest = new Sweep();
  start = NaN;
  /** The moment that is being looked at, in the time of `rest`. */
  time = NaN;
  /** The latest time that counts, likewise. */
  private until = NaN;
  private readonly trial = new Sweep();
  private readonly direction = new Scratch();
  /** The pair that the last search found; and the pair that blocks the side path that gets farthest. */
  private readonly found = new PiecePair();
  private readonly latest = new PiecePair();
  private readonly first = new Triangle();
  private readonly second = new Triangle();

  constructor(private readonly context: CompositeContext) {}

  /**
   * Whether there is a hit that is no graze. It is then that of `rest`, between the pieces in `hit`. `cast` sweeps the
   * shapes, stops at any touch, and writes `hit`.
   */
  skip(a: Geometry, b: Geometry, sweep: Sweep, cast: (rest: Sweep) => boolean, hit: PiecePair): boolean {
    const { rest } = this;
    rest.imitate(sweep);
    this.start = 0;
    for (this.until = sweep.time; ; this.dropPast()) {
      rest.reset().time = this.until;
      if (!cast(rest)) return false;
      if (rest.isStuck || (isThin(a) && isThin(b) ? this.crosses(a, b, hit) : this.entersSoon(a, b))) return true;
      if (this.time >= this.until) return false;
    }
  }

  /** Whether the shapes overlap soon after the hit. If not, `time` is past the graze. */
  private entersSoon(a: Geometry, b: Geometry): boolean {
    const { rest, context } = this;
    const last = WINDOW * (Math.min(a.reach, b.reach) || Math.max(a.reach, b.reach));
    for (let way = DETOUR * rest.leastTolerance; ; way *= 4) {
      this.time = rest.time + way / rest.topSpeed(a, b);
      if (compositeVerdict(a, rest.sweptA.advance(this), b, rest.sweptB.advance(this), context) === OVERLAPPING)
        return true;
      if (way >= last) return false;
    }
  }

  /** Whether the touch is, or leads without a break to, one that no side path avoids. If not, `time` is past it. */
  private crosses(a: Geometry, b: Geometry, hit: PiecePair): boolean {
    const { rest, trial, latest, context } = this;
    // The side paths start where the shapes were last clear, so that no earlier graze has a say.
    if (this.findClear(a, b, 0)) this.dropPast();
    const blocked = (this.time = this.detour(a, b));
    if (blocked === Infinity || (blocked > rest.time && this.findClear(a, b, blocked))) return false;
    // It may have slid along one piece up to another.
    this.startTrial();
    const [pieceA, pieceB] = [pieceOf(a, latest.a, this.first), pieceOf(b, latest.b, this.second)];
    const isHit = blocked > rest.time && trial.castPair(pieceA, pieceB, 0, context.cast);
    if (isHit && (trial.time - rest.time) * rest.topSpeed(a, b) > DETOUR * rest.leastTolerance) {
      rest.time = trial.time;
      copy(rest.normal, trial.normal);
      Object.assign(hit, latest);
    }
    return true;
  }

  /** The latest time until which any side path is free, which is Infinity if one is never blocked. */
  private detour(a: Geometry, b: Geometry): number {
    const { rest, direction, found, latest } = this;
    let blocked = -1;
    for (let i = -1; i < SKEW_COUNT && blocked < Infinity; i++) {
      const time = this.castAside(a, b, i < 0 ? negate(direction, rest.normal) : aimSkew(direction, i));
      if (time <= blocked) continue;
      blocked = time;
      Object.assign(latest, found);
    }
    return blocked;
  }

  private startTrial(): Sweep {
    const trial = this.trial.imitate(this.rest);
    trial.time = this.until;
    trial.countsGrazes = true;
    return trial;
  }

  private castAside(a: Geometry, b: Geometry, direction: Vector): number {
    const { trial, rest } = this;
    advance(this.startTrial().sweptA.start, direction, ASIDE * rest.leastTolerance);
    return this.context.get(PieceCaster).cast(a, b, trial, this.found) ? trial.time : Infinity;
  }

  /**
   * Whether, from the hit toward another time, the shapes come farther apart than the side paths are. If so, `time` is
   * soon after they do.
   */
  private findClear(a: Geometry, b: Geometry, end: number): boolean {
    const { rest, found, context } = this;
    const [whole, least] = [end - rest.time, (DETOUR * rest.leastTolerance) / rest.topSpeed(a, b)];
    for (let share = least / Math.abs(whole); share < 1; share *= 4) {
      this.time = rest.time + share * whole;
      found.distance = 2 * ASIDE * rest.leastTolerance;
      if (!findNearestPieces(a, rest.sweptA.advance(this), b, rest.sweptB.advance(this), context, found)) return true;
    }
    return false;
  }

  /** Drops the part of `rest` that is before `time`. */
  private dropPast(): void {
    const { rest, time } = this;
    const share = 1 - time;
    for (const swept of [rest.sweptA, rest.sweptB]) {
      const pose = swept.advance(this);
      for (const vector of [swept, swept.turn]) {
        vector.x *= share;
        vector.y *= share;
        vector.z *= share;
      }
      swept.depart(pose);
    }
    this.start += time * (1 - this.start);
    this.until = (this.until - time) / share;
    rest.time = (rest.time - time) / share;
  }
}
