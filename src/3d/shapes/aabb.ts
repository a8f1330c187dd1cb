import type { Pose } from '../math/pose.js';
import type { Bounds } from '../math/vector.js';

/** Grows world-space bounds to hold local points, each with a ball of `radius` about it. */
export function extendByPoints({ min, max }: Bounds, pose: Pose, points: ArrayLike<number>, radius = 0): void {
  for (let i = 0; i < points.length; i += 3) {
    const x = pose.xx * points[i] + pose.xy * points[i + 1] + pose.xz * points[i + 2] + pose.x;
    const y = pose.yx * points[i] + pose.yy * points[i + 1] + pose.yz * points[i + 2] + pose.y;
    const z = pose.zx * points[i] + pose.zy * points[i + 1] + pose.zz * points[i + 2] + pose.z;
    min.x = Math.min(min.x, x - radius) + 0;
    min.y = Math.min(min.y, y - radius) + 0;
    min.z = Math.min(min.z, z - radius) + 0;
    max.x = Math.max(max.x, x + radius) + 0;
    max.y = Math.max(max.y, y + radius) + 0;
    max.z = Math.max(max.z, z + radius) + 0;
  }
}
