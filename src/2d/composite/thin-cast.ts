// A piece with no width across its path slides along both pieces at an internal edge, and is blocked by neither.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { CastContext } from '../cast/context.js';
import type { Impact } from '../cast/impact.js';
import { castLineThroughPair, findWidthAcross } from '../cast/shape-cast.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { setTolerance } from '../convex/penetration.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { toSupportPoint } from '../shapes/support.js';
import { BOTH_SIDES, LEFT, RIGHT, type Spans } from './spans.js';
import type { PieceWalk } from './walk.js';

/** Whether a piece is no wider across `context.heading` than two of `impact.tolerance`. */
export function hasNoWidth(
  piece: Convex,
  { start }: SweptPose,
  { heading, convex }: CastContext,
  impact: Impact,
): boolean {
  if (piece.innerRadius + piece.radius > impact.tolerance) return false;
  const { direction } = convex;
  const x = start.sin * heading.x - start.cos * heading.y;
  const y = start.cos * heading.x + start.sin * heading.y;
  let width = 2 * piece.radius;
  for (let sign = -1; sign <= 1; sign += 2) {
    direction.x = sign * x;
    direction.y = sign * y;
    toSupportPoint(piece, direction);
    width += sign * (direction.x * x + direction.y * y);
  }
  return width <= 2 * impact.tolerance;
}

/**
 * Finds where a pair comes to slide along pieces on both sides, by `out.time`. One of `a` and `b` is a piece with no
 * width, and the walk lists the other's pieces along its path. Returns the one that closes the way, or -1.
 */
export function castIntoInternalEdge(
  a: Geometry,
  sweptA: SweptPose,
  b: Geometry,
  sweptB: SweptPose,
  walk: PieceWalk,
  spans: Spans,
  context: CastContext,
  out: Impact,
): number {
  const { heading } = context;
  const { entry } = spans.heap;
  spans.heap.clear();
  spans.tolerance = 0;
  while (walk.next()) {
    entry[3] = walk.pieceA + walk.pieceB;
    addSlide(a.piece(walk.pieceA), sweptA, b.piece(walk.pieceB), sweptB, spans, context, out);
  }
  if (!spans.findBothSides() || entry[0] > out.time * heading.length) return -1;
  out.time = Math.max(entry[0], 0) / heading.length;
  out.normal.x = -heading.x;
  out.normal.y = -heading.y;
  out.point.x = NaN;
  out.isStuck = false;
  out.isAtCorner = true;
  out.timeTolerance = spans.tolerance / heading.length;
  return entry[3] | 0;
}

/** Adds the span of the path along which a pair slides, if it does. */
function addSlide(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  spans: Spans,
  context: CastContext,
  impact: Impact,
): void {
  const { heading, line, convex } = context;
  setTolerance(a, sweptA.start, b, sweptB.start, impact);
  if (a.support || b.support) {
    impact.tolerance +=
      (SUPPORT_TOLERANCE / 2) * Math.max(a.support ? a.outerRadius : 0, b.support ? b.outerRadius : 0);
    // Facets are dear, so they are kept for a curve that the path grazes.
    findWidthAcross(a, sweptA, b, sweptB, context);
    if (Math.abs(Math.min(line.left, line.right)) > impact.tolerance) return;
  }
  const { tolerance } = impact;
  if (!castLineThroughPair(a.faceted(), sweptA, b.faceted(), sweptB, context, impact)) return;
  const sides = (line.left > tolerance ? LEFT : 0) | (line.right > tolerance ? RIGHT : 0);
  if (sides === BOTH_SIDES) return;
  const { entry } = spans.heap;
  const { points, count } = convex.difference;
  entry[0] = Infinity;
  entry[1] = -Infinity;
  for (let i = 0; i < 2 * count; i += 2) {
    if (Math.abs(heading.x * points[i + 1] - heading.y * points[i]) > line.radius + tolerance) continue;
    entry[0] = Math.min(entry[0], heading.x * points[i] + heading.y * points[i + 1]);
    entry[1] = Math.max(entry[1], heading.x * points[i] + heading.y * points[i + 1]);
  }
  entry[2] = sides;
  spans.tolerance = Math.max(spans.tolerance, tolerance);
  if (entry[1] > tolerance) spans.heap.push();
}
