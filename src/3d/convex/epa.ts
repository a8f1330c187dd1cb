// The expanding polytope algorithm (van den Bergen, 2001): how deep the origin lies in a Minkowski difference.
// A polytope inside the difference grows until its nearest face is a face of the difference.
import { copy, normalize, perpendicular, Scratch } from '../math/vector.js';
import type { Gjk } from './gjk.js';
import * as minkowski from './minkowski.js';

// Bound locally, since V8 does not fold an imported constant. With the same in gjk.ts, that is 7% of a pair of hulls.
const { MOST_VERTICES, normalOf, SLIVER, VERTEX } = minkowski;
/** The best axis so far matters only to a run that fails, so it is kept only from this vertex on. */
const LONG_RUN = 24 * VERTEX;
const MOST_FACES = 2 * MOST_VERTICES;

export class Epa {
  /** The least overlap found, and its unit axis from `a` to `b`. The true depth is no greater. */
  depth = NaN;
  readonly axis = new Scratch();
  /** The distance to the polytope's nearest face. The true depth is no less. */
  floor = NaN;
  /** The run stops once `floor` is above this. */
  maxDepth = NaN;
  private faceEnd = 0;
  private spares = 0;
  /** A face is named by its index in these, a multiple of 4. Its plane is a unit normal, then a distance. */
  private readonly planes = new Float64Array(4 * MOST_FACES);
  /** Its three vertices, anticlockwise from outside. Side i runs from corner i to the next. */
  private readonly corners = new Int32Array(4 * MOST_FACES);
  /** For each side, the face beyond it plus the number of that face's side. */
  private readonly twins = new Int32Array(4 * MOST_FACES);
  /** Faces that have been taken away, whose places are used again. */
  private readonly spare = new Int32Array(MOST_FACES);
  /** The sides, of faces that stay, around the hole that a new vertex makes; then the faces that fill it. */
  private readonly horizon = new Int32Array(3 * MOST_FACES);
  /** For each vertex on the horizon, the new face that starts there. */
  private readonly faceFrom = new Int32Array(VERTEX * MOST_VERTICES);
  private readonly normal = new Scratch();

  constructor(private readonly difference: minkowski.MinkowskiDifference) {}

  /** Goes on from a GJK run that reached the origin. False if it ran out of room, or rounding folded the polytope. */
  run(gjk: Gjk): boolean {
    const { difference, planes, corners, horizon } = this;
    const { direction, noise } = difference;
    this.depth = -gjk.gap;
    this.floor = 0;
    copy(this.axis, gjk.axis);
    if (this.depth <= noise || (gjk.size < 4 && !this.growSimplex(gjk))) return true;
    const { simplex } = gjk;
    corners[0] = simplex[0];
    corners[1] = simplex[2];
    corners[2] = simplex[1];
    for (let side = 0; side < 3; side++) horizon[side] = side;
    this.faceEnd = 4;
    this.spares = 0;
    if (!this.setPlane(0) || !this.addCone(simplex[3], 3)) return false;
    this.floor = -4 * noise;
    for (let apex = gjk.end; apex < VERTEX * MOST_VERTICES; apex += VERTEX) {
      let face = 0;
      let floor = planes[3];
      for (let other = 4, end = this.faceEnd; other < end; other += 4) {
        if (planes[other + 3] < floor) {
          floor = planes[other + 3];
          face = other;
        }
      }
      if (!(floor >= this.floor - 4 * noise)) return false;
      this.floor = floor;
      if (floor > this.maxDepth) return true;
      direction.x = planes[face];
      direction.y = planes[face + 1];
      direction.z = planes[face + 2];
      difference.support(apex);
      const isDone = difference.height - floor <= noise;
      if (isDone || (apex > LONG_RUN && difference.height < this.depth)) this.takeDirection();
      if (isDone) return true;
      if (!this.addCone(apex, this.removeSeen(face, apex))) return false;
    }
    return false;
  }

  private takeDirection(): void {
    this.depth = this.difference.height;
    copy(this.axis, this.difference.direction);
  }

  /** Makes a tetrahedron of a flat simplex that the origin is on. False if the difference ends at the origin. */
  private growSimplex(gjk: Gjk): boolean {
    const { simplex } = gjk;
    const { difference, normal } = this;
    const { direction, noise, vertices } = difference;
    while (gjk.size < 4) {
      const p = simplex[0];
      const q = simplex[1];
      if (gjk.size === 1) copy(direction, gjk.axis);
      else if (gjk.size === 3 && normalOf(direction, vertices, p, q, simplex[2])) normalize(direction);
      else {
        gjk.size = 2;
        normal.x = vertices[q] - vertices[p];
        normal.y = vertices[q + 1] - vertices[p + 1];
        normal.z = vertices[q + 2] - vertices[p + 2];
        perpendicular(direction, normal);
      }
      difference.support(gjk.end);
      if (difference.height < this.depth) this.takeDirection();
      if (!(difference.height > 2 * noise) || gjk.end >= (VERTEX * MOST_VERTICES) / 2) return false;
      simplex[gjk.size++] = gjk.end;
      gjk.end += VERTEX;
    }
    return true;
  }

  /** Takes away every face that `apex` sees, starting from one, and lists the horizon. Returns its length. */
  private removeSeen(first: number, apex: number): number {
    const { difference, planes, twins, spare, horizon } = this;
    const { vertices } = difference;
    const x = vertices[apex];
    const y = vertices[apex + 1];
    const z = vertices[apex + 2];
    // A face that the apex is level with stays, or a side in line with the apex could end up on the horizon.
    const level = difference.noise / 2;
    let { spares } = this;
    let rim = 0;
    planes[first + 3] = Infinity;
    spare[spares++] = first;
    for (let next = spares - 1; next < spares; next++) {
      for (let side = spare[next], end = side + 3; side < end; side++) {
        const twin = twins[side];
        const other = twin & ~3;
        const distance = planes[other + 3];
        if (distance === Infinity) continue;
        if (planes[other] * x + planes[other + 1] * y + planes[other + 2] * z - distance > level) {
          planes[other + 3] = Infinity;
          spare[spares++] = other;
        } else horizon[rim++] = twin;
      }
    }
    this.spares = spares;
    return rim;
  }

  /** Joins a vertex to the sides in `horizon`. False if there is no room, or they are not one loop. */
  private addCone(apex: number, rim: number): boolean {
    const { planes, corners, twins, spare, horizon, faceFrom } = this;
    const { vertices } = this.difference;
    if (rim < 3 || this.faceEnd + 4 * rim > 4 * MOST_FACES) return false;
    const apexX = vertices[apex];
    const apexY = vertices[apex + 1];
    const apexZ = vertices[apex + 2];
    for (let i = 0; i < rim; i++) {
      const twin = horizon[i];
      const face = this.spares > 0 ? spare[--this.spares] : (this.faceEnd += 4) - 4;
      const p = (corners[face] = corners[twin + 1 - 3 * ((twin >> 1) & 1)]);
      const q = (corners[face + 1] = corners[twin]);
      corners[face + 2] = apex;
      twins[face] = twin;
      twins[twin] = horizon[i] = faceFrom[p] = face;
      const ux = vertices[p] - apexX;
      const uy = vertices[p + 1] - apexY;
      const uz = vertices[p + 2] - apexZ;
      const vx = vertices[q] - apexX;
      const vy = vertices[q + 1] - apexY;
      const vz = vertices[q + 2] - apexZ;
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const squared = x * x + y * y + z * z;
      const along = ux * vx + uy * vy + uz * vz;
      const scale = 1 / Math.sqrt(squared);
      planes[face] = x * scale;
      planes[face + 1] = y * scale;
      planes[face + 2] = z * scale;
      planes[face + 3] = (x * apexX + y * apexY + z * apexZ) * scale;
      if (!(squared > SLIVER * along * along) && !this.setPlane(face)) return false;
    }
    for (let i = 0; i < rim; i++) {
      const face = horizon[i];
      if (faceFrom[corners[face]] !== face) return false;
      const next = faceFrom[corners[face + 1]];
      twins[face + 1] = next + 2;
      twins[next + 2] = face + 1;
    }
    return true;
  }

  /** Finds the plane of any face, a sliver too. False if it has no area. */
  private setPlane(face: number): boolean {
    const { planes, corners, normal } = this;
    const { vertices } = this.difference;
    const p = corners[face];
    if (!normalOf(normal, vertices, p, corners[face + 1], corners[face + 2])) return false;
    const { x, y, z } = normal;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    planes[face] = x * scale;
    planes[face + 1] = y * scale;
    planes[face + 2] = z * scale;
    planes[face + 3] = (x * vertices[p] + y * vertices[p + 1] + z * vertices[p + 2]) * scale;
    return true;
  }
}
