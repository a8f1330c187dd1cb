// The depth of two overlapping cores of which one is curved, by expanding a polygon inside their difference A - B.
import { SUPPORT_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import { MinHeap } from '../../core/heap.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { Scratch } from '../math/vector.js';
import { Corner, farthestOfDifference } from './gjk.js';
import { push } from './separation.js';

/** The normal is only as good as the square root of the depth's precision, so the first steps aim far past the promise. */
const EAGER_STEPS = 64;
const EAGER_TOLERANCE = 1e-13;
/** Concentric circles need about 4,000. */
const MOST_STEPS = 20_000;

/** The polygon's edges by their distance from the origin, each as its two ends. */
const edges = /* @__PURE__ */ new MinHeap(4);
const direction = /* @__PURE__ */ new Scratch();
const from = /* @__PURE__ */ new Corner();
const to = /* @__PURE__ */ new Corner();
const bulge = /* @__PURE__ */ new Corner();

function addEdge(p: Corner, q: Corner): void {
  const length = Math.sqrt((q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y));
  if (length <= TINY_LENGTH) return;
  const { entry } = edges;
  entry[0] = (p.x * (q.y - p.y) - p.y * (q.x - p.x)) / length;
  entry[1] = p.x;
  entry[2] = p.y;
  entry[3] = q.x;
  entry[4] = q.y;
  edges.push();
}

/** Sets `bulge` to the farthest point along `direction`, and lowers `push` if that is the shortest way out yet. */
function look(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  farthestOfDifference(a, poseA, b, poseB, direction, bulge);
  const depth = bulge.x * direction.x + bulge.y * direction.y;
  if (depth >= push.depth) return;
  push.depth = depth;
  push.x = direction.x;
  push.y = direction.y;
}

/** Sets `push` to the cores' minimum translation. It starts from the four extremes, so a flat simplex is no trouble. */
export function expand(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  edges.clear();
  push.depth = Infinity;
  for (let quarter = 0; quarter <= 4; quarter++) {
    direction.x = quarter & 1 ? 0 : 1 - (quarter & 2);
    direction.y = quarter & 1 ? 1 - (quarter & 2) : 0;
    look(a, poseA, b, poseB);
    if (quarter > 0) addEdge(from, bulge);
    from.copy(bulge);
  }
  const size = Math.max(a.outerRadius, b.outerRadius);
  const { entry } = edges;
  for (let step = 0; step < MOST_STEPS && edges.pop(); step++) {
    const tolerance = size * (step < EAGER_STEPS ? EAGER_TOLERANCE : SUPPORT_TOLERANCE / 2) + push.error;
    const distance = entry[0];
    if (push.depth - distance <= tolerance) return;
    from.x = entry[1];
    from.y = entry[2];
    to.x = entry[3];
    to.y = entry[4];
    const length = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    direction.x = (to.y - from.y) / length;
    direction.y = (from.x - to.x) / length;
    look(a, poseA, b, poseB);
    if (push.depth - distance <= tolerance) return;
    addEdge(from, bulge);
    addEdge(bulge, to);
  }
}
