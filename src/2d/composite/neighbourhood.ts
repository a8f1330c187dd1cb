import { IndexList, withRoom } from '../../core/lists.js';
import { dotSign, orientation } from '../../core/planar.js';
import { SEPARATE } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { ConvexContext } from '../convex/context.js';
import { collideConvex, signedDistance } from '../convex/pair.js';
import type { Pose } from '../math/pose.js';
import { normalize, Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { RingHull } from '../shapes/ring-hull.js';
import { toSupportPoint } from '../shapes/support.js';
import { PieceWalk } from './walk.js';

/** Where `placed` has the thin piece's two ends, and the far end of a segment that carries on from it. */
export const START = 0;
export const END = 2;
export const NEXT = 4;
const OTHERS = 6;

/** Turning a face's normal by this many radians either way makes its ends the support points. */
const FACE_TURN = 1e-9;
/** An arc is taken as a chord of about this many radians, which leaves the cusp between tangent arcs open. */
const ARC_TURN = 0.02;

/** A point or segment, and the pieces of another shape that touch it, as polygons in world space. */
export class Neighbourhood {
  /** 0 for exact predicates; otherwise how far apart points may be and still count as meeting. */
  tolerance = NaN;
  placed: Float64Array = new Float64Array(64);
  /** The polygons' corners as indices in `placed`, and where in that list each polygon starts and the last one ends. */
  readonly corners = new IndexList();
  readonly starts = new IndexList();
  private end = 0;
  private readonly hull = new RingHull();
  private readonly walk = new PieceWalk();
  /** The outward normal of a rounded or curved piece at the contact, and a point of it, in its own frame. */
  private readonly normal = new Scratch();
  private readonly point = new Scratch();

  constructor(private readonly context: ConvexContext) {}

  /**
   * `start` is the index in the thin piece's `points` of the end that goes to START. Set `tolerance` first: rounded and
   * curved pieces have no exact polygon, and raise it.
   */
  gather(thin: Convex, start: number, pose: Pose, other: Geometry, otherPose: Pose): void {
    const { walk, corners, starts, context, tolerance } = this;
    const pair = context.penetration;
    this.end = START;
    for (let i = 0; i < 4; i += 2) {
      this.point.x = thin.points[start ^ i];
      this.point.y = thin.points[(start ^ i) + 1];
      this.addPoint(pose);
    }
    corners.length = starts.length = 0;
    starts.push(0);
    this.end = OTHERS;
    walk.start(thin, pose, other, otherPose).margin = tolerance;
    while (walk.next()) {
      const piece = other.piece(walk.pieceB);
      const isExact = tolerance === 0 && !piece.support;
      if (isExact && collideConvex(piece, otherPose, thin, pose, context, pair) === SEPARATE) continue;
      if (!isExact || piece.isRound) {
        signedDistance(piece, otherPose, thin, pose, context, pair);
        const blur = piece.support ? (SUPPORT_TOLERANCE / 2) * piece.outerRadius : piece.isRound ? pair.error : 0;
        if (pair.depth < -Math.max(tolerance, blur)) continue;
        this.tolerance = Math.max(this.tolerance, blur);
      }
      const from = this.end;
      if (piece.isRound || (piece.support && thin.count > 1)) this.addContactFace(piece, otherPose, thin.count === 1);
      else this.addOutline(piece, otherPose);
      const ring = this.hull.build(this.placed, from, this.end).corners;
      for (let i = 0; i < ring.length; i++) corners.push(ring.items[i]);
      starts.push(corners.length);
    }
  }

  /** Which side of the line from p to q a point is on: 1 for left, -1 for right. */
  sideOf(p: number, q: number, point: number): number {
    const { placed, tolerance } = this;
    if (tolerance === 0) return orientation(placed, p, q, point);
    const x = placed[q] - placed[p];
    const y = placed[q + 1] - placed[p + 1];
    const cross = x * (placed[point + 1] - placed[p + 1]) - y * (placed[point] - placed[p]);
    return Math.abs(cross) <= 2 * tolerance * (Math.abs(x) + Math.abs(y)) ? 0 : cross > 0 ? 1 : -1;
  }

  isNear(p: number, q: number): boolean {
    const { placed } = this;
    return Math.abs(placed[p] - placed[q]) + Math.abs(placed[p + 1] - placed[q + 1]) <= 4 * this.tolerance;
  }

  contains(polygon: number, point: number): boolean {
    const { placed } = this;
    const { items } = this.corners;
    const from = this.starts.items[polygon];
    const to = this.starts.items[polygon + 1];
    for (let i = from, before = to - 1; i < to; before = i++) {
      if (this.isNear(items[i], point)) return true;
      if (this.sideOf(items[before], items[i], point) < 0) return false;
    }
    return to - from === 2 ? dotSign(placed, point, items[from], point, items[from + 1]) < 0 : to - from > 2;
  }

  private addOutline(piece: Convex, pose: Pose): void {
    const outline = piece.outlineThrough(this.placed, pose);
    this.placed = withRoom(this.placed, this.end + outline.length);
    pose.place(outline, this.placed, this.end);
    this.end += outline.length;
  }

  /** Adds the ends of the face in contact, which coincide on an arc, and enough more to give it a side. */
  private addContactFace(piece: Convex, pose: Pose, isAtPoint: boolean): void {
    const { placed, normal } = this;
    const pair = this.context.penetration;
    // A segment's own normal is more accurate than that of a contact with a curve.
    normal.x = isAtPoint ? pair.x : placed[START + 1] - placed[END + 1];
    normal.y = isAtPoint ? pair.y : placed[END] - placed[START];
    normalize(normal);
    const sign = normal.x * pair.x + normal.y * pair.y < 0 ? -1 : 1;
    const { x, y } = normal;
    normal.x = sign * (pose.cos * x + pose.sin * y);
    normal.y = sign * (pose.cos * y - pose.sin * x);
    this.addSupportPoint(piece, pose, 1, -ARC_TURN);
    this.addSupportPoint(piece, pose, 1, -FACE_TURN);
    this.addSupportPoint(piece, pose, 1, FACE_TURN);
    this.addSupportPoint(piece, pose, 1, ARC_TURN);
    this.addSupportPoint(piece, pose, -1, 0);
  }

  /** Adds the farthest point along so many normals and tangents. */
  private addSupportPoint(piece: Convex, pose: Pose, normals: number, tangents: number): void {
    const { normal, point } = this;
    point.x = normals * normal.x - tangents * normal.y;
    point.y = normals * normal.y + tangents * normal.x;
    normalize(point);
    const { x, y } = Math.abs(tangents) === FACE_TURN ? normal : point;
    toSupportPoint(piece, point);
    point.x += piece.radius * x;
    point.y += piece.radius * y;
    this.addPoint(pose);
  }

  private addPoint({ x, y, cos, sin }: Pose): void {
    const { point, end } = this;
    const placed = (this.placed = withRoom(this.placed, (this.end += 2)));
    placed[end] = cos * point.x - sin * point.y + x;
    placed[end + 1] = sin * point.x + cos * point.y + y;
  }
}
