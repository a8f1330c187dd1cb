// The exact verdict for any two shapes of points and a radius, for when floats cannot tell.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { type Arithmetic, exactSign } from '../../core/exact.js';
import { comparePoints, dotSign, loadPoint, orientation } from '../../core/planar.js';
import { ROUNDOFF, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Core, MinkowskiDifference } from './minkowski.js';

const operands = /* @__PURE__ */ new Float64Array(32);

// Where the polynomials find a vertex, the ends of an edge, and the two radii.
const VERTEX = 8;
const FROM = 10;
const TO = 12;
const RADII = 14;
const ESTIMATE_ERROR = 16 * ROUNDOFF;

function squaredRadii<T>(math: Arithmetic<T>): T {
  const sum = math.add(math.operand(RADII), math.operand(RADII + 1));
  return math.multiply(sum, sum);
}

function squaredLength<T>(math: Arithmetic<T>, p: number, q: number): T {
  const x = math.difference(q, p);
  const y = math.difference(q + 1, p + 1);
  return math.add(math.multiply(x, x), math.multiply(y, y));
}

function reachPastPoint<T>(math: Arithmetic<T>): T {
  return math.subtract(squaredRadii(math), squaredLength(math, FROM, VERTEX));
}

function reachPastLine<T>(math: Arithmetic<T>): T {
  const cross = math.subtract(
    math.multiply(math.difference(TO, FROM), math.difference(VERTEX + 1, FROM + 1)),
    math.multiply(math.difference(TO + 1, FROM + 1), math.difference(VERTEX, FROM)),
  );
  return math.subtract(math.multiply(squaredRadii(math), squaredLength(math, FROM, TO)), math.multiply(cross, cross));
}

/** The sign of the radii, which are in `operands`, less the distance from a vertex to an edge. */
function compareReach(points: Float64Array, from: number, to: number, vertex: number): number {
  const end =
    from === to || dotSign(points, from, to, from, vertex) <= 0
      ? from
      : dotSign(points, to, from, to, vertex) <= 0
        ? to
        : -1;
  const origin = end < 0 ? from : end;
  const x = points[vertex] - points[origin];
  const y = points[vertex + 1] - points[origin + 1];
  const edgeX = points[to] - points[from];
  const edgeY = points[to + 1] - points[from + 1];
  const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
  const distance = end < 0 ? Math.abs(edgeX * y - edgeY * x) / length : Math.sqrt(x * x + y * y);
  const estimate = operands[RADII] + operands[RADII + 1] - distance;
  const isSure = Math.abs(estimate) > ESTIMATE_ERROR * (Math.abs(x) + Math.abs(y)) + TINY_LENGTH;
  if (isSure && (end >= 0 || length > TINY_LENGTH)) return estimate > 0 ? 1 : -1;
  loadPoint(points, vertex, operands, VERTEX);
  loadPoint(points, origin, operands, FROM);
  loadPoint(points, to, operands, TO);
  return exactSign(end < 0 ? reachPastLine : reachPastPoint, operands);
}

/**
 * Locates the origin in A - B, which it builds in `difference`. Each edge of that is an edge of one core against a vertex
 * of the other, so every sign is a predicate on unrounded input points.
 */
export function exactVerdict(a: Core, poseA: Pose, b: Core, poseB: Pose, difference: MinkowskiDifference): Verdict {
  const { placed, corners, count } = difference.build(a, poseA, b, poseB);
  const { items } = corners;
  const isRound = a.radius + b.radius > 0;
  operands[RADII] = a.radius;
  operands[RADII + 1] = b.radius;
  let isInside = true;
  let reach = -1;
  for (let i = 0; i < 2 * count; i += 2) {
    const owner = items[i] === items[i + 2] ? 1 : 0;
    const from = items[i + owner];
    const to = items[i + 2 + owner];
    const vertex = items[i + 1 - owner];
    const side = orientation(placed, from, to, vertex);
    if (side > 0) continue;
    if (side < 0 && !isRound) return SEPARATE;
    isInside = false;
    // Only an edge that faces the origin can be the nearest to it.
    reach = Math.max(
      reach,
      isRound ? compareReach(placed, from, to, vertex) : isBetween(placed, from, to, vertex) ? 0 : -1,
    );
  }
  return isInside || reach > 0 ? OVERLAPPING : reach === 0 ? TOUCHING : SEPARATE;
}

/** Whether a vertex that is in line with an edge lies on it. */
function isBetween(points: Float64Array, from: number, to: number, vertex: number): boolean {
  return comparePoints(points, from, vertex) * comparePoints(points, to, vertex) <= 0;
}
