// Something thin that goes through an edge between triangles, or into a cut between parts, only grazes each piece. It is
// blocked if every path a little to the side is, and then by the piece that blocks the last of them.
import { Sweep } from '../cast/sweep.js';
import { copy, cross, length, normalize, perpendicular, Scratch } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { PiecePair } from './closest.js';
import { partOf, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { PieceCaster } from './piece-caster.js';

/** The side paths are this many tolerances away, in these directions and their opposites. */
export const DETOUR = 64;
const DETOURS = [0.96, 0.28, 0.48, 0.88, -0.28, 0.96, -0.88, 0.48];
/** So many tolerances out of a corner, even a narrow one has room for them. */
const LEAD = DETOUR * DETOUR;

export class ThinCaster {
  private readonly trial = new Sweep();
  private readonly heading = new Scratch();
  private readonly across = new Scratch();
  private readonly upward = new Scratch();
  /** The pair that the last trial hit; the latest hit of all the side paths, and whether any began in an overlap. */
  private readonly hit = new PiecePair();
  private readonly latest = new PiecePair();
  private latestTime = NaN;
  private isStuck = false;
  private readonly first = new Triangle();
  private readonly second = new Triangle();

  constructor(private readonly context: CompositeContext) {}

  /** Whether a graze became the sweep's hit. If so, `out` has the numbers of its pieces. */
  cast(a: Geometry, b: Geometry, sweep: Sweep, out: PiecePair): boolean {
    const { trial, heading, latest, context } = this;
    const { leastTolerance } = sweep;
    trial.imitate(sweep).countsGrazes = true;
    if (!context.get(PieceCaster).cast(a, b, trial, this.hit) || (sweep.hasHit && trial.time >= sweep.time))
      return false;
    const speed = length(sweep.sweptA.writeMotionFrom(sweep.sweptB, heading));
    const isAtStart = !sweep.isTurning && trial.time * speed <= leastTolerance;
    if (!normalize(heading)) {
      if (!sweep.isTurning) return false;
      copy(heading, trial.normal);
    }
    cross(this.upward, heading, perpendicular(this.across, heading));
    if (!this.areDetoursBlocked(a, b, sweep, 0)) return false;
    // Beside a path that leaves a corner, the others begin behind its walls.
    const mayBeLeaving = isAtStart && (this.isStuck || this.latestTime * speed > leastTolerance);
    if (mayBeLeaving && !this.areDetoursBlocked(a, b, sweep, LEAD)) return false;
    sweep.countsGrazes = true;
    const isHit = sweep.castPair(
      pieceOf(a, latest.a, this.first),
      pieceOf(b, latest.b, this.second),
      partOf(b, latest.b),
      context.cast,
    );
    sweep.countsGrazes = false;
    if (!isHit) return false;
    out.a = latest.a;
    out.b = latest.b;
    return true;
  }

  /** Whether every side path is blocked, when begun `lead` tolerances farther on. */
  private areDetoursBlocked(a: Geometry, b: Geometry, sweep: Sweep, lead: number): boolean {
    const { trial, heading, across, upward, hit, latest } = this;
    this.latestTime = -1;
    this.isStuck = false;
    for (let i = 0; i < 2 * DETOURS.length; i += 2) {
      const { start } = trial.imitate(sweep).sweptA;
      const aside = (i < DETOURS.length ? DETOUR : -DETOUR) * sweep.leastTolerance;
      const u = aside * DETOURS[i % DETOURS.length];
      const v = aside * DETOURS[(i + 1) % DETOURS.length];
      const w = lead * sweep.leastTolerance;
      start.x += u * across.x + v * upward.x + w * heading.x;
      start.y += u * across.y + v * upward.y + w * heading.y;
      start.z += u * across.z + v * upward.z + w * heading.z;
      if (!this.context.get(PieceCaster).cast(a, b, trial, hit)) return false;
      this.isStuck ||= trial.isStuck;
      if (trial.time <= this.latestTime) continue;
      this.latestTime = trial.time;
      latest.a = hit.a;
      latest.b = hit.b;
    }
    return true;
  }
}
