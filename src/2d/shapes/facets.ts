// Polygons around and inside a shape that is known only by its support function.
import { MAX_OUTLINE_POINTS } from '../../core/limits.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { sinCos, TAU } from '../../core/trig.js';
import { normalize, Scratch, type Vector } from '../math/vector.js';
import type { Support } from './affine.js';

/** As shares of a curve's radius: no chord that stands for an arc is shorter, and no flat side. */
const SHORTEST_CHORD = 0.02;
const SHORTEST_SIDE = 2 * SUPPORT_TOLERANCE;
/** A side is flat if its ends are the farthest points along two directions that are within this many radians. */
const FLAT_TURN = 1e-9;

function farthest(support: Support, x: number, y: number): Vector {
  const vector = new Scratch();
  vector.x = x;
  vector.y = y;
  support(vector);
  return vector;
}

/** The farthest points along x, y, -x and -y, of a frame in which the shape is turned by this cosine and sine. */
export function extremes(support: Support, cos = 1, sin = 0): Vector[] {
  return [
    farthest(support, cos, 0 - sin),
    farthest(support, sin, cos),
    farthest(support, 0 - cos, sin),
    farthest(support, 0 - sin, 0 - cos),
  ];
}

/** The corners of the AABB. */
export function supportAabb(support: Support): Float64Array {
  const [right, top, left, bottom] = extremes(support);
  return Float64Array.of(left.x, bottom.y, right.x, bottom.y, right.x, top.y, left.x, top.y);
}

/** For `count` evenly spread directions: the support points, drawn in by a hair, and the crossings of their tangents. */
export function bracket(support: Support, count: number): { inner: Float64Array; outer: Float64Array } {
  const normals = Array.from({ length: count }, (_, i) => sinCos((i * TAU) / count));
  const points = normals.map(({ cos, sin }) => farthest(support, cos, sin));
  const [middleX, middleY] = points.reduce(([x, y], point) => [x + point.x / count, y + point.y / count], [0, 0]);
  // The hair is the curve's tolerance, so that a curve which only touches a boundary is never judged by this polygon.
  const inner = points.flatMap(({ x, y }) => [
    x + SUPPORT_TOLERANCE * (middleX - x),
    y + SUPPORT_TOLERANCE * (middleY - y),
  ]);
  const outer = points.flatMap(({ x, y }, i) => {
    const [next, normal, nextNormal] = [points[(i + 1) % count], normals[i], normals[(i + 1) % count]];
    const along = ((next.x - x) * nextNormal.cos + (next.y - y) * nextNormal.sin) / normals[1].sin;
    return [x - along * normal.sin, y + along * normal.cos];
  });
  return { inner: Float64Array.from(inner), outer: Float64Array.from(outer) };
}

/** Points on the boundary, in order, whose chords stay within `tolerance` of it. */
export function facet(support: Support, tolerance: number): Float64Array {
  const ahead = extremes(support).reverse();
  const outward = new Scratch();
  const points: number[] = [];
  let from = ahead[0];
  while (ahead.length > 0) {
    const to = ahead[ahead.length - 1];
    outward.x = to.y - from.y;
    outward.y = from.x - to.x;
    const bulge = normalize(outward) ? farthest(support, outward.x, outward.y) : from;
    const height = (bulge.x - from.x) * outward.x + (bulge.y - from.y) * outward.y;
    const rounding = 4 * Number.EPSILON * (Math.abs(from.x) + Math.abs(from.y));
    // The count also ends the search if the function is not that of a convex shape.
    if (height > tolerance + rounding && points.length + ahead.length < MAX_OUTLINE_POINTS) ahead.push(bulge);
    else {
      points.push(to.x, to.y);
      from = to;
      ahead.pop();
    }
  }
  return Float64Array.from(points);
}

/**
 * A polygon that has a curve's own shape around a point of its boundary. Chords of arcs are long enough to leave open
 * the cusp between this curve and one that is tangent to it there. Flat sides at the point are drawn out as long.
 */
export function outlineThrough(support: Support, point: Vector, radius: number): Float64Array {
  const [chord, slack] = [SHORTEST_CHORD * radius, SHORTEST_SIDE * radius];
  const distance = (p: Vector, q: Vector): number => Math.abs(p.x - q.x) + Math.abs(p.y - q.y);
  const supportAt = (angle: number): Vector => {
    const { cos, sin } = sinCos(angle);
    return farthest(support, cos, sin);
  };
  const corners: number[] = [];
  const addEnd = (end: Vector, otherEnd: Vector): void => {
    const share = chord / distance(end, otherEnd);
    if (distance(end, point) > slack)
      corners.push(end.x + share * (end.x - otherEnd.x), end.y + share * (end.y - otherEnd.y));
  };
  // It bisects the directions, for as long as the stretch of boundary between them is near the point for its length.
  const add = (low: number, from: Vector, high: number, to: Vector): void => {
    const length = distance(from, to);
    const isNear = length > slack && distance(from, point) < 2 * length;
    if (isNear && high - low > FLAT_TURN) {
      const middle = (low + high) / 2;
      const between = supportAt(middle);
      add(low, from, middle, between);
      add(middle, between, high, to);
    } else if (isNear && distanceToSegment(point, from, to) < slack) {
      addEnd(from, to);
      addEnd(to, from);
    } else if (distance(to, point) > chord) corners.push(to.x, to.y);
  };
  for (let low = 0, step = TAU / 4; low < TAU; low += step) add(low, supportAt(low), low + step, supportAt(low + step));
  return Float64Array.of(...corners, point.x, point.y);
}

function distanceToSegment(point: Vector, from: Vector, to: Vector): number {
  const [x, y, spanX, spanY] = [point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y];
  const share = Math.min(Math.max((x * spanX + y * spanY) / (spanX * spanX + spanY * spanY), 0), 1);
  return Math.sqrt((x - share * spanX) * (x - share * spanX) + (y - share * spanY) * (y - share * spanY));
}
