// One move of one body: the slide along what it meets, and the record of that.
import { Filter } from '../world/filter.js';
import { Footing } from './footing.js';
import { Planes } from './planes.js';
import { Probe, type Surroundings } from './probe.js';
import type { MoveResultOf } from './results.js';
import { Piece, type Solid, type Space } from './space.js';
import { Vec } from './vec.js';

/** A move that has not come to rest after this many straight legs ends where it is. */
const MOST_LEGS = 64;
/** A climb is cut into legs of a quarter of the body's size, but into no more than this many. */
const MOST_CLIMBS = 8;
/** Normals closer than this are one surface's. */
const SAME_COSINE = 1 - 1e-9;
/** Directions with a smaller cosine than this are at right angles. */
const SQUARE_COSINE = 1e-6;

/** @internal The working state of a move. The movers of one world share it, so that it stays in the cache. */
export class Stride<C extends Solid> implements Surroundings<C> {
  readonly space: Space<C, unknown>;
  readonly world: Surroundings<C>['world'];
  isBusy = false;
  body!: C;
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
  standing: Filter<C> | null = null;
  readonly filter = new Filter<C>();
  result!: MoveResultOf<C, unknown>;
  /** The motion that was asked for. */
  readonly wish = new Vec();
  readonly probe: Probe<C> = new Probe(this);
  /** A point that feels for the top of a step. */
  readonly feeler: Probe<C> = new Probe(this);
  readonly footing: Footing<C> = new Footing(this);
  /** The most that one leg rose only because ground was in the way. Past a crest, the body owes that back. */
  climbed = NaN;
  private readonly walking = new Planes();
  private readonly gliding = new Planes();
  private readonly leg = new Vec();
  private readonly level = new Vec();
  private readonly facing = new Vec();
  private readonly point = new Vec();
  /** What the last leg ran into, and where. */
  private readonly contact = new Vec();
  private readonly struck = new Piece<C>();
  private readonly spot = new Piece<C>();
  /** The outward normals of `result.hits`. */
  private readonly normals: Vec[] = [];

  constructor(space: Space<C, unknown>, world: Surroundings<C>['world']) {
    this.space = space;
    this.world = world;
  }

  allows(collider: C): boolean {
    return this.filter.allows(collider) && (this.standing === null || this.standing.allows(collider));
  }

  holds(piece: Piece<C>): boolean {
    const { facing, up, probe, spot, space, point } = this;
    space.writeFacing(piece.collider, facing);
    if (this.isDropping && (up === null || facing.dot(up) > SQUARE_COSINE)) return false;
    const cosine = piece.normal.dot(facing);
    if (cosine < (up === null ? SQUARE_COSINE : this.groundCosine)) return false;
    if (cosine > SAME_COSINE || piece !== probe.first) return true;
    // A round body that is part way through one tile of a platform must not catch on the corner of the next.
    space.locate(this.body, piece, point);
    for (let i = 0; i < probe.count; i++) {
      const other = probe.pieces[i];
      if (other.collider.facing === null || probe.measure(other, piece.from) >= -this.slack) continue;
      spot.copy(other);
      spot.from.set(point);
      space.measure(null, spot);
      if (Math.abs(spot.gap) < 16 * this.noise) return false;
    }
    return true;
  }

  /** Slides along everything alike, as with no `up`. Unless `isReal`, it leaves no trace in the result. */
  glide(wish: Vec, isReal: boolean): void {
    const { probe, gliding: planes, leg } = this;
    planes.count = 0;
    for (let legs = 0, left = 1; legs < MOST_LEGS && left > 0 && planes.clip(wish); legs++) {
      const isHit = probe.cast(leg.set(planes.velocity, left));
      left *= 1 - probe.time;
      this.advance(planes, isReal);
      if (!isHit) return;
      if (isReal) {
        this.space.locate(this.body, probe.hit, this.contact);
        this.record(probe.hit);
      }
      if (!planes.add(probe.hit.normal)) return;
    }
  }

  /** Slides by `wish` as one who walks: over ground and up steps, but not up what is steep. */
  walk(up: Vec): void {
    const { probe, footing, walking: planes, wish, leg, level, struck } = this;
    const rise = this.isRising(up) ? wish.dot(up) : 0;
    const stretch = Math.max(this.size / 4 / level.set(wish).flatten(up).length(), 1 / MOST_CLIMBS);
    planes.count = this.climbed = 0;
    planes.up = up;
    planes.groundCosine = this.groundCosine;
    for (let legs = 0, left = 1; legs < MOST_LEGS && left > 0 && planes.clip(wish); legs++) {
      const climb = planes.velocity.dot(up) - rise;
      const share = climb > this.noise ? Math.min(left, stretch) : left;
      const isHit = probe.cast(leg.set(planes.velocity, share));
      left -= share * probe.time;
      this.climbed = Math.max(this.climbed, climb * share * probe.time);
      this.advance(planes, true);
      if (!isHit) {
        planes.count = 0;
        continue;
      }
      const isGround = footing.isGround(up);
      struck.copy(probe.hit);
      this.contact.set(footing.point);
      const isSteep = struck.normal.dot(up) < this.groundCosine;
      // Sliding into it off a steep slope is not walking into it, and must not climb it.
      const isWalkingIn = isSteep && this.leadsInto(wish, up) && this.leadsInto(planes.velocity, up);
      if (isGround && !isSteep) footing.touch(up);
      // The edge of a step carries the body as level ground would.
      else if (isGround && rise === 0) wish.flatten(up);
      if (isWalkingIn && footing.wasGrounded && rise === 0 && this.stepHeight > 0) {
        const taken = Math.min(left, stretch);
        if (footing.step(up, level.set(level, taken))) {
          left -= taken;
          planes.count = 0;
          continue;
        }
      }
      this.record(struck, isGround && !isWalkingIn);
      if (!planes.add(struck.normal)) return;
    }
  }

  /** Whether the level part of a motion, which is left in `level`, leads into `struck`. */
  private leadsInto(motion: Vec, up: Vec): boolean {
    return this.level.set(motion).flatten(up).dot(this.struck.normal) < -this.noise;
  }

  /** Whether the wish leads up by more than rounding. */
  isRising(up: Vec): boolean {
    return this.wish.dot(up) > 1e-12 * this.wish.length();
  }

  /** Makes the wish lead down past the skin, so that one request to drop is enough however slow the fall. */
  sink(up: Vec): void {
    this.wish.add(up, Math.min(-2 * this.skin - this.wish.dot(up), 0));
  }

  /** Notes the sensors on the straight way from a place to where the body now is. */
  retrace(from: Vec): void {
    const { probe, leg, point: end } = this;
    if (!probe.hasSeenSensor) return;
    leg.set(end.set(probe.position)).add(from, -1);
    probe.position.set(from);
    probe.sense(leg, this.result.sensors);
    probe.position.set(end);
  }

  /** Takes the part of `leg` that the cast found free. Planes are left behind once the body has really moved. */
  private advance(planes: Planes, isReal: boolean): void {
    const { probe, leg } = this;
    if (leg.set(leg, probe.time).length() > this.slack) planes.count = 0;
    if (isReal && probe.hasSeenSensor) probe.sense(leg, this.result.sensors);
    probe.position.add(leg);
  }

  private record(piece: Piece<C>, isGround = false): void {
    const { result, normals, space, up } = this;
    const { collider, normal } = piece;
    const { hits } = result;
    for (let i = 0; i < hits.length; i++) {
      if (hits[i].collider === collider && normals[i].dot(normal) > SAME_COSINE) return;
    }
    (normals[hits.length] ??= new Vec()).set(normal);
    const part = space.partOf(piece);
    const hit = { collider, point: space.vector(this.contact), normal: space.vector(normal), part };
    // Most moves have one hit, and a first push would make room for seventeen.
    if (hits.length === 0) result.hits = [hit];
    else hits.push(hit);
    const lift = up === null ? 0 : normal.dot(up);
    if (lift <= -this.groundCosine) result.onCeiling = true;
    else if (lift < this.groundCosine && !isGround) result.onWall = true;
  }
}
