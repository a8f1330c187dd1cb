import type { PairFinder } from '../broad/pair-list.js';
import type { ClosestOf, OutOption, PenetrationOf, RayHitOf, SweepHitOf } from '../core/results.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import type { NarrowPhase } from './narrow-phase.js';
import type { PoseTable } from './pose-table.js';

export type PointOf<V> = Readonly<V> | readonly number[];

/** @internal A ray, and the nearest hit that it has had within `distance`. */
export interface RayOf<C, V> {
  origin: V;
  direction: V;
  distance: number;
  normal: V;
  cast(collider: C): boolean;
  report(out?: Partial<RayHitOf<V>>): RayHitOf<V>;
}

/** @internal A motion, and the earliest contact that it has had by `time`. */
export interface SweepOf<C, V> {
  time: number;
  oneWayCosine: number;
  read(call: string, motion: PointOf<V>): unknown;
  reset(): unknown;
  writeAabb(a: C, aabb: Float64Array): void;
  cast(a: C, b: C): boolean;
  report(out?: Partial<SweepHitOf<V>>): SweepHitOf<V>;
}

/** @internal All that a world needs to know about its dimension. */
export interface WorldBinding<C extends AnyCollider, V extends AnyVector> {
  dimension: number;
  /** The broad phases that only this dimension has. */
  methods: Record<string, () => PairFinder[]>;
  NarrowPhase: new (colliders: readonly (C | null)[]) => NarrowPhase<C>;
  Vector: new () => V;
  Ray: new () => RayOf<C, V>;
  Sweep: new () => SweepOf<C, V>;
  checkCollider(call: string, name: string, collider: AnyCollider): void;
  readPoint(call: string, name: string, point: PointOf<V>, to: V): V;
  readDirection(call: string, name: string, direction: PointOf<V>, to: V): V;
  intersects(a: C, b: C): boolean;
  penetration(a: C, b: C, options: OutOption<PenetrationOf<V>>): unknown;
  closest(a: C, b: C, options: OutOption<ClosestOf<V>>): ClosestOf<V>;
  /** A collider for `copyPlacement` to write to. */
  createStandIn(): C;
  /** Writes the farthest point of a convex collider's core along `sign` times a direction, less its position. */
  supportPoint(collider: C, direction: Required<AnyVector>, sign: number, out: V): void;
  contains(collider: C, point: V): boolean;
  /** Writes an AABB that surely holds a collider: all minima, then all maxima. */
  writeAabb(collider: C, aabbs: Float64Array, at: number): void;
  /** Whether a collider meets an AABB: all minima, then all maxima. */
  meetsAabb(collider: C, aabb: Float64Array): boolean;
}

/** @internal */
export function writeVector(vector: AnyVector, dimension: number, to: Float64Array, at: number): void {
  to[at] = vector.x;
  to[at + 1] = vector.y;
  if (dimension === 3) to[at + 2] = vector.z as number;
}

/** @internal A plain vector to be filled many times. Not a spread, whose copies V8 soon gives boxed numbers. */
export function plainVector<V extends AnyVector>(binding: { Vector: new () => V }): V {
  return Object.assign({}, new binding.Vector());
}

/** @internal Makes a stand-in answer queries as a collider does now. */
export function copyPlacement(collider: AnyCollider, standIn: AnyCollider): void {
  standIn.ownTraits().geometry = collider.geometry;
  standIn.convex = collider.convex;
  if (collider.ownPose !== null) standIn.pose.copy(collider.ownPose as never);
  else (collider.owner?.poses as PoseTable).read(collider.slot, standIn.pose);
}
