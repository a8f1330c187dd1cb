// A point, or a segment flying lengthwise, slides along both pieces at a cut or joint and is blocked by neither.
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { difference } from '../convex/minkowski.js';
import { type Flight, heading, impact } from '../cast/swept-pose.js';
import { lineCast } from '../cast/line-cast.js';
import type { PieceWalk } from './walk.js';
import { push, setTolerance } from '../convex/separation.js';
import { LEFT, RIGHT, Stretches } from './thin-pieces.js';
import { castThroughPair } from '../cast/shape-cast.js';

const stretches = /* @__PURE__ */ new Stretches();

/** Whether a geometry is one piece with no width across `heading`. */
export function isNeedle(geometry: Geometry, { start }: Flight): boolean {
  if (!geometry.hasThinPiece || geometry.pieceCount > 1) return false;
  const { points } = geometry.piece(0);
  const x = points[2] - points[0];
  const y = points[3] - points[1];
  setTolerance(geometry, start, geometry, start);
  return (
    Math.abs((start.cos * x - start.sin * y) * heading.y - (start.sin * x + start.cos * y) * heading.x) <=
    push.tolerance
  );
}

/** Notes the stretch of the path along which a pair slides, if it does. */
function noteSlide(a: Convex, flightA: Flight, b: Convex, flightB: Flight, index: number): void {
  setTolerance(a, flightA.start, b, flightB.start);
  const { tolerance } = push;
  if (a.support || b.support || !castThroughPair(a, flightA, b, flightB)) return;
  const sides = (lineCast.left > tolerance ? LEFT : 0) | (lineCast.right > tolerance ? RIGHT : 0);
  if (sides === (LEFT | RIGHT)) return;
  const { entry } = stretches.heap;
  const { points, count } = difference;
  entry[0] = Infinity;
  entry[1] = -Infinity;
  for (let i = 0; i < 2 * count; i += 2) {
    if (Math.abs(heading.x * points[i + 1] - heading.y * points[i]) > lineCast.radius + tolerance) continue;
    entry[0] = Math.min(entry[0], heading.x * points[i] + heading.y * points[i + 1]);
    entry[1] = Math.max(entry[1], heading.x * points[i] + heading.y * points[i + 1]);
  }
  entry[2] = sides;
  entry[3] = index;
  stretches.slack = Math.max(stretches.slack, tolerance);
  if (entry[1] > tolerance) stretches.heap.push();
}

/**
 * Finds where a needle comes to slide along pieces on both sides at once, by `impact.time`, among the pairs of a walk.
 * Returns the piece of the other shape there, or -1.
 */
export function findSeam(a: Geometry, flightA: Flight, b: Geometry, flightB: Flight, walk: PieceWalk): number {
  stretches.heap.clear();
  stretches.slack = 0;
  while (walk.next())
    noteSlide(a.piece(walk.pieceA), flightA, b.piece(walk.pieceB), flightB, walk.pieceA + walk.pieceB);
  const { entry } = stretches.heap;
  if (!stretches.findSeal() || entry[0] > impact.time * heading.length) return -1;
  impact.time = Math.max(entry[0], 0) / heading.length;
  impact.normal.x = -heading.x;
  impact.normal.y = -heading.y;
  impact.point.x = NaN;
  impact.isStuck = false;
  impact.isAtCorner = true;
  impact.slack = stretches.slack / heading.length;
  return entry[3] | 0;
}
