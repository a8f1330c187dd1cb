import type { IndexList } from '../core/lists.js';
import type { AnyCollider } from '../world/any-collider.js';
import type { ProxyTable } from '../world/proxy-table.js';
import { Vec } from '../world/vec.js';

/** @internal What the mover reads of a world. */
export interface MoverWorld<C extends AnyCollider> {
  readonly dimension: number;
  readonly proxies: ProxyTable<C>;
  has(collider: C): boolean;
}

/**
 * @internal One convex piece of a collider, as last measured from the character. That never turns during a move, so the
 * separating plane found there is a lower bound on their gap wherever it goes.
 */
export class Piece<C> {
  collider!: C;
  index = 0;
  /** Copied from the collider, where they take longer to reach. */
  isSensor = false;
  isOneWay = false;
  /** Where the character was. */
  readonly from = new Vec();
  /** The distance then: minus the depth if they overlapped, and NaN before the first measurement. */
  gap = NaN;
  /** A gap that is wider than this is only that along the normal, and may be less than the distance. */
  maxGap = Infinity;
  /** The unit vector from the piece to the character. */
  readonly normal = new Vec();

  copy(other: Piece<C>): void {
    this.collider = other.collider;
    this.index = other.index;
    this.isSensor = other.isSensor;
    this.isOneWay = other.isOneWay;
    this.from.set(other.from);
    this.gap = other.gap;
    this.maxGap = other.maxGap;
    this.normal.set(other.normal);
  }
}

/** @internal Each `MoveContext` has a binding of its own, which holds its scratch. */
export interface MoverBindingClass<C, V> {
  readonly dimension: number;
  checkCollider(call: string, name: string, collider: C): void;
  new (): MoverBinding<C, V>;
}

/** @internal All that the mover needs of a dimension. A `character` of null is a bare point. */
export interface MoverBinding<C, V> {
  readonly dimension: number;
  readPoint(call: string, name: string, point: never, to: Vec): unknown;
  readDirection(call: string, name: string, direction: never, to: Vec): unknown;
  /** A copy for the caller. */
  vector(from: Vec): V;
  readPosition(collider: C, to: Vec): void;
  setPosition(collider: C, position: Vec): void;
  writeAabb(collider: C, aabb: Float64Array, at: number): void;
  /** Writes its position, then its rotation matrix row by row. */
  writePose(collider: C, out: Float64Array, at: number): void;
  writeFacing(collider: C, to: Vec): boolean;
  /** Takes a point into a collider's frame, or out of it, in place. */
  toLocal(collider: C, point: Vec): void;
  toWorld(collider: C, point: Vec): void;
  /** Fills `found` with the pieces of a collider that is not convex which may meet an AABB: minima, then maxima. */
  findPieces(collider: C, aabb: Float64Array, found: IndexList): void;
  /** The caller's number for the part or triangle that a piece is. */
  partOf(piece: Piece<C>): number;
  /** Call before the methods below, in each move. */
  start(character: C): void;
  /** Sets the piece's `gap` and `normal` for the character at its `from`, given its `maxGap`. */
  measure(character: C | null, piece: Piece<C>): void;
  /** Writes the piece's nearest point to the character at its `from`. */
  locate(character: C, piece: Piece<C>, to: Vec): void;
  /** How far the character reaches from its position against a unit vector. */
  depthBelow(character: C, up: Vec): number;
  /** Writes the exact shortest push that frees the character from all of some pieces. */
  findPush?(character: C, position: Vec, pieces: Piece<C>[], to: Vec): void;
  hasHeightfield?(collider: C): boolean;
  /** If the middle of the character at `position` is beneath a height field, writes the lift that stands it on top. */
  findLift?(collider: C, character: C, position: Vec, out: Vec): boolean;
  /** Whether the middle of the character at `position` is inside a solid mesh, where it need not meet any piece. */
  encloses?(collider: C, character: C, position: Vec): boolean;
}
