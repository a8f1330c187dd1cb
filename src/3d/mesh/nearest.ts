import { load, Scratch } from '../math/vector.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import type { MeshInstance } from './mesh.js';
import { approachTriangle, type Gap } from './triangle-distance.js';

/** In `corners`, the point follows a leaf's triangles. */
const POINT = 9 * LEAF_SIZE;

/** Finds the triangle of a mesh that is nearest to a point in world space. */
export class NearestTriangle {
  private readonly walk = new AabbWalk();
  private readonly corners = new Float64Array(POINT + 3);
  private readonly point = new Scratch();

  /** Returns -1 if none is nearer than `gap`. Otherwise lowers that, and writes the nearest point to `gap.second`. */
  find(instance: MeshInstance, points: Float64Array, at: number, gap: Gap): number {
    const { walk, corners } = this;
    let nearest = -1;
    for (let k = 0; k < 3; k++) corners[POINT + k] = points[at + k];
    walk.limit = Math.sqrt(gap.squared);
    for (walk.aimPoint(instance, load(this.point, points, at)).startNear(); walk.next();) {
      const end = instance.writeLeaf(walk.leaf, corners, 0);
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++) {
        if (!approachTriangle(corners, POINT, at, gap, gap.second)) continue;
        nearest = slot;
        walk.limit = Math.sqrt(gap.squared);
      }
    }
    return nearest < 0 ? nearest : instance.bvh.itemAt(nearest);
  }
}
