// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Floats only choose the order of the work; exact signs decide its
// outcome.
import { convexHull } from '../../core/planar.js';
import { orientation3 } from '../../core/spatial.js';

/** A triangle of the growing hull. Points are indices of x. Side i runs from corner i to the next. */
class Facet {
  readonly corners: number[];
  /** The facet beyond each side. */
  readonly across: Facet[] = [this, this, this];
  /** The points that are outside it and have been given to no other, the first in the input first among equals. */
  outside: number[] | null = null;
  /** The last point that it was tested against, and whether that one saw it, which takes it off the hull. */
  testedBy = -1;
  isSeen = false;
  /** The number of the face that it has been merged into. */
  face = -1;

  constructor(p: number, q: number, r: number) {
    this.corners = [p, q, r];
  }
}

/**
 * The faces of the exact hull, each a ring of point numbers that is anticlockwise from outside, with no repeated or
 * collinear point. A flat hull is one ring and its reverse; a segment or a point is a single ring of two or one.
 */
export function hullFaces(points: Float64Array): number[][] {
  const all: number[] = [];
  for (let at = 0; at < points.length; at += 3) all.push(at);
  const [p, q, r] = wideTriangle(points);
  const apex = farthestFrom(points, [p, q, r], all);
  if (orientation3(points, p, q, r, apex) !== 0) return mergeFacets(points, wrap(points, all, [p, q, r], apex));
  return thinHullFaces(points, all);
}

/** For points that floats cannot tell from flat. */
function thinHullFaces(points: Float64Array, all: number[]): number[][] {
  const compare = (p: number, q: number): number =>
    points[p] - points[q] || points[p + 1] - points[q + 1] || points[p + 2] - points[q + 2];
  const distinct = all.sort(compare).filter((point, i) => i === 0 || compare(all[i - 1], point) !== 0);
  const [first, last] = [distinct[0], distinct[distinct.length - 1]];
  const ring = flatRing(points, distinct);
  if (ring.length < 3) return [first === last ? [first / 3] : [first / 3, last / 3]];
  const [p, q, r] = [0, 1, 2].map((third) => ring[Math.floor((third * ring.length) / 3)]);
  const off = distinct.filter((point) => orientation3(points, p, q, r, point) !== 0);
  if (off.length > 0)
    return mergeFacets(points, wrap(points, distinct, [p, q, r], farthestFrom(points, [p, q, r], off)));
  return [ring, ring.toReversed()].map((corners) => corners.map((corner) => corner / 3));
}

/**
 * Three points that are far apart: the farthest from the first, the farthest from that, and the farthest from their
 * line.
 */
function wideTriangle(points: Float64Array): number[] {
  const corners = [0, 0, 0];
  for (let i = 0; i < 3; i++) {
    const [p, q] = corners;
    const [u, v, w] = [points[q] - points[p], points[q + 1] - points[p + 1], points[q + 2] - points[p + 2]];
    for (let at = 0, greatest = 0; at < points.length; at += 3) {
      const x = points[at] - points[p];
      const y = points[at + 1] - points[p + 1];
      const z = points[at + 2] - points[p + 2];
      const size =
        i < 2 ? x * x + y * y + z * z : Math.abs(y * w - z * v) + Math.abs(z * u - x * w) + Math.abs(x * v - y * u);
      if (size <= greatest) continue;
      greatest = size;
      corners[i] = at;
    }
  }
  return corners;
}

/**
 * The outline of the first of the points' three shadows that has an area. For points in a plane, that is their hull.
 */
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

function sideOf(points: Float64Array, { corners }: Facet, point: number): number {
  return orientation3(points, corners[0], corners[1], corners[2], point);
}

function farthestFrom(points: Float64Array, corners: number[], some: number[]): number {
  const p = corners[0];
  const ux = points[corners[1]] - points[p];
  const uy = points[corners[1] + 1] - points[p + 1];
  const uz = points[corners[1] + 2] - points[p + 2];
  const vx = points[corners[2]] - points[p];
  const vy = points[corners[2] + 1] - points[p + 1];
  const vz = points[corners[2] + 2] - points[p + 2];
  let best = some[0];
  let greatest = 0;
  for (const at of some) {
    const height = Math.abs(
      (uy * vz - uz * vy) * (points[at] - points[p]) +
        (uz * vx - ux * vz) * (points[at + 1] - points[p + 1]) +
        (ux * vy - uy * vx) * (points[at + 2] - points[p + 2]),
    );
    if (height <= greatest) continue;
    best = at;
    greatest = height;
  }
  return best;
}

/** Grows a triangle with two sides, and a point that is not in its plane, into the hull's triangles. */
function wrap(points: Float64Array, all: number[], [p, q, r]: number[], apex: number): Facet[] {
  const [front, back] = [new Facet(p, q, r), new Facet(p, r, q)];
  front.across.fill(back);
  back.across.fill(front);
  const isInFront = sideOf(points, front, apex) > 0;
  const facets = [isInFront ? back : front];
  const startingAt = new Array<Facet>(points.length / 3).fill(front);
  addCone(points, isInFront ? front : back, apex, facets, startingAt);
  assignPoints(points, all, facets, 0);
  for (const facet of facets) {
    if (!facet.isSeen && facet.outside !== null)
      addCone(points, facet, farthestFrom(points, facet.corners, facet.outside), facets, startingAt);
  }
  return facets.filter((facet) => !facet.isSeen);
}

/**
 * Replaces the facets that `apex` sees, starting from one of them, by a cone to their horizon, which is added to
 * `facets`. `startingAt` is scratch: for each point of the horizon, the new facet that starts there.
 */
function addCone(points: Float64Array, start: Facet, apex: number, facets: Facet[], startingAt: Facet[]): void {
  const seen = [start];
  const first = facets.length;
  start.isSeen = true;
  for (const { corners, across } of seen) {
    for (let side = 0; side < 3; side++) {
      const other = across[side];
      if (other.isSeen) continue;
      if (other.testedBy !== apex && sideOf(points, other, apex) > 0) {
        other.isSeen = true;
        seen.push(other);
        continue;
      }
      other.testedBy = apex;
      const made = new Facet(corners[side], corners[(side + 1) % 3], apex);
      made.across[0] = other;
      other.across[sideFrom(other, made.corners[1])] = made;
      facets.push((startingAt[corners[side] / 3] = made));
    }
  }
  for (let i = first; i < facets.length; i++)
    (facets[i].across[1] = startingAt[facets[i].corners[1] / 3]).across[2] = facets[i];
  for (const facet of seen) {
    if (facet.outside !== null) assignPoints(points, facet.outside, facets, first);
    facet.outside = null;
  }
}

function sideFrom({ corners }: Facet, corner: number): number {
  return corners[0] === corner ? 0 : corners[1] === corner ? 1 : 2;
}

/** Gives each point to the first facet, from an index on, that it is outside. */
function assignPoints(points: Float64Array, some: number[], facets: Facet[], first: number): void {
  for (const point of some) {
    for (let i = first; i < facets.length; i++) {
      const facet = facets[i];
      if (facet.corners[sideFrom(facet, point)] === point || sideOf(points, facet, point) <= 0) continue;
      (facet.outside ??= []).push(point);
      break;
    }
  }
}

/** Joins triangles that lie in one plane, and drops the points that then lie within a face or along an edge. */
function mergeFacets(points: Float64Array, facets: Facet[]): number[][] {
  const rings: number[][] = [];
  const uses = new Array<number>(points.length / 3).fill(0);
  const next = uses.slice();
  for (const start of facets) {
    if (start.face >= 0) continue;
    const members = [start];
    let first = -1;
    start.face = rings.length;
    for (const facet of members) {
      for (let side = 0; side < 3; side++) {
        const other = facet.across[side];
        const from = facet.corners[side];
        if (other.face < 0 && sideOf(points, facet, other.corners[(sideFrom(other, from) + 1) % 3]) === 0) {
          other.face = start.face;
          members.push(other);
        } else if (other.face !== start.face) {
          if (first < 0) first = from / 3;
          next[from / 3] = facet.corners[(side + 1) % 3] / 3;
        }
      }
    }
    const ring = [first];
    for (let corner = next[first]; corner !== first; corner = next[corner]) ring.push(corner);
    for (const corner of ring) uses[corner]++;
    rings.push(ring);
  }
  return rings.map((ring) => (ring.length > 3 ? ring.filter((corner) => uses[corner] > 2) : ring));
}
