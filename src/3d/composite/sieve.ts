import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import { greater, lesser } from '../mesh/branchless.js';
import type { Mesh } from '../mesh/mesh.js';
import { RelativeFrame } from '../mesh/relative-frame.js';
import type { Convex } from '../shapes/convex.js';

/**
 * A swept separating axis test of a mesh's triangles against the box around a convex piece's core, on the axes of their
 * faces. It spares most pairs the general kernels.
 */
export class TriangleSieve {
  /** How the piece moves in its own frame, the latest time that matters, and how near counts as meeting. */
  readonly motion = new Scratch();
  until = NaN;
  reach = NaN;
  private mesh!: Mesh;
  private convex!: Convex;
  private readonly frame = new RelativeFrame();
  /** The triangle, from the centre of the box. */
  private readonly corners = new Float64Array(9);
  /** The span of time in which no axis so far separates them, and `reach` with the piece's radius. */
  private enter = NaN;
  private leave = NaN;
  private radius = NaN;

  set(mesh: Mesh, meshPose: Pose, convex: Convex, pose: Pose): void {
    this.mesh = mesh;
    this.convex = convex;
    this.frame.set(mesh, meshPose, pose);
  }

  passes(triangle: number): boolean {
    const { corners, motion, convex } = this;
    this.mesh.source.writeTriangle(triangle, corners, 0);
    this.frame.apply(corners, 0, 9);
    for (let at = 0; at < 9; at += 3) {
      corners[at] -= convex.centerX;
      corners[at + 1] -= convex.centerY;
      corners[at + 2] -= convex.centerZ;
    }
    this.radius = this.reach + convex.radius + (convex.curve ? SUPPORT_TOLERANCE * convex.outerRadius : 0);
    this.enter = 0;
    this.leave = this.until;
    for (let k = 0; k < 3; k++) {
      const half =
        (k === 0 ? convex.halfWidth : k === 1 ? convex.halfHeight : convex.halfDepth) - convex.radius + this.radius;
      const low = lesser(lesser(corners[k], corners[3 + k]), corners[6 + k]) - half;
      const high = greater(greater(corners[k], corners[3 + k]), corners[6 + k]) + half;
      if (this.narrow(low, high, k === 0 ? motion.x : k === 1 ? motion.y : motion.z)) return false;
    }
    const ux = corners[3] - corners[0];
    const uy = corners[4] - corners[1];
    const uz = corners[5] - corners[2];
    const vx = corners[6] - corners[0];
    const vy = corners[7] - corners[1];
    const vz = corners[8] - corners[2];
    const normalX = uy * vz - uz * vy;
    const normalY = uz * vx - ux * vz;
    const normalZ = ux * vy - uy * vx;
    // The triangle's normal, then the direction across each edge. They may have any length.
    for (let from = 6, to = -3; to < 9; from = to < 0 ? 6 : to, to += 3) {
      let x = normalX;
      let y = normalY;
      let z = normalZ;
      if (to >= 0) {
        const edgeX = corners[to] - corners[from];
        const edgeY = corners[to + 1] - corners[from + 1];
        const edgeZ = corners[to + 2] - corners[from + 2];
        x = edgeY * normalZ - edgeZ * normalY;
        y = edgeZ * normalX - edgeX * normalZ;
        z = edgeX * normalY - edgeY * normalX;
      }
      const squared = x * x + y * y + z * z;
      if (squared < 1e-280) continue;
      const first = x * corners[0] + y * corners[1] + z * corners[2];
      const second = x * corners[3] + y * corners[4] + z * corners[5];
      const third = x * corners[6] + y * corners[7] + z * corners[8];
      const half =
        Math.abs(x) * (convex.halfWidth - convex.radius) +
        Math.abs(y) * (convex.halfHeight - convex.radius) +
        Math.abs(z) * (convex.halfDepth - convex.radius) +
        this.radius * Math.sqrt(squared);
      const low = lesser(lesser(first, second), third) - half;
      const high = greater(greater(first, second), third) + half;
      if (this.narrow(low, high, x * motion.x + y * motion.y + z * motion.z)) return false;
    }
    return true;
  }

  /** Narrows the span to when a point that starts at 0 is between two bounds, and says whether none of it is left. */
  private narrow(low: number, high: number, speed: number): boolean {
    if (speed === 0) return low > 0 || high < 0;
    const enter = (speed > 0 ? low : high) / speed;
    const leave = (speed > 0 ? high : low) / speed;
    if (enter > this.enter) this.enter = enter;
    if (leave < this.leave) this.leave = leave;
    return this.enter > this.leave;
  }
}
