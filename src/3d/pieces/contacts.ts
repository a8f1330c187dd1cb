// Contacts with a shape in pieces. A pair's own normal may belong to a cut or an inner edge, which would trip a crate.
// So normals are taken where the whole shapes have been pushed just apart, and a piece that lies behind the plane of a
// nearer contact gives none of its own.
import { clipAlongPush } from '../narrow/contacts.js';
import { measureAlong, measureSeparation } from '../narrow/convex-pair.js';
import { type Manifolds, mixId } from '../narrow/manifolds.js';
import { push, setTolerance } from '../narrow/push.js';
import { findWitnesses, witnessA } from '../narrow/witness.js';
import { Pose } from '../pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy, dot, load, Scratch } from '../vector.js';
import { PieceAt } from './faces.js';
import { inside, isInside } from './inside.js';
import { penetrate } from './penetrate.js';
import { PieceWalk } from './walk.js';

/** Shapes that meet are parted by this share of the smaller's radius, so that every pair has one nearest direction. */
const LIFT = 1e-6;
/** Normals whose cosine is above this are those of one plane. */
const SAME_NORMAL = 1 - 1e-10;

/** A pair of pieces within the margin; and, with the shapes parted, its normal and its depth along that. */
class Candidate extends Scratch {
  a = 0;
  b = 0;
  depth = NaN;
  isPlane = false;
}

const walk = /* @__PURE__ */ new PieceWalk();
const first = /* @__PURE__ */ new PieceAt(1);
const second = /* @__PURE__ */ new PieceAt(-1);
const parted = /* @__PURE__ */ new Pose();
const whole = /* @__PURE__ */ new Candidate();
const candidates: Candidate[] = [];
const planes: Candidate[] = [];
const state = /* @__PURE__ */ new (class {
  count = 0;
  planeCount = 0;
  /** A piece that stands no more than this above a plane is level with it. */
  level = NaN;
})();

function loadPair({ a, b }: Candidate): void {
  first.load(a);
  second.load(b);
}

function measureLoaded(normal: Scratch): void {
  copy(push, normal);
  measureAlong(first.convex, first.pose, second.convex, parted);
}

/** Lists the pairs within the margin, nearest first. */
function gather(poseB: Pose, margin: number): void {
  state.count = 0;
  walk.start(first.geometry, first.pose, second.geometry, poseB).trees.reach = margin;
  while (walk.next()) {
    measureSeparation(walk.a.piece, first.pose, walk.b.piece, poseB);
    if (push.depth < -margin - push.error) continue;
    if (whole.depth >= 0) measureSeparation(walk.a.piece, first.pose, walk.b.piece, parted);
    const candidate = (candidates[state.count] ??= new Candidate());
    copy(candidate, push);
    candidate.depth = push.depth;
    candidate.a = walk.a.index;
    candidate.b = walk.b.index;
    let slot = state.count++;
    for (; slot > 0 && candidates[slot - 1].depth < candidate.depth - state.level; slot--)
      candidates[slot] = candidates[slot - 1];
    candidates[slot] = candidate;
  }
}

/** Whether the loaded pair lies behind a plane's contact, so that clearing that one clears it. */
function isBehind(plane: Candidate): boolean {
  measureLoaded(plane);
  return push.depth <= plane.depth + state.level;
}

/** Gives the loaded pair the normal of its triangle's face, if that parts it too. */
function preferFace(candidate: Candidate): void {
  for (let side = 0; side < 2; side++) {
    const piece = side === 0 ? first : second;
    if (!piece.writeFace(push, candidate)) continue;
    measureAlong(first.convex, first.pose, second.convex, parted);
    const isNeeded = state.planeCount > 0 || piece.leadsInward(candidate);
    if (
      push.depth > (isNeeded ? 0 : candidate.depth) + state.level ||
      (!isNeeded && push.depth < 0 && candidate.depth < -state.level && dot(push, candidate) < SAME_NORMAL)
    )
      continue;
    copy(candidate, push);
    candidate.depth = push.depth;
    return;
  }
}

function choosePlanes(): void {
  state.planeCount = 0;
  for (let i = 0; i < state.count; i++) {
    const candidate = candidates[i];
    let plane = 0;
    loadPair(candidate);
    while (plane < state.planeCount && !isBehind(planes[plane])) plane++;
    if (plane < state.planeCount) continue;
    preferFace(candidate);
    // Between equals, an inner edge may have come before the face that hides it.
    let kept = 0;
    for (plane = 0; plane < state.planeCount; plane++) {
      loadPair(planes[plane]);
      const isHidden = planes[plane].depth <= candidate.depth + state.level && isBehind(candidate);
      if (!isHidden) planes[kept++] = planes[plane];
    }
    planes[kept] = candidate;
    state.planeCount = kept + 1;
  }
}

/** Adds a pair's points along the plane that it faces or is level with. */
function addPair(candidate: Candidate, poseB: Pose, manifolds: Manifolds): boolean {
  loadPair(candidate);
  for (let i = 0; i < state.planeCount; i++) {
    const plane = planes[i];
    const isLevel =
      Math.abs(candidate.depth - plane.depth) <= state.level && candidate.depth > -state.level && isBehind(plane);
    if (!isLevel && dot(candidate, plane) < SAME_NORMAL) continue;
    copy(push, plane);
    measureAlong(first.convex, first.pose, second.convex, poseB);
    manifolds.salt = mixId(mixId(0, candidate.a), candidate.b);
    clipAlongPush(first.convex, first.pose, second.convex, poseB, manifolds);
    return true;
  }
  return false;
}

export function addContacts(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, manifolds: Manifolds): void {
  const lift = LIFT * Math.min(a.outerRadius, b.outerRadius);
  parted.copy(poseB);
  whole.depth = -1;
  if (penetrate(a, poseA, b, poseB)) {
    copy(whole, push);
    whole.depth = push.depth;
    setTolerance(a, poseA, b, poseB);
    const length = whole.depth + lift + push.tolerance;
    parted.x += length * whole.x;
    parted.y += length * whole.y;
    parted.z += length * whole.z;
  }
  setTolerance(a, poseA, b, poseB);
  state.level = lift / 4 + push.tolerance / 4;
  first.of(a, poseA);
  second.of(b, poseB);
  gather(poseB, manifolds.margin);
  const isEnclosed = whole.depth > 0 && isInside(a, poseA, b, poseB, true);
  if (!isEnclosed || state.count > 0) choosePlanes();
  let deepest = -Infinity;
  for (let i = 0; i < state.count; i++) {
    loadPair(candidates[i]);
    copy(push, candidates[i]);
    measureAlong(first.convex, poseA, second.convex, poseB);
    deepest = Math.max(deepest, push.depth);
  }
  if (whole.depth > state.level && deepest < whole.depth / 8) return addWhole(poseB, isEnclosed, manifolds);
  for (let i = 0; i < state.count; i++) addPair(candidates[i], poseB, manifolds);
}

/** One point with the whole push, for what is so far inside that the pieces it meets say nothing of the way out. */
function addWhole(poseB: Pose, isEnclosed: boolean, manifolds: Manifolds): void {
  if (isEnclosed) load(witnessA, inside.point, 0);
  else {
    loadPair(candidates[0]);
    findWitnesses(first.convex, first.pose, second.convex, poseB, true);
  }
  setTolerance(first.geometry, first.pose, second.geometry, poseB);
  copy(push, whole);
  manifolds.salt = 0;
  manifolds.depth = whole.depth;
  manifolds.open();
  manifolds.add(witnessA, 0);
}
