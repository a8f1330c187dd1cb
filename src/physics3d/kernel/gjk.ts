// The nearest points of two cores that are given by their corners (Gilbert, Johnson and Keerthi), in the frame of `a`.
import type { Piece, Pose } from '../../dynamics/kernel/records.js';
import { HUGE } from '../../dynamics/kernel/tolerances.js';
import { assign, type i32, local, max, min, type Ref, type Run, type Struct } from '../../wide/kernel/dialect.js';
import { add, cross, dot, rotate, scale, unrotate, type Vector } from './algebra.js';

const MOST_ITERATIONS = 24;

/** What a search has found: the cores' nearest points, that they are out of reach, or that it cannot tell them apart. */
export const WITHIN_REACH = 0;
export const OUT_OF_REACH = 1;
export const OVERLAPPING = 2;

export interface CorePair extends Struct {
  a: Ref<Piece>;
  b: Ref<Piece>;
  /** Of `b`. */
  pose: Pose;
  /** `b` is taken to be this share of its size, about the origin of its frame. */
  size: number;
}

/** A point of the Minkowski difference. */
interface Corner extends Struct {
  /** From a point of `a` to one of `b`. */
  offset: Vector;
  onA: Vector;
}

export interface Simplex extends Struct {
  nearest: Corner;
  squaredDistance: number;
  count: i32;
  corners: Run<Corner, 3>;
}

export function farthestCorner(piece: Piece, direction: Vector): i32 {
  const { vertices, count } = piece;
  let best = 0;
  let most = dot(vertices[0], direction);
  for (let i = 1; i < count; i++) {
    const extent = dot(vertices[i], direction);
    best = extent > most ? i : best;
    most = max(most, extent);
  }
  return best;
}

/** The corner of the difference that is least along a direction. */
function support(out: Corner, pair: CorePair, direction: Vector): void {
  const { a, b, pose } = pair;
  const vector = local<Vector>();
  assign(out.onA, a.vertices[farthestCorner(a, direction)]);
  scale(vector, direction, -1);
  unrotate(vector, pose.rotation, vector);
  const corner = b.vertices[farthestCorner(b, vector)];
  rotate(vector, pose.rotation, corner);
  add(vector, pose.position, vector, pair.size);
  add(out.offset, vector, out.onA, -1);
}

/** Each of these replaces `out` if it finds a nearer point. `p` is the newest corner, which any nearer point involves. */
function trySegment(out: Simplex, p: Corner, q: Corner): void {
  const point = local<Vector>();
  add(point, q.offset, p.offset, -1);
  const share = min(max(-dot(p.offset, point) / max(dot(point, point), 1e-300), 0), 1);
  add(point, p.offset, point, share);
  if (!(dot(point, point) < out.squaredDistance)) return;
  out.squaredDistance = dot(point, point);
  assign(out.nearest.offset, point);
  add(point, q.onA, p.onA, -1);
  add(out.nearest.onA, p.onA, point, share);
  out.count = share > 0 ? 2 : 1;
  assign(out.corners[0], p);
  assign(out.corners[1], q);
}

function tryTriangle(out: Simplex, p: Corner, q: Corner, r: Corner): void {
  const toQ = local<Vector>();
  const toR = local<Vector>();
  const normal = local<Vector>();
  const vector = local<Vector>();
  add(toQ, q.offset, p.offset, -1);
  add(toR, r.offset, p.offset, -1);
  cross(normal, toQ, toR);
  const area = dot(normal, normal);
  cross(vector, toR, p.offset);
  const weightQ = dot(vector, normal);
  cross(vector, p.offset, toQ);
  const weightR = dot(vector, normal);
  if (weightR <= 0) trySegment(out, p, q);
  if (weightQ <= 0) trySegment(out, p, r);
  if (weightQ <= 0 || weightR <= 0 || weightQ + weightR > area) return;
  // By the normal rather than by the weights, so that its direction is sharp however short it is.
  scale(vector, normal, dot(normal, p.offset) / area);
  if (!(dot(vector, vector) < out.squaredDistance)) return;
  out.squaredDistance = dot(vector, vector);
  assign(out.nearest.offset, vector);
  scale(vector, p.onA, 1 - (weightQ + weightR) / area);
  add(vector, vector, q.onA, weightQ / area);
  add(out.nearest.onA, vector, r.onA, weightR / area);
  out.count = 3;
  assign(out.corners[0], p);
  assign(out.corners[1], q);
  assign(out.corners[2], r);
}

function volumeOf(p: Corner, q: Corner, r: Corner): number {
  const normal = local<Vector>();
  cross(normal, q.offset, r.offset);
  return dot(p.offset, normal);
}

/** False if the origin is inside. It is known to lie on the side of the old triangle that `p` is on. */
function tryTetrahedron(out: Simplex, p: Corner, q: Corner, r: Corner, s: Corner): boolean {
  const base = volumeOf(q, r, s);
  const seesQR = volumeOf(p, q, r) * base >= 0;
  const seesRS = volumeOf(p, r, s) * base >= 0;
  const seesSQ = volumeOf(p, s, q) * base >= 0;
  if (seesQR) tryTriangle(out, p, q, r);
  if (seesRS) tryTriangle(out, p, r, s);
  if (seesSQ) tryTriangle(out, p, s, q);
  return seesQR || seesRS || seesSQ;
}

/** Cores within `least` of each other count as overlapping. */
export function findNearest(out: Simplex, pair: CorePair, least: number, reach: number): i32 {
  const direction = local<Vector>();
  const p = local<Corner>();
  const { corners } = local<Simplex>();
  rotate(direction, pair.pose.rotation, pair.b.center);
  add(direction, direction, pair.pose.position, 1);
  add(direction, direction, pair.a.center, -1);
  out.count = 0;
  out.squaredDistance = HUGE;
  for (let i = 0; i < MOST_ITERATIONS; i++) {
    const { count, squaredDistance } = out;
    support(p, pair, direction);
    const bound = dot(p.offset, direction);
    if (bound > 0 && bound * bound > reach * reach * dot(direction, direction)) return OUT_OF_REACH;
    if (bound >= (1 - 1e-9) * squaredDistance) return WITHIN_REACH;
    for (let j = 0; j < count; j++) assign(corners[j], out.corners[j]);
    if (count < 2) trySegment(out, p, count === 0 ? p : corners[0]);
    else if (count === 2) tryTriangle(out, p, corners[0], corners[1]);
    else if (!tryTetrahedron(out, p, corners[0], corners[1], corners[2])) return OVERLAPPING;
    if (out.squaredDistance <= least * least) return OVERLAPPING;
    // Rounding has stopped it.
    if (out.squaredDistance === squaredDistance)
      return bound > (1 - 1e-4) * squaredDistance ? WITHIN_REACH : OVERLAPPING;
    assign(direction, out.nearest.offset);
  }
  return OVERLAPPING;
}
