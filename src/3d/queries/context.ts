import { ContextStack } from '../../core/context-stack.js';
import { CastContext } from '../cast/context.js';
import { CompositeContext } from '../composite/context.js';
import { ConvexContext } from '../convex/context.js';
import { ManifoldList } from '../convex/manifold-list.js';
import { Manifold } from '../convex/manifold.js';
import { ClosestPoints, Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';

/** The scratch of one public query, and the records that its kernels write to. */
export class QueryContext {
  readonly convex = new ConvexContext();
  readonly cast = new CastContext(this.convex);
  readonly composite = new CompositeContext(this.cast);
  readonly penetration = new Penetration();
  readonly closest = new ClosestPoints();
  readonly manifold = new Manifold();
  readonly manifolds = new ManifoldList();
  /** The pose of a point argument. It is never turned. */
  readonly spot = new Pose();
}

const contexts = /* @__PURE__ */ new ContextStack(() => new QueryContext());

/** The context that no query in progress is using. */
export function queryContext(): QueryContext {
  return contexts.current();
}
