import type { IndexList } from '../../core/lists.js';
import { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import type { CompositeContext } from './context.js';
import { PieceWalk } from './walk.js';

class PieceFinder {
  readonly walk = new PieceWalk();
  /** A walk looks only at the box around a convex shape, so the AABB's diagonal can stand for it. */
  readonly diagonal = new Triangle();
  readonly middle = new Pose();
}

/** Appends the pieces of a shape that may meet an AABB in world space: its minima, then its maxima. */
export function findPieces(
  geometry: Geometry,
  pose: Pose,
  aabb: Float64Array,
  context: CompositeContext,
  out: IndexList,
): void {
  const { walk, diagonal, middle } = context.get(PieceFinder);
  const { points } = diagonal;
  for (let axis = 0; axis < 3; axis++) {
    points[axis] = (aabb[axis + 3] - aabb[axis]) / 2;
    points[axis + 3] = -points[axis];
  }
  middle.x = aabb[0] + points[0];
  middle.y = aabb[1] + points[1];
  middle.z = aabb[2] + points[2];
  for (walk.start(diagonal.reload(), middle, geometry, pose); walk.next();) out.push(walk.b.index);
}
