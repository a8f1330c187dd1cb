import { badArgument, badNumber, isCoordinate } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_OUTLINE_POINTS } from '../../core/limits.js';

/** A point or direction in a result. */
export interface Vector {
  x: number;
  y: number;
}

/** A point or direction as an argument: `{x, y}` or `[x, y]`. */
export type Point = Readonly<Vector> | readonly number[];

export interface Bounds {
  min: Vector;
  max: Vector;
}

/** A vector that the library reuses. Its own class keeps its fields unboxed, whatever callers store in theirs. */
export class Scratch implements Vector {
  x = NaN;
  y = NaN;
}

/** Checks a point and copies it into `to`. `call`, `name` and `index` are for the message. */
export function readPoint(call: string, name: string, point: Point, to: Vector, index = -1): Vector {
  if (typeof point !== 'object' || point === null)
    throw badArgument(call, nameAt(name, index), point, '{x, y} or [x, y]');
  const x = 'x' in point ? point.x : point[0];
  const y = 'x' in point ? point.y : point[1];
  if (!isCoordinate(x)) throw badNumber(call, nameAt(name, index) + '.x', x);
  if (!isCoordinate(y)) throw badNumber(call, nameAt(name, index) + '.y', y);
  to.x = x;
  to.y = y;
  return to;
}

function nameAt(name: string, index: number): string {
  return index < 0 ? name : `${name}[${index}]`;
}

/** Checks a direction of any length but zero, and writes it to `to` as a unit vector. */
export function readDirection(call: string, name: string, direction: Point, to: Vector): Vector {
  if (normalize(readPoint(call, name, direction, to))) return to;
  throw new OneshadowError('out-of-range', `${call}: ${name} is (0, 0). Pass a direction with a length.`);
}

/** Checks a list of at least one point, and copies it as x, y, x, y... */
export function readPoints(call: string, name: string, points: readonly Point[]): Float64Array {
  if (!Array.isArray(points) || points.length === 0) throw badArgument(call, name, points, 'an array of points');
  checkPointCount(call, points.length);
  const flat = new Float64Array(2 * points.length);
  const point = new Scratch();
  for (let i = 0; i < points.length; i++) {
    readPoint(call, name, points[i], point, i);
    flat[2 * i] = point.x;
    flat[2 * i + 1] = point.y;
  }
  return flat;
}

export function checkPointCount(call: string, count: number): void {
  if (count <= MAX_OUTLINE_POINTS) return;
  const problem = `${call}: ${count} points are past the limit of ${MAX_OUTLINE_POINTS}`;
  throw new OneshadowError('limit-exceeded', `${problem}. Simplify the outline, or split it into a compound.`);
}

/** Scales a vector to length 1, however small it is. False, and no change, for the zero vector. */
export function normalize(vector: Vector): boolean {
  const largest = Math.max(Math.abs(vector.x), Math.abs(vector.y));
  if (largest === 0) return false;
  const x = vector.x / largest;
  const y = vector.y / largest;
  const length = Math.sqrt(x * x + y * y);
  vector.x = x / length;
  vector.y = y / length;
  return true;
}

/** Copies a vector into a result's own, which is made on first use. Adding 0 turns -0 into 0. */
export function fill(result: Vector | undefined, from: Vector): Vector {
  if (!result) return { x: from.x + 0, y: from.y + 0 };
  result.x = from.x + 0;
  result.y = from.y + 0;
  return result;
}
