import type { Affine } from '../shapes/affine.js';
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
  /** The same triangles under a map that no BVH of theirs survives. */
  stretched(map: Affine): TriangleSource;
}
