// The shortest push that frees two composites: the nearest point outside the Minkowski differences of all their pairs
// of pieces. A pair joins the search only when it blocks a candidate, so the work follows the length of the push and
// not the size of the shapes.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { estimatePenetration } from '../convex/pair.js';
import { type Penetration, setError, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { normalize, type Vector } from '../math/vector.js';
import { type Convex, DOT } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { hasManyCorners } from '../shapes/inscribed.js';
import type { CompositeContext } from './context.js';

/** The share of the promised precision by which a push may leave pieces overlapping, as it must in an exact fit. */
const FIT = 1 / 16;
/** A pair is a better obstacle only if it is this many times as deep, which prunes most of the walk. */
const DEEPER = 1.5;
/** The deepest of this many obstacles is nearly as good a pick as the deepest of thousands. */
const MAX_OBSTACLES = 4;
/** After this many candidates the search gives way to one along a few straight lines, which bounds its time. */
const MAX_CANDIDATES = 32768;
/** That one tries this many directions, and lengthens the push by this factor until it is free. */
const DIRECTIONS = 8;
const LONGER = 1.0625;

/** What `findObstacle` found. HELD is a thin piece that overlaps the union of the others, but no one of them. */
const FREE = 0;
const BLOCKED = 1;
const HELD = 2;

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
  if (
    findObstacle(a, poseA, b, poseB, move, context) !== FREE &&
    !searchArrangement(a, poseA, b, poseB, context, move)
  ) {
    searchLines(a, poseA, b, poseB, context, move);
  }
  let distance = Math.sqrt(move.x * move.x + move.y * move.y);
  if (normalize(move)) ({ x: out.x, y: out.y } = move);
  else distance = out.depth;
  setError(a, poseA, b, poseB, out);
  out.depth = Math.max(distance, Number.MIN_VALUE);
  return distance > out.error;
}

/** Finds the shortest free move. False if it gave up, with `out` as far as it came. */
function searchArrangement(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Vector,
): boolean {
  const { arrangement, walk, probe, obstacle } = context;
  arrangement.clear();
  // A point passes each piece once, so its search is linear and may run to the end.
  for (let tried = 0; tried < MAX_CANDIDATES || b === DOT; tried++) {
    out.x = arrangement.x;
    out.y = arrangement.y;
    const found = findObstacle(a, poseA, b, poseB, out, context);
    if (found === FREE) return true;
    if (found === BLOCKED) {
      const first = a.piece(obstacle.pieceA);
      const second = b.piece(obstacle.pieceB);
      const isCovered =
        ((hasManyCorners(first) || hasManyCorners(second)) && addInscribed(first, poseA, second, poseB, context)) ||
        addWhole(first, poseA, second, poseB, obstacle, context);
      // Facets lie just inside a curve. A candidate between the two is as good as free.
      if (!isCovered && (first.support || second.support)) return true;
    } else {
      walk.start(a, poseA, b, probe).margin = context.thinPieces.tolerance;
      while (walk.next()) addWhole(a.piece(walk.pieceA), poseA, b.piece(walk.pieceB), poseB, walk, context);
    }
    if (!arrangement.next()) return false;
  }
  return false;
}

/** Lengthens `out`, which is shorter than any free move, to the shortest that it finds along the axes and diagonals of `a`. */
function searchLines(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, context: CompositeContext, out: Vector): void {
  const { cos, sin } = a.pieceCount < b.pieceCount ? poseB : poseA;
  const least = Math.max(Math.sqrt(out.x * out.x + out.y * out.y), 1e-6 * (a.outerRadius + b.outerRadius));
  const isFree = (x: number, y: number): boolean => {
    out.x = x;
    out.y = y;
    return findObstacle(a, poseA, b, poseB, out, context) === FREE;
  };
  let [bestX, bestY, best] = [cos, sin, Infinity];
  for (let i = 0, x = cos, y = sin; i < DIRECTIONS; i++, [x, y] = [Math.SQRT1_2 * (x - y), Math.SQRT1_2 * (x + y)]) {
    let blocked = 0;
    let free = Infinity;
    // It strides outward until a push is free, and then bisects.
    for (let length = least; blocked < best && length > blocked && length < free;) {
      if (isFree(length * x, length * y)) free = length;
      else blocked = length;
      length = Math.min(LONGER * length, (blocked + free) / 2);
    }
    if (free < best) [bestX, bestY, best] = [x, y, free];
  }
  out.x = best * bestX;
  out.y = best * bestY;
}

/** Tries `b` at a move from its pose, which it leaves in `context.probe`. If BLOCKED, `context.obstacle` is a deep pair. */
function findObstacle(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  move: Vector,
  context: CompositeContext,
): number {
  const { walk, probe, convex, obstacle, thinPieces } = context;
  const pair = convex.penetration;
  probe.copy(poseB);
  probe.x += move.x;
  probe.y += move.y;
  obstacle.depth = thinPieces.tolerance = 0;
  let count = 0;
  for (walk.start(a, poseA, b, probe); count < MAX_OBSTACLES && walk.next();) {
    const first = a.piece(walk.pieceA);
    const second = b.piece(walk.pieceB);
    setAllowance(first, poseA, second, probe, pair);
    const allowance = pair.maxGap;
    thinPieces.tolerance = Math.max(thinPieces.tolerance, allowance);
    estimatePenetration(first, poseA, second, probe, convex, pair);
    if (pair.depth <= allowance) continue;
    count++;
    if (pair.depth <= obstacle.depth) continue;
    obstacle.copy(pair, walk);
    walk.margin = -DEEPER * pair.depth;
  }
  return count > 0 ? BLOCKED : thinPieces.overlap(a, poseA, b, probe) ? HELD : FREE;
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
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  pieces: { pieceA: number; pieceB: number },
  context: CompositeContext,
): boolean {
  if (context.arrangement.has(pieces)) return false;
  context.region.pieceA = pieces.pieceA;
  context.region.pieceB = pieces.pieceB;
  context.convex.difference.build(a.faceted(), poseA, b.faceted(), poseB);
  return addDifference(a, poseA, b, context);
}

/** Adds the part of the obstacle's difference that matters near the candidate. Returns whether that covers it. */
function addInscribed(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: CompositeContext): boolean {
  const { region, obstacle, inscribedA, inscribedB } = context;
  region.pieceA = region.pieceB = -1;
  context.convex.difference.build(
    inscribedA.fit(a, poseA, obstacle, 1),
    poseA,
    inscribedB.fit(b, poseB, obstacle, -1),
    poseB,
  );
  return addDifference(a, poseA, b, context);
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
  return arrangement.add(convex.difference.measure(), region);
}
