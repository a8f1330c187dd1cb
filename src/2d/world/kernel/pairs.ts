// The common pairs of src/2d/convex, on flat memory. The arithmetic is the same, so a hit is what `penetration` gives.
// Loops test at their end: from a loop that may not run, V8 does not hoist what is constant, and even sinks it there.
import { bit, type i32, local, max, min } from '../../../wide/kernel/dialect.js';
import { APART, type Hit, MEETING, outcomeOf, UNDECIDED } from '../../../world/kernel/hit.js';
import { bucketsOf, edgesOf, type Proxy, type Shape } from './shapes.js';

export type { Proxy, Shape };

/** A kind is the two numbers of corners, which set the test and the lengths of its loops. This one is for pairs that are apart. */
export const KINDS = 256;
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

export function kindOf(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): i32 {
  const x = betweenX(a, poseA, b, poseB);
  const y = betweenY(a, poseA, b, poseB);
  const reach = a.outerRadius + b.outerRadius + errorOf(a, poseA, b, poseB);
  const kind = (a.count << 4) | b.count;
  return kind + ((KINDS - kind) & -bit(x * x + y * y > reach * reach));
}

export function collidePair(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, out: Hit): i32 {
  if (a.count === 0 || b.count === 0) return UNDECIDED;
  const error = errorOf(a, poseA, b, poseB);
  if (a.count === 1 && b.count === 1) return collideCircles(a, poseA, b, poseB, error, out);
  if (a.count === 1) return collideWithCircle(b, poseB, a, poseA, -1, error, out);
  if (b.count === 1) return collideWithCircle(a, poseA, b, poseB, 1, error, out);
  if (a.isBox && b.isBox) {
    const isAligned = poseA.cos * poseA.sin === 0 && poseB.cos * poseB.sin === 0;
    return isAligned ? collideAlignedBoxes(a, poseA, b, poseB, out) : collideBoxes(a, poseA, b, poseB, error, out);
  }
  if (a.shift === 0 || b.shift === 0 || a.radius + b.radius > 0) return UNDECIDED;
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

/** The normal points at the circle, times `sign`. */
function collideWithCircle(
  own: Shape,
  pose: Proxy,
  circle: Shape,
  circlePose: Proxy,
  sign: number,
  error: number,
  out: Hit,
): i32 {
  const { count } = own;
  const edges = edgesOf(own);
  const offsetX = circlePose.x - pose.x + (circlePose.cos * circle.centerX - circlePose.sin * circle.centerY);
  const offsetY = circlePose.y - pose.y + (circlePose.sin * circle.centerX + circlePose.cos * circle.centerY);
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
  const radii = own.radius + circle.radius;
  if (distance - radii > error) return APART;
  if (Math.abs(distance) <= error) return UNDECIDED;
  const edge = edges[face];
  const next = edges[(face + 1) & -bit(face + 1 < count)];
  let normalX = edge.normalX;
  let normalY = edge.normalY;
  const isBefore = bit((x - edge.x) * -normalY + (y - edge.y) * normalX < 0);
  const isAfter = bit((x - next.x) * -normalY + (y - next.y) * normalX > 0);
  if ((bit(distance > 0) & (isBefore | isAfter)) !== 0) {
    // The corner is nearest only if the centre is also past the end of the face on its other side.
    const corner = isAfter === 0 ? edge : next;
    const neighbor = isAfter === 0 ? edges[face - 1 + (count & -bit(face === 0))] : next;
    const awayX = x - corner.x;
    const awayY = y - corner.y;
    const along = awayX * -neighbor.normalY + awayY * neighbor.normalX;
    if (!(isAfter === 0 ? along > 0 : along < 0)) return UNDECIDED;
    distance = Math.sqrt(awayX * awayX + awayY * awayY);
    normalX = awayX / distance;
    normalY = awayY / distance;
  }
  out.depth = radii - distance;
  out.x = sign * (pose.cos * normalX - pose.sin * normalY);
  out.y = sign * (pose.sin * normalX + pose.cos * normalY);
  return outcomeOf(out.depth, error);
}

/** The separating axis test on two polygons or segments. */
function collidePolygons(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  const ofB = local<Hit>();
  findShallowestFace(a, poseA, b, poseB, out);
  findShallowestFace(b, poseB, a, poseA, ofB);
  // Either is the better half the time, so weights of 0 and 1 choose in place of a branch.
  const isB: number = bit(ofB.depth < out.depth);
  out.depth = min(out.depth, ofB.depth);
  out.x = (1 - isB) * out.x - isB * ofB.x;
  out.y = (1 - isB) * out.y - isB * ofB.y;
  return outcomeOf(out.depth, error);
}

/** Writes the least depth of `other` behind a face of `own`, and that face's normal. */
function findShallowestFace(own: Shape, pose: Proxy, other: Shape, otherPose: Proxy, out: Hit): void {
  // In the other's frame: the way from our origin to its own, and the rotation that takes our normals there.
  const x = otherPose.cos * (otherPose.x - pose.x) + otherPose.sin * (otherPose.y - pose.y);
  const y = otherPose.cos * (otherPose.y - pose.y) - otherPose.sin * (otherPose.x - pose.x);
  const cos = pose.cos * otherPose.cos + pose.sin * otherPose.sin;
  const sin = pose.cos * otherPose.sin - pose.sin * otherPose.cos;
  const phase = pose.phase - otherPose.phase + HALF_TURN;
  const edges = edgesOf(own);
  const otherEdges = edgesOf(other);
  const buckets = bucketsOf(other);
  const { count } = own;
  const { shift } = other;
  let best = 0;
  let least: number = Infinity;
  let i = 0;
  do {
    const face = edges[i];
    const normalX = cos * face.normalX + sin * face.normalY;
    const normalY = cos * face.normalY - sin * face.normalX;
    const edge = otherEdges[buckets[((face.phase + phase) & PHASE_MASK) >> shift]];
    const middle = (edge.middleX + x) * normalX + (edge.middleY + y) * normalY;
    const depth = face.offset - middle + Math.abs(edge.halfX * normalX + edge.halfY * normalY);
    best ^= (best ^ i) & -bit(depth < least);
    least = min(least, depth);
  } while (++i < count);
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
