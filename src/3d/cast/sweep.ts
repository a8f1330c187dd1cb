// Keeps the earliest hit of a motion over any number of convex pairs.
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { measureAlong } from '../convex/pair.js';
import { setTouchTolerance } from '../convex/penetration.js';
import { copy, dot, length, Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import type { CastContext } from './context.js';
import { Impact, SweptPose } from './swept-pose.js';
import { timeOfImpact } from './time-of-impact.js';

/** Hits that tie are this many tolerances apart at most, counting what each may have stopped short. */
const TIE_DEPTH = 4;

/** A mesh loads its next triangle into the same object, so one that is to be kept is copied. */
function keep(piece: Convex, spare: Triangle): Convex {
  if (!(piece instanceof Triangle)) return piece;
  spare.points.set(piece.points);
  return spare.reload();
}

/** Two motions, and the earliest contact that they have had. */
export class Sweep {
  readonly sweptA = new SweptPose();
  readonly sweptB = new SweptPose();
  /** The latest time that counts. Each hit lowers it to its own, and sets `normal`, `part` and `isStuck`. */
  time = NaN;
  readonly normal = new Scratch();
  part = 0;
  hasHit = false;
  /** Whether the hit is an overlap that was there from the start. */
  isStuck = false;
  /**
   * Whether `point` is already the hit's. It is set if the two pieces do not meet, as when one is deep in a solid mesh.
   */
  hasPoint = false;
  readonly point = new Scratch();
  /**
   * A one-way target blocks only on surfaces whose normals make a cosine above `oneWayCosine` with `facing`, and never
   * what has started inside it. A cosine of NaN treats it as solid.
   */
  isOneWay = false;
  oneWayCosine = NaN;
  /** Whether a path that only grazes a piece is a hit, as one through the edge between two triangles must be. */
  countsGrazes = false;
  /** Overlaps up to this are touches, even where a piece's own size would allow less. */
  leastTolerance = NaN;
  /** How deep the shapes may come to overlap, where one is a mesh. */
  tolerance = 0;
  protected readonly facing = new Scratch();
  /** The pair that was hit, and the motion of its `b`, which `sweptB` has left once another collider has been tried. */
  protected pieceA!: Convex;
  protected pieceB!: Convex;
  protected readonly struck = new SweptPose();
  private slack = NaN;
  private readonly motion = new Scratch();
  private readonly impact = new Impact();
  private readonly spareA = new Triangle();
  private readonly spareB = new Triangle();

  get isTurning(): boolean {
    return this.sweptA.angle > 0 || this.sweptB.angle > 0;
  }

  /** Forgets any hit. */
  reset(): this {
    this.time = 1;
    this.hasHit = false;
    return this;
  }

  /** Starts afresh with another sweep's motions, latest time and precision. */
  imitate(other: Sweep): this {
    this.sweptA.copy(other.sweptA);
    this.sweptB.copy(other.sweptB);
    this.reset().time = other.time;
    this.leastTolerance = other.leastTolerance;
    this.countsGrazes = false;
    return this;
  }

  /** No point of one shape moves faster than this, as seen from the other. */
  topSpeed(a: Geometry, b: Geometry): number {
    const { sweptA, sweptB } = this;
    return length(sweptA.writeMotionFrom(sweptB, this.motion)) + sweptA.angle * a.reach + sweptB.angle * b.reach;
  }

  /** Whether `b` blocks `a` by `time`, and so becomes the hit. */
  castPair(a: Convex, b: Convex, part: number, context: CastContext): boolean {
    const { impact } = this;
    impact.time = this.time;
    impact.countsGrazes = this.countsGrazes;
    impact.leastTolerance = this.leastTolerance;
    if (!timeOfImpact(a, this.sweptA, b, this.sweptB, context, impact)) return false;
    if (this.isOneWay && (impact.isStuck || -dot(impact.normal, this.facing) <= this.oneWayCosine + SIZE_TOLERANCE)) {
      return false;
    }
    if (this.hasHit && !this.isBetter(a, b, context)) return false;
    this.take(a, b, part);
    return true;
  }

  /** Records an overlap at time 0. */
  stick(a: Convex, b: Convex, part: number, normal: Vector): void {
    this.impact.stick(normal);
    this.take(a, b, part);
  }

  /** Whether `impact` is a better hit than the last. */
  private isBetter(a: Convex, b: Convex, context: CastContext): boolean {
    const { time, normal, slack, isStuck } = this.impact;
    if (isStuck || this.isStuck) return !this.isStuck;
    if (Math.abs(time - this.time) <= Math.max(slack, this.slack) && dot(normal, this.normal) < 1) {
      // At a seam between tiles, the face of one and the edge of the next are met together. The surface's normal is
      // the one that separates both pairs.
      const isNewShared = this.separates(normal, this.pieceA, this.pieceB, this.struck, context);
      if (isNewShared !== this.separates(this.normal, a, b, this.sweptB, context)) return isNewShared;
    }
    return time < this.time;
  }

  /** Whether a normal is a separating axis of a pair at `time`. */
  private separates(
    normal: Vector,
    a: Convex,
    b: Convex,
    sweptB: SweptPose,
    { penetration, convex }: CastContext,
  ): boolean {
    const poseA = this.sweptA.advance(this);
    const poseB = sweptB.advance(this);
    copy(penetration, normal);
    setTouchTolerance(a, poseA, b, poseB, penetration);
    measureAlong(a, poseA, b, poseB, convex, penetration);
    return penetration.depth <= TIE_DEPTH * Math.max(penetration.tolerance, this.leastTolerance);
  }

  private take(a: Convex, b: Convex, part: number): void {
    const { impact } = this;
    this.time = Math.min(impact.time, this.time);
    copy(this.normal, impact.normal);
    this.isStuck = impact.isStuck;
    this.hasPoint = false;
    this.slack = impact.slack;
    this.part = part;
    this.pieceA = keep(a, this.spareA);
    this.pieceB = keep(b, this.spareB);
    this.struck.copy(this.sweptB);
    this.hasHit = true;
  }
}
