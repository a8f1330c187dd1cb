// Two polygons. `sat` breaks ties by the order of its axes, and programs rely on that, so close calls go axis by axis.
import { CLOSE, meetExactly } from './exact.js';
import { merge, Overlap, respond, type Response } from './response.js';
import type { Polygon } from './shapes.js';
import type { Vector } from './vector.js';

/** Scratch for the exported tests, none of which runs inside another. */
const scratch = /* @__PURE__ */ new Overlap();

/** A point counts as a square this wide toward +x and +y, so one on the line between two tiles is in just one. */
const POINT_WIDTH = 1e-6;

class Interval {
  min = NaN;
  max = NaN;

  project(points: Vector[], { x, y }: Pick<Vector, 'x' | 'y'>): this {
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      const height = point.x * x + point.y * y;
      if (height < min) min = height;
      if (height > max) max = height;
    }
    this.min = min;
    this.max = max;
    return this;
  }
}

const intervalA = /* @__PURE__ */ new Interval();
const intervalB = /* @__PURE__ */ new Interval();

function reset(found: Overlap): void {
  found.depth = Infinity;
  found.aInB = found.bInA = true;
}

/** Lowers `found` to the shorter way out along one axis. */
function lowerAlong(
  aPos: Vector,
  bPos: Vector,
  aPoints: Vector[],
  bPoints: Vector[],
  axis: Vector,
  found: Overlap,
): void {
  const { min: minA, max: maxA } = intervalA.project(aPoints, axis);
  const shift = (bPos.x - aPos.x) * axis.x + (bPos.y - aPos.y) * axis.y;
  const minB = intervalB.project(bPoints, axis).min + shift;
  const maxB = intervalB.max + shift;
  found.aInB &&= minA >= minB && maxA <= maxB;
  found.bInA &&= minA < minB && maxA >= maxB;
  const isForward = maxA - minB < maxB - minA;
  const overlap = isForward ? maxA - minB : maxB - minA;
  if (overlap >= found.depth) return;
  const sign = isForward || overlap === 0 ? 1 : -1;
  found.depth = overlap;
  found.x = sign * axis.x;
  found.y = sign * axis.y;
}

/** Whether the projections of two sets of points on a unit axis are apart. If not, `response` takes their overlap. */
export function isSeparatingAxis(
  aPos: Vector,
  bPos: Vector,
  aPoints: Vector[],
  bPoints: Vector[],
  axis: Vector,
  response?: Response,
): boolean {
  const found = scratch;
  reset(found);
  lowerAlong(aPos, bPos, aPoints, bPoints, axis, found);
  if (!(found.depth >= 0)) return true;
  if (response) merge(found, response);
  return false;
}

/** Both projections on every axis, in order. It takes any winding, segments and points. */
function testEveryAxis(a: Polygon, b: Polygon, found: Overlap): boolean {
  reset(found);
  for (let side = 0; side < 2; side++) {
    for (const normal of (side ? b : a).normals) {
      if (normal.x !== 0 || normal.y !== 0) lowerAlong(a.pos, b.pos, a.calcPoints, b.calcPoints, normal, found);
      if (found.depth < -found.error) return false;
    }
  }
  if (found.depth > found.error && found.depth < Infinity) return true;
  if (!meetExactly(a, b)) return false;
  if (found.depth === Infinity) [found.x, found.y] = [1, 0];
  if (found.depth < 0 || found.depth === Infinity) found.depth = 0;
  return true;
}

/**
 * Lowers `found` to the face of `own` that `other` enters least. As the faces turn, the deepest corner moves on round
 * `other`, so one lap serves them all. For a clockwise polygon the margins come out too small, never too large.
 */
function lowerByFaces(own: Polygon, other: Polygon, sign: number, found: Overlap): void {
  const { calcPoints, normals } = own;
  const { calcPoints: corners, edges } = other;
  const { error } = found;
  const x = other.pos.x - own.pos.x;
  const y = other.pos.y - own.pos.y;
  const count = corners.length;
  let least = found.depth;
  let corner = 0;
  for (let face = 0; face < normals.length && least >= -error; face++) {
    const { x: normalX, y: normalY } = normals[face];
    // The first face may find the lap on its way up, and then has to go over the top.
    let isRising = face === 0;
    for (let steps = 0; steps < count; steps++) {
      const edge = edges[corner];
      if (edge.x * normalX + edge.y * normalY < 0) isRising = false;
      else if (!isRising) break;
      if (++corner === count) corner = 0;
    }
    const start = calcPoints[face];
    const deepest = corners[corner];
    const margin = (start.x - x - deepest.x) * normalX + (start.y - y - deepest.y) * normalY;
    if (margin > least + error) continue;
    if (margin >= least - error) found.hasTie ||= sign * (normalX * found.x + normalY * found.y) < 1 - CLOSE;
    else {
      found.hasTie = false;
      least = margin;
      found.x = sign * normalX;
      found.y = sign * normalY;
    }
  }
  found.depth = least;
}

/** Whether both full projections confirm `found`, and leave no doubt: no touch, no tie, and neither inside the other. */
function isConfirmed(a: Polygon, b: Polygon, found: Overlap): boolean {
  const { error } = found;
  const { min: minA, max: maxA } = intervalA.project(a.calcPoints, found);
  const shift = (b.pos.x - a.pos.x) * found.x + (b.pos.y - a.pos.y) * found.y;
  const minB = intervalB.project(b.calcPoints, found).min + shift;
  const overlap = maxA - minB;
  if (overlap < -error) return true;
  const isStaggered = minA < minB - error && maxA < intervalB.max + shift - error;
  return overlap > error && overlap <= found.depth + error && isStaggered && !found.hasTie;
}

/** Sets `found.error`, and tells whether the line through the polygons' middles parts them, as it does most misses. */
function isWellClear(a: Polygon, b: Polygon, found: Overlap): boolean {
  const { calcPoints: cornersA } = a;
  const { calcPoints: cornersB } = b;
  const x = b.pos.x - a.pos.x;
  const y = b.pos.y - a.pos.y;
  const acrossA = cornersA[cornersA.length >> 1];
  const acrossB = cornersB[cornersB.length >> 1];
  const towardX = x + 0.5 * (cornersB[0].x + acrossB.x - cornersA[0].x - acrossA.x);
  const towardY = y + 0.5 * (cornersB[0].y + acrossB.y - cornersA[0].y - acrossA.y);
  let magnitude = Math.abs(a.pos.x) + Math.abs(a.pos.y) + Math.abs(b.pos.x) + Math.abs(b.pos.y);
  let gap = x * towardX + y * towardY;
  for (let sign = 1; sign >= -1; sign -= 2) {
    const corners = sign > 0 ? cornersA : cornersB;
    const alongX = sign * towardX;
    const alongY = sign * towardY;
    let reach = corners[0].x * alongX + corners[0].y * alongY;
    for (let i = 0; i < corners.length; i++) {
      const corner = corners[i];
      const rise = corner.x * alongX + corner.y * alongY - reach;
      // The greater of the two, without a branch that would be mispredicted.
      reach += 0.5 * (rise + Math.abs(rise));
      magnitude += Math.abs(corner.x) + Math.abs(corner.y);
    }
    gap -= reach;
  }
  found.error = CLOSE * magnitude;
  return gap > found.error * (Math.abs(towardX) + Math.abs(towardY));
}

/** Whether two polygons touch or overlap. */
export function testPolygonPolygon(a: Polygon, b: Polygon, response?: Response): boolean {
  if (a.calcPoints.length === 0 || b.calcPoints.length === 0) return false;
  const found = scratch;
  if (isWellClear(a, b, found) || !(found.error < Infinity)) return false;
  found.depth = Infinity;
  found.aInB = found.bInA = found.hasTie = false;
  lowerByFaces(a, b, 1, found);
  lowerByFaces(b, a, -1, found);
  return (isConfirmed(a, b, found) ? found.depth > 0 : testEveryAxis(a, b, found)) && respond(a, b, found, response);
}

/** Whether a polygon's projection on a unit axis holds that of the square at a point, which is given from `pos`. */
function holdsSquare(corners: Vector[], x: number, y: number, axisX: number, axisY: number): boolean {
  const height = x * axisX + y * axisY;
  const low = height + POINT_WIDTH * (Math.min(axisX, 0) + Math.min(axisY, 0));
  const high = height + POINT_WIDTH * (Math.max(axisX, 0) + Math.max(axisY, 0));
  let isAbove = false;
  let isBelow = false;
  for (let i = 0; i < corners.length && !(isAbove && isBelow); i++) {
    const corner = corners[i].x * axisX + corners[i].y * axisY;
    isAbove ||= corner <= low;
    isBelow ||= corner >= high;
  }
  return isAbove && isBelow;
}

/**
 * Whether a point is inside a polygon. Of its boundary, the sides that face toward -x and -y count.
 * As in `sat`, it is inside if no axis parts it from the polygon, so a concave one also holds its notches.
 */
export function pointInPolygon(point: Vector, { pos, calcPoints, normals }: Polygon): boolean {
  const x = point.x - pos.x;
  const y = point.y - pos.y;
  if (!holdsSquare(calcPoints, x, y, 1, 0) || !holdsSquare(calcPoints, x, y, 0, 1)) return false;
  for (let i = 0; i < normals.length; i++) if (!holdsSquare(calcPoints, x, y, normals[i].x, normals[i].y)) return false;
  return true;
}
