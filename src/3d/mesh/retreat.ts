// Which way one solid should move to get out of another, judged at its deepest point.
import { OVERLAPPING } from '../../core/relation.js';
import { Ray } from '../cast/ray.js';
import { length, load, negate, normalize, Scratch, store } from '../math/vector.js';
import { facetOf } from './cells.js';
import type { MeshContext } from './context.js';
import { planeOf, writeMiddle } from './facet.js';
import { BEHIND, IN_FRONT } from './locator.js';
import type { MeshInstance } from './mesh.js';

/** Rays start this share of the depth away from the point, so that they do not run along a face. */
const OFFSET = 1e-3;

/**
 * `point` is on the surface of the solid `own` and inside `other`, whose surface is nearest at `exit`. The way there frees the
 * point, but may drag more of `own` in behind it. So it competes with its reverse and with the inward normal at the
 * point, by the push that each needs along the line through the point. Returns a unit vector.
 */
export function chooseRetreat(
  own: MeshInstance,
  other: MeshInstance,
  point: Float64Array,
  exit: Float64Array,
  context: MeshContext,
): Float64Array {
  const { locator, nearest, rays, gap } = context;
  const way = exit.map((value, k) => value - point[k]);
  const vector = load(new Scratch(), way, 0);
  const step = OFFSET * length(vector);
  normalize(vector);
  store(way, 0, vector);
  gap.squared = Infinity;
  const triangle = nearest.find(own, point, 0, gap);
  const facet = facetOf(own, triangle);
  const [plane, sides] = [planeOf(facet), locator.innerSides(own.mesh, triangle)];
  if (plane === null || (sides !== BEHIND && sides !== IN_FRONT)) return way;
  const inward = point.map((_, k) => (sides === BEHIND ? -plane[k] : plane[k]));

  // The line is moved a little into `own`, and away from the triangle's edges.
  const middle = new Float64Array(3);
  writeMiddle(facet, middle, 0);
  const toMiddle = middle.map((value, k) => value - point[k]);
  const share = Math.min(step / (4 * length(load(vector, toMiddle, 0))), 1);
  const start = point.map((value, k) => value + share * toMiddle[k] + (step / 16) * inward[k]);
  const chord = (solid: MeshInstance, direction: Float64Array, sign: number): number => {
    const [from, ray] = [start.map((value, k) => value + sign * step * direction[k]), new Ray()];
    load(ray.origin, from, 0);
    load(ray.direction, direction, 0);
    if (sign < 0) negate(ray.direction, ray.direction);
    ray.distance = Infinity;
    return locator.locate(solid, from, 0) === OVERLAPPING && rays.cast(solid, ray) >= 0 ? ray.distance : 0;
  };
  if (chord(own, way, -1) === 0) return way;
  const ways = [way, inward, way.map((value) => -value)];
  const pushes = ways.map((direction) => chord(other, direction, 1) + chord(own, direction, -1));
  return ways[pushes.indexOf(Math.min(...pushes))];
}
