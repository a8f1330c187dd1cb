import type { Mesh } from '../mesh/mesh.js';
import type { Group } from '../mesh/site.js';
import type { Convex } from '../shapes/convex.js';
import { Geometry } from '../shapes/geometry.js';
import type { Triangle } from '../shapes/triangle.js';

/** A shape that is not convex: a mesh or a compound. Its pieces are numbered from 0, group after group. */
export abstract class Pieces extends Geometry {
  readonly groups: Group[] = [];
  /** Those of its groups that are meshes. They come last. */
  readonly meshes: Mesh[] = [];
  /** Its other pieces, which are its first group if there are any. */
  readonly convexes: Convex[] = [];
  /** Whether any of it has no volume. */
  isThin = false;

  /** A piece in the shape's frame. A triangle is written to `scratch`. */
  abstract piece(index: number, scratch: Triangle): Convex;
  /** The caller's number of the triangle or the part that a piece is. */
  abstract partOf(index: number): number;
  /** The mesh that a piece is a triangle of, or null; and the number of that mesh's first piece. */
  abstract meshAt(index: number): Mesh | null;
  abstract startAt(index: number): number;
}

export function isPieces(geometry: Geometry): geometry is Pieces {
  return geometry instanceof Pieces;
}

export function pieceOf(geometry: Geometry, index: number, scratch: Triangle): Convex {
  return isPieces(geometry) ? geometry.piece(index, scratch) : (geometry as Convex);
}

export function partOf(geometry: Geometry, index: number): number {
  return isPieces(geometry) ? geometry.partOf(index) : 0;
}

const NONE: readonly never[] = [];

export function meshesOf(geometry: Geometry): readonly Mesh[] {
  return isPieces(geometry) ? geometry.meshes : NONE;
}

export function isThin(geometry: Geometry): boolean {
  return (geometry as Pieces | Convex).isThin;
}

export function countConvexes(geometry: Geometry): number {
  return isPieces(geometry) ? geometry.convexes.length : 1;
}

export function convexAt(geometry: Geometry, index: number): Convex {
  return isPieces(geometry) ? geometry.convexes[index] : (geometry as Convex);
}

/** Whether either shape has something thin, which could slip along a cut or through an edge of the other. */
export function maySlip(a: Geometry, b: Geometry): boolean {
  return (isThin(a) && (isThin(b) || isPieces(b))) || (isThin(b) && isPieces(a));
}
