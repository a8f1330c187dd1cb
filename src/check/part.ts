// A collider as the check sees it, and the rule for the tolerance of a pair.
import { DISTANCE_TOLERANCE, SIZE_TOLERANCE } from '../core/tolerances.js';
import type { PartData } from './assembly.js';
import { type AnyCollider, coordinatesOf, is3d } from './dimensions.js';

/** The spacing of float32 values, as a fraction of their size. A mesh of unknown origin is taken to be that coarse. */
const FLOAT32_STEP = 2 ** -23;
/** However few digits a file has, they excuse no more than this fraction of a part's thickness... */
const MOST_OF_THICKNESS = 1e-2;
/** ...or, for a sheet, this fraction of its length. */
const MOST_OF_LENGTH = 1e-4;

export interface Part {
  id: string;
  collider: AnyCollider;
  /** What a reader gave it. A collider made in code may have none of this. */
  data: Partial<PartData>;
  /** How far rounding may have moved a vertex. */
  rounding: number;
  /** The most that rounding may excuse in a pair with this part. */
  mostRounding: number;
  /** How far its facets may be from the true surface, where we chose them. Otherwise 0. */
  faceting: number;
}

/** `data` is the caller's, so a field of that name may hold anything. */
const lengthOr = (value: unknown, fallback: number): number =>
  typeof value === 'number' && value >= 0 && value < Infinity ? value : fallback;

export function partOf(id: string, collider: AnyCollider): Part {
  const data: Part['data'] = collider.data ?? {};
  const { halfWidth, halfHeight, reach } = collider.geometry;
  const halves = is3d(collider) ? [halfWidth, halfHeight, collider.geometry.halfDepth] : [halfWidth, halfHeight];
  const [thickness, size] = [2 * Math.min(...halves), 2 * Math.max(...halves)];
  const distance = reach + Math.hypot(...coordinatesOf(collider.position));
  const ofFile = lengthOr(data.precision, collider.shape.type === 'mesh' ? FLOAT32_STEP * size : 0);
  const ofDoubles = DISTANCE_TOLERANCE * distance;
  return {
    id,
    collider,
    data,
    rounding: ofFile + ofDoubles + (SIZE_TOLERANCE / 2) * size,
    mostRounding: Math.max(MOST_OF_THICKNESS * thickness, MOST_OF_LENGTH * size) + 2 * ofDoubles,
    faceting: lengthOr(data.faceting, 0),
  };
}

/** The overlap or gap that rounding alone can give two parts that were meant to mate, to two figures. */
export function roundingOf(a: Part, b: Part): number {
  return Number(Math.min(a.rounding + b.rounding, a.mostRounding, b.mostRounding).toPrecision(2));
}

/** No pair with this part has a `roundingOf` greater than the sum of both parts' margins. */
export function marginOf({ rounding }: Part): number {
  return 1.1 * rounding;
}
