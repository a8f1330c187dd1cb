// A point or segment can touch many pieces and enter none, yet overlap their union: it lies on an internal edge, or
// the pieces cross it at a joint, or run along it and leave on the other side. Then they hold it from both sides.
import { IndexList } from '../../core/lists.js';
import { dotSign } from '../../core/planar.js';
import type { ConvexContext } from '../convex/context.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { END, Neighbourhood, NEXT, START } from './neighbourhood.js';
import { BOTH_SIDES, LEFT, RIGHT, Spans } from './spans.js';
import { PieceWalk } from './walk.js';

export class ThinPieces {
  /** 0 for exact verdicts; otherwise how far apart points may be and still count as meeting. */
  tolerance = NaN;
  private readonly near: Neighbourhood;
  private readonly walk = new PieceWalk();
  private readonly spans = new Spans();
  /** Runs of contact that are still to be followed: a segment, the end at which it enters, and its sides so far. */
  private readonly runs = new IndexList();
  private readonly followed = new Set<number>();
  private readonly adjoining = new PieceWalk();

  constructor(context: ConvexContext) {
    this.near = new Neighbourhood(context);
  }

  /** Whether either shape holds a thin piece of the other, given that no two pieces overlap. */
  overlap(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
    return this.holdsAny(a, poseA, b, poseB) || this.holdsAny(b, poseB, a, poseA);
  }

  private holdsAny(own: Geometry, pose: Pose, other: Geometry, otherPose: Pose): boolean {
    if (!own.hasThinPiece || other.pieceCount === 1) return false;
    const { walk, runs, followed } = this;
    if (followed.size > 0) followed.clear();
    runs.length = 0;
    walk.start(own, pose, other, otherPose).margin = this.tolerance;
    for (let last = -1; walk.next(); last = walk.pieceA) {
      const thin = own.piece(walk.pieceA);
      if (walk.pieceA === last || !thin.hasThinPiece) continue;
      this.addRun(walk.pieceA, 0, 0);
      if (own.pieceCount > 1 && thin.count === 2) this.addRun(walk.pieceA, 2, 0);
      while (runs.length > 0) if (this.followRun(own, pose, other, otherPose)) return true;
    }
    return false;
  }

  private addRun(index: number, end: number, sides: number): void {
    this.runs.push(index);
    this.runs.push(end);
    this.runs.push(sides);
  }

  /** Follows the last run along its segment, and on to each segment that is joined to the far end. */
  private followRun(own: Geometry, pose: Pose, other: Geometry, otherPose: Pose): boolean {
    const { near, runs, followed, spans, adjoining } = this;
    const sides = runs.items[--runs.length];
    const from = runs.items[--runs.length];
    const index = runs.items[--runs.length];
    const thin = own.piece(index);
    near.tolerance = this.tolerance;
    near.gather(thin, from, pose, other, otherPose);
    if (thin.count === 1) return this.surroundsPoint();
    if (this.holdsSegment(sides)) return true;
    if (own.pieceCount === 1 || near.corners.length === 0) return false;

    const x = thin.points[2 - from];
    const y = thin.points[3 - from];
    for (adjoining.start(own, pose, thin, pose); adjoining.next();) {
      const next = adjoining.pieceA;
      const { points, count, hasThinPiece } = own.piece(next);
      const end = points[0] === x && points[1] === y ? 0 : 2;
      if (next === index || !hasThinPiece || count !== 2 || points[end] !== x || points[end + 1] !== y) continue;
      near.placed[NEXT] = pose.cos * points[2 - end] - pose.sin * points[3 - end] + pose.x;
      near.placed[NEXT + 1] = pose.sin * points[2 - end] + pose.cos * points[3 - end] + pose.y;
      // A path that doubles back has no sides to carry on.
      if (near.sideOf(START, END, NEXT) === 0 && dotSign(near.placed, START, END, END, NEXT) <= 0) continue;
      const reached = spans.sides | this.sidesAtJoint();
      if (reached === BOTH_SIDES) return true;
      const key = 8 * next + 2 * end + reached;
      if (reached === 0 || followed.has(key)) continue;
      followed.add(key);
      this.addRun(next, end, reached);
    }
    return false;
  }

  /** Takes the sides of a run that arrives at START. Leaves those of the run that reaches END in `spans.sides`. */
  private holdsSegment(arriving: number): boolean {
    const { near, spans } = this;
    const { placed, corners, starts, tolerance } = near;
    // Points on a line are in the order of either coordinate, which takes no arithmetic.
    const axis = Math.abs(placed[END] - placed[START]) >= Math.abs(placed[END + 1] - placed[START + 1]) ? 0 : 1;
    const sign = placed[END + axis] > placed[START + axis] ? 1 : -1;
    const start = sign * placed[START + axis];
    const low = start + 4 * tolerance;
    const high = sign * placed[END + axis] - 4 * tolerance;
    const { entry } = spans.heap;
    spans.heap.clear();
    spans.tolerance = 4 * tolerance;
    entry[0] = -Infinity;
    entry[1] = start;
    entry[2] = arriving;
    spans.heap.push();
    for (let polygon = 0; polygon + 1 < starts.length; polygon++) {
      entry[0] = Infinity;
      entry[1] = -Infinity;
      let sides = 0;
      for (let i = starts.items[polygon]; i < starts.items[polygon + 1]; i++) {
        const side = near.sideOf(START, END, corners.items[i]);
        if (side !== 0) sides |= side > 0 ? LEFT : RIGHT;
        else {
          entry[0] = Math.min(entry[0], sign * placed[corners.items[i] + axis]);
          entry[1] = Math.max(entry[1], sign * placed[corners.items[i] + axis]);
        }
      }
      entry[2] = sides;
      if (sides !== BOTH_SIDES && entry[1] > low && entry[0] < high) spans.heap.push();
    }
    if (spans.findBothSides()) return true;
    if (spans.end < high) spans.sides = 0;
    return false;
  }

  /** The sides of the path START, END, NEXT to which the pieces at its joint reach out. */
  private sidesAtJoint(): number {
    const { near } = this;
    const { corners, starts } = near;
    const bend = near.sideOf(START, END, NEXT);
    let sides = 0;
    for (let polygon = 0; polygon + 1 < starts.length; polygon++) {
      if (!near.contains(polygon, END)) continue;
      for (let i = starts.items[polygon]; i < starts.items[polygon + 1]; i++) {
        const before = near.sideOf(START, END, corners.items[i]);
        const after = near.sideOf(END, NEXT, corners.items[i]);
        const side = bend > 0 ? Math.min(before, after) : Math.max(before, after);
        if (side !== 0) sides |= side > 0 ? LEFT : RIGHT;
      }
    }
    return sides;
  }

  /** The pieces surround the point at START if, wherever one of them ends on the way round it, another carries on. */
  private surroundsPoint(): boolean {
    const { near } = this;
    const { corners, starts } = near;
    let isInPiece = false;
    for (let polygon = 0; polygon + 1 < starts.length; polygon++) {
      const from = starts.items[polygon];
      const to = starts.items[polygon + 1];
      if (to - from < 3) continue;
      isInPiece = true;
      for (let i = from, before = to - 1; i < to; before = i++) {
        const tail = corners.items[before];
        if (near.sideOf(tail, corners.items[i], START) !== 0 || near.isNear(tail, START)) continue;
        if (!this.isCoveredBeyond(tail)) return false;
      }
    }
    return isInPiece;
  }

  /** Whether a piece covers the directions from the point that come just after the one toward `target`. */
  private isCoveredBeyond(target: number): boolean {
    const { near } = this;
    const { corners, starts } = near;
    for (let polygon = 0; polygon + 1 < starts.length; polygon++) {
      const from = starts.items[polygon];
      const to = starts.items[polygon + 1];
      let covers = to - from > 2;
      for (let i = from, before = to - 1; covers && i < to; before = i++) {
        const tail = corners.items[before];
        const head = corners.items[i];
        if (near.sideOf(tail, head, START) !== 0) continue;
        const side = near.sideOf(tail, head, target);
        covers = side > 0 || (side === 0 && dotSign(near.placed, tail, head, START, target) > 0);
      }
      if (covers) return true;
    }
    return false;
  }
}
