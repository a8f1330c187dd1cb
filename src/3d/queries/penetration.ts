import { readOut } from '../../core/options.js';
import * as verdicts from '../../core/relation.js';
import type { OutOption, PenetrationOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideConvex } from '../convex/pair.js';
import * as pushes from '../convex/push.js';
import { queriesOf } from '../shapes/geometry.js';
import { fill, type Vector } from '../math/vector.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const SEPARATE = verdicts.SEPARATE;
const push = pushes.push;

export type Penetration = PenetrationOf<Vector>;

/** @internal Whether two colliders meet. If so, `push` is their minimum translation. */
export function penetrate(a: Collider, b: Collider): boolean {
  if (a.convex !== null && b.convex !== null) return collideConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE;
  return queriesOf(a.geometry, b.geometry).penetrate(a.geometry, a.pose, b.geometry, b.pose);
}

/**
 * The move of `b` that ends its overlap with `a`, or null if they are apart. Touching is depth 0.
 * It is the shortest such move if both are convex.
 */
export function penetration(a: Collider, b: Collider, options?: OutOption<Penetration>): Penetration | null {
  checkCollider('penetration', 'a', a);
  checkCollider('penetration', 'b', b);
  const out = readOut('penetration', options);
  if (!penetrate(a, b)) return null;
  if (out === undefined) return { depth: push.depth, normal: { x: push.x + 0, y: push.y + 0, z: push.z + 0 } };
  out.depth = push.depth;
  const normal = (out.normal ??= fill(undefined, push));
  normal.x = push.x + 0;
  normal.y = push.y + 0;
  normal.z = push.z + 0;
  return out as Penetration;
}
