// Whether convex pieces cover another, by cutting it into cells until each lies within one of them.
import { OneshadowError } from '../../core/errors.js';
import { heightOf, type Plane, writeMiddle } from '../mesh/facet.js';
import { signedDistance } from '../convex/pair.js';
import { enclosesConvex } from '../convex/encloses.js';
import { setError, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { load } from '../math/vector.js';
import { Outline } from './outline.js';
import { convexAt, countConvexes, isPieces, meshesOf, pieceOf } from './pieces.js';
import { PieceWalk } from './walk.js';
import { context, push } from './scratch.js';

/** Round sides that meet at a tangent are approached without end. What is undecided by then is within tolerance. */
const MOST_CELLS = 20_000;

const walk = /* @__PURE__ */ new PieceWalk();
const spot = /* @__PURE__ */ new Pose();
const world = /* @__PURE__ */ new Pose();

/** How deep a point is in a piece; and the plane that bounds the piece nearest to it, facing out. */
function sound(convex: Convex, pose: Pose, points: Float64Array, at: number): [number, Plane] {
  load(spot, points, at);
  signedDistance(convex, pose, DOT, spot, context, push);
  const { depth, x, y, z } = push;
  return [depth, [x, y, z, spot.x + depth * x, spot.y + depth * y, spot.z + depth * z]];
}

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
function firstCell(inner: Convex, pose: Pose, isRound: boolean): Convex {
  const { centerX, centerY, centerZ, halfWidth, halfHeight, halfDepth } = inner;
  const corner = (i: number): number[] => [
    centerX + (i & 1 ? halfWidth : -halfWidth),
    centerY + (i & 2 ? halfHeight : -halfHeight),
    centerZ + (i & 4 ? halfDepth : -halfDepth),
  ];
  const points = Float64Array.from(isRound ? [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner) : inner.points);
  pose.place(points, points, 0);
  return Convex.around(points, 0);
}

function covers(outer: Geometry, outerPose: Pose, inner: Convex, innerPose: Pose): boolean {
  for (walk.start(outer, outerPose, inner, innerPose); walk.next();) {
    if (enclosesConvex(walk.a.piece, outerPose, inner, innerPose, context)) return true;
  }
  const isRound = inner.isRound || inner.curve !== null;
  setError(outer, outerPose, inner, innerPose, push);
  setTolerance(outer, outerPose, inner, innerPose, push);
  const slack = isRound ? push.tolerance : 4 * push.error;
  const middle = new Float64Array(3);
  const cells = [firstCell(inner, innerPose, isRound)];
  for (let i = 0; i < cells.length && i < MOST_CELLS; i++) {
    const cell = cells[i];
    writeMiddle(cell.points, middle, 0);
    if (isRound) {
      signedDistance(inner, innerPose, cell, world, context, push);
      if (push.depth <= slack + push.error) continue;
      const [depth, plane] = sound(inner, innerPose, middle, 0);
      if (depth < 0) {
        cells.push(...cut(cell, plane, -1));
        continue;
      }
    }
    let [host, deepest]: [Convex | null, number] = [null, -Infinity];
    load(spot, middle, 0);
    for (walk.start(outer, outerPose, DOT, spot).trees.reach = slack; walk.next();) {
      const [depth] = sound(walk.a.piece, outerPose, middle, 0);
      if (depth > deepest && depth >= -slack - push.error) [host, deepest] = [walk.a.piece, depth];
    }
    if (host === null) return false;
    const plane = findExcess(host, outerPose, cell, 4 * slack);
    if (plane !== null) cells.push(...cut(cell, plane, 1), ...cut(cell, plane, -1));
  }
  return true;
}

/** A plane that bounds a piece, and that a cell reaches beyond by more than the slack. */
function findExcess(host: Convex, pose: Pose, { points }: Convex, slack: number): Plane | null {
  const sides = host.isRound || host.curve ? null : new Outline(host, pose).sides();
  let [found, greatest]: [Plane | null, number] = [null, slack];
  for (let at = 0; at < points.length; at += 3) {
    for (const plane of sides ?? [sound(host, pose, points, at)[1]]) {
      const excess = heightOf(plane, points, at) - (host.curve ? 4 * push.error : 0);
      if (excess > greatest) [found, greatest] = [plane, excess];
    }
  }
  return found;
}

export function encloses(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  if (meshesOf(a).length > 0) {
    const problem = 'encloses: a is a mesh, or has one as a part';
    throw new OneshadowError('unsupported', `${problem}. Use contains() for points, or relate() with its surface.`);
  }
  const count = meshesOf(b).reduce((sum, mesh) => sum + mesh.count, countConvexes(b));
  const scratch = new Triangle();
  for (let i = 0; i < count; i++) {
    const inner = pieceOf(b, i, scratch);
    if (!(isPieces(a) ? covers(a, poseA, inner, poseB) : enclosesConvex(convexAt(a, 0), poseA, inner, poseB, context)))
      return false;
  }
  return true;
}
