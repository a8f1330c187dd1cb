// Polygons around and inside a shape that is known only by its support function.
import { MAX_OUTLINE_POINTS } from '../../core/limits.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { sinCos, TAU } from '../../core/trig.js';
import { normalize, Scratch, type Vector } from '../math/vector.js';
import type { Support } from './affine.js';

/** As shares of a curve's radius: a longer facet is a flat side, and no chord that stands for an arc is shorter. */
const FLAT_SIDE = 0.01;
const SHORTEST_CHORD = 0.02;
const FACETS_PER_CHORD = 16;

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
 * From a closed ring of facets: the ends of its flat sides, a point on it, and chords for the rest. The chords at the
 * point are long enough to leave open the cusp between this curve and one that is tangent to it there.
 */
export function coarsen(ring: Float64Array, { x, y }: Vector, radius: number): Float64Array {
  const count = ring.length / 2 - 1;
  const isFar = (i: number, fromX: number, fromY: number, share: number): boolean =>
    Math.abs(ring[2 * i] - fromX) + Math.abs(ring[2 * i + 1] - fromY) > share * radius;
  const isFlat = (i: number): boolean => isFar(i, ring[2 * i + 2], ring[2 * i + 3], FLAT_SIDE);
  const kept = [];
  for (let i = 0; i < count; i++) {
    const isChordEnd = i % FACETS_PER_CHORD === 0 && isFar(i, x, y, SHORTEST_CHORD);
    if (isChordEnd || isFlat(i) || isFlat((i + count - 1) % count)) kept.push(ring[2 * i], ring[2 * i + 1]);
  }
  return Float64Array.of(...kept, x, y);
}
