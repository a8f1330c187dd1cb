// One move of one character: the slide along what it meets, and the record of that.
import { Filter } from '../world/filter.js';
import { Grounding } from './grounding.js';
import { ContactPlanes } from './contact-planes.js';
import { ShapeCaster, type CastSettings } from './shape-caster.js';
import type { MoveResultOf } from './results.js';
import { Piece, type MoverBinding, type MoverWorld } from './binding.js';
import type { AnyCollider } from '../world/binding.js';
import { lineUpWithGap, mouthLength } from './narrow-gap.js';
import type { PoseHistory } from './pose-history.js';
import { Vec } from '../world/vec.js';

/** A move that has not come to rest after this many straight legs ends where it is. */
const MOST_LEGS = 64;
/** A climb is cut into legs of a quarter of the character's size, but into no more than this many. */
const MOST_CLIMBS = 8;
/** Normals closer than this are one surface's. */
const SAME_COSINE = 1 - 1e-9;
/** Directions with a smaller cosine than this are at right angles. */
const SQUARE_COSINE = 1e-6;

/** @internal The working state of a move. The movers of one world share it, so that it stays in the cache. */
export class MoveContext<C extends AnyCollider> implements CastSettings<C> {
  readonly binding: MoverBinding<C, unknown>;
  readonly world: MoverWorld<C>;
  readonly history: PoseHistory<C>;
  isBusy = false;
  character!: C;
  size = NaN;
  skin = NaN;
  slack = NaN;
  noise = NaN;
  /** `upward`, or null in a top-down game. */
  up: Vec | null = null;
  readonly upward = new Vec();
  groundCosine = NaN;
  stepHeight = NaN;
  isDropping = false;
  /** The mover's own filter, and this move's. */
  moverFilter: Filter<C> | null = null;
  readonly filter = new Filter<C>();
  result!: MoveResultOf<C, unknown>;
  /** The motion that was asked for. */
  readonly requested = new Vec();
  readonly caster: ShapeCaster<C> = new ShapeCaster(this);
  /** A point that feels for the top of a step. */
  readonly pointCaster: ShapeCaster<C> = new ShapeCaster(this);
  readonly grounding: Grounding<C> = new Grounding(this);
  /** The most that one leg rose only because ground was in the way. Past a crest, the character owes that back. */
  climbed = NaN;
  /** The motion of the ground under the character, and where that left the character. */
  readonly carry = new Vec();
  readonly carried = new Vec();
  /** Whether it is in a gap with no room for its skin, and the direction in which it last went there, or zero. */
  isTight = false;
  readonly passage = new Vec();
  /** Scratch, which no function keeps across a call to another. */
  readonly point = new Vec();
  readonly trialPiece = new Piece<C>();
  readonly candidates: C[] = [];
  readonly aabb = new Float64Array(6);
  readonly otherAabb = new Float64Array(6);
  readonly pose = new Float64Array(12);
  readonly earlierPose = new Float64Array(12);
  private readonly inward = new Vec();
  private readonly walkPlanes = new ContactPlanes();
  private readonly slidePlanes = new ContactPlanes();
  private readonly leg = new Vec();
  private readonly level = new Vec();
  private readonly facing = new Vec();
  /** What the last leg ran into, and where. */
  private readonly contact = new Vec();
  private readonly obstacle = new Piece<C>();
  /** The outward normals of `result.hits`. */
  private readonly normals: Vec[] = [];

  constructor(binding: MoverBinding<C, unknown>, world: MoverWorld<C>, history: PoseHistory<C>) {
    this.history = history;
    this.binding = binding;
    this.world = world;
  }

  allows(collider: C): boolean {
    return this.filter.allows(collider) && (this.moverFilter === null || this.moverFilter.allows(collider));
  }

  blocksOneWay(piece: Piece<C>): boolean {
    const { facing, up, caster, trialPiece, binding, point } = this;
    binding.writeFacing(piece.collider, facing);
    if (this.isDropping && (up === null || facing.dot(up) > SQUARE_COSINE)) return false;
    const cosine = piece.normal.dot(facing);
    if (cosine < (up === null ? SQUARE_COSINE : this.groundCosine)) return false;
    if (cosine > SAME_COSINE || piece !== caster.first) return true;
    // A round character that is part way through one tile of a platform must not catch on the corner of the next.
    binding.locate(this.character, piece, point);
    for (let i = 0; i < caster.count; i++) {
      const other = caster.pieces[i];
      if (other.collider.facing === null || caster.measure(other, piece.from) >= -this.slack) continue;
      trialPiece.copy(other);
      trialPiece.from.set(point);
      binding.measure(null, trialPiece);
      if (Math.abs(trialPiece.gap) < 16 * this.noise) return false;
    }
    return true;
  }

  /** Slides along everything alike, as with no `up`. Unless `isRecorded`, it leaves no trace in the result. */
  slide(requested: Vec, isRecorded: boolean): void {
    const { caster, slidePlanes: planes, leg } = this;
    planes.count = 0;
    for (let legs = 0, left = 1; legs < MOST_LEGS && left > 0 && planes.clip(requested); legs++) {
      const isHit = caster.cast(leg.set(planes.velocity, left));
      left *= 1 - caster.time;
      this.advance(planes, isRecorded);
      if (!isHit) return;
      const entered = requested === this.requested ? this.enterGap(planes, left) : -1;
      if (entered >= 0) {
        left -= entered;
        continue;
      }
      if (isRecorded) {
        this.binding.locate(this.character, caster.hit, this.contact);
        this.record(caster.hit);
      }
      if (!planes.add(caster.hit.normal)) return;
    }
  }

  /** Slides by `requested` as one who walks: over ground and up steps, but not up what is steep. */
  walk(up: Vec): void {
    const { caster, grounding, walkPlanes: planes, requested, leg, level, obstacle } = this;
    const rise = this.isRising(up) ? requested.dot(up) : 0;
    const stretch = Math.max(this.size / 4 / level.set(requested).flatten(up).length(), 1 / MOST_CLIMBS);
    planes.count = this.climbed = 0;
    planes.up = up;
    planes.groundCosine = this.groundCosine;
    for (let legs = 0, left = 1; legs < MOST_LEGS && left > 0 && planes.clip(requested); legs++) {
      const climb = planes.velocity.dot(up) - rise;
      const share = climb > this.noise ? Math.min(left, stretch) : left;
      const isHit = caster.cast(leg.set(planes.velocity, share));
      left -= share * caster.time;
      this.climbed = Math.max(this.climbed, climb * share * caster.time);
      this.advance(planes, true);
      if (!isHit) {
        planes.count = 0;
        continue;
      }
      // One who runs over a hole of its own width does not drop in.
      const isCrossing = caster.hit.normal.dot(up) >= this.groundCosine && !this.isFalling(up);
      const entered = isCrossing ? -1 : this.enterGap(planes, left);
      if (entered >= 0) {
        left -= entered;
        continue;
      }
      const isGround = grounding.isGround(up);
      obstacle.copy(caster.hit);
      this.contact.set(grounding.point);
      const isSteep = obstacle.normal.dot(up) < this.groundCosine;
      // Sliding into it off a steep slope is not walking into it, and must not climb it.
      const isWalkingIn = isSteep && this.leadsInto(requested, up) && this.leadsInto(planes.velocity, up);
      if (isGround && !isSteep) grounding.touch(up);
      // The edge of a step carries the character as level ground would.
      else if (isGround && rise === 0) requested.flatten(up);
      if (isWalkingIn && grounding.wasGrounded && rise === 0 && this.stepHeight > 0) {
        const taken = Math.min(left, stretch);
        if (grounding.step(up, level.set(level, taken))) {
          left -= taken;
          planes.count = 0;
          continue;
        }
      }
      this.record(obstacle, isGround && !isWalkingIn);
      if (!planes.add(obstacle.normal)) return;
    }
  }

  /**
   * If the last hit is the corner of a gap that the character just fits, takes it into the mouth.
   * Returns the share of the motion that this used, of the share that is `left`, or -1.
   */
  private enterGap(planes: ContactPlanes, left: number): number {
    const { caster, inward, leg } = this;
    const { velocity } = planes;
    // The gap leads into the wall that was hit, between two corners that wedge the character, or straight on.
    const wedge = planes.findFacing(caster.hit.normal);
    inward.set(caster.hit.normal, -1);
    if (wedge !== null) inward.add(wedge, -1).set(inward, 1 / inward.length());
    if (!(velocity.dot(inward) > 0 && lineUpWithGap(this, inward))) {
      const speed = velocity.length();
      if (velocity.dot(inward) > SAME_COSINE * speed || !lineUpWithGap(this, inward.set(velocity, 1 / speed)))
        return -1;
    }
    const share = Math.min(mouthLength(this) / velocity.dot(inward), left);
    caster.cast(leg.set(inward, share * velocity.dot(inward)));
    const used = share * caster.time;
    this.advance(planes, true);
    planes.count = 0;
    return used;
  }

  /** Whether the requested motion leads down more steeply than 45 degrees. */
  private isFalling(up: Vec): boolean {
    const fall = -this.requested.dot(up);
    return fall > 0 && 2 * fall * fall > this.requested.dot(this.requested);
  }

  /** Whether the level part of a motion, which is left in `level`, leads into `obstacle`. */
  private leadsInto(motion: Vec, up: Vec): boolean {
    return this.level.set(motion).flatten(up).dot(this.obstacle.normal) < -this.noise;
  }

  /** Whether the requested motion leads up by more than rounding. */
  isRising(up: Vec): boolean {
    return this.requested.dot(up) > 1e-12 * this.requested.length();
  }

  /** Makes the requested motion lead down past the skin, so that one request to drop is enough however slow the fall. */
  sink(up: Vec): void {
    this.requested.add(up, Math.min(-2 * this.skin - this.requested.dot(up), 0));
  }

  /** Notes the sensors on the straight way from a place to where the character now is. */
  senseFrom(from: Vec): void {
    const { caster, leg, point: end } = this;
    if (!caster.hasSeenSensor) return;
    leg.set(end.set(caster.position)).add(from, -1);
    caster.position.set(from);
    caster.sense(leg, this.result.sensors);
    caster.position.set(end);
  }

  /** Takes the part of `leg` that the cast found free. Planes are left behind once the character has really moved. */
  private advance(planes: ContactPlanes, isRecorded: boolean): void {
    const { caster, leg } = this;
    if (leg.set(leg, caster.time).length() > this.slack) planes.count = 0;
    if (isRecorded && caster.hasSeenSensor) caster.sense(leg, this.result.sensors);
    caster.position.add(leg);
  }

  private record(piece: Piece<C>, isGround = false): void {
    const { result, normals, binding, up } = this;
    const { collider, normal } = piece;
    const { hits } = result;
    for (let i = 0; i < hits.length; i++) {
      if (hits[i].collider === collider && normals[i].dot(normal) > SAME_COSINE) return;
    }
    (normals[hits.length] ??= new Vec()).set(normal);
    const part = binding.partOf(piece);
    const hit = { collider, point: binding.vector(this.contact), normal: binding.vector(normal), part };
    // Most moves have one hit, and a first push would make room for seventeen.
    if (hits.length === 0) result.hits = [hit];
    else hits.push(hit);
    const lift = up === null ? 0 : normal.dot(up);
    if (lift <= -this.groundCosine) result.onCeiling = true;
    else if (lift < this.groundCosine && !isGround) result.onWall = true;
  }
}
