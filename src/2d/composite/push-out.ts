// The shortest push that frees two shapes in pieces: the nearest point outside all their pieces' differences.
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { normalize, Scratch } from '../math/vector.js';
import * as arrangement from './arrangement.js';
import { estimate } from '../convex/pair.js';
import { difference } from '../convex/minkowski.js';
import { PieceWalk } from './walk.js';
import { push, setError, setTolerance } from '../convex/separation.js';
import { isSealed } from './thin-pieces.js';

/** The share of the promised precision by which a push may leave pieces overlapping, as it must in an exact fit. */
const FIT = 1 / 16;
/** How many tolerances long the trial push is that tells a way out from a seam. */
const TRIAL_PUSH = 1000;
/** Each trial looks at every touch, of which two long flush outlines have thousands. */
const MOST_TRIALS = 16;
/** The deepest of this many obstacles is nearly as good a pick as the deepest of thousands. */
const MOST_OBSTACLES = 64;

const walk = /* @__PURE__ */ new PieceWalk();
const touches = /* @__PURE__ */ new PieceWalk();
const pushed = /* @__PURE__ */ new Pose();
const move = /* @__PURE__ */ new Scratch();

function pushFrom(pose: Pose): void {
  pushed.copy(pose);
  pushed.x += move.x;
  pushed.y += move.y;
}

function isKnown(pieceA: number, b: Geometry, pieceB: number): boolean {
  arrangement.current.tag = pieceA * b.pieceCount + pieceB;
  return arrangement.hasTag();
}

function learn(a: Geometry, poseA: Pose, pieceA: number, b: Geometry, poseB: Pose, pieceB: number): void {
  if (isKnown(pieceA, b, pieceB)) return;
  const first = a.piece(pieceA).faceted();
  const second = b.piece(pieceB).faceted();
  arrangement.current.radius = first.radius + second.radius;
  arrangement.add(difference.build(first, poseA, second, poseB).measure());
}

/** Whether a piece of `b`, at `pushed`, is deeper in one of `a` than `push.wideGap` is left to allow. */
function blocks(a: Convex, poseA: Pose, b: Convex): boolean {
  setError(a, poseA, b, pushed);
  setTolerance(a, poseA, b, pushed);
  push.wideGap = push.error + FIT * push.tolerance;
  estimate(a.faceted(), poseA, b.faceted(), pushed);
  return push.depth > push.wideGap;
}

/** Whether `b`, moved by `move`, is clear of `a`. If not, and `isSearching`, what is in the way joins the arrangement. */
function isFree(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, isSearching: boolean): boolean {
  pushFrom(poseB);
  let tolerance = 0;
  let deepest = 0;
  let obstacles = 0;
  let pieceA = 0;
  let pieceB = 0;
  // Most candidates are blocked by a pair that is known, and those near it are quicker to ask than the trees.
  for (arrangement.rewind(); isSearching && arrangement.nextNear();) {
    const known = (arrangement.current.tag / b.pieceCount) | 0;
    if (blocks(a.piece(known), poseA, b.piece(arrangement.current.tag - known * b.pieceCount))) return false;
  }
  for (walk.start(a, poseA, b, pushed); obstacles < MOST_OBSTACLES && walk.next();) {
    const isBlocked = blocks(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB));
    tolerance = Math.max(tolerance, push.wideGap);
    if (!isBlocked) continue;
    if (!isSearching || isKnown(walk.pieceA, b, walk.pieceB)) return false;
    obstacles++;
    if (push.depth <= deepest) continue;
    deepest = push.depth;
    ({ pieceA, pieceB } = walk);
  }
  // The deepest pair rules out the most, so that the others need seldom be added at all.
  if (deepest > 0) {
    learn(a, poseA, pieceA, b, poseB, pieceB);
    return false;
  }
  push.tolerance = tolerance;
  if (!isSealed(a, poseA, b, pushed, false)) return true;
  walk.start(a, poseA, b, pushed).reach = tolerance;
  while (isSearching && walk.next()) learn(a, poseA, walk.pieceA, b, poseB, walk.pieceB);
  return false;
}

/** Takes `push` from the deepest pair of pieces to the push for the whole shapes. False if that is too short to aim. */
export function pushOut(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  const { depth, x, y } = push;
  // No push can be shorter than the deepest pair's, so if that one works it is the answer.
  move.x = depth * x;
  move.y = depth * y;
  arrangement.clear();
  const isEnough = isFree(a, poseA, b, poseB, false);
  move.x = move.y = 0;
  // Only what blocks a candidate is added, so the work follows the length of the push and not the size of the shapes.
  while (!isEnough && !isFree(a, poseA, b, poseB, true) && arrangement.next()) {
    move.x = arrangement.current.x;
    move.y = arrangement.current.y;
  }
  let distance = Math.sqrt(move.x * move.x + move.y * move.y);
  if (!normalize(move)) {
    distance = depth;
    move.x = x;
    move.y = y;
  }
  setError(a, poseA, b, poseB);
  push.depth = Math.max(distance, Number.MIN_VALUE);
  push.x = move.x;
  push.y = move.y;
  return distance > push.error;
}

/** How many pairs of pieces still touch once `b` is moved by `move`; -1 if any overlaps. */
function countTouches(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): number {
  pushFrom(poseB);
  let count = 0;
  for (walk.start(a, poseA, b, pushed); walk.next();) {
    if (!estimateTouch(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), pushed)) continue;
    if (push.depth > push.error) return -1;
    count++;
  }
  return count;
}

function estimateTouch(a: Convex, poseA: Pose, b: Convex, poseB: Pose): boolean {
  setError(a, poseA, b, poseB);
  push.wideGap = push.error;
  estimate(a, poseA, b, poseB);
  return push.depth >= -push.error;
}

/**
 * For shapes that only touch: turns `push` to the normal that parts the most pairs of pieces, since the first pair's
 * may belong to a cut. It stays if none parts any, as in a shaft.
 */
export function chooseTouchNormal(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  const { depth } = push;
  let { x, y } = push;
  let fewest = Infinity;
  touches.start(a, poseA, b, poseB);
  for (let trials = 0; fewest > 0 && trials < MOST_TRIALS && touches.next();) {
    const first = a.piece(touches.pieceA);
    const second = b.piece(touches.pieceB);
    if (!estimateTouch(first, poseA, second, poseB)) continue;
    trials++;
    setTolerance(first, poseA, second, poseB);
    const { x: normalX, y: normalY } = push;
    move.x = TRIAL_PUSH * push.tolerance * normalX;
    move.y = TRIAL_PUSH * push.tolerance * normalY;
    const count = countTouches(a, poseA, b, poseB);
    if (count < 0 || count >= fewest) continue;
    fewest = count;
    x = normalX;
    y = normalY;
  }
  push.depth = depth;
  push.x = x;
  push.y = y;
}
