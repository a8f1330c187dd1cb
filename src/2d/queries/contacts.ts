import { badArgument, checkSize } from '../../core/checks.js';
import { ContextStack } from '../../core/context-stack.js';
import { checkObject } from '../../core/options.js';
import type { ContactPointOf, ManifoldOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { compositeManifolds } from '../composite/contacts.js';
import { ManifoldList } from '../convex/manifold.js';
import { fill, type Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type ContactPoint = ContactPointOf<Vector>;
export type Manifold = ManifoldOf<Vector>;

export interface ContactOptions {
  /** Also gives points that are up to this far apart, with negative depths. Default 0. */
  margin?: number;
  /** An array to refill and return. Its manifolds and their points are reused. */
  out?: Manifold[];
}

const lists = /* @__PURE__ */ new ContextStack(() => new ManifoldList());

/** Where two colliders touch: a manifold of one or two points for each region, and none if they are apart. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold[] {
  checkCollider('contacts', 'a', a);
  checkCollider('contacts', 'b', b);
  if (options !== undefined) checkObject('contacts', 'options', options);
  const out = options?.out ?? [];
  if (!Array.isArray(out)) throw badArgument('contacts', 'out', out, 'an array');
  const margin = options?.margin === undefined ? 0 : checkSize('contacts', 'margin', options.margin);
  const list = lists.current();
  compositeManifolds(a.geometry, a.pose, b.geometry, b.pose, margin, currentContext(), list);
  let length = 0;
  for (let i = 0; i < list.count; i++) {
    const manifold = list.items[i];
    if (manifold.count === 0) continue;
    const { normal, points } = (out[length++] ??= { normal: fill(undefined, manifold), points: [] });
    fill(normal, manifold);
    for (let j = 0; j < manifold.count; j++) {
      const found = manifold.points[j];
      const point = (points[j] ??= { point: fill(undefined, found), depth: NaN, id: 0 });
      fill(point.point, found);
      point.depth = Math.max(found.depth, -margin) + 0;
      point.id = found.id;
    }
    if (points.length > manifold.count) points.pop();
  }
  while (out.length > length) out.pop();
  return out;
}
