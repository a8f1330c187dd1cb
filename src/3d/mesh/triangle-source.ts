import type { Affine } from '../shapes/affine.js';
import type { Bvh } from './bvh.js';
import type { WideBvh } from './wide-bvh.js';

/** The triangles of a mesh, before any scale or pose: a soup's, or a height field's. Every copy of a mesh shares one. */
export interface TriangleSource {
  readonly count: number;
  readonly vertexCount: number;
  /** The least, then the greatest, coordinates of the triangles. */
  readonly limits: Float64Array;
  /** No triangle is farther than this from the middle of `limits`. */
  readonly radius: number;
  bvh(): Bvh;
  /** Counts a ray. Returns the tree that serves it faster than `bvh()`, if there is one by now. */
  wideBvh(): WideBvh | null;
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

/** The corner after another in its triangle, where corners are places in the list of indices. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
