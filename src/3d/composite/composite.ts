import type { PieceGroup } from '../mesh/bvh-instance.js';
import type { Mesh } from '../mesh/mesh.js';
import { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Triangle } from '../shapes/triangle.js';

/**
 * A union of convex pieces, which may overlap or abut: a mesh, a height field or a compound. Queries find the pieces
 * through the BVH of each group, stored or implicit, and number them from 0, group after group.
 */
export interface Composite extends Geometry {
  readonly groups: readonly PieceGroup[];
  /** The pieces that are not triangles. They are the first group, if there are any. */
  readonly convexes: readonly Convex[];
  /** The other groups. */
  readonly meshes: readonly Mesh[];
  /** Whether any of it has no volume. */
  readonly isThin: boolean;
  /** The least half size of any piece that is no triangle, and whether any is given by a support function. */
  readonly thinnest: number;
  readonly isCurved: boolean;
  /** A piece in the shape's frame. A triangle is written to `scratch`, which is returned. */
  piece(index: number, scratch: Triangle): Convex;
  /** The user's number of the triangle or the part that a piece is. */
  partOf(index: number): number;
  /** The mesh that a piece is a triangle of, or null; and the number of that mesh's first piece. */
  meshAt(index: number): Mesh | null;
  startAt(index: number): number;
}

export function isComposite(geometry: Geometry): geometry is Composite {
  return !(geometry instanceof Convex);
}

// These treat a convex shape as a composite of one piece.

export function pieceOf(geometry: Geometry, index: number, scratch: Triangle): Convex {
  return isComposite(geometry) ? geometry.piece(index, scratch) : (geometry as Convex);
}

export function partOf(geometry: Geometry, index: number): number {
  return isComposite(geometry) ? geometry.partOf(index) : 0;
}

const NONE: readonly never[] = [];

export function meshesOf(geometry: Geometry): readonly Mesh[] {
  return isComposite(geometry) ? geometry.meshes : NONE;
}

export function countConvexes(geometry: Geometry): number {
  return isComposite(geometry) ? geometry.convexes.length : 1;
}

export function convexAt(geometry: Geometry, index: number): Convex {
  return isComposite(geometry) ? geometry.convexes[index] : (geometry as Convex);
}

export function isThin(geometry: Geometry): boolean {
  return (geometry as Composite | Convex).isThin;
}

export function thinnestOf(geometry: Geometry): number {
  return isComposite(geometry)
    ? geometry.thinnest
    : Math.min(geometry.halfWidth, geometry.halfHeight, geometry.halfDepth);
}

export function isCurved(geometry: Geometry): boolean {
  return isComposite(geometry) ? geometry.isCurved : (geometry as Convex).curve !== null;
}

/** Whether either shape has a piece of no volume that could lie in a cut, or pass through an edge, of the other. */
export function hasThinPair(a: Geometry, b: Geometry): boolean {
  return (isThin(a) && (isThin(b) || isComposite(b))) || (isThin(b) && isComposite(a));
}
