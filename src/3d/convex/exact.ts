// The exact verdict for any two shapes of points and a radius, for when floats cannot tell: GJK with exact signs.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { withRoom } from '../../core/lists.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, negate, Scratch, type Vector } from '../math/vector.js';
import { simplex } from './exact-simplex.js';
import { AXES, hasSupportingPlane, isSupportedBy, type Placed } from './exact-support.js';
import { push } from './push.js';

const placed: Placed = { points: /* @__PURE__ */ Float64Array.from(AXES), middle: 0, end: 0 };
/** The vertices of the simplex, each as the indices of its points of A and of B. */
const pairs = /* @__PURE__ */ new Int32Array(8);
const toward = /* @__PURE__ */ new Scratch();
const back = /* @__PURE__ */ new Scratch();

function farthest(from: number, to: number, { x, y, z }: Vector): number {
  const { points } = placed;
  let best = from;
  for (let at = from + 3; at < to; at += 3) {
    const rise = x * (points[at] - points[best]) + y * (points[at + 1] - points[best + 1]);
    if (rise + z * (points[at + 2] - points[best + 2]) > 0) best = at;
  }
  return best;
}

/** Makes a vertex the one that floats take for the farthest along `toward`. */
function guessVertex(vertex: number): void {
  pairs[2 * vertex] = farthest(AXES.length, placed.middle, toward);
  pairs[2 * vertex + 1] = farthest(placed.middle, placed.end, negate(back, toward));
}

/** Adds a vertex that leads nearer to the origin, if there is one. If there is, one differs from the first by a point. */
function addImprovement(size: number): boolean {
  const { middle, end } = placed;
  negate(toward, simplex.away);
  guessVertex(size);
  if (improves(size)) return true;
  for (let at = AXES.length; at < end; at += 3) {
    pairs[2 * size] = at < middle ? at : pairs[0];
    pairs[2 * size + 1] = at < middle ? pairs[1] : at;
    if (at !== pairs[0] && at !== pairs[1] && improves(size)) return true;
  }
  return false;
}

function improves(vertex: number): boolean {
  return simplex.isImprovedBy(placed.points, pairs[2 * vertex], pairs[2 * vertex + 1]);
}

/** Whether the nearest point lies strictly within a part of the simplex: each vertex in it is needed, and no other. */
function isNearestPart(part: number, size: number): boolean {
  for (let i = 0; i < size; i++) {
    const rest = part & ~(1 << i);
    if (rest === 0) continue;
    simplex.load(placed.points, pairs, rest);
    if (improves(i) !== (rest !== part)) return false;
  }
  return true;
}

/** Keeps the part of the simplex that holds its nearest point, which the newest vertex is in. Returns its size. */
function reduce(size: number): number {
  const newest = 1 << (size - 1);
  let part = 2 * newest - 1;
  while (part > newest && !isNearestPart(part, size)) part--;
  let kept = 0;
  for (let i = 0; i < size; i++) {
    if (((part >> i) & 1) === 0) continue;
    pairs[2 * kept] = pairs[2 * i];
    pairs[2 * kept++ + 1] = pairs[2 * i + 1];
  }
  return kept;
}

/** The normal in `push` is only a hint of where to start. Each step comes strictly nearer, so it ends. */
export function exactVerdict(a: Convex, poseA: Pose, b: Convex, poseB: Pose): Verdict {
  placed.middle = AXES.length + a.points.length;
  placed.end = placed.middle + b.points.length;
  if (placed.end > placed.points.length) placed.points = withRoom(placed.points, placed.end);
  poseA.place(a.points, placed.points, AXES.length);
  poseB.place(b.points, placed.points, placed.middle);
  copy(toward, push);
  guessVertex(0);
  let size = 1;
  for (; size < 4; size = reduce(size + 1)) {
    if (simplex.load(placed.points, pairs, (1 << size) - 1).holdsOrigin()) break;
    if (addImprovement(size)) continue;
    if (!a.isRound && !b.isRound) return SEPARATE;
    const reach = simplex.compareReach(a, b);
    return reach > 0 ? OVERLAPPING : reach < 0 ? SEPARATE : TOUCHING;
  }
  if (size === 4 || a.isRound || b.isRound) return OVERLAPPING;
  if (size < 3) return hasSupportingPlane(placed, push) ? TOUCHING : OVERLAPPING;
  // The origin is within a triangle, so no plane but the triangle's can have the whole difference on one side.
  const isSupported =
    isSupportedBy(placed, pairs[1], pairs[0], pairs[3], pairs[2]) ||
    isSupportedBy(placed, pairs[3], pairs[2], pairs[1], pairs[0]);
  return isSupported ? TOUCHING : OVERLAPPING;
}
