// The queries for shapes in pieces, as one object that each such shape carries.
import { SEPARATE } from '../../core/relation.js';
import { OneshadowError } from '../../core/errors.js';
import { Mesh } from '../mesh/mesh.js';
import { collideConvex } from '../convex/pair.js';
import type { Manifolds } from '../convex/manifolds.js';
import { push } from '../convex/push.js';
import type { Pose } from '../math/pose.js';
import type { Deciding, Geometry, PieceQueries } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { addContacts } from './contacts.js';
import { encloses } from './encloses.js';
import { findClosest, findNearest, nearest } from './nearest.js';
import { penetrate } from './penetrate.js';
import { pieceOf } from './pieces.js';
import { castRay } from './ray.js';
import { castSweep } from './sweep.js';
import { judge, listMeeting, meets } from './verdict.js';

/** The deepest pair of pieces, or the nearest. */
function findDeciding(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): Deciding {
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
    collideConvex(pieceOf(a, items[i], first), poseA, pieceOf(b, items[i + 1], second), poseB);
    if (push.depth > deepest) [indexA, indexB, deepest] = [items[i], items[i + 1], push.depth];
  }
  return { verdict, pieceA: pieceOf(a, indexA, first), pieceB: pieceOf(b, indexB, second), a: indexA, b: indexB };
}

function addPieceContacts(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, manifolds: Manifolds): void {
  if (a instanceof Mesh && b instanceof Mesh) {
    const problem = 'contacts: a and b are both meshes';
    throw new OneshadowError(
      'unsupported',
      `${problem}. Use trianglePairs(), or give one a convex shape or a compound.`,
    );
  }
  addContacts(a, poseA, b, poseB, manifolds);
}

export const pieceQueries: PieceQueries = {
  meets,
  judge,
  penetrate,
  findClosest,
  findDeciding,
  encloses,
  addContacts: addPieceContacts,
  castRay,
  castSweep,
};
