// Where pieces abut, one's corner or side is no part of the surface, and a contact on it must not push. Such a contact
// is known by the neighbouring piece that covers it, so no adjacency is stored.
import { addCornerPoint, clip, clipToFace, nearestFace } from '../convex/clip.js';
import type { Manifold, ManifoldList, ManifoldPoint, ManifoldSide } from '../convex/manifold.js';
import { setError } from '../convex/penetration.js';
import { collideCircles, collideCorner } from '../convex/round.js';
import { DOT } from '../shapes/convex.js';
import { hasManyCorners } from '../shapes/inscribed.js';
import { toSupportPoint } from '../shapes/support.js';
import type { CompositeContext } from './context.js';
import { MANY_MANIFOLDS, RivalIndex } from './rivals.js';

/**
 * Moves each manifold on an internal edge to an exposed face beside it, or empties it. Needs `list.tolerance`.
 * If that would leave none, the shapes are buried in each other: it keeps the deepest as it was, and returns it.
 */
export function removeInternalEdges(list: ManifoldList, context: CompositeContext): Manifold | null {
  const { items, count } = list;
  if (count < 2) return null;
  const index = count > MANY_MANIFOLDS ? new RivalIndex(list) : null;
  let deepest: Manifold | null = null;
  for (let i = 0; i < count; i++) {
    if (items[i].count > 0 && (deepest === null || items[i].depth > deepest.depth)) deepest = items[i];
  }
  if (deepest === null) return null;
  const { x, y } = deepest;
  let isAnyLeft = false;
  for (let i = 0; i < count; i++) {
    const manifold = items[i];
    const side = manifold.count > 0 ? coveredSide(manifold, list, index, context) : null;
    if (side !== null && !moveToExposedFace(manifold, side, deepest, list, index, context)) manifold.count = 0;
    isAnyLeft ||= manifold.count > 0;
  }
  if (isAnyLeft) return null;
  deepest.x = x;
  deepest.y = y;
  if (!clip(deepest, context.convex)) addCornerPoint(deepest, context.convex);
  return deepest;
}

/** Beside a covered feature there may be a face in the open: the top of the next tile, or the foot of a wall. */
function moveToExposedFace(
  manifold: Manifold,
  side: ManifoldSide,
  deepest: Manifold,
  list: ManifoldList,
  index: RivalIndex | null,
  context: CompositeContext,
): boolean {
  const { count } = side.piece;
  const before = nearestFace(manifold, side, context.convex) + count - 1;
  for (let i = 0; i < 3 && count > 1; i++) {
    if (!clipToFace(manifold, side, (before + i) % count, deepest, context.convex)) continue;
    if (coveredSide(manifold, list, index, context) === null) return true;
  }
  return false;
}

function coveredSide(
  manifold: Manifold,
  list: ManifoldList,
  index: RivalIndex | null,
  context: CompositeContext,
): ManifoldSide | null {
  if (isCovered(manifold, true, list, index, context)) return manifold.a;
  return isCovered(manifold, false, list, index, context) ? manifold.b : null;
}

/** Whether the deepest points on one side of a manifold are all covered by pieces on that side of the others. */
function isCovered(
  manifold: Manifold,
  isA: boolean,
  list: ManifoldList,
  index: RivalIndex | null,
  context: CompositeContext,
): boolean {
  const { items, rivals, tolerance } = list;
  const { points } = manifold;
  const outward = context.vector;
  outward.x = isA ? manifold.x : -manifold.x;
  outward.y = isA ? manifold.y : -manifold.y;
  for (let i = 0; i < manifold.count; i++) {
    if (points[i].depth < points[manifold.count - 1 - i].depth - tolerance) continue;
    rivals.length = 0;
    if (index !== null) index.find(manifold, isA, points[i], rivals);
    else while (rivals.length < list.count) rivals.push(rivals.length);
    let next = 0;
    while (next < rivals.length && !covers(items[rivals.items[next]], manifold, isA, points[i], list, context)) next++;
    if (next === rivals.length) return false;
  }
  return true;
}

function covers(
  rival: Manifold,
  manifold: Manifold,
  isA: boolean,
  point: ManifoldPoint,
  list: ManifoldList,
  context: CompositeContext,
): boolean {
  const { probe, vector: outward } = context;
  const own = isA ? manifold.a : manifold.b;
  const neighbour = isA ? rival.a : rival.b;
  if (neighbour.index === own.index) return false;
  probe.x = point.x + (outward.x * point.depth) / 2;
  probe.y = point.y + (outward.y * point.depth) / 2;
  if (own.face >= 0) slideProbe(own, isA ? manifold.b : manifold.a, rival, list, context);
  if (!containsProbe(neighbour, list, context)) return false;
  // At a point that two pieces share, a true normal is one along which neither goes farther.
  const isAhead = rival.depth > manifold.depth || (own.face < 0 && neighbour.face >= 0);
  if (isAhead && reachesPastProbe(neighbour, list, context)) return true;
  probe.x += 2 * list.tolerance * outward.x;
  probe.y += 2 * list.tolerance * outward.y;
  return containsProbe(neighbour, list, context);
}

/**
 * A tip that has sunk into a floor meets the wall below floor level. So the probe first moves along its face toward
 * the visitor, by that depth: up a wall it comes into the open, but the side of a floor tile ends at the surface.
 */
function slideProbe(
  { piece, pose, face }: ManifoldSide,
  visitor: ManifoldSide,
  rival: Manifold,
  { tolerance }: ManifoldList,
  { probe, vector: outward }: CompositeContext,
): void {
  const tangentX = -outward.y;
  const tangentY = outward.x;
  const localX = pose.cos * tangentX + pose.sin * tangentY;
  const localY = pose.cos * tangentY - pose.sin * tangentX;
  const at = (probe.x - pose.x) * tangentX + (probe.y - pose.y) * tangentY;
  const back = piece.points[2 * face] * localX + piece.points[2 * face + 1] * localY - at;
  const ahead = piece.points[2 * face + 2] * localX + piece.points[2 * face + 3] * localY - at;
  const { x, y, cos, sin } = visitor.pose;
  const { centerX, centerY } = visitor.piece;
  const wanted =
    (x + cos * centerX - sin * centerY - probe.x) * tangentX + (y + sin * centerX + cos * centerY - probe.y) * tangentY;
  const most = Math.max(rival.depth, 0) + 2 * tolerance;
  const distance = Math.max(back, -most, Math.min(wanted, ahead, most));
  probe.x += distance * tangentX;
  probe.y += distance * tangentY;
}

function containsProbe(
  { piece, pose }: ManifoldSide,
  { tolerance }: ManifoldList,
  { probe, convex }: CompositeContext,
): boolean {
  const { penetration, gjk } = convex;
  if (hasManyCorners(piece)) {
    gjk.run(piece, pose, DOT, probe);
    return gjk.distance - piece.radius <= tolerance;
  }
  setError(piece, pose, DOT, probe, penetration);
  penetration.maxGap = tolerance;
  if (piece.count === 1) collideCircles(piece, pose, DOT, probe, penetration);
  else collideCorner(piece, pose, DOT, probe, penetration);
  return penetration.depth >= -tolerance;
}

function reachesPastProbe(
  { piece, pose }: ManifoldSide,
  { tolerance }: ManifoldList,
  { probe, vector: outward, convex }: CompositeContext,
): boolean {
  const { direction } = convex;
  const x = (direction.x = pose.cos * outward.x + pose.sin * outward.y);
  const y = (direction.y = pose.cos * outward.y - pose.sin * outward.x);
  toSupportPoint(piece, direction);
  const top = direction.x * x + direction.y * y + piece.radius;
  return top - (probe.x - pose.x) * outward.x - (probe.y - pose.y) * outward.y > 1e-3 * tolerance;
}
