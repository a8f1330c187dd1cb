import type { Pose } from '../math/pose.js';
import type { Bounds } from '../math/vector.js';
import type { Convex } from './convex.js';
import { BvhNode } from './extent.js';
import type { Geometry } from './geometry.js';
import { Pieces } from './pieces.js';

/** The tight world-space AABB of a geometry. One with no pieces has just its position. */
export function boundsOf(geometry: Geometry, pose: Pose): Bounds {
  const { x, y, cos, sin } = pose;
  const [min, max] = [Infinity, -Infinity].map((far) => ({ x: far, y: far }));
  const include = (points: Float64Array, radius: number): void => {
    for (let i = 0; i < points.length; i += 2) {
      const placedX = cos * points[i] - sin * points[i + 1] + x;
      const placedY = sin * points[i] + cos * points[i + 1] + y;
      min.x = Math.min(min.x, placedX - radius) + 0;
      min.y = Math.min(min.y, placedY - radius) + 0;
      max.x = Math.max(max.x, placedX + radius) + 0;
      max.y = Math.max(max.y, placedY + radius) + 0;
    }
  };
  const includePiece = (piece: Convex): void => include(piece.extremes(pose), piece.radius);
  const includeNode = (index: number, node: BvhNode): void => {
    geometry.readNode(index, node);
    const [centerX, centerY] = [cos * node.x - sin * node.y + x, sin * node.x + cos * node.y + y];
    const halfWidth = Math.abs(cos) * node.halfWidth + Math.abs(sin) * node.halfHeight;
    const halfHeight = Math.abs(sin) * node.halfWidth + Math.abs(cos) * node.halfHeight;
    const isWithinX = centerX - halfWidth >= min.x && centerX + halfWidth <= max.x;
    if (isWithinX && centerY - halfHeight >= min.y && centerY + halfHeight <= max.y) return;
    if (node.piece >= 0) return includePiece(geometry.piece(node.piece));
    for (const child of [node.left, node.right]) includeNode(child, node);
  };
  if (geometry.pieceCount === 0) include(new Float64Array(2), 0);
  else if (geometry instanceof Pieces && cos * sin === 0) include(geometry.aabb, 0);
  else if (geometry.pieceCount === 1) includePiece(geometry.piece(0));
  else includeNode(0, new BvhNode());
  return { min, max };
}
