import { PoseTable } from '../../world/pose-table.js';
import { Pose, type PoseRows } from '../math/pose.js';

/** The layout of a `Proxy` in kernel/pairs.ts, in doubles. The shape and the alignment share the first. */
const POSITION = 1;
const MATRIX = 4;
const QUATERNION = 13;
const STRIDE = 17;

/** @internal */
export class PoseTable3D extends PoseTable implements PoseRows {
  readonly rowBytes = 8 * STRIDE;

  setPosition(slot: number, x: number, y: number, z: number): void {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    f64[at + POSITION] = x;
    f64[at + POSITION + 1] = y;
    f64[at + POSITION + 2] = z;
  }

  setRotation(slot: number, from: Pose): void {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    f64[at + QUATERNION] = from.qx;
    f64[at + QUATERNION + 1] = from.qy;
    f64[at + QUATERNION + 2] = from.qz;
    f64[at + QUATERNION + 3] = from.qw;
    this.writeMatrix(slot, from);
  }

  write(slot: number, pose: Pose): void {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    f64[at + POSITION] = pose.x;
    f64[at + POSITION + 1] = pose.y;
    f64[at + POSITION + 2] = pose.z;
    this.writeMatrix(slot, pose);
  }

  pack(slot: number, pose: Pose): void {
    this.setPosition(slot, pose.x, pose.y, pose.z);
    this.setRotation(slot, pose);
  }

  readPosition(slot: number, out: Pose): Pose {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    out.x = f64[at + POSITION];
    out.y = f64[at + POSITION + 1];
    out.z = f64[at + POSITION + 2];
    return out;
  }

  read(slot: number, out = new Pose()): Pose {
    const { f64, i32 } = this;
    const at = Math.imul(STRIDE, slot);
    out.alignment = i32[(at << 1) | 1];
    out.xx = f64[at + MATRIX];
    out.xy = f64[at + MATRIX + 1];
    out.xz = f64[at + MATRIX + 2];
    out.yx = f64[at + MATRIX + 3];
    out.yy = f64[at + MATRIX + 4];
    out.yz = f64[at + MATRIX + 5];
    out.zx = f64[at + MATRIX + 6];
    out.zy = f64[at + MATRIX + 7];
    out.zz = f64[at + MATRIX + 8];
    out.qx = f64[at + QUATERNION];
    out.qy = f64[at + QUATERNION + 1];
    out.qz = f64[at + QUATERNION + 2];
    out.qw = f64[at + QUATERNION + 3];
    return this.readPosition(slot, out);
  }

  private writeMatrix(slot: number, from: Pose): void {
    const { f64, i32 } = this;
    const at = Math.imul(STRIDE, slot);
    i32[(at << 1) | 1] = from.alignment;
    f64[at + MATRIX] = from.xx;
    f64[at + MATRIX + 1] = from.xy;
    f64[at + MATRIX + 2] = from.xz;
    f64[at + MATRIX + 3] = from.yx;
    f64[at + MATRIX + 4] = from.yy;
    f64[at + MATRIX + 5] = from.yz;
    f64[at + MATRIX + 6] = from.zx;
    f64[at + MATRIX + 7] = from.zy;
    f64[at + MATRIX + 8] = from.zz;
  }
}
