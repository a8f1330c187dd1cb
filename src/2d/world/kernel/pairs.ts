// The common pairs of src/2d/convex, on flat memory. The arithmetic is the same, so a hit is what `penetration` gives.
// Loops test at their end: from a loop that may not run, V8 does not hoist what is constant, and even sinks it there.
import { addressOf, at, bit, hasLanes, type i32, local, max, min } from '../../../wide/kernel/dialect.js';
import { type Hit, MEETING, outcomeOf, UNDECIDED } from '../../../world/kernel/hit.js';
import { bucketsOf, edgesOf, type Proxy, type Shape, writeAabb } from './shapes.js';
import { screenFaces } from './face-screen.js';

export { type Proxy, type Shape, writeAabb };

const PHASE_MASK = 65535;
const HALF_TURN = 32768;

/** Twice the bound of `setError`, so that whatever is near a threshold there is left to the host. */
function errorOf(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): number {
  const distance = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseB.x) + Math.abs(poseB.y);
  return 3.6e-14 * (a.reach + b.reach) + 2.7e-15 * distance + 2e-140;
}

/** The way from the centre of `a` to that of `b`. */
function betweenX(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): number {
  return (
    poseB.x -
    poseA.x +
    (poseB.cos * b.centerX - poseB.sin * b.centerY) -
    (poseA.cos * a.centerX - poseA.sin * a.centerY)
  );
}

function betweenY(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): number {
  return (
    poseB.y -
    poseA.y +
    (poseB.sin * b.centerX + poseB.cos * b.centerY) -
    (poseA.sin * a.centerX + poseA.cos * a.centerY)
  );
}

/** Whether the bounding circles meet. */
function areNear(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number): i32 {
  const x = betweenX(a, poseA, b, poseB);
  const y = betweenY(a, poseA, b, poseB);
  const reach = a.outerRadius + b.outerRadius + error;
  return bit(x * x + y * y <= reach * reach);
}

function areBarePolygons(a: Shape, b: Shape): boolean {
  return a.shift !== 0 && b.shift !== 0 && a.radius + b.radius === 0;
}

/** Gives 0 if the pair is surely apart. Otherwise a bit for each face that may decide, or all bits. @inline */
export function screenPair(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): i32 {
  const error = errorOf(a, poseA, b, poseB);
  if (hasLanes() && a.count <= 8 && b.count <= 8 && !(a.isBox && b.isBox) && areBarePolygons(a, b)) {
    return screenFaces(a, poseA, b, poseB, betweenX(a, poseA, b, poseB), betweenY(a, poseA, b, poseB), error);
  }
  if (a.count === 1 && b.count > 1) return nearestFace(b, poseB, a, poseA, error);
  if (b.count === 1 && a.count > 1) return nearestFace(a, poseA, b, poseB, error);
  return -areNear(a, poseA, b, poseB, error);
}

/** `faces` is what `screenPair` gave. @inline */
export function collidePair(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, faces: i32, out: Hit): i32 {
  if (a.count === 0 || b.count === 0) return UNDECIDED;
  const error = errorOf(a, poseA, b, poseB);
  const face = 31 - Math.clz32(faces);
  if (a.count === 1 && b.count === 1) return collideCircles(a, poseA, b, poseB, error, out);
  if (a.count === 1) return collideWithCircle(b, poseB, a, poseA, face, -1, error, out);
  if (b.count === 1) return collideWithCircle(a, poseA, b, poseB, face, 1, error, out);
  if (a.isBox && b.isBox) {
    const isAligned = poseA.cos * poseA.sin === 0 && poseB.cos * poseB.sin === 0;
    return isAligned ? collideAlignedBoxes(a, poseA, b, poseB, out) : collideBoxes(a, poseA, b, poseB, error, out);
  }
  if (!areBarePolygons(a, b)) return UNDECIDED;
  if (faces === 1 << face) return collideOnFace(a, poseA, b, poseB, face, error, out);
  return collidePolygons(a, poseA, b, poseB, error, out);
}

function collideCircles(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  const x = betweenX(a, poseA, b, poseB);
  const y = betweenY(a, poseA, b, poseB);
  const distance = Math.sqrt(x * x + y * y);
  out.depth = a.radius + b.radius - distance;
  out.x = distance > 1e-140 ? x / distance : 1;
  out.y = distance > 1e-140 ? y / distance : 0;
  return outcomeOf(out.depth, error);
}

/** The way from a pose to the centre of a circle. */
function toCircleX(pose: Proxy, circle: Shape, circlePose: Proxy): number {
  return circlePose.x - pose.x + (circlePose.cos * circle.centerX - circlePose.sin * circle.centerY);
}

function toCircleY(pose: Proxy, circle: Shape, circlePose: Proxy): number {
  return circlePose.y - pose.y + (circlePose.sin * circle.centerX + circlePose.cos * circle.centerY);
}

/** The bit of the face that the centre of a circle is farthest above, or 0 if that shows a gap. */
function nearestFace(own: Shape, pose: Proxy, circle: Shape, circlePose: Proxy, error: number): i32 {
  const { count } = own;
  const edges = edgesOf(own);
  const offsetX = toCircleX(pose, circle, circlePose);
  const offsetY = toCircleY(pose, circle, circlePose);
  const x = pose.cos * offsetX + pose.sin * offsetY;
  const y = pose.cos * offsetY - pose.sin * offsetX;
  let face = 0;
  let distance: number = -Infinity;
  let i = 0;
  do {
    const height = edges[i].normalX * x + edges[i].normalY * y - edges[i].offset;
    face ^= (face ^ i) & -bit(height > distance);
    distance = max(distance, height);
  } while (++i < count);
  return bit(distance - (own.radius + circle.radius) <= error) << face;
}

/** The normal points at the circle, times `sign`. Face or corner is a toss-up, so weights choose between them. */
function collideWithCircle(
  own: Shape,
  pose: Proxy,
  circle: Shape,
  circlePose: Proxy,
  face: i32,
  sign: number,
  error: number,
  out: Hit,
): i32 {
  const { count } = own;
  const edges = edgesOf(own);
  const offsetX = toCircleX(pose, circle, circlePose);
  const offsetY = toCircleY(pose, circle, circlePose);
  const x = pose.cos * offsetX + pose.sin * offsetY;
  const y = pose.cos * offsetY - pose.sin * offsetX;
  const next = (face + 1) & -bit(face + 1 < count);
  const previous = face - 1 + (count & -bit(face === 0));
  const { normalX, normalY, offset } = edges[face];
  const height = normalX * x + normalY * y - offset;
  const isBefore = bit((x - edges[face].x) * -normalY + (y - edges[face].y) * normalX < 0);
  const isAfter = bit((x - edges[next].x) * -normalY + (y - edges[next].y) * normalX > 0);
  const corner = edges[face ^ ((face ^ next) & -isAfter)];
  const neighbor = edges[previous ^ ((previous ^ next) & -isAfter)];
  const awayX = x - corner.x;
  const awayY = y - corner.y;
  const isCorner = bit(height > 0) & (isBefore | isAfter);
  // The corner is nearest only if the centre is also past the end of the face on its other side.
  const isPast = bit((1 - 2 * isAfter) * (awayX * -neighbor.normalY + awayY * neighbor.normalX) > 0);
  if (Math.abs(height) <= error || isCorner > isPast) return UNDECIDED;
  const length = Math.sqrt(awayX * awayX + awayY * awayY);
  const isFace = 1 - isCorner;
  const outwardX = isCorner * (awayX / length) + isFace * normalX;
  const outwardY = isCorner * (awayY / length) + isFace * normalY;
  out.depth = own.radius + circle.radius - (isCorner * length + isFace * height);
  out.x = sign * (pose.cos * outwardX - pose.sin * outwardY);
  out.y = sign * (pose.sin * outwardX + pose.cos * outwardY);
  return outcomeOf(out.depth, error);
}

/** The separating axis test on two polygons or segments. */
function collidePolygons(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  const ofB = local<Hit>();
  findShallowestFace(a, poseA, b, poseB, 0, a.count, out);
  findShallowestFace(b, poseB, a, poseA, 0, b.count, ofB);
  // Either is the better half the time, so weights of 0 and 1 choose in place of a branch.
  const isB: number = bit(ofB.depth < out.depth);
  out.depth = min(out.depth, ofB.depth);
  out.x = (1 - isB) * out.x - isB * ofB.x;
  out.y = (1 - isB) * out.y - isB * ofB.y;
  return outcomeOf(out.depth, error);
}

/** The test on one face, counted as `screenFaces` does. The shapes are swapped by a mask, in place of a branch. @inline */
function collideOnFace(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, face: i32, error: number, out: Hit): i32 {
  const isB = face >> 3;
  const shapes = (addressOf(a) ^ addressOf(b)) & -isB;
  const poses = (addressOf(poseA) ^ addressOf(poseB)) & -isB;
  const own = at<Shape>(addressOf(a) ^ shapes);
  const other = at<Shape>(addressOf(b) ^ shapes);
  const pose = at<Proxy>(addressOf(poseA) ^ poses);
  findShallowestFace(own, pose, other, at<Proxy>(addressOf(poseB) ^ poses), face & 7, (face & 7) + 1, out);
  const sign = 1 - 2 * isB;
  out.x *= sign;
  out.y *= sign;
  return outcomeOf(out.depth, error);
}

/** Writes the least depth of `other` behind some faces of `own`, and that face's normal. @inline */
function findShallowestFace(
  own: Shape,
  pose: Proxy,
  other: Shape,
  otherPose: Proxy,
  from: i32,
  to: i32,
  out: Hit,
): void {
  // In the other's frame: the way from our origin to its own, and the rotation that takes our normals there.
  const x = otherPose.cos * (otherPose.x - pose.x) + otherPose.sin * (otherPose.y - pose.y);
  const y = otherPose.cos * (otherPose.y - pose.y) - otherPose.sin * (otherPose.x - pose.x);
  const cos = pose.cos * otherPose.cos + pose.sin * otherPose.sin;
  const sin = pose.cos * otherPose.sin - pose.sin * otherPose.cos;
  const phase = pose.phase - otherPose.phase + HALF_TURN;
  const edges = edgesOf(own);
  const otherEdges = edgesOf(other);
  const buckets = bucketsOf(other);
  const { shift } = other;
  let best = 0;
  let least: number = Infinity;
  let i = from;
  do {
    const face = edges[i];
    const normalX = cos * face.normalX + sin * face.normalY;
    const normalY = cos * face.normalY - sin * face.normalX;
    const edge = otherEdges[buckets[((face.phase + phase) & PHASE_MASK) >> shift]];
    const middle = (edge.middleX + x) * normalX + (edge.middleY + y) * normalY;
    const depth = face.offset - middle + Math.abs(edge.halfX * normalX + edge.halfY * normalY);
    best ^= (best ^ i) & -bit(depth < least);
    least = min(least, depth);
  } while (++i < to);
  out.depth = least;
  out.x = pose.cos * edges[best].normalX - pose.sin * edges[best].normalY;
  out.y = pose.sin * edges[best].normalX + pose.cos * edges[best].normalY;
}

function cornerX(shape: Shape, pose: Proxy, index: i32): number {
  return pose.cos * edgesOf(shape)[index].x - pose.sin * edgesOf(shape)[index].y + pose.x;
}

function cornerY(shape: Shape, pose: Proxy, index: i32): number {
  return pose.sin * edgesOf(shape)[index].x + pose.cos * edgesOf(shape)[index].y + pose.y;
}

/** Their sides are the very numbers that `vertices()` reports, so the sign of this depth is exact. */
function collideAlignedBoxes(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, out: Hit): i32 {
  const ax0 = cornerX(a, poseA, 0);
  const ay0 = cornerY(a, poseA, 0);
  const ax1 = cornerX(a, poseA, 2);
  const ay1 = cornerY(a, poseA, 2);
  const bx0 = cornerX(b, poseB, 0);
  const by0 = cornerY(b, poseB, 0);
  const bx1 = cornerX(b, poseB, 2);
  const by1 = cornerY(b, poseB, 2);
  const right = max(ax0, ax1) - min(bx0, bx1);
  const left = max(bx0, bx1) - min(ax0, ax1);
  const up = max(ay0, ay1) - min(by0, by1);
  const down = max(by0, by1) - min(ay0, ay1);
  const isY = bit(min(up, down) < min(right, left));
  out.depth = min(min(right, left), min(up, down));
  out.x = (1 - isY) * (1 - 2 * bit(left < right));
  out.y = isY * (1 - 2 * bit(down < up));
  return MEETING * bit(out.depth >= 0);
}

function collideBoxes(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  const { cos: cosA, sin: sinA } = poseA;
  const { cos: cosB, sin: sinB } = poseB;
  const x = betweenX(a, poseA, b, poseB);
  const y = betweenY(a, poseA, b, poseB);
  const cos = Math.abs(cosA * cosB + sinA * sinB);
  const sin = Math.abs(cosA * sinB - sinA * cosB);
  const widthA = a.halfWidth + cos * b.halfWidth + sin * b.halfHeight - Math.abs(cosA * x + sinA * y);
  const heightA = a.halfHeight + sin * b.halfWidth + cos * b.halfHeight - Math.abs(cosA * y - sinA * x);
  const widthB = b.halfWidth + cos * a.halfWidth + sin * a.halfHeight - Math.abs(cosB * x + sinB * y);
  const heightB = b.halfHeight + sin * a.halfWidth + cos * a.halfHeight - Math.abs(cosB * y - sinB * x);
  const depth = min(min(widthA, heightA), min(widthB, heightB));
  const axisX = depth === widthA ? cosA : depth === heightA ? -sinA : depth === widthB ? cosB : -sinB;
  const axisY = depth === widthA ? sinA : depth === heightA ? cosA : depth === widthB ? sinB : cosB;
  const sign: number = 1 - 2 * bit(axisX * x + axisY * y < 0);
  out.depth = depth;
  out.x = sign * axisX;
  out.y = sign * axisY;
  return outcomeOf(depth, error);
}
