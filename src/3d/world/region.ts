import { SEPARATE } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { meets } from '../composite/verdict.js';
import { judgeConvex } from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import { Convex } from '../shapes/convex.js';
import { queryContext } from '../queries/context.js';

/** Stands for each AABB in turn, as the hull of its corners, so that it may also be flat. */
class Region extends Convex {
  constructor() {
    super(new Float64Array(24), 0);
  }

  load(aabb: Float64Array): void {
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 0; axis < 3; axis++) this.points[3 * corner + axis] = aabb[axis + 3 * ((corner >> axis) & 1)];
    }
    this.measure();
  }
}

const region = /* @__PURE__ */ new Region();
const origin = /* @__PURE__ */ new Pose();

/** Whether a collider meets an AABB with exactly these sides: all minima, then all maxima. */
export function meetsAabb({ convex, geometry, pose }: Collider, aabb: Float64Array): boolean {
  region.load(aabb);
  if (convex !== null) return judgeConvex(region, origin, convex, pose, queryContext().convex) !== SEPARATE;
  return meets(region, origin, geometry, pose, queryContext().composite);
}
