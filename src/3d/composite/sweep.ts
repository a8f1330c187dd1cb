import { OneshadowError } from '../../core/errors.js';
import { Mesh } from '../mesh/mesh.js';
import { MOVING } from '../mesh/tree-walk.js';
import { measureAlong } from '../convex/pair.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { Sweep } from '../cast/sweep.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy, cross, dot, normalize, perpendicular, Scratch } from '../math/vector.js';
import { PieceAt } from './faces.js';
import { isInside } from './inside.js';
import { findClosest, findNearest, nearest } from './nearest.js';
import { penetrate } from './penetrate.js';
import { maySlip, partOf } from './pieces.js';
import { PieceWalk } from './walk.js';
import { castContext, context, push, witnessA } from './scratch.js';

/** A turning sweep is walked in slices, in each of which no point swings farther than this share of the smaller size. */
const SLICE_SWING = 0.5;
const MOST_SLICES = 256;
/** More than the pieces of any shape, so that two of their numbers make one key. */
const PIECE_SPAN = 1 << 25;
/** Copies of a thin shape are cast this many tolerances to the side of its path, in these directions. */
const DETOUR = 64;
const DETOURS = [0.96, 0.28, 0.48, 0.88, -0.28, 0.96, -0.88, 0.48];
/** So many tolerances out of a corner, even a narrow one has room for them. */
const LEAD = DETOUR * DETOUR;

const walk = /* @__PURE__ */ new PieceWalk();
const first = /* @__PURE__ */ new PieceAt(1);
const second = /* @__PURE__ */ new PieceAt(-1);
/** Where a slice starts. Each cast moves the flights' own poses. */
const poseA = /* @__PURE__ */ new Pose();
const poseB = /* @__PURE__ */ new Pose();
const trial = /* @__PURE__ */ new Sweep();
const heading = /* @__PURE__ */ new Scratch();
const across = /* @__PURE__ */ new Scratch();
const upward = /* @__PURE__ */ new Scratch();
const detour = /* @__PURE__ */ new (class {
  time = NaN;
  a = 0;
  b = 0;
  /** Whether any of the paths began in an overlap. */
  isStuck = false;
})();
const moment = /* @__PURE__ */ new (class {
  time = NaN;
})();
const slice = /* @__PURE__ */ new (class {
  time = NaN;
})();

/** Casts every pair that the path may bring together. After a hit, `first` and `second` have its numbers. */
function castPairs(sweep: Sweep, a: Geometry, b: Geometry): boolean {
  const { sweptA, sweptB } = sweep;
  const { trees } = walk;
  const swing = sweptA.angle * a.reach + sweptB.angle * b.reach;
  const size = Math.min(a.outerRadius, b.outerRadius) + Math.max(a.outerRadius, b.outerRadius) / 64;
  const slices = swing > 0 ? Math.min(Math.ceil(swing / (SLICE_SWING * size)), MOST_SLICES) : 1;
  const tried = slices > 1 ? new Set<number>() : null;
  let isHit = false;
  for (let i = 0; i < slices && i <= sweep.time * slices; i++) {
    slice.time = i / slices;
    walk.start(a, poseA.copy(sweptA.advance(slice)), b, poseB.copy(sweptB.advance(slice)));
    trees.mode = MOVING;
    trees.reach = swing / slices + 2 * sweep.leastTolerance;
    trees.motion[0] = sweptA.x - sweptB.x;
    trees.motion[1] = sweptA.y - sweptB.y;
    trees.motion[2] = sweptA.z - sweptB.z;
    trees.until = Math.min(sweep.time - slice.time, 1 / slices);
    while (walk.next()) {
      if (tried !== null && tried.size === tried.add(walk.a.index * PIECE_SPAN + walk.b.index).size) continue;
      if (!sweep.castPair(walk.a.piece, walk.b.piece, partOf(b, walk.b.index), castContext)) continue;
      isHit = true;
      first.index = walk.a.index;
      second.index = walk.b.index;
      if (sweep.isStuck) return true;
      trees.until = Math.min(sweep.time - slice.time, 1 / slices);
    }
  }
  return isHit;
}

/** Starts `trial` afresh with a sweep's motions. */
function imitate(sweep: Sweep): SweptPose {
  trial.sweptA.copy(sweep.sweptA);
  trial.sweptB.copy(sweep.sweptB);
  trial.reset().time = sweep.time;
  trial.leastTolerance = sweep.leastTolerance;
  trial.countsGrazes = false;
  return trial.sweptA;
}

/**
 * Whether every path a little to the side, begun `lead` farther on, is blocked. If so, `detour` has the last of the
 * hits.
 */
function castDetours(sweep: Sweep, a: Geometry, b: Geometry, lead: number): boolean {
  detour.time = -1;
  detour.isStuck = false;
  for (let i = 0; i < 2 * DETOURS.length; i += 2) {
    const { start } = imitate(sweep);
    const length = (i < DETOURS.length ? DETOUR : -DETOUR) * sweep.leastTolerance;
    const u = length * DETOURS[i % DETOURS.length];
    const v = length * DETOURS[(i + 1) % DETOURS.length];
    start.x += u * across.x + v * upward.x + lead * heading.x;
    start.y += u * across.y + v * upward.y + lead * heading.y;
    start.z += u * across.z + v * upward.z + lead * heading.z;
    if (!castPairs(trial, a, b)) return false;
    detour.isStuck ||= trial.isStuck;
    if (trial.time > detour.time) [detour.time, detour.a, detour.b] = [trial.time, first.index, second.index];
  }
  return true;
}

/**
 * Something thin that goes through an edge between triangles, or into a cut, only grazes each piece. It is blocked if
 * every path a little to the side is, and then by the piece that blocks the last of them.
 */
function castAtSeams(sweep: Sweep, a: Geometry, b: Geometry): boolean {
  const { leastTolerance } = sweep;
  imitate(sweep);
  trial.countsGrazes = true;
  if (!castPairs(trial, a, b) || (sweep.hasHit && trial.time >= sweep.time)) return false;
  sweep.sweptA.writeMotionFrom(sweep.sweptB, heading);
  const speed = Math.sqrt(dot(heading, heading));
  const isAtStart = !sweep.isTurning && trial.time * speed <= leastTolerance;
  if (!normalize(heading)) {
    if (!sweep.isTurning) return false;
    copy(heading, trial.normal);
  }
  cross(upward, heading, perpendicular(across, heading));
  if (!castDetours(sweep, a, b, 0)) return false;
  // Beside a path that leaves a corner, the others begin behind its walls.
  const mayBeLeaving = isAtStart && (detour.isStuck || detour.time * speed > leastTolerance);
  if (mayBeLeaving && !castDetours(sweep, a, b, LEAD * leastTolerance)) return false;
  sweep.countsGrazes = true;
  const isHit = sweep.castPair(first.load(detour.a), second.load(detour.b), partOf(b, detour.b), castContext);
  sweep.countsGrazes = false;
  return isHit;
}

/** At a crease, a triangle is met at its edge, where many normals part the pair. The face's is the surface's. */
function preferFace(sweep: Sweep, indexA: number, indexB: number): void {
  const { sweptA, sweptB, normal } = sweep;
  first.of(first.geometry, sweptA.advance(sweep)).load(indexA);
  second.of(second.geometry, sweptB.advance(sweep)).load(indexB);
  if (sweep.isOneWay || !(second.writeFace(push, normal) || first.writeFace(push, normal))) return;
  if (dot(push, sweptA.writeMotionFrom(sweptB, heading)) <= 1e-6 * dot(normal, heading)) return;
  measureAlong(first.convex, first.pose, second.convex, second.pose, context, push);
  const isRound = first.convex.isRound || second.convex.isRound || first.convex.curve || second.convex.curve;
  if (isRound ? dot(push, normal) > 1 - 1e-12 : push.depth <= sweep.leastTolerance) copy(normal, push);
}

/** If the shapes overlap at `moment`, makes the start a hit, with the normal of the push out of the whole shape. */
function stick(sweep: Sweep, a: Geometry, b: Geometry): boolean {
  const { sweptA, sweptB } = sweep;
  if (!penetrate(a, sweptA.advance(moment), b, sweptB.advance(moment)) || push.depth <= sweep.leastTolerance)
    return false;
  copy(heading, push);
  nearest.distance = Infinity;
  findNearest(a, sweptA.start, b, sweptB.start);
  copy(push, heading);
  sweep.stick(first.load(nearest.a), second.load(nearest.b), partOf(b, nearest.b), push);
  if (nearest.distance > sweep.leastTolerance) {
    findClosest(a, sweptA.start, b, sweptB.start);
    copy(sweep.point, witnessA);
    sweep.hasPoint = true;
  }
  return true;
}

/**
 * Something thin that starts on a face, or on a cut, leaves each piece whichever way it goes. If it is inside the whole
 * before it hits anything, it was blocked from the start.
 */
function sinksAtOnce(sweep: Sweep, a: Geometry, b: Geometry): boolean {
  const { sweptA, sweptB, leastTolerance } = sweep;
  nearest.distance = leastTolerance;
  if (sweep.isOneWay || !findNearest(a, sweptA.start, b, sweptB.start)) return false;
  sweptA.writeMotionFrom(sweptB, heading);
  const speed = Math.sqrt(dot(heading, heading)) + sweptA.angle * a.reach + sweptB.angle * b.reach;
  const latest = sweep.time / 2;
  for (let time = (DETOUR * leastTolerance) / speed; time < latest * DETOUR; time *= DETOUR) {
    moment.time = Math.min(time, latest);
    if (!stick(sweep, a, b)) continue;
    sweep.isStuck = false;
    return true;
  }
  return false;
}

export function castSweep(sweep: Sweep, a: Geometry, b: Geometry): boolean {
  if (a instanceof Mesh && b instanceof Mesh) {
    const problem = 'sweep: a and b are both meshes, which cannot be swept against each other';
    throw new OneshadowError('unsupported', `${problem}. Give one a convex shape or a compound, such as its hull().`);
  }
  const { sweptA, sweptB } = sweep;
  if (sweep.hasHit && sweep.isStuck) return false;
  first.of(a, sweptA.start);
  second.of(b, sweptB.start);
  setTolerance(a, sweptA.start, b, sweptB.start, push);
  sweep.leastTolerance = push.tolerance;
  moment.time = 0;
  const isSlippery = maySlip(a, b);
  const mayBeInside = isSlippery || isInside(a, sweptA.start, b, sweptB.start, true);
  if (mayBeInside && !sweep.isOneWay && stick(sweep, a, b)) return true;
  let isHit = castPairs(sweep, a, b);
  if (isHit && sweep.isStuck) {
    stick(sweep, a, b);
    return true;
  }
  let indexA = first.index;
  let indexB = second.index;
  if (isSlippery && castAtSeams(sweep, a, b)) {
    isHit = true;
    indexA = first.index;
    indexB = second.index;
  }
  if (isSlippery && sinksAtOnce(sweep, a, b)) return true;
  if (isHit) preferFace(sweep, indexA, indexB);
  return isHit;
}
