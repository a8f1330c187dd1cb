// Whether one convex shape lies within another.
import { SEPARATE } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, load, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { gridDirections } from '../shapes/curve.js';
import { DOT } from '../shapes/dot.js';
import type { ConvexContext } from './context.js';
import { descend } from './descent.js';
import { estimatePenetration, judgeConvex, signedDistance } from './pair.js';
import { Penetration, setError } from './penetration.js';

/** A curve that may stick out of a round shape is searched from the most likely of a grid of directions. */
const SEARCH_GRID = 8;
const SEARCH_STARTS = 24;
/** Searches that end within about a thousandth of a radian of each other have found one place. */
const SAME_COSINE = 1 - 1e-6;
/** The depth of a curve's centre is wanted only to this share of the curve's size. */
const ROUGH = 0.02;
const MANY_CORNERS = 16;

/** Whether every point of `inner` is in `outer`. It is exact if `inner` has no radius and neither is curved. */
export function enclosesConvex(
  outer: Convex,
  outerPose: Pose,
  inner: Convex,
  innerPose: Pose,
  context: ConvexContext,
): boolean {
  if (inner.curve) return enclosesCurve(outer, outerPose, inner, innerPose, context);
  const { penetration, spot } = context;
  // It is enough to hold the ball about each corner.
  for (let at = 0; at < inner.points.length; at += 3) {
    innerPose.toWorld(load(spot, inner.points, at));
    if (!inner.isRound && !outer.curve) {
      if (!holdsPoint(outer, outerPose, spot, context)) return false;
    } else {
      signedDistance(outer, outerPose, DOT, spot, context, penetration);
      const slack = outer.curve ? (SUPPORT_TOLERANCE / 10) * outer.outerRadius : 0;
      if (penetration.depth < inner.radius - penetration.error - slack) return false;
    }
  }
  return true;
}

/**
 * Exact. A corner of a large hull, which is what the vertices of a mesh inside it often are, is spared the exact stage.
 */
function holdsPoint(outer: Convex, pose: Pose, point: Pose, context: ConvexContext): boolean {
  const { gjk, difference, vector } = context;
  if (outer.count > MANY_CORNERS) {
    gjk.measureCores(outer, pose, DOT, point);
    for (let i = 0; i < gjk.size; i++) {
      const { x, y, z } = pose.toWorld(load(vector, difference.vertices, gjk.simplex[i] + 3));
      if (x === point.x && y === point.y && z === point.z) return true;
    }
  }
  return judgeConvex(outer, pose, DOT, point, context) !== SEPARATE;
}

/** A curve is enclosed unless it reaches farther than `outer` along some direction. */
function enclosesCurve(
  outer: Convex,
  outerPose: Pose,
  inner: Convex,
  innerPose: Pose,
  context: ConvexContext,
): boolean {
  const { penetration, spot, vector } = context;
  const rough = new Penetration();
  setError(outer, outerPose, inner, innerPose, rough);
  rough.maxGap = Infinity;
  rough.maxDepth = 0;
  estimatePenetration(outer, outerPose, inner, innerPose, context, rough);
  const slack = rough.error + (SUPPORT_TOLERANCE / 10) * inner.outerRadius;
  if (rough.depth < -slack) return false;
  spot.x = inner.centerX;
  spot.y = inner.centerY;
  spot.z = inner.centerZ;
  innerPose.toWorld(spot);
  rough.precision = ROUGH * inner.outerRadius;
  signedDistance(outer, outerPose, DOT, spot, context, rough);
  if (rough.depth > inner.outerRadius + rough.precision + rough.error) return true;
  // No small turn of a direction changes the room faster than this.
  const slope = 2 * outer.outerRadius + 2 * inner.outerRadius;
  // Gains of less than this are not followed up.
  const flat = slack / 64;
  const offset = subtract(new Scratch(), outerPose, innerPose);
  const reachOf = (convex: Convex, pose: Pose, direction: Vector): number => {
    convex.farthest(pose.unrotate(copy(vector, direction)));
    return dot(pose.rotate(vector), direction) + convex.radius;
  };
  const room = (direction: Vector): number =>
    reachOf(outer, outerPose, direction) - reachOf(inner, innerPose, direction) + dot(offset, direction);
  const directionsOf = (flat: Float64Array): Vector[] =>
    Array.from({ length: flat.length / 3 }, (_, i) => outerPose.rotate(load(new Scratch(), flat, 3 * i)));
  const normals = outer.curve ? [] : directionsOf(outer.topology().normals);
  if (normals.some((normal) => room(normal) < -slack)) return false;
  if (outer.isPolyhedron) return true;
  const climbed: Vector[] = [];
  return [...normals, ...directionsOf(gridDirections(SEARCH_GRID))]
    .map((direction) => ({ direction, room: room(direction) }))
    .sort((m, n) => m.room - n.room)
    .slice(0, SEARCH_STARTS)
    .every(({ direction }) => descend(direction, room, slope, flat) >= -slack && climb(direction) >= -slack);

  /** Goes from a point of `inner` to the outward normal of `outer` there, and back, which follows creases too. */
  function climb(direction: Vector): number {
    if (climbed.some((earlier) => dot(earlier, direction) > SAME_COSINE)) return 0;
    climbed.push(copy(new Scratch(), direction));
    for (let depth = Infinity, steps = 0; steps < SEARCH_STARTS; steps++) {
      inner.farthest(innerPose.unrotate(copy(spot, direction)));
      innerPose.toWorld(spot);
      signedDistance(outer, outerPose, DOT, spot, context, penetration);
      if (penetration.depth >= depth - flat) break;
      depth = penetration.depth;
      copy(direction, penetration);
    }
    return penetration.depth;
  }
}
