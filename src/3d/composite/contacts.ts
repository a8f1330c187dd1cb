// Contacts with a shape in pieces. A pair's own normal may belong to a cut or an inner edge, which would trip a crate.
// So normals are taken where the whole shapes have been pushed just apart, and a piece that lies behind the plane of a
// nearer contact gives none of its own.
import { clipAlong } from '../convex/contacts.js';
import { measureAlong, signedDistance } from '../convex/pair.js';
import type { ManifoldList } from '../convex/manifold-list.js';
import { mixId } from '../convex/manifold.js';
import { setTolerance } from '../convex/penetration.js';
import { closestPoints } from '../convex/closest-points.js';
import { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy, dot, load, Scratch } from '../math/vector.js';
import { PieceAt } from './faces.js';
import { inside, isInside } from './inside.js';
import { findClosest } from './nearest.js';
import { penetrate } from './penetrate.js';
import { maySlip } from './pieces.js';
import { PieceWalk } from './walk.js';
import { context, push, witnessA, witnesses } from './scratch.js';

/** Shapes that meet are parted by this share of the smaller's radius, so that every pair has one nearest direction. */
const LIFT = 1e-6;
/** Normals whose cosine is above this are those of one plane. */
const SAME_NORMAL = 1 - 1e-10;
/** A push is long if it is this many times the deepest pair's. */
const LONG_PUSH = 3;
/** Something that needs a long push is only wedged if no pair is deeper than this share of its radius. */
const WEDGED = 1 / 4;

/** A pair of pieces within the margin; and, with the shapes parted, its normal and its depth along that. */
class Candidate {
  readonly normal = new Scratch();
  a = 0;
  b = 0;
  depth = NaN;

  take(): this {
    copy(this.normal, push);
    this.depth = push.depth;
    return this;
  }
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
  deepest = NaN;
  /** A piece that stands no more than this above a plane is level with it. */
  level = NaN;
})();

function loadPair({ a, b }: Candidate): void {
  first.load(a);
  second.load(b);
}

function measureLoaded(normal: Scratch): void {
  copy(push, normal);
  measureAlong(first.convex, first.pose, second.convex, parted, context, push);
}

/** Lists the pairs within the margin, and finds how deep the deepest is. */
function gather(poseB: Pose, manifolds: ManifoldList): void {
  state.count = 0;
  state.deepest = -Infinity;
  walk.start(first.geometry, first.pose, second.geometry, poseB).trees.reach = manifolds.margin;
  while (walk.next()) {
    signedDistance(walk.a.piece, first.pose, walk.b.piece, poseB, context, push);
    if (push.depth < -manifolds.margin - push.error) continue;
    const candidate = (candidates[state.count++] ??= new Candidate()).take();
    candidate.a = walk.a.index;
    candidate.b = walk.b.index;
    if (push.depth > state.deepest) state.deepest = push.depth;
  }
}

/** Measures every pair again, with the shapes pushed just apart. */
function part(): void {
  const length = whole.depth + 4 * state.level;
  parted.x += length * whole.normal.x;
  parted.y += length * whole.normal.y;
  parted.z += length * whole.normal.z;
  for (let i = 0; i < state.count; i++) {
    loadPair(candidates[i]);
    signedDistance(first.convex, first.pose, second.convex, parted, context, push);
    candidates[i].take();
  }
}

/** Nearest first. It is an insertion sort, since the lists are short and `sort` allocates. */
function sortCandidates(): void {
  for (let i = 1; i < state.count; i++) {
    const candidate = candidates[i];
    let slot = i;
    for (; slot > 0 && candidates[slot - 1].depth < candidate.depth - state.level; slot--) {
      candidates[slot] = candidates[slot - 1];
    }
    candidates[slot] = candidate;
  }
}

/** Whether the loaded pair lies behind a plane's contact, so that clearing that one clears it. */
function isBehind(plane: Candidate): boolean {
  measureLoaded(plane.normal);
  return push.depth <= plane.depth + state.level;
}

/**
 * Gives the loaded pair the normal of its triangle's face, if that parts it too. Beside another plane, as at the foot
 * of a ramp, it may part it by less; alone, it must part it as well as its own normal does.
 */
function preferFace(candidate: Candidate): void {
  const isBeside = state.planeCount > 0;
  for (let side = 0; side < 2; side++) {
    if (!(side === 0 ? first : second).writeFace(push, candidate.normal)) continue;
    measureAlong(first.convex, first.pose, second.convex, parted, context, push);
    if (push.depth > (isBeside ? Math.max(candidate.depth, 0) : candidate.depth) + push.tolerance) continue;
    candidate.take();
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

/** Adds a pair's points along the plane that it faces, or that it touches from behind. */
function addPair(candidate: Candidate, poseB: Pose, manifolds: ManifoldList): void {
  const isTouching = candidate.depth > -state.level;
  loadPair(candidate);
  for (let i = 0; i < state.planeCount; i++) {
    const plane = planes[i];
    if (dot(candidate.normal, plane.normal) < SAME_NORMAL && !(isTouching && isBehind(plane))) continue;
    copy(push, plane.normal);
    measureAlong(first.convex, first.pose, second.convex, poseB, context, push);
    const manifold = manifolds.spare();
    clipAlong(first.convex, first.pose, second.convex, poseB, push, context, manifold);
    manifolds.add(manifold, mixId(mixId(0, candidate.a), candidate.b));
    return;
  }
}

export function addContacts(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, manifolds: ManifoldList): void {
  const size = Math.min(a.outerRadius, b.outerRadius);
  const isMeeting = penetrate(a, poseA, b, poseB);
  whole.take();
  setTolerance(a, poseA, b, poseB, push);
  state.level = (LIFT * size + push.tolerance) / 4;
  first.of(a, poseA);
  second.of(b, poseB);
  parted.copy(poseB);
  gather(poseB, manifolds);
  if (isMeeting && whole.depth > LONG_PUSH * (Math.max(state.deepest, 0) + state.level)) {
    // The push goes far, where normals would say nothing of this place. What is only wedged keeps each pair's own.
    const isEnclosed = isInside(a, poseA, b, poseB, true);
    const isBuried = state.deepest > WEDGED * size || (maySlip(a, b) && state.deepest <= state.level);
    if (isEnclosed || (isBuried && state.count > 0)) {
      return addWhole(poseB, isEnclosed, manifolds);
    }
  } else if (isMeeting) part();
  sortCandidates();
  choosePlanes();
  for (let i = 0; i < state.count; i++) addPair(candidates[i], poseB, manifolds);
  if (!isMeeting || manifolds.count > 0) return;
  // The push has led to other pieces than those that meet here.
  findClosest(a, poseA, b, poseB);
  addWitness(poseB, manifolds);
}

/** One point with the whole push, for what is far inside. */
function addWhole(poseB: Pose, isEnclosed: boolean, manifolds: ManifoldList): void {
  if (isEnclosed) load(witnessA, inside.point, 0);
  else {
    loadPair(candidates[0]);
    closestPoints(first.convex, first.pose, second.convex, poseB, true, context, witnesses);
  }
  addWitness(poseB, manifolds);
}

function addWitness(poseB: Pose, manifolds: ManifoldList): void {
  setTolerance(first.geometry, first.pose, second.geometry, poseB, push);
  const manifold = manifolds.spare();
  const { x, y, z } = witnessA;
  Object.assign(manifold, whole.normal, { count: 1, tolerance: push.tolerance });
  Object.assign(manifold.points[0], { x, y, z, depth: whole.depth, id: 0 });
  manifolds.add(manifold, 0);
}
