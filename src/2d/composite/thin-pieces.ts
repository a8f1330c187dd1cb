// A point or segment can touch every piece of a shape and enter none, yet lie inside it (on an internal edge) or run
// through it (at a joint). Then the pieces seal it in from both sides, and it overlaps.
import { IndexList, withRoom } from '../../core/lists.js';
import { dotSign, orientation } from '../../core/planar.js';
import { SEPARATE } from '../../core/relation.js';
import type { ConvexContext } from '../convex/context.js';
import { collideConvex, estimatePenetration } from '../convex/pair.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { RingHull } from '../shapes/ring-hull.js';
import { LEFT, RIGHT, Spans } from './spans.js';
import { PieceWalk } from './walk.js';

// `placed` holds the thin piece's two ends, the far end of the piece after it, and then the pieces that it touches.
const START = 0;
const END = 2;
const NEXT = 4;
const OTHERS = 6;

export class ThinPieces {
  /** 0 for exact verdicts; otherwise how far apart points may be and still count as meeting. */
  tolerance = NaN;
  private placed: Float64Array = new Float64Array(64);
  /** The touching pieces' hulls, one after another, and where each one starts and the last one ends. */
  private readonly corners = new IndexList();
  private readonly starts = new IndexList();
  private readonly hull = new RingHull();
  private readonly walk = new PieceWalk();
  private readonly neighbours = new PieceWalk();
  private readonly spans = new Spans();

  constructor(private readonly context: ConvexContext) {}

  /** Whether either shape seals in a thin piece of the other, to within `tolerance`. */
  overlap(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
    if (!(a.hasThinPiece && b.pieceCount > 1) && !(b.hasThinPiece && a.pieceCount > 1)) return false;
    this.walk.start(a, poseA, b, poseB).margin = this.tolerance;
    for (let lastA = -1, lastB = -1; this.walk.next(); lastA = this.walk.pieceA, lastB = this.walk.pieceB) {
      if (this.walk.pieceA !== lastA && this.seals(a, this.walk.pieceA, poseA, b, poseB)) return true;
      if (this.walk.pieceB !== lastB && this.seals(b, this.walk.pieceB, poseB, a, poseA)) return true;
    }
    return false;
  }

  /** Whether piece `index` of `own`, which overlaps no piece of `other`, is thin and sealed in by them. */
  private seals(own: Geometry, index: number, pose: Pose, other: Geometry, otherPose: Pose): boolean {
    const thin = own.piece(index);
    if (!thin.hasThinPiece || other.pieceCount === 1) return false;
    this.gather(thin, pose, other, otherPose);
    if (thin.count === 1) return this.surroundsPoint();
    if (this.sealsSegment()) return true;
    const next = own.piece((index + 1) % own.pieceCount);
    const { outline } = next;
    if (next === thin || !next.hasThinPiece || outline.length !== 4 || thin.outline.length !== 4) return false;
    if (outline[0] !== thin.outline[2] || outline[1] !== thin.outline[3]) return false;
    pose.place(outline, this.placed, END);
    return this.crossesJoint();
  }

  private gather(thin: Convex, pose: Pose, other: Geometry, otherPose: Pose): void {
    const tolerance = this.tolerance;
    pose.place(thin.outline.length === 4 ? thin.outline : thin.points, this.placed, START);
    this.corners.length = this.starts.length = 0;
    this.starts.push(0);
    this.neighbours.start(thin, pose, other, otherPose).margin = tolerance;
    for (let at = OTHERS; this.neighbours.next();) {
      const piece = other.piece(this.neighbours.pieceB);
      if (piece.isRound || piece.support) continue;
      const pair = this.context.penetration;
      pair.error = this.neighbours.error;
      pair.maxGap = tolerance;
      if (tolerance > 0) estimatePenetration(thin, pose, piece, otherPose, this.context, pair);
      if (
        tolerance > 0
          ? pair.depth < -tolerance
          : collideConvex(thin, pose, piece, otherPose, this.context, pair) === SEPARATE
      )
        continue;
      const end = at + piece.outline.length;
      if (end > this.placed.length) this.placed = withRoom(this.placed, end);
      otherPose.place(piece.outline, this.placed, at);
      const ring = this.hull.build(this.placed, at, end).corners;
      for (let i = 0; i < ring.length; i++) this.corners.push(ring.items[i]);
      this.starts.push(this.corners.length);
      at = end;
    }
  }

  /** Which side of the line from p to q a point is on. */
  private sideOf(p: number, q: number, point: number): number {
    const tolerance = this.tolerance;
    if (tolerance === 0) return orientation(this.placed, p, q, point);
    const x = this.placed[q] - this.placed[p];
    const y = this.placed[q + 1] - this.placed[p + 1];
    const cross = x * (this.placed[point + 1] - this.placed[p + 1]) - y * (this.placed[point] - this.placed[p]);
    return Math.abs(cross) <= 2 * tolerance * (Math.abs(x) + Math.abs(y)) ? 0 : cross > 0 ? 1 : -1;
  }

  private isNear(p: number, q: number): boolean {
    return (
      Math.abs(this.placed[p] - this.placed[q]) + Math.abs(this.placed[p + 1] - this.placed[q + 1]) <=
      4 * this.tolerance
    );
  }

  private sealsSegment(): boolean {
    const tolerance = this.tolerance;
    // Points on a line are in the order of either coordinate, which takes no arithmetic.
    const axis =
      Math.abs(this.placed[END] - this.placed[START]) >= Math.abs(this.placed[END + 1] - this.placed[START + 1])
        ? 0
        : 1;
    const low = Math.min(this.placed[START + axis], this.placed[END + axis]) + 4 * tolerance;
    const high = Math.max(this.placed[START + axis], this.placed[END + axis]) - 4 * tolerance;
    const { entry } = this.spans.heap;
    this.spans.heap.clear();
    this.spans.tolerance = 4 * tolerance;
    for (let piece = 0; piece + 1 < this.starts.length; piece++) {
      entry[0] = Infinity;
      entry[1] = -Infinity;
      let sides = 0;
      for (let i = this.starts.items[piece]; i < this.starts.items[piece + 1]; i++) {
        const side = this.sideOf(START, END, this.corners.items[i]);
        if (side !== 0) sides |= side > 0 ? LEFT : RIGHT;
        else {
          entry[0] = Math.min(entry[0], this.placed[this.corners.items[i] + axis]);
          entry[1] = Math.max(entry[1], this.placed[this.corners.items[i] + axis]);
        }
      }
      entry[2] = sides;
      if (sides !== (LEFT | RIGHT) && entry[1] > low && entry[0] < high) this.spans.heap.push();
    }
    return this.spans.findBothSides();
  }

  /** The pieces surround the point if, wherever one of them ends on the way round it, another carries on. */
  private surroundsPoint(): boolean {
    let isInPiece = false;
    for (let piece = 0; piece + 1 < this.starts.length; piece++) {
      const from = this.starts.items[piece];
      const to = this.starts.items[piece + 1];
      if (to - from < 3) continue;
      isInPiece = true;
      for (let i = from, before = to - 1; i < to; before = i++) {
        const tail = this.corners.items[before];
        if (this.sideOf(tail, this.corners.items[i], START) !== 0 || this.isNear(tail, START)) continue;
        if (!this.isCoveredBeyond(tail)) return false;
      }
    }
    return isInPiece;
  }

  /** Whether a piece covers the directions from the point that come just after the one toward `target`. */
  private isCoveredBeyond(target: number): boolean {
    for (let piece = 0; piece + 1 < this.starts.length; piece++) {
      const from = this.starts.items[piece];
      const to = this.starts.items[piece + 1];
      let covers = to - from > 2;
      for (let i = from, before = to - 1; covers && i < to; before = i++) {
        const tail = this.corners.items[before];
        const head = this.corners.items[i];
        if (this.sideOf(tail, head, START) !== 0) continue;
        const side = this.sideOf(tail, head, target);
        covers = side > 0 || (side === 0 && dotSign(this.placed, tail, head, START, target) > 0);
      }
      if (covers) return true;
    }
    return false;
  }

  /** Two segments meet at END. The other shape crosses there if it reaches out to both sides of the bend. */
  private crossesJoint(): boolean {
    const bend = this.sideOf(START, END, NEXT);
    let sides = 0;
    for (let piece = 0; piece + 1 < this.starts.length; piece++) {
      let hasJoint = false;
      let reached = 0;
      for (let i = this.starts.items[piece]; i < this.starts.items[piece + 1]; i++) {
        const corner = this.corners.items[i];
        hasJoint ||= this.isNear(corner, END);
        const before = this.sideOf(START, END, corner);
        const after = this.sideOf(END, NEXT, corner);
        const side = bend > 0 ? Math.min(before, after) : Math.max(before, after);
        if (side !== 0) reached |= side > 0 ? LEFT : RIGHT;
      }
      if (hasJoint) sides |= reached;
    }
    return sides === (LEFT | RIGHT);
  }
}
