// The support mapping of a convex core.
import type { Vector } from '../math/vector.js';
import type { Convex } from './convex.js';
import { roughPhase } from './support-table.js';

/** The corner that lies farthest along a local direction. */
export function supportCorner({ faces, count, table }: Convex, direction: Vector): number {
  const { x, y } = direction;
  let corner = table.edgeAt(roughPhase(x, y));
  // Hill climbing by normals, which stay accurate where corners are too close for their heights to differ.
  let steps = 0;
  for (; steps < count && faces[4 * corner] * y > faces[4 * corner + 1] * x; steps++) {
    corner = corner + 1 === count ? 0 : corner + 1;
  }
  if (steps > 0) return corner;
  for (; steps < count; steps++) {
    const before = (corner === 0 ? count : corner) - 1;
    if (!(faces[4 * before] * y < faces[4 * before + 1] * x)) break;
    corner = before;
  }
  return corner;
}

/** Replaces a local direction by the core's farthest point along it. */
export function toSupportPoint(convex: Convex, vector: Vector): void {
  const { points, count, support } = convex;
  if (support !== null) return support(vector);
  let best = 0;
  if (count > 8) best = supportCorner(convex, vector);
  else {
    let greatest = -Infinity;
    for (let i = 0; i < count; i++) {
      const height = points[2 * i] * vector.x + points[2 * i + 1] * vector.y;
      if (height > greatest) {
        greatest = height;
        best = i;
      }
    }
  }
  vector.x = points[2 * best];
  vector.y = points[2 * best + 1];
}
