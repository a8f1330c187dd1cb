// The time of impact of a pair that turns, by conservative advancement (Mirtich, 1996): steps that cannot cross a contact.
import { tooManySteps } from '../../core/errors.js';
import { MAX_SWEEP_STEPS } from '../../core/limits.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { TAU } from '../../core/trig.js';
import { signedDistance } from '../convex/pair.js';
import { setTolerance } from '../convex/penetration.js';
import { type Convex, DOT } from '../shapes/convex.js';
import { toSupportPoint } from '../shapes/support.js';
import type { Advancement, CastContext } from './context.js';
import type { Impact } from './impact.js';
import { startsStuck } from './shape-cast.js';
import type { SweptPose } from './swept-pose.js';

/** Gaps within this share of the promised precision are contact. */
const CONTACT = 1 / 64;
/** A pair that takes this many steps may be rolling or spinning, and is worth the cost of finding its envelopes. */
const STEPS_BEFORE_ENVELOPES = 32;
/** As shares of a curve's radius: how deep it may sink unblocked, and by how much its circumcircle is taken smaller. */
const CURVE_TOLERANCE = SUPPORT_TOLERANCE / 2;
const CURVE_SLACK = SUPPORT_TOLERANCE / 4;
/** The least angle between the two tangents that bound a curve. */
const LEAST_WEDGE = 1e-6;

/** Whether the pair is blocked by `out.time`. Fills `out` if so. */
export function timeOfImpact(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): boolean {
  const { convex, advancement: state } = context;
  const { penetration } = convex;
  const { axis } = state;
  const curveTolerance = CURVE_TOLERANCE * ((a.support ? a.outerRadius : 0) + (b.support ? b.outerRadius : 0));
  setTolerance(a, sweptA.start, b, sweptB.start, out);
  out.tolerance += curveTolerance;
  if (startsStuck(a, sweptA, b, sweptB, context, out)) return true;
  // Shapes with no thickness between them pass through each other without ever having a depth.
  const isFlat = a.hasThinPiece && b.hasThinPiece;
  const areLines = isFlat && a.count + b.count === 4;
  const resting = Math.min(-penetration.depth, 0);
  let contactTime = 0;
  let wasApart = false;
  state.time = 0;
  state.radiusA = a.reach + out.tolerance;
  state.radiusB = b.reach;
  // A touch that it starts in is met from outside only at the end of the first period.
  state.until = state.step = Math.min(out.time, 2 * periodOf(a, sweptA, b, sweptB));
  for (let steps = 0; ; steps++) {
    if (steps === MAX_SWEEP_STEPS) throw tooManySteps();
    const poseA = sweptA.advance(state);
    const poseB = sweptB.advance(state);
    setTolerance(a, poseA, b, poseB, out);
    out.tolerance += curveTolerance;
    if (steps > 0) signedDistance(a, poseA, b, poseB, convex, penetration);
    const gap = -penetration.depth;
    const near = CONTACT * out.tolerance + penetration.error / 8;
    // From a touch it sinks a little more each step, until it has either come up again or is clearly blocked.
    const sunk = resting - gap;
    if (sunk > out.tolerance) break;
    // A line that is hinged on another swings through it in touch all the way, and only changes sides.
    if (areLines && steps > 0 && gap <= near && penetration.x * axis.x + penetration.y * axis.y > 0.5) break;
    if (sunk < 0.5 * near || (gap <= near && wasApart)) {
      contactTime = state.time;
      out.setContact(penetration, false);
    }
    if (isFlat && wasApart && gap <= near) break;
    wasApart = gap > near;
    state.room = wasApart ? gap - near / 2 : Math.max(2 * near, sunk);
    if (steps === STEPS_BEFORE_ENVELOPES) {
      state.radiusA = rollingRadius(a);
      state.radiusB = rollingRadius(b);
    }
    state.lastStep = state.step;
    state.step = 0;
    axis.x = penetration.x;
    axis.y = penetration.y;
    lengthenStep(sweptA, b, sweptB, false, context);
    axis.x = -penetration.x;
    axis.y = -penetration.y;
    lengthenStep(sweptB, a, sweptA, true, context);
    lengthenStepByDiscs(sweptA, sweptB, state);
    if (wasApart && steps > 0 && steps % STEPS_BEFORE_ENVELOPES === 0) {
      const { x, y } = axis;
      leap(a, sweptA, b, sweptB, true, context);
      leap(b, sweptB, a, sweptA, false, context);
      axis.x = x;
      axis.y = y;
    }
    state.time += state.step;
    if (!(state.time <= state.until)) {
      if (wasApart || sunk < near) return false;
      // Still sinking when time runs out: the contact that it began with came in time.
      break;
    }
  }
  out.time = contactTime;
  return true;
}

/**
 * Lengthens the step to what is safe along the axis, which points away from `own` and turns with it. Seen so, the
 * projection of `own` never changes, and each corner of `other` stays above a parabola. That bound is tight to second
 * order, so a contact is reached in a few steps and a slide along a face needs few more.
 */
function lengthenStep(
  ownSwept: SweptPose,
  other: Convex,
  otherSwept: SweptPose,
  isOtherA: boolean,
  context: CastContext,
): void {
  const state = context.advancement;
  const { axis } = state;
  const { cos, sin } = otherSwept.now;
  const offsetX = otherSwept.now.x - ownSwept.now.x;
  const offsetY = otherSwept.now.y - ownSwept.now.y;
  const velocityX = otherSwept.x - ownSwept.x;
  const velocityY = otherSwept.y - ownSwept.y;
  const spin = ownSwept.angle;
  const relativeSpin = otherSwept.angle - spin;
  const speed = Math.sqrt(velocityX * velocityX + velocityY * velocityY);
  const farthest = Math.sqrt(offsetX * offsetX + offsetY * offsetY) + speed * (state.until - state.time);
  const sharedRate = axis.x * velocityX + axis.y * velocityY + spin * (axis.x * offsetY - axis.y * offsetX);
  const sharedBend = spin * spin * farthest + 2 * Math.abs(spin) * speed;
  const localX = cos * axis.x + sin * axis.y;
  const localY = cos * axis.y - sin * axis.x;

  let { points, count } = other;
  let step = Infinity;
  if (other.support) {
    // While the axis turns within a wedge, the curve stays behind the corner where the wedge's two tangents cross.
    const wedge = Math.max(Math.min(2 * Math.abs(relativeSpin) * state.lastStep, 1), LEAST_WEDGE);
    const acrossX = relativeSpin > 0 ? -localY : localY;
    const acrossY = relativeSpin > 0 ? localX : -localX;
    const point = context.convex.direction;
    point.x = -localX;
    point.y = -localY;
    toSupportPoint(other, point);
    const height = -(point.x * localX + point.y * localY);
    const x = (point.x = wedge * acrossX - localX);
    const y = (point.y = wedge * acrossY - localY);
    toSupportPoint(other, point);
    const along = (point.x * x + point.y * y - height) / wedge;
    points = context.hexagon;
    points[0] = along * acrossX - height * localX;
    points[1] = along * acrossY - height * localY;
    count = 1;
    step = wedge / (1 + (wedge * wedge) / 3) / Math.abs(relativeSpin);
    // It also stays within its circumcircle about its position, however it turns.
    const room = state.room + height - (isOtherA ? state.radiusA : state.radiusB);
    if (room > 0) state.step = Math.max(state.step, timeToFall(room, sharedRate, sharedBend));
  }
  let lowest = Infinity;
  for (let i = 0; i < 2 * count; i += 2) lowest = Math.min(lowest, points[i] * localX + points[i + 1] * localY);
  for (let i = 0; i < 2 * count; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    const room = x * localX + y * localY - lowest + state.room;
    const rate = sharedRate + relativeSpin * (x * localY - y * localX);
    const bend = sharedBend + relativeSpin * relativeSpin * Math.sqrt(x * x + y * y);
    step = Math.min(step, timeToFall(room, rate, bend));
  }
  state.step = Math.max(state.step, step);
}

/** When a height of `room`, which rises at `rate` and is bent down by `bend`, comes to 0. */
function timeToFall(room: number, rate: number, bend: number): number {
  const root = Math.sqrt(rate * rate + 2 * bend * room);
  return rate > 0 ? (rate + root) / bend : (2 * room) / (root - rate);
}

/** However they spin, they cannot meet before the discs that they turn within do. */
function lengthenStepByDiscs(sweptA: SweptPose, sweptB: SweptPose, state: Advancement): void {
  const x = sweptB.now.x - sweptA.now.x;
  const y = sweptB.now.y - sweptA.now.y;
  const distance = Math.sqrt(x * x + y * y);
  const gap = distance - state.radiusA - state.radiusB;
  const closing = (x * (sweptA.x - sweptB.x) + y * (sweptA.y - sweptB.y)) / distance;
  if (gap > 0) state.step = Math.max(state.step, closing > 0 ? gap / closing : Infinity);
}

/** The time after which the pair lies as it did before, or Infinity. A disc about its own position is always the same. */
function periodOf(a: Convex, sweptA: SweptPose, b: Convex, sweptB: SweptPose): number {
  const spinA = a.reach === a.radius ? 0 : Math.abs(sweptA.angle);
  const spinB = b.reach === b.radius ? 0 : Math.abs(sweptB.angle);
  const repeats = sweptA.x === sweptB.x && sweptA.y === sweptB.y && (spinA * spinB === 0 || spinA === spinB);
  return repeats ? TAU / Math.max(spinA, spinB) : Infinity;
}

/** Lengthens the step over any number of a piece's turns, while the other keeps outside the ring that they sweep out. */
function leap(
  spinner: Convex,
  swept: SweptPose,
  other: Convex,
  otherSwept: SweptPose,
  isA: boolean,
  context: CastContext,
): void {
  const { convex, advancement: state } = context;
  const { penetration } = convex;
  const { now } = swept;
  signedDistance(other, otherSwept.now, DOT, now, convex, penetration);
  state.room = -penetration.depth - penetration.error - (isA ? state.radiusA : state.radiusB);
  state.axis.x = penetration.x;
  state.axis.y = penetration.y;
  if (state.room > 0) return lengthenStep(otherSwept, DOT, swept, isA, context);

  // A part that is far from its collider's position leaves a hole in the ring.
  signedDistance(spinner, now, DOT, now, convex, penetration);
  const hole = -penetration.depth - penetration.error;
  if (hole <= 0) return;
  const { x, y, cos, sin } = otherSwept.now;
  const offsetX = cos * (now.x - x) + sin * (now.y - y);
  const offsetY = cos * (now.y - y) - sin * (now.x - x);
  const velocityX = swept.x - otherSwept.x;
  const velocityY = swept.y - otherSwept.y;
  const otherRadius = isA ? state.radiusB : state.radiusA;
  const speed = Math.sqrt(velocityX * velocityX + velocityY * velocityY);
  const byCorners = (hole - farthestFrom(other, offsetX, offsetY)) / (speed + Math.abs(otherSwept.angle) * otherRadius);
  const byDisc = (hole - farthestFrom(DOT, offsetX, offsetY) - otherRadius) / speed;
  if (byCorners > state.step) state.step = byCorners;
  if (byDisc > state.step) state.step = byDisc;
}

/** The radius of the circumcircle about the local origin. A curve's is a little less, so that a ball can roll. */
function rollingRadius(convex: Convex): number {
  return farthestFrom(convex, 0, 0) - (convex.support ? CURVE_SLACK * convex.outerRadius : 0);
}

/** The greatest distance from a local point. */
function farthestFrom(convex: Convex, x: number, y: number): number {
  const { points, radius } = convex.faceted();
  let square = 0;
  for (let i = 0; i < points.length; i += 2)
    square = Math.max(square, (points[i] - x) * (points[i] - x) + (points[i + 1] - y) * (points[i + 1] - y));
  return Math.sqrt(square) + radius;
}
