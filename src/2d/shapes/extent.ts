/** A node of a bounding volume hierarchy: an AABB in the shape's frame, and either two children or one piece. */
export class BvhNode {
  x = NaN;
  y = NaN;
  halfWidth = NaN;
  halfHeight = NaN;
  /** The piece of a leaf, or -1 for a branch. */
  piece = -1;
  left = 0;
  right = 0;
}

/** Cheap bounds and facts about a geometry as a whole, in its own frame. */
export abstract class Extent {
  /** The centre of both the bounding circle and the AABB. */
  centerX = NaN;
  centerY = NaN;
  outerRadius = NaN;
  halfWidth = NaN;
  halfHeight = NaN;
  /** No point is farther than this from the local origin. Rounding errors grow with it. */
  reach = NaN;
  /** Pieces are numbered from 0 up to this. It is Infinity where their numbers are sparse: see `Composite.fused`. */
  pieceCount = 1;
  /** Whether any piece has a radius, which an uneven scale would distort. */
  isRound = false;
  /** Whether any piece is a bare segment or point. */
  hasThinPiece = false;
}
