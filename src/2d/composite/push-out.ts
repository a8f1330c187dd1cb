// The shortest push that frees two composites: the nearest point outside the Minkowski differences of all their pairs
// of pieces. A pair joins the search only when it blocks a candidate, so the work follows the length of the push and
// not the size of the shapes.
import { OneshadowError } from '../../core/errors.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { estimatePenetration } from '../convex/pair.js';
import { type Penetration, setError, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { normalize, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';

/** The share of the promised precision by which a push may leave pieces overlapping, as it must in an exact fit. */
const FIT = 1 / 16;
/** A pair is a better obstacle only if it is this many times as deep, which prunes most of the walk. */
const DEEPER = 1.5;
/** The deepest of this many pairs that meet is nearly as good a pick as the deepest of thousands. */
const MAX_OBSTACLES = 6;
/** The search is refused past this many candidates, which takes a level with no room for the shape among a million tiles. */
const MAX_CANDIDATES = 1_000_000;

/** How a move can fail. HELD is a thin piece that overlaps the union of the others, but no one of them. */
const BLOCKED = -1;
const HELD = -2;

/** Takes `out` from the deepest pair of pieces to the push for the whole shapes. False if that is too short to aim. */
export function pushOut(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): boolean {
  const move = context.vector;
  // No push can be shorter than the deepest pair's, so if that one works it is the answer.
  move.x = out.depth * out.x;
  move.y = out.depth * out.y;
  if (tryMove(a, poseA, b, poseB, move, context) < 0) searchArrangement(a, poseA, b, poseB, context, move);
  let distance = Math.sqrt(move.x * move.x + move.y * move.y);
  if (normalize(move)) ({ x: out.x, y: out.y } = move);
  else distance = out.depth;
  setError(a, poseA, b, poseB, out);
  out.depth = Math.max(distance, Number.MIN_VALUE);
  return distance > out.error;
}

/** Finds the shortest free move. */
function searchArrangement(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Vector,
): void {
  const { arrangement, walk, probe, obstacle, region, inscribedA, inscribedB, convex } = context;
  arrangement.clear();
  for (let tried = 0; tried < MAX_CANDIDATES; tried++) {
    out.x = arrangement.x;
    out.y = arrangement.y;
    const found = tryMove(a, poseA, b, poseB, out, context);
    if (found >= 0) return;
    if (found === BLOCKED) {
      const { first, second } = obstacle;
      region.pieceA = region.pieceB = -1;
      const outlineA = inscribedA.fit(first, poseA, obstacle, 1);
      convex.difference.build(outlineA, poseA, inscribedB.fit(second, poseB, obstacle, -1), poseB);
      const isCovered = addDifference(first, poseA, second, context) || addWhole(a, poseA, b, poseB, obstacle, context);
      // Facets lie just inside a curve. A candidate between the two is as good as free.
      if (!isCovered && (first.support || second.support)) return;
    } else {
      walk.start(a, poseA, b, probe).margin = context.thinPieces.tolerance;
      while (walk.next()) addWhole(a, poseA, b, poseB, walk, context);
    }
    if (!arrangement.next()) return;
  }
  const problem = `penetration: the search is past the limit of ${MAX_CANDIDATES} places`;
  throw new OneshadowError('limit-exceeded', `${problem}. Use relate().`);
}

/**
 * Tries `b` at a move from its pose, which it leaves in `context.probe`. If it is free there, returns how many pairs of
 * pieces touch. Otherwise returns HELD, or BLOCKED with a deep pair in `context.obstacle`.
 */
export function tryMove(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  move: Vector,
  context: CompositeContext,
): number {
  const { walk, probe, convex, obstacle, thinPieces, trial: pair } = context;
  probe.copy(poseB);
  probe.x += move.x;
  probe.y += move.y;
  obstacle.depth = thinPieces.tolerance = 0;
  let touches = 0;
  walk.start(a, poseA, b, probe);
  // An obstacle within the promised precision may end the search, so no deeper one must be left unseen.
  while ((FIT * obstacle.depth <= thinPieces.tolerance || touches < MAX_OBSTACLES) && walk.next()) {
    let first = a.piece(walk.pieceA);
    let second = b.piece(walk.pieceB);
    // A pair that meets is tried again as ever longer runs of segments, which may be deeper.
    for (let levelA = 0, levelB = 0; ;) {
      setAllowance(first, poseA, second, probe, pair);
      estimatePenetration(first, poseA, second, probe, convex, pair);
      const { depth, maxGap: allowance } = pair;
      if (levelA + levelB === 0) {
        thinPieces.tolerance = Math.max(thinPieces.tolerance, allowance);
        if (depth < -allowance) break;
        touches++;
        if (depth > allowance) walk.margin = Math.min(walk.margin, -DEEPER * depth);
      }
      if (depth > Math.max(allowance, obstacle.depth)) {
        obstacle.copy(pair, walk);
        obstacle.first = first;
        obstacle.second = second;
      }
      const runA = a.runs?.at(walk.pieceA, levelA + 1);
      const runB = b.runs?.at(walk.pieceB, levelB + 1);
      // The shorter one limits the depth, and so grows first.
      if (runA && (!runB || first.outerRadius < second.outerRadius)) {
        first = runA;
        levelA++;
      } else if (runB) {
        second = runB;
        levelB++;
      } else break;
    }
  }
  return obstacle.depth > 0 ? BLOCKED : thinPieces.overlap(a, poseA, b, probe) ? HELD : touches;
}

/** Sets `out.maxGap` to how deep a pair may be and still count as free. */
function setAllowance(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  setError(a, poseA, b, poseB, out);
  setTolerance(a, poseA, b, poseB, out);
  const curves = (a.support ? a.outerRadius : 0) + (b.support ? b.outerRadius : 0);
  out.maxGap = out.error + FIT * (out.tolerance + SUPPORT_TOLERANCE * curves);
}

/** Adds a pair's whole difference, unless it is there. Returns whether that newly covers the candidate. */
function addWhole(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  pieces: { pieceA: number; pieceB: number },
  context: CompositeContext,
): boolean {
  if (context.arrangement.has(pieces)) return false;
  const first = a.piece((context.region.pieceA = pieces.pieceA));
  const second = b.piece((context.region.pieceB = pieces.pieceB));
  context.convex.difference.build(first.faceted(), poseA, second.faceted(), poseB);
  return addDifference(first, poseA, second, context);
}

function addDifference(
  a: Convex,
  poseA: Pose,
  b: Convex,
  { arrangement, region, convex, probe }: CompositeContext,
): boolean {
  setAllowance(a, poseA, b, probe, convex.penetration);
  region.radius = a.radius + b.radius;
  // Less than the allowance, so that a known pair covers whatever it would be found to block.
  region.tolerance = convex.penetration.maxGap / 2;
  return arrangement.add(convex.difference, region);
}
