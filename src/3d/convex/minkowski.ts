// The Minkowski difference A - B of two cores: the moves of `b` that make them meet. It is seen in the frame of `a`.
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { unitNormal } from '../shapes/normal.js';
import { Scratch, type Vector } from '../math/vector.js';

/** A vertex is six numbers: a point of the difference, then the point of `a` that it came from. */
export const VERTEX = 6;
export const MOST_VERTICES = 512;

/** Below this squared sine between two edges, their plain cross product is off by more than a tenth of `noise`. */
const SLIVER = 1e-5;
/** Heights within this fraction of the shapes' size are equal to the iterations. */
const SIZE_NOISE = 1e-12;
const REACH_NOISE = 8 * ROUNDOFF;

export class MinkowskiDifference {
  // The rotation and the origin of `b`.
  xx = NaN;
  xy = NaN;
  xz = NaN;
  yx = NaN;
  yy = NaN;
  yz = NaN;
  zx = NaN;
  zy = NaN;
  zz = NaN;
  x = NaN;
  y = NaN;
  z = NaN;
  a!: Convex;
  b!: Convex;
  /** The support points that GJK and EPA have found. Each is named by the index of its x. */
  readonly vertices = new Float64Array(VERTEX * MOST_VERTICES);
  /** The unit direction that `support` looks along, and how far the difference reaches that way. */
  readonly direction = new Scratch();
  height = NaN;
  /** Progress by less than this is none. */
  noise = NaN;
  private readonly probe = new Scratch();

  load(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = poseA;
    this.xx = xx * poseB.xx + yx * poseB.yx + zx * poseB.zx;
    this.xy = xx * poseB.xy + yx * poseB.yy + zx * poseB.zy;
    this.xz = xx * poseB.xz + yx * poseB.yz + zx * poseB.zz;
    this.yx = xy * poseB.xx + yy * poseB.yx + zy * poseB.zx;
    this.yy = xy * poseB.xy + yy * poseB.yy + zy * poseB.zy;
    this.yz = xy * poseB.xz + yy * poseB.yz + zy * poseB.zz;
    this.zx = xz * poseB.xx + yz * poseB.yx + zz * poseB.zx;
    this.zy = xz * poseB.xy + yz * poseB.yy + zz * poseB.zy;
    this.zz = xz * poseB.xz + yz * poseB.yz + zz * poseB.zz;
    const x = poseB.x - poseA.x;
    const y = poseB.y - poseA.y;
    const z = poseB.z - poseA.z;
    this.x = xx * x + yx * y + zx * z;
    this.y = xy * x + yy * y + zy * z;
    this.z = xz * x + yz * y + zz * z;
    this.a = a;
    this.b = b;
    const reach = a.reach + b.reach + Math.abs(x) + Math.abs(y) + Math.abs(z);
    this.noise = SIZE_NOISE * (a.outerRadius - a.radius + (b.outerRadius - b.radius)) + REACH_NOISE * reach;
  }

  /** Writes the support point along `direction` to `vertices`, and sets `height`. */
  support(at: number): void {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, probe, vertices } = this;
    const { x, y, z } = this.direction;
    probe.x = x;
    probe.y = y;
    probe.z = z;
    this.a.farthest(probe);
    const ax = probe.x;
    const ay = probe.y;
    const az = probe.z;
    probe.x = -(xx * x + yx * y + zx * z);
    probe.y = -(xy * x + yy * y + zy * z);
    probe.z = -(xz * x + yz * y + zz * z);
    this.b.farthest(probe);
    const wx = ax - (xx * probe.x + xy * probe.y + xz * probe.z + this.x);
    const wy = ay - (yx * probe.x + yy * probe.y + yz * probe.z + this.y);
    const wz = az - (zx * probe.x + zy * probe.y + zz * probe.z + this.z);
    vertices[at] = wx;
    vertices[at + 1] = wy;
    vertices[at + 2] = wz;
    vertices[at + 3] = ax;
    vertices[at + 4] = ay;
    vertices[at + 5] = az;
    this.height = wx * x + wy * y + wz * z;
  }

  /** Turns a direction from the frame of `b` into that of `a`, in place. */
  rotate(vector: Vector): Vector {
    const { x, y, z } = vector;
    vector.x = this.xx * x + this.xy * y + this.xz * z;
    vector.y = this.yx * x + this.yy * y + this.yz * z;
    vector.z = this.zx * x + this.zy * y + this.zz * z;
    return vector;
  }

  /** Points `direction` from the centre of `a` to that of `b`, at any length. */
  aimAtCenters(): void {
    const { a, b, direction } = this;
    direction.x = this.xx * b.centerX + this.xy * b.centerY + this.xz * b.centerZ + this.x - a.centerX;
    direction.y = this.yx * b.centerX + this.yy * b.centerY + this.yz * b.centerZ + this.y - a.centerY;
    direction.z = this.zx * b.centerX + this.zy * b.centerY + this.zz * b.centerZ + this.z - a.centerZ;
  }
}

/** A normal, of any length, of the triangle of three vertices, that is accurate for slivers too. False if it has none. */
export function normalOf(to: Vector, points: Float64Array, p: number, q: number, r: number): boolean {
  const ux = points[q] - points[p];
  const uy = points[q + 1] - points[p + 1];
  const uz = points[q + 2] - points[p + 2];
  const vx = points[r] - points[p];
  const vy = points[r + 1] - points[p + 1];
  const vz = points[r + 2] - points[p + 2];
  const x = (to.x = uy * vz - uz * vy);
  const y = (to.y = uz * vx - ux * vz);
  const z = (to.z = ux * vy - uy * vx);
  const along = ux * vx + uy * vy + uz * vz;
  return x * x + y * y + z * z > SLIVER * along * along || unitNormal(to, points, p, q, p, r);
}
