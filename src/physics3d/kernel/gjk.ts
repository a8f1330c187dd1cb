// The nearest points of two cores that are given by their corners (Gilbert, Johnson and Keerthi), in the frame of `a`.
import { farthestCorner } from '../../dynamics/kernel/poses.js';
import type { Piece, Pose } from '../../dynamics/kernel/records.js';
import { HUGE } from '../../dynamics/kernel/tolerances.js';
import {
  assign,
  type i32,
  local,
  max,
  min,
  type Ref,
  round,
  type Run,
  type Struct,
} from '../../wide/kernel/dialect.js';
import { CORNER_BITS, CORNER_MASK } from '../constants.js';
import { add, cross, dot, rotate, scale, unrotate, type Vector } from './algebra.js';

const MOST_ITERATIONS = 24;
const ID_BITS = 2 * CORNER_BITS;
const ALL_IDS = (1 << (3 * ID_BITS)) - 1;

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
  /** Tells both corners, and is never 0. */
  id: number;
}

export interface Simplex extends Struct {
  nearest: Corner;
  /** For cores that are out of reach: a unit axis, and their gap along it. */
  axis: Vector;
  clearance: number;
  squaredDistance: number;
  count: i32;
  corners: Run<Corner, 3>;
}

function setCorner(out: Corner, pair: CorePair, onA: i32, onB: i32): void {
  const { a, b, pose } = pair;
  const vector = local<Vector>();
  assign(out.onA, a.vertices[onA]);
  rotate(vector, pose.rotation, b.vertices[onB]);
  add(vector, pose.position, vector, pair.size);
  add(out.offset, vector, out.onA, -1);
  out.id = (onA + 1) | (onB << CORNER_BITS);
}

/** The corner of `a` in the id of a simplex's corner, or in the lowest of several ids. */
export function cornerOfA(id: i32): i32 {
  return (id & CORNER_MASK) - 1;
}

export function cornerOfB(id: i32): i32 {
  return (id >> CORNER_BITS) & CORNER_MASK;
}

/** The ids of a simplex's corners, in one word. */
export function packSimplex(simplex: Simplex): i32 {
  let ids = 0;
  for (let i = simplex.count - 1; i >= 0; i--) ids = (ids << ID_BITS) | round(simplex.corners[i].id);
  return ids;
}

/** The corner of the difference that is least along a direction. */
function support(out: Corner, pair: CorePair, direction: Vector): void {
  const vector = local<Vector>();
  scale(vector, direction, -1);
  unrotate(vector, pair.pose.rotation, vector);
  setCorner(out, pair, farthestCorner(pair.a, direction), farthestCorner(pair.b, vector));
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
  out.count = share > 0 && share < 1 ? 2 : 1;
  assign(out.corners[0], p);
  assign(out.corners[share < 1 ? 1 : 0], q);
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

/** Sets a simplex to the nearest part of one that `packSimplex` gave. It is left empty if there are no such corners. */
function unpackSimplex(out: Simplex, pair: CorePair, packed: i32): void {
  const { corners } = local<Simplex>();
  let count = 0;
  out.count = 0;
  out.squaredDistance = HUGE;
  for (let ids = packed & ALL_IDS; cornerOfA(ids) >= 0; ids >>= ID_BITS) {
    if (cornerOfA(ids) >= pair.a.count || cornerOfB(ids) >= pair.b.count) return;
    setCorner(corners[count], pair, cornerOfA(ids), cornerOfB(ids));
    count++;
  }
  if (count === 3) tryTriangle(out, corners[0], corners[1], corners[2]);
  if (count > 0 && out.count === 0) trySegment(out, corners[count - 1], corners[count > 1 ? count - 2 : 0]);
}

/** Starts from a packed simplex, or from 0. Cores within `least` of each other count as overlapping. */
export function findNearest(out: Simplex, pair: CorePair, start: i32, least: number, reach: number): i32 {
  const direction = local<Vector>();
  const p = local<Corner>();
  const { corners } = local<Simplex>();
  unpackSimplex(out, pair, start);
  if (out.squaredDistance <= least * least) return OVERLAPPING;
  if (out.count > 0) assign(direction, out.nearest.offset);
  else {
    rotate(direction, pair.pose.rotation, pair.b.center);
    add(direction, direction, pair.pose.position, 1);
    add(direction, direction, pair.a.center, -1);
  }
  for (let i = 0; i < MOST_ITERATIONS; i++) {
    const { count, squaredDistance } = out;
    support(p, pair, direction);
    const bound = dot(p.offset, direction);
    if (bound > 0 && bound * bound > reach * reach * dot(direction, direction)) {
      const factor = 1 / Math.sqrt(dot(direction, direction));
      scale(out.axis, direction, factor);
      out.clearance = factor * bound;
      return OUT_OF_REACH;
    }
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
