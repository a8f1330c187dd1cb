// Exact predicates on points in a plane. Points are named by the index of their x in one flat array; y follows it.
import { type Arithmetic, exactSign } from './exact.js';
import { ROUNDOFF, TINY_LENGTH } from './tolerances.js';

const operands = /* @__PURE__ */ new Float64Array(32);

/** Two products of differences and their sum round by less than this fraction of the products' magnitudes. */
const PRODUCT_ERROR = 4 * ROUNDOFF;
const UNDERFLOW = TINY_LENGTH * TINY_LENGTH;

function crossProduct<T>(math: Arithmetic<T>): T {
  const left = math.multiply(math.difference(2, 0), math.difference(7, 5));
  return math.subtract(left, math.multiply(math.difference(3, 1), math.difference(6, 4)));
}

function dotProduct<T>(math: Arithmetic<T>): T {
  const left = math.multiply(math.difference(2, 0), math.difference(6, 4));
  return math.add(left, math.multiply(math.difference(3, 1), math.difference(7, 5)));
}

/** Copies a point to `operands`, at `to` and the index after it. */
export function loadPoint(points: Float64Array, point: number, operands: Float64Array, to: number): void {
  operands[to] = points[point];
  operands[to + 1] = points[point + 1];
}

function loadFour(points: Float64Array, p: number, q: number, r: number, s: number): void {
  loadPoint(points, p, operands, 0);
  loadPoint(points, q, operands, 2);
  loadPoint(points, r, operands, 4);
  loadPoint(points, s, operands, 6);
}

/** The sign of (q - p) × (s - r): 1 if the second direction is turned from the first as y is from x. */
export function crossSign(points: Float64Array, p: number, q: number, r: number, s: number): number {
  const firstX = points[q] - points[p];
  const firstY = points[q + 1] - points[p + 1];
  const secondX = points[s] - points[r];
  const secondY = points[s + 1] - points[r + 1];
  const left = firstX * secondY;
  const right = firstY * secondX;
  const error = PRODUCT_ERROR * (Math.abs(left) + Math.abs(right)) + UNDERFLOW;
  if (left - right > error) return 1;
  if (right - left > error) return -1;
  if ((firstX === 0 || secondY === 0) && (firstY === 0 || secondX === 0)) return 0;
  loadFour(points, p, q, r, s);
  return exactSign(crossProduct, operands);
}

/** The sign of (q - p) · (s - r). */
export function dotSign(points: Float64Array, p: number, q: number, r: number, s: number): number {
  const left = (points[q] - points[p]) * (points[s] - points[r]);
  const right = (points[q + 1] - points[p + 1]) * (points[s + 1] - points[r + 1]);
  const error = PRODUCT_ERROR * (Math.abs(left) + Math.abs(right)) + UNDERFLOW;
  if (Math.abs(left + right) > error) return left + right > 0 ? 1 : -1;
  loadFour(points, p, q, r, s);
  return exactSign(dotProduct, operands);
}

/** 1 if p, q, r turn as x does toward y (anticlockwise where y is up), -1 if the other way, 0 if they are in line. */
export function orientation(points: Float64Array, p: number, q: number, r: number): number {
  return crossSign(points, p, q, p, r);
}

export function samePoint(points: Float64Array, p: number, q: number): boolean {
  return points[p] === points[q] && points[p + 1] === points[q + 1];
}

/** Orders points by x, then by y. */
export function comparePoints(points: Float64Array, p: number, q: number): number {
  const order = points[p] - points[q] || points[p + 1] - points[q + 1];
  return order > 0 ? 1 : order < 0 ? -1 : 0;
}

/** All the points, least first. */
export function sortedPoints(points: Float64Array): number[] {
  const all: number[] = [];
  for (let p = 0; p < points.length; p += 2) all.push(p);
  return all.sort((p, q) => comparePoints(points, p, q));
}

/**
 * The corners of the exact convex hull (Andrew's monotone chain), with positive orientation, from the least point.
 * Repeated and collinear points are left out, so a flat hull has two corners or one.
 */
export function convexHull(points: Float64Array): number[] {
  const sorted = sortedPoints(points).filter((p, i, all) => i === 0 || !samePoint(points, p, all[i - 1]));
  if (sorted.length < 3) return sorted;
  const hull: number[] = [];
  for (let half = 0; half < 2; half++) {
    const floor = hull.length + 1;
    for (const point of sorted) {
      while (hull.length > floor && orientation(points, hull[hull.length - 2], hull[hull.length - 1], point) <= 0) {
        hull.pop();
      }
      hull.push(point);
    }
    hull.pop();
    sorted.reverse();
  }
  return hull;
}
