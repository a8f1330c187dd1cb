// Manifolds of small polytopes, capsules and spheres that are apart or only just overlap. That is nearly every contact.
import type { Manifold, Piece, Pose } from '../../dynamics/kernel/records.js';
import { nearestGap } from '../../dynamics/kernel/manifolds.js';
import { relativePose } from '../../dynamics/kernel/poses.js';
import { assign, type i32, local, max, round } from '../../wide/kernel/dialect.js';
import { add, cross, dot, rotate, scale, unrotate, type Vector } from './algebra.js';
import { clipFeature, keepWithin, reduceFeature } from './clip.js';
import { type Feature, findFeature, hasFaces } from './faces.js';
import {
  type CorePair,
  cornerOfA,
  cornerOfB,
  findNearest,
  OUT_OF_REACH,
  OVERLAPPING,
  packSimplex,
  type Simplex,
  WITHIN_REACH,
} from './gjk.js';

/** The id of a point that no pair of features makes. */
const LONE = 0x200000;
/** A face that turns farther than this cosine from the normal is too steep to measure heights on. */
const LEAST_COSINE = 0.3;
/** Segments within this sine of each other touch at two points. */
const PARALLEL_SINE = 0.05;
/** A body that overlaps is shrunk to this share of its size, which keeps its faces' normals and its edges' directions. */
const SLIGHTLY_SHRUNK = 0.993;
const SHRUNK = 0.96;
/** Shrinking favours the axes on which a body is long. Past this many tolerances of depth, that would show. */
const DEEPEST = 40;
/** Marks a packed simplex as that of a shrunk body. */
const WAS_SHRUNK = 1 << 30;

/**
 * Returns `WITHIN_REACH` with the manifold in `out`, `OUT_OF_REACH`, or `OVERLAPPING` if the pair needs the general narrow
 * phase. Of pieces without faces it can only tell that they are out of reach.
 */
export function collideCores(
  a: Piece,
  poseA: Pose,
  b: Piece,
  poseB: Pose,
  reach: number,
  slop: number,
  out: Manifold,
): i32 {
  const pair = local<CorePair>();
  const simplex = local<Simplex>();
  const contact = local<Feature>();
  const coreReach = reach + a.radius + b.radius;
  const tolerance = 0.25 * slop;
  const start = out.simplex;
  const wasShrunk = (start & WAS_SHRUNK) !== 0;
  pair.a = a;
  pair.b = b;
  relativePose(pair.pose, poseA, poseB);
  out.simplex = 0;
  // A body that rests is likely to overlap again.
  if (!wasShrunk || !findShrunkPoints(contact, simplex, pair, start, coreReach, tolerance)) {
    pair.size = 1;
    const found = findNearest(simplex, pair, start, tolerance, coreReach);
    if (found === OUT_OF_REACH) {
      rotate(out.normal, poseA.rotation, simplex.axis);
      out.clearance = simplex.clearance - a.radius - b.radius;
      return OUT_OF_REACH;
    }
    if (!hasFaces(a) || !hasFaces(b)) return OVERLAPPING;
    const hasPoints =
      found === WITHIN_REACH
        ? findPoints(contact, pair, simplex, coreReach, tolerance)
        : !wasShrunk && findShrunkPoints(contact, simplex, pair, packSimplex(simplex), coreReach, tolerance);
    if (!hasPoints) return OVERLAPPING;
  }
  writeManifold(out, contact, a, poseA, b, poseB);
  out.simplex =
    packSimplex(simplex) | (pair.size < 1 && nearestGap(out) + a.radius + b.radius < tolerance ? WAS_SHRUNK : 0);
  return out.count > 0 ? WITHIN_REACH : OUT_OF_REACH;
}

function findShrunkPoints(
  out: Feature,
  simplex: Simplex,
  pair: CorePair,
  start: i32,
  reach: number,
  tolerance: number,
): boolean {
  if (pair.b.count < 4) return false;
  // The less it is shrunk, the less often its nearest point moves past a rim.
  pair.size = SLIGHTLY_SHRUNK;
  let found = findNearest(simplex, pair, start, 0.01 * tolerance, reach + pair.b.lever);
  if (found === OVERLAPPING) {
    pair.size = SHRUNK;
    found = findNearest(simplex, pair, start, 0.01 * tolerance, reach + pair.b.lever);
  }
  return found === WITHIN_REACH && findPoints(out, pair, simplex, reach, tolerance);
}

/** Sets `out` to the normal and the points on the core of `b`. False if the simplex does not give the true normal. */
function findPoints(out: Feature, pair: CorePair, simplex: Simplex, reach: number, tolerance: number): boolean {
  const { a, b } = pair;
  const normal = local<Vector>();
  const isShrunk = pair.size < 1;
  let gap = Math.sqrt(simplex.squaredDistance);
  scale(normal, simplex.nearest.offset, 1 / gap);
  out.count = 0;
  if (a.count > 1 && b.count > 1) {
    const faceA = local<Feature>();
    const id = round(simplex.corners[0].id);
    findFeature(faceA, a, cornerOfA(id), normal);
    findFeatureOfB(out, pair, cornerOfB(id), normal);
    gap = -out.extent - faceA.extent;
    const cosine = max(dot(faceA.normal, normal), -dot(out.normal, normal));
    // Past a rim, a shrunk body has a normal that is no axis of the separating axis theorem.
    if (isShrunk && simplex.count < 3 && cosine < 1 - 1e-12) return false;
    if (gap < -DEEPEST * tolerance) return false;
    if (cosine < LEAST_COSINE && faceA.count + out.count > 4) return false;
    clipFacing(out, faceA, normal, tolerance);
  }
  if (keepWithin(out, gap, reach) > gap + tolerance) {
    if (isShrunk) return false;
    const point = out.points[out.count];
    add(point.position, simplex.nearest.onA, simplex.nearest.offset, 1);
    point.gap = gap;
    point.id = LONE;
    out.count++;
  }
  reduceFeature(out, normal, tolerance);
  assign(out.normal, normal);
  return true;
}

/** The feature of `b` that faces against the normal, in the frame of `a`. */
function findFeatureOfB(out: Feature, pair: CorePair, corner: i32, normal: Vector): void {
  const { position, rotation } = pair.pose;
  const vector = local<Vector>();
  scale(vector, normal, -1);
  unrotate(vector, rotation, vector);
  findFeature(out, pair.b, corner, vector);
  out.extent -= dot(position, normal);
  rotate(out.normal, rotation, out.normal);
  for (let i = 0; i < out.count; i++) {
    rotate(vector, rotation, out.points[i].position);
    add(out.points[i].position, vector, position, 1);
  }
}

function areParallel(a: Feature, b: Feature): boolean {
  const alongA = local<Vector>();
  const alongB = local<Vector>();
  add(alongA, a.points[1].position, a.points[0].position, -1);
  add(alongB, b.points[1].position, b.points[0].position, -1);
  const most = PARALLEL_SINE * PARALLEL_SINE * dot(alongA, alongA) * dot(alongB, alongB);
  cross(alongA, alongA, alongB);
  return dot(alongA, alongA) < most;
}

/** Leaves in `faceB` the points where the two face each other. */
function clipFacing(faceB: Feature, faceA: Feature, normal: Vector, tolerance: number): void {
  if (faceA.count + faceB.count === 4 && !areParallel(faceA, faceB)) faceB.count = 0;
  else if (faceB.count === 2 || dot(faceA.normal, normal) > max(-dot(faceB.normal, normal) - 0.01, LEAST_COSINE)) {
    clipFeature(faceB, faceA, normal, tolerance);
  } else {
    const back = local<Vector>();
    scale(back, normal, -1);
    clipFeature(faceA, faceB, back, tolerance);
    faceB.count = faceA.count;
    for (let i = 0; i < faceA.count; i++) {
      const point = faceB.points[i];
      point.gap = faceA.points[i].gap;
      point.id = ~faceA.points[i].id;
      add(point.position, faceA.points[i].position, normal, point.gap);
    }
  }
}

function writeManifold(out: Manifold, contact: Feature, a: Piece, poseA: Pose, b: Piece, poseB: Pose): void {
  const normal = local<Vector>();
  const arm = local<Vector>();
  const apart = local<Vector>();
  add(apart, poseB.position, poseA.position, -1);
  rotate(normal, poseA.rotation, contact.normal);
  assign(out.normal, normal);
  out.count = contact.count;
  for (let i = 0; i < contact.count; i++) {
    const { position, gap, id } = contact.points[i];
    const point = out.points[i];
    rotate(arm, poseA.rotation, position);
    add(point.armA, arm, normal, a.radius - gap);
    add(arm, arm, apart, -1);
    add(point.armB, arm, normal, -b.radius);
    point.gap = gap - a.radius - b.radius;
    point.id = id;
  }
}
