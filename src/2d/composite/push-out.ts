// The shortest push that frees two composites: the nearest point outside all their pieces' Minkowski differences.
import { estimatePenetration } from '../convex/pair.js';
import { type Penetration, setError, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { normalize } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';

/** The share of the promised precision by which a push may leave pieces overlapping, as it must in an exact fit. */
const FIT = 1 / 16;
/** The deepest of this many obstacles is nearly as good a pick as the deepest of thousands. */
const MAX_OBSTACLES = 64;

/** Takes `out` from the deepest pair of pieces to the push for the whole shapes. False if that is too short to aim. */
export function pushOut(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): boolean {
  const { arrangement, vector: move } = context;
  // No push can be shorter than the deepest pair's, so if that one works it is the answer.
  move.x = out.depth * out.x;
  move.y = out.depth * out.y;
  arrangement.clear();
  const isEnough = isFree(a, poseA, b, poseB, false, context);
  move.x = move.y = 0;
  while (!isEnough && !isFree(a, poseA, b, poseB, true, context) && arrangement.next()) {
    move.x = arrangement.x;
    move.y = arrangement.y;
  }
  let distance = Math.sqrt(move.x * move.x + move.y * move.y);
  if (normalize(move)) ({ x: out.x, y: out.y } = move);
  else distance = out.depth;
  setError(a, poseA, b, poseB, out);
  out.depth = Math.max(distance, Number.MIN_VALUE);
  return distance > out.error;
}

function isFree(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  isSearching: boolean,
  context: CompositeContext,
): boolean {
  const { arrangement, walk, probe, vector: move } = context;
  const pair = context.convex.penetration;
  probe.copy(poseB);
  probe.x += move.x;
  probe.y += move.y;
  let tolerance = 0;
  let deepest = 0;
  let obstacles = 0;
  let pieceA = 0;
  let pieceB = 0;
  for (arrangement.rewind(); isSearching && arrangement.nextNear();) {
    const known = (arrangement.tag / b.pieceCount) | 0;
    if (blocks(a.piece(known), poseA, b.piece(arrangement.tag - known * b.pieceCount), probe, context)) return false;
  }
  for (walk.start(a, poseA, b, probe); obstacles < MAX_OBSTACLES && walk.next();) {
    const isBlocked = blocks(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), probe, context);
    tolerance = Math.max(tolerance, pair.maxGap);
    if (!isBlocked) continue;
    arrangement.tag = walk.pieceA * b.pieceCount + walk.pieceB;
    if (!isSearching || arrangement.hasTag()) return false;
    obstacles++;
    if (pair.depth <= deepest) continue;
    deepest = pair.depth;
    ({ pieceA, pieceB } = walk);
  }
  if (deepest > 0) {
    addPair(a, poseA, pieceA, b, poseB, pieceB, context);
    return false;
  }
  context.thinPieces.tolerance = tolerance;
  if (!context.thinPieces.overlap(a, poseA, b, probe)) return true;
  walk.start(a, poseA, b, probe).margin = tolerance;
  while (isSearching && walk.next()) addPair(a, poseA, walk.pieceA, b, poseB, walk.pieceB, context);
  return false;
}

function blocks(a: Convex, poseA: Pose, b: Convex, poseB: Pose, { convex }: CompositeContext): boolean {
  const pair = convex.penetration;
  setError(a, poseA, b, poseB, pair);
  setTolerance(a, poseA, b, poseB, pair);
  pair.maxGap = pair.error + FIT * pair.tolerance;
  estimatePenetration(a.faceted(), poseA, b.faceted(), poseB, convex, pair);
  return pair.depth > pair.maxGap;
}

function addPair(
  a: Geometry,
  poseA: Pose,
  pieceA: number,
  b: Geometry,
  poseB: Pose,
  pieceB: number,
  { arrangement, convex }: CompositeContext,
): void {
  arrangement.tag = pieceA * b.pieceCount + pieceB;
  if (arrangement.hasTag()) return;
  const first = a.piece(pieceA).faceted();
  const second = b.piece(pieceB).faceted();
  arrangement.radius = first.radius + second.radius;
  arrangement.add(convex.difference.build(first, poseA, second, poseB).measure());
}
