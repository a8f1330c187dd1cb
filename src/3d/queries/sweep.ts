import { readOut } from '../../core/options.js';
import type { OutOption, SweepHitOf } from '../../core/results.js';
import { badArgument } from '../../core/checks.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { checkCollider, type Collider } from '../collider.js';
import { measureAlong } from '../convex/pair.js';
import { Flight, impact } from '../cast/swept-pose.js';
import { push } from '../convex/push.js';
import { setTouchTolerance, sweepStraight, takePush } from '../cast/shape-cast.js';
import { sweepTurning, turns } from '../cast/time-of-impact.js';
import { findWitnesses, witnessA } from '../convex/witness.js';
import { writeBox, writeFacing } from '../placement.js';
import type { Convex } from '../shapes/convex.js';
import { queriesOf } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { copy, dot, fill, type Point, readPoint, Scratch, type Vector } from '../math/vector.js';

/** A displacement, and a turn about the collider's position: an axis in world space times an angle. */
export type Motion = Point | Readonly<Vector & { turn?: Point }>;
export type SweepHit = SweepHitOf<Vector>;

export interface SweepOptions extends OutOption<SweepHit> {
  /** How `b` moves over the same time. Default: not at all. */
  motionB?: Motion;
}

const STILL: Point = [0, 0, 0];
/** Hits that tie are this many tolerances apart at most, counting what each may have stopped short. */
const TIE_DEPTH = 4;

function readMotion(call: string, name: string, turnName: string, motion: Motion, flight: Flight): void {
  readPoint(call, name, motion, flight);
  if ('angle' in motion && motion.angle) {
    throw badArgument(call, `${name}.angle`, motion.angle, 'turn, an axis times an angle, to turn in 3D');
  }
  readPoint(call, turnName, ('turn' in motion ? motion.turn : null) ?? STILL, flight.turn);
}

/** A mesh loads its next triangle into the same object, so one that is to be kept is copied. */
function keep(piece: Convex, spare: Triangle): Convex {
  if (!(piece instanceof Triangle)) return piece;
  spare.points.set(piece.points);
  return spare.reload();
}

/** @internal A motion, and the earliest contact that it has had. */
export class Sweep {
  readonly flightA = new Flight();
  readonly flightB = new Flight();
  /** The latest time that counts. Each hit lowers it to its own, and sets `normal`, `part` and `isStuck`. */
  time = NaN;
  readonly normal = new Scratch();
  part = 0;
  /** Whether the hit is an overlap that was there from the start. */
  isStuck = false;
  /** Whether `point` is the hit's, because its two pieces do not meet, as when one is deep inside a solid mesh. */
  hasPoint = false;
  readonly point = new Scratch();
  /**
   * A one-way target blocks only on surfaces whose normals make a cosine above this with the way it faces, and never
   * what has started inside it. NaN treats it as solid.
   */
  oneWayCosine = NaN;
  // What `cast` sets for the queries of shapes in pieces, which may change the last two.
  isOneWay = false;
  isTurning = false;
  hasHit = false;
  /** Whether a path that only grazes a piece is a hit, as one through the edge between two triangles must be. */
  countsGrazes = false;
  /** Overlaps up to this are touches, even where a piece's own size would allow less. */
  leastTolerance = NaN;
  private readonly facing = new Scratch();
  private slack = NaN;
  private pieceA!: Convex;
  private pieceB!: Convex;
  private readonly spareA = new Triangle();
  private readonly spareB = new Triangle();
  /** The flight of the collider that was hit, which `flightB` has left once another has been tried. */
  private readonly struck = new Flight();

  /** Checks and takes the motions, and forgets any hit. */
  read(call: string, motion: Motion, motionB: Motion = STILL): this {
    readMotion(call, 'motion', 'motion.turn', motion, this.flightA);
    readMotion(call, 'motionB', 'motionB.turn', motionB, this.flightB);
    return this.reset();
  }

  reset(): this {
    this.time = 1;
    this.hasHit = false;
    return this;
  }

  /** Writes a box that holds `a` all along its motion: minimum x, y and z, then maximum x, y and z. */
  writeBox(a: Collider, box: Float64Array): void {
    const { x, y, z, turn } = this.flightA;
    const swing = Math.min(Math.sqrt(dot(turn, turn)), 2) * a.geometry.reach;
    writeBox(a, box, 0);
    box[0] += Math.min(x, 0) - swing;
    box[1] += Math.min(y, 0) - swing;
    box[2] += Math.min(z, 0) - swing;
    box[3] += Math.max(x, 0) + swing;
    box[4] += Math.max(y, 0) + swing;
    box[5] += Math.max(z, 0) + swing;
  }

  /** Whether `b` blocks `a` by `time`. */
  cast(a: Collider, b: Collider): boolean {
    this.flightA.depart(a.pose);
    this.flightB.depart(b.pose);
    this.isOneWay = this.oneWayCosine >= -1 && writeFacing(b, this.facing);
    this.isTurning = this.flightA.angle > 0 || this.flightB.angle > 0;
    this.countsGrazes = false;
    this.leastTolerance = 0;
    if (a.convex !== null && b.convex !== null) return this.castPair(a.convex, b.convex, 0);
    return queriesOf(a.geometry, b.geometry).castSweep(this, a.geometry, b.geometry);
  }

  /** Writes the hit to a result. */
  report(out: Partial<SweepHit> = {}): SweepHit {
    if (this.hasPoint) copy(witnessA, this.point);
    else findWitnesses(this.pieceA, this.flightA.advance(this), this.pieceB, this.struck.advance(this), true);
    out.time = this.time;
    out.point = fill(out.point, witnessA);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as SweepHit;
  }

  /** As `cast`, for one pair of pieces of the colliders that are being cast. */
  castPair(a: Convex, b: Convex, part: number): boolean {
    const { flightA, flightB } = this;
    impact.time = this.time;
    impact.countsGrazes = this.countsGrazes;
    impact.leastTolerance = this.leastTolerance;
    const isTurning = this.isTurning && (turns(a, flightA) || turns(b, flightB));
    if (!(isTurning ? sweepTurning(a, flightA, b, flightB) : sweepStraight(a, flightA, b, flightB))) return false;
    if (this.isOneWay && (impact.isStuck || -dot(impact.normal, this.facing) <= this.oneWayCosine + SIZE_TOLERANCE)) {
      return false;
    }
    if (this.hasHit && !this.isBetter(a, b)) return false;
    this.take(a, b, part);
    return true;
  }

  /** Records an overlap at time 0, with the normal in `push`. */
  stick(a: Convex, b: Convex, part: number): void {
    takePush(true).time = 0;
    this.take(a, b, part);
  }

  /** Whether `impact` is a better hit than the last. */
  private isBetter(a: Convex, b: Convex): boolean {
    const { time, normal, slack, isStuck } = impact;
    if (isStuck || this.isStuck) return !this.isStuck;
    if (Math.abs(time - this.time) <= Math.max(slack, this.slack) && dot(normal, this.normal) < 1) {
      // At a seam between tiles, the face of one and the edge of the next are met together. The surface's normal is
      // the one that parts both pairs.
      const isNewShared = this.parts(normal, this.pieceA, this.pieceB, this.struck);
      if (isNewShared !== this.parts(this.normal, a, b, this.flightB)) return isNewShared;
    }
    return time < this.time;
  }

  /** Whether a pair's shadows along a normal are clear of each other at `time`. */
  private parts(normal: Vector, a: Convex, b: Convex, flightB: Flight): boolean {
    const poseA = this.flightA.advance(this);
    const poseB = flightB.advance(this);
    copy(push, normal);
    setTouchTolerance(a, poseA, b, poseB);
    measureAlong(a, poseA, b, poseB);
    return push.depth <= TIE_DEPTH * push.tolerance;
  }

  private take(a: Convex, b: Convex, part: number): void {
    this.time = Math.min(impact.time, this.time);
    copy(this.normal, impact.normal);
    this.isStuck = impact.isStuck;
    this.hasPoint = false;
    this.slack = impact.slack;
    this.part = part;
    this.pieceA = keep(a, this.spareA);
    this.pieceB = keep(b, this.spareB);
    this.struck.copy(this.flightB);
    this.hasHit = true;
  }
}

const shared = /* @__PURE__ */ new Sweep();

/**
 * The first contact that blocks `a` as it moves, or null. Sliding along or leaving a surface is no hit; crossing a
 * shape with no thickness is one. Starting in an overlap gives time 0.
 */
export function sweep(a: Collider, motion: Motion, b: Collider, options?: SweepOptions): SweepHit | null {
  checkCollider('sweep', 'a', a);
  checkCollider('sweep', 'b', b);
  const out = readOut('sweep', options);
  return shared.read('sweep', motion, options?.motionB).cast(a, b) ? shared.report(out) : null;
}
