// A shape cast, with no rotation: the first contact along a line, if the line goes on into the other shape.
import { measureAlong, signedDistance } from '../convex/pair.js';
import { type Penetration, setTolerance, setTouchTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, negate, normalize, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { CastContext } from './context.js';
import type { Impact, SweptPose } from './swept-pose.js';

/** Gaps within this share of the tolerance are contact. */
export const CONTACT = 1 / 64;

/**
 * Whether the line of the approach, which has come to a contact, goes on into the difference and does not just graze
 * it.
 */
function goesIn(a: Convex, b: Convex, { approach, silhouette, vector, convex }: CastContext): boolean {
  const { closing, heading, poseA, poseB, penetration } = approach;
  // The ball of the two radii lies behind the contact, and the line goes at least this deep into that.
  if (closing > 0 && 0.5 * (a.radius + b.radius) * closing * closing > 2 * penetration.tolerance) return true;
  convex.difference.load(a, poseA, b, poseB);
  return silhouette.isPierced(convex.difference, poseA.unrotate(copy(vector, heading)), penetration);
}

/** Shapes with no thickness between them touch on both sides at once. They block only if a gap is left to cross. */
function isLeavingSheet(a: Convex, b: Convex, { approach, convex }: CastContext): boolean {
  const { poseA, poseB, heading, penetration } = approach;
  const { depth } = penetration;
  negate(penetration, penetration);
  measureAlong(a, poseA, b, poseB, convex, penetration);
  const isSheet = depth + penetration.depth <= approach.near;
  if (!isSheet || dot(heading, penetration) > 0) {
    negate(penetration, penetration);
    penetration.depth = depth;
  }
  return isSheet && penetration.depth >= 0;
}

/** Whether the pair is blocked by `out.time`, leaving any turns aside. Fills `out` if so. */
export function shapeCast(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { approach } = context;
  const { heading, penetration } = approach;
  setTouchTolerance(a, sweptA.start, b, sweptB.start, penetration);
  const tolerance = (penetration.tolerance = Math.max(penetration.tolerance, out.leastTolerance));
  if (!normalize(sweptB.writeMotionFrom(sweptA, heading))) {
    signedDistance(a, sweptA.start, b, sweptB.start, context.convex, penetration);
    return penetration.depth > tolerance && out.stick(penetration);
  }
  const length = dot(sweptB.writeMotionFrom(sweptA, context.vector), heading);
  approach.limit = out.time * length + tolerance;
  approach.near = CONTACT * tolerance;
  if (approach.missesSpheres(a, sweptA.start, b, sweptB.start)) return false;
  approach.start(sweptA.start, sweptB.start);
  approach.measure(a, b, true);
  if (penetration.depth > tolerance) return out.stick(penetration);
  if (penetration.depth >= -approach.near && isLeavingSheet(a, b, context)) return false;
  if (!approach.run(a, b) || !(out.countsGrazes || goesIn(a, b, context))) return false;
  out.time = approach.distance / length;
  copy(out.normal, approach.normal);
  out.isStuck = false;
  out.slack = tolerance / length;
  return true;
}

/**
 * Sets `out.depth` to how far `b` must go along a unit direction to be past `a` for good, and `out` to the normal
 * there. The depth is -Infinity if it is never in `a`.
 */
export function findExit(
  a: Convex,
  poseA: Pose,
  b: Convex,
  poseB: Pose,
  direction: Vector,
  context: CastContext,
  out: Penetration,
): void {
  const { approach } = context;
  const { penetration } = approach;
  negate(approach.heading, direction);
  setTolerance(a, poseA, b, poseB, penetration);
  approach.near = CONTACT * penetration.tolerance;
  approach.limit = Infinity;
  approach.start(poseA, poseB);
  // It is cast back along the line, from where the projections on that line have just parted.
  negate(penetration, approach.heading);
  measureAlong(a, poseA, b, poseB, context.convex, penetration);
  approach.distance = -penetration.depth - 4 * penetration.tolerance;
  approach.measure(a, b, false);
  out.depth = approach.run(a, b) && goesIn(a, b, context) ? -approach.distance : -Infinity;
  copy(out, approach.normal);
}
