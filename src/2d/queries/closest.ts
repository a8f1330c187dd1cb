import { readOut } from '../../core/options.js';
import type { ClosestOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { gjk } from '../convex/gjk.js';
import { deciding, findNearest, meets } from '../composite/verdict.js';
import { findWitnesses, witnessA, witnessB } from '../convex/witness.js';
import { fill, type Vector } from '../math/vector.js';

export type Closest = ClosestOf<Vector>;

/** The distance between two colliders and the nearest point of each. It is 0 exactly when they intersect. */
export function closest(a: Collider, b: Collider, options?: OutOption<Closest>): Closest {
  checkCollider('closest', 'a', a);
  checkCollider('closest', 'b', b);
  const out = readOut('closest', options) ?? {};
  const isMeeting = meets(a.geometry, a.pose, b.geometry, b.pose);
  if (!isMeeting) findNearest(a.geometry, a.pose, b.geometry, b.pose);
  const first = a.geometry.piece(deciding.a);
  const second = b.geometry.piece(deciding.b);
  findWitnesses(first, a.pose, second, b.pose, isMeeting);
  out.distance = isMeeting ? 0 : Math.max(gjk.distance - first.radius - second.radius, Number.MIN_VALUE);
  out.pointA = fill(out.pointA, witnessA);
  out.pointB = fill(out.pointB, witnessB);
  return out as Closest;
}
