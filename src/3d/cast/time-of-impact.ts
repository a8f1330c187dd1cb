// The time of impact of a pair that may turn, by conservative advancement.
import { tooManySteps } from '../../core/errors.js';
import { MAX_SWEEP_STEPS } from '../../core/limits.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import { TAU } from '../../core/trig.js';
import { measureAlong, signedDistance } from '../convex/pair.js';
import { setTouchTolerance } from '../convex/penetration.js';
import { copy, cross, dot, length, negate, normalize, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Advancement, MovingPiece } from './advancement.js';
import type { CastContext } from './context.js';
import { CONTACT, shapeCast } from './shape-cast.js';
import type { Impact, SweptPose } from './swept-pose.js';

/** A leap is tried once in so many steps; `staysClear` after as many, and whenever the count has grown by this factor. */
const CREEPING = 8;

/** Whether a piece's turn changes the space that it fills. That of a ball or a wheel about its own axis does not. */
function turnMatters({ convex, swept, spin, rimSpeed }: MovingPiece): boolean {
  const least = 16 * ROUNDOFF * swept.angle;
  const symmetry = convex.curve?.symmetry ?? 0;
  if (symmetry === 0) return rimSpeed > least * convex.reach;
  const offAxis =
    (symmetry & 1 ? 0 : Math.abs(spin.x)) +
    (symmetry & 2 ? 0 : Math.abs(spin.y)) +
    (symmetry & 4 ? 0 : Math.abs(spin.z));
  return offAxis > least;
}

/** Whether they only turn about one axis and slide across it, each on its own side of a plane, as on a floor. */
function staysLevel({ advancement, penetration: axis, vector, convex }: CastContext): boolean {
  const { a, b } = advancement;
  normalize(copy(axis, a.swept.angle > 0 ? a.swept.turn : b.swept.turn));
  const drift = Math.abs(dot(advancement.velocity, axis)) + length(cross(vector, b.swept.turn, axis)) * b.convex.reach;
  for (let side = 0; side < 2; side++) {
    negate(axis, axis);
    measureAlong(a.convex, a.swept.start, b.convex, b.swept.start, convex, axis);
    if (Math.max(axis.depth, 0) + drift <= advancement.penetration.tolerance) return true;
  }
  return false;
}

/** Whether one plane near the last separating one keeps the gap above `leastGap` for the rest of the motion. */
function staysClear(context: CastContext, leastGap: number): boolean {
  const { advancement, penetration: axis, convex } = context;
  const { a, b, velocity, speed, penetration } = advancement;
  // The plane must not be crossed by the relative motion, so the part of the normal that is against that is removed.
  const against = speed > 0 ? Math.min(dot(penetration, velocity), 0) / (speed * speed) : 0;
  axis.x = penetration.x - against * velocity.x;
  axis.y = penetration.y - against * velocity.y;
  axis.z = penetration.z - against * velocity.z;
  if (!(length(axis) > 0.5)) return false;
  normalize(axis);
  measureAlong(a.convex, a.pose, b.convex, b.pose, convex, axis);
  return turnsWithin(context, axis, -axis.depth - leastGap);
}

/** Whether the turns alone, for the rest of the motion, narrow the gap along an axis by less than `room`. */
function turnsWithin({ advancement, revolution }: CastContext, axis: Vector, room: number): boolean {
  const { a, b } = advancement;
  revolution.room = room / (a.swept.angle > 0 && b.swept.angle > 0 ? 2 : 1);
  revolution.duration = advancement.until - advancement.time;
  revolution.precision = advancement.penetration.tolerance / 16;
  return (
    revolution.room > 2 * revolution.precision &&
    revolution.staysWithin(a, axis, 1) &&
    revolution.staysWithin(b, axis, -1)
  );
}

/** Lengthens the step to many turns, if the space that the turns sweep out leaves a gap for the approach to close. */
function leap(context: CastContext): void {
  const { advancement } = context;
  const { a, b, penetration, velocity, room } = advancement;
  const closing = Math.max(-dot(penetration, velocity), 0);
  let span = (2 * TAU) / Math.max(a.swept.angle, b.swept.angle);
  while (span < advancement.until - advancement.time && turnsWithin(context, penetration, room - closing * span)) {
    advancement.step = Math.max(advancement.step, span);
    span *= 4;
  }
}

/** The time after which the pair lies as it did before, if one piece only spins and the other is still. Else Infinity. */
function periodOf({ a, b, speed }: Advancement): number {
  if (speed > 0 || (turnMatters(a) && turnMatters(b))) return Infinity;
  return TAU / (turnMatters(a) ? a : b).swept.angle;
}

/** Whether the pair is blocked by `out.time`. Fills `out` if so. */
export function timeOfImpact(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { advancement } = context;
  if (sweptA.angle > 0 || sweptB.angle > 0) {
    advancement.a.set(a, sweptA);
    advancement.b.set(b, sweptB);
    if (turnMatters(advancement.a) || turnMatters(advancement.b)) return advance(context, out);
  }
  return shapeCast(a, sweptA, b, sweptB, context, out);
}

/** Moves both pieces to the time that has been reached, and measures them there. */
function measure({ advancement, convex }: CastContext, { leastTolerance }: Impact): void {
  const { a, b, penetration } = advancement;
  a.pose.copy(a.swept.advance(advancement));
  b.pose.copy(b.swept.advance(advancement));
  setTouchTolerance(a.convex, a.pose, b.convex, b.pose, penetration);
  penetration.tolerance = Math.max(penetration.tolerance, leastTolerance);
  signedDistance(a.convex, a.pose, b.convex, b.pose, convex, penetration);
}

function advance(context: CastContext, out: Impact): boolean {
  const { advancement } = context;
  const { a, b, penetration } = advancement;
  advancement.time = 0;
  advancement.hope = Infinity;
  advancement.speed = length(b.swept.writeMotionFrom(a.swept, advancement.velocity));
  // A touch that it starts in is met from outside only at the end of the first period.
  advancement.until = Math.min(out.time, 2 * periodOf(advancement));
  measure(context, out);
  if (penetration.depth > penetration.tolerance) return out.stick(penetration);
  // Shapes with no thickness between them pass through each other without ever having a depth.
  const isFlat = a.convex.isThin && b.convex.isThin;
  if (isFlat && !out.countsGrazes && staysLevel(context)) return false;
  const restingGap = Math.min(-penetration.depth, 0);
  let contactTime = 0;
  let wasApart = false;
  let wasLevel = false;
  for (let steps = 0, nextLook = CREEPING; ; steps++) {
    if (steps === MAX_SWEEP_STEPS) throw tooManySteps();
    const { time } = advancement;
    const gap = -penetration.depth;
    const near = CONTACT * penetration.tolerance + penetration.error / 8;
    // From a touch it sinks a little more each step, until it has either come up again or is clearly blocked.
    const sunk = restingGap - gap;
    if (sunk > penetration.tolerance) break;
    // A long step along a touch may end just sunk. That is then the contact, unless the last is as good.
    const moved = (time - contactTime) * (advancement.speed + a.rimSpeed + b.rimSpeed);
    const hasJustSunk = wasLevel && moved > penetration.tolerance;
    wasLevel = sunk < 0.5 * near;
    if (wasLevel || hasJustSunk || (gap <= near && wasApart)) {
      contactTime = time;
      copy(out.normal, penetration);
    }
    if (isFlat && wasApart && gap <= near) break;
    wasApart = gap > near;
    if (time >= advancement.until) {
      if (wasApart || sunk < near) return false;
      // Still sinking when time runs out: the contact that it began with came in time.
      break;
    }
    if (steps === nextLook) {
      if (sunk < near && staysClear(context, isFlat ? near : restingGap - penetration.tolerance / 2)) return false;
      nextLook *= CREEPING;
    }
    advancement.room = wasApart ? gap - near / 2 : Math.max(2 * near, sunk);
    advancement.findStep();
    advancement.hope = 3 * advancement.step;
    if (wasApart && steps % CREEPING === CREEPING - 1) leap(context);
    advancement.time = Math.min(time + advancement.step, advancement.until);
    measure(context, out);
  }
  out.time = contactTime;
  out.slack = 0;
  out.isStuck = false;
  return true;
}
