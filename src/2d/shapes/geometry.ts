import type { StaticTree } from '../../broad/static-tree.js';
import type { Affine } from './affine.js';
import type { Convex } from './convex.js';

/** What the kernels know of a shape: convex pieces in its own frame, and cheap bounds around them all. */
export abstract class Geometry {
  /** The centre of the bounding circle and box. */
  centerX = NaN;
  centerY = NaN;
  outerRadius = NaN;
  halfWidth = NaN;
  halfHeight = NaN;
  /** No point is farther than this from the local origin. Rounding errors grow with it. */
  reach = NaN;
  pieceCount = 1;
  /** Whether any piece has a radius, which an uneven scale would distort. */
  isRound = false;
  /** Whether any piece is a bare segment or point. */
  hasThinPiece = false;

  abstract piece(index: number): Convex;
  /** The caller's number of the compound's part that a piece came from. */
  abstract partOf(index: number): number;
  /** The tree over the pieces, or null for a single convex one. */
  abstract tree(): StaticTree | null;
  abstract mapped(map: Affine): Geometry;
}
