// Colliders, vectors and queries of either dimension.
import * as flat from '../2d/index.js';
import * as solid from '../3d/index.js';
import type { Relation } from '../core/relation.js';
import type { ClosestOf, LedgerOf, PenetrationOf } from '../core/results.js';

export type AnyCollider<Data = unknown> = flat.Collider<Data> | solid.Collider<Data>;

export interface AnyVector {
  x: number;
  y: number;
  z?: number;
}

export interface AnyBounds {
  min: AnyVector;
  max: AnyVector;
}

interface PairQueries {
  relate(a: AnyCollider, b: AnyCollider): Relation;
  penetration(a: AnyCollider, b: AnyCollider): PenetrationOf<AnyVector> | null;
  closest(a: AnyCollider, b: AnyCollider): ClosestOf<AnyVector>;
  explain(a: AnyCollider, b: AnyCollider): LedgerOf<AnyVector>;
}

export function is3d<Data>(collider: AnyCollider<Data>): collider is solid.Collider<Data> {
  return collider instanceof solid.Collider;
}

export function queriesFor(collider: AnyCollider): PairQueries {
  return is3d(collider)
    ? { relate: solid.relate, penetration: solid.penetration, closest: solid.closest, explain: solid.explain }
    : { relate: flat.relate, penetration: flat.penetration, closest: flat.closest, explain: flat.explain };
}

export function coordinatesOf({ x, y, z }: AnyVector): number[] {
  return z === undefined ? [x, y] : [x, y, z];
}

export function vectorOf([x, y, z]: number[]): AnyVector {
  return z === undefined ? { x, y } : { x, y, z };
}

export function scaled(vector: AnyVector, factor: number): AnyVector {
  return vectorOf(coordinatesOf(vector).map((value) => value * factor));
}

/** A collider like another, under a new id or with new data. */
export function copyOf<Data>(collider: AnyCollider, id: string, data: Data): AnyCollider<Data> {
  const { sensor, category, mask } = collider;
  const common = { id, data, static: collider.static, sensor, category, mask };
  if (is3d(collider)) {
    const { shape, position, rotation, scale, oneWay } = collider;
    return new solid.Collider(shape, { ...common, position, rotation, scale, oneWay });
  }
  const { shape, position, angle, scale, oneWay } = collider;
  return new flat.Collider(shape, { ...common, position, angle, scale, oneWay });
}
