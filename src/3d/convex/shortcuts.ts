// Closed forms that spare common pairs GJK and EPA. Each works on a loaded difference, tries the likely axis, and
// returns whether it has proved that axis right. It is then in `direction`, with the overlap of the cores along it in
// `height`.
import { cross, dot, load, negate, normalize, perpendicular, Scratch, subtract } from '../math/vector.js';
import { POINT } from '../shapes/convex.js';
import type { Frustum } from '../shapes/curve.js';
import { type MinkowskiDifference, normalOf, VERTEX } from './minkowski.js';

/** A triangle that is thinner than this, as the square of its height over its longest edge, is left to GJK. */
const SLIVER = 1e-4;

export class Shortcuts {
  /** An axis that shows a gap wider than this needs no further proof. */
  maxGap = NaN;
  /** The corners of `b` in the frame of `a`. */
  private readonly corners = new Float64Array(9);
  private readonly half = new Float64Array(3);
  private readonly normal = new Scratch();
  private readonly point = new Scratch();
  private readonly vector = new Scratch();

  constructor(private readonly difference: MinkowskiDifference) {}

  /**
   * `a` is a box. If the deepest point of `b` below a face is at least that deep below every other face, no shorter
   * push frees even that point.
   */
  boxFace(): boolean {
    const { difference } = this;
    const { a, direction, vertices } = difference;
    const { halfWidth, halfHeight, halfDepth } = a;
    difference.aimAtCenters();
    const pastX = Math.abs(direction.x) - halfWidth;
    const pastY = Math.abs(direction.y) - halfHeight;
    const pastZ = Math.abs(direction.z) - halfDepth;
    const axis = pastY >= pastX && pastY >= pastZ ? 1 : pastX >= pastZ ? 0 : 2;
    direction.x = axis !== 0 ? 0 : direction.x < 0 ? -1 : 1;
    direction.y = axis !== 1 ? 0 : direction.y < 0 ? -1 : 1;
    direction.z = axis !== 2 ? 0 : direction.z < 0 ? -1 : 1;
    difference.support(0);
    const { height } = difference;
    const depth = Math.max(height, 0);
    return (
      height < -this.maxGap ||
      ((axis === 0 ? halfWidth : halfWidth - Math.abs(vertices[3] - vertices[0] - a.centerX)) >= depth &&
        (axis === 1 ? halfHeight : halfHeight - Math.abs(vertices[4] - vertices[1] - a.centerY)) >= depth &&
        (axis === 2 ? halfDepth : halfDepth - Math.abs(vertices[5] - vertices[2] - a.centerZ)) >= depth)
    );
  }

  /**
   * `a` is a triangle. A gap is the distance if the lowest point of `b` is over the triangle. A depth is the least if
   * `b` has a chord from that far below to that far above, which is that far from every edge.
   */
  triangleFace(): boolean {
    const { difference, normal, point, vector } = this;
    const { a, direction, vertices } = difference;
    const { points } = a;
    const diameter = 2 * (a.outerRadius - a.radius);
    if (!normalOf(normal, points, 0, 3, 6) || dot(normal, normal) <= SLIVER * diameter * diameter * diameter * diameter)
      return false;
    normalize(normal);
    difference.aimAtCenters();
    const side =
      normal.x * (direction.x + a.centerX - points[0]) +
      normal.y * (direction.y + a.centerY - points[1]) +
      normal.z * (direction.z + a.centerZ - points[2]);
    const sign = side < 0 ? -1 : 1;
    direction.x = sign * normal.x;
    direction.y = sign * normal.y;
    direction.z = sign * normal.z;
    difference.support(0);
    const depth = difference.height;
    if (depth < -this.maxGap) return true;
    // A point on the triangle may be on its rim, where GJK's normal shows a cast which way leads in.
    if (difference.b.kind === POINT && Math.abs(depth) <= difference.noise) return false;
    subtract(point, load(point, vertices, 3), load(vector, vertices, 0));
    if (!this.isOverTriangle()) return false;
    if (depth <= 0) return true;
    negate(direction, direction);
    difference.support(VERTEX);
    const share = (2 * depth) / (depth + difference.height);
    if (difference.height < depth) return false;
    point.x += share * (vertices[VERTEX + 3] - vertices[VERTEX] - point.x);
    point.y += share * (vertices[VERTEX + 4] - vertices[VERTEX + 1] - point.y);
    point.z += share * (vertices[VERTEX + 5] - vertices[VERTEX + 2] - point.z);
    negate(direction, direction);
    difference.height = depth;
    return this.isOverTriangle();
  }

  /**
   * `a` is a point, a segment or a triangle, and `b` a point or a segment. The nearest points of their edges (Ericson,
   * 5.1.9) are those of the cores if the gap along the line between them is as wide as that line is long.
   */
  nearestEdges(): boolean {
    const { difference, corners } = this;
    const { a, b, direction, pose } = difference;
    const { points } = a;
    pose.place(b.points, corners, 0);
    const last = b.points.length - 3;
    const vx = corners[last] - corners[0];
    const vy = corners[last + 1] - corners[1];
    const vz = corners[last + 2] - corners[2];
    const vv = vx * vx + vy * vy + vz * vz;
    let least = Infinity;
    for (let from = points.length - 3, to = 0; to < (a.count === 3 ? 9 : 3); from = to, to += 3) {
      const ux = points[to] - points[from];
      const uy = points[to + 1] - points[from + 1];
      const uz = points[to + 2] - points[from + 2];
      const wx = corners[0] - points[from];
      const wy = corners[1] - points[from + 1];
      const wz = corners[2] - points[from + 2];
      const uu = ux * ux + uy * uy + uz * uz;
      const uv = ux * vx + uy * vy + uz * vz;
      const uw = ux * wx + uy * wy + uz * wz;
      const vw = vx * wx + vy * wy + vz * wz;
      // Parallel or collapsed edges give NaN or an infinity, which the clamps turn into an end.
      let s = (uw * vv - uv * vw) / (uu * vv - uv * uv);
      s = s > 0 ? (s < 1 ? s : 1) : 0;
      let t = (s * uv - vw) / vv;
      t = t > 0 ? (t < 1 ? t : 1) : 0;
      s = (t * uv + uw) / uu;
      s = s > 0 ? (s < 1 ? s : 1) : 0;
      const x = wx + t * vx - s * ux;
      const y = wy + t * vy - s * uy;
      const z = wz + t * vz - s * uz;
      if (!(x * x + y * y + z * z < least)) continue;
      least = x * x + y * y + z * z;
      direction.x = x;
      direction.y = y;
      direction.z = z;
    }
    const distance = Math.sqrt(least);
    if (!(distance > difference.noise) || !normalize(direction)) return false;
    difference.support(0);
    return distance + difference.height <= difference.noise / 16 || difference.height < -this.maxGap;
  }

  /** `a` is a cylinder or a cone, and `b` a point. It is a trapezium in the plane through the point and the axis. */
  frustumAndPoint({ ends, radii }: Frustum): boolean {
    const { difference, normal: axis, point: outward, vector } = this;
    const { b, direction, pose } = difference;
    subtract(axis, load(axis, ends, 3), load(vector, ends, 0));
    subtract(outward, pose.toWorld(load(outward, b.points, 0)), vector);
    const height = Math.sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    if (!(height > difference.noise) || !normalize(axis)) return false;
    const y = outward.x * axis.x + outward.y * axis.y + outward.z * axis.z;
    cross(vector, axis, outward);
    const x = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z) - radii[0];
    if (!normalize(cross(outward, vector, axis))) perpendicular(outward, axis);
    // (x, y) is measured from the lower rim, and the side leads from there to (flare, height).
    const flare = radii[1] - radii[0];
    const slant = Math.sqrt(flare * flare + height * height);
    const overSide = (x * height - y * flare) / slant;
    const overEnd = Math.max(-y, y - height);
    const share = (x * flare + y * height) / (slant * slant);
    const isInside = overSide <= 0 && overEnd <= 0;
    let across = height;
    let along = -flare;
    if (isInside ? overEnd > overSide : (y < 0 && x <= 0) || (y > height && x <= flare)) {
      across = 0;
      along = 2 * y - height || 1;
    } else if (!isInside && (share < 0 || share > 1)) {
      across = share < 0 ? x : x - flare;
      along = share < 0 ? y : y - height;
    }
    direction.x = across * outward.x + along * axis.x;
    direction.y = across * outward.y + along * axis.y;
    direction.z = across * outward.z + along * axis.z;
    if (!normalize(direction)) return false;
    difference.support(0);
    // As for a triangle, a point on the surface may be on a rim.
    return Math.abs(difference.height) > difference.noise;
  }

  /** `a` is a box and `b` a triangle: the 13 axes of Akenine-Möller, 2001. A gap is only a bound on the distance. */
  boxAndTriangle(): boolean {
    const { difference, corners, half, normal } = this;
    const { a, b, pose } = difference;
    pose.place(b.points, corners, 0);
    for (let at = 0; at < 9; at += 3) {
      corners[at] -= a.centerX;
      corners[at + 1] -= a.centerY;
      corners[at + 2] -= a.centerZ;
    }
    half[0] = a.halfWidth;
    half[1] = a.halfHeight;
    half[2] = a.halfDepth;
    difference.height = Infinity;
    if (normalOf(normal, corners, 0, 3, 6) && this.lowerOnAxis()) return true;
    for (let axis = 0; axis < 3; axis++) {
      normal.x = +(axis === 0);
      normal.y = +(axis === 1);
      normal.z = +(axis === 2);
      if (this.lowerOnAxis()) return true;
    }
    // A pair of edges must beat a face by more than rounding, so that a box at rest keeps the face's normal.
    let least = difference.height - difference.noise / 64;
    for (let axis = 0; axis < 3; axis++) {
      const u = axis === 2 ? 0 : axis + 1;
      const v = axis === 0 ? 2 : axis - 1;
      for (let from = 6, to = 0, far = 3; to < 9; far = from, from = to, to += 3) {
        const alongU = corners[from + v] - corners[to + v];
        const alongV = corners[to + u] - corners[from + u];
        const edge = alongU * corners[from + u] + alongV * corners[from + v];
        const corner = alongU * corners[far + u] + alongV * corners[far + v];
        const reach = half[u] * Math.abs(alongU) + half[v] * Math.abs(alongV);
        const scale = 1 / Math.sqrt(alongU * alongU + alongV * alongV);
        const overlap = (reach + 0.5 * (Math.abs(edge - corner) - Math.abs(edge + corner))) * scale;
        if (!(overlap < least && overlap > -Infinity)) continue;
        const signed = edge + corner < 0 ? -scale : scale;
        least = difference.height = overlap;
        difference.direction.x = signed * (axis === 0 ? 0 : axis === 1 ? alongV : alongU);
        difference.direction.y = signed * (axis === 1 ? 0 : axis === 2 ? alongV : alongU);
        difference.direction.z = signed * (axis === 2 ? 0 : axis === 0 ? alongV : alongU);
      }
    }
    return true;
  }

  /**
   * Keeps the axis `normal` of a box and a triangle if it has the least overlap yet. Returns whether the gap is wide.
   */
  private lowerOnAxis(): boolean {
    const { difference, corners, half, normal } = this;
    normalize(normal);
    const { x, y, z } = normal;
    const first = x * corners[0] + y * corners[1] + z * corners[2];
    const second = x * corners[3] + y * corners[4] + z * corners[5];
    const third = x * corners[6] + y * corners[7] + z * corners[8];
    const reach = half[0] * Math.abs(x) + half[1] * Math.abs(y) + half[2] * Math.abs(z);
    const forth = reach - Math.min(first, second, third);
    const back = reach + Math.max(first, second, third);
    if (!(forth < difference.height || back < difference.height)) return false;
    const sign = back < forth ? -1 : 1;
    difference.height = back < forth ? back : forth;
    difference.direction.x = sign * x;
    difference.direction.y = sign * y;
    difference.direction.z = sign * z;
    return difference.height < -this.maxGap;
  }

  /**
   * Whether `point`, seen along `normal`, is inside the triangle `a` by at least the overlap, or at all if there is a
   * gap.
   */
  private isOverTriangle(): boolean {
    const { difference, normal, point } = this;
    const { points } = difference.a;
    const depth = Math.max(difference.height, 0);
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const x = points[to] - points[from];
      const y = points[to + 1] - points[from + 1];
      const z = points[to + 2] - points[from + 2];
      const inward =
        (normal.y * z - normal.z * y) * (point.x - points[from]) +
        (normal.z * x - normal.x * z) * (point.y - points[from + 1]) +
        (normal.x * y - normal.y * x) * (point.z - points[from + 2]);
      if (inward < 0 || inward * inward < depth * depth * (x * x + y * y + z * z)) return false;
    }
    return true;
  }
}
