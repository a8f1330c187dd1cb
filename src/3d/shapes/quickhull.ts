// The convex hull of points in space. Floats only choose the order of the work; exact signs decide its outcome.
import { convexHull } from '../../core/planar.js';
import { orientation3 } from '../../core/spatial.js';
import { load, Scratch } from '../math/vector.js';

/** Corners are indices of x. Side i runs from corner i to the next, and has `across[i]` beyond it. */
interface Facet {
  corners: number[];
  across: Facet[];
  outside: number[];
  /** The last point that it was tested against, and whether that one saw it, which takes it off the hull. */
  testedBy: number;
  isSeen: boolean;
}

/**
 * The faces of the exact hull, each a ring of point numbers that is anticlockwise from outside, with no repeated or
 * collinear point. A flat hull is one ring and its reverse; a segment or a point is a single ring of two or one.
 */
export function hullFaces(points: Float64Array): number[][] {
  const all = distinctPoints(points);
  const [first, last] = [all[0], all[all.length - 1]];
  const ring = flatRing(points, all);
  if (ring.length < 3) return [first === last ? [first / 3] : [first / 3, last / 3]];
  const [p, q, r] = [0, 1, 2].map((third) => ring[Math.floor((third * ring.length) / 3)]);
  const off = all.filter((point) => orientation3(points, p, q, r, point) !== 0);
  const rings = off.length === 0 ? [ring, ring.toReversed()] : mergeFacets(points, wrap(points, all, [p, q, r], off));
  return rings.map((corners) => corners.map((corner) => corner / 3));
}

/** In order of x, y and z. Of equal points, the first stays. */
function distinctPoints(points: Float64Array): number[] {
  const compare = (p: number, q: number): number =>
    points[p] - points[q] || points[p + 1] - points[q + 1] || points[p + 2] - points[q + 2];
  return Array.from({ length: points.length / 3 }, (_, i) => 3 * i)
    .sort(compare)
    .filter((point, i, sorted) => i === 0 || compare(sorted[i - 1], point) !== 0);
}

/** The outline of the first of the points' three shadows that has an area. For points in a plane, that is their hull. */
function flatRing(points: Float64Array, some: number[]): number[] {
  const shadow = new Float64Array(2 * some.length);
  for (let axis = 0; axis < 3; axis++) {
    some.forEach((point, i) => {
      shadow[2 * i] = points[point + axis];
      shadow[2 * i + 1] = points[point + ((axis + 1) % 3)];
    });
    const ring = convexHull(shadow);
    if (ring.length > 2) return ring.map((at) => some[at / 2]);
  }
  return [];
}

function facetOf(...corners: number[]): Facet {
  return { corners, across: [], outside: [], testedBy: -1, isSeen: false };
}

function sideOf(points: Float64Array, { corners }: Facet, point: number): number {
  return orientation3(points, corners[0], corners[1], corners[2], point);
}

function farthestFrom(points: Float64Array, corners: number[], some: number[]): number {
  const [p, q, r] = corners.map((corner) => load(new Scratch(), points, corner));
  const x = (q.y - p.y) * (r.z - p.z) - (q.z - p.z) * (r.y - p.y);
  const y = (q.z - p.z) * (r.x - p.x) - (q.x - p.x) * (r.z - p.z);
  const z = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  let [best, greatest] = [some[0], 0];
  for (const point of some) {
    const height = Math.abs(x * (points[point] - p.x) + y * (points[point + 1] - p.y) + z * (points[point + 2] - p.z));
    if (height <= greatest) continue;
    best = point;
    greatest = height;
  }
  return best;
}

/** Grows a triangle with two sides into the hull's triangles. `off` are the points that are not in its plane. */
function wrap(points: Float64Array, all: number[], [p, q, r]: number[], off: number[]): Facet[] {
  const [front, back] = [facetOf(p, q, r), facetOf(p, r, q)];
  front.across = [back, back, back];
  back.across = [front, front, front];
  const apex = farthestFrom(points, front.corners, off);
  const [seen, base] = sideOf(points, front, apex) > 0 ? [front, back] : [back, front];
  const facets = [base, ...raise(points, seen, apex)];
  share(points, all, facets);
  for (const facet of facets) {
    if (facet.isSeen || facet.outside.length === 0) continue;
    for (const made of raise(points, facet, farthestFrom(points, facet.corners, facet.outside))) facets.push(made);
  }
  return facets.filter((facet) => !facet.isSeen);
}

/** Replaces the facets that `apex` sees, starting from one of them, by a cone to their horizon. */
function raise(points: Float64Array, start: Facet, apex: number): Facet[] {
  const seen = [start];
  const cone = new Map<number, Facet>();
  start.isSeen = true;
  for (const facet of seen) {
    facet.across.forEach((other, side) => {
      if (other.isSeen) return;
      if (other.testedBy !== apex && sideOf(points, other, apex) > 0) {
        other.isSeen = true;
        seen.push(other);
        return;
      }
      other.testedBy = apex;
      const made = facetOf(facet.corners[side], facet.corners[(side + 1) % 3], apex);
      made.across[0] = other;
      other.across[other.corners.indexOf(made.corners[1])] = made;
      cone.set(made.corners[0], made);
    });
  }
  const made = [...cone.values()];
  for (const facet of made) (facet.across[1] = cone.get(facet.corners[1]) as Facet).across[2] = facet;
  for (const facet of seen) share(points, facet.outside.splice(0), made);
  return made;
}

function share(points: Float64Array, some: number[], facets: Facet[]): void {
  for (const point of some) {
    facets.find((facet) => !facet.corners.includes(point) && sideOf(points, facet, point) > 0)?.outside.push(point);
  }
}

/** Joins triangles that lie in one plane, and drops the points that then lie within a face or along an edge. */
function mergeFacets(points: Float64Array, facets: Facet[]): number[][] {
  const rings: number[][] = [];
  const uses = new Uint32Array(points.length / 3);
  const merged = new Set<Facet>();
  for (const start of facets) {
    if (merged.has(start)) continue;
    const members = new Set([start]);
    const next = new Map<number, number>();
    for (const facet of members) {
      merged.add(facet);
      facet.across.forEach((other, side) => {
        const far = other.corners[(other.corners.indexOf(facet.corners[side]) + 1) % 3];
        if (members.has(other) || (!merged.has(other) && sideOf(points, facet, far) === 0)) members.add(other);
        else next.set(facet.corners[side], facet.corners[(side + 1) % 3]);
      });
    }
    const ring = [next.keys().next().value as number];
    while (ring.length < next.size) ring.push(next.get(ring[ring.length - 1]) as number);
    for (const corner of ring) uses[corner / 3]++;
    rings.push(ring);
  }
  return rings.map((ring) => ring.filter((corner) => uses[corner / 3] > 2));
}
