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

/**
 * Cuts along flat sides come to an end, but round sides that meet at a tangent are approached for ever. So there are
 * this many cuts at curves, and this many more for each piece nearby. Those left then are slivers along a tangent.
 */
const MOST_CURVED_CUTS = 20_000;
const CURVED_CUTS_PER_PIECE = 200;

/** The cells that take the place of one that is undecided. */
interface Split {
  cells: Convex[];
  /** Whether it is by a flat side that passes well through the cell, and so cannot cut these again. */
  isFinal: boolean;
}

/** A cell holds a point of the inner piece that is in no outer one, or it has none, or it must be split to tell. */
type Finding = 'bare' | 'covered' | Split;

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

function split(cell: Convex, plane: Plane): Convex[] {
  return [...cut(cell, plane, 1), ...cut(cell, plane, -1)];
}

function reachesBehind({ points }: Convex, plane: Plane, margin: number): boolean {
  for (let at = 0; at < points.length; at += 3) if (heightOf(plane, points, at) < -margin) return true;
  return false;
}

/** The piece itself if its sides are flat, else the box around it; in world space. */
function firstCell(inner: Convex, pose: Pose): Convex {
  const points = (inner.isSmooth ? Convex.boxAround(inner) : inner).points.slice();
  pose.place(points, points, 0);
  return Convex.around(points, 0);
}

class CoverWalk extends PieceWalk {}

class Cover {
  private readonly walk: PieceWalk;
  private readonly found = new Penetration();
  private readonly spot = new Pose();
  private readonly world = new Pose();

  constructor(
    private readonly outer: Geometry,
    private readonly pose: Pose,
    private readonly context: CompositeContext,
  ) {
    this.walk = context.get(CoverWalk);
  }

  covers(inner: Convex, innerPose: Pose): boolean {
    const { outer, pose, walk, found } = this;
    let cutsLeft = MOST_CURVED_CUTS;
    for (walk.start(outer, pose, inner, innerPose); walk.next(); cutsLeft += CURVED_CUTS_PER_PIECE) {
      if (enclosesConvex(walk.a.piece, pose, inner, innerPose, this.context.convex)) return true;
    }
    setError(outer, pose, inner, innerPose, found);
    setTolerance(outer, pose, inner, innerPose, found);
    const slack = inner.isSmooth ? found.tolerance : 4 * found.error;
    // Round by round, so that the large cells come before any slivers.
    for (let cells = [firstCell(inner, innerPose)]; cells.length > 0;) {
      const undecided: Convex[] = [];
      for (const cell of cells) {
        const finding = this.examine(cell, inner, innerPose, slack);
        if (finding === 'bare') return false;
        if (finding !== 'covered' && (finding.isFinal || cutsLeft-- > 0)) undecided.push(...finding.cells);
      }
      cells = undecided;
    }
    return true;
  }

  /** `slack` is how far outside a piece a point may be and still count as in it. */
  private examine(cell: Convex, inner: Convex, innerPose: Pose, slack: number): Finding {
    const { found } = this;
    const middle = new Float64Array(3);
    writeMiddle(cell.points, middle, 0);
    if (inner.isSmooth) {
      signedDistance(inner, innerPose, cell, this.world, this.context.convex, found);
      if (found.depth <= slack + found.error) return 'covered';
      const plane = this.nearestSide(inner, innerPose, middle, 0);
      if (found.depth < 0) return { cells: cut(cell, plane, -1), isFinal: false };
    }
    const host = this.hostOf(middle, 0, slack);
    if (host === null) return 'bare';
    const excess = this.findExcess(host, cell, slack);
    if (excess === null) return 'covered';
    const [tangent, corner] = excess;
    if (!host.isSmooth) return { cells: split(cell, tangent), isFinal: reachesBehind(cell, tangent, slack) };
    if (this.hostOf(cell.points, corner, slack) !== null) {
      // Tangents would only shave a curve, again and again.
      const plane = this.isFace(host, tangent, middle, slack) ? tangent : halvingPlane(cell.points);
      return { cells: split(cell, plane), isFinal: false };
    }
    if (!inner.isSmooth) return 'bare';
    // Cutting such a corner down to the inner piece soon shows whether that sticks out there.
    const plane = this.nearestSide(inner, innerPose, cell.points, corner);
    if (found.depth > slack + found.error) return 'bare';
    return { cells: split(cell, tangent).flatMap((part) => cut(part, plane, -1)), isFinal: false };
  }

  /** The piece that a point is deepest in. */
  private hostOf(points: Float64Array, at: number, slack: number): Convex | null {
    const { walk, found, spot, pose } = this;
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
  private isFace(host: Convex, tangent: Plane, point: Float64Array, slack: number): boolean {
    const height = heightOf(tangent, point, 0);
    this.nearestSide(
      host,
      this.pose,
      point.map((value, k) => value - height * tangent[k]),
      0,
    );
    return this.found.depth >= -slack - 4 * this.found.error;
  }

  /** A plane that bounds a piece, and the corner of a cell that is farthest beyond it, if that is by more than the slack. */
  private findExcess(host: Convex, { points }: Convex, slack: number): [plane: Plane, corner: number] | null {
    const sides = host.isSmooth ? null : sidesOf(outlineOf(host, this.pose));
    let [best, greatest]: [[Plane, number] | null, number] = [null, 4 * slack];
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
  const cover = isComposite(a) ? new Cover(a, poseA, context) : null;
  for (let i = 0; i < count; i++) {
    const inner = pieceOf(b, i, scratch);
    const isCovered = cover
      ? cover.covers(inner, poseB)
      : enclosesConvex(convexAt(a, 0), poseA, inner, poseB, context.convex);
    if (!isCovered) return false;
  }
  return true;
}
