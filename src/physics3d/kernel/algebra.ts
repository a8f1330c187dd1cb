// Vectors and rotations in space. src/physics2d has the same names, and src/dynamics is written against either.
// The first parameter is the result, and may be one of the inputs.
import { sinCos, type SinCos } from '../../dynamics/kernel/trig.js';
import { local, max, min, type Struct } from '../../wide/kernel/dialect.js';

export const DIMENSION = 3;
/** In a manifold. */
export const MAX_POINTS = 4;
/** A rotation follows from this many of its first numbers. */
export const ROTATION_NUMBERS = 4;

export interface Vector extends Struct {
  x: number;
  y: number;
  z: number;
}

/** An angular velocity, a torque or a small turn. */
export type Spin = Vector;

/** A unit quaternion, and its matrix. */
export interface Rotation extends Struct {
  x: number;
  y: number;
  z: number;
  w: number;
  xx: number;
  xy: number;
  xz: number;
  yx: number;
  yy: number;
  yz: number;
  zx: number;
  zy: number;
  zz: number;
}

/** A symmetric matrix. */
export interface Matrix extends Struct {
  xx: number;
  xy: number;
  xz: number;
  yy: number;
  yz: number;
  zz: number;
}

/** An inertia tensor, or its inverse. */
export type Inertia = Matrix;

export function set(out: Vector, x: number, y: number, z: number): void {
  out.x = x;
  out.y = y;
  out.z = z;
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** `a + factor * b`. */
export function add(out: Vector, a: Vector, b: Vector, factor: number): void {
  set(out, a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z);
}

export function scale(out: Vector, vector: Vector, factor: number): void {
  set(out, factor * vector.x, factor * vector.y, factor * vector.z);
}

export { add as addSpin, dot as dotSpin, scale as scaleSpin };

export function addToEach(out: Vector, vector: Vector, amount: number): void {
  set(out, vector.x + amount, vector.y + amount, vector.z + amount);
}

export function lowest(out: Vector, a: Vector, b: Vector): void {
  set(out, min(a.x, b.x), min(a.y, b.y), min(a.z, b.z));
}

export function highest(out: Vector, a: Vector, b: Vector): void {
  set(out, max(a.x, b.x), max(a.y, b.y), max(a.z, b.z));
}

/** The greatest component of `a - b`. */
export function lead(a: Vector, b: Vector): number {
  return max(max(a.x - b.x, a.y - b.y), a.z - b.z);
}

export function cross(out: Spin, a: Vector, b: Vector): void {
  set(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** `vector + factor * (spin × arm)`. */
export function addCross(out: Vector, vector: Vector, spin: Spin, arm: Vector, factor: number): void {
  const product = local<Vector>();
  cross(product, spin, arm);
  add(out, vector, product, factor);
}

/** `spin · (arm × direction)`. */
export function triple(spin: Spin, arm: Vector, direction: Vector): number {
  const product = local<Vector>();
  cross(product, arm, direction);
  return dot(spin, product);
}

export function multiply(out: Vector, matrix: Matrix, vector: Vector): void {
  const { x, y, z } = vector;
  const { xx, xy, xz, yy, yz, zz } = matrix;
  set(out, xx * x + xy * y + xz * z, xy * x + yy * y + yz * z, xz * x + yz * y + zz * z);
}

/** `factor` times the vector that `matrix` takes to `vector`. */
export function divide(out: Vector, matrix: Matrix, vector: Vector, factor: number): void {
  const { xx, xy, xz, yy, yz, zz } = matrix;
  const cofactors = local<Matrix>();
  cofactors.xx = yy * zz - yz * yz;
  cofactors.xy = xz * yz - xy * zz;
  cofactors.xz = xy * yz - xz * yy;
  cofactors.yy = xx * zz - xz * xz;
  cofactors.yz = xy * xz - xx * yz;
  cofactors.zz = xx * yy - xy * xy;
  multiply(out, cofactors, vector);
  scale(out, out, factor / (xx * cofactors.xx + xy * cofactors.xy + xz * cofactors.xz));
}

/** `out + factor * inertia * spin`. */
export function addTransformed(out: Spin, inertia: Inertia, spin: Spin, factor: number): void {
  const product = local<Vector>();
  multiply(product, inertia, spin);
  add(out, out, product, factor);
}

/** `spin · inertia * spin`. */
export function inertiaAlong(inertia: Inertia, spin: Spin): number {
  const product = local<Vector>();
  multiply(product, inertia, spin);
  return dot(product, spin);
}

/** About its mean over all axes. A rod's ease of turning about its own length, which no load has a lever on, counts little. */
export function meanInertia(inertia: Inertia): number {
  const { xx, yy, zz } = inertia;
  return xx > 0 ? 3 / (1 / xx + 1 / yy + 1 / zz) : 0;
}

export function rotate(out: Vector, rotation: Rotation, vector: Vector): void {
  const { x, y, z } = vector;
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = rotation;
  set(out, xx * x + xy * y + xz * z, yx * x + yy * y + yz * z, zx * x + zy * y + zz * z);
}

export function unrotate(out: Vector, rotation: Rotation, vector: Vector): void {
  const { x, y, z } = vector;
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = rotation;
  set(out, xx * x + yx * y + zx * z, xy * x + yy * y + zy * z, xz * x + yz * y + zz * z);
}

/** The size of a spin, less its part about an axis of a body that is turned so. A zero axis takes nothing off. */
export function spinAcross(spin: Spin, rotation: Rotation, axis: Vector): number {
  const across = local<Vector>();
  rotate(across, rotation, axis);
  add(across, spin, across, -dot(spin, across));
  return Math.sqrt(dot(across, across));
}

/** The half extents of the AABB of a rotated box. */
export function rotateExtent(out: Vector, rotation: Rotation, extent: Vector): void {
  const { x, y, z } = extent;
  out.x = Math.abs(rotation.xx) * x + Math.abs(rotation.xy) * y + Math.abs(rotation.xz) * z;
  out.y = Math.abs(rotation.yx) * x + Math.abs(rotation.yy) * y + Math.abs(rotation.yz) * z;
  out.z = Math.abs(rotation.zx) * x + Math.abs(rotation.zy) * y + Math.abs(rotation.zz) * z;
}

/** `R I Rᵀ`. */
export function rotateInertia(out: Inertia, rotation: Rotation, inertia: Inertia): void {
  const rowX = local<Vector>();
  const rowY = local<Vector>();
  const rowZ = local<Vector>();
  set(rowX, rotation.xx, rotation.xy, rotation.xz);
  set(rowY, rotation.yx, rotation.yy, rotation.yz);
  set(rowZ, rotation.zx, rotation.zy, rotation.zz);
  transformBetween(out, inertia, rowX, rowY, rowZ);
}

/** The matrix whose entries are `first · matrix * second` for each two of three vectors. */
export function transformBetween(out: Matrix, matrix: Matrix, x: Vector, y: Vector, z: Vector): void {
  const product = local<Vector>();
  multiply(product, matrix, x);
  out.xx = dot(product, x);
  out.xy = dot(product, y);
  out.xz = dot(product, z);
  multiply(product, matrix, y);
  out.yy = dot(product, y);
  out.yz = dot(product, z);
  out.zz = inertiaAlong(matrix, z);
}

/** Works out the rest of a rotation from its first `ROTATION_NUMBERS`. */
export function completeRotation(rotation: Rotation): void {
  const { x, y, z, w } = rotation;
  rotation.xx = 1 - 2 * (y * y + z * z);
  rotation.xy = 2 * (x * y - z * w);
  rotation.xz = 2 * (x * z + y * w);
  rotation.yx = 2 * (x * y + z * w);
  rotation.yy = 1 - 2 * (x * x + z * z);
  rotation.yz = 2 * (y * z - x * w);
  rotation.zx = 2 * (x * z - y * w);
  rotation.zy = 2 * (y * z + x * w);
  rotation.zz = 1 - 2 * (x * x + y * y);
}

function setQuaternion(out: Rotation, x: number, y: number, z: number, w: number): void {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  completeRotation(out);
}

export function setIdentity(out: Rotation): void {
  setQuaternion(out, 0, 0, 0, 1);
}

/** Removes what rounding has added up. A rotation that has not changed keeps its bits. */
export function normalizeRotation(rotation: Rotation): void {
  const { x, y, z, w } = rotation;
  const square = x * x + y * y + z * z + w * w;
  if (Math.abs(square - 1) < 6e-16) return;
  const factor = 1 / Math.sqrt(square);
  setQuaternion(rotation, factor * x, factor * y, factor * z, factor * w);
}

/** `rotation`, and then a turn of `factor * spin`. */
export function turn(out: Rotation, rotation: Rotation, spin: Spin, factor: number): void {
  const half = 0.5 * factor;
  const square = half * half * dot(spin, spin);
  const step = local<Rotation>();
  let sine = half * (1 - square * (1 / 6 - square * (1 / 120)));
  step.w = 1 - square * (0.5 - square * (1 / 24 - square * (1 / 720)));
  if (square > 0.003) {
    const angle = local<SinCos>();
    sinCos(angle, Math.sqrt(square));
    sine = (half * angle.sin) / Math.sqrt(square);
    step.w = angle.cos;
  }
  step.x = sine * spin.x;
  step.y = sine * spin.y;
  step.z = sine * spin.z;
  compose(out, step, rotation);
}

/** `inner`, and then `outer`. */
export function compose(out: Rotation, outer: Rotation, inner: Rotation): void {
  const { x, y, z, w } = outer;
  setQuaternion(
    out,
    w * inner.x + x * inner.w + y * inner.z - z * inner.y,
    w * inner.y + y * inner.w + z * inner.x - x * inner.z,
    w * inner.z + z * inner.w + x * inner.y - y * inner.x,
    w * inner.w - x * inner.x - y * inner.y - z * inner.z,
  );
}

export function invertRotation(out: Rotation, rotation: Rotation): void {
  setQuaternion(out, -rotation.x, -rotation.y, -rotation.z, rotation.w);
}

/** The square of the angle between two rotations, if it is small. */
export function angleSquared(a: Rotation, b: Rotation): number {
  const cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  return 4 * (1 - cosine * cosine);
}

export function setDiagonal(out: Matrix, value: number): void {
  out.xx = value;
  out.xy = 0;
  out.xz = 0;
  out.yy = value;
  out.yz = 0;
  out.zz = value;
}

/** Adds how the end of an arm speeds up, by turning, under an impulse there. */
export function addLever(out: Matrix, inverseInertia: Inertia, arm: Vector): void {
  const { x, y, z } = arm;
  const { xx, xy, xz, yy, yz, zz } = inverseInertia;
  out.xx += zz * y * y + yy * z * z - 2 * yz * y * z;
  out.yy += xx * z * z + zz * x * x - 2 * xz * x * z;
  out.zz += yy * x * x + xx * y * y - 2 * xy * x * y;
  out.xy += z * (xz * y + yz * x - xy * z) - zz * x * y;
  out.xz += y * (xy * z + yz * x - xz * y) - yy * x * z;
  out.yz += x * (xy * z + xz * y - yz * x) - xx * y * z;
}

/** Two unit vectors that make a right-handed frame with a unit normal (Duff et al., "Building an orthonormal basis, revisited"). */
export function findTangents(first: Vector, second: Vector, normal: Vector): void {
  const { x, y, z } = normal;
  const sign: number = z < 0 ? -1 : 1;
  const factor = -1 / (sign + z);
  set(first, 1 + sign * x * x * factor, sign * x * y * factor, -sign * x);
  set(second, x * y * factor, sign + y * y * factor, -y);
}
