// The faces of a piece, which follow its corners in memory.
import type { Piece } from '../../dynamics/kernel/records.js';
import {
  addressOf,
  assign,
  at,
  type i32,
  local,
  type Run,
  sizeOf,
  type Struct,
  truncate,
} from '../../wide/kernel/dialect.js';
import { CORNER_BITS } from '../constants.js';
import { add, cross, dot, rotate, scale, type Vector } from './algebra.js';
import { farthestCorner } from './gjk.js';

interface Face extends Struct {
  normal: Vector;
  /** A bit for each of its corners. */
  members: number;
  /** Their numbers plus one, anticlockwise, in `CORNER_BITS` each. */
  ring: number;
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

export const NUMBERS_PER_CORNER = 3;
export const NUMBERS_PER_FACE = 5;

function facesOf(piece: Piece): Run<Face> {
  return at<Run<Face>>(addressOf(piece.vertices) + piece.count * sizeOf<Vector>());
}

export function preparePiece(piece: Piece): void {
  const faces = facesOf(piece);
  for (let i = 0; i < piece.faceCount; i++) rotate(faces[i].normal, piece.shape.pose.rotation, faces[i].normal);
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

/** Of the faces at a piece's farthest corner along a direction, the one that faces most that way. */
export function findFeature(out: Feature, piece: Piece, direction: Vector): void {
  const corner = farthestCorner(piece, direction);
  out.extent = dot(piece.vertices[corner], direction);
  out.count = 0;
  if (piece.faceCount === 0) {
    takeWhole(out, piece, direction);
    return;
  }
  const faces = facesOf(piece);
  let best = 0;
  let most: number = -2;
  for (let i = 0; i < piece.faceCount; i++) {
    if (((truncate(faces[i].members) >> corner) & 1) === 0) continue;
    const cosine = dot(faces[i].normal, direction);
    best = cosine > most ? i : best;
    most = cosine > most ? cosine : most;
  }
  assign(out.normal, faces[best].normal);
  for (let ring = truncate(faces[best].ring); ring > 0; ring >>= CORNER_BITS)
    addCorner(out, piece, (ring & ((1 << CORNER_BITS) - 1)) - 1);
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
