// What the commands need of each dimension.
import type { Collider as Collider2D } from '../2d/index.js';
import type { Collider as Collider3D } from '../3d/index.js';
import type { Relation } from '../core/relation.js';
import type { ClosestOf, LedgerOf, PenetrationOf } from '../core/results.js';
import { DISTANCE_TOLERANCE, SIZE_TOLERANCE } from '../core/tolerances.js';
import type { SceneData } from '../formats/index.js';

export type AnyCollider = Collider2D<SceneData> | Collider3D<SceneData>;

export interface AnyVector {
  x: number;
  y: number;
  z?: number;
}

/** A pair that meets, or is nearer than the clearance. */
export interface Finding<C = AnyCollider> {
  a: C;
  b: C;
  relation: Relation;
  depth: number;
  normal: AnyVector | null;
  point: AnyVector;
  distance: number;
  /** How many pairs of triangles cross. */
  triangles?: number;
  /** Whether `depth` and `normal` are those of the deepest pair of pieces, and not of the whole shapes. */
  piecewise?: boolean;
  /** Set if the flat facets of curved parts are enough to explain the overlap. */
  faceting?: number;
  /** A few words for the text report. */
  note?: string;
}

export interface Search {
  tolerance: number;
  clearance: number;
  progress(done: number, total: number): void;
  /** Called as so many more pairs are kept. It throws if there is no room for them. */
  reserve(pairs: number): void;
}

export interface Space<C = AnyCollider> {
  findPairs(colliders: C[], search: Search): Finding<C>[];
  defaultTolerance(colliders: C[]): number;
  explain(a: C, b: C): LedgerOf<AnyVector>;
  penetration(a: C, b: C): PenetrationOf<AnyVector> | null;
  closest(a: C, b: C): ClosestOf<AnyVector>;
}

const MANY_PIECES = 16;

export async function spaceOf(dimension: 2 | 3): Promise<Space> {
  return dimension === 2 ? (await import('./space-2d.js')).space : (await import('./space-3d.js')).space;
}

/** Whether both are such as tile layers. Pushing one wholly clear of the other is slow to work out, and tells nothing. */
export function areLayers(...pair: AnyCollider[]): boolean {
  return pair.every(
    ({ shape, geometry }) => shape.type === 'compound' && 'pieceCount' in geometry && geometry.pieceCount > MANY_PIECES,
  );
}

export function coordinatesOf({ x, y, z }: AnyVector): number[] {
  return z === undefined ? [x, y] : [x, y, z];
}

/** The depth that rounding alone can give a pair of typical size, to one figure. */
export function roundingOf(colliders: AnyCollider[]): number {
  let reach = 0;
  const sizes = Float64Array.from(colliders, ({ bounds }) => {
    const [min, max] = [coordinatesOf(bounds.min), coordinatesOf(bounds.max)];
    reach = Math.max(reach, ...[...min, ...max].map(Math.abs));
    return Math.max(...max.map((value, axis) => value - min[axis]));
  }).sort();
  return Number((SIZE_TOLERANCE * (sizes[sizes.length >> 1] ?? 0) + DISTANCE_TOLERANCE * reach).toPrecision(1));
}
