import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { OutOption, PenetrationOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideComposites } from '../composite/penetration.js';
import { collideConvex } from '../convex/pair.js';
import type { Penetration as Found } from '../convex/penetration.js';
import { fill, type Vector } from '../math/vector.js';
import { type QueryContext, queryContext } from './context.js';

export type Penetration = PenetrationOf<Vector>;

/** @internal Whether two colliders meet. If so, `out` is their minimum translation. */
export function penetrate(a: Collider, b: Collider, context: QueryContext, out: Found): boolean {
  if (a.convex !== null && b.convex !== null)
    return collideConvex(a.convex, a.pose, b.convex, b.pose, context.convex, out) !== SEPARATE;
  return collideComposites(a.geometry, a.pose, b.geometry, b.pose, context.composite, out);
}

/**
 * The move of `b` that ends its overlap with `a`, or null if they are apart. Touching is depth 0.
 * It is the shortest such move if both are convex.
 */
export function penetration(a: Collider, b: Collider, options?: OutOption<Penetration>): Penetration | null {
  checkCollider('penetration', 'a', a);
  checkCollider('penetration', 'b', b);
  const out = readOut('penetration', options);
  const context = queryContext();
  const found = context.penetration;
  if (!penetrate(a, b, context, found)) return null;
  if (out === undefined) return { depth: found.depth, normal: { x: found.x + 0, y: found.y + 0, z: found.z + 0 } };
  out.depth = found.depth;
  const normal = (out.normal ??= fill(undefined, found));
  normal.x = found.x + 0;
  normal.y = found.y + 0;
  normal.z = found.z + 0;
  return out as Penetration;
}
