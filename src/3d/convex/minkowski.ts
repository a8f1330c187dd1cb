// The Minkowski difference A - B of two cores: the moves of `b` that make them meet. It is seen in the frame of `a`.
import { ROUNDOFF } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Curve } from '../shapes/curve.js';
import { unitNormal } from '../shapes/normal.js';
import { copy, Scratch, store, type Vector } from '../math/vector.js';

/** A vertex is six numbers: a point of the difference, then the point of `a` that it came from. */
export const VERTEX = 6;
export const MOST_VERTICES = 512;

/** Below this squared sine between two edges, their plain cross product is off by more than a tenth of `noise`. */
const SLIVER = 1e-5;
/** Heights within this fraction of the shapes' size are equal to the iterations. */
const SIZE_NOISE = 1e-12;
const REACH_NOISE = 8 * ROUNDOFF;

export class MinkowskiDifference {
  /** The pose of `b` in the frame of `a`. */
  readonly pose = new Pose();
  a!: Convex;
  b!: Convex;
  /** The support points that GJK and EPA have found. Each is named by the index of its x. */
  readonly vertices = new Float64Array(VERTEX * MOST_VERTICES);
  /** The unit direction that `support` looks along, and how far the difference reaches that way. */
  readonly direction = new Scratch();
  height = NaN;
  /** Progress by less than this is none. */
  noise = NaN;
  /** Where each core's support points are read: among its corners, or for a curve in `curvePoint`. */
  private pointsA!: Float64Array;
  private pointsB!: Float64Array;
  private readonly curvePoint = new Float64Array(3);
  private readonly found = new Scratch();
  private readonly probe = new Scratch();

  load(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    this.pose.setRelative(poseA, poseB);
    this.a = a;
    this.b = b;
    this.pointsA = a.curve === null ? a.points : this.curvePoint;
    this.pointsB = b.curve === null ? b.points : this.curvePoint;
    const reach =
      a.reach + b.reach + Math.abs(poseB.x - poseA.x) + Math.abs(poseB.y - poseA.y) + Math.abs(poseB.z - poseA.z);
    this.noise = SIZE_NOISE * (a.outerRadius - a.radius + (b.outerRadius - b.radius)) + REACH_NOISE * reach;
  }

  /** Writes the support point along `direction` to `vertices`, and sets `height`. */
  support(at: number): void {
    const { a, b, pointsA, pointsB, pose, direction, probe, vertices } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pose;
    const { x, y, z } = direction;
    probe.x = -(xx * x + yx * y + zx * z);
    probe.y = -(xy * x + yy * y + zy * z);
    probe.z = -(xz * x + yz * y + zz * z);
    const cornerA = a.curve === null ? a.farthestCorner(direction) : this.onCurve(a.curve, direction);
    const ax = pointsA[cornerA];
    const ay = pointsA[cornerA + 1];
    const az = pointsA[cornerA + 2];
    const cornerB = b.curve === null ? b.farthestCorner(probe) : this.onCurve(b.curve, probe);
    const bx = pointsB[cornerB];
    const by = pointsB[cornerB + 1];
    const bz = pointsB[cornerB + 2];
    const wx = ax - (xx * bx + xy * by + xz * bz + pose.x);
    const wy = ay - (yx * bx + yy * by + yz * bz + pose.y);
    const wz = az - (zx * bx + zy * by + zz * bz + pose.z);
    vertices[at] = wx;
    vertices[at + 1] = wy;
    vertices[at + 2] = wz;
    vertices[at + 3] = ax;
    vertices[at + 4] = ay;
    vertices[at + 5] = az;
    this.height = wx * x + wy * y + wz * z;
  }

  /** Points `direction` from the centre of `a` to that of `b`, at any length. */
  aimAtCenters(): void {
    const { a, b, direction, pose } = this;
    direction.x = pose.xx * b.centerX + pose.xy * b.centerY + pose.xz * b.centerZ + pose.x - a.centerX;
    direction.y = pose.yx * b.centerX + pose.yy * b.centerY + pose.yz * b.centerZ + pose.y - a.centerY;
    direction.z = pose.zx * b.centerX + pose.zy * b.centerY + pose.zz * b.centerZ + pose.z - a.centerZ;
  }

  private onCurve(curve: Curve, direction: Vector): number {
    curve.farthest(copy(this.found, direction));
    store(this.curvePoint, 0, this.found);
    return 0;
  }
}

/**
 * A normal, of any length, of the triangle of three vertices, that is accurate for slivers too. False if it has none.
 */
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
