import { type Affine, columnsOf } from '../shapes/affine.js';
import type { Bvh } from './bvh.js';

/** The triangles of a mesh, before any scale or pose: a soup's, or a height field's. Every copy of a mesh shares one. */
export interface TriangleSource {
  readonly count: number;
  readonly vertexCount: number;
  /** The least, then the greatest, coordinates of the triangles. */
  readonly limits: Float64Array;
  /** No triangle is farther than this from the middle of `limits`. */
  readonly radius: number;
  bvh(): Bvh;
  /** Writes a triangle's nine coordinates. */
  writeTriangle(triangle: number, to: Float64Array, at: number): void;
  /** The same for the triangles of a leaf, one after another. Returns where they end. */
  writeLeaf(leaf: number, to: Float64Array, at: number): number;
  /** The vertex at a corner of a triangle. Corners at the same place have the same one. */
  vertexOf(triangle: number, corner: number): number;
  /** One triangle from each connected shell. */
  shells(): ArrayLike<number>;
  vertices(): Float64Array;
  /** The same triangles under an uneven map, and any even part of that map which is still to be applied. */
  stretched(map: Affine): [source: TriangleSource, rest: Affine | null];
}

/** A map whose columns are square and of one length to within this keeps boxes boxes, up to rounding. */
const EVEN = 1e-14;

/** How much a map stretches, if it does so evenly; else NaN. */
export function evenStretch(map: Affine): number {
  const columns = columnsOf(map);
  const dot = (i: number, j: number): number =>
    columns[i] * columns[j] + columns[i + 1] * columns[j + 1] + columns[i + 2] * columns[j + 2];
  const squared = dot(0, 0);
  const flaws = [dot(0, 3), dot(3, 6), dot(6, 0), dot(3, 3) - squared, dot(6, 6) - squared];
  return flaws.every((flaw) => Math.abs(flaw) <= EVEN * squared) ? Math.sqrt(squared) : NaN;
}
