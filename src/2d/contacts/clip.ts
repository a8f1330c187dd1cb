// The points of a patch: one piece's nearest edge, cut to the width of the other's face.
import { findWitnesses, witnessA, witnessB } from '../narrow/witness.js';
import type { Pose } from '../pose.js';
import type { Convex } from '../shapes/convex.js';
import { Scratch } from '../vector.js';
import type { Patch, Side } from './patch.js';

/** Axes whose depths differ by less than this fraction of the smaller piece tie, and the first one wins. */
const TIE = 2e-4;
/** With more faces than this, only the one nearest to the normal is tried. */
const FEW_FACES = 8;
/** On a curve, points nearer than this fraction of its radius are the ends of one facet, and count as one. */
const FACET = 0.02;

const direction = /* @__PURE__ */ new Scratch();

/** Sets `direction` to the normal that points out of one side, in that side's frame. */
function aimOutward(patch: Patch, side: Side, { cos, sin }: Pose): void {
  const sign = side === patch.a ? 1 : -1;
  direction.x = sign * (cos * patch.x + sin * patch.y);
  direction.y = sign * (cos * patch.y - sin * patch.x);
}

/** Of the two faces at a corner, the one that looks more nearly along `direction`. */
function faceAt({ faces, count }: Convex, corner: number): number {
  const before = (corner === 0 ? count : corner) - 1;
  const lead = (faces[4 * corner] - faces[4 * before]) * direction.x;
  return lead + (faces[4 * corner + 1] - faces[4 * before + 1]) * direction.y >= 0 ? corner : before;
}

/** Numbers a corner or a face within its whole shape. A curve is one feature. */
function feature(side: Side, index: number, isFace: boolean): number {
  return Math.imul(side.index, 0x9e3779b1) + (side.isCurved ? 0 : 2 * (index % side.piece.count) + +isFace);
}

/** An id has its features in the order a, b, so it is the same whichever of them gave the normal. */
function idOf(featureA: number, featureB: number): number {
  return (Math.imul(featureA, 32771) + featureB) & 0x3fffffff;
}

export class Clipper {
  /** Points that are farther apart than this are left out. */
  margin = NaN;
  private tie = NaN;
  /** The other piece's frame, in that of the piece whose face is being tried. */
  private x = NaN;
  private y = NaN;
  private cos = NaN;
  private sin = NaN;

  /** Fills a patch whose sides, normal and depth are set. Two corners that face each other get no point here. */
  clip(patch: Patch, poseA: Pose, poseB: Pose): void {
    const { a, b } = patch;
    this.tie = TIE * Math.min(a.piece.outerRadius, b.piece.outerRadius) + 1e-12 * (a.piece.reach + b.piece.reach);
    patch.count = 0;
    a.face = b.face = -1;
    if (!this.tryFaces(patch, a, poseA, b, poseB)) this.tryFaces(patch, b, poseB, a, poseA);
  }

  /** Gives a patch one point, between the nearest points of its pieces. */
  pinch(patch: Patch, poseA: Pose, poseB: Pose): void {
    const { a, b } = patch;
    const point = patch.points[0];
    if (a.piece.count === 1 || b.piece.count === 1) {
      const isA = a.piece.count === 1;
      const { centerX, centerY, radius } = isA ? a.piece : b.piece;
      const { x, y, cos, sin } = isA ? poseA : poseB;
      const along = (isA ? 1 : -1) * (radius - patch.depth / 2);
      point.x = x + (cos * centerX - sin * centerY + along * patch.x);
      point.y = y + (sin * centerX + cos * centerY + along * patch.y);
    } else {
      findWitnesses(a.piece, poseA, b.piece, poseB, false);
      point.x = (witnessA.x + witnessB.x) / 2;
      point.y = (witnessA.y + witnessB.y) / 2;
    }
    aimOutward(patch, a, poseA);
    const featureA = feature(a, a.piece.farthestCorner(direction), false);
    aimOutward(patch, b, poseB);
    point.id = idOf(featureA, feature(b, b.piece.farthestCorner(direction), false));
    point.depth = patch.depth;
    patch.count = 1;
  }

  /** Clips against the first face of `own` that is as good as the patch's normal. */
  private tryFaces(patch: Patch, own: Side, pose: Pose, other: Side, otherPose: Pose): boolean {
    const { faces, count, radius } = own.piece;
    if (count === 1) return false;
    const cos = (this.cos = pose.cos * otherPose.cos + pose.sin * otherPose.sin);
    const sin = (this.sin = pose.cos * otherPose.sin - pose.sin * otherPose.cos);
    const x = (this.x = pose.cos * (otherPose.x - pose.x) + pose.sin * (otherPose.y - pose.y));
    const y = (this.y = pose.cos * (otherPose.y - pose.y) - pose.sin * (otherPose.x - pose.x));
    const { points } = other.piece;
    const limit = patch.depth + this.tie - radius - other.piece.radius;
    aimOutward(patch, own, pose);
    const first = count > FEW_FACES ? faceAt(own.piece, own.piece.farthestCorner(direction)) : 0;
    for (let face = first, end = count > FEW_FACES ? first + 1 : count; face < end; face++) {
      const normalX = faces[4 * face];
      const normalY = faces[4 * face + 1];
      direction.x = -(cos * normalX + sin * normalY);
      direction.y = sin * normalX - cos * normalY;
      const height = faces[4 * face + 2] - normalX * x - normalY * y;
      // Any one corner is a lower bound, which rules out most faces without a search.
      if (height + points[0] * direction.x + points[1] * direction.y > limit) continue;
      const corner = other.piece.farthestCorner(direction);
      if (height + points[2 * corner] * direction.x + points[2 * corner + 1] * direction.y > limit) continue;
      if (this.clipEdge(patch, own, face, pose, other, faceAt(other.piece, corner))) return true;
    }
    return false;
  }

  private clipEdge(patch: Patch, own: Side, face: number, pose: Pose, other: Side, edge: number): boolean {
    const { x, y, cos, sin, tie } = this;
    const { points, faces, radius } = own.piece;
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
    const curve = own.isCurved ? own.piece.outerRadius : other.isCurved ? other.piece.outerRadius : 0;
    const isOne = high - low <= tie + FACET * curve;
    const isA = own === patch.a;

    for (let end = 0; end < 2; end++) {
      const along = end === 0 ? low : high;
      const height = end === 0 ? lowHeight : highHeight;
      const depth = radius + other.piece.radius - height;
      if (depth < -this.margin || (isOne && end === +(lowHeight <= highHeight + 1e-6 * tie))) continue;
      const point = patch.points[patch.count++];
      const localX = originX - along * normalY + (radius - depth / 2) * normalX;
      const localY = originY + along * normalX + (radius - depth / 2) * normalY;
      point.x = pose.x + (pose.cos * localX - pose.sin * localY);
      point.y = pose.y + (pose.sin * localX + pose.cos * localY);
      point.depth = depth;
      // Where two corners coincide, as in a neat stack, it is always the corner of b on the face of a.
      const isCut = (end === 0 ? -head : tail - width) > (isA ? tie : -tie) && other.piece.count > 1;
      const ownFeature = feature(own, isCut ? face + end : face, !isCut);
      const otherFeature = feature(other, isCut ? edge : edge + 1 - end, isCut);
      point.id = isA ? idOf(ownFeature, otherFeature) : idOf(otherFeature, ownFeature);
    }
    if (patch.count === 0) return false;
    // Points go the same way along the surface whichever side has the face.
    if (!isA && patch.count === 2) patch.points.reverse();
    own.face = face;
    patch.x = (isA ? 1 : -1) * (pose.cos * normalX - pose.sin * normalY);
    patch.y = (isA ? 1 : -1) * (pose.sin * normalX + pose.cos * normalY);
    return true;
  }
}
