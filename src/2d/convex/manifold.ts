// The points of a patch: one piece's nearest edge, cut to the width of the other's face.
import { gjk } from './gjk.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { farthestCorner } from '../shapes/support.js';
import { Scratch } from '../math/vector.js';
import type { Patch, Side } from './patch.js';

/** Axes whose depths differ by less than this fraction of the smaller piece tie, and the first one wins. */
const TIE = 2e-4;
/** With more faces than this, only the one nearest to the normal is tried. */
const FEW_FACES = 8;
/** On a curve, points nearer than this fraction of its radius are the ends of one facet, and count as one. */
const FACET = 0.02;
/** A wedge that is driven under a wall is up to this many times as deep in the wall's face as along its own normal. */
const SHALLOWEST_WEDGE = 12;

const direction = /* @__PURE__ */ new Scratch();

/** Sets `direction` to the normal that points out of one side, in that side's frame. */
function aimOutward(patch: Patch, side: Side): void {
  const { cos, sin } = side.pose;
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
  /** A face will not do if it is deeper than this. */
  private limit = NaN;
  /** Where `b` is, with its shift. */
  private readonly poseB = new Pose();
  /** The other piece's frame, in that of the piece whose face is being tried. */
  private x = NaN;
  private y = NaN;
  private cos = NaN;
  private sin = NaN;

  /** Fills a patch whose sides, normal and depth are set. Two corners that face each other get no point here. */
  clip(patch: Patch): void {
    this.start(patch);
    this.limit = patch.depth + this.tie;
    for (let side = 0; side < 2; side++) {
      const own = side === 0 ? patch.a : patch.b;
      const { count } = own.piece;
      const first = count > FEW_FACES ? this.nearestFace(patch, own) : 0;
      const end = count === 1 ? 0 : count > FEW_FACES ? first + 1 : count;
      this.relate(patch, own);
      for (let face = first; face < end; face++) if (this.tryFace(patch, own, face)) return;
    }
  }

  /** The face of one side that looks most nearly along the patch's normal. */
  nearestFace(patch: Patch, own: Side): number {
    aimOutward(patch, own);
    return faceAt(own.piece, farthestCorner(own.piece, direction));
  }

  /** Fills a patch from one given face, if the other piece comes from in front of it and is not far deeper than `peer`. */
  clipTo(patch: Patch, own: Side, face: number, peer: Patch): boolean {
    const { faces } = own.piece;
    const { centerX, centerY } = (own === patch.a ? patch.b : patch.a).piece;
    this.start(patch);
    this.relate(patch, own);
    this.limit = SHALLOWEST_WEDGE * (Math.max(peer.depth, 0) + this.tie);
    const x = this.x + this.cos * centerX - this.sin * centerY;
    const y = this.y + this.sin * centerX + this.cos * centerY;
    return x * faces[4 * face] + y * faces[4 * face + 1] > faces[4 * face + 2] && this.tryFace(patch, own, face);
  }

  /** Gives a patch that `clip` has left empty one point, between the nearest points of its pieces. */
  pinch(patch: Patch): void {
    const { a, b } = patch;
    const { poseB } = this;
    const poseA = a.pose;
    const point = patch.points[0];
    if (a.piece.count === 1 || b.piece.count === 1) {
      const isA = a.piece.count === 1;
      const { centerX, centerY, radius } = isA ? a.piece : b.piece;
      const { x, y, cos, sin } = isA ? poseA : poseB;
      const along = (isA ? 1 : -1) * (radius - patch.depth / 2);
      point.x = x + (cos * centerX - sin * centerY + along * patch.x);
      point.y = y + (sin * centerX + cos * centerY + along * patch.y);
    } else {
      gjk.run(a.piece, poseA, b.piece, poseB);
      const along = a.piece.radius - patch.depth / 2;
      point.x = poseA.x + (gjk.nearest.fromX + along * patch.x);
      point.y = poseA.y + (gjk.nearest.fromY + along * patch.y);
    }
    aimOutward(patch, a);
    const featureA = feature(a, farthestCorner(a.piece, direction), false);
    aimOutward(patch, b);
    point.id = idOf(featureA, feature(b, farthestCorner(b.piece, direction), false));
    point.depth = patch.depth;
    patch.count = 1;
  }

  private start(patch: Patch): void {
    const { a, b } = patch;
    this.tie = TIE * Math.min(a.piece.outerRadius, b.piece.outerRadius) + 1e-12 * (a.piece.reach + b.piece.reach);
    this.poseB.copy(b.pose).x += b.shiftX;
    this.poseB.y += b.shiftY;
    patch.count = 0;
    a.face = b.face = -1;
  }

  private relate({ a }: Patch, own: Side): void {
    const { x, y, cos, sin } = own === a ? a.pose : this.poseB;
    const other = own === a ? this.poseB : a.pose;
    this.cos = cos * other.cos + sin * other.sin;
    this.sin = cos * other.sin - sin * other.cos;
    this.x = cos * (other.x - x) + sin * (other.y - y);
    this.y = cos * (other.y - y) - sin * (other.x - x);
  }

  private tryFace(patch: Patch, own: Side, face: number): boolean {
    const other = own === patch.a ? patch.b : patch.a;
    const { faces, radius } = own.piece;
    const { points } = other.piece;
    const normalX = faces[4 * face];
    const normalY = faces[4 * face + 1];
    const x = (direction.x = -(this.cos * normalX + this.sin * normalY));
    const y = (direction.y = this.sin * normalX - this.cos * normalY);
    const room = this.limit - radius - other.piece.radius - faces[4 * face + 2] + normalX * this.x + normalY * this.y;
    // Any one corner gives a lower bound, which rules out most faces without a search.
    if (points[0] * x + points[1] * y > room) return false;
    const corner = farthestCorner(other.piece, direction);
    if (points[2 * corner] * x + points[2 * corner + 1] * y > room) return false;
    return this.clipEdge(patch, own, face, other, faceAt(other.piece, corner));
  }

  private clipEdge(patch: Patch, own: Side, face: number, other: Side, edge: number): boolean {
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
    const isOne = high - low <= 1e-3 * tie + FACET * curve;
    const isA = own === patch.a;
    const pose = isA ? own.pose : this.poseB;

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
      // A curve is one feature, but a flat side of it has two ends.
      const flatEnd = curve > 0 && !isOne ? (isA ? end + 1 : 2 - end) << 12 : 0;
      const ownFeature = feature(own, isCut ? face + end : face, !isCut) + flatEnd;
      const otherFeature = feature(other, isCut ? edge : edge + 1 - end, isCut) + flatEnd;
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
