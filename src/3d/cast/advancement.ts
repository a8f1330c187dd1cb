// The steps of conservative advancement (Mirtich, 1996): how long a turning pair can surely go without a contact.
import type { ConvexContext } from '../convex/context.js';
import { measureAlong } from '../convex/pair.js';
import { Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { copy, cross, dot, length, load, negate, Scratch, subtract } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { SweptPose } from './swept-pose.js';

/** How often a step that proved far too long is tried again shorter. */
const MOST_TRIES = 4;
/** Up to this many corners are bounded one by one. */
const FEW_CORNERS = 256;

/** One convex piece in motion. */
export class MovingPiece {
  convex!: Convex;
  swept!: SweptPose;
  /** Its pose at the start of the step. */
  readonly pose = new Pose();
  /** How fast its turn moves the fastest point of its core. */
  rimSpeed = NaN;
  /** Its turn, in its own frame. */
  readonly spin = new Scratch();
  private readonly vector = new Scratch();

  get hasFewCorners(): boolean {
    return this.convex.curve === null && this.convex.count <= FEW_CORNERS;
  }

  set(convex: Convex, swept: SweptPose): this {
    const { spin, vector } = this;
    this.convex = convex;
    this.swept = swept;
    swept.start.unrotate(copy(spin, swept.turn));
    this.rimSpeed = this.hasFewCorners ? 0 : swept.angle * (convex.reach - convex.radius);
    for (let at = 0; this.hasFewCorners && swept.angle > 0 && at < convex.points.length; at += 3) {
      this.rimSpeed = Math.max(this.rimSpeed, length(cross(vector, spin, load(vector, convex.points, at))));
    }
    return this;
  }
}

/** A step on trial. */
class Trial {
  /** When it ends, its length, and how much of that is known to be safe. */
  time = NaN;
  span = NaN;
  safe = NaN;
  /** The holder's angular speed across the axis; the relative angular speed; and the part of that across the axis. */
  sway = NaN;
  spin = NaN;
  tilt = NaN;
  // For one point of the other piece: its height over the lowest at both ends of the step, its distance from the
  // piece's position, its speed from the piece's turn, and a bound on the acceleration of its gap.
  heightBefore = NaN;
  heightAfter = NaN;
  arm = NaN;
  rimSpeed = NaN;
  bend = NaN;
}

export class Advancement {
  readonly a = new MovingPiece();
  readonly b = new MovingPiece();
  /** The displacement of `b` relative to `a`, and its length. */
  readonly velocity = new Scratch();
  speed = NaN;
  /** The time reached, and the latest that matters. */
  time = NaN;
  until = NaN;
  /** The signed distance at `time`, whose normal is the separating axis for the step. */
  readonly penetration = new Penetration();
  /** How much the gap may shrink in the step, and the step to try first. */
  room = NaN;
  hope = NaN;
  /** The result of `findStep`. */
  step = NaN;
  /** The distance between the two positions. */
  private apart = NaN;
  private readonly trial = new Trial();
  /** The overlap along the axis at the end of the trial. */
  private readonly after = new Penetration();
  private readonly localAxis = new Scratch();
  /** The other piece's pose at the start of the step, relative to the holder's position. */
  private readonly before = new Pose();
  /** The way toward the holder, in the other piece's frame, at both ends of the step. */
  private readonly downBefore = new Scratch();
  private readonly downAfter = new Scratch();
  private readonly corner = new Scratch();
  private readonly vector = new Scratch();

  constructor(private readonly context: ConvexContext) {}

  /** Sets `step` to the longest that any of the bounds shows to be safe. */
  findStep(): void {
    const { a, b, vector } = this;
    // However they spin, they cannot meet before the spheres that they turn within do.
    this.apart = length(subtract(vector, b.pose, a.pose));
    const gap = this.apart - a.convex.reach - b.convex.reach - this.penetration.tolerance;
    const closing = -dot(vector, this.velocity) / this.apart;
    this.step = gap <= 0 ? 0 : closing > 0 ? gap / closing : Infinity;
    this.lengthenStep(b, a);
    this.lengthenStep(a, b);
  }

  /**
   * Lengthens `step` to what is safe along the axis if that turns with one piece, the holder. The holder's projection
   * then never changes, and the gap of each point of the other stays above the chord between its values at the step's
   * ends, less a parabola. The bound is tight to second order, and a spin about the axis itself costs nothing.
   */
  private lengthenStep(holder: MovingPiece, other: MovingPiece): void {
    const { a, b, penetration: axis, trial, after, before, vector } = this;
    holder.pose.unrotate(copy(this.localAxis, axis));
    subtract(before, before.copy(other.pose), holder.pose);
    before.unrotate(holder === a ? negate(this.downBefore, axis) : copy(this.downBefore, axis));
    trial.sway = length(cross(vector, holder.swept.turn, axis));
    trial.spin = length(subtract(vector, other.swept.turn, holder.swept.turn));
    trial.tilt = length(cross(vector, vector, axis));
    let span = Math.min(this.hope, this.until - this.time);
    for (let tries = 0; tries < MOST_TRIES && span > this.step; tries++) {
      trial.time = this.time + span;
      trial.span = trial.safe = span;
      a.swept.advance(trial);
      b.swept.advance(trial);
      holder.swept.now.rotate(copy(after, this.localAxis));
      measureAlong(a.convex, a.swept.now, b.convex, b.swept.now, this.context, after);
      if (other.hasFewCorners) {
        other.swept.now.unrotate(holder === a ? negate(this.downAfter, after) : copy(this.downAfter, after));
        this.boundCorners(holder.swept, other);
      } else {
        trial.rimSpeed = other.rimSpeed;
        trial.arm = other.convex.reach - other.convex.radius;
        trial.heightBefore = trial.heightAfter = 0;
        trial.bend = Infinity;
        this.boundPoint(holder.swept);
      }
      this.step = Math.max(this.step, trial.safe);
      if (4 * trial.safe > span) break;
      span = Math.sqrt(trial.safe * span);
    }
  }

  /**
   * Each corner has its own parabola. One on the axis of the turn has none, so a door swings on its hinge in few steps.
   */
  private boundCorners(holder: SweptPose, { convex, swept }: MovingPiece): void {
    const { trial, before, downBefore, downAfter, corner, vector } = this;
    const { points } = convex;
    const lowBefore = convex.farthestCorner(downBefore);
    const lowAfter = convex.farthestCorner(downAfter);
    for (let at = 0; at < points.length; at += 3) {
      load(corner, points, at);
      trial.heightBefore = dot(subtract(vector, load(vector, points, lowBefore), corner), downBefore);
      trial.heightAfter = dot(subtract(vector, load(vector, points, lowAfter), corner), downAfter);
      trial.arm = length(corner);
      trial.rimSpeed = length(cross(vector, swept.turn, before.rotate(corner)));
      const orbit = length(cross(vector, holder.turn, before.toWorld(load(corner, points, at))));
      const speed = this.speed + trial.rimSpeed;
      trial.bend = trial.sway * (orbit + (holder.angle * trial.span + 2) * speed) + trial.rimSpeed * swept.angle;
      this.boundPoint(holder);
    }
  }

  /** Shortens the trial's safe part to where one point's parabola has used up the room. */
  private boundPoint(holder: SweptPose): void {
    const { trial, speed } = this;
    const { span, sway, spin, heightBefore } = trial;
    // This second bound on the bend is the better one where both turn alike, or about the axis.
    const swing = sway * (holder.angle * (this.apart + speed * span) + 2 * speed + spin * trial.arm);
    const roll = trial.rimSpeed * Math.min(spin, trial.tilt + sway * spin * span);
    const bend = Math.min(trial.bend, swing + roll);
    const room = this.room + heightBefore;
    const rise = this.penetration.depth - this.after.depth + (trial.heightAfter - heightBefore);
    const rate = rise / span - 0.5 * bend * span;
    const squared = rate * rate - 2 * bend * room;
    if (rate < 0 && squared >= 0) trial.safe = Math.min(trial.safe, (2 * room) / (Math.sqrt(squared) - rate));
  }
}
