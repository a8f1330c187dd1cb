// Whether convex pieces cover another, by cutting it into cells until each lies within one of them.
import { OneshadowError } from '../../core/errors.js';
import { enclosesConvex } from '../convex/encloses.js';
import { signedDistance } from '../convex/pair.js';
import { Penetration, setError, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { load } from '../math/vector.js';
import { halvingPlane, heightOf, type Plane, writeMiddle } from '../mesh/facet.js';
import { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { convexAt, countConvexes, isComposite, meshesOf, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { outlineOf, sidesOf } from './outline.js';
import { PieceWalk } from './walk.js';

/** Round sides that meet at a tangent are approached without end. What is undecided by then is within tolerance. */
const MOST_CELLS = 20_000;

/** The part of a cell on one side of a plane. */
function cut(cell: Convex, plane: Plane, side: number): Convex[] {
  const { points } = cell;
  const kept: number[] = [];
  for (let at = 0; at < points.length; at += 3) {
    const height = side * heightOf(plane, points, at);
    if (height >= 0) kept.push(...points.subarray(at, at + 3));
  }
  for (const { from, to } of cell.topology().edges) {
    const [start, end] = [heightOf(plane, points, 3 * from), heightOf(plane, points, 3 * to)];
    if (start * end >= 0) continue;
    for (let k = 0; k < 3; k++)
      kept.push(points[3 * from + k] + (start / (start - end)) * (points[3 * to + k] - points[3 * from + k]));
  }
  return kept.length > 0 ? [Convex.around(Float64Array.from(kept), 0)] : [];
}

/** The piece itself if its sides are flat, else the box around it; in world space. */
function firstCell(inner: Convex, pose: Pose): Convex {
  const points = (inner.isSmooth ? Convex.boxAround(inner) : inner).points.slice();
  pose.place(points, points, 0);
  return Convex.around(points, 0);
}

class Cover {
  private outer!: Geometry;
  private pose!: Pose;
  /** How far outside a piece a point may be and still count as in it. */
  private slack = NaN;
  private readonly walk = new PieceWalk();
  private readonly found = new Penetration();
  private readonly spot = new Pose();
  private readonly world = new Pose();

  constructor(private readonly context: CompositeContext) {}

  covers(outer: Geometry, outerPose: Pose, inner: Convex, innerPose: Pose): boolean {
    const { walk, found, context } = this;
    for (walk.start(outer, outerPose, inner, innerPose); walk.next();) {
      if (enclosesConvex(walk.a.piece, outerPose, inner, innerPose, context.convex)) return true;
    }
    this.outer = outer;
    this.pose = outerPose;
    setError(outer, outerPose, inner, innerPose, found);
    setTolerance(outer, outerPose, inner, innerPose, found);
    const slack = (this.slack = inner.isSmooth ? found.tolerance : 4 * found.error);
    const middle = new Float64Array(3);
    const cells = [firstCell(inner, innerPose)];
    for (let i = 0; i < cells.length && i < MOST_CELLS; i++) {
      const cell = cells[i];
      writeMiddle(cell.points, middle, 0);
      if (inner.isSmooth) {
        signedDistance(inner, innerPose, cell, this.world, context.convex, found);
        if (found.depth <= slack + found.error) continue;
        const plane = this.nearestSide(inner, innerPose, middle, 0);
        if (found.depth < 0) {
          cells.push(...cut(cell, plane, -1));
          continue;
        }
      }
      const host = this.hostOf(middle, 0);
      if (host === null) return false;
      const excess = this.findExcess(host, cell);
      if (excess === null) continue;
      const [tangent, corner] = excess;
      const isBare = host.isSmooth && this.hostOf(cell.points, corner) === null;
      if (isBare && !inner.isSmooth) return false;
      if (isBare) {
        // Cutting such a corner down to the inner piece soon shows whether that sticks out there.
        const plane = this.nearestSide(inner, innerPose, cell.points, corner);
        if (found.depth > slack + found.error) return false;
        cells.push(...[1, -1].flatMap((side) => cut(cell, tangent, side)).flatMap((part) => cut(part, plane, -1)));
      } else {
        // Tangents would only shave a curve, again and again.
        const plane = host.isSmooth && !this.isFace(host, tangent, middle) ? halvingPlane(cell.points) : tangent;
        cells.push(...cut(cell, plane, 1), ...cut(cell, plane, -1));
      }
    }
    return true;
  }

  /** The piece that a point is deepest in. */
  private hostOf(points: Float64Array, at: number): Convex | null {
    const { walk, found, spot, pose, slack } = this;
    let [host, deepest]: [Convex | null, number] = [null, -Infinity];
    load(spot, points, at);
    for (walk.start(this.outer, pose, DOT, spot).reach = slack; walk.next();) {
      signedDistance(walk.a.piece, pose, DOT, spot, this.context.convex, found);
      if (found.depth > deepest && found.depth >= -slack - found.error) [host, deepest] = [walk.a.piece, found.depth];
    }
    return host;
  }

  /** The supporting plane of a piece that is nearest to a point, facing out. It leaves the point's depth in `found`. */
  private nearestSide(convex: Convex, pose: Pose, points: Float64Array, at: number): Plane {
    const { spot, found } = this;
    load(spot, points, at);
    signedDistance(convex, pose, DOT, spot, this.context.convex, found);
    const { depth, x, y, z } = found;
    return [x, y, z, spot.x + depth * x, spot.y + depth * y, spot.z + depth * z];
  }

  /** Whether a piece is flat along a tangent, as far as to straight above a point. */
  private isFace(host: Convex, tangent: Plane, point: Float64Array): boolean {
    const height = heightOf(tangent, point, 0);
    this.nearestSide(
      host,
      this.pose,
      point.map((value, k) => value - height * tangent[k]),
      0,
    );
    return this.found.depth >= -this.slack - 4 * this.found.error;
  }

  /** A plane that bounds a piece, and the corner of a cell that is farthest beyond it, if that is by more than the slack. */
  private findExcess(host: Convex, { points }: Convex): [plane: Plane, corner: number] | null {
    const sides = host.isSmooth ? null : sidesOf(outlineOf(host, this.pose));
    let [best, greatest]: [[Plane, number] | null, number] = [null, 4 * this.slack];
    for (let at = 0; at < points.length; at += 3) {
      for (const plane of sides ?? [this.nearestSide(host, this.pose, points, at)]) {
        const excess = heightOf(plane, points, at) - (host.curve ? 4 * this.found.error : 0);
        if (excess > greatest) [best, greatest] = [[plane, at], excess];
      }
    }
    return best;
  }
}

/** Whether every point of `b` is in `a`, where either is a composite. */
export function compositeEncloses(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
): boolean {
  if (meshesOf(a).length > 0) {
    const problem = 'encloses: a is a mesh, or has one as a part';
    throw new OneshadowError('unsupported', `${problem}. Use contains() for points, or relate() with its surface.`);
  }
  const count = meshesOf(b).reduce((sum, mesh) => sum + mesh.count, countConvexes(b));
  const scratch = new Triangle();
  for (let i = 0; i < count; i++) {
    const inner = pieceOf(b, i, scratch);
    const isCovered = isComposite(a)
      ? context.get(Cover).covers(a, poseA, inner, poseB)
      : enclosesConvex(convexAt(a, 0), poseA, inner, poseB, context.convex);
    if (!isCovered) return false;
  }
  return true;
}
