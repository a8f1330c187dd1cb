// A shape cast is a ray against the Minkowski difference. It is blocked only if it would go through, not along it.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { minkowskiSupport } from '../convex/minkowski.js';
import { signedDistance } from '../convex/pair.js';
import { setTolerance } from '../convex/penetration.js';
import type { Convex } from '../shapes/convex.js';
import type { CastContext } from './context.js';
import { HIT, UNSURE, walkFronts } from './front-walk.js';
import type { Impact } from './impact.js';
import type { SweptPose } from './swept-pose.js';

/** Each step on a curve at least halves the way that is left, so this is far more than doubles can use. */
const MAX_CURVE_STEPS = 200;

/** Whether a pair that moves without turning is blocked by `out.time`. Fills `out` if so. */
export function shapeCast(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { heading } = context;
  const poseA = sweptA.start;
  const poseB = sweptB.start;
  setTolerance(a, poseA, b, poseB, out);
  if (!heading.set(sweptA, sweptB)) return startsStuck(a, sweptA, b, sweptB, context, out);
  const x =
    poseA.x -
    poseB.x +
    (poseA.cos * a.centerX - poseA.sin * a.centerY) -
    (poseB.cos * b.centerX - poseB.sin * b.centerY);
  const y =
    poseA.y -
    poseB.y +
    (poseA.sin * a.centerX + poseA.cos * a.centerY) -
    (poseB.sin * b.centerX + poseB.cos * b.centerY);
  const reach = a.outerRadius + b.outerRadius + out.tolerance;
  const ahead = x * heading.x + y * heading.y;
  const limit = out.time * heading.length;
  if (Math.abs(x * heading.y - y * heading.x) > reach || ahead < -reach || ahead - reach > limit) return false;
  if (a.support || b.support) return castAtCurve(a, sweptA, b, sweptB, context, out);
  const outcome = walkFronts(a, sweptA, b, sweptB, context, out);
  return outcome === UNSURE ? castAtDifference(a, sweptA, b, sweptB, context, out) : outcome === HIT;
}

/** Whether a pair starts deeper than `out.tolerance`, which is a hit at time 0. Sets the context's penetration. */
export function startsStuck(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  { convex }: CastContext,
  out: Impact,
): boolean {
  signedDistance(a, sweptA.start, b, sweptB.start, convex, convex.penetration);
  if (convex.penetration.depth <= out.tolerance) return false;
  out.time = 0;
  out.setContact(convex.penetration, true);
  return true;
}

/** Runs `context.line` along `context.heading` through a pair's difference. False if it misses by over the tolerance. */
export function castLineThroughPair(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  { tolerance }: Impact,
): boolean {
  const { line, heading } = context;
  const { points, count } = context.convex.difference.build(a, sweptA.start, b, sweptB.start);
  line.originX = line.originY = 0;
  line.directionX = heading.x;
  line.directionY = heading.y;
  line.radius = a.radius + b.radius;
  line.slack = tolerance;
  return line.through(points, count);
}

/** Sets only `left` and `right` of `context.line`, from two support points of the pair's difference. */
export function findWidthAcross(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  { heading, line, extreme, convex }: CastContext,
): void {
  const across = convex.direction;
  for (let sign = -1; sign <= 1; sign += 2) {
    across.x = -sign * heading.y;
    across.y = sign * heading.x;
    minkowskiSupport(a, sweptA.start, b, sweptB.start, across, extreme);
    const width = extreme.x * across.x + extreme.y * across.y + a.radius + b.radius;
    if (sign > 0) line.left = width;
    else line.right = width;
  }
}

function castAtDifference(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { line, heading } = context;
  const { tolerance } = out;
  const limit = out.time * heading.length;
  if (!castLineThroughPair(a, sweptA, b, sweptB, context, out)) return false;
  const { enter, leave } = line;
  if (line.left <= tolerance || line.right <= tolerance || leave <= 0 || enter > limit + tolerance) return false;
  if (enter < -tolerance && startsStuck(a, sweptA, b, sweptB, context, out)) return true;
  // From a touch, the way leads in if more of the chord lies ahead than behind.
  if (enter + leave <= 0) return false;
  out.time = Math.max(enter, 0) / heading.length;
  out.normal.x = line.normalX;
  out.normal.y = line.normalY;
  out.point.x = NaN;
  out.isStuck = false;
  out.isAtCorner = line.isAtCorner;
  out.timeTolerance = tolerance / heading.length;
  return true;
}

/** A curved difference has no edges to cast at, so this steps from tangent to tangent (van den Bergen, 2004). */
function castAtCurve(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { heading, line, convex } = context;
  const { penetration } = convex;
  const tolerance = (out.tolerance += (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius));
  findWidthAcross(a, sweptA, b, sweptB, context);
  if (line.left <= tolerance || line.right <= tolerance) return false;
  if (startsStuck(a, sweptA, b, sweptB, context, out)) return true;
  const limit = out.time;
  out.time = 0;
  for (let step = 0; step < MAX_CURVE_STEPS; step++) {
    const closing = -(heading.x * penetration.x + heading.y * penetration.y) * heading.length;
    if (closing <= 0) return false;
    if (-penetration.depth <= tolerance / 64 + penetration.error) break;
    out.time += (-penetration.depth - tolerance / 128) / closing;
    if (out.time > limit) return false;
    signedDistance(a, sweptA.advance(out), b, sweptB.advance(out), convex, penetration);
  }
  out.setContact(penetration, false);
  return true;
}
