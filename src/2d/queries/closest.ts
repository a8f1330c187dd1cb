import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { ClosestOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { closestOfComposites } from '../composite/closest.js';
import { ClosestPoints } from '../convex/closest-points.js';
import { fill, type Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type Closest = ClosestOf<Vector>;

const results = /* @__PURE__ */ new ContextStack(() => new ClosestPoints());

/** The distance between two colliders and the nearest point of each. It is 0 exactly when they intersect. */
export function closest(a: Collider, b: Collider, options?: OutOption<Closest>): Closest {
  checkCollider('closest', 'a', a);
  checkCollider('closest', 'b', b);
  const out = readOut('closest', options) ?? {};
  const found = results.current();
  closestOfComposites(a.geometry, a.pose, b.geometry, b.pose, currentContext(), found);
  out.distance = found.distance;
  out.pointA = fill(out.pointA, found.pointA);
  out.pointB = fill(out.pointB, found.pointB);
  return out as Closest;
}
