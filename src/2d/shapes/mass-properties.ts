// How mass is spread over a shape of even density. Where pieces overlap, the region counts once.
//
// A piece is a polygon, and a cap of a disc beyond each rounded corner. Each polygon counts less those that come before
// it. Each cap counts less all polygons, and only within its disc's cell of the power diagram, which shares out a union
// of discs by straight lines (Aurenhammer, 1987). So all that is ever cut is a convex ring, and arcs stay exact.
import { IndexList } from '../../core/lists.js';
import { ROUNDOFF, SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { atan2 } from '../../core/trig.js';
import { normalize, type Vector } from '../math/vector.js';
import type { Affine, Support } from './affine.js';
import { facet } from './facets.js';
import { findPieces } from './find-pieces.js';
import { clip, reachesInto, type Ring, subtract } from './fragments.js';
import type { Geometry } from './geometry.js';
import { listOf } from './join.js';
import { type AreaAndCentroid, massOfRings, Moments } from './moments.js';
import { aabbsOf, type PieceList } from './pieces.js';
import { RingHull } from './ring-hull.js';

export interface MassProperties extends AreaAndCentroid {
  /** The moment of inertia about the centroid, for a mass of 1. */
  inertia: number;
  /** What a density multiplies: the area, or the length if there is no area, or 1 for each point if there is neither. */
  measure: number;
}

interface Disc extends Vector {
  radius: number;
}

interface Piece {
  index: number;
  aabb: Float64Array;
  /** Empty for a lone disc, and for a piece with no area. */
  polygon: Ring;
  /** `cell` holds the cap and no more of the disc. It is relative to the disc's centre. */
  caps: (Disc & { cell: Ring })[];
}

/** The share of a curve's size to which it is faceted first, only to see how thin it is. */
const ROUGH = 1e-3;

const hull = /* @__PURE__ */ new RingHull();

export function massProperties(geometry: Geometry): MassProperties {
  const fused = geometry.fused();
  const [originX = 0, originY = 0] = listOf(fused).points;
  const moments = new Moments({ x: originX, y: originY });
  addUnion(fused, moments);
  const area = moments.mass;
  if (area === 0) {
    const rings = Array.from({ length: fused.pieceCount }, (_, i) => fused.piece(i).faceted().points);
    for (const ring of rings) moments.addRod(ring);
    if (moments.mass === 0) for (const [x, y] of rings) moments.add({ x, y }, 1);
  }
  const { mass, x, y, polar } = moments;
  const inertia = polar / mass - (x / mass) * (x / mass) - (y / mass) * (y / mass);
  // A symmetric shape's centroid is its centre, whatever the sums have rounded.
  const centroid = moments.centroid();
  const noise = 8 * ROUNDOFF * geometry.outerRadius;
  if (Math.abs(centroid.x - geometry.centerX) < noise) centroid.x = geometry.centerX;
  if (Math.abs(centroid.y - geometry.centerY) < noise) centroid.y = geometry.centerY;
  return { area, ...centroid, inertia: inertia || 0, measure: mass };
}

function addUnion(geometry: Geometry, out: Moments): void {
  const list = listOf(geometry);
  const aabbs = aabbsOf(list, 4);
  const sizeOf = (i: number): number => aabbs[4 * i + 2] - aabbs[4 * i] + (aabbs[4 * i + 3] - aabbs[4 * i + 1]);
  // Large ones go first, since each of them is cut by few, and each small one is soon cut away.
  const compare = (i: number, j: number): number => sizeOf(j) - sizeOf(i) || i - j;
  const overlap = (i: number, j: number): boolean =>
    [0, 1].every((k) => aabbs[4 * i + k] < aabbs[4 * j + k + 2] && aabbs[4 * j + k] < aabbs[4 * i + k + 2]);
  const made = new Map<number, Piece>();
  const aabbAt = (i: number): Float64Array => aabbs.subarray(4 * i, 4 * i + 4);
  const make = (i: number): Piece => made.get(i) ?? pieceAt(list, i, aabbAt(i));
  const near = new IndexList();
  for (let i = 0; i < geometry.pieceCount; i++) {
    near.length = 0;
    findPieces(geometry, aabbAt(i), near);
    const indices = Array.from(near.items.subarray(0, near.length)).filter((j) => j !== i && overlap(i, j));
    const ellipse = list.supports.get(i)?.ellipse;
    if (ellipse && indices.length === 0) {
      addEllipse(ellipse, out);
      continue;
    }
    const [piece, ...others] = [i, ...indices.sort(compare)].map(make);
    // Most pieces of a level overlap none, and need not be kept.
    if (others.length > 0) for (const each of [piece, ...others]) made.set(each.index, each);
    const earlier = others.filter(({ index }) => compare(index, i) < 0);
    for (const ring of uncovered(piece.polygon, earlier)) out.addRing(ring);
    for (const cap of piece.caps) addCap(cap, i, others, out);
  }
}

function addEllipse({ xx, xy, yx, yy, x, y }: Affine, out: Moments): void {
  const area = Math.PI * Math.abs(xx * yy - xy * yx);
  out.add({ x, y }, area, 0, 0, (area * (xx * xx + xy * xy + yx * yx + yy * yy)) / 4);
}

function pieceAt({ points, starts, radii, supports }: PieceList, index: number, aabb: Float64Array): Piece {
  const support = supports.get(index)?.support;
  const core = cornersOf(support ? fineFacets(support, aabb) : points.subarray(starts[index], starts[index + 1]));
  const radius = radii[index];
  const { length } = core;
  if (radius === 0) return { index, aabb, polygon: length > 4 ? core : [], caps: [] };
  const square = [-radius, -radius, radius, -radius, radius, radius, -radius, radius];
  if (length === 2) return { index, aabb, polygon: [], caps: [{ x: core[0], y: core[1], radius, cell: square }] };

  const normalAfter = (at: number): Vector => {
    const normal = { x: core[(at + 3) % length] - core[at + 1], y: core[at] - core[(at + 2) % length] };
    normalize(normal);
    return normal;
  };
  const grown: number[] = [];
  const caps: Piece['caps'] = [];
  for (let at = 0, before = normalAfter(length - 2); at < length; at += 2) {
    const [x, y, after] = [core[at], core[at + 1], normalAfter(at)];
    grown.push(x + radius * before.x, y + radius * before.y, x + radius * after.x, y + radius * after.y);
    // The chord's normal, as a sum of two forms: one fails where the corner is flat, the other where it is sharp.
    const normalX = before.x + after.x + (after.y - before.y);
    const normalY = before.y + after.y + (before.x - after.x);
    caps.push({ x, y, radius, cell: clip(square, radius * after.x, radius * after.y, normalX, normalY) });
    before = after;
  }
  const polygon = cornersOf(Float64Array.from(grown));
  return { index, aabb, polygon: polygon.length > 4 ? polygon : [], caps };
}

/** The exact hull of a ring that is convex but for rounding. */
function cornersOf(ring: Float64Array): Ring {
  const { items, length } = hull.build(ring, 0, ring.length).corners;
  const corners: number[] = [];
  for (let i = 0; i < length; i++) corners.push(ring[items[i]], ring[items[i] + 1]);
  return corners;
}

/** Facets that lose less than the tolerance of a curve's area, however thin it is. */
function fineFacets(support: Support, aabb: Float64Array): Float64Array {
  const size = aabb[2] - aabb[0] + (aabb[3] - aabb[1]);
  const area = massOfRings([facet(support, ROUGH * size)]).area;
  return facet(support, (SUPPORT_TOLERANCE / 2) * Math.max(area / size || 0, ROUGH * ROUGH * size));
}

/** What the polygons of some pieces leave of a ring. */
function uncovered(ring: Ring, obstacles: Piece[]): Ring[] {
  let rings = ring.length > 0 ? [ring] : [];
  for (const { polygon, aabb } of obstacles) {
    if (rings.length === 0) break;
    const left: Ring[] = [];
    for (const each of rings) {
      if (polygon.length > 0 && reachesInto(each, aabb)) subtract(each, polygon, left);
      else left.push(each);
    }
    rings = left;
  }
  return rings;
}

function addCap(cap: Piece['caps'][number], index: number, others: Piece[], out: Moments): void {
  let { cell } = cap;
  for (const other of others) {
    for (const rival of other.caps) {
      const [x, y] = [rival.x - cap.x, rival.y - cap.y];
      const square = x * x + y * y;
      const excess = (cap.radius - rival.radius) * (cap.radius + rival.radius);
      const share = (square + excess) / (2 * square);
      // Of two discs with one centre, the larger takes all, or else the first.
      if (Number.isFinite(share)) cell = clip(cell, share * x, share * y, -x, -y);
      else if (excess < 0 || (excess === 0 && other.index < index)) return;
    }
  }
  const placed = cell.map((value, at) => value + (at & 1 ? cap.y : cap.x));
  for (const ring of uncovered(placed, others)) addRingInDisc(ring, cap, out);
}

/** Adds what a ring and a disc share. From the centre, each edge spans a triangle inside the disc, and sectors outside. */
function addRingInDisc(ring: Ring, disc: Disc, out: Moments): void {
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const start = { x: ring[from] - disc.x, y: ring[from + 1] - disc.y };
    const end = { x: ring[to] - disc.x, y: ring[to + 1] - disc.y };
    const along = { x: end.x - start.x, y: end.y - start.y };
    if (!normalize(along)) continue;
    const height = start.x * along.y - start.y * along.x;
    const halfChord = Math.sqrt(Math.max((disc.radius - height) * (disc.radius + height), 0));
    const [low, high] = [start.x * along.x + start.y * along.y, end.x * along.x + end.y * along.y];
    const pointAt = (place: number): Vector => {
      const share = Math.min(Math.max((place - low) / (high - low) || 0, 0), 1);
      return share === 1 ? end : { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) };
    };
    const [entry, exit] = [pointAt(-halfChord), pointAt(halfChord)];
    addSector(disc, start, entry, out);
    out.addRing([disc.x, disc.y, disc.x + entry.x, disc.y + entry.y, disc.x + exit.x, disc.y + exit.y]);
    addSector(disc, exit, end, out);
  }
}

/** The sector between two directions. If it turns backward, it subtracts. */
function addSector(disc: Disc, from: Vector, to: Vector, out: Moments): void {
  const [p, q] = [{ ...from }, { ...to }];
  if (!normalize(p) || !normalize(q)) return;
  const angle = atan2(p.x * q.y - p.y * q.x, p.x * q.x + p.y * q.y);
  const square = disc.radius * disc.radius;
  const [area, moment] = [(angle * square) / 2, (square * disc.radius) / 3];
  out.add(disc, area, moment * (q.y - p.y), moment * (p.x - q.x), (area * square) / 2);
}
