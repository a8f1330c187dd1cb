import type { Pose } from '../math/pose.js';
import { Scratch, type Vector } from '../math/vector.js';
import type { Convex } from './convex.js';
import { toSupportPoint } from './support.js';

/** A polygon with more corners than this is treated as a curve. */
const MANY_CORNERS = 32;
/** Directions as multiples of a normal and of its tangent, from nearest to the normal round to its reverse. */
const NORMALS = [2187, 729, 243, 81, 27, 9, 3, 1, 0, -1];
const SIDE = NORMALS.length;

export function hasManyCorners({ support, count }: Convex): boolean {
  return support !== null || count > MANY_CORNERS;
}

/** A polygon of few corners inside a core, which hugs its boundary around one normal and is coarse elsewhere. */
export class InscribedPolygon {
  readonly outline = new Float64Array(4 * SIDE + 4);
  radius = NaN;
  private readonly point = new Scratch();

  /**
   * `normal` is a unit vector in world space, which `sign` may reverse. The polygon is only as fine as it must be to hold
   * a point that is `normal.depth` behind the boundary. A core of few corners is its own best polygon, and is returned.
   */
  fit(convex: Convex, { cos, sin }: Pose, normal: Vector & { depth: number }, sign: number): Convex | this {
    if (!hasManyCorners(convex)) return convex;
    const { outline, point } = this;
    const x = sign * (cos * normal.x + sin * normal.y);
    const y = sign * (cos * normal.y - sin * normal.x);
    for (let i = -SIDE; i <= SIDE + 1; i++) {
      const normals = i === 0 ? 1 : i > SIDE ? -1 : NORMALS[Math.abs(i) - 1];
      const isTooFine = normals > 3 && normals * normals * normal.depth > 64 * convex.outerRadius;
      const tangents = isTooFine || i > SIDE ? 0 : Math.sign(i);
      point.x = normals * x - tangents * y;
      point.y = normals * y + tangents * x;
      toSupportPoint(convex, point);
      outline[2 * (i + SIDE)] = point.x;
      outline[2 * (i + SIDE) + 1] = point.y;
    }
    this.radius = convex.radius;
    return this;
  }
}
