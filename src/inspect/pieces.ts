import type { Collider, Vector } from '../2d/index.js';
import type { Pose } from '../2d/math/pose.js';

/** A convex piece in world space: the vertices of its core, in order, and its radius. */
export interface PlacedPiece {
  points: Vector[];
  radius: number;
  /** The index of its part in a compound, or else 0. */
  part: number;
}

function placeOutline(outline: Float64Array, pose: Pose): Vector[] {
  const placed = new Float64Array(outline.length);
  pose.place(outline, placed, 0);
  return Array.from({ length: outline.length / 2 }, (_, i) => ({ x: placed[2 * i], y: placed[2 * i + 1] }));
}

/** The convex piece with this index, as in a ledger's `pieces`. A curved one is approximated by a polygon. */
export function pieceOf({ geometry, pose }: Pick<Collider, 'geometry' | 'pose'>, index: number): PlacedPiece {
  const { outline, radius } = geometry.piece(index).faceted();
  return { points: placeOutline(outline, pose), radius, part: geometry.partOf(index) };
}

/** A collider's convex decomposition. */
export function piecesOf({ geometry, pose }: Collider): PlacedPiece[] {
  const collider = { geometry: geometry.fused(), pose };
  return Array.from({ length: collider.geometry.pieceCount }, (_, i) => pieceOf(collider, i));
}
