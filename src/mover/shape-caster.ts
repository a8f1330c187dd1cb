// Shape casts by conservative advancement, against a cache of the convex pieces near the character. They stop a skin short.
import { IndexList } from '../core/lists.js';
import { Piece, type MoverBinding } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';
import { Vec } from '../world/vec.js';

/** The gap along a line is convex, so Newton's steps close on a level from one side, at worst halving the way left. */
const MOST_STEPS = 64;
/** A path is judged this many skins past its end, so that short moves cannot creep into the skin. */
const LOOKAHEAD = 4;

/** @internal What a caster shares with the move that uses it. */
export interface CastSettings<C> {
  readonly binding: MoverBinding<C, unknown>;
  /** The character's diameter. */
  size: number;
  skin: number;
  /** How far into the skin a path may graze without being blocked. This is what makes seams no obstacle. */
  slack: number;
  /** Gaps that differ by less than this are the same. */
  noise: number;
  /** Writes the colliders whose AABBs meet one to the start of `into`, and counts them. */
  gather(aabb: Float64Array, into: C[]): number;
  allows(collider: C): boolean;
  /** Whether a piece of a one-way collider, as last measured, holds the character back. */
  blocksOneWay(piece: Piece<C>): boolean;
}

/** @internal */
export class ShapeCaster<C extends AnyCollider> {
  readonly position = new Vec();
  /** The first `count` are those near the last path. */
  readonly pieces: Piece<C>[] = [];
  count = 0;
  /** Their colliders, and those that surround the path with no piece near it, among the first `colliderCount`. */
  readonly colliders: C[] = [];
  colliderCount = 0;
  /** What the last `cast` hit, and the share of its motion that was free. */
  readonly hit = new Piece<C>();
  time = NaN;
  /** A path that would leave a gap under this is blocked. */
  leastGap = NaN;
  /** If set, casts ignore the colliders that it is true of, and the pieces that the character starts inside. */
  passes: ((collider: C) => boolean) | null = null;
  /** How deep it may go into pieces that it overlaps already, while they squeeze it. */
  give = NaN;
  hasSeenSensor = false;
  private character: C | null = null;
  private readonly settings: CastSettings<C>;
  /** While the character's position is between these corners, `pieces` are all that are near. */
  private readonly low = new Vec();
  private readonly high = new Vec();
  private readonly aabb = new Float64Array(6);
  private readonly found = new IndexList();
  private readonly point = new Vec();
  /** The piece that a cast is judging, as measured where it would stop the character. */
  readonly first = new Piece<C>();
  /** The time that `approach` has reached, the latest that matters, and the gap that it looks for. */
  private reached = NaN;
  private until = NaN;
  private level = NaN;
  /** Of pieces that block at the same time, the one with the least gap is the hit. */
  private hitGap = NaN;

  constructor(settings: CastSettings<C>) {
    this.settings = settings;
  }

  /** Starts a move of a character, or of a point if that is null, and empties the cache. */
  start(character: C | null): void {
    this.character = character;
    this.low.x = NaN;
    this.leastGap = this.settings.skin - this.settings.slack;
    this.passes = null;
    this.give = 0;
    this.hasSeenSensor = false;
  }

  /** The solid pieces that may come within a distance of the character. */
  solidsWithin(reach: number): Piece<C>[] {
    this.cachePath(this.position, 0, 0, reach);
    return this.pieces.slice(0, this.count).filter((piece) => !piece.isSensor && !piece.isOneWay);
  }

  /** Makes sure that `pieces` holds all that come within a reach, and two skins, of the path between two times. */
  private cachePath(motion: Vec, from: number, to: number, reach = 0): void {
    const { position, low, high } = this;
    const middle = (from + to) / 2;
    const x = position.x + middle * motion.x;
    const y = position.y + middle * motion.y;
    const z = position.z + middle * motion.z;
    const halfX = Math.abs((to - middle) * motion.x) + reach;
    const halfY = Math.abs((to - middle) * motion.y) + reach;
    const halfZ = Math.abs((to - middle) * motion.z) + reach;
    const isAbove = x - halfX >= low.x && y - halfY >= low.y && z - halfZ >= low.z;
    if (isAbove && x + halfX <= high.x && y + halfY <= high.y && z + halfZ <= high.z) return;
    // With room to spare, the slides and the look at the ground that follow seldom need another visit to the world.
    const room = this.settings.size / 4 + 4 * this.settings.skin;
    low.x = x - halfX - room;
    low.y = y - halfY - room;
    low.z = z - halfZ - room;
    high.x = x + halfX + room;
    high.y = y + halfY + room;
    high.z = z + halfZ + room;
    this.gather();
  }

  /** Measures a piece with the character at a place. Returns the gap. */
  measure(piece: Piece<C>, at: Vec): number {
    return this.measureWithin(piece, at, Infinity);
  }

  /** The same, but a gap wider than `maxGap` may be less than the distance. Most of a mesh's pieces need no more. */
  private measureWithin(piece: Piece<C>, at: Vec, maxGap: number): number {
    if (!(piece.gap <= piece.maxGap || piece.gap > maxGap) || !piece.from.equals(at)) {
      piece.from.set(at);
      piece.maxGap = maxGap;
      this.settings.binding.measure(this.character, piece);
    }
    return piece.gap;
  }

  /** The solid piece that is deepest in the character where it is, or else nearest and within its skin. Sets `leastGap`. */
  findNearest(): Piece<C> | null {
    const { position, pieces } = this;
    const { skin, slack, noise } = this.settings;
    this.cachePath(position, 0, 0);
    let nearest: Piece<C> | null = null;
    let gap = skin - slack;
    for (let i = 0; i < this.count; i++) {
      const piece = pieces[i];
      if (piece.isSensor || piece.isOneWay || this.passes?.(piece.collider)) continue;
      if (piece.gap + piece.normal.span(piece.from, position) > skin) continue;
      if (this.measureWithin(piece, position, skin) < gap) ({ gap } = nearest = piece);
    }
    // Where there is no room for a skin, as in a shaft that fits exactly, it may still go on as near as it is.
    this.leastGap = Math.max(gap, 0) - 3 * noise;
    return nearest;
  }

  /** Whether a motion from `position` is blocked. Sets `time`, and `hit` if so. The character stays where it is. */
  cast(motion: Vec): boolean {
    const length = motion.length();
    const beyond = 1 + (LOOKAHEAD * this.settings.skin) / length;
    this.hitGap = Infinity;
    this.time = 1;
    for (let from = 0; from < 1 && length > 0; from = this.time) {
      this.time = this.cacheStretch(motion, from);
      for (let i = 0; i < this.count; i++) {
        this.reached = from;
        this.castAt(this.pieces[i], motion, beyond);
      }
      if (this.hitGap < Infinity) return true;
    }
    return false;
  }

  /** Adds the sensors that a motion from `position` meets to a list, in the order of meeting. */
  sense(motion: Vec, sensors: C[]): void {
    const met: [time: number, sensor: C][] = [];
    for (let from = 0; from < 1;) {
      const to = this.cacheStretch(motion, from);
      for (let i = 0; i < this.count; i++) {
        const piece = this.pieces[i];
        if (piece.isSensor && this.meets(piece, motion, from, to)) met.push([this.time, piece.collider]);
      }
      from = to;
    }
    for (const [, sensor] of met.sort((a, b) => a[0] - b[0])) if (!sensors.includes(sensor)) sensors.push(sensor);
  }

  /** Whether the character touches a piece between two times of a motion. Sets `time` to when it first does. */
  meets(piece: Piece<C>, motion: Vec, from: number, to: number): boolean {
    this.reached = from;
    this.until = to;
    this.level = 0;
    const isMet = this.approach(piece, motion);
    this.time = this.reached;
    return isMet;
  }

  /** The solid meshes that hold the middle of the character. */
  enclosingColliders(): C[] {
    const { character, position } = this;
    const { binding } = this.settings;
    const encloses = (collider: C): unknown => character && binding.encloses?.(collider, character, position);
    return this.colliders.slice(0, this.colliderCount).filter(encloses);
  }

  /** Long motions go in stretches that double, so that their cost follows the way that is free. Returns its end. */
  cacheStretch(motion: Vec, from: number): number {
    const stretch = 2 * (this.settings.size + this.settings.skin);
    const to = motion.dot(motion) < stretch * stretch ? 1 : Math.min(2 * from + stretch / motion.length(), 1);
    this.cachePath(motion, from, to);
    return to;
  }

  /** Makes a piece the hit if it blocks the path from `reached` on, and is the first to. */
  private castAt(piece: Piece<C>, motion: Vec, beyond: number): void {
    const { settings, first, hit, passes } = this;
    const { collider, normal, isOneWay } = piece;
    if (piece.isSensor || passes?.(collider)) return;
    const gap = piece.gap + normal.span(piece.from, this.position);
    const rate = normal.dot(motion);
    if (gap + rate * (rate < 0 ? beyond : this.reached) > settings.skin - settings.slack) return;
    this.level = settings.skin;
    this.until = this.time;
    if (!this.approach(piece, motion)) return;
    const { reached } = this;
    if (reached === this.time && piece.gap >= this.hitGap) return;
    if (piece.gap < -settings.slack && (isOneWay || passes !== null)) return;
    first.copy(piece);
    // It has come within a skin. A neighbouring tile's corner does that too, but is then passed at the same distance.
    this.level = Math.min(this.leastGap, piece.gap - 3 * settings.noise);
    if (piece.gap < -4 * settings.noise) this.level = Math.min(this.level, -this.give);
    this.until = beyond;
    if (!this.approach(piece, motion) || (isOneWay && !settings.blocksOneWay(first))) return;
    // With no skin left, a corner touches as a face does, and has two normals. Pressing along one tells them apart.
    const { slack } = settings;
    let hitGap = first.gap;
    if (hitGap < slack) hitGap = this.measure(piece, this.point.set(first.from).add(first.normal, -slack)) + slack;
    if (reached === this.time && hitGap >= this.hitGap) return;
    this.time = reached;
    this.hitGap = hitGap;
    hit.copy(first);
  }

  /** Advances `reached` to where the gap to a piece falls to `level`, and measures it there. False if not by `until`. */
  private approach(piece: Piece<C>, motion: Vec): boolean {
    const { point, position, level } = this;
    const { normal } = piece;
    const near = level + this.settings.noise;
    const length = motion.length();
    for (let step = 0; step < MOST_STEPS; step++) {
      const rate = normal.dot(motion);
      const gap = piece.gap + normal.span(piece.from, position) + rate * this.reached;
      if (gap > near) {
        this.reached += (level - gap) / rate;
        if (!(rate < 0 && this.reached <= this.until)) return false;
      }
      const outOfReach = Math.max(near, 0) + length * (this.until - this.reached);
      if (this.measureWithin(piece, point.set(position).add(motion, this.reached), outOfReach) <= near) break;
    }
    return true;
  }

  private gather(): void {
    const { settings, aabb, colliders, found, pieces } = this;
    this.writeAabb();
    const total = settings.gather(aabb, colliders);
    this.count = this.colliderCount = 0;
    for (let i = 0; i < total; i++) {
      const collider = colliders[i];
      if (!settings.allows(collider)) continue;
      colliders[this.colliderCount++] = collider;
      const { isSensor, facing } = collider.traits;
      this.hasSeenSensor ||= isSensor;
      found.length = 1;
      found.items[0] = 0;
      if (collider.convex === null) settings.binding.findPieces(collider, aabb, found);
      for (let k = 0; k < found.length; k++) {
        const piece = (pieces[this.count++] ??= new Piece());
        piece.collider = collider;
        piece.index = found.items[k];
        piece.isSensor = isSensor;
        piece.isOneWay = facing !== null;
        piece.gap = NaN;
      }
    }
  }

  /** Writes the AABB that holds the character and two skins, wherever it is between `low` and `high`. */
  private writeAabb(): void {
    const { aabb, character, low, high, point } = this;
    const { binding, skin } = this.settings;
    const { dimension } = binding;
    if (character === null) {
      aabb.fill(0);
      point.set(low, 0);
    } else {
      binding.writeAabb(character, aabb, 0);
      binding.readPosition(character, point);
    }
    aabb[0] += low.x - point.x - 2 * skin;
    aabb[1] += low.y - point.y - 2 * skin;
    aabb[dimension] += high.x - point.x + 2 * skin;
    aabb[dimension + 1] += high.y - point.y + 2 * skin;
    if (dimension === 2) return;
    aabb[2] += low.z - point.z - 2 * skin;
    aabb[5] += high.z - point.z + 2 * skin;
  }
}

/** @internal Whether a collider is one that the character may never be inside. */
export function isSolid(collider: AnyCollider): boolean {
  return !collider.sensor && collider.facing === null;
}
