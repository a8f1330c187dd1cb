// The spheres and boxes of src/3d/convex, on flat memory. The arithmetic is the same, so a hit is what `penetration`
// gives. Any other shape is taken as its bounding box, which can only show that a pair is apart.
import { bit, type i32, local, max, min, type Run, type Struct } from '../../../wide/kernel/dialect.js';
import { APART, type Hit, outcomeOf, UNDECIDED } from '../../../world/kernel/hit.js';

/** A collider's pose. ../pose-table.ts writes this layout. */
export interface Proxy extends Struct {
  /** Where its shape is in their table, plus its kind in the low four bits; or 0 before that has been needed. */
  shape: i32;
  alignment: i32;
  x: number;
  y: number;
  z: number;
  /** The rotation, row by row. */
  matrix: Run<number, 9>;
  quaternion: Run<number, 4>;
}

export interface Shape extends Struct {
  isSphere: boolean;
  isBox: boolean;
  centerX: number;
  centerY: number;
  centerZ: number;
  outerRadius: number;
  reach: number;
  radius: number;
  half: Run<number, 3>;
}

/** Box `b` in the frame of box `a`. */
interface Relative extends Struct {
  matrix: Run<number, 9>;
  center: Run<number, 3>;
  /** The overlap on the axis of each pair of edges. */
  overlaps: Run<number, 9>;
}

const relative = local<Relative>();

export function writeShape(
  shape: Shape,
  isSphere: boolean,
  isBox: boolean,
  centerX: number,
  centerY: number,
  centerZ: number,
  outerRadius: number,
  reach: number,
  radius: number,
  halfWidth: number,
  halfHeight: number,
  halfDepth: number,
): void {
  shape.isSphere = isSphere;
  shape.isBox = isBox;
  shape.centerX = centerX;
  shape.centerY = centerY;
  shape.centerZ = centerZ;
  shape.outerRadius = outerRadius;
  shape.reach = reach;
  shape.radius = radius;
  shape.half[0] = halfWidth;
  shape.half[1] = halfHeight;
  shape.half[2] = halfDepth;
}

/** Twice the bound of `setError`, so that whatever is near a threshold there is left to the host. */
function errorOf(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): number {
  const distanceA = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseA.z);
  const distanceB = Math.abs(poseB.x) + Math.abs(poseB.y) + Math.abs(poseB.z);
  return 1.14e-13 * (a.reach + b.reach) + 3.6e-15 * (distanceA + distanceB) + 2e-70;
}

function rowDot(matrix: Run<number>, row: i32, x: number, y: number, z: number): number {
  return matrix[3 * row] * x + matrix[3 * row + 1] * y + matrix[3 * row + 2] * z;
}

function columnDot(matrix: Run<number>, column: i32, x: number, y: number, z: number): number {
  return matrix[column] * x + matrix[column + 3] * y + matrix[column + 6] * z;
}

function centerAlong(shape: Shape, pose: Proxy, axis: i32): number {
  return rowDot(pose.matrix, axis, shape.centerX, shape.centerY, shape.centerZ);
}

/** Writes the way from the centre of `a` to that of `b` in the place of the normal. */
function joinCenters(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, out: Hit): void {
  out.x = poseB.x - poseA.x - centerAlong(a, poseA, 0) + centerAlong(b, poseB, 0);
  out.y = poseB.y - poseA.y - centerAlong(a, poseA, 1) + centerAlong(b, poseB, 1);
  out.z = poseB.z - poseA.z - centerAlong(a, poseA, 2) + centerAlong(b, poseB, 2);
}

function setNormal(pose: Proxy, x: number, y: number, z: number, out: Hit): void {
  out.x = rowDot(pose.matrix, 0, x, y, z);
  out.y = rowDot(pose.matrix, 1, x, y, z);
  out.z = rowDot(pose.matrix, 2, x, y, z);
}

/** As `writeAabb` in src/3d. */
export function writeAabb(shape: Shape, pose: Proxy, out: Run<number>): void {
  const x = centerAlong(shape, pose, 0) + pose.x;
  const y = centerAlong(shape, pose, 1) + pose.y;
  const z = centerAlong(shape, pose, 2) + pose.z;
  const error = 7.2e-15 * (shape.reach + Math.abs(x) + Math.abs(y) + Math.abs(z)) + 1e-140;
  writeSides(shape, pose.matrix, 0, x, error, out);
  writeSides(shape, pose.matrix, 1, y, error, out);
  writeSides(shape, pose.matrix, 2, z, error, out);
}

function writeSides(
  shape: Shape,
  matrix: Run<number>,
  axis: i32,
  center: number,
  error: number,
  out: Run<number>,
): void {
  const row = 3 * axis;
  const turned = rowDot(shape.half, 0, Math.abs(matrix[row]), Math.abs(matrix[row + 1]), Math.abs(matrix[row + 2]));
  const half = min(turned, shape.outerRadius) + error;
  out[axis] = center - half;
  out[axis + 3] = center + half;
}

function signOf(value: number): number {
  return 1 - 2 * bit(value < 0);
}

/** Whether the bounding spheres meet. @inline */
export function screenPair(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): i32 {
  const way = local<Hit>();
  joinCenters(a, poseA, b, poseB, way);
  const reach = a.outerRadius + b.outerRadius + errorOf(a, poseA, b, poseB);
  return bit(way.x * way.x + way.y * way.y + way.z * way.z <= reach * reach);
}

export function collidePair(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, _hint: i32, out: Hit): i32 {
  const error = errorOf(a, poseA, b, poseB);
  if (a.isSphere && b.isSphere) return collideSpheres(a, poseA, b, poseB, error, out);
  let outcome: i32;
  if (a.isSphere) outcome = collideWithSphere(b, poseB, a, poseA, -1, error, out);
  else if (b.isSphere) outcome = collideWithSphere(a, poseA, b, poseB, 1, error, out);
  else outcome = collideBoxes(a, poseA, b, poseB, error, out);
  // Boxes that share a world axis have an exact test of their own.
  const isAligned = a.isBox && b.isBox && (poseA.alignment & poseB.alignment) !== 0;
  const isWhole = (a.isSphere || a.isBox) && (b.isSphere || b.isBox);
  return isWhole && !isAligned ? outcome : UNDECIDED * bit(outcome !== APART);
}

function collideSpheres(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  joinCenters(a, poseA, b, poseB, out);
  const { x, y, z } = out;
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (distance <= error) return UNDECIDED;
  out.depth = a.radius + b.radius - distance;
  out.x = x / distance;
  out.y = y / distance;
  out.z = z / distance;
  return outcomeOf(out.depth, error);
}

/** The normal points at the sphere, times `sign`. */
function collideWithSphere(
  box: Shape,
  pose: Proxy,
  sphere: Shape,
  spherePose: Proxy,
  sign: number,
  error: number,
  out: Hit,
): i32 {
  joinCenters(box, pose, sphere, spherePose, out);
  const x = columnDot(pose.matrix, 0, out.x, out.y, out.z);
  const y = columnDot(pose.matrix, 1, out.x, out.y, out.z);
  const z = columnDot(pose.matrix, 2, out.x, out.y, out.z);
  const pastX = Math.abs(x) - box.half[0];
  const pastY = Math.abs(y) - box.half[1];
  const pastZ = Math.abs(z) - box.half[2];
  const past = max(max(pastX, pastY), pastZ);
  if (Math.abs(past) <= error) return UNDECIDED;
  let normalX = max(pastX, 0);
  let normalY = max(pastY, 0);
  let normalZ = max(pastZ, 0);
  if (past > 0) {
    const distance = Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
    out.depth = sphere.radius - distance;
    normalX = normalX / distance;
    normalY = normalY / distance;
    normalZ = normalZ / distance;
  } else {
    out.depth = sphere.radius - past;
    normalX = bit(past === pastX);
    normalY = bit(past !== pastX) & bit(past === pastY);
    normalZ = 1 - normalX - normalY;
  }
  setNormal(pose, sign * signOf(x) * normalX, sign * signOf(y) * normalY, sign * signOf(z) * normalZ, out);
  return outcomeOf(out.depth, error);
}

function loadRelative(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy): void {
  const { matrix, center } = relative;
  const frame = poseA.matrix;
  const other = poseB.matrix;
  const way = local<Hit>();
  joinCenters(a, poseA, b, poseB, way);
  for (let i = 0; i < 3; i++) {
    const x = frame[i];
    const y = frame[i + 3];
    const z = frame[i + 6];
    matrix[3 * i] = columnDot(other, 0, x, y, z);
    matrix[3 * i + 1] = columnDot(other, 1, x, y, z);
    matrix[3 * i + 2] = columnDot(other, 2, x, y, z);
    center[i] = x * way.x + y * way.y + z * way.z;
  }
}

/** The separating axis test: three faces each, and nine pairs of edges. */
function collideBoxes(a: Shape, poseA: Proxy, b: Shape, poseB: Proxy, error: number, out: Hit): i32 {
  const { matrix, center, overlaps } = relative;
  loadRelative(a, poseA, b, poseB);
  let faceDepth: number = Infinity;
  let face = 0;
  for (let i = 0; i < 3; i++) {
    const reach = rowDot(b.half, 0, Math.abs(matrix[3 * i]), Math.abs(matrix[3 * i + 1]), Math.abs(matrix[3 * i + 2]));
    const overlap = a.half[i] + reach - Math.abs(center[i]);
    face ^= (face ^ i) & -bit(overlap < faceDepth);
    faceDepth = min(faceDepth, overlap);
  }
  for (let j = 0; j < 3; j++) {
    const reach = rowDot(a.half, 0, Math.abs(matrix[j]), Math.abs(matrix[j + 3]), Math.abs(matrix[j + 6]));
    const overlap = b.half[j] + reach - Math.abs(columnDot(matrix, j, center[0], center[1], center[2]));
    face ^= (face ^ (j + 3)) & -bit(overlap < faceDepth);
    faceDepth = min(faceDepth, overlap);
  }
  if (faceDepth < -error) return APART;
  testEdge(a, b, 0, 1, 2);
  testEdge(a, b, 1, 2, 0);
  testEdge(a, b, 2, 0, 1);
  let edgeDepth: number = Infinity;
  let edges = 0;
  for (let pair = 0; pair < 9; pair++) {
    // Parallel edges have no axis, and give NaN or an infinity.
    const overlap = overlaps[pair] > -Infinity ? overlaps[pair] : Infinity;
    edges ^= (edges ^ pair) & -bit(overlap < edgeDepth);
    edgeDepth = min(edgeDepth, overlap);
  }
  out.depth = min(faceDepth, edgeDepth);
  if (out.depth < -error) return APART;
  // Where a pair of edges beats a face only by rounding, the host keeps the face.
  if (edgeDepth < faceDepth - error) setEdgeNormal(poseA, edges, out);
  else if (edgeDepth < faceDepth) return UNDECIDED;
  else {
    const axis = face < 3 ? face : face - 3;
    const sign = signOf(face < 3 ? center[axis] : columnDot(matrix, axis, center[0], center[1], center[2]));
    const frame = face < 3 ? poseA.matrix : poseB.matrix;
    out.x = sign * frame[axis];
    out.y = sign * frame[axis + 3];
    out.z = sign * frame[axis + 6];
  }
  return outcomeOf(out.depth, error);
}

/** Edge i of `a` crossed with edge j of `b` is (-vj, uj) along u and v, the other two axes of `a`. */
function testEdge(a: Shape, b: Shape, i: i32, u: i32, v: i32): void {
  const { matrix, center, overlaps } = relative;
  const u0 = matrix[3 * u];
  const u1 = matrix[3 * u + 1];
  const u2 = matrix[3 * u + 2];
  const v0 = matrix[3 * v];
  const v1 = matrix[3 * v + 1];
  const v2 = matrix[3 * v + 2];
  const cross01 = Math.abs(u0 * v1 - v0 * u1);
  const cross12 = Math.abs(u1 * v2 - v1 * u2);
  const cross20 = Math.abs(u2 * v0 - v2 * u0);
  const reach0 = a.half[u] * Math.abs(v0) + a.half[v] * Math.abs(u0) + (b.half[1] * cross01 + b.half[2] * cross20);
  const reach1 = a.half[u] * Math.abs(v1) + a.half[v] * Math.abs(u1) + (b.half[2] * cross12 + b.half[0] * cross01);
  const reach2 = a.half[u] * Math.abs(v2) + a.half[v] * Math.abs(u2) + (b.half[0] * cross20 + b.half[1] * cross12);
  overlaps[3 * i] = (reach0 - Math.abs(u0 * center[v] - v0 * center[u])) / Math.sqrt(v0 * v0 + u0 * u0);
  overlaps[3 * i + 1] = (reach1 - Math.abs(u1 * center[v] - v1 * center[u])) / Math.sqrt(v1 * v1 + u1 * u1);
  overlaps[3 * i + 2] = (reach2 - Math.abs(u2 * center[v] - v2 * center[u])) / Math.sqrt(v2 * v2 + u2 * u2);
}

function setEdgeNormal(poseA: Proxy, pair: i32, out: Hit): void {
  const { matrix, center } = relative;
  const j = pair % 3;
  const x: number = pair < 3 ? 0 : pair < 6 ? matrix[6 + j] : -matrix[3 + j];
  const y: number = pair < 3 ? -matrix[6 + j] : pair < 6 ? 0 : matrix[j];
  const z: number = pair < 3 ? matrix[3 + j] : pair < 6 ? -matrix[j] : 0;
  const scale = signOf(x * center[0] + y * center[1] + z * center[2]) / Math.sqrt(x * x + y * y + z * z);
  setNormal(poseA, x * scale, y * scale, z * scale, out);
}
