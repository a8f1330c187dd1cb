import { load, magnitude, Scratch } from '../math/vector.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import type { Exposure } from './exposure.js';
import type { MeshInstance } from './mesh.js';
import { approachTriangle, Gap } from './triangle-distance.js';

/** In `corners`, a leaf's triangles are followed by a fragment and by the point. */
const FRAGMENT = 9 * LEAF_SIZE;
const POINT = FRAGMENT + 9;
/** Below this, a squared length has lost digits. */
const LEAST_SQUARE = 1e-280;

/** Finds the triangle of a mesh that is nearest to a point in world space. */
export class NearestTriangle {
  /** After `findExposed`: the world-space corners of the triangle, or of its nearest fragment. */
  readonly exposed = new Float64Array(9);
  private readonly walk = new AabbWalk();
  private readonly corners = new Float64Array(POINT + 3);
  /** The point among the source's vertices, and how far rounding may have moved it there, in world units. */
  private readonly point = new Scratch();
  private slack = NaN;
  private readonly trial = new Gap();

  constructor(private readonly exposure: Exposure) {}

  /** Returns -1 if none is nearer than `gap`. Otherwise lowers that, and writes the nearest point to `gap.second`. */
  find(instance: MeshInstance, points: Float64Array, at: number, gap: Gap, skipsBuried = false): number {
    const { walk, corners, point } = this;
    let nearest = -1;
    for (let k = 0; k < 3; k++) corners[POINT + k] = points[at + k];
    walk.limit = Math.sqrt(gap.squared);
    walk.aimPoint(instance, load(point, points, at)).startNear();
    this.slack = instance.error + 1e-14 * magnitude(point);
    instance.toSource(instance.bringIn(point));
    while (walk.next()) {
      const end = instance.mesh.source.writeLeaf(walk.leaf, corners, 0);
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++) {
        if (this.isBeyondLimit(instance, at)) continue;
        instance.toWorld(corners, at, at + 9);
        const isNearer = skipsBuried
          ? this.approachExposed(instance, slot, at, gap)
          : approachTriangle(corners, POINT, at, gap, gap.second);
        if (!isNearer) continue;
        nearest = slot;
        walk.limit = Math.sqrt(gap.squared);
      }
    }
    return nearest < 0 ? nearest : instance.bvh.itemAt(nearest);
  }

  /** As `find`, on the boundary of a solid: what another of its shells buries does not count. */
  findExposed(solid: MeshInstance, points: Float64Array, at: number, gap: Gap): number {
    const { trial } = this;
    trial.squared = gap.squared;
    const triangle = this.find(solid, points, at, trial);
    if (triangle < 0) return triangle;
    if (this.exposure.partsOf(solid.mesh.soup, triangle) !== null) return this.find(solid, points, at, gap, true);
    gap.squared = trial.squared;
    gap.second.set(trial.second);
    solid.writeTriangle(triangle, this.exposed, 0);
    return triangle;
  }

  /** Whether a triangle of the source is out of reach along the line to its first corner. Most are, and stay unplaced. */
  private isBeyondLimit({ mesh }: MeshInstance, at: number): boolean {
    const { corners, point } = this;
    const x = corners[at] - point.x;
    const y = corners[at + 1] - point.y;
    const z = corners[at + 2] - point.z;
    const first = x * x + y * y + z * z;
    const second = x * (corners[at + 3] - point.x) + y * (corners[at + 4] - point.y) + z * (corners[at + 5] - point.z);
    const third = x * (corners[at + 6] - point.x) + y * (corners[at + 7] - point.y) + z * (corners[at + 8] - point.z);
    const bound = (Math.sqrt(first) * (this.walk.limit + this.slack)) / mesh.map.stretch;
    return (+(first > bound) & +(second > bound) & +(third > bound) & +(first > LEAST_SQUARE)) !== 0;
  }

  private approachExposed(solid: MeshInstance, slot: number, at: number, gap: Gap): boolean {
    const { corners, trial } = this;
    const before = (trial.squared = gap.squared);
    if (!approachTriangle(corners, POINT, at, trial, trial.second)) return false;
    const fragments = this.exposure.partsOf(solid.mesh.soup, solid.bvh.itemAt(slot));
    for (let i = 0; i < (fragments?.length ?? 1); i++) {
      if (fragments === null) corners.copyWithin(FRAGMENT, at, at + 9);
      else {
        corners.set(fragments[i].corners, FRAGMENT);
        solid.toWorld(corners, FRAGMENT, POINT);
      }
      if (approachTriangle(corners, POINT, FRAGMENT, gap, gap.second))
        this.exposed.set(corners.subarray(FRAGMENT, POINT));
    }
    return gap.squared < before;
  }
}
