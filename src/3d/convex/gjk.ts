// The distance between two cores, as that from the origin to their Minkowski difference (Gilbert, Johnson and Keerthi,
// 1988). The simplex is reduced by testing Voronoi regions, as in Ericson's Real-Time Collision Detection, 9.5.
import type { Pose } from '../math/pose.js';
import { copy, normalize, Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { type MinkowskiDifference, normalOf, VERTEX } from './minkowski.js';
import { NearestPoint } from './nearest-point.js';

/** Polyhedra need a handful of steps, and curves some dozens. */
const MOST_STEPS = 160;
/** How many steps in a row may fail to come nearer, which only rounding causes. */
const MOST_STALLS = 4;

/** Whether, seen from where `n` points, the origin is to the right of the line from w to p. */
function isRightOf(vertices: Float64Array, w: number, p: number, n: Vector): boolean {
  const x = vertices[w];
  const y = vertices[w + 1];
  const z = vertices[w + 2];
  const ex = vertices[p] - x;
  const ey = vertices[p + 1] - y;
  const ez = vertices[p + 2] - z;
  return n.x * (y * ez - z * ey) + n.y * (z * ex - x * ez) + n.z * (x * ey - y * ex) < 0;
}

/** Whether the way from w to p starts toward the origin. */
function leadsNearer(vertices: Float64Array, w: number, p: number): boolean {
  const x = vertices[w];
  const y = vertices[w + 1];
  const z = vertices[w + 2];
  return x * (vertices[p] - x) + y * (vertices[p + 1] - y) + z * (vertices[p + 2] - z) < 0;
}

function facesOrigin(vertices: Float64Array, w: number, n: Vector): boolean {
  return n.x * vertices[w] + n.y * vertices[w + 1] + n.z * vertices[w + 2] < 0;
}

export class Gjk {
  /** The vertices of the simplex. A triangle is anticlockwise as seen from the origin. */
  readonly simplex = new Int32Array(4);
  /** 4 if the simplex holds the origin. */
  size = 0;
  /** Where the next vertex goes. */
  end = 0;
  /** The distance to the simplex. The true one is no greater. */
  distance = NaN;
  /** The widest gap found, and its unit axis from `a` to `b`. The true distance is no less. */
  gap = NaN;
  readonly axis = new Scratch();
  /** The run stops once it has found a gap wider than this. */
  maxGap = NaN;
  /** And once it knows the distance less the radii to within this fraction of itself. */
  roughness = NaN;
  private readonly nearest = new NearestPoint();
  private readonly normal = new Scratch();
  private readonly sides = [new Scratch(), new Scratch(), new Scratch()];

  constructor(private readonly difference: MinkowskiDifference) {}

  /** The point of the last run's simplex that is nearest to the origin. */
  nearestPoint(): NearestPoint {
    this.nearest.find(this.difference, this);
    return this.nearest;
  }

  /** Finds the distance between two cores as nearly as floats can. */
  measureCores(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    this.difference.load(a, poseA, b, poseB);
    this.maxGap = Infinity;
    this.roughness = 0;
    this.run();
  }

  /** Runs on `difference`, which is loaded. It always ends, with `gap` and `distance` on either side of the truth. */
  run(): void {
    const { difference } = this;
    const { direction, noise } = difference;
    const radii = difference.a.radius + difference.b.radius;
    difference.aimAtCenters();
    if (!normalize(direction)) direction.x = 1;
    this.size = this.end = 0;
    this.gap = -Infinity;
    this.distance = Infinity;
    for (let stalls = 0; stalls < MOST_STALLS && this.end < VERTEX * MOST_STEPS;) {
      const newest = this.end;
      difference.support(newest);
      this.end += VERTEX;
      const gap = -difference.height;
      const isDone = this.distance - gap <= noise + this.roughness * Math.max(gap - radii, 0);
      // Of axes that are as good as each other, the last is the normal of the nearest feature.
      if (gap > this.gap || isDone) {
        this.gap = gap;
        copy(this.axis, direction);
      }
      if (isDone) return;
      if (this.size === 0) this.takePoint(newest);
      if (gap > this.maxGap) return;
      const before = this.distance;
      if (newest > 0) this.reduce(newest);
      if (this.distance <= noise) return;
      stalls = this.distance < before || newest === 0 ? 0 : stalls + 1;
    }
  }

  /** Adds `w`, keeps the feature nearest to the origin (which has `w` in it), and aims from there at the origin. */
  private reduce(w: number): void {
    const { simplex, size, normal } = this;
    const { vertices } = this.difference;
    const p = simplex[0];
    const q = simplex[1];
    if (size === 3) return this.reduceTetrahedron(w);
    if (size === 2 && normalOf(normal, vertices, w, p, q)) {
      const isPastP = isRightOf(vertices, w, p, normal);
      const isPastQ = !isRightOf(vertices, w, q, normal);
      if (!isPastP && !isPastQ) return this.takeTriangle(w, p, q, normal);
      if (isPastQ && leadsNearer(vertices, w, q)) return this.takeEdge(w, q);
    }
    if (leadsNearer(vertices, w, p)) this.takeEdge(w, p);
    else if (size === 2 && leadsNearer(vertices, w, q)) this.takeEdge(w, q);
    else this.takePoint(w);
  }

  private reduceTetrahedron(w: number): void {
    const { simplex, sides } = this;
    const { vertices } = this.difference;
    // Bit i is for side i, which has the edges from w to vertices i and i + 1, or for the first of those edges.
    let seen = 0;
    let pastFirst = 0;
    let pastSecond = 0;
    for (let i = 0; i < 3; i++) {
      normalOf(sides[i], vertices, w, simplex[i], simplex[i === 2 ? 0 : i + 1]);
      seen |= +facesOrigin(vertices, w, sides[i]) << i;
    }
    if (seen === 0) {
      simplex[3] = w;
      this.size = 4;
      this.distance = 0;
      return;
    }
    for (let i = 0; i < 3; i++) {
      const next = i === 2 ? 0 : i + 1;
      const isPastFirst = isRightOf(vertices, w, simplex[i], sides[i]);
      const isPastSecond = !isRightOf(vertices, w, simplex[next], sides[i]);
      if (!isPastFirst && !isPastSecond && (seen >> i) & 1)
        return this.takeTriangle(w, simplex[i], simplex[next], sides[i]);
      pastFirst |= +isPastFirst << i;
      pastSecond |= +isPastSecond << next;
    }
    for (let i = 0; i < 3; i++) {
      if (((pastFirst & pastSecond) >> i) & 1 && leadsNearer(vertices, w, simplex[i]))
        return this.takeEdge(w, simplex[i]);
    }
    // Where rounding leaves the origin in no region, any edge that leads nearer is better than the corner.
    for (let i = 0; i < 3; i++) if (leadsNearer(vertices, w, simplex[i])) return this.takeEdge(w, simplex[i]);
    this.takePoint(w);
  }

  private takePoint(w: number): void {
    const { direction, vertices } = this.difference;
    this.simplex[0] = w;
    this.size = 1;
    direction.x = -vertices[w];
    direction.y = -vertices[w + 1];
    direction.z = -vertices[w + 2];
    this.measure(w);
  }

  /**
   * Two cross products keep the direction perpendicular to the edge however near the origin is, as a subtraction would
   * not.
   */
  private takeEdge(w: number, p: number): void {
    const { direction, vertices } = this.difference;
    this.simplex[0] = w;
    this.simplex[1] = p;
    this.size = 2;
    const ex = vertices[p] - vertices[w];
    const ey = vertices[p + 1] - vertices[w + 1];
    const ez = vertices[p + 2] - vertices[w + 2];
    const x = vertices[w + 1] * ez - vertices[w + 2] * ey;
    const y = vertices[w + 2] * ex - vertices[w] * ez;
    const z = vertices[w] * ey - vertices[w + 1] * ex;
    direction.x = y * ez - z * ey;
    direction.y = z * ex - x * ez;
    direction.z = x * ey - y * ex;
    this.measure(w);
  }

  private takeTriangle(w: number, p: number, q: number, n: Vector): void {
    const { simplex } = this;
    const { direction, vertices } = this.difference;
    const isFacing = facesOrigin(vertices, w, n);
    const sign = isFacing ? 1 : -1;
    simplex[0] = w;
    simplex[1] = isFacing ? p : q;
    simplex[2] = isFacing ? q : p;
    this.size = 3;
    direction.x = sign * n.x;
    direction.y = sign * n.y;
    direction.z = sign * n.z;
    this.measure(w);
  }

  private measure(w: number): void {
    const { direction, vertices } = this.difference;
    normalize(direction);
    this.distance = -(direction.x * vertices[w] + direction.y * vertices[w + 1] + direction.z * vertices[w + 2]);
  }
}
