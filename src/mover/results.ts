// What a mover takes and returns, for colliders `C`, vectors `V` and points `P` of either dimension.
import type { FilterOptions } from '../world/filter.js';

export interface MoverOptionsOf<C, P> extends Omit<FilterOptions<C>, 'sensors'> {
  /** The direction against gravity, of any length. Top-down games omit it, and then every surface is a wall. */
  up?: P | null;
  /** The gap that is kept to solids. Default: the collider's diameter over 2,000. */
  skin?: number;
  /** The steepest slope that is ground, in radians, below a right angle. Default: 50 degrees. */
  maxSlope?: number;
  /** The tallest step that is walked up. Default 0. */
  stepHeight?: number;
  /** How far down it follows ground that falls away. Default: a fifth of the diameter, or `stepHeight` if greater. */
  snapDistance?: number;
}

/** A filter given here applies on top of the mover's own. */
export interface MoveOptionsOf<C> extends Omit<FilterOptions<C>, 'sensors'> {
  /** Whether to fall through one-way platforms during this move. */
  dropThrough?: boolean;
}

export interface MoverHitOf<C, V> {
  collider: C;
  /** On that collider's surface. */
  point: V;
  /** The surface's outward unit normal. */
  normal: V;
  /** The number of the compound's part or the mesh's triangle, else 0. */
  part: number;
}

export interface MoveResultOf<C, V> {
  /** Whether it ends the move standing on something. Never true without `up`. */
  grounded: boolean;
  /** What it stands on, and that surface's normal. */
  ground: C | null;
  groundNormal: V | null;
  /** Whether it ran into something too steep to be ground or ceiling. */
  onWall: boolean;
  onCeiling: boolean;
  /** How far solids displaced it, besides the carry of its ground. A length near its size means that it was crushed. */
  pushedOut: number;
  /** What it ran into, in order. */
  hits: MoverHitOf<C, V>[];
  /** Every sensor that it crossed or touched, in order, those where it began and ended included. */
  sensors: C[];
}

/** A mover's state between two moves. It refers to colliders, so it is for the world that it was taken in. */
export interface MoverSnapshot {
  readonly dimension: number;
  /** @internal */ readonly colliders: readonly unknown[];
  /** @internal */ readonly numbers: Float64Array;
}
