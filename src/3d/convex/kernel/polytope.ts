// A convex polytope of triangles that grows by one vertex at a time.
import {
  addressOf,
  at,
  bit,
  type i32,
  local,
  min,
  type Ref,
  type Run,
  type Struct,
} from '../../../wide/kernel/dialect.js';
import { dot, type Vector } from './support.js';

const MOST_FACES = 1024;
/** A face is this long and so aligned, which leads from a side to its face. */
const FACE_BYTES = 64;
/** Below this squared sine between two edges, their plain cross product is off by more than a tenth of the noise. */
const SLIVER = 1e-5;

export interface Vertex extends Struct {
  point: Vector;
  /** While it is on the horizon: the new face that starts here. */
  face: Ref<Face>;
}

interface Side extends Struct {
  from: Ref<Vertex>;
  /** The side of the face beyond, which runs the other way. */
  twin: Ref<Side>;
}

export interface Face extends Struct {
  /** Anticlockwise from outside. */
  sides: Run<Side, 3>;
  /** 1 once it has been taken away. Its distance is then infinite. */
  isGone: i32;
  normal: Vector;
  distance: number;
}

interface FaceLink extends Struct {
  face: Ref<Face>;
}

interface Polytope extends Struct {
  faceCount: i32;
  /** Faces that have been taken away, whose places are used again. */
  spareCount: i32;
  spares: Run<FaceLink, 1025>;
  /** The sides around the hole that a new vertex makes, as they ran in the faces that were taken away. */
  horizon: Run<Side, 3073>;
  /** One more than the most, for alignment. */
  room: Run<Face, 1025>;
}

/** Writes the unit normal of a triangle that is too thin for a plain cross product. False if it has no area. */
declare function findSliverNormal(p: Vector, q: Vector, r: Vector, out: Vector): boolean;

const polytope = local<Polytope>();

function faceAt(index: i32): Face {
  return at<Face>(((addressOf(polytope.room) + FACE_BYTES - 1) & -FACE_BYTES) + FACE_BYTES * index);
}

/** Starts as a tetrahedron, whose base is anticlockwise as seen from outside. False if a face has no area. */
export function startPolytope(p: Vertex, q: Vertex, r: Vertex, apex: Vertex): boolean {
  const base = faceAt(0);
  const { horizon } = polytope;
  base.sides[0].from = p;
  base.sides[1].from = q;
  base.sides[2].from = r;
  for (let i = 0; i < 3; i++) horizon[i].twin = base.sides[i];
  horizon[0].from = q;
  horizon[1].from = r;
  horizon[2].from = p;
  polytope.faceCount = 1;
  polytope.spareCount = 0;
  return setPlane(base, p.point, q.point, r.point) && addCone(apex, 3);
}

/** The face whose plane has the least distance. Which it is cannot be predicted, so no branch picks it. @inline */
export function nearestFace(): Face {
  let nearest = addressOf(faceAt(0));
  let least = faceAt(0).distance;
  for (let face = nearest + FACE_BYTES, end = addressOf(faceAt(polytope.faceCount)); face < end; face += FACE_BYTES) {
    const { distance } = at<Face>(face);
    nearest ^= (nearest ^ face) & -bit(distance < least);
    least = min(least, distance);
  }
  return at<Face>(nearest);
}

/** Adds a vertex if it is more than `level` beyond one of the first four faces. False as for `addVertex`. */
export function addIfOutside(apex: Vertex, level: number): boolean {
  for (let i = 0; i < 4; i++) {
    const face = faceAt(i);
    if (dot(face.normal, apex.point) - face.distance > 2 * level) return addVertex(face, apex, level);
  }
  return true;
}

/**
 * Replaces the faces that a vertex sees, of which `first` is one. A face that it is within `level` of stays, or a side in
 * line with it could end up on the horizon. False if there is no room, or rounding has folded the polytope.
 */
export function addVertex(first: Face, apex: Vertex, level: number): boolean {
  const { spares, horizon } = polytope;
  const { x, y, z } = apex.point;
  let next = polytope.spareCount;
  let end = next + 1;
  let rim = 0;
  first.isGone = 1;
  spares[next].face = first;
  do {
    const { face } = spares[next];
    face.distance = Infinity;
    for (let i = 0; i < 3; i++) {
      const { from, twin } = face.sides[i];
      const other = at<Face>(addressOf(twin) & -FACE_BYTES);
      const { normal, isGone } = other;
      const isSeen = bit(normal.x * x + normal.y * y + normal.z * z - other.distance > level) & ~isGone;
      // Each list takes the entry, and keeps it only if it belongs there.
      other.isGone = isGone | isSeen;
      spares[end].face = other;
      end += isSeen;
      horizon[rim].from = from;
      horizon[rim].twin = twin;
      rim += 1 - (isGone | isSeen);
    }
  } while (++next < end);
  polytope.spareCount = end;
  return addCone(apex, rim);
}

/** Joins a vertex to the sides in `horizon`. False if there is no room, or they are not one loop. @inline */
function addCone(apex: Vertex, rim: i32): boolean {
  const { spares, horizon } = polytope;
  let { faceCount, spareCount } = polytope;
  if (rim < 3 || faceCount + rim > MOST_FACES) return false;
  for (; spareCount < rim; spareCount++) spares[spareCount].face = faceAt(faceCount++);
  polytope.faceCount = faceCount;
  polytope.spareCount = spareCount -= rim;
  for (let i = 0; i < rim; i++) {
    const { from, twin } = horizon[i];
    const { face } = spares[spareCount + i];
    face.sides[0].from = from;
    face.sides[1].from = twin.from;
    face.sides[2].from = apex;
    face.sides[0].twin = twin;
    twin.twin = face.sides[0];
    from.face = face;
    if (!setPlane(face, apex.point, from.point, twin.from.point)) return false;
  }
  for (let i = 0; i < rim; i++) {
    const { face } = spares[spareCount + i];
    if (face.sides[0].from.face !== face) return false;
    const next = face.sides[1].from.face;
    face.sides[1].twin = next.sides[2];
    next.sides[2].twin = face.sides[1];
  }
  return true;
}

/** False if the triangle has no area. @inline */
function setPlane(face: Face, p: Vector, q: Vector, r: Vector): boolean {
  const { normal } = face;
  const ux = q.x - p.x;
  const uy = q.y - p.y;
  const uz = q.z - p.z;
  const vx = r.x - p.x;
  const vy = r.y - p.y;
  const vz = r.z - p.z;
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const squared = x * x + y * y + z * z;
  const along = ux * vx + uy * vy + uz * vz;
  const scale = 1 / Math.sqrt(squared);
  face.isGone = 0;
  face.distance = (x * p.x + y * p.y + z * p.z) * scale;
  normal.x = x * scale;
  normal.y = y * scale;
  normal.z = z * scale;
  if (squared > SLIVER * along * along) return true;
  const hasArea = findSliverNormal(p, q, r, normal);
  face.distance = dot(normal, p);
  return hasArea;
}
