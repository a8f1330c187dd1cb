import { badArgument, badNumber } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Rotation, Vector } from './vector.js';

/** A quaternion whose squared length is this near to 1 is kept as it is, so that reading and setting it is lossless. */
const UNIT_SLACK = 8 * ROUNDOFF;
/** No quaternion of doubles is exactly a quarter turn. Matrix entries below this are what its rounding left. */
const RESIDUE = 8 * ROUNDOFF;

/** A world's table of poses, with a row for each slot. */
export interface PoseRows {
  read(slot: number, out: Pose): Pose;
  /** Writes the position alone. */
  readPosition(slot: number, out: Pose): Pose;
  setPosition(slot: number, x: number, y: number, z: number): void;
  setRotation(slot: number, from: Pose): void;
}

/**
 * Where a shape is. A local point p lies at x = xx * p.x + xy * p.y + xz * p.z + x and so on, rounded in that order.
 */
export class Pose {
  x = NaN;
  y = NaN;
  z = NaN;
  /** Bit 0, 1 or 2 is set if a local axis lies exactly along the world's x, y or z. */
  alignment = 7;
  qx = NaN;
  qy = NaN;
  qz = NaN;
  qw = NaN;
  xx = NaN;
  xy = NaN;
  xz = NaN;
  yx = NaN;
  yy = NaN;
  yz = NaN;
  zx = NaN;
  zy = NaN;
  zz = NaN;

  constructor() {
    this.x = this.y = this.z = this.qx = this.qy = this.qz = 0;
    this.xy = this.xz = this.yx = this.yz = this.zx = this.zy = 0;
    this.xx = this.yy = this.zz = this.qw = 1;
  }

  /** Checks and takes a quaternion. `call` and `name` are for the message. */
  setRotation(call: string, name: string, rotation: Rotation): this {
    if (typeof rotation !== 'object' || rotation === null) throw badRotation(call, name, rotation);
    const x = 'x' in rotation ? rotation.x : rotation[0];
    const y = 'x' in rotation ? rotation.y : rotation[1];
    const z = 'x' in rotation ? rotation.z : rotation[2];
    const w = 'x' in rotation ? rotation.w : rotation[3];
    const isNumeric = typeof x === 'number' && typeof y === 'number' && typeof z === 'number' && typeof w === 'number';
    const size = isNumeric ? Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(w) : NaN;
    if (!(size > 0 && size < Infinity) && !(size > 0 && [x, y, z, w].every(Number.isFinite)))
      throw badRotation(call, name, rotation);
    this.qx = x;
    this.qy = y;
    this.qz = z;
    this.qw = w;
    this.turn();
    return this;
  }

  /** Call after changing the quaternion. It takes no argument, because doubles would be boxed on the way in. */
  turn(): void {
    const { qx, qy, qz, qw } = this;
    const squared = qx * qx + qy * qy + qz * qz + qw * qw;
    if (Math.abs(squared - 1) > UNIT_SLACK) return this.normalize();
    const scale = 2 / squared;
    const x = scale * qx;
    const y = scale * qy;
    const z = scale * qz;
    const xx = 1 - (y * qy + z * qz);
    const xy = x * qy - z * qw;
    const xz = x * qz + y * qw;
    this.xx = xx;
    this.xy = xy;
    this.xz = xz;
    this.yx = x * qy + z * qw;
    this.yy = 1 - (x * qx + z * qz);
    this.yz = y * qz - x * qw;
    this.zx = x * qz - y * qw;
    this.zy = y * qz + x * qw;
    this.zz = 1 - (x * qx + y * qy);
    this.alignment = 0;
    if (Math.abs(xx * xy * xz) <= RESIDUE) this.snap();
  }

  copy(other: Pose): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.xx = other.xx;
    this.xy = other.xy;
    this.xz = other.xz;
    this.yx = other.yx;
    this.yy = other.yy;
    this.yz = other.yz;
    this.zx = other.zx;
    this.zy = other.zy;
    this.zz = other.zz;
    this.alignment = other.alignment;
    this.qx = other.qx;
    this.qy = other.qy;
    this.qz = other.qz;
    this.qw = other.qw;
    return this;
  }

  /** Becomes `pose` as seen from `frame`. The quaternion and the alignment are not kept up. */
  setRelative(frame: Pose, pose: Pose): void {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = frame;
    this.xx = xx * pose.xx + yx * pose.yx + zx * pose.zx;
    this.xy = xx * pose.xy + yx * pose.yy + zx * pose.zy;
    this.xz = xx * pose.xz + yx * pose.yz + zx * pose.zz;
    this.yx = xy * pose.xx + yy * pose.yx + zy * pose.zx;
    this.yy = xy * pose.xy + yy * pose.yy + zy * pose.zy;
    this.yz = xy * pose.xz + yy * pose.yz + zy * pose.zz;
    this.zx = xz * pose.xx + yz * pose.yx + zz * pose.zx;
    this.zy = xz * pose.xy + yz * pose.yy + zz * pose.zy;
    this.zz = xz * pose.xz + yz * pose.yz + zz * pose.zz;
    const x = pose.x - frame.x;
    const y = pose.y - frame.y;
    const z = pose.z - frame.z;
    this.x = xx * x + yx * y + zx * z;
    this.y = xy * x + yy * y + zy * z;
    this.z = xz * x + yz * y + zz * z;
  }

  /** Turns its z axis along a unit vector (Duff and others, 2017). The quaternion and the alignment are not kept up. */
  faceAlong({ x, y, z }: Vector): this {
    const sign = z < 0 ? -1 : 1;
    const scale = -1 / (sign + z);
    this.xx = 1 + sign * x * x * scale;
    this.yx = sign * x * y * scale;
    this.zx = -sign * x;
    this.xy = x * y * scale;
    this.yy = sign + y * y * scale;
    this.zy = -y;
    this.xz = x;
    this.yz = y;
    this.zz = z;
    return this;
  }

  /** Writes local points (x, y, z, x...) to `to` from index `at`, in world space. Exact verdicts hold for these. */
  place(points: Float64Array, to: Float64Array, at: number): void {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = this;
    for (let i = 0; i < points.length; i += 3) {
      const x = points[i];
      const y = points[i + 1];
      const z = points[i + 2];
      to[at + i] = xx * x + xy * y + xz * z + this.x;
      to[at + i + 1] = yx * x + yy * y + yz * z + this.y;
      to[at + i + 2] = zx * x + zy * y + zz * z + this.z;
    }
  }

  /** Turns a local direction into the world's, in place. */
  rotate(vector: Vector): Vector {
    const { x, y, z } = vector;
    vector.x = this.xx * x + this.xy * y + this.xz * z;
    vector.y = this.yx * x + this.yy * y + this.yz * z;
    vector.z = this.zx * x + this.zy * y + this.zz * z;
    return vector;
  }

  unrotate(vector: Vector): Vector {
    const { x, y, z } = vector;
    vector.x = this.xx * x + this.yx * y + this.zx * z;
    vector.y = this.xy * x + this.yy * y + this.zy * z;
    vector.z = this.xz * x + this.yz * y + this.zz * z;
    return vector;
  }

  /** Places a local point, in place, to the same bits as `place`. */
  toWorld(point: Vector): Vector {
    this.rotate(point);
    point.x += this.x;
    point.y += this.y;
    point.z += this.z;
    return point;
  }

  toLocal(point: Vector): Vector {
    point.x -= this.x;
    point.y -= this.y;
    point.z -= this.z;
    return this.unrotate(point);
  }

  private normalize(): void {
    const { qx, qy, qz, qw } = this;
    const squared = qx * qx + qy * qy + qz * qz + qw * qw;
    const isInRange = squared > 1e-280 && squared < 1e280;
    const length = isInRange ? Math.sqrt(squared) : Math.max(Math.abs(qx), Math.abs(qy), Math.abs(qz), Math.abs(qw));
    this.qx = qx / length;
    this.qy = qy / length;
    this.qz = qz / length;
    this.qw = qw / length;
    this.turn();
  }

  /** Makes quarter turns exact, and so too the axis of a turn about x, y or z. */
  private snap(): void {
    if (Math.abs(this.xx) <= RESIDUE) this.xx = 0;
    if (Math.abs(this.xy) <= RESIDUE) this.xy = 0;
    if (Math.abs(this.xz) <= RESIDUE) this.xz = 0;
    if (Math.abs(this.yx) <= RESIDUE) this.yx = 0;
    if (Math.abs(this.yy) <= RESIDUE) this.yy = 0;
    if (Math.abs(this.yz) <= RESIDUE) this.yz = 0;
    if (Math.abs(this.zx) <= RESIDUE) this.zx = 0;
    if (Math.abs(this.zy) <= RESIDUE) this.zy = 0;
    if (Math.abs(this.zz) <= RESIDUE) this.zz = 0;
    if (+(this.xx === 0) + +(this.xy === 0) + +(this.xz === 0) === 2) {
      this.xx = Math.sign(this.xx);
      this.xy = Math.sign(this.xy);
      this.xz = Math.sign(this.xz);
      this.alignment |= 1;
    }
    if (+(this.yx === 0) + +(this.yy === 0) + +(this.yz === 0) === 2) {
      this.yx = Math.sign(this.yx);
      this.yy = Math.sign(this.yy);
      this.yz = Math.sign(this.yz);
      this.alignment |= 2;
    }
    if (+(this.zx === 0) + +(this.zy === 0) + +(this.zz === 0) === 2) {
      this.zx = Math.sign(this.zx);
      this.zy = Math.sign(this.zy);
      this.zz = Math.sign(this.zz);
      this.alignment |= 4;
    }
  }
}

function badRotation(call: string, name: string, rotation: Rotation): OneshadowError {
  const wanted = 'a quaternion, {x, y, z, w} or [x, y, z, w]';
  if (typeof rotation !== 'object' || rotation === null) return badArgument(call, name, rotation, wanted);
  const values = [...'xyzw'].map((key, i): unknown => Reflect.get(rotation, 'x' in rotation ? key : i));
  const bad = values.findIndex((value) => !Number.isFinite(value));
  if (bad < 0) {
    return new OneshadowError('out-of-range', `${call}: ${name} is (0, 0, 0, 0). For no turn, pass (0, 0, 0, 1).`);
  }
  const place = `${name}.${'xyzw'[bad]}`;
  return values[bad] === undefined ? badArgument(call, place, undefined, wanted) : badNumber(call, place, values[bad]);
}
