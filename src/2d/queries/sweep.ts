import { readOut } from '../../core/options.js';
import type { OutOption, SweepHitOf } from '../../core/results.js';
import { badNumber, isCoordinate } from '../../core/checks.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { checkCollider, type Collider } from '../collider.js';
import { Flight, heading, impact } from '../cast/swept-pose.js';
import { collidePieces, deciding } from '../composite/verdict.js';
import { MovingWalk } from '../composite/cast-walk.js';
import { push, setTolerance } from '../convex/separation.js';
import { findSeam, isNeedle } from '../composite/thin-cast.js';
import { isStuck, setHeading, sweepStraight } from '../cast/shape-cast.js';
import { sweepTurning } from '../cast/time-of-impact.js';
import { findWitnesses, witnessA } from '../convex/witness.js';
import { writeBox, writeFacing } from '../placement.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { fill, type Point, readPoint, Scratch, type Vector } from '../math/vector.js';

/** A displacement, and a turn about the collider's position. */
export type Motion = Point | Readonly<Vector & { angle?: number }>;
export type SweepHit = SweepHitOf<Vector>;

export interface SweepOptions extends OutOption<SweepHit> {
  /** How `b` moves over the same time. Default: not at all. */
  motionB?: Motion;
}

/** How many tolerances to the side a second sweep goes, to see which face beside a corner is exposed. */
const SIDESTEP = 16;
/** That face's hit comes within this many sidesteps of the corner's, unless it is met nearly edge on. */
const SIDESTEP_RANGE = 4096;
/** A turning sweep is split into spans of time if it has more pieces than this, unless it turns by more radians. */
const MANY_PIECES = 32;
const WIDEST_SPLIT_TURN = 16;

const STILL: Motion = [0, 0];
const walk = /* @__PURE__ */ new MovingWalk();
/** The part of the time that `walk` covers. */
const span = /* @__PURE__ */ new (class {
  time = NaN;
  length = NaN;
})();
const vector = /* @__PURE__ */ new Scratch();

function readMotion(call: string, name: string, motion: Motion, flight: Flight): void {
  readPoint(call, name, motion, vector);
  const angle = ('angle' in motion ? motion.angle : 0) ?? 0;
  if (!isCoordinate(angle)) throw badNumber(call, `${name}.angle`, angle);
  flight.x = vector.x;
  flight.y = vector.y;
  flight.angle = angle;
}

/** A disc about its own position is the same however it turns. */
function turns(geometry: Geometry, flight: Flight): boolean {
  return flight.angle !== 0 && !(geometry.pieceCount === 1 && geometry.reach === geometry.piece(0).radius);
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
  /**
   * A one-way target blocks only on surfaces whose normals make a cosine above this with the way it faces, and never
   * what has started inside it. NaN treats it as solid.
   */
  oneWayCosine = NaN;
  /** Where the hit touches; its `x` is NaN until that has been worked out. */
  private readonly point = new Scratch();
  private readonly facing = new Scratch();
  private isOneWay = false;
  private hasHit = false;
  private isAtCorner = false;
  private slack = NaN;
  private pieceA!: Convex;
  private pieceB!: Convex;
  /** The flight of the collider that was hit, which `flightB` has left once another has been tried. */
  private readonly struck = new Flight();

  /** Checks and takes the motions, and forgets any hit. */
  read(call: string, motion: Motion, motionB: Motion = STILL): this {
    readMotion(call, 'motion', motion, this.flightA);
    readMotion(call, 'motionB', motionB, this.flightB);
    return this.reset();
  }

  reset(): this {
    this.time = 1;
    this.hasHit = false;
    return this;
  }

  /** Writes a box that holds `a` all along its motion: minimum x and y, maximum x and y. */
  writeBox(a: Collider, box: Float64Array): void {
    const { x, y, angle } = this.flightA;
    const swing = Math.min(Math.abs(angle), 2) * a.geometry.reach;
    writeBox(a, box, 0);
    box[0] += Math.min(x, 0) - swing;
    box[1] += Math.min(y, 0) - swing;
    box[2] += Math.max(x, 0) + swing;
    box[3] += Math.max(y, 0) + swing;
  }

  /** Whether `b` blocks `a` by `time`. */
  cast(a: Collider, b: Collider): boolean {
    const { flightA, flightB } = this;
    flightA.start.copy(a.pose);
    flightB.start.copy(b.pose);
    this.isOneWay = this.oneWayCosine >= -1 && writeFacing(b, this.facing);
    const isTurning = turns(a.geometry, flightA) || turns(b.geometry, flightB);
    const isMoving = setHeading(flightA, flightB);
    if (a.convex !== null && b.convex !== null) {
      if (!this.castPair(a.convex, b.convex, isTurning, isMoving)) return false;
      this.part = 0;
    } else if (!this.castPieces(a.geometry, b.geometry, isTurning, isMoving)) return false;
    this.struck.start.copy(b.pose);
    this.struck.x = flightB.x;
    this.struck.y = flightB.y;
    this.struck.angle = flightB.angle;
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<SweepHit> = {}): SweepHit {
    const hasPoint = !Number.isNaN(this.point.x);
    if (!hasPoint) findWitnesses(this.pieceA, this.flightA.advance(this), this.pieceB, this.struck.advance(this), true);
    out.time = this.time;
    out.point = fill(out.point, hasPoint ? this.point : witnessA);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as SweepHit;
  }

  private castPair(a: Convex, b: Convex, isTurning: boolean, isMoving: boolean): boolean {
    const { flightA, flightB } = this;
    impact.time = this.time;
    impact.point.x = NaN;
    let isHit: boolean;
    if (isTurning) isHit = sweepTurning(a.faceted(), flightA, b.faceted(), flightB);
    else if (isMoving) isHit = sweepStraight(a, flightA, b, flightB);
    else {
      setTolerance(a, flightA.start, b, flightB.start);
      isHit = isStuck(a, flightA, b, flightB);
    }
    return isHit && this.accept(a, b);
  }

  /** Takes `impact` as the hit, if it counts and is better than the last. */
  private accept(a: Convex, b: Convex): boolean {
    const { time, normal, slack, isAtCorner } = impact;
    if (this.isOneWay) {
      const cosine = -(normal.x * this.facing.x + normal.y * this.facing.y);
      if (impact.isStuck || cosine <= this.oneWayCosine + SIZE_TOLERANCE) return false;
    }
    // At a seam between tiles, the face of one and the corner of the next are met together. The face is the surface.
    const isTie = this.hasHit && Math.abs(time - this.time) <= Math.max(slack, this.slack);
    if (isTie && isAtCorner !== this.isAtCorner ? isAtCorner : time > this.time) return false;
    if (isTie && time === this.time && isAtCorner === this.isAtCorner && (this.isStuck || !impact.isStuck))
      return false;
    this.time = Math.min(time, this.time);
    this.normal.x = normal.x;
    this.normal.y = normal.y;
    this.point.x = impact.point.x;
    this.point.y = impact.point.y;
    this.isStuck = impact.isStuck;
    this.isAtCorner = isAtCorner;
    this.slack = slack;
    this.pieceA = a;
    this.pieceB = b;
    return (this.hasHit = true);
  }

  private castPieces(a: Geometry, b: Geometry, isTurning: boolean, isMoving: boolean): boolean {
    const { flightA, flightB } = this;
    let isHit = this.castEachPair(a, b, isTurning, isMoving);
    if (!isTurning && isMoving && (isNeedle(a, flightA) || isNeedle(b, flightB))) {
      impact.time = this.time;
      const piece = findSeam(a, flightA, b, flightB, this.startWalk(a, b));
      const pieceB = b.pieceCount > 1 ? piece : 0;
      if (piece >= 0 && this.accept(a.piece(piece - pieceB), b.piece(pieceB))) {
        isHit = true;
        this.part = b.partOf(pieceB);
      }
    }
    if (isHit && this.isAtCorner) this.exposeNormal(a, b);
    const mayBeInside = isHit ? this.time === 0 : !isTurning && !isMoving && !this.hasHit;
    if (!mayBeInside || this.isOneWay || !collidePieces(a, flightA.start, b, flightB.start)) return isHit;
    // The normal of an overlap is that of the push out of the whole shape, and never that of a cut.
    setTolerance(a.piece(deciding.a), flightA.start, b.piece(deciding.b), flightB.start);
    if (push.depth <= push.tolerance) return isHit;
    this.time = 0;
    this.point.x = NaN;
    this.normal.x = push.x;
    this.normal.y = push.y;
    this.pieceA = a.piece(deciding.a);
    this.pieceB = b.piece(deciding.b);
    this.part = b.partOf(deciding.b);
    this.isAtCorner = false;
    return (this.hasHit = this.isStuck = true);
  }

  private castEachPair(a: Geometry, b: Geometry, isTurning: boolean, isMoving: boolean): boolean {
    // Over a whole turn every piece may meet every other. Over a short span of time, only its neighbours.
    const angle = isTurning ? Math.abs(this.flightA.angle) + Math.abs(this.flightB.angle) : 0;
    const pieces = a.pieceCount + b.pieceCount;
    const spans = pieces > MANY_PIECES && angle < WIDEST_SPLIT_TURN ? Math.ceil(angle * Math.sqrt(pieces)) || 1 : 1;
    let isHit = false;
    span.length = 1 / spans;
    for (let i = 0; i < spans && (span.time = i / spans) <= this.time; i++) {
      for (this.startWalk(a, b); walk.next();) {
        if (!this.castPair(a.piece(walk.pieceA), b.piece(walk.pieceB), isTurning, isMoving)) continue;
        isHit = true;
        this.part = b.partOf(walk.pieceB);
        walk.until = Math.min(this.time - span.time, span.length);
      }
    }
    span.time = 0;
    return isHit;
  }

  private startWalk(a: Geometry, b: Geometry): MovingWalk {
    const { flightA, flightB } = this;
    walk.start(a, flightA.advance(span), b, flightB.advance(span));
    setTolerance(a, flightA.now, b, flightB.now);
    walk.reach = push.tolerance;
    if (turns(a, flightA)) walk.reach += Math.min(Math.abs(flightA.angle) * span.length, 2) * a.reach;
    if (turns(b, flightB)) walk.reach += Math.min(Math.abs(flightB.angle) * span.length, 2) * b.reach;
    walk.motionX = flightA.x - flightB.x;
    walk.motionY = flightA.y - flightB.y;
    walk.until = Math.min(this.time - span.time, span.length);
    walk.move(flightB.now);
    return walk;
  }

  /** A cut may end at the corner that was hit. A path just beside it meets only true surface, and gives the normal. */
  private exposeNormal(a: Geometry, b: Geometry): void {
    const { time, part, pieceA, pieceB, normal, slack } = this;
    const { start } = this.flightA;
    const { x: startX, y: startY } = start;
    const step = SIDESTEP * slack * heading.length;
    let { x, y } = normal;
    let nearest = SIDESTEP * SIDESTEP_RANGE * slack;
    for (let sign = -1; sign <= 1; sign += 2) {
      start.x = startX - sign * step * heading.y;
      start.y = startY + sign * step * heading.x;
      this.reset().time = time + nearest;
      if (!this.castEachPair(a, b, false, true) || this.isStuck || Math.abs(this.time - time) >= nearest) continue;
      nearest = Math.abs(this.time - time);
      ({ x, y } = normal);
    }
    start.x = startX;
    start.y = startY;
    normal.x = x;
    normal.y = y;
    this.time = time;
    this.point.x = NaN;
    this.part = part;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
    this.slack = slack;
    this.isStuck = false;
    this.hasHit = this.isAtCorner = true;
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
