import { IndexList } from '../../core/lists.js';
import { SEPARATE, TOUCHING } from '../../core/relation.js';
import { closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { type ClosestPoints, Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, load } from '../math/vector.js';
import { NEAREST } from '../mesh/obb-test.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { countConvexes, meshesOf, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { Containment } from './inside.js';
import { findMeetingPieces } from './verdict.js';
import { PieceWalk } from './walk.js';

/** Two pieces by their numbers, and the distance between them. */
export class PiecePair {
  a = 0;
  b = 0;
  distance = NaN;
}

class ClosestScratch {
  readonly walk = new PieceWalk();
  readonly penetration = new Penetration();
  readonly meeting = new IndexList();
  readonly pair = new PiecePair();
  readonly first = new Triangle();
  readonly second = new Triangle();
}

/** For shapes that do not meet: whether any pair of pieces is nearer than `out.distance`. If so, `out` is the nearest. */
export function findNearestPieces(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: PiecePair,
): boolean {
  const { walk, penetration } = context.get(ClosestScratch);
  const { pairs, gap } = context.mesh;
  out.a = -1;
  walk.start(a, poseA, b, poseB).skipsMeshPairs = true;
  walk.mode = NEAREST;
  for (walk.reach = out.distance; walk.next(); walk.reach = out.distance) {
    signedDistance(walk.a.piece, poseA, walk.b.piece, poseB, context.convex, penetration);
    if (!(-penetration.depth < out.distance)) continue;
    out.distance = Math.max(-penetration.depth, 0);
    out.a = walk.a.index;
    out.b = walk.b.index;
  }
  const meshesA = meshesOf(a);
  const meshesB = meshesOf(b);
  for (let i = 0, startA = countConvexes(a); i < meshesA.length; startA += meshesA[i++].count) {
    for (let j = 0, startB = countConvexes(b); j < meshesB.length; startB += meshesB[j++].count) {
      gap.squared = out.distance * out.distance;
      if (!pairs.start(meshesA[i], poseA, meshesB[j], poseB).approach(gap)) continue;
      out.distance = Math.sqrt(gap.squared);
      out.a = startA + pairs.triangleA;
      out.b = startB + pairs.triangleB;
    }
  }
  return out.a >= 0;
}

/** The nearest point of each shape, or one common point if they meet. */
export function compositeClosestPoints(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: ClosestPoints,
): void {
  const { meeting, pair, first, second } = context.get(ClosestScratch);
  const containment = context.get(Containment);
  const isMeeting = findMeetingPieces(a, poseA, b, poseB, TOUCHING, context, meeting) !== SEPARATE;
  if (!isMeeting && containment.find(a, poseA, b, poseB, false)) {
    copy(out.onB, load(out.onA, containment.point, 0));
    out.distance = 0;
    return;
  }
  pair.distance = Infinity;
  if (!isMeeting) findNearestPieces(a, poseA, b, poseB, context, pair);
  const pieceA = pieceOf(a, isMeeting ? meeting.items[0] : pair.a, first);
  const pieceB = pieceOf(b, isMeeting ? meeting.items[1] : pair.b, second);
  closestPoints(pieceA, poseA, pieceB, poseB, isMeeting, context.convex, out);
}
