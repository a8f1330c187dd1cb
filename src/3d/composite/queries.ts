import { SEPARATE, type Verdict } from '../../core/relation.js';
import { OneshadowError } from '../../core/errors.js';
import { Mesh } from '../mesh/mesh.js';
import { collideConvex } from '../convex/pair.js';
import type { ManifoldList } from '../convex/manifold-list.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Convex } from '../shapes/convex.js';
import { Triangle } from '../shapes/triangle.js';
import { addContacts } from './contacts.js';
import { findNearest, nearest } from './nearest.js';
import { pieceOf } from './pieces.js';
import { judge, listMeeting } from './verdict.js';
import { context, push } from './scratch.js';

/** The pair of convex pieces that decides how two shapes lie, and their numbers. */
export interface Deciding {
  verdict: Verdict;
  pieceA: Convex;
  pieceB: Convex;
  a: number;
  b: number;
}

/** The deepest pair of pieces, or the nearest. */
export function findDeciding(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): Deciding {
  const verdict = judge(a, poseA, b, poseB);
  const [first, second] = [new Triangle(), new Triangle()];
  const { items, length } = listMeeting(a, poseA, b, poseB);
  if (verdict !== SEPARATE && length === 0) {
    const problem = 'explain: one shape is wholly inside a solid mesh, which no pair of pieces can show';
    throw new OneshadowError('unsupported', `${problem}. Use penetration() for the way out.`);
  }
  nearest.distance = Infinity;
  if (length === 0) findNearest(a, poseA, b, poseB);
  let [indexA, indexB, deepest] = [nearest.a, nearest.b, -1];
  for (let i = 0; i < length; i += 2) {
    collideConvex(pieceOf(a, items[i], first), poseA, pieceOf(b, items[i + 1], second), poseB, context, push);
    if (push.depth > deepest) [indexA, indexB, deepest] = [items[i], items[i + 1], push.depth];
  }
  return { verdict, pieceA: pieceOf(a, indexA, first), pieceB: pieceOf(b, indexB, second), a: indexA, b: indexB };
}

export function addPieceContacts(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, manifolds: ManifoldList): void {
  if (a instanceof Mesh && b instanceof Mesh) {
    const problem = 'contacts: a and b are both meshes';
    throw new OneshadowError(
      'unsupported',
      `${problem}. Use trianglePairs(), or give one a convex shape or a compound.`,
    );
  }
  addContacts(a, poseA, b, poseB, manifolds);
}
