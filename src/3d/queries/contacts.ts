import { checkObject } from '../../core/options.js';
import type { ContactPointOf, ManifoldOf } from '../../core/results.js';
import { badArgument, checkSize } from '../../core/checks.js';
import { checkCollider, type Collider } from '../collider.js';
import { compositeManifolds } from '../composite/contacts.js';
import { exactManifold } from '../convex/contacts.js';
import type { Manifold as Found } from '../convex/manifold.js';
import type { Vector } from '../math/vector.js';
import { queryContext } from './context.js';

export type ContactPoint = ContactPointOf<Vector>;
export type Manifold = ManifoldOf<Vector>;

export interface ContactOptions {
  /** Points this far apart are reported too, with a negative depth. Default 0. */
  margin?: number;
  /** An array to refill. The manifolds and points that are in it are reused. */
  out?: Manifold[];
}

/** Where two colliders touch: one manifold of at most four points for each normal. A convex pair has one, or none. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold[] {
  checkCollider('contacts', 'a', a);
  checkCollider('contacts', 'b', b);
  if (options !== undefined) checkObject('contacts', 'options', options);
  const out = options?.out ?? [];
  if (!Array.isArray(out)) throw badArgument('contacts', 'out', out, 'an array, such as []');
  const context = queryContext();
  const { manifold, manifolds } = context;
  manifold.margin = manifolds.margin = checkSize('contacts', 'margin', options?.margin ?? 0);
  let count = 0;
  if (a.convex === null || b.convex === null) {
    manifolds.clear();
    compositeManifolds(a.geometry, a.pose, b.geometry, b.pose, context.composite, manifolds);
    for (manifolds.finish(); count < manifolds.count; count++) out[count] = report(manifolds.items[count], out[count]);
  } else if (exactManifold(a.convex, a.pose, b.convex, b.pose, context.convex, manifold)) {
    out[count++] = report(manifold, out[0]);
  }
  while (out.length > count) out.pop();
  return out;
}

/** Copies a manifold to a result, reusing the objects that are in it. Adding 0 turns -0 into 0. */
function report(found: Found, to: Manifold | undefined): Manifold {
  const manifold = to ?? { normal: { x: found.x, y: found.y, z: found.z }, points: [] };
  const { normal, points } = manifold;
  normal.x = found.x + 0;
  normal.y = found.y + 0;
  normal.z = found.z + 0;
  for (let i = 0; i < found.count; i++) {
    const { x, y, z, depth, id } = found.points[i];
    const contact = (points[i] ??= { point: { x, y, z }, depth, id });
    contact.point.x = x + 0;
    contact.point.y = y + 0;
    contact.point.z = z + 0;
    contact.depth = depth + 0;
    contact.id = id;
  }
  while (points.length > found.count) points.pop();
  return manifold;
}
