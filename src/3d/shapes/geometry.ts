import type { Verdict } from '../../core/relation.js';
import type { Manifolds } from '../convex/manifolds.js';
import type { Pose } from '../math/pose.js';
import type { Ray } from '../queries/raycast.js';
import type { Sweep } from '../queries/sweep.js';
import type { Bounds } from '../math/vector.js';
import type { Affine } from './affine.js';
import type { Convex } from './convex.js';

/** What the kernels know of a shape, in its own frame: cheap bounds, and who answers for it if it is not convex. */
export abstract class Geometry {
  halfWidth = NaN;
  halfHeight = NaN;
  halfDepth = NaN;
  /** The centre of the bounding sphere and box. */
  centerX = NaN;
  centerY = NaN;
  centerZ = NaN;
  outerRadius = NaN;
  /** No point is farther than this from the local origin. Rounding errors grow with it. */
  reach = NaN;
  /** Whether any piece has a radius, which an uneven scale would distort. */
  isRound = false;
  /** Null for a convex shape. Other shapes bring their queries with them, so a bundle without them has none. */
  queries: PieceQueries | null = null;

  abstract mapped(map: Affine): Geometry;
  /** What `collider.vertices()` places, as x, y, z. */
  abstract vertices(): Float64Array;
  /** Grows world-space bounds just enough to hold it. */
  abstract extend(bounds: Bounds, pose: Pose): void;
}

/** The pair of convex pieces that decides how two shapes lie, and their numbers. */
export interface Deciding {
  verdict: Verdict;
  pieceA: Convex;
  pieceB: Convex;
  a: number;
  b: number;
}

/** The queries for a pair of which either side is not convex. */
export interface PieceQueries {
  meets(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean;
  judge(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): Verdict;
  /** Whether they meet. If so, `push` holds the depth and the normal. */
  penetrate(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean;
  /** Sets `witnessA`, `witnessB` and `witnesses.distance`, which is 0 exactly when they meet. */
  findClosest(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void;
  findDeciding(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): Deciding;
  encloses(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean;
  addContacts(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, manifolds: Manifolds): void;
  /** @internal Whether the ray hits within its `distance`. If so, sets its `distance`, `normal` and `part`. */
  castRay(ray: Ray, geometry: Geometry, pose: Pose): boolean;
  /** @internal Whether `b` blocks `a` by the sweep's `time`. Their poses are the starts of its flights. */
  castSweep(sweep: Sweep, a: Geometry, b: Geometry): boolean;
}

/** Who answers for a pair that is not both convex. */
export function queriesOf(a: Geometry, b: Geometry): PieceQueries {
  return (a.queries ?? b.queries) as PieceQueries;
}
