import { badNumber, isCoordinate } from '../../core/checks.js';
import { IndexList } from '../../core/lists.js';
import type { SweepHitOf } from '../../core/results.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { CastContext } from '../cast/context.js';
import { Impact } from '../cast/impact.js';
import { shapeCast } from '../cast/shape-cast.js';
import { SweptPose } from '../cast/swept-pose.js';
import { timeOfImpact } from '../cast/time-of-impact.js';
import type { Collider } from '../collider.js';
import { ClosestPoints, closestPoints } from '../convex/closest-points.js';
import { setTolerance } from '../convex/penetration.js';
import { fill, type Point, readPoint, Scratch, type Vector } from '../math/vector.js';
import { writeAabb, writeFacing } from '../placement.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { CompositeContext } from './context.js';
import { collideComposites } from './penetration.js';
import { Spans } from './spans.js';
import { castIntoInternalEdge, hasNoWidth } from './thin-cast.js';
import { CastWalk } from './walk.js';

/** A displacement, and a turn about the collider's position. */
export type Motion = Point | Readonly<Vector & { angle?: number }>;

/** How many tolerances to the side a second sweep goes, to see which face beside a corner is exposed. */
const SIDESTEP = 16;
/** That face's hit comes within this many sidesteps of the corner's, unless it is met nearly edge on. */
const SIDESTEP_RANGE = 4096;
/** A turning sweep is split into intervals of time if there are more pieces than this, unless it turns by more radians. */
const MANY_PIECES = 16;
const WIDEST_SPLIT_TURN = 16;
const MAX_INTERVALS_PER_RADIAN = 48;
/** The size of the hash table of pairs that earlier intervals have tried. It is a power of two. */
const TRIED_PAIRS = 1024;

const STILL: Motion = [0, 0];

/** The interval of time that a walk covers. */
class Interval {
  time = NaN;
  length = NaN;
}

function readMotion(call: string, name: string, motion: Motion, vector: Vector, out: SweptPose): void {
  readPoint(call, name, motion, vector);
  const angle = ('angle' in motion ? motion.angle : 0) ?? 0;
  if (!isCoordinate(angle)) throw badNumber(call, `${name}.angle`, angle);
  out.x = vector.x;
  out.y = vector.y;
  out.angle = angle;
}

/** A disc about its own position is the same however it turns, and a turn far below the precision of lengths is none. */
function turns(geometry: Geometry, swept: SweptPose): boolean {
  return (
    Math.abs(swept.angle) > SIZE_TOLERANCE / 64 &&
    !(geometry.pieceCount === 1 && geometry.reach === geometry.piece(0).radius)
  );
}

/** A collider's motion against others, and the earliest contact that it has had. It owns its scratch. */
export class Sweep {
  readonly sweptA = new SweptPose();
  readonly sweptB = new SweptPose();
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
  private timeTolerance = NaN;
  private pieceA!: Convex;
  private pieceB!: Convex;
  /** The motion of the collider that was hit. `sweptB` moves on to the next one that is tried. */
  private readonly struck = new SweptPose();
  private readonly composite = new CompositeContext();
  private readonly context = new CastContext(this.composite.convex);
  private readonly walk = new CastWalk();
  private readonly interval = new Interval();
  private readonly spans = new Spans();
  private readonly tried = new Int32Array(2 * TRIED_PAIRS);
  private readonly thin = new IndexList();
  private readonly impact = new Impact();
  private readonly closest = new ClosestPoints();

  /** Checks and takes the motions, and forgets any hit. */
  read(call: string, motion: Motion, motionB: Motion = STILL): this {
    readMotion(call, 'motion', motion, this.composite.vector, this.sweptA);
    readMotion(call, 'motionB', motionB, this.composite.vector, this.sweptB);
    return this.reset();
  }

  reset(): this {
    this.time = 1;
    this.hasHit = false;
    return this;
  }

  /** Writes an AABB that holds `a` all along its motion: minimum x and y, maximum x and y. */
  writeAabb(a: Collider, box: Float64Array): void {
    const { x, y, angle } = this.sweptA;
    const swing = Math.min(Math.abs(angle), 2) * a.geometry.reach;
    writeAabb(a, box, 0);
    box[0] += Math.min(x, 0) - swing;
    box[1] += Math.min(y, 0) - swing;
    box[2] += Math.max(x, 0) + swing;
    box[3] += Math.max(y, 0) + swing;
  }

  /** Whether `b` blocks `a` by `time`. */
  cast(a: Collider, b: Collider): boolean {
    const { sweptA, sweptB } = this;
    sweptA.start.copy(a.pose);
    sweptB.start.copy(b.pose);
    this.isOneWay = this.oneWayCosine >= -1 && writeFacing(b, this.facing);
    const isTurning = turns(a.geometry, sweptA) || turns(b.geometry, sweptB);
    if (a.convex !== null && b.convex !== null) {
      if (!this.castPair(a.convex, b.convex, isTurning)) return false;
      this.part = 0;
    } else if (!this.castPieces(a.geometry, b.geometry, isTurning)) return false;
    this.struck.copy(sweptB);
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<SweepHitOf<Vector>> = {}): SweepHitOf<Vector> {
    const hasPoint = !Number.isNaN(this.point.x);
    const { pieceA, sweptA, pieceB, struck, closest } = this;
    if (!hasPoint)
      closestPoints(pieceA, sweptA.advance(this), pieceB, struck.advance(this), true, this.context.convex, closest);
    out.time = this.time;
    out.point = fill(out.point, hasPoint ? this.point : closest.pointA);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as SweepHitOf<Vector>;
  }

  private castPair(a: Convex, b: Convex, isTurning: boolean): boolean {
    const { sweptA, sweptB, context, impact } = this;
    impact.time = this.time;
    const isHit = isTurning
      ? timeOfImpact(a, sweptA, b, sweptB, context, impact)
      : shapeCast(a, sweptA, b, sweptB, context, impact);
    return isHit && this.accept(a, b);
  }

  /** Takes `impact` as the hit, if it counts and is better than the last. */
  private accept(a: Convex, b: Convex): boolean {
    const { impact } = this;
    const { time, normal, timeTolerance, isAtCorner } = impact;
    if (this.isOneWay) {
      const cosine = -(normal.x * this.facing.x + normal.y * this.facing.y);
      if (impact.isStuck || cosine <= this.oneWayCosine + SIZE_TOLERANCE) return false;
    }
    // Between two tiles, the face of one and the corner of the next are met together. The face is the surface.
    const isTie = this.hasHit && Math.abs(time - this.time) <= Math.max(timeTolerance, this.timeTolerance);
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
    this.timeTolerance = timeTolerance;
    this.pieceA = a;
    this.pieceB = b;
    return (this.hasHit = true);
  }

  private castPieces(a: Geometry, b: Geometry, isTurning: boolean): boolean {
    const { sweptA, sweptB, context } = this;
    let isHit = this.castEachPair(a, b, isTurning);
    const isMoving = context.heading.set(sweptA, sweptB);
    if (!isTurning && isMoving) {
      isHit = this.castThinPieces(a, b, true) || isHit;
      isHit = this.castThinPieces(a, b, false) || isHit;
    }
    if (isHit && this.isAtCorner) this.exposeNormal(a, b);
    const mayBeInside = isHit ? this.time === 0 : !isTurning && !isMoving && !this.hasHit;
    return (mayBeInside && !this.isOneWay && this.acceptOverlap(a, b)) || isHit;
  }

  /** Casts each piece of `a`, or of `b`, that has no width across the path, at the other shape's internal edges. */
  private castThinPieces(a: Geometry, b: Geometry, isA: boolean): boolean {
    const { sweptA, sweptB, context, impact, thin } = this;
    const own = isA ? a : b;
    const swept = isA ? sweptA : sweptB;
    if ((isA ? b : a).pieceCount === 1 || (own.pieceCount > 1 && !own.hasThinPiece)) return false;
    thin.length = 0;
    setTolerance(a, sweptA.start, b, sweptB.start, impact);
    if (own.pieceCount === 1) {
      if (hasNoWidth(own.piece(0), swept, context, impact)) thin.push(0);
    } else {
      for (const walk = this.startWalk(a, b); walk.next();) {
        const index = isA ? walk.pieceA : walk.pieceB;
        const isRepeat = thin.length > 0 && thin.items[thin.length - 1] === index;
        if (!isRepeat && hasNoWidth(own.piece(index), swept, context, impact)) thin.push(index);
      }
    }
    let isHit = false;
    for (let i = 0; i < thin.length; i++) {
      const first = isA ? a.piece(thin.items[i]) : a;
      const second = isA ? b : b.piece(thin.items[i]);
      const walk = this.startWalk(first, second);
      impact.time = this.time;
      const other = castIntoInternalEdge(first, sweptA, second, sweptB, walk, this.spans, context, impact);
      if (other < 0 || !this.accept(first.piece(other), second.piece(other))) continue;
      isHit = true;
      this.part = b.partOf(isA ? other : thin.items[i]);
    }
    return isHit;
  }

  /** Whether they start in an overlap. Its normal is that of the push out of the whole shape, never an internal edge's. */
  private acceptOverlap(a: Geometry, b: Geometry): boolean {
    const { sweptA, sweptB, composite } = this;
    const { penetration } = composite;
    if (!collideComposites(a, sweptA.start, b, sweptB.start, composite, penetration)) return false;
    const pieceA = a.piece(penetration.pieceA);
    const pieceB = b.piece(penetration.pieceB);
    setTolerance(pieceA, sweptA.start, pieceB, sweptB.start, penetration);
    if (penetration.depth <= penetration.tolerance) return false;
    this.time = 0;
    this.point.x = NaN;
    this.normal.x = penetration.x;
    this.normal.y = penetration.y;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
    this.part = b.partOf(penetration.pieceB);
    this.isAtCorner = false;
    return (this.hasHit = this.isStuck = true);
  }

  private castEachPair(a: Geometry, b: Geometry, isTurning: boolean): boolean {
    const { walk, interval, sweptA, sweptB } = this;
    // Over a whole turn every piece may meet every other. Over a short interval, only its neighbours.
    const angle = isTurning ? Math.abs(sweptA.angle) + Math.abs(sweptB.angle) : 0;
    const pieces = a.pieceCount + b.pieceCount;
    const perRadian = Math.min(2 * Math.sqrt(pieces), MAX_INTERVALS_PER_RADIAN);
    const intervals = pieces > MANY_PIECES && angle < WIDEST_SPLIT_TURN ? Math.ceil(angle * perRadian) || 1 : 1;
    if (intervals > 1) this.tried.fill(-1);
    let isHit = false;
    interval.length = 1 / intervals;
    for (let i = 0; i < intervals && (interval.time = i / intervals) <= this.time; i++) {
      for (this.startWalk(a, b); walk.next();) {
        if (intervals > 1 && this.wasTried(walk)) continue;
        if (!this.castPair(a.piece(walk.pieceA), b.piece(walk.pieceB), isTurning)) continue;
        isHit = true;
        this.part = b.partOf(walk.pieceB);
        walk.until = Math.min(this.time - interval.time, interval.length);
      }
    }
    interval.time = 0;
    return isHit;
  }

  /** A pair is cast over the whole time, so once is enough. A pair that the table has lost is only cast again. */
  private wasTried({ pieceA, pieceB }: CastWalk): boolean {
    const { tried } = this;
    const at = 2 * ((Math.imul(pieceA, 0x9e3779b1) + Math.imul(pieceB, 0x85ebca6b)) >>> Math.clz32(TRIED_PAIRS - 1));
    if (tried[at] === pieceA && tried[at + 1] === pieceB) return true;
    tried[at] = pieceA;
    tried[at + 1] = pieceB;
    return false;
  }

  private startWalk(a: Geometry, b: Geometry): CastWalk {
    const { sweptA, sweptB, walk, interval, impact } = this;
    walk.start(a, sweptA.advance(interval), b, sweptB.advance(interval));
    setTolerance(a, sweptA.now, b, sweptB.now, impact);
    walk.margin = impact.tolerance;
    if (turns(a, sweptA)) walk.margin += Math.min(Math.abs(sweptA.angle) * interval.length, 2) * a.reach;
    if (turns(b, sweptB)) walk.margin += Math.min(Math.abs(sweptB.angle) * interval.length, 2) * b.reach;
    walk.motionX = sweptA.x - sweptB.x;
    walk.motionY = sweptA.y - sweptB.y;
    walk.until = Math.min(this.time - interval.time, interval.length);
    walk.aim(sweptB.now);
    return walk;
  }

  /** An internal edge may end at the corner that was hit. A path just beside it meets only true surface, and gives the normal. */
  private exposeNormal(a: Geometry, b: Geometry): void {
    const { time, part, pieceA, pieceB, normal, timeTolerance } = this;
    const { heading } = this.context;
    const { start } = this.sweptA;
    const { x: startX, y: startY } = start;
    const step = SIDESTEP * timeTolerance * heading.length;
    let { x, y } = normal;
    let nearest = SIDESTEP * SIDESTEP_RANGE * timeTolerance;
    for (let sign = -1; sign <= 1; sign += 2) {
      start.x = startX - sign * step * heading.y;
      start.y = startY + sign * step * heading.x;
      this.reset().time = time + nearest;
      if (!this.castEachPair(a, b, false) || this.isStuck || Math.abs(this.time - time) >= nearest) continue;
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
    this.timeTolerance = timeTolerance;
    this.isStuck = false;
    this.hasHit = this.isAtCorner = true;
  }
}
