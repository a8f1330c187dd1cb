import { MinHeap } from '../../core/heap.js';
import { SUPPORT_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { minkowskiSupport, MinkowskiPoint } from './minkowski.js';
import type { Penetration } from './penetration.js';

/** The normal is only as good as the square root of the depth's precision, so the first steps aim far past the promise. */
const EAGER_STEPS = 64;
const EAGER_TOLERANCE = 1e-13;
/** Concentric circles need about 4,000. */
const MAX_STEPS = 20_000;

/** The expanding polytope algorithm (van den Bergen, 2001): a polygon inside A - B grows toward its nearest edge. */
export class Epa {
  /** The polygon's edges by their distance from the origin, each as its two ends. */
  private readonly edges = new MinHeap(4);
  private readonly direction = new Scratch();
  private readonly from = new MinkowskiPoint();
  private readonly to = new MinkowskiPoint();
  private readonly apex = new MinkowskiPoint();

  /** The minimum translation of two overlapping cores. It starts from four extremes, so a flat simplex is no trouble. */
  run(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
    const { edges, direction, from, to, apex } = this;
    edges.clear();
    out.depth = Infinity;
    for (let quarter = 0; quarter <= 4; quarter++) {
      direction.x = quarter & 1 ? 0 : 1 - (quarter & 2);
      direction.y = quarter & 1 ? 1 - (quarter & 2) : 0;
      this.tryDirection(a, poseA, b, poseB, out);
      if (quarter > 0) this.addEdge(from, apex);
      from.copy(apex);
    }
    const size = Math.max(a.outerRadius, b.outerRadius);
    const { entry } = edges;
    for (let step = 0; step < MAX_STEPS && edges.pop(); step++) {
      const distance = entry[0];
      const slack = out.error + out.roughness * Math.abs(distance + a.radius + b.radius);
      const tolerance = size * (step < EAGER_STEPS ? EAGER_TOLERANCE : SUPPORT_TOLERANCE / 2) + slack;
      if (out.depth - distance <= tolerance) return;
      from.x = entry[1];
      from.y = entry[2];
      to.x = entry[3];
      to.y = entry[4];
      const length = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
      direction.x = (to.y - from.y) / length;
      direction.y = (from.x - to.x) / length;
      this.tryDirection(a, poseA, b, poseB, out);
      this.addEdge(from, apex);
      this.addEdge(apex, to);
    }
  }

  /** Sets `apex` to the support point along `direction`, and lowers `out` if that is the shortest way out yet. */
  private tryDirection(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
    const { direction, apex } = this;
    minkowskiSupport(a, poseA, b, poseB, direction, apex);
    const depth = apex.x * direction.x + apex.y * direction.y;
    if (depth >= out.depth) return;
    out.depth = depth;
    out.x = direction.x;
    out.y = direction.y;
  }

  private addEdge(p: MinkowskiPoint, q: MinkowskiPoint): void {
    const length = Math.sqrt((q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y));
    if (length <= TINY_LENGTH) return;
    const { entry } = this.edges;
    entry[0] = (p.x * (q.y - p.y) - p.y * (q.x - p.x)) / length;
    entry[1] = p.x;
    entry[2] = p.y;
    entry[3] = q.x;
    entry[4] = q.y;
    this.edges.push();
  }
}
