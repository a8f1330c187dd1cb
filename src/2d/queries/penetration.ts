import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { OutOption, PenetrationOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideComposites } from '../composite/penetration.js';
import { collideConvex } from '../convex/pair.js';
import type { Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type Penetration = PenetrationOf<Vector>;

/** The shortest move of `b` that ends its overlap with `a`, or null if they are apart. Touching is depth 0. */
export function penetration(a: Collider, b: Collider, options?: OutOption<Penetration>): Penetration | null {
  checkCollider('penetration', 'a', a);
  checkCollider('penetration', 'b', b);
  const context = currentContext();
  const found = context.penetration;
  if (a.convex === null || b.convex === null) {
    if (!collideComposites(a.geometry, a.pose, b.geometry, b.pose, context, found)) return null;
  } else if (collideConvex(a.convex, a.pose, b.convex, b.pose, context.convex, found) === SEPARATE) return null;
  // An `out` that has been filled before needs no check.
  const out = options?.out?.normal === undefined ? readOut('penetration', options) : options.out;
  if (out === undefined) return { depth: found.depth, normal: { x: found.x + 0, y: found.y + 0 } };
  out.depth = found.depth;
  const normal = (out.normal ??= { x: NaN, y: NaN });
  normal.x = found.x + 0;
  normal.y = found.y + 0;
  return out as Penetration;
}
