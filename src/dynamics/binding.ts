// What a dimension supplies to the dynamics. They reason in three dimensions. In two, `z` is 0 and all spin is about it.
import type { BaseCollider } from '../core/collider.js';
import type { CompiledKernel } from '../wide/heap.js';
import type { Vec } from '../world/vec.js';
import type { Exports, Views } from './kernel.generated.js';

/** The types that users see in one dimension. */
export interface Types {
  collider: unknown;
  body: unknown;
  world: unknown;
  /** A vector as a result, and as an argument. */
  vector: unknown;
  point: unknown;
  /** An angular velocity or a torque as a result, and as an argument. */
  spin: unknown;
  spinInput: unknown;
  inertia: unknown;
  pose: unknown;
}

/** An angle alone in 2D, and a quaternion in 3D. */
export type Rotation = readonly number[];

export interface Transform {
  position: Vec;
  rotation: Rotation;
}

/** A tile grid as it once was. */
export type TileVersion = object;

/** What the dynamics see of a collider. */
export interface AnyCollider extends BaseCollider<unknown> {
  readonly geometry: { readonly halfWidth: number; readonly halfHeight: number; readonly halfDepth?: number };
  readonly shape: { readonly type: string };
  readonly scale: object;
  readonly facing: { x: number; y: number; z?: number } | null;
  oneWay: unknown;
  // Only a tile grid has these.
  readonly tileHash?: number;
  markTiles?(): TileVersion;
  revertTiles?(version: TileVersion): void;
}

export interface AnyWorld {
  add(collider: never): unknown;
  remove(collider: never): unknown;
  has(collider: never): boolean;
}

/** Of a collider at a density of 1, in its own frame. */
export interface MassProperties {
  /** Its volume or area. A shape with none weighs by what it has. */
  measure: number;
  center: Vec;
  /** About the centre, for a mass of 1, as nine numbers. */
  inertia: readonly number[];
}

/** A convex piece as the kernel takes it. */
export interface PieceSource {
  /** The library's own geometry, which comes back in `NarrowPhase.collide`. Null if the corners are all there is. */
  convex: unknown;
  /** Holds at least `count` corners. */
  corners: Float64Array;
  count: number;
  /** The kernel's records of its faces, where it cannot work them out from the corners. */
  faces?: { count: number; numbers: Float64Array } | undefined;
  radius: number;
  thickness: number;
  /** Whether the corners only bound it. */
  isCoarse: boolean;
}

/** For shapes whose pieces are loaded on demand. What it gives lasts until the next call. */
export interface PieceLoader {
  /** The indices of the pieces that meet a local AABB, which starts at this double. */
  find(collider: AnyCollider, f64: Float64Array, aabb: number): { items: Int32Array; length: number };
  load(collider: AnyCollider, index: number): PieceSource | null;
}

export interface NarrowPhase {
  /** Reads a `ConvexQuery` and writes a `Manifold`, which start at these doubles. Returns the number of points. */
  collide(a: unknown, b: unknown, f64: Float64Array, i32: Int32Array, query: number, manifold: number): number;
}

export interface Binding {
  readonly dimension: 2 | 3;
  readonly kernel: CompiledKernel<Exports, Views>;
  readonly identity: Rotation;

  isCollider(value: unknown): boolean;
  checkCollider(call: string, name: string, collider: unknown): void;
  readPoint(call: string, name: string, point: unknown, out: Vec): Vec;
  readSpin(call: string, name: string, spin: unknown, out: Vec): Vec;
  vector(from: Vec): unknown;
  spin(from: Vec): unknown;
  /** Null stands for a body that nothing can turn. */
  inertia(tensor: readonly number[] | null): unknown;
  pose(transform: Transform): unknown;

  rotate(rotation: Rotation, vector: Vec): Vec;
  compose(outer: Rotation, inner: Rotation): Rotation;
  invert(rotation: Rotation): Rotation;
  blend(from: Rotation, to: Rotation, share: number): Rotation;
  /** The angle that a rotation turns about a unit axis, as near to `rough` as whole turns allow. */
  twist(rotation: Rotation, axis: Vec, rough: number): number;

  /** These two change a point in place, between a collider's frame and the world. */
  toWorld(collider: AnyCollider, point: Vec): Vec;
  toLocal(collider: AnyCollider, point: Vec): Vec;
  rotationOf(collider: AnyCollider): Rotation;
  /** Gives a collider the position and the rotation that start at these doubles, and tells only its world. */
  place(collider: AnyCollider, numbers: ArrayLike<number>, position: number, rotation: number): void;
  /** The unit direction that a one-way collider faces, in its own axes. */
  facingOf(collider: AnyCollider): Vec | null;
  reshape(collider: AnyCollider, shape: unknown, scale: unknown): void;

  /** Refuses a shape that cannot have a mass. */
  massOf(call: string, collider: AnyCollider): MassProperties;
  /** All the pieces of a collider, or null if it is not dynamic and they are so many that they should be loaded on demand. */
  piecesOf(collider: AnyCollider, isDynamic: boolean): PieceSource[] | null;
  /** The AABB of a collider in its own frame, as a piece. */
  wholeOf(collider: AnyCollider): PieceSource;
  createPieceLoader(): PieceLoader;
  createNarrowPhase(): NarrowPhase;
  createWorld(): AnyWorld;

  /** For a dimension with ground that nothing may be beneath. */
  terrain?: {
    isTerrain(collider: AnyCollider): boolean;
    /** Moves a collider up to the surface if a point of its body is beneath the terrain. */
    lift(terrain: AnyCollider, point: Vec, collider: AnyCollider): void;
  };
}
