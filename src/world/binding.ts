import type { PairFinder } from '../broad/pair-list.js';
import type { RayHitOf, SweepHitOf } from '../core/results.js';
import type { NarrowPhase } from './batch.js';
import type { AnyCollider } from './proxy-table.js';

/** A vector of either dimension. */
export interface AnyVector {
  x: number;
  y: number;
  z?: number;
}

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
  writeBox(a: C, aabb: Float64Array): void;
  cast(a: C, b: C): boolean;
  report(out?: Partial<SweepHitOf<V>>): SweepHitOf<V>;
}

/** @internal All that a world needs to know about its dimension. */
export interface WorldBinding<C extends AnyCollider, V extends AnyVector> {
  dimension: number;
  /** The broad phases that only this dimension has. */
  methods: Record<string, () => PairFinder[]>;
  Narrow: new () => NarrowPhase<C>;
  Vector: new () => V;
  Ray: new () => RayOf<C, V>;
  Sweep: new () => SweepOf<C, V>;
  checkCollider(call: string, name: string, collider: AnyCollider): void;
  readPoint(call: string, name: string, point: PointOf<V>, to: V): V;
  readDirection(call: string, name: string, direction: PointOf<V>, to: V): V;
  intersects(a: C, b: C): boolean;
  contains(collider: C, point: V): boolean;
  /** Writes an AABB that surely holds a collider: all minima, then all maxima. */
  writeBox(collider: C, aabbs: Float64Array, at: number): void;
  /** Whether a collider meets an AABB: all minima, then all maxima. */
  meetsBox(collider: C, aabb: Float64Array): boolean;
}

/** @internal */
export function writeVector(vector: AnyVector, dimension: number, to: Float64Array, at: number): void {
  to[at] = vector.x;
  to[at + 1] = vector.y;
  if (dimension === 3) to[at + 2] = vector.z as number;
}
