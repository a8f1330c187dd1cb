// Something thin that lies in a cut between pieces, or crosses a surface just at an edge, only touches each piece.
// It overlaps the whole if, around some point of contact, every small push leaves it meeting one piece or another; or if,
// where the two lie flush, one passes from one side of the other to the other.
import { getOrInsert } from '../../core/maps.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { Penetration, setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { clip, type Facet, heightOf, type Plane, planeThrough } from '../mesh/facet.js';
import { BEHIND, IN_FRONT } from '../mesh/locator.js';
import type { Geometry } from '../shapes/geometry.js';
import { isComposite, isCurved, isThin } from './composite.js';
import type { CompositeContext } from './context.js';
import { crossesSheet } from './crossing.js';
import type { Outline } from './outline.js';
import { findTouches, type Piece, somePoint, type Touch } from './touches.js';

/** A way out that is narrower than this, in radians, is a crack left by rounding. */
const NARROWEST = 1e-12;
const ORIGIN = [0, 0, 0];
/** A curved piece touches what is within this share of the smaller's size. */
const CURVE_ERROR = SUPPORT_TOLERANCE / 50;

/** What blocks a push: a piece's outline, or for a solid's triangle a prism that goes on into the solid. */
type Body = Pick<Outline, 'corners' | 'edges' | 'faces'>;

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

function bodyOf({ outline, sides, inner }: Piece): Body {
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

/** Whether two pieces have an area in common. */
function isFlush({ a, b, corners }: Touch, error: number): boolean {
  const { outline } = a.outline.isThin ? a : b;
  // The corners are in order around it, and may go round twice.
  let [area, around] = [0, 0];
  for (let at = 3; outline.faces.length > 0 && at + 3 < corners.length; at += 3) {
    const [x, y, z, u, v, w] = corners.slice(at, at + 6).map((value, i) => value - corners[i % 3]);
    area += Math.abs(y * w - z * v) + Math.abs(z * u - x * w) + Math.abs(x * v - y * u);
    around += Math.abs(x) + Math.abs(y) + Math.abs(z);
  }
  return area > 64 * error * around;
}

/** Whether two shapes whose pieces only touch cannot be parted where they do. */
export function isPinched(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, context: CompositeContext): boolean {
  // A convex shape with volume can always back away from one point.
  if ([a, b].some((shape) => !isComposite(shape) && !isThin(shape))) return false;
  const rounding = new Penetration();
  setError(a, poseA, b, poseB, rounding);
  const curveError = isCurved(a) || isCurved(b) ? CURVE_ERROR * Math.min(a.outerRadius, b.outerRadius) : 0;
  const error = rounding.error / 8 + curveError;
  const touches = findTouches(a, poseA, b, poseB, error, context);
  // A skin that lies flush around a saddle is freed by no push either, though it passes through nothing.
  const flush = new Set(touches.filter((touch) => isFlush(touch, error)));
  const known = new Map<Touch, Plane[]>();
  const axesOf = (touch: Touch): Plane[] =>
    getOrInsert(known, touch, () => separatingAxes(bodyOf(touch.a), bodyOf(touch.b), error));
  const isHeld = (_: Facet, there: Touch[]): boolean => {
    const axes = there.some((touch) => flush.has(touch)) ? [] : there.map(axesOf).filter((list) => list.length > 0);
    return axes.length > 1 && !hasWayOut(axes);
  };
  return (
    somePoint(touches, error, (touch) => (flush.has(touch) ? [] : touch.corners), isHeld) ||
    crossesSheet(touches, error, context.mesh.locator)
  );
}
