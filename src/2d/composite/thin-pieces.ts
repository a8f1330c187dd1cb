// A point or segment can touch every piece of a shape and enter none, yet lie inside it (on a cut) or run through it
// (at a joint). Then the pieces seal it in from both sides, and it overlaps.
import { IndexList, withRoom } from '../../core/lists.js';
import { SEPARATE } from '../../core/relation.js';
import { MinHeap } from '../../core/heap.js';
import { dotSign, orientation } from '../../core/planar.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { hullOfRing } from '../shapes/ring-hull.js';
import { collideConvex, estimate } from '../convex/pair.js';
import { PieceWalk } from './walk.js';
import { push } from '../convex/separation.js';

export const LEFT = 1;
export const RIGHT = 2;

/** Stretches of a line that something touches, each from one side. */
export class Stretches {
  /** Lengths up to this count as none. */
  slack = NaN;
  /** Rows of start, end, sides (LEFT, RIGHT, or 0 along the line itself), and any number of the caller's. */
  readonly heap = new MinHeap(3);

  /** Whether an unbroken run of stretches has both sides. The one that completed it is left in `heap.entry`. */
  findSeal(): boolean {
    const { entry } = this.heap;
    let end = -Infinity;
    let sides = 0;
    while (this.heap.pop()) {
      if (entry[0] > end + this.slack) sides = 0;
      sides |= entry[2];
      end = Math.max(end, entry[1]);
      if (sides === (LEFT | RIGHT)) return true;
    }
    return false;
  }
}

// `placed` holds the thin piece's two ends, the far end of the piece after it, and then the pieces that it touches.
const START = 0;
const END = 2;
const NEXT = 4;
const OTHERS = 6;

/** 0 for exact verdicts; otherwise how far apart points may be and still count as meeting. */
const slack = /* @__PURE__ */ new Float64Array(1);
let placed: Float64Array = /* @__PURE__ */ new Float64Array(64);
/** The touching pieces' hulls, one after another, and where each one starts and the last one ends. */
const corners = /* @__PURE__ */ new IndexList();
const starts = /* @__PURE__ */ new IndexList();
const hull = /* @__PURE__ */ new IndexList();
const walk = /* @__PURE__ */ new PieceWalk();
const neighbours = /* @__PURE__ */ new PieceWalk();
const stretches = /* @__PURE__ */ new Stretches();

/** Whether either shape seals in a thin piece of the other, to within `push.tolerance` if it is not to be exact. */
export function isSealed(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, isExact: boolean): boolean {
  if (!(a.hasThinPiece && b.pieceCount > 1) && !(b.hasThinPiece && a.pieceCount > 1)) return false;
  slack[0] = isExact ? 0 : push.tolerance;
  walk.start(a, poseA, b, poseB).reach = slack[0];
  for (let lastA = -1, lastB = -1; walk.next(); lastA = walk.pieceA, lastB = walk.pieceB) {
    if (walk.pieceA !== lastA && seals(a, walk.pieceA, poseA, b, poseB)) return true;
    if (walk.pieceB !== lastB && seals(b, walk.pieceB, poseB, a, poseA)) return true;
  }
  return false;
}

/** Whether piece `index` of `own`, which overlaps no piece of `other`, is thin and sealed in by them. */
function seals(own: Geometry, index: number, pose: Pose, other: Geometry, otherPose: Pose): boolean {
  const thin = own.piece(index);
  if (!thin.hasThinPiece || other.pieceCount === 1) return false;
  gather(thin, pose, other, otherPose);
  if (thin.count === 1) return surroundsPoint();
  if (sealsSegment()) return true;
  const next = own.piece((index + 1) % own.pieceCount);
  const { outline } = next;
  if (next === thin || !next.hasThinPiece || outline.length !== 4 || thin.outline.length !== 4) return false;
  if (outline[0] !== thin.outline[2] || outline[1] !== thin.outline[3]) return false;
  pose.place(outline, placed, END);
  return crossesJoint();
}

function gather(thin: Convex, pose: Pose, other: Geometry, otherPose: Pose): void {
  const tolerance = slack[0];
  pose.place(thin.outline.length === 4 ? thin.outline : thin.points, placed, START);
  corners.length = starts.length = 0;
  starts.push(0);
  neighbours.start(thin, pose, other, otherPose).reach = tolerance;
  for (let at = OTHERS; neighbours.next();) {
    const piece = other.piece(neighbours.pieceB);
    if (piece.isRound || piece.support) continue;
    push.wideGap = tolerance;
    if (tolerance > 0) estimate(thin, pose, piece, otherPose);
    if (tolerance > 0 ? push.depth < -tolerance : collideConvex(thin, pose, piece, otherPose) === SEPARATE) continue;
    const end = at + piece.outline.length;
    if (end > placed.length) placed = withRoom(placed, end);
    otherPose.place(piece.outline, placed, at);
    hullOfRing(placed, at, end, hull);
    for (let i = 0; i < hull.length; i++) corners.push(hull.items[i]);
    starts.push(corners.length);
    at = end;
  }
}

/** Which side of the line from p to q a point is on. */
function sideOf(p: number, q: number, point: number): number {
  const tolerance = slack[0];
  if (tolerance === 0) return orientation(placed, p, q, point);
  const x = placed[q] - placed[p];
  const y = placed[q + 1] - placed[p + 1];
  const cross = x * (placed[point + 1] - placed[p + 1]) - y * (placed[point] - placed[p]);
  return Math.abs(cross) <= 2 * tolerance * (Math.abs(x) + Math.abs(y)) ? 0 : cross > 0 ? 1 : -1;
}

function isNear(p: number, q: number): boolean {
  return Math.abs(placed[p] - placed[q]) + Math.abs(placed[p + 1] - placed[q + 1]) <= 4 * slack[0];
}

function sealsSegment(): boolean {
  const tolerance = slack[0];
  // Points on a line are in the order of either coordinate, which takes no arithmetic.
  const axis = Math.abs(placed[END] - placed[START]) >= Math.abs(placed[END + 1] - placed[START + 1]) ? 0 : 1;
  const low = Math.min(placed[START + axis], placed[END + axis]) + 4 * tolerance;
  const high = Math.max(placed[START + axis], placed[END + axis]) - 4 * tolerance;
  const { entry } = stretches.heap;
  stretches.heap.clear();
  stretches.slack = 4 * tolerance;
  for (let piece = 0; piece + 1 < starts.length; piece++) {
    entry[0] = Infinity;
    entry[1] = -Infinity;
    let sides = 0;
    for (let i = starts.items[piece]; i < starts.items[piece + 1]; i++) {
      const side = sideOf(START, END, corners.items[i]);
      if (side !== 0) sides |= side > 0 ? LEFT : RIGHT;
      else {
        entry[0] = Math.min(entry[0], placed[corners.items[i] + axis]);
        entry[1] = Math.max(entry[1], placed[corners.items[i] + axis]);
      }
    }
    entry[2] = sides;
    if (sides !== (LEFT | RIGHT) && entry[1] > low && entry[0] < high) stretches.heap.push();
  }
  return stretches.findSeal();
}

/** The pieces surround the point if, wherever one of them ends on the way round it, another carries on. */
function surroundsPoint(): boolean {
  let isInPiece = false;
  for (let piece = 0; piece + 1 < starts.length; piece++) {
    const from = starts.items[piece];
    const to = starts.items[piece + 1];
    if (to - from < 3) continue;
    isInPiece = true;
    for (let i = from, before = to - 1; i < to; before = i++) {
      const tail = corners.items[before];
      if (sideOf(tail, corners.items[i], START) !== 0 || isNear(tail, START)) continue;
      if (!isCoveredBeyond(tail)) return false;
    }
  }
  return isInPiece;
}

/** Whether a piece covers the directions from the point that come just after the one toward `target`. */
function isCoveredBeyond(target: number): boolean {
  for (let piece = 0; piece + 1 < starts.length; piece++) {
    const from = starts.items[piece];
    const to = starts.items[piece + 1];
    let covers = to - from > 2;
    for (let i = from, before = to - 1; covers && i < to; before = i++) {
      const tail = corners.items[before];
      const head = corners.items[i];
      if (sideOf(tail, head, START) !== 0) continue;
      const side = sideOf(tail, head, target);
      covers = side > 0 || (side === 0 && dotSign(placed, tail, head, START, target) > 0);
    }
    if (covers) return true;
  }
  return false;
}

/** Two segments meet at END. The other shape crosses there if it reaches out to both sides of the bend. */
function crossesJoint(): boolean {
  const bend = sideOf(START, END, NEXT);
  let sides = 0;
  for (let piece = 0; piece + 1 < starts.length; piece++) {
    let hasJoint = false;
    let reached = 0;
    for (let i = starts.items[piece]; i < starts.items[piece + 1]; i++) {
      const corner = corners.items[i];
      hasJoint ||= isNear(corner, END);
      const before = sideOf(START, END, corner);
      const after = sideOf(END, NEXT, corner);
      const side = bend > 0 ? Math.min(before, after) : Math.max(before, after);
      if (side !== 0) reached |= side > 0 ? LEFT : RIGHT;
    }
    if (hasJoint) sides |= reached;
  }
  return sides === (LEFT | RIGHT);
}
