// Something thin that lies in a cut between pieces, or crosses a surface just at an edge, only touches each piece.
// It overlaps the whole if, around some point of contact, every small push leaves it meeting one piece or another.
import { IndexList } from '../../core/lists.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { ClosestPoints, Penetration, setError } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { clip, type Facet, heightOf, type Plane, planeThrough } from '../mesh/facet.js';
import { BEHIND, IN_FRONT } from '../mesh/locator.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import { viewAxis } from '../mesh/triangle-test.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { isCurved, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { type Outline, outlineOf, outlineOfFace, sidesOf } from './outline.js';
import { innerSidesOf } from './posed-piece.js';
import { PieceWalk } from './walk.js';

/** A way out that is narrower than this, in radians, is a crack left by rounding. */
const NARROWEST = 1e-12;
const ORIGIN = [0, 0, 0];
/** A curved piece touches what is within this share of the smaller's size. */
const CURVE_ERROR = SUPPORT_TOLERANCE / 50;

class PinchWalk extends PieceWalk {}

/** Two pieces that touch, where they do, and the normals along which `b` comes free of `a`. */
interface Touch {
  a: Piece;
  b: Piece;
  corners: Facet;
  axes: Plane[] | null;
}

type Body = Pick<Outline, 'corners' | 'edges' | 'faces'>;

interface Piece {
  outline: Outline;
  sides: Plane[];
  /** What blocks a push: the outline, or for a solid's triangle a prism that goes on into the solid. */
  body: Body;
}

/** How far the projections overlap on a plane's normal. */
function overlapAlong(plane: Plane, a: Facet, b: Facet): number {
  const through: Plane = [plane[0], plane[1], plane[2], a[0], a[1], a[2]];
  let [end, start] = [-Infinity, Infinity];
  for (let at = 0; at < a.length; at += 3) end = Math.max(end, heightOf(through, a, at));
  for (let at = 0; at < b.length; at += 3) start = Math.min(start, heightOf(through, b, at));
  return end - start;
}

/** The separating axes of a touching pair. None if the pair is flat, since then almost any push parts it. */
function separatingAxes(a: Body, b: Body, error: number): Plane[] {
  const axes = [...a.faces, ...b.faces].map(([x, y, z]) => planeThrough(x, y, z, ORIGIN, 0));
  for (let i = 0; i < a.edges.length; i += 3) {
    const [x, y, z] = a.edges.slice(i, i + 3);
    for (let j = 0; j < b.edges.length; j += 3) {
      const [u, v, w] = b.edges.slice(j, j + 3);
      axes.push(planeThrough(y * w - z * v, z * u - x * w, x * v - y * u, ORIGIN, 0));
    }
  }
  const separating: Plane[] = [];
  for (const axis of axes) {
    if (axis === null) continue;
    const both: Plane[] = [axis, [-axis[0], -axis[1], -axis[2], 0, 0, 0]];
    const parting = both.filter((way) => overlapAlong(way, a.corners, b.corners) <= error);
    if (parting.length === 2) return [];
    separating.push(...parting);
  }
  return separating;
}

/** Whether some direction is a way out of every touch. Directions are the points on the faces of a cube. */
function hasWayOut(touches: Plane[][]): boolean {
  const pending = [0, 1, 2, 3, 4, 5].map((face) => {
    const square = [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ].map(([u, v]) => [face < 3 ? 1 : -1, u, v]);
    return { directions: square.flatMap((corner) => [0, 1, 2].map((k) => corner[(k + face) % 3])), passed: 0 };
  });
  for (let next; (next = pending.pop());) {
    if (next.passed === touches.length) return true;
    let { directions } = next;
    for (const way of touches[next.passed]) {
      const free = clip(directions, way, 1, -NARROWEST);
      if (free.length > 0) pending.push({ directions: free, passed: next.passed + 1 });
      directions = clip(directions, way, -1, NARROWEST / 2);
    }
  }
  return false;
}

/** The corners of what two touching pieces have in common, if either is thin. */
function commonCorners(a: Piece, b: Piece, error: number): Facet {
  const within = ({ outline }: Piece, { sides }: Piece): Facet =>
    outline.isThin ? sides.reduce((part, side) => clip(part, side, -1, error), outline.corners) : [];
  return [...within(a, b), ...within(b, a)];
}

function bodyOf(outline: Outline, sides: Plane[], inner: number): Body {
  const { corners, edges, faces } = outline;
  if (inner === 0 || faces.length === 0) return outline;
  const length = edges.reduce((sum, value) => sum + Math.abs(value), 0);
  const shifted = (side: number, by: number): Facet =>
    corners.map((value, i) => value + (inner & side ? by * faces[0][i % 3] : 0));
  return {
    corners: [...shifted(BEHIND, -length), ...shifted(IN_FRONT, length)],
    edges: [...edges, ...faces[0].slice(0, 3)],
    faces: sides,
  };
}

/** Gives a shape's pieces by number. A round one is made from the face on which the first piece to touch it lies. */
function piecesOf(
  geometry: Geometry,
  pose: Pose,
  other: Geometry,
  otherPose: Pose,
  context: CompositeContext,
): (index: number, partner: number) => Piece | null {
  const [known, scratch] = [new Map<number, Piece | null>(), new Triangle()];
  const outlineAt = (convex: Convex, partner: number): Outline | null => {
    if (!convex.isRound && (convex.curve === null || convex.isThin)) return outlineOf(convex.faceted(), pose);
    const [guest, found, closest, center] = [
      pieceOf(other, partner, new Triangle()),
      new Penetration(),
      new ClosestPoints(),
      new Pose(),
    ];
    signedDistance(convex, pose, guest, otherPose, context.convex, found);
    // A round rim is traced exactly only toward one point: the guest's nearest to the axis of the face.
    Object.assign(center, { x: convex.centerX, y: convex.centerY, z: convex.centerZ });
    pose.toWorld(center);
    closestPoints(guest, otherPose, DOT, center, false, context.convex, closest);
    return outlineOfFace(convex, pose, found, closest.onA);
  };
  return (index, partner) => {
    if (!known.has(index)) {
      const outline = outlineAt(pieceOf(geometry, index, scratch), partner);
      const sides = outline ? sidesOf(outline) : [];
      known.set(
        index,
        outline && { outline, sides, body: bodyOf(outline, sides, innerSidesOf(geometry, index, context)) },
      );
    }
    return known.get(index) ?? null;
  };
}

/** The pairs that touch to within rounding. A point may be exactly on one triangle, and a hair from the next. */
function nearlyTouching(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  error: number,
  context: CompositeContext,
): IndexList {
  const [pairs, found, walk] = [new IndexList(), new Penetration(), context.get(PinchWalk)];
  for (walk.start(a, poseA, b, poseB).reach = error; walk.next();) {
    signedDistance(walk.a.piece, poseA, walk.b.piece, poseB, context.convex, found);
    if (found.depth < -found.error) continue;
    pairs.push(walk.a.index);
    pairs.push(walk.b.index);
  }
  return pairs;
}

function holds({ sides }: Piece, point: Facet, error: number): boolean {
  return sides.every((side) => heightOf(side, point, 0) <= error);
}

/** The pairs whose triangle of a surface is only a segment or a point. */
function withoutArea(surface: MeshInstance, pairs: IndexList, side: number): IndexList {
  const [kept, corners] = [new IndexList(), new Float64Array(9)];
  for (let i = 0; i < pairs.length; i += 2) {
    surface.writeTriangle(pairs.items[i + side], corners, 0);
    if (viewAxis(corners, 0) >= 0) continue;
    kept.push(pairs.items[i]);
    kept.push(pairs.items[i + 1]);
  }
  return kept;
}

/** Whether no small push frees two shapes at some point of contact. `pairs` lists their pieces that touch, two by two. */
export function isPinched(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  pairs: IndexList,
  context: CompositeContext,
): boolean {
  const rounding = new Penetration();
  setError(a, poseA, b, poseB, rounding);
  const curveError = isCurved(a) || isCurved(b) ? CURVE_ERROR * Math.min(a.outerRadius, b.outerRadius) : 0;
  const error = rounding.error / 8 + curveError;
  if (!(a instanceof Mesh && b instanceof Mesh)) pairs = nearlyTouching(a, poseA, b, poseB, error, context);
  // `meshesEnter` has found any triangle with an area that lies in a solid's inner wall.
  else if (a.isSolid || b.isSolid) {
    pairs = withoutArea(new MeshInstance().set(a.isSolid ? b : a, a.isSolid ? poseB : poseA), pairs, Number(a.isSolid));
  }
  const [pieceA, pieceB] = [piecesOf(a, poseA, b, poseB, context), piecesOf(b, poseB, a, poseA, context)];
  const touches: Touch[] = [];
  const byPiece = new Map<Piece, Touch[]>();
  for (let i = 0; i < pairs.length; i += 2) {
    const [first, second] = [pieceA(pairs.items[i], pairs.items[i + 1]), pieceB(pairs.items[i + 1], pairs.items[i])];
    if (first === null || second === null) continue;
    const touch = { a: first, b: second, corners: commonCorners(first, second, error), axes: null };
    touches.push(touch);
    for (const piece of [first, second]) if (!byPiece.get(piece)?.push(touch)) byPiece.set(piece, [touch]);
  }
  const tried = new Set<string>();
  for (const touch of touches) {
    for (let at = 0; at < touch.corners.length; at += 3) {
      const point = touch.corners.slice(at, at + 3);
      const key = point.map((value) => Math.round(value / (4 * error))).join();
      if (tried.has(key)) continue;
      tried.add(key);
      // Every piece at the point touches every piece of the other shape there, so one pair leads to them all.
      const around = (piece: Piece): Touch[] =>
        (byPiece.get(piece) ?? []).filter((other) => holds(other.a === piece ? other.b : other.a, point, 8 * error));
      const axes = around(touch.a)
        .flatMap((other) => around(other.b))
        .map((other) => (other.axes ??= separatingAxes(other.a.body, other.b.body, error)))
        .filter((list) => list.length > 0);
      if (axes.length > 1 && !hasWayOut(axes)) return true;
    }
  }
  return false;
}
