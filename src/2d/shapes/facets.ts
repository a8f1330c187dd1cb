// Polygons around and inside a shape that is known only by its support function.
import { MAX_OUTLINE_POINTS } from '../../core/limits.js';
import { normalize, Scratch, type Vector } from '../math/vector.js';
import type { Support } from './affine.js';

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
