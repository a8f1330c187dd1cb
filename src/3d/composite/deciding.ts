import { OneshadowError } from '../../core/errors.js';
import { IndexList } from '../../core/lists.js';
import { SEPARATE, type Verdict } from '../../core/relation.js';
import { collideConvex } from '../convex/pair.js';
import { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { findNearestPieces, PiecePair } from './closest.js';
import { pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { ALL, compositeVerdict, findMeetingPieces } from './verdict.js';

/** The pair of convex pieces that decides how two shapes lie, and their numbers. */
export interface Deciding {
  verdict: Verdict;
  pieceA: Convex;
  pieceB: Convex;
  a: number;
  b: number;
}

/** The deepest pair of pieces, or the nearest. */
export function findDeciding(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, context: CompositeContext): Deciding {
  const verdict = compositeVerdict(a, poseA, b, poseB, context);
  const [first, second] = [new Triangle(), new Triangle()];
  const [meeting, pair, found] = [new IndexList(), new PiecePair(), new Penetration()];
  if (findMeetingPieces(a, poseA, b, poseB, ALL, context, meeting) === SEPARATE && verdict !== SEPARATE) {
    const problem = 'explain: one shape is wholly inside a solid mesh, which no pair of pieces can show';
    throw new OneshadowError('unsupported', `${problem}. Use penetration() for the way out.`);
  }
  pair.distance = Infinity;
  if (meeting.length === 0) findNearestPieces(a, poseA, b, poseB, context, pair);
  for (let i = 0, { items } = meeting; i < meeting.length; i += 2) {
    collideConvex(pieceOf(a, items[i], first), poseA, pieceOf(b, items[i + 1], second), poseB, context.convex, found);
    if (-found.depth < pair.distance) [pair.a, pair.b, pair.distance] = [items[i], items[i + 1], -found.depth];
  }
  return { verdict, pieceA: pieceOf(a, pair.a, first), pieceB: pieceOf(b, pair.b, second), a: pair.a, b: pair.b };
}
