// The expanding polytope algorithm (van den Bergen, 2001): how deep the origin lies in a Minkowski difference.
// A polytope inside the difference grows until its nearest face is a face of the difference.
import { assign, bit, type i32, local, type Run, type Struct } from '../../../wide/kernel/dialect.js';
import { addIfOutside, addVertex, nearestFace, startPolytope, type Vertex } from './polytope.js';
import { type Difference, dot, support, type Vector } from './support.js';

export type { Difference } from './support.js';

const MOST_VERTICES = 512;
/** The best axis so far matters only to a run that fails, so it is kept only from this vertex on. */
const LONG_RUN = 20;
/** A tetrahedron is too flat to start from if its volume is below this share of a box's with the same edges. */
const FLAT = 1e-4;
const SINE_OF_A_THIRD = 0.866;

/** The host reads and writes it by the places of its fields. */
export interface Expansion extends Struct {
  /** The least overlap found, and its unit axis from `a` to `b`. The true depth is no greater. */
  depth: number;
  axis: Vector;
  /** Progress by less than this is none. */
  noise: number;
  /** A run stops once the depth is known to be above this. */
  maxDepth: number;
  /** For `expandSimplex`: a tetrahedron around the origin, whose first three corners are anticlockwise from inside. */
  simplex: Run<Vector, 4>;
}

interface Vertices extends Struct {
  vertices: Run<Vertex, 512>;
}

const found = local<Vertices>();

/** Goes on from GJK. False if it ran out of room, or rounding folded the polytope. */
export function expandSimplex(run: Expansion, difference: Difference): boolean {
  const { vertices } = found;
  for (let i = 0; i < 4; i++) assign(vertices[i].point, run.simplex[i]);
  return startPolytope(vertices[0], vertices[2], vertices[1], vertices[3]) && expand(run, difference, 4, true);
}

/**
 * Needs no GJK: it starts from the support points along `axis`, against it, and in three directions 45 degrees from it.
 * Those wait on no branch, and lie nearer the answer than GJK's do. It stops at the first axis that shows a gap, and
 * returns false if they make no tetrahedron.
 */
export function expandAroundAxis(run: Expansion, difference: Difference): boolean {
  const { vertices } = found;
  const direction = local<Vector>();
  const { x, y, z } = run.axis;
  support(difference, run.axis, vertices[4].point);
  run.depth = dot(run.axis, vertices[4].point);
  if (run.depth <= run.noise) return true;
  // Two unit vectors square to the axis (Duff and others, 2017).
  const sign: number = 1 - 2 * bit(z < 0);
  const scale = -1 / (sign + z);
  const skew = x * y * scale;
  for (let i = 0; i < 3; i++) {
    const cosine: number = i === 0 ? 1 : -0.5;
    const sine: number = i === 0 ? 0 : i === 1 ? SINE_OF_A_THIRD : -SINE_OF_A_THIRD;
    direction.x = x + cosine * (1 + sign * x * x * scale) + sine * skew;
    direction.y = y + cosine * sign * skew + sine * (sign + y * y * scale);
    direction.z = z - cosine * sign * x - sine * y;
    support(difference, direction, vertices[i].point);
  }
  direction.x = -x;
  direction.y = -y;
  direction.z = -z;
  support(difference, direction, vertices[3].point);
  const turn = orientation(vertices[0].point, vertices[1].point, vertices[2].point, vertices[3].point);
  return (
    turn !== 0 &&
    startPolytope(vertices[0], vertices[turn], vertices[3 - turn], vertices[3]) &&
    addIfOutside(vertices[4], run.noise / 2) &&
    expand(run, difference, 5, false)
  );
}

/** 1 if p, q and r are anticlockwise as seen from the side that `apex` is not on, 2 if clockwise, and 0 if in doubt. */
function orientation(p: Vector, q: Vector, r: Vector, apex: Vector): i32 {
  const u = local<Vector>();
  const v = local<Vector>();
  const w = local<Vector>();
  subtract(u, p, apex);
  subtract(v, q, apex);
  subtract(w, r, apex);
  const volume = u.x * (v.y * w.z - v.z * w.y) + u.y * (v.z * w.x - v.x * w.z) + u.z * (v.x * w.y - v.y * w.x);
  if (!(volume * volume > FLAT * FLAT * dot(u, u) * dot(v, v) * dot(w, w))) return 0;
  return 1 + bit(volume < 0);
}

function subtract(to: Vector, a: Vector, b: Vector): void {
  to.x = a.x - b.x;
  to.y = a.y - b.y;
  to.z = a.z - b.z;
}

/** Until the polytope holds the origin, its nearest face is the one that the origin is farthest outside. */
function expand(run: Expansion, difference: Difference, count: i32, holdsOrigin: boolean): boolean {
  const { noise } = run;
  // The distance to the nearest face. Once the origin is inside it only rises, and the true depth is no less.
  let floor: number = holdsOrigin ? -4 * noise : -Infinity;
  for (; count < MOST_VERTICES; count++) {
    const face = nearestFace();
    const { normal, distance } = face;
    if (!(distance >= floor - 4 * noise)) return false;
    if (holdsOrigin || distance > 0) floor = distance;
    if (floor > run.maxDepth) return true;
    const apex = found.vertices[count];
    support(difference, normal, apex.point);
    const height = dot(normal, apex.point);
    const isDone = height - distance <= noise || (!holdsOrigin && height <= noise);
    if (isDone || (count > LONG_RUN && height < run.depth)) {
      run.depth = height;
      assign(run.axis, normal);
    }
    if (isDone) return true;
    if (!addVertex(face, apex, noise / 2)) return false;
  }
  return false;
}
