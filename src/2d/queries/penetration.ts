import { readOut } from '../../core/options.js';
import * as verdicts from '../../core/relation.js';
import type { OutOption, PenetrationOf } from '../../core/results.js';
import type { Collider } from '../collider.js';
import * as colliders from '../collider.js';
import * as convexPairs from '../convex/pair.js';
import { collidePieces } from '../composite/verdict.js';
import * as pushes from '../convex/separation.js';
import type { Vector } from '../math/vector.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const SEPARATE = verdicts.SEPARATE;
const checkCollider = colliders.checkCollider;
const collideConvex = convexPairs.collideConvex;
const push = pushes.push;

export type Penetration = PenetrationOf<Vector>;

/** @internal Whether two colliders meet. If so, `push` is their minimum translation. */
export const penetrate = findPush;

function findPush(a: Collider, b: Collider): boolean {
  if (a.convex === null || b.convex === null) return collidePieces(a.geometry, a.pose, b.geometry, b.pose);
  return collideConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE;
}

/** The shortest move of `b` that ends its overlap with `a`, or null if they are apart. Touching is depth 0. */
export function penetration(a: Collider, b: Collider, options?: OutOption<Penetration>): Penetration | null {
  checkCollider('penetration', 'a', a);
  checkCollider('penetration', 'b', b);
  if (!findPush(a, b)) return null;
  // An `out` that has been filled before needs no check.
  const out = options?.out?.normal === undefined ? readOut('penetration', options) : options.out;
  if (out === undefined) return { depth: push.depth, normal: { x: push.x + 0, y: push.y + 0 } };
  out.depth = push.depth;
  const normal = (out.normal ??= { x: NaN, y: NaN });
  normal.x = push.x + 0;
  normal.y = push.y + 0;
  return out as Penetration;
}
