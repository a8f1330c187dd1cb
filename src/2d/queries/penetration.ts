import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { OutOption, PenetrationOf } from '../../core/results.js';
import type { Collider } from '../collider.js';
import * as colliders from '../collider.js';
import { collideComposites } from '../composite/penetration.js';
import * as pairs from '../convex/pair.js';
import type { Vector } from '../math/vector.js';
import * as contexts from './context.js';

// V8 checks an imported binding at every use. Local copies along the path of a polygon pair make it 5% faster.
const checkCollider = colliders.checkCollider;
const collideConvex = pairs.collideConvex;
const currentContext = contexts.currentContext;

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
  return report(found, options);
}

/** Apart from `penetration`, so that V8 finds that small enough to inline. */
function report(found: Vector & { depth: number }, options: OutOption<Penetration> | undefined): Penetration {
  // An `out` that has been filled before needs no check.
  const out = options?.out?.normal === undefined ? readOut('penetration', options) : options.out;
  if (out === undefined) return { depth: found.depth, normal: { x: found.x + 0, y: found.y + 0 } };
  out.depth = found.depth;
  const normal = (out.normal ??= { x: NaN, y: NaN });
  normal.x = found.x + 0;
  normal.y = found.y + 0;
  return out as Penetration;
}
