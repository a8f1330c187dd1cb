import type { Pose } from '../math/pose.js';
import type { Bounds } from '../math/vector.js';
import type { Convex } from './convex.js';
import { BvhNode } from './extent.js';
import type { Geometry } from './geometry.js';
import { Pieces } from './pieces.js';

/** The tight world-space AABB of a geometry whose pieces are numbered densely. */
export function boundsOf(geometry: Geometry, pose: Pose): Bounds {
  const bounds = emptyBounds();
  if (geometry instanceof Pieces && pose.cos * pose.sin === 0) include(geometry.aabb, 0, pose, bounds);
  else if (geometry instanceof Pieces && !geometry.isRound && geometry.list.supports.size === 0)
    include(geometry.list.points, 0, pose, bounds);
  else for (let i = 0; i < geometry.pieceCount; i++) includePiece(geometry.piece(i), pose, bounds);
  return bounds;
}

/** `boundsOf` for any geometry, by branch and bound on its hierarchy. One with no pieces has just its position. */
export function searchBounds(geometry: Geometry, pose: Pose): Bounds {
  const { x, y, cos, sin } = pose;
  const bounds = emptyBounds();
  const { min, max } = bounds;
  const node = new BvhNode();
  if (geometry.pieceCount === 0) include(new Float64Array(2), 0, pose, bounds);
  for (const waiting = geometry.pieceCount > 0 ? [0] : []; waiting.length > 0;) {
    geometry.readNode(waiting.pop() as number, node);
    const [centerX, centerY] = [cos * node.x - sin * node.y + x, sin * node.x + cos * node.y + y];
    const halfWidth = Math.abs(cos) * node.halfWidth + Math.abs(sin) * node.halfHeight;
    const halfHeight = Math.abs(sin) * node.halfWidth + Math.abs(cos) * node.halfHeight;
    const isWithinX = centerX - halfWidth >= min.x && centerX + halfWidth <= max.x;
    if (isWithinX && centerY - halfHeight >= min.y && centerY + halfHeight <= max.y) continue;
    if (node.piece >= 0) includePiece(geometry.piece(node.piece), pose, bounds);
    else waiting.push(node.left, node.right);
  }
  return bounds;
}

function emptyBounds(): Bounds {
  return { min: { x: Infinity, y: Infinity }, max: { x: -Infinity, y: -Infinity } };
}

function includePiece(piece: Convex, pose: Pose, out: Bounds): void {
  include(piece.extremes(pose), piece.radius, pose, out);
}

function include(points: Float64Array, radius: number, pose: Pose, { min, max }: Bounds): void {
  for (let i = 0; i < points.length; i += 2) {
    const x = pose.cos * points[i] - pose.sin * points[i + 1] + pose.x;
    const y = pose.sin * points[i] + pose.cos * points[i + 1] + pose.y;
    min.x = Math.min(min.x, x - radius) + 0;
    min.y = Math.min(min.y, y - radius) + 0;
    max.x = Math.max(max.x, x + radius) + 0;
    max.y = Math.max(max.y, y + radius) + 0;
  }
}
