// The exact verdict for two shapes of which either is a composite.
import { IndexList } from '../../core/lists.js';
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { judgeConvex } from '../convex/pair.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { countConvexes, hasThinPair, meshesOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { meshesEnter, thinPieceEnters } from './entering.js';
import { isInside } from './inside.js';
import { isPinched } from './thin-pieces.js';
import { PieceWalk } from './walk.js';

/** No verdict reaches this, so a search for it lists every pair. */
export const ALL = OVERLAPPING + 1;

class VerdictScratch {
  readonly walk = new PieceWalk();
  readonly pairs = new IndexList();
  readonly triangles = new IndexList();
}

/**
 * Lists in `out`, two by two, the pairs of pieces that meet, until one has a verdict of at least `enough`. Returns that
 * verdict, or else whether any pair touched.
 */
export function findMeetingPieces(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  enough: number,
  context: CompositeContext,
  out: IndexList,
): Verdict {
  const { walk, triangles } = context.get(VerdictScratch);
  const { pairs } = context.mesh;
  out.length = 0;
  if (countConvexes(a) + countConvexes(b) > 0) {
    for (walk.start(a, poseA, b, poseB).skipsMeshPairs = true; walk.next();) {
      const verdict = judgeConvex(walk.a.piece, poseA, walk.b.piece, poseB, context.convex);
      if (verdict === SEPARATE) continue;
      out.push(walk.a.index);
      out.push(walk.b.index);
      if (verdict >= enough) return verdict;
    }
  }
  const meshesA = meshesOf(a);
  const meshesB = meshesOf(b);
  for (let i = 0, startA = countConvexes(a); i < meshesA.length; startA += meshesA[i++].count) {
    for (let j = 0, startB = countConvexes(b); j < meshesB.length; startB += meshesB[j++].count) {
      triangles.length = 0;
      for (pairs.start(meshesA[i], poseA, meshesB[j], poseB); pairs.next();) {
        out.push(startA + pairs.triangleA);
        out.push(startB + pairs.triangleB);
        if (pairs.verdict >= enough) return pairs.verdict;
        triangles.push(pairs.triangleA);
        triangles.push(pairs.triangleB);
      }
      if (enough === OVERLAPPING && triangles.length > 0 && meshesEnter(pairs.a, pairs.b, triangles, context.mesh))
        return OVERLAPPING;
    }
  }
  return out.length > 0 ? TOUCHING : SEPARATE;
}

export function meets(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, context: CompositeContext): boolean {
  const { pairs } = context.get(VerdictScratch);
  return (
    findMeetingPieces(a, poseA, b, poseB, TOUCHING, context, pairs) !== SEPARATE ||
    isInside(a, poseA, b, poseB, false, context)
  );
}

export function compositeVerdict(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
): Verdict {
  const { pairs } = context.get(VerdictScratch);
  const verdict = findMeetingPieces(a, poseA, b, poseB, OVERLAPPING, context, pairs);
  if (verdict === OVERLAPPING || isInside(a, poseA, b, poseB, verdict === TOUCHING, context)) return OVERLAPPING;
  if (verdict === SEPARATE) return verdict;
  // No two pieces overlap, but one with no volume may still have got in along their edges.
  const isIn =
    thinPieceEnters(a, poseA, b, poseB, pairs, 0, context.mesh) ||
    thinPieceEnters(b, poseB, a, poseA, pairs, 1, context.mesh) ||
    (pairs.length > 2 && hasThinPair(a, b) && isPinched(a, poseA, b, poseB, context));
  return isIn ? OVERLAPPING : TOUCHING;
}
