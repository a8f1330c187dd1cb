import { checkObject } from '../../core/options.js';
import type { ContactPointOf, ManifoldOf } from '../../core/results.js';
import { badArgument, checkSize } from '../../core/checks.js';
import { checkCollider, type Collider } from '../collider.js';
import { addPieceContacts } from '../composite/queries.js';
import { addContacts } from '../convex/clip.js';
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
  const { manifolds } = context;
  manifolds.margin = checkSize('contacts', 'margin', options?.margin ?? 0);
  manifolds.clear();
  if (a.convex !== null && b.convex !== null)
    addContacts(a.convex, a.pose, b.convex, b.pose, context.convex, manifolds);
  else addPieceContacts(a.geometry, a.pose, b.geometry, b.pose, manifolds);
  return manifolds.report(out);
}
