import type { SearchCache } from '../broad/search-cache.js';
import type { AnyCollider } from '../world/any-collider.js';
import { Filter } from '../world/filter.js';
import { Vec } from '../world/vec.js';
import { type MoverBinding, type MoverBindingClass, type MoverWorld, Piece } from './binding.js';
import { ContactPlanes } from './contact-planes.js';
import { Headway } from './headway.js';
import { PoseHistory } from './pose-history.js';
import type { MoveResultOf } from './results.js';
import { type CastSettings, ShapeCaster } from './shape-caster.js';

/** Normals with a greater cosine than this are one surface's. */
export const SAME_COSINE = 1 - 1e-9;
/** Directions with a smaller cosine than this are at right angles. */
const SQUARE_COSINE = 1e-6;

/** @internal The ground that the character last touched. */
export class GroundContact<C> {
  /** Whether it has had ground under it at some time since this move began. */
  wasGrounded = false;
  /** Whether it has touched `piece` in this move. */
  hasTouched = false;
  /** The height of the contact along `up`. */
  height = NaN;
  readonly piece = new Piece<C>();
}

/** @internal The state and scratch of one move. The movers of a world share it, so that it stays in the cache. */
export class MoveContext<C extends AnyCollider> implements CastSettings<C> {
  isBusy = false;
  readonly binding: MoverBinding<C, unknown>;
  readonly history: PoseHistory<C>;
  character!: C;
  /** The static colliders around it. */
  nearStatics!: SearchCache;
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
  moverFilter: { allows(collider: C): boolean } | null = null;
  readonly filter = new Filter<C>();
  readonly requested = new Vec();
  result!: MoveResultOf<C, unknown>;
  /** The normals of `result.hits`. */
  readonly hitNormals: Vec[] = [];

  readonly caster: ShapeCaster<C> = new ShapeCaster(this);
  /** Casts a point, to find the top of a step. */
  readonly pointCaster: ShapeCaster<C> = new ShapeCaster(this);
  readonly ground = new GroundContact<C>();
  /** The most that one leg rose only because ground was in the way. Past a crest, it snaps down that much farther. */
  climbed = NaN;
  /** Whether the walk has run into a steep face that looks upward, down which it could slide. */
  hasMetBank = false;
  /** The motion of the ground under the character, and where that left the character. */
  readonly carry = new Vec();
  readonly carried = new Vec();
  /** Where solids then pushed it, which is where its own motion began. */
  readonly freed = new Vec();
  /** Whether it is in a gap with no room for its skin, and the direction in which it last went there, or zero. */
  isTight = false;
  readonly passage = new Vec();

  // A walk keeps these across the steps and slides that it calls.
  readonly walkPlanes = new ContactPlanes();
  readonly walkHeadway = new Headway();
  readonly level = new Vec();
  readonly obstacle = new Piece<C>();
  readonly obstaclePoint = new Vec();
  // A step or a snap keeps these across its slides.
  readonly start = new Vec();
  readonly direction = new Vec();
  // Scratch.
  readonly planes = new ContactPlanes();
  readonly headway = new Headway();
  readonly leg = new Vec();
  readonly inward = new Vec();
  readonly contact = new Vec();
  readonly point = new Vec();
  readonly trialPiece = new Piece<C>();
  readonly candidates: C[] = [];
  readonly aabb = new Float64Array(6);
  readonly otherAabb = new Float64Array(6);
  readonly pose = new Float64Array(12);
  readonly earlierPose = new Float64Array(12);
  private readonly facing = new Vec();

  constructor(
    readonly Binding: MoverBindingClass<C, unknown>,
    readonly world: MoverWorld<C>,
    history?: PoseHistory<C>,
  ) {
    this.binding = new Binding();
    this.history = history ?? new PoseHistory(this.binding, world);
  }

  gather(aabb: Float64Array, into: C[]): number {
    return this.world.proxies.gather(aabb, into, this.nearStatics);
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
      if (!other.isOneWay || caster.measure(other, piece.from) >= -this.slack) continue;
      trialPiece.copy(other);
      trialPiece.from.set(point);
      trialPiece.maxGap = Infinity;
      binding.measure(null, trialPiece);
      if (Math.abs(trialPiece.gap) < 16 * this.noise) return false;
    }
    return true;
  }
}
