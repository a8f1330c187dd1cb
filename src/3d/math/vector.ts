import { badArgument, badNumber, isCoordinate } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';

/** A point or direction in a result. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A point or direction as an argument: `{x, y, z}` or `[x, y, z]`. */
export type Point = Readonly<Vector> | readonly number[];

/** A rotation in a result: a quaternion of length 1. */
export interface Quaternion extends Vector {
  w: number;
}

/** A rotation as an argument: a quaternion of any length but zero, as `{x, y, z, w}` or `[x, y, z, w]`. */
export type Rotation = Readonly<Quaternion> | readonly number[];

export interface Bounds {
  min: Vector;
  max: Vector;
}

/** A vector that the library reuses. Its own class keeps its fields unboxed, whatever callers store in theirs. */
export class Scratch implements Vector {
  x = NaN;
  y = NaN;
  z = NaN;
}

/** Checks a point and copies it into `to`. `call`, `name` and `index` are for the message. */
export function readPoint(call: string, name: string, point: Point, to: Vector, index = -1): Vector {
  if (typeof point === 'object' && point !== null) {
    const x = 'x' in point ? point.x : point[0];
    const y = 'x' in point ? point.y : point[1];
    const z = 'x' in point ? point.z : point[2];
    if (isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) {
      to.x = x;
      to.y = y;
      to.z = z;
      return to;
    }
  }
  throw badPoint(call, index < 0 ? name : `${name}[${index}]`, point);
}

function badPoint(call: string, name: string, point: Point): OneshadowError {
  if (typeof point !== 'object' || point === null) return badArgument(call, name, point, '{x, y, z} or [x, y, z]');
  const values = 'x' in point ? [point.x, point.y, point.z] : [point[0], point[1], point[2]];
  const axis = values.findIndex((value) => !isCoordinate(value));
  return badNumber(call, `${name}.${'xyz'[axis]}`, values[axis]);
}

/** Checks a direction of any length but zero, and writes it to `to` as a unit vector. */
export function readDirection(call: string, name: string, direction: Point, to: Vector): Vector {
  if (normalize(readPoint(call, name, direction, to))) return to;
  throw new OneshadowError('out-of-range', `${call}: ${name} is (0, 0, 0). Pass a direction with a length.`);
}

/** Checks a list of at least one point, and copies it as x, y, z, x, y, z... */
export function readPoints(call: string, name: string, points: readonly Point[]): Float64Array {
  if (!Array.isArray(points) || points.length === 0) throw badArgument(call, name, points, 'an array of points');
  const flat = new Float64Array(3 * points.length);
  const point = new Scratch();
  for (let i = 0; i < points.length; i++) store(flat, 3 * i, readPoint(call, name, points[i], point, i));
  return flat;
}

/** Scales a vector to length 1, however small it is. False, and no change, for the zero vector. */
export function normalize(vector: Vector): boolean {
  let { x, y, z } = vector;
  let squared = x * x + y * y + z * z;
  if (!(squared > 1e-280 && squared < 1e280)) {
    const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    if (largest === 0) return false;
    x /= largest;
    y /= largest;
    z /= largest;
    squared = x * x + y * y + z * z;
  }
  const length = Math.sqrt(squared);
  vector.x = x / length;
  vector.y = y / length;
  vector.z = z / length;
  return true;
}

/** Copies a vector into a result's own, which is made on first use. Adding 0 turns -0 into 0. */
export function fill(result: Vector | undefined, from: Vector): Vector {
  if (!result) return { x: from.x + 0, y: from.y + 0, z: from.z + 0 };
  result.x = from.x + 0;
  result.y = from.y + 0;
  result.z = from.z + 0;
  return result;
}

// Give the functions below only a Scratch, a Pose or a Penetration. V8 boxes doubles in one that has seen over four
// classes.

export function copy(to: Vector, from: Vector): Vector {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  return to;
}

export function negate(to: Vector, from: Vector): Vector {
  to.x = -from.x;
  to.y = -from.y;
  to.z = -from.z;
  return to;
}

export function subtract(to: Vector, a: Vector, b: Vector): Vector {
  to.x = a.x - b.x;
  to.y = a.y - b.y;
  to.z = a.z - b.z;
  return to;
}

/** Moves a point along a direction, in place. */
export function advance(point: Vector, direction: Vector, distance: number): Vector {
  point.x += distance * direction.x;
  point.y += distance * direction.y;
  point.z += distance * direction.z;
  return point;
}

/** Reads the point whose x is at an index of a flat array. */
export function load(to: Vector, points: Float64Array, at: number): Vector {
  to.x = points[at];
  to.y = points[at + 1];
  to.z = points[at + 2];
  return to;
}

export function store(points: Float64Array, at: number, from: Vector): void {
  points[at] = from.x;
  points[at + 1] = from.y;
  points[at + 2] = from.z;
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function length({ x, y, z }: Vector): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The 1-norm: a cheap upper bound on the length, for error bounds. */
export function magnitude({ x, y, z }: Vector): number {
  return Math.abs(x) + Math.abs(y) + Math.abs(z);
}

/** `to` may be either factor. */
export function cross(to: Vector, a: Vector, b: Vector): Vector {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  to.z = a.x * b.y - a.y * b.x;
  to.x = x;
  to.y = y;
  return to;
}

/** Some unit vector at right angles to a vector that is not zero. It is along an axis if that one is. */
export function perpendicular(to: Vector, { x, y, z }: Vector): Vector {
  const isWide = Math.abs(x) > Math.abs(z);
  to.x = isWide ? -y : 0;
  to.y = isWide ? x : -z;
  to.z = isWide ? 0 : y;
  normalize(to);
  return to;
}
