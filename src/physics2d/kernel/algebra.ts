// Vectors and rotations in the plane. src/physics3d has the same names, and src/dynamics is written against either.
// The first parameter is the result, and may be one of the inputs.
import { sinCos, type SinCos } from '../../dynamics/kernel/trig.js';
import { addressOf, at, local, max, min, type Struct } from '../../wide/kernel/dialect.js';

export const DIMENSION = 2;
/** In a manifold. */
export const MAX_POINTS = 2;
/** A rotation follows from this many of its first numbers. */
export const ROTATION_NUMBERS = 1;

export interface Vector extends Struct {
  x: number;
  y: number;
}

/** An angular velocity, a torque or a small turn. */
export interface Spin extends Struct {
  z: number;
}

export interface Rotation extends Struct {
  angle: number;
  cos: number;
  sin: number;
}

/** An inertia tensor, or its inverse. */
export interface Inertia extends Struct {
  zz: number;
}

/** A symmetric matrix on vectors. */
export interface Matrix extends Struct {
  xx: number;
  xy: number;
  yy: number;
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y;
}

/** `a + factor * b`. */
export function add(out: Vector, a: Vector, b: Vector, factor: number): void {
  out.x = a.x + factor * b.x;
  out.y = a.y + factor * b.y;
}

export function scale(out: Vector, vector: Vector, factor: number): void {
  out.x = factor * vector.x;
  out.y = factor * vector.y;
}

export function addToEach(out: Vector, vector: Vector, amount: number): void {
  out.x = vector.x + amount;
  out.y = vector.y + amount;
}

export function lowest(out: Vector, a: Vector, b: Vector): void {
  out.x = min(a.x, b.x);
  out.y = min(a.y, b.y);
}

export function highest(out: Vector, a: Vector, b: Vector): void {
  out.x = max(a.x, b.x);
  out.y = max(a.y, b.y);
}

/** The greatest component of `a - b`. */
export function lead(a: Vector, b: Vector): number {
  return max(a.x - b.x, a.y - b.y);
}

export function dotSpin(a: Spin, b: Spin): number {
  return a.z * b.z;
}

export function addSpin(out: Spin, a: Spin, b: Spin, factor: number): void {
  out.z = a.z + factor * b.z;
}

export function scaleSpin(out: Spin, spin: Spin, factor: number): void {
  out.z = factor * spin.z;
}

export function cross(out: Spin, a: Vector, b: Vector): void {
  out.z = a.x * b.y - a.y * b.x;
}

/** `vector + factor * (spin × arm)`. */
export function addCross(out: Vector, vector: Vector, spin: Spin, arm: Vector, factor: number): void {
  const { x, y } = arm;
  out.x = vector.x - factor * spin.z * y;
  out.y = vector.y + factor * spin.z * x;
}

/** `spin · (arm × direction)`. */
export function triple(spin: Spin, arm: Vector, direction: Vector): number {
  return spin.z * (arm.x * direction.y - arm.y * direction.x);
}

/** `out + factor * inertia * spin`. */
export function addTransformed(out: Spin, inertia: Inertia, spin: Spin, factor: number): void {
  out.z += factor * inertia.zz * spin.z;
}

/** `spin · inertia * spin`. */
export function inertiaAlong(inertia: Inertia, spin: Spin): number {
  return inertia.zz * spin.z * spin.z;
}

export function rotate(out: Vector, rotation: Rotation, vector: Vector): void {
  const { x, y } = vector;
  out.x = rotation.cos * x - rotation.sin * y;
  out.y = rotation.sin * x + rotation.cos * y;
}

export function unrotate(out: Vector, rotation: Rotation, vector: Vector): void {
  const { x, y } = vector;
  out.x = rotation.cos * x + rotation.sin * y;
  out.y = rotation.cos * y - rotation.sin * x;
}

/** The half extents of the AABB of a rotated box. */
export function rotateExtent(out: Vector, rotation: Rotation, extent: Vector): void {
  const { x, y } = extent;
  out.x = Math.abs(rotation.cos) * x + Math.abs(rotation.sin) * y;
  out.y = Math.abs(rotation.sin) * x + Math.abs(rotation.cos) * y;
}

export function rotateInertia(out: Inertia, _rotation: Rotation, inertia: Inertia): void {
  out.zz = inertia.zz;
}

/** Works out the rest of a rotation from its first `ROTATION_NUMBERS`. */
export function completeRotation(rotation: Rotation): void {
  sinCos(at<SinCos>(addressOf(rotation) + 8), rotation.angle);
}

/** Removes what rounding has added up. */
export function normalizeRotation(rotation: Rotation): void {
  completeRotation(rotation);
}

/** `rotation`, and then a turn of `factor * spin`. */
export function turn(out: Rotation, rotation: Rotation, spin: Spin, factor: number): void {
  const angle = factor * spin.z;
  const square = angle * angle;
  const step = local<SinCos>();
  if (square > 0.003) sinCos(step, angle);
  else {
    step.sin = angle * (1 - square * (1 / 6 - square * (1 / 120)));
    step.cos = 1 - square * (0.5 - square * (1 / 24 - square * (1 / 720)));
  }
  const { cos, sin } = rotation;
  out.angle = rotation.angle + angle;
  out.cos = cos * step.cos - sin * step.sin;
  out.sin = sin * step.cos + cos * step.sin;
}

/** `inner`, and then `outer`. */
export function compose(out: Rotation, outer: Rotation, inner: Rotation): void {
  const { cos, sin } = inner;
  out.angle = outer.angle + inner.angle;
  out.cos = outer.cos * cos - outer.sin * sin;
  out.sin = outer.sin * cos + outer.cos * sin;
}

export function setDiagonal(out: Matrix, value: number): void {
  out.xx = value;
  out.xy = 0;
  out.yy = value;
}

/** Adds how the end of an arm speeds up, by turning, under an impulse there. */
export function addLever(out: Matrix, inverseInertia: Inertia, arm: Vector): void {
  out.xx += inverseInertia.zz * arm.y * arm.y;
  out.xy -= inverseInertia.zz * arm.x * arm.y;
  out.yy += inverseInertia.zz * arm.x * arm.x;
}

export function multiply(out: Vector, matrix: Matrix, vector: Vector): void {
  const { x, y } = vector;
  out.x = matrix.xx * x + matrix.xy * y;
  out.y = matrix.xy * x + matrix.yy * y;
}

/** `factor` times the vector that `matrix` takes to `vector`. */
export function divide(out: Vector, matrix: Matrix, vector: Vector, factor: number): void {
  const { x, y } = vector;
  const scale = factor / (matrix.xx * matrix.yy - matrix.xy * matrix.xy);
  out.x = scale * (matrix.yy * x - matrix.xy * y);
  out.y = scale * (matrix.xx * y - matrix.xy * x);
}

export function invertRotation(out: Rotation, rotation: Rotation): void {
  out.angle = -rotation.angle;
  out.cos = rotation.cos;
  out.sin = -rotation.sin;
}

/** Its mean over all axes. */
export function meanInertia(inertia: Inertia): number {
  return inertia.zz;
}

export function setIdentity(out: Rotation): void {
  out.angle = 0;
  out.cos = 1;
  out.sin = 0;
}

/** The square of the angle between two rotations, if it is small. */
export function angleSquared(a: Rotation, b: Rotation): number {
  return (a.angle - b.angle) * (a.angle - b.angle);
}

/** In the plane, every spin is across every axis. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export function spinAcross(spin: Spin, _rotation: Rotation, _axis: Vector): number {
  return Math.abs(spin.z);
}
