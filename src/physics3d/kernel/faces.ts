// The faces of a piece. In memory they follow its corners, and after them comes the set of faces at each corner.
import type { Piece } from '../../dynamics/kernel/records.js';
import {
  addressOf,
  assign,
  at,
  type i32,
  local,
  round,
  type Run,
  sizeOf,
  type Struct,
} from '../../wide/kernel/dialect.js';
import { CORNER_BITS, CORNER_MASK } from '../constants.js';
import { add, cross, dot, rotate, scale, type Vector } from './algebra.js';

interface Face extends Struct {
  normal: Vector;
  /** The numbers of its corners plus one, anticlockwise, in `CORNER_BITS` each. */
  ring: number;
}

/** A bit for each face. */
interface FaceSet extends Struct {
  low: i32;
  high: i32;
}

export interface FeaturePoint extends Struct {
  position: Vector;
  gap: number;
  id: i32;
}

/** A face or a segment, or what is left of one after clipping. */
export interface Feature extends Struct {
  /** Zero for a segment. */
  normal: Vector;
  /** How far the piece's core reaches along the direction that this faces. */
  extent: number;
  count: i32;
  /** Two faces of six corners have up to twelve points in common. */
  points: Run<FeaturePoint, 13>;
}

export const NUMBERS_PER_CORNER = 4;
export const NUMBERS_PER_FACE = 4;

function facesOf(piece: Piece): Run<Face> {
  return at<Run<Face>>(addressOf(piece.vertices) + piece.count * sizeOf<Vector>());
}

function facesAt(piece: Piece, corner: i32): FaceSet {
  return at<Run<FaceSet>>(addressOf(facesOf(piece)) + piece.faceCount * sizeOf<Face>())[corner];
}

export function preparePiece(piece: Piece): void {
  const faces = facesOf(piece);
  for (let i = 0; i < piece.faceCount; i++) {
    rotate(faces[i].normal, piece.shape.pose.rotation, faces[i].normal);
    for (let ring = round(faces[i].ring); ring > 0; ring >>= CORNER_BITS) {
      const around = facesAt(piece, (ring & CORNER_MASK) - 1);
      if (i < 32) around.low |= 1 << i;
      else around.high |= 1 << (i - 32);
    }
  }
}

/** A point, a segment or a triangle is its own face. */
export function hasFaces(piece: Piece): boolean {
  return piece.faceCount > 0 || piece.count <= 3;
}

function addCorner(out: Feature, piece: Piece, corner: i32): void {
  const point = out.points[out.count];
  assign(point.position, piece.vertices[corner]);
  point.id = corner;
  out.count++;
}

/** Of the faces at the corner that is a piece's farthest along a direction, the one that faces most that way. */
export function findFeature(out: Feature, piece: Piece, corner: i32, direction: Vector): void {
  out.extent = dot(piece.vertices[corner], direction);
  out.count = 0;
  if (piece.faceCount === 0) {
    takeWhole(out, piece, direction);
    return;
  }
  const faces = facesOf(piece);
  let best = 0;
  let most: number = -2;
  for (let { low, high } = facesAt(piece, corner); (low | high) !== 0;) {
    const i = low !== 0 ? 31 - Math.clz32(low & -low) : 63 - Math.clz32(high & -high);
    high = low !== 0 ? high : high & (high - 1);
    low &= low - 1;
    const cosine = dot(faces[i].normal, direction);
    best = cosine > most ? i : best;
    most = cosine > most ? cosine : most;
  }
  assign(out.normal, faces[best].normal);
  for (let ring = round(faces[best].ring); ring > 0; ring >>= CORNER_BITS)
    addCorner(out, piece, (ring & CORNER_MASK) - 1);
}

function takeWhole(out: Feature, piece: Piece, direction: Vector): void {
  const { vertices, count } = piece;
  const normal = local<Vector>();
  const side = local<Vector>();
  add(normal, vertices[1], vertices[0], -1);
  add(side, vertices[count - 1], vertices[0], -1);
  cross(normal, normal, side);
  const area = Math.sqrt(dot(normal, normal));
  const isFront = dot(normal, direction) >= 0;
  scale(out.normal, normal, area === 0 ? 0 : isFront ? 1 / area : -1 / area);
  for (let i = 0; i < count; i++) addCorner(out, piece, isFront ? i : count - 1 - i);
}
