import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { ClosestOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { judgeConvex } from '../convex/pair.js';
import { findWitnesses, witnessA, witnessB, witnesses } from '../convex/witness.js';
import { queriesOf } from '../shapes/geometry.js';
import { fill, type Vector } from '../math/vector.js';

export type Closest = ClosestOf<Vector>;

/** The distance between two colliders and the nearest point of each. It is 0 exactly when they intersect. */
export function closest(a: Collider, b: Collider, options?: OutOption<Closest>): Closest {
  checkCollider('closest', 'a', a);
  checkCollider('closest', 'b', b);
  const out = readOut('closest', options) ?? {};
  if (a.convex !== null && b.convex !== null) {
    findWitnesses(a.convex, a.pose, b.convex, b.pose, judgeConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE);
  } else queriesOf(a.geometry, b.geometry).findClosest(a.geometry, a.pose, b.geometry, b.pose);
  out.distance = witnesses.distance;
  out.pointA = fill(out.pointA, witnessA);
  out.pointB = fill(out.pointB, witnessB);
  return out as Closest;
}
