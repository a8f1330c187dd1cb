// Manifolds of small rounded polygons, by the separating axis test and clipping. A segment is a polygon of two faces.
// Curved pieces and those of many corners go to the library's general narrow phase.
import { collideInHost } from '../../dynamics/kernel/host-collide.js';
import type { Manifold, Piece, Pose } from '../../dynamics/kernel/records.js';
import { HUGE } from '../../dynamics/kernel/tolerances.js';
import { type i32, local, max, min, type Struct } from '../../wide/kernel/dialect.js';
import { add, dot, rotate, scale, type Vector } from './algebra.js';

/** Each vertex has the normal of the face that starts there. */
export const NUMBERS_PER_CORNER = 4;
export const NUMBERS_PER_FACE = 0;
const MOST_CORNERS = 12;
/** Axes whose separations differ by less than this share of the slop tie, and the first one wins. */
const TIE = 0.05;

export function preparePiece(piece: Piece): void {
  const { vertices, count } = piece;
  for (let i = 0; i < count && count > 1; i++) {
    const next = vertices[i + 1 < count ? i + 1 : 0];
    const normal = vertices[count + i];
    normal.x = next.y - vertices[i].y;
    normal.y = vertices[i].x - next.x;
    scale(normal, normal, 1 / max(Math.sqrt(dot(normal, normal)), 1e-200));
  }
}

/** Whether the kernel can collide it without the host. */
export function isSimple(piece: Piece): boolean {
  return !piece.isCoarse && piece.count <= MOST_CORNERS;
}

/** One piece, the reference, and where the other is in its frame. */
interface View extends Struct {
  x: number;
  y: number;
  cos: number;
  sin: number;
  /** The reference's face that the other is farthest in front of, and how far. */
  face: i32;
  separation: number;
}

function relate(out: View, own: Pose, other: Pose): void {
  const { cos, sin } = own.rotation;
  const x = other.position.x - own.position.x;
  const y = other.position.y - own.position.y;
  out.x = cos * x + sin * y;
  out.y = cos * y - sin * x;
  out.cos = cos * other.rotation.cos + sin * other.rotation.sin;
  out.sin = cos * other.rotation.sin - sin * other.rotation.cos;
}

function findFace(view: View, own: Piece, other: Piece): void {
  const { x, y, cos, sin } = view;
  const { vertices, count } = own;
  const corners = other.vertices;
  const cornerCount = other.count;
  let best = -HUGE;
  let face = 0;
  for (let i = 0; i < count; i++) {
    const normal = vertices[count + i];
    // Turning one normal into the other's frame is cheaper than turning all of its vertices into ours.
    const alongX = cos * normal.x + sin * normal.y;
    const alongY = cos * normal.y - sin * normal.x;
    let least = alongX * corners[0].x + alongY * corners[0].y;
    for (let j = 1; j < cornerCount; j++) least = min(least, alongX * corners[j].x + alongY * corners[j].y);
    const separation = least + normal.x * (x - vertices[i].x) + normal.y * (y - vertices[i].y);
    face = separation > best ? i : face;
    best = max(best, separation);
  }
  view.face = face;
  view.separation = best;
}

/** Whether any points are within `reach` of each other. The nearest are always among them. */
export function collidePieces(
  a: Piece,
  poseA: Pose,
  b: Piece,
  poseB: Pose,
  reach: number,
  slop: number,
  out: Manifold,
): boolean {
  if (!isSimple(a) || !isSimple(b)) {
    return collideInHost(a, poseA, b, poseB, reach, slop, out);
  }
  const fromA = local<View>();
  const fromB = local<View>();
  const coreReach = reach + a.radius + b.radius;
  fromA.separation = -HUGE;
  fromB.separation = -HUGE;
  relate(fromA, poseA, poseB);
  if (a.count > 1) findFace(fromA, a, b);
  if (fromA.separation > coreReach) {
    writeClearance(out, fromA, a, poseA, b, 1);
    return false;
  }
  if (b.count > 1) {
    relate(fromB, poseB, poseA);
    findFace(fromB, b, a);
    if (fromB.separation > coreReach) {
      writeClearance(out, fromB, b, poseB, a, -1);
      return false;
    }
  }
  const isFlipped = fromB.separation > fromA.separation + TIE * slop;
  if (isFlipped) clip(fromB, b, a, coreReach, slop, out);
  else clip(fromA, a, b, coreReach, slop, out);
  if (isFlipped) toWorld(out, b, poseB, a, poseA, true);
  else toWorld(out, a, poseA, b, poseB, false);
  return out.count > 0;
}

/** `sign` turns the reference face's normal into one from `a` to `b`. */
function writeClearance(out: Manifold, view: View, own: Piece, ownPose: Pose, other: Piece, sign: number): void {
  rotate(out.normal, ownPose.rotation, own.vertices[own.count + view.face]);
  scale(out.normal, out.normal, sign);
  out.clearance = view.separation - own.radius - other.radius;
}

/** The face of a piece that looks most nearly against a direction in its frame. */
function faceAgainst(piece: Piece, x: number, y: number): i32 {
  const { vertices, count } = piece;
  let least = HUGE;
  let face = 0;
  for (let i = 0; i < count; i++) {
    const along = vertices[count + i].x * x + vertices[count + i].y * y;
    face = along < least ? i : face;
    least = min(least, along);
  }
  return face;
}

/**
 * Cuts the other's nearest edge to the width of the reference face. It leaves the normal and, in each `armA`, a point
 * on the other's core, both in the reference's frame, with the gaps between the cores.
 */
function clip(view: View, own: Piece, other: Piece, reach: number, slop: number, out: Manifold): void {
  const { x, y, cos, sin } = view;
  const face = own.count > 1 ? view.face : 0;
  const nextFace = face + 1 < own.count ? face + 1 : 0;
  const start = own.vertices[face];
  const normalX = own.count > 1 ? own.vertices[own.count + face].x : 1;
  const normalY = own.count > 1 ? own.vertices[own.count + face].y : 0;
  const width = normalX * (own.vertices[nextFace].y - start.y) - normalY * (own.vertices[nextFace].x - start.x);
  const edge = other.count > 1 ? faceAgainst(other, cos * normalX + sin * normalY, cos * normalY - sin * normalX) : 0;
  const nextEdge = edge + 1 < other.count ? edge + 1 : 0;

  // The edge, as distances along the face and heights above it. It runs against the face, so its head is lower.
  const tailX = cos * other.vertices[edge].x - sin * other.vertices[edge].y + x - start.x;
  const tailY = sin * other.vertices[edge].x + cos * other.vertices[edge].y + y - start.y;
  const headX = cos * other.vertices[nextEdge].x - sin * other.vertices[nextEdge].y + x - start.x;
  const headY = sin * other.vertices[nextEdge].x + cos * other.vertices[nextEdge].y + y - start.y;
  const tail = normalX * tailY - normalY * tailX;
  const head = normalX * headY - normalY * headX;
  const tailHeight = normalX * tailX + normalY * tailY;
  const headHeight = normalX * headX + normalY * headY;
  const id = (face << 8) | (edge << 2);
  const tie = TIE * slop;
  out.count = 0;

  // Past an end of the face, the nearest points may be two corners, and then the normal is neither's.
  const isBeside = tail < 0 || head > width || own.count === 1;
  const deepest = headHeight < tailHeight ? head : tail;
  if (isBeside || (view.separation > 0 && (deepest < -tie || deepest > width + tie))) {
    const end = (isBeside ? head > width : deepest > width) ? width : 0;
    const run = tail - head;
    const rise = tailHeight - headHeight;
    const share =
      other.count > 1 ? min(max(((end - head) * run - headHeight * rise) / (run * run + rise * rise), 0), 1) : 0;
    const across = head + share * run - end;
    const above = headHeight + share * rise;
    const distance = Math.sqrt(across * across + above * above);
    if (isBeside || share === 0 || share === 1) {
      const isApart = distance > 1e-3 * tie && (view.separation > -tie || own.count === 1);
      out.normal.x = isApart ? (above * normalX - across * normalY) / distance : normalX;
      out.normal.y = isApart ? (above * normalY + across * normalX) / distance : normalY;
      out.mayGraze = own.radius + other.radius === 0;
      addPoint(out, start, normalX, normalY, end + across, above, isApart ? distance : above, reach, id | 2);
      return;
    }
  }

  const slope = tail > head ? (tailHeight - headHeight) / (tail - head) : 0;
  const low = max(head, 0);
  const high = min(tail, width);
  const lowHeight = headHeight + slope * (low - head);
  const highHeight = tailHeight - slope * (tail - high);
  const isOne = high - low <= tie;
  const isOnRim =
    lowHeight + slop < highHeight
      ? Math.abs(head) < slop
      : highHeight + slop < lowHeight && Math.abs(tail - width) < slop;
  out.normal.x = normalX;
  out.normal.y = normalY;
  out.mayGraze = own.radius + other.radius === 0 && (min(tail, width - head) < slop || isOnRim);
  if (!isOne || lowHeight <= highHeight) addPoint(out, start, normalX, normalY, low, lowHeight, lowHeight, reach, id);
  if (!isOne || lowHeight > highHeight)
    addPoint(out, start, normalX, normalY, high, highHeight, highHeight, reach, id | 1);
}

function addPoint(
  out: Manifold,
  start: Vector,
  normalX: number,
  normalY: number,
  along: number,
  height: number,
  gap: number,
  reach: number,
  id: i32,
): void {
  const point = out.points[out.count];
  point.armA.x = start.x + height * normalX - along * normalY;
  point.armA.y = start.y + height * normalY + along * normalX;
  point.gap = gap;
  point.id = id;
  out.count += gap <= reach ? 1 : 0;
}

/** Turns what `clip` left into arms to both surfaces. An id has its features in the order a, b, whichever gave the normal. */
function toWorld(
  manifold: Manifold,
  own: Piece,
  ownPose: Pose,
  other: Piece,
  otherPose: Pose,
  isFlipped: boolean,
): void {
  const { normal } = manifold;
  const core = local<Vector>();
  const offset = local<Vector>();
  rotate(normal, ownPose.rotation, normal);
  add(offset, ownPose.position, otherPose.position, -1);
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points[i];
    const ownArm = isFlipped ? point.armB : point.armA;
    const otherArm = isFlipped ? point.armA : point.armB;
    rotate(core, ownPose.rotation, point.armA);
    add(ownArm, core, normal, own.radius - point.gap);
    add(otherArm, core, normal, -other.radius);
    add(otherArm, otherArm, offset, 1);
    point.gap -= own.radius + other.radius;
    const { id } = point;
    if (isFlipped) point.id = ((id & 0xfc) << 6) | ((id >> 8) << 2) | ((id & 2) === 0 ? (id & 1) ^ 1 : 2);
  }
  if (isFlipped) scale(normal, normal, -1);
}
