import { badArgument, checkSize } from '../../core/checks.js';
import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { OutOption, SweepHitOf } from '../../core/results.js';
import { Sweep } from '../cast/sweep.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { checkCollider, type Collider } from '../collider.js';
import { givesWay } from '../composite/mesh-sweep.js';
import { sweepComposites } from '../composite/sweep.js';
import { stopsAtGrazes } from '../composite/turning-graze.js';
import { closestPoints } from '../convex/closest-points.js';
import { fill, length, type Point, readPoint, type Vector } from '../math/vector.js';
import { writeAabb, writeFacing } from '../placement.js';
import { queryContext } from './context.js';

/** A displacement, and a turn about the collider's position: an axis in world space times an angle. */
export type Motion = Point | Readonly<Vector & { turn?: Point }>;
export type SweepHit = SweepHitOf<Vector>;

export interface SweepOptions extends OutOption<SweepHit> {
  /** How `b` moves over the same time. Default: not at all. */
  motionB?: Motion;
  /** Where one of them is a mesh, how deep they may come to overlap, so that mating faces slide. Default 0. */
  tolerance?: number;
}

const STILL: Point = [0, 0, 0];

function readMotion(call: string, name: string, turnName: string, motion: Motion, swept: SweptPose): void {
  readPoint(call, name, motion, swept);
  if ('angle' in motion && motion.angle) {
    throw badArgument(call, `${name}.angle`, motion.angle, 'turn, an axis times an angle, to turn in 3D');
  }
  readPoint(call, turnName, ('turn' in motion ? motion.turn : null) ?? STILL, swept.turn);
}

/** @internal A sweep of one whole collider against others, one after another. */
export class ColliderSweep extends Sweep {
  /** Checks and takes the motions, and forgets any hit. */
  read(call: string, motion: Motion, motionB: Motion = STILL): this {
    readMotion(call, 'motion', 'motion.turn', motion, this.sweptA);
    readMotion(call, 'motionB', 'motionB.turn', motionB, this.sweptB);
    return this.reset();
  }

  /** Writes an AABB that holds `a` all along its motion: minimum x, y and z, then maximum x, y and z. */
  writeAabb(a: Collider, box: Float64Array): void {
    const { x, y, z, turn } = this.sweptA;
    const swing = Math.min(length(turn), 2) * a.geometry.reach;
    writeAabb(a, box, 0);
    box[0] += Math.min(x, 0) - swing;
    box[1] += Math.min(y, 0) - swing;
    box[2] += Math.min(z, 0) - swing;
    box[3] += Math.max(x, 0) + swing;
    box[4] += Math.max(y, 0) + swing;
    box[5] += Math.max(z, 0) + swing;
  }

  /** Whether `b` blocks `a` by `time`. */
  cast(a: Collider, b: Collider): boolean {
    this.sweptA.depart(a.pose);
    this.sweptB.depart(b.pose);
    this.isOneWay = this.oneWayCosine >= -1 && writeFacing(b, this.facing);
    const context = queryContext();
    this.countsGrazes = false;
    this.leastTolerance = 0;
    if (a.convex !== null && b.convex !== null && !stopsAtGrazes(a.convex, b.convex, this)) {
      return this.castPair(a.convex, b.convex, 0, context.cast);
    }
    return sweepComposites(a.geometry, b.geometry, context.composite, this);
  }

  /** Writes the hit to a result. */
  report(out: Partial<SweepHit> = {}): SweepHit {
    const { convex, closest } = queryContext();
    if (!this.hasPoint)
      closestPoints(
        this.pieceA,
        this.sweptA.advance(this),
        this.pieceB,
        this.struck.advance(this),
        true,
        convex,
        closest,
      );
    out.time = this.time;
    out.point = fill(out.point, this.hasPoint ? this.point : closest.onA);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as SweepHit;
  }
}

function readTolerance(a: Collider, b: Collider, value: unknown): number {
  const tolerance = checkSize('sweep', 'tolerance', value);
  if (tolerance === 0 || givesWay(a.geometry, tolerance) || givesWay(b.geometry, tolerance)) return tolerance;
  throw badArgument('sweep', 'tolerance', value, 'one only where a or b was made by mesh()', 'unsupported');
}

const sweeps = /* @__PURE__ */ new ContextStack(() => new ColliderSweep());

/**
 * The first contact that blocks `a` as it moves, or null. Sliding along or leaving a surface is no hit; crossing a
 * shape with no thickness is one. Starting in an overlap gives time 0.
 */
export function sweep(a: Collider, motion: Motion, b: Collider, options?: SweepOptions): SweepHit | null {
  checkCollider('sweep', 'a', a);
  checkCollider('sweep', 'b', b);
  const out = readOut('sweep', options);
  const cast = sweeps.current().read('sweep', motion, options?.motionB);
  cast.tolerance = options?.tolerance === undefined ? 0 : readTolerance(a, b, options.tolerance);
  return cast.cast(a, b) ? cast.report(out) : null;
}
