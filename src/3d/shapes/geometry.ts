import type { Pose } from '../math/pose.js';
import type { Bounds } from '../math/vector.js';
import type { Affine } from './affine.js';

/** What the kernels know of a shape, in its own frame: cheap bounds. */
export abstract class Geometry {
  halfWidth = NaN;
  halfHeight = NaN;
  halfDepth = NaN;
  /** The centre of the bounding sphere and of the local AABB. */
  centerX = NaN;
  centerY = NaN;
  centerZ = NaN;
  outerRadius = NaN;
  /** No point is farther than this from the local origin. Rounding errors grow with it. */
  reach = NaN;
  /** Whether any piece has a radius, which an uneven scale would distort. */
  isRound = false;

  abstract mapped(map: Affine): Geometry;
  /** What `collider.vertices()` places, as x, y, z. */
  abstract vertices(): Float64Array;
  /** Grows world-space bounds just enough to hold it. */
  abstract extend(bounds: Bounds, pose: Pose): void;
}
