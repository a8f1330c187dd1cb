// GJK: the distance between two cores, as that from the origin to their difference.
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import * as vectors from '../math/vector.js';
import * as differences from './minkowski.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const copy = vectors.copy;
const normalize = vectors.normalize;
const Scratch = vectors.Scratch;
const difference = differences.difference;
const normalOf = differences.normalOf;
const VERTEX = differences.VERTEX;
const vertices = differences.vertices;

/** Polyhedra need a handful of steps, and curves some dozens. */
const MOST_STEPS = 160;
/** How many steps in a row may fail to come nearer, which only rounding causes. */
const MOST_STALLS = 4;

const normal = /* @__PURE__ */ new Scratch();
const sides = [/* @__PURE__ */ new Scratch(), /* @__PURE__ */ new Scratch(), /* @__PURE__ */ new Scratch()];

/** Whether, seen from where `n` points, the origin is to the right of the line from w to p. */
function isRightOf(w: number, p: number, n: vectors.Vector): boolean {
  const x = vertices[w];
  const y = vertices[w + 1];
  const z = vertices[w + 2];
  const ex = vertices[p] - x;
  const ey = vertices[p + 1] - y;
  const ez = vertices[p + 2] - z;
  return n.x * (y * ez - z * ey) + n.y * (z * ex - x * ez) + n.z * (x * ey - y * ex) < 0;
}

/** Whether the way from w to p starts toward the origin. */
function leadsNearer(w: number, p: number): boolean {
  const x = vertices[w];
  const y = vertices[w + 1];
  const z = vertices[w + 2];
  return x * (vertices[p] - x) + y * (vertices[p + 1] - y) + z * (vertices[p + 2] - z) < 0;
}

function facesOrigin(w: number, n: vectors.Vector): boolean {
  return n.x * vertices[w] + n.y * vertices[w + 1] + n.z * vertices[w + 2] < 0;
}

class Gjk {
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
  wideGap = NaN;
  /** And once it knows the distance less the radii to within this fraction of itself. */
  roughness = NaN;

  /** Finds the distance between two cores as nearly as floats can. */
  measureCores(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
    difference.load(a, poseA, b, poseB);
    this.wideGap = Infinity;
    this.roughness = 0;
    this.run();
  }

  /** Runs on `difference`, which is loaded. It always ends, with `gap` and `distance` on either side of the truth. */
  run(): void {
    const { direction, noise } = difference;
    const radii = difference.a.radius + difference.b.radius;
    difference.aimAtCenters();
    if (!normalize(direction)) direction.x = 1;
    this.size = this.end = 0;
    this.gap = -Infinity;
    this.distance = Infinity;
    for (let stalls = 0; stalls < MOST_STALLS && this.end < VERTEX * MOST_STEPS;) {
      const newest = this.end;
      difference.extend(newest);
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
      if (gap > this.wideGap) return;
      const before = this.distance;
      if (newest > 0) this.reduce(newest);
      if (this.distance <= noise) return;
      stalls = this.distance < before || newest === 0 ? 0 : stalls + 1;
    }
  }

  /** Keeps the part of the simplex and `w` that is nearest to the origin, which has `w` in it, and aims from there. */
  private reduce(w: number): void {
    const { simplex, size } = this;
    const p = simplex[0];
    const q = simplex[1];
    if (size === 3) return this.reduceTetrahedron(w);
    if (size === 2 && normalOf(normal, w, p, q)) {
      const isPastP = isRightOf(w, p, normal);
      const isPastQ = !isRightOf(w, q, normal);
      if (!isPastP && !isPastQ) return this.takeTriangle(w, p, q, normal);
      if (isPastQ && leadsNearer(w, q)) return this.takeEdge(w, q);
    }
    if (leadsNearer(w, p)) this.takeEdge(w, p);
    else if (size === 2 && leadsNearer(w, q)) this.takeEdge(w, q);
    else this.takePoint(w);
  }

  private reduceTetrahedron(w: number): void {
    const { simplex } = this;
    // Bit i is for side i, which has the edges from w to vertices i and i + 1, or for the first of those edges.
    let seen = 0;
    let pastFirst = 0;
    let pastSecond = 0;
    for (let i = 0; i < 3; i++) {
      normalOf(sides[i], w, simplex[i], simplex[i === 2 ? 0 : i + 1]);
      seen |= +facesOrigin(w, sides[i]) << i;
    }
    if (seen === 0) {
      simplex[3] = w;
      this.size = 4;
      this.distance = 0;
      return;
    }
    for (let i = 0; i < 3; i++) {
      const next = i === 2 ? 0 : i + 1;
      const isPastFirst = isRightOf(w, simplex[i], sides[i]);
      const isPastSecond = !isRightOf(w, simplex[next], sides[i]);
      if (!isPastFirst && !isPastSecond && (seen >> i) & 1)
        return this.takeTriangle(w, simplex[i], simplex[next], sides[i]);
      pastFirst |= +isPastFirst << i;
      pastSecond |= +isPastSecond << next;
    }
    for (let i = 0; i < 3; i++) {
      if (((pastFirst & pastSecond) >> i) & 1 && leadsNearer(w, simplex[i])) return this.takeEdge(w, simplex[i]);
    }
    // Where rounding leaves the origin in no region, any edge that leads nearer is better than the corner.
    for (let i = 0; i < 3; i++) if (leadsNearer(w, simplex[i])) return this.takeEdge(w, simplex[i]);
    this.takePoint(w);
  }

  private takePoint(w: number): void {
    const { direction } = difference;
    this.simplex[0] = w;
    this.size = 1;
    direction.x = -vertices[w];
    direction.y = -vertices[w + 1];
    direction.z = -vertices[w + 2];
    this.measure(w);
  }

  /** Two cross products keep the direction square to the edge however near the origin is, as a subtraction would not. */
  private takeEdge(w: number, p: number): void {
    const { direction } = difference;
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

  private takeTriangle(w: number, p: number, q: number, n: vectors.Vector): void {
    const { simplex } = this;
    const { direction } = difference;
    const isFacing = facesOrigin(w, n);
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
    const { direction } = difference;
    normalize(direction);
    this.distance = -(direction.x * vertices[w] + direction.y * vertices[w + 1] + direction.z * vertices[w + 2]);
  }
}

export const gjk = /* @__PURE__ */ new Gjk();
