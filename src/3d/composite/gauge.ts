// Points and lines against a convex piece with volume, in its own frame, by the planes that support it.
import type { ConvexContext } from '../convex/context.js';
import { signedDistance } from '../convex/pair.js';
import { Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { advance, copy, dot, length, load, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';

/** A line that has not entered after so many steps only grazes. */
const MOST_STEPS = 48;

export class Gauge {
  /** The outward unit normal of the last plane that was found. */
  readonly normal = new Scratch();
  private readonly point = new Scratch();
  private readonly axis = new Scratch();
  private readonly rest = new Pose();
  private readonly spot = new Pose();
  private readonly found = new Penetration();

  constructor(private readonly context: ConvexContext) {}

  /** Finds a plane that supports the piece near a point, and returns the point's height over it: positive only outside. */
  heightOver(convex: Convex, point: Vector): number {
    const { normal, found, spot } = this;
    if (convex.curve?.heightOver) return convex.curve.heightOver(point, normal);
    if (!convex.isSmooth) return this.heightOverFaces(convex, point);
    if (convex.curve === null && convex.count <= 2 && this.leaveAxis(convex, point)) {
      const height = length(normal) - convex.radius;
      normalize(normal);
      return height;
    }
    copy(spot, point);
    signedDistance(convex, this.rest, DOT, spot, this.context, found);
    copy(normal, found);
    return -found.depth;
  }

  /**
   * How many times `way` a point must move to come within `margin` of the piece, or Infinity if it never does. This is
   * Newton's method, which never overshoots from outside.
   */
  entry(convex: Convex, from: Vector, way: Vector, margin: number): number {
    const { point, normal } = this;
    for (let steps = 0, share = 0; steps < MOST_STEPS; steps++) {
      const height = this.heightOver(convex, advance(copy(point, from), way, share));
      if (height <= margin) return share;
      if (!(dot(normal, way) < 0)) break;
      share -= (height - margin / 2) / dot(normal, way);
    }
    return Infinity;
  }

  /** Sets `normal` to the way from the core of a sphere or a capsule to a point. False if that is too short to aim by. */
  private leaveAxis({ points, count, reach }: Convex, point: Vector): boolean {
    const { normal, axis } = this;
    load(normal, points, 0);
    subtract(axis, load(axis, points, 3 * (count - 1)), normal);
    subtract(normal, point, normal);
    if (dot(normal, axis) > 0) advance(normal, axis, -Math.min(dot(normal, axis) / dot(axis, axis), 1));
    return length(normal) > 1e-6 * reach;
  }

  private heightOverFaces(convex: Convex, { x, y, z }: Vector): number {
    const { points } = convex;
    const { faces, normals } = convex.topology();
    let highest = -Infinity;
    for (let face = 0, at = 0; face < faces.length; face++, at += 3) {
      const corner = 3 * faces[face][0];
      const height =
        normals[at] * (x - points[corner]) +
        normals[at + 1] * (y - points[corner + 1]) +
        normals[at + 2] * (z - points[corner + 2]);
      if (height <= highest) continue;
      highest = height;
      load(this.normal, normals, at);
    }
    return highest;
  }
}
