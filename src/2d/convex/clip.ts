// The manifold of two convex pieces: the incident edge of one, clipped to the width of the other's reference face.
import { SEPARATE } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { supportCorner } from '../shapes/support.js';
import { nearestOnA } from './closest-points.js';
import type { ConvexContext } from './context.js';
import type { Manifold, ManifoldSide } from './manifold.js';
import { collideConvex, signedDistanceWithin } from './pair.js';
import { setTolerance } from './penetration.js';

/** Axes whose depths differ by less than this fraction of the smaller piece tie, and the first one wins. */
const TIE = 2e-4;
/** With more faces than this, only the one nearest to the normal is tried. */
const FEW_FACES = 8;
/** On a curve, points nearer than this fraction of its radius are the ends of one facet, and count as one. */
const FACET = 0.02;
/** A wedge that is driven under a wall is up to this many times as deep in the wall's face as along its own normal. */
const SHALLOWEST_WEDGE = 12;

/** Whether two pieces are within `margin`. Fills `out` if so; its feature ids include `out.a.index` and `out.b.index`. */
export function convexManifold(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  margin: number,
  context: ConvexContext,
  out: Manifold,
): boolean {
  const { penetration } = context;
  if (collideConvex(a, poseA, b, poseB, context, penetration) === SEPARATE) {
    if (margin === 0) return false;
    penetration.maxGap = margin;
    signedDistanceWithin(a, poseA, b, poseB, context, penetration);
    if (penetration.depth < -margin) return false;
  }
  out.a.set(a, poseA);
  out.b.set(b, poseB);
  out.x = penetration.x;
  out.y = penetration.y;
  out.depth = penetration.depth;
  // A flat face that just touches does so at both ends, whichever way each was rounded.
  setTolerance(a, poseA, b, poseB, penetration);
  out.margin = margin + penetration.tolerance;
  if (!clip(out, context)) addCornerPoint(out, context);
  return true;
}

/** Finds the points of a manifold whose sides, normal, depth and margin are set. False if two corners face each other. */
export function clip(manifold: Manifold, context: ConvexContext): boolean {
  startClipping(manifold);
  manifold.maxDepth = manifold.depth + manifold.tie;
  for (let side = 0; side < 2; side++) {
    const reference = side === 0 ? manifold.a : manifold.b;
    const { count } = reference.piece;
    const first = count > FEW_FACES ? nearestFace(manifold, reference, context) : 0;
    const end = count === 1 ? 0 : count > FEW_FACES ? first + 1 : count;
    placeIncident(manifold, reference);
    for (let face = first; face < end; face++) if (tryFace(manifold, reference, face, context)) return true;
  }
  return false;
}

/** Clips to one given face, if the other piece comes from in front of it and is not far deeper than in `peer`. */
export function clipToFace(
  manifold: Manifold,
  reference: ManifoldSide,
  face: number,
  peer: Manifold,
  context: ConvexContext,
): boolean {
  const { faces } = reference.piece;
  const { centerX, centerY } = (reference === manifold.a ? manifold.b : manifold.a).piece;
  const { incident } = manifold;
  startClipping(manifold);
  placeIncident(manifold, reference);
  manifold.maxDepth = SHALLOWEST_WEDGE * (Math.max(peer.depth, 0) + manifold.tie);
  const x = incident.x + incident.cos * centerX - incident.sin * centerY;
  const y = incident.y + incident.sin * centerX + incident.cos * centerY;
  return (
    x * faces[4 * face] + y * faces[4 * face + 1] > faces[4 * face + 2] && tryFace(manifold, reference, face, context)
  );
}

/** Gives a manifold that `clip` has just left empty one point, between the nearest points of its pieces. */
export function addCornerPoint(manifold: Manifold, { gjk, direction }: ConvexContext): void {
  const { a, b } = manifold;
  const point = manifold.points[0];
  if (a.piece.count === 1 || b.piece.count === 1) {
    const isA = a.piece.count === 1;
    const { centerX, centerY, radius } = isA ? a.piece : b.piece;
    const { x, y, cos, sin } = isA ? a.pose : b.pose;
    const along = (isA ? 1 : -1) * (radius - manifold.depth / 2);
    point.x = x + (cos * centerX - sin * centerY + along * manifold.x);
    point.y = y + (sin * centerX + cos * centerY + along * manifold.y);
  } else {
    gjk.run(a.piece, a.pose, b.piece, b.pose);
    const onA = nearestOnA(gjk);
    const along = a.piece.radius - manifold.depth / 2;
    point.x = a.pose.x + (onA.x + along * manifold.x);
    point.y = a.pose.y + (onA.y + along * manifold.y);
  }
  const featureA = feature(a, supportCorner(a.piece, localNormal(manifold, a, direction)), false);
  const featureB = feature(b, supportCorner(b.piece, localNormal(manifold, b, direction)), false);
  point.id = contactId(featureA, featureB);
  point.depth = manifold.depth;
  manifold.count = 1;
}

/** The face of one side that looks most nearly along the manifold's normal. */
export function nearestFace(manifold: Manifold, side: ManifoldSide, { direction }: ConvexContext): number {
  return faceAt(side.piece, supportCorner(side.piece, localNormal(manifold, side, direction)), direction);
}

/** The normal that points out of one side, in that side's frame. */
function localNormal(manifold: Manifold, side: ManifoldSide, out: Vector): Vector {
  const { cos, sin } = side.pose;
  const sign = side === manifold.a ? 1 : -1;
  out.x = sign * (cos * manifold.x + sin * manifold.y);
  out.y = sign * (cos * manifold.y - sin * manifold.x);
  return out;
}

/** Of the two faces at a corner, the one that looks more nearly along a direction. */
function faceAt({ faces, count }: Convex, corner: number, direction: Vector): number {
  const before = (corner === 0 ? count : corner) - 1;
  const lead = (faces[4 * corner] - faces[4 * before]) * direction.x;
  return lead + (faces[4 * corner + 1] - faces[4 * before + 1]) * direction.y >= 0 ? corner : before;
}

/** Numbers a corner or a face within its whole shape. A curve is one feature. */
function feature(side: ManifoldSide, index: number, isFace: boolean): number {
  return Math.imul(side.index, 0x9e3779b1) + (side.isCurved ? 0 : 2 * (index % side.piece.count) + +isFace);
}

/** An id has its features in the order a, b, so it is the same whichever of them has the reference face. */
function contactId(featureA: number, featureB: number): number {
  return (Math.imul(featureA, 32771) + featureB) & 0x3fffffff;
}

function startClipping(manifold: Manifold): void {
  const { a, b } = manifold;
  manifold.tie = TIE * Math.min(a.piece.outerRadius, b.piece.outerRadius) + 1e-12 * (a.piece.reach + b.piece.reach);
  manifold.count = 0;
  a.face = b.face = -1;
}

function placeIncident({ a, b, incident }: Manifold, reference: ManifoldSide): void {
  const { x, y, cos, sin } = reference.pose;
  const other = reference === a ? b.pose : a.pose;
  incident.cos = cos * other.cos + sin * other.sin;
  incident.sin = cos * other.sin - sin * other.cos;
  incident.x = cos * (other.x - x) + sin * (other.y - y);
  incident.y = cos * (other.y - y) - sin * (other.x - x);
}

/** Takes a face as the reference, unless the other piece is deeper behind it than `manifold.maxDepth`. */
function tryFace(manifold: Manifold, reference: ManifoldSide, face: number, context: ConvexContext): boolean {
  const { incident } = manifold;
  const { direction } = context;
  const { piece: other } = reference === manifold.a ? manifold.b : manifold.a;
  const { faces, radius } = reference.piece;
  const { points } = other;
  const normalX = faces[4 * face];
  const normalY = faces[4 * face + 1];
  const x = (direction.x = -(incident.cos * normalX + incident.sin * normalY));
  const y = (direction.y = incident.sin * normalX - incident.cos * normalY);
  const room =
    manifold.maxDepth - radius - other.radius - faces[4 * face + 2] + normalX * incident.x + normalY * incident.y;
  // Any one corner gives a lower bound, which rules out most faces without a search.
  if (points[0] * x + points[1] * y > room) return false;
  const corner = supportCorner(other, direction);
  if (points[2 * corner] * x + points[2 * corner + 1] * y > room) return false;
  return clipEdge(manifold, reference, face, faceAt(other, corner, direction));
}

function clipEdge(manifold: Manifold, reference: ManifoldSide, face: number, edge: number): boolean {
  const isA = reference === manifold.a;
  const other = isA ? manifold.b : manifold.a;
  const { tie } = manifold;
  const { x, y, cos, sin } = manifold.incident;
  const { points, faces, radius } = reference.piece;
  const ends = other.piece.points;
  const normalX = faces[4 * face];
  const normalY = faces[4 * face + 1];
  const originX = points[2 * face];
  const originY = points[2 * face + 1];
  const width = normalX * (points[2 * face + 3] - originY) - normalY * (points[2 * face + 2] - originX);
  // The edge, as distances along the face and heights above it. It runs against the face, so its head is lower.
  const tailX = cos * ends[2 * edge] - sin * ends[2 * edge + 1] + x - originX;
  const tailY = sin * ends[2 * edge] + cos * ends[2 * edge + 1] + y - originY;
  const headX = cos * ends[2 * edge + 2] - sin * ends[2 * edge + 3] + x - originX;
  const headY = sin * ends[2 * edge + 2] + cos * ends[2 * edge + 3] + y - originY;
  const tail = normalX * tailY - normalY * tailX;
  const head = normalX * headY - normalY * headX;
  if (tail < 0 || head > width) return false;
  const tailHeight = normalX * tailX + normalY * tailY;
  const headHeight = normalX * headX + normalY * headY;
  const slope = tail > head ? (tailHeight - headHeight) / (tail - head) : 0;
  const low = head > 0 ? head : 0;
  const high = tail < width ? tail : width;
  const lowHeight = head > 0 ? headHeight : headHeight - slope * head;
  const highHeight = tail < width ? tailHeight : tailHeight - slope * (tail - width);
  const curve = reference.isCurved ? reference.piece.outerRadius : other.isCurved ? other.piece.outerRadius : 0;
  const isOnePoint = high - low <= 1e-3 * tie + FACET * curve;
  const { pose } = reference;

  for (let end = 0; end < 2; end++) {
    const along = end === 0 ? low : high;
    const height = end === 0 ? lowHeight : highHeight;
    const depth = radius + other.piece.radius - height;
    if (depth < -manifold.margin || (isOnePoint && end === +(lowHeight <= highHeight + 1e-6 * tie))) continue;
    const point = manifold.points[manifold.count++];
    const localX = originX - along * normalY + (radius - depth / 2) * normalX;
    const localY = originY + along * normalX + (radius - depth / 2) * normalY;
    point.x = pose.x + (pose.cos * localX - pose.sin * localY);
    point.y = pose.y + (pose.sin * localX + pose.cos * localY);
    point.depth = depth;
    // Where two corners coincide, as in a neat stack, it is always the corner of b on the face of a.
    const isClipped = (end === 0 ? -head : tail - width) > (isA ? tie : -tie) && other.piece.count > 1;
    // A curve is one feature, but a flat side of it has two ends.
    const flatEnd = curve > 0 && !isOnePoint ? (isA ? end + 1 : 2 - end) << 12 : 0;
    const ownFeature = feature(reference, isClipped ? face + end : face, !isClipped) + flatEnd;
    const otherFeature = feature(other, isClipped ? edge : edge + 1 - end, isClipped) + flatEnd;
    point.id = isA ? contactId(ownFeature, otherFeature) : contactId(otherFeature, ownFeature);
  }
  if (manifold.count === 0) return false;
  // Points go the same way along the surface whichever side has the face.
  if (!isA && manifold.count === 2) manifold.points.reverse();
  reference.face = face;
  manifold.x = (isA ? 1 : -1) * (pose.cos * normalX - pose.sin * normalY);
  manifold.y = (isA ? 1 : -1) * (pose.sin * normalX + pose.cos * normalY);
  return true;
}
