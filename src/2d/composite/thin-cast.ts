// A point, or a segment that flies lengthwise, slides along both pieces at an internal edge and is blocked by neither.
import type { CastContext } from '../cast/context.js';
import type { Impact } from '../cast/impact.js';
import { castLineThroughPair } from '../cast/shape-cast.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { setTolerance } from '../convex/penetration.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { LEFT, RIGHT, type Spans } from './spans.js';
import type { PieceWalk } from './walk.js';

/** Whether a geometry is one piece with no width across `context.heading`. */
export function hasNoWidth(geometry: Geometry, { start }: SweptPose, { heading, convex }: CastContext): boolean {
  if (!geometry.hasThinPiece || geometry.pieceCount > 1) return false;
  const { points } = geometry.piece(0);
  const x = points[2] - points[0];
  const y = points[3] - points[1];
  setTolerance(geometry, start, geometry, start, convex.penetration);
  const width = (start.cos * x - start.sin * y) * heading.y - (start.sin * x + start.cos * y) * heading.x;
  return Math.abs(width) <= convex.penetration.tolerance;
}

/**
 * Finds where a shape with no width comes to slide along pieces on both sides, by `out.time`, among the pairs of a
 * walk. Returns the piece of the other shape there, or -1.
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
  const { heading, line } = context;
  setTolerance(a, sweptA.start, b, sweptB.start, impact);
  const { tolerance } = impact;
  if (a.support || b.support || !castLineThroughPair(a, sweptA, b, sweptB, context, impact)) return;
  const sides = (line.left > tolerance ? LEFT : 0) | (line.right > tolerance ? RIGHT : 0);
  if (sides === (LEFT | RIGHT)) return;
  const { entry } = spans.heap;
  const { points, count } = context.convex.difference;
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
