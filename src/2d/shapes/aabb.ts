import type { Pose } from '../math/pose.js';
import type { Bounds } from '../math/vector.js';
import type { Convex } from './convex.js';
import type { Geometry } from './geometry.js';
import { Pieces } from './pieces.js';

/** The tight world-space AABB of a geometry. */
export function boundsOf(geometry: Geometry, pose: Pose): Bounds {
  const [min, max] = [Infinity, -Infinity].map((far) => ({ x: far, y: far }));
  const include = (points: Float64Array, radius: number, from = 0, to = points.length): void => {
    for (let i = from; i < to; i += 2) {
      const x = pose.cos * points[i] - pose.sin * points[i + 1] + pose.x;
      const y = pose.sin * points[i] + pose.cos * points[i + 1] + pose.y;
      min.x = Math.min(min.x, x - radius) + 0;
      min.y = Math.min(min.y, y - radius) + 0;
      max.x = Math.max(max.x, x + radius) + 0;
      max.y = Math.max(max.y, y + radius) + 0;
    }
  };
  const includePiece = (piece: Convex): void => include(piece.extremes(pose), piece.radius);
  if (!(geometry instanceof Pieces)) includePiece(geometry.piece(0));
  else if (pose.cos * pose.sin === 0) include(geometry.aabb, 0);
  else {
    const { points, starts, radii, supports } = geometry.list;
    for (let i = 0; i < geometry.pieceCount; i++) {
      if (supports.has(i)) includePiece(geometry.piece(i));
      else include(points, radii[i], starts[i], starts[i + 1]);
    }
  }
  return { min, max };
}
