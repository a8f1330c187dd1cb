import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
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
  private readonly axis = new Scratch();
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
    const { corners, axis, convex } = this;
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
    const ux = corners[3] - corners[0];
    const uy = corners[4] - corners[1];
    const uz = corners[5] - corners[2];
    const vx = corners[6] - corners[0];
    const vy = corners[7] - corners[1];
    const vz = corners[8] - corners[2];
    const normalX = (axis.x = uy * vz - uz * vy);
    const normalY = (axis.y = uz * vx - ux * vz);
    const normalZ = (axis.z = ux * vy - uy * vx);
    if (this.separates()) return false;
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const x = corners[to] - corners[from];
      const y = corners[to + 1] - corners[from + 1];
      const z = corners[to + 2] - corners[from + 2];
      axis.x = y * normalZ - z * normalY;
      axis.y = z * normalX - x * normalZ;
      axis.z = x * normalY - y * normalX;
      if (this.separates()) return false;
      axis.x = +(to === 0);
      axis.y = +(to === 3);
      axis.z = +(to === 6);
      if (this.separates()) return false;
    }
    return true;
  }

  /** Narrows the span by `axis`, which may have any length, and says whether none is left. */
  private separates(): boolean {
    const { corners, motion, convex } = this;
    const { x, y, z } = this.axis;
    const squared = x * x + y * y + z * z;
    if (squared < 1e-280) return false;
    const first = x * corners[0] + y * corners[1] + z * corners[2];
    const second = x * corners[3] + y * corners[4] + z * corners[5];
    const third = x * corners[6] + y * corners[7] + z * corners[8];
    const radius =
      Math.abs(x) * (convex.halfWidth - convex.radius) +
      Math.abs(y) * (convex.halfHeight - convex.radius) +
      Math.abs(z) * (convex.halfDepth - convex.radius) +
      this.radius * Math.sqrt(squared);
    const low = Math.min(first, second, third) - radius;
    const high = Math.max(first, second, third) + radius;
    const speed = x * motion.x + y * motion.y + z * motion.z;
    if (speed === 0) return low > 0 || high < 0;
    this.enter = Math.max(this.enter, (speed > 0 ? low : high) / speed);
    this.leave = Math.min(this.leave, (speed > 0 ? high : low) / speed);
    return this.enter > this.leave;
  }
}
