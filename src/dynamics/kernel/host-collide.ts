// Manifolds from the library's general narrow phase, for the pairs that a kernel has no routine of its own for.
import { add, type Vector } from '#dimension/algebra.js';
import { assign, type i32, local, type Ref, type Run, type Struct } from '../../wide/kernel/dialect.js';
import { NO_GEOMETRY } from '../constants.js';
import { placeShape } from './poses.js';
import type { Manifold, Piece, Pose } from './records.js';

export interface ConvexQuery extends Struct {
  poseA: Pose;
  poseB: Pose;
  /** Points that are farther apart than this are left out. */
  reach: number;
  slop: number;
  /** For a piece with no geometry. Its pose is then that of its body. */
  verticesA: Ref<Run<Vector>>;
  verticesB: Ref<Run<Vector>>;
}

/** Fills in the normal and the points, with each `armA` midway between the surfaces. Returns their number. */
declare function collideConvex(slotA: i32, slotB: i32, query: ConvexQuery, out: Manifold): i32;

function placePiece(out: Pose, piece: Piece, pose: Pose): void {
  if (piece.slot === NO_GEOMETRY || piece.shape.isCentered) assign(out, pose);
  else placeShape(out, piece.shape, pose);
}

export function collideInHost(
  a: Piece,
  poseA: Pose,
  b: Piece,
  poseB: Pose,
  reach: number,
  slop: number,
  out: Manifold,
): boolean {
  const query = local<ConvexQuery>();
  const offset = local<Vector>();
  placePiece(query.poseA, a, poseA);
  placePiece(query.poseB, b, poseB);
  query.verticesA = a.vertices;
  query.verticesB = b.vertices;
  // From the centre of `a`, so that the distance from the origin costs no precision.
  add(query.poseA.position, query.poseA.position, poseA.position, -1);
  add(query.poseB.position, query.poseB.position, poseA.position, -1);
  query.reach = reach + a.skin + b.skin;
  query.slop = slop;
  out.count = collideConvex(a.slot, b.slot, query, out);
  out.mayGraze = false;
  add(offset, poseA.position, poseB.position, -1);
  for (let i = 0; i < out.count; i++) {
    const point = out.points[i];
    add(point.armB, point.armA, offset, 1);
    add(point.armA, point.armA, out.normal, a.skin - 0.5 * point.gap);
    add(point.armB, point.armB, out.normal, 0.5 * point.gap - b.skin);
    point.gap -= a.skin + b.skin;
  }
  return out.count > 0;
}
