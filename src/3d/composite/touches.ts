// The pairs of pieces of two shapes that touch, and what each pair has in common.
import { IndexList } from '../../core/lists.js';
import { getOrInsert } from '../../core/maps.js';
import { closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { ClosestPoints, Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { clip, type Facet, heightOf, type Plane } from '../mesh/facet.js';
import { type Mesh, MeshInstance } from '../mesh/mesh.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { isComposite, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { type Outline, outlineOf, outlineOfFace, sidesOf } from './outline.js';
import { innerSidesOf } from './posed-piece.js';
import { TouchNormal } from './touch-normal.js';
import { PieceWalk } from './walk.js';

class TouchWalk extends PieceWalk {}

export interface Piece {
  outline: Outline;
  sides: Plane[];
  /** If it is a triangle of a solid mesh: that, and which of its sides are inside. */
  solid: MeshInstance | null;
  inner: number;
  touches: Touch[];
}

/** A piece of each shape, and the corners of what they have in common if either is thin. */
export interface Touch {
  a: Piece;
  b: Piece;
  corners: Facet;
}

/** The corners of what two touching pieces have in common, if either is thin. */
function commonCorners(a: Piece, b: Piece, error: number): Facet {
  const within = ({ outline }: Piece, { sides }: Piece): Facet =>
    outline.isThin ? sides.reduce((part, side) => clip(part, side, -1, error), outline.corners) : [];
  return [...within(a, b), ...within(b, a)];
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
  const solids = new Map<Mesh, MeshInstance>();
  const outlineAt = (convex: Convex, partner: number): Outline | null => {
    if (!convex.isRound && (convex.curve === null || convex.isThin)) return outlineOf(convex.faceted(), pose);
    const guest = pieceOf(other, partner, new Triangle());
    const [found, closest, center] = [new Penetration(), new ClosestPoints(), new Pose()];
    signedDistance(convex, pose, guest, otherPose, context.convex, found);
    // A round rim is traced exactly only toward one point: the guest's nearest to the axis of the face.
    Object.assign(center, { x: convex.centerX, y: convex.centerY, z: convex.centerZ });
    pose.toWorld(center);
    closestPoints(guest, otherPose, DOT, center, false, context.convex, closest);
    return outlineOfFace(convex, pose, found, closest.onA);
  };
  const make = (index: number, partner: number): Piece | null => {
    const outline = outlineAt(pieceOf(geometry, index, scratch), partner);
    const mesh = isComposite(geometry) ? geometry.meshAt(index) : null;
    const solid = mesh?.isSolid ? getOrInsert(solids, mesh, () => new MeshInstance().set(mesh, pose)) : null;
    return (
      outline && { outline, sides: sidesOf(outline), solid, inner: innerSidesOf(geometry, index, context), touches: [] }
    );
  };
  return (index, partner) => getOrInsert(known, index, () => make(index, partner));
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
  const [pairs, found, walk] = [new IndexList(), new Penetration(), context.get(TouchWalk)];
  for (walk.start(a, poseA, b, poseB).reach = error; walk.next();) {
    signedDistance(walk.a.piece, poseA, walk.b.piece, poseB, context.convex, found);
    if (found.depth < -found.error) continue;
    pairs.push(walk.a.index);
    pairs.push(walk.b.index);
  }
  return pairs;
}

/** Empty if one push parts them all, as it does most shapes that rest on each other. */
export function findTouches(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  error: number,
  context: CompositeContext,
): Touch[] {
  const [pairs, normals] = [nearlyTouching(a, poseA, b, poseB, error, context), context.get(TouchNormal)];
  const { items, length } = pairs;
  normals.choose(a, poseA, b, poseB, pairs, new Penetration());
  if (normals.partsAll(error)) return [];
  const [pieceA, pieceB] = [piecesOf(a, poseA, b, poseB, context), piecesOf(b, poseB, a, poseA, context)];
  const touches: Touch[] = [];
  for (let i = 0; i < length; i += 2) {
    const [first, second] = [pieceA(items[i], items[i + 1]), pieceB(items[i + 1], items[i])];
    if (first === null || second === null) continue;
    const touch = { a: first, b: second, corners: commonCorners(first, second, error) };
    for (const list of [touches, first.touches, second.touches]) list.push(touch);
  }
  return touches;
}

/** Whether `test` holds for any of the points that `pointsOf` gives for each touch. It is told all the touches there. */
export function somePoint(
  touches: Touch[],
  error: number,
  pointsOf: (touch: Touch) => Facet,
  test: (point: Facet, there: Touch[]) => boolean,
): boolean {
  const tried = new Set<string>();
  for (const touch of touches) {
    const points = pointsOf(touch);
    for (let at = 0; at < points.length; at += 3) {
      const point = points.slice(at, at + 3);
      if (tried.size === tried.add(point.map((value) => Math.round(value / (4 * error))).join()).size) continue;
      const holds = ({ sides }: Piece): boolean => sides.every((side) => heightOf(side, point, 0) <= 8 * error);
      // Every piece at the point touches every piece of the other shape there, so one pair leads to them all.
      const partners = touch.a.touches.filter(({ b }) => holds(b));
      if (
        test(
          point,
          partners.flatMap(({ b }) => b.touches.filter(({ a }) => holds(a))),
        )
      )
        return true;
    }
  }
  return false;
}
