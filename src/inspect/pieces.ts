import type { Collider, Vector } from '../2d/index.js';
import type { Pose } from '../2d/math/pose.js';

/** The hull of some world-space points, in order, grown by a radius. */
export interface PlacedPiece {
  points: Vector[];
  radius: number;
  /** The caller's number of the compound's part that it belongs to, else 0. */
  part: number;
}

function placeOutline(outline: Float64Array, pose: Pose): Vector[] {
  const placed = new Float64Array(outline.length);
  pose.place(outline, placed, 0);
  return Array.from({ length: outline.length / 2 }, (_, i) => ({ x: placed[2 * i], y: placed[2 * i + 1] }));
}

/** The convex piece of a collider that a ledger's `pieces` names. A curved one comes as a fine polygon. */
export function pieceOf({ geometry, pose }: Pick<Collider, 'geometry' | 'pose'>, index: number): PlacedPiece {
  const { outline, radius } = geometry.piece(index).faceted();
  return { points: placeOutline(outline, pose), radius, part: geometry.partOf(index) };
}

/** The convex pieces that the kernels see. */
export function piecesOf({ geometry, pose }: Collider): PlacedPiece[] {
  const collider = { geometry: geometry.fused(), pose };
  return Array.from({ length: collider.geometry.pieceCount }, (_, i) => pieceOf(collider, i));
}
