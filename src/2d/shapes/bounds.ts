import type { Pose } from '../pose.js';
import { type Bounds, Scratch } from '../vector.js';
import type { Convex } from './convex.js';
import type { Geometry } from './geometry.js';
import { Pieces } from './pieces.js';

const probe = /* @__PURE__ */ new Scratch();

/** The tight world-space box around a geometry. */
export function boundsOf(geometry: Geometry, pose: Pose): Bounds {
  const bounds = { min: { x: Infinity, y: Infinity }, max: { x: -Infinity, y: -Infinity } };
  const include = (points: Float64Array, from: number, to: number, radius: number): void => {
    for (let i = from; i < to; i += 2) {
      const x = pose.cos * points[i] - pose.sin * points[i + 1] + pose.x;
      const y = pose.sin * points[i] + pose.cos * points[i + 1] + pose.y;
      bounds.min.x = Math.min(bounds.min.x, x - radius) + 0;
      bounds.min.y = Math.min(bounds.min.y, y - radius) + 0;
      bounds.max.x = Math.max(bounds.max.x, x + radius) + 0;
      bounds.max.y = Math.max(bounds.max.y, y + radius) + 0;
    }
  };
  const includePiece = (piece: Convex): void => {
    const points = piece.support ? extremesOf(piece, pose) : piece.outline;
    include(points, 0, points.length, piece.radius);
  };
  if (!(geometry instanceof Pieces)) includePiece(geometry.piece(0));
  else if (pose.cos * pose.sin === 0) include(geometry.box, 0, 4, 0);
  else {
    const { points, starts, radii, supports } = geometry.list;
    for (let i = 0; i < geometry.pieceCount; i++) {
      if (supports.has(i)) includePiece(geometry.piece(i));
      else include(points, starts[i], starts[i + 1], radii[i]);
    }
  }
  return bounds;
}

/** The local points that lie farthest along the world's axes. */
function extremesOf(piece: Convex, { cos, sin }: Pose): Float64Array {
  const points = Float64Array.of(cos, -sin, sin, cos, -cos, sin, -sin, -cos);
  for (let i = 0; i < points.length; i += 2) {
    probe.x = points[i];
    probe.y = points[i + 1];
    piece.farthest(probe);
    points[i] = probe.x;
    points[i + 1] = probe.y;
  }
  return points;
}
