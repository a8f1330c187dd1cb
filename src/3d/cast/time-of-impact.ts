// A sweep with rotation advances by steps that provably cannot cross a contact.
import { ROUNDOFF } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, cross, dot, load, negate, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import { measureAlong, measureSeparation } from '../convex/pair.js';
import { type Flight, impact } from './swept-pose.js';
import { push } from '../convex/push.js';
import { CONTACT, isStuck, setTouchTolerance, takePush } from './shape-cast.js';

/** After this many the sweep stops where it is, and calls that a hit: short of the truth, but never through it. */
const MOST_STEPS = 100_000;
/** How often a step that proved far too long is tried again shorter. */
const MOST_TRIES = 4;
const FEW_CORNERS = 256;

/** The time reached, the gap then, how much it may shrink in the next step, and the longest step known to be safe. */
const clock = /* @__PURE__ */ new (class {
  time = NaN;
  gap = NaN;
  room = NaN;
  step = NaN;
  /** The step to try first. */
  hope = NaN;
})();
/** A step on trial: its end, its length and how much of that is safe. */
const probe = /* @__PURE__ */ new (class {
  time = NaN;
  span = NaN;
  step = NaN;
  /** For one point: how far it is above the lowest at both ends, and a bound on how its path bends. */
  gapBefore = NaN;
  gapAfter = NaN;
  bend = NaN;
})();
const axis = /* @__PURE__ */ new Scratch();
const fixedAxis = /* @__PURE__ */ new Scratch();
/** Both poses at `clock.time`. */
const atA = /* @__PURE__ */ new Pose();
const atB = /* @__PURE__ */ new Pose();
/** The other shape's pose at the start of a step, from the position of the one that holds the axis. */
const before = /* @__PURE__ */ new Pose();
/** The way toward that one, in the other's frame, at both ends of the step. */
const downBefore = /* @__PURE__ */ new Scratch();
const downAfter = /* @__PURE__ */ new Scratch();
const corner = /* @__PURE__ */ new Scratch();
const velocity = /* @__PURE__ */ new Scratch();
const spin = /* @__PURE__ */ new Scratch();
const vector = /* @__PURE__ */ new Scratch();

/** Lengths go through this array, since a function that returned one would box it. */
const lengths = /* @__PURE__ */ new Float64Array(10);
const [RIM_A, RIM_B, APART, SPEED, SWAY, SPIN, TILT, RIM, ARM, SPARE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

function measure(slot: number, { x, y, z }: Vector): void {
  lengths[slot] = Math.sqrt(x * x + y * y + z * z);
}

function hasManyCorners(convex: Convex): boolean {
  return convex.curve !== null || convex.count > FEW_CORNERS;
}

/** Measures how fast its turn moves the fastest point of a core. */
function measureRim(slot: number, convex: Convex, flight: Flight): void {
  const isMany = hasManyCorners(convex);
  lengths[slot] = isMany ? flight.angle * (convex.reach - convex.radius) : 0;
  flight.start.unrotate(copy(spin, flight.turn));
  for (let at = 0; !isMany && at < convex.points.length; at += 3) {
    measure(SPARE, cross(vector, spin, load(vector, convex.points, at)));
    lengths[slot] = Math.max(lengths[slot], lengths[SPARE]);
  }
}

/** Whether a flight's turn changes what a piece fills. That of a ball or a wheel about its own axis does not. */
export function turns(convex: Convex, flight: Flight): boolean {
  if (flight.angle === 0) return false;
  measureRim(RIM_A, convex, flight);
  if (!convex.curve?.isLathed) return lengths[RIM_A] > 16 * ROUNDOFF * flight.angle * convex.reach;
  flight.start.unrotate(copy(spin, flight.turn));
  return Math.abs(spin.x) + Math.abs(spin.z) > 16 * ROUNDOFF * flight.angle;
}

/**
 * Lengthens `clock.step` to what is safe along `axis` if that turns with one of the shapes. Seen so, that shape's
 * shadow never changes, and each point of the other stays above the chord between its gaps at a step's two ends, less
 * a parabola. The bound is tight to second order, and a spin about the axis itself costs nothing.
 */
function lengthenStep(a: Convex, flightA: Flight, b: Convex, flightB: Flight, isFixedInA: boolean): void {
  const own = isFixedInA ? flightA : flightB;
  const other = isFixedInA ? flightB : flightA;
  const piece = isFixedInA ? b : a;
  (isFixedInA ? atA : atB).unrotate(copy(fixedAxis, axis));
  subtract(before, before.copy(isFixedInA ? atB : atA), isFixedInA ? atA : atB);
  before.unrotate(isFixedInA ? negate(downBefore, axis) : copy(downBefore, axis));
  measure(SWAY, cross(vector, own.turn, axis));
  measure(SPIN, subtract(spin, other.turn, own.turn));
  measure(TILT, cross(vector, spin, axis));
  let span = Math.min(clock.hope, impact.time - clock.time);
  for (let tries = 0; tries < MOST_TRIES && span > clock.step; tries++) {
    probe.time = clock.time + span;
    probe.span = probe.step = span;
    flightA.advance(probe);
    flightB.advance(probe);
    own.now.rotate(copy(push, fixedAxis));
    measureAlong(a, flightA.now, b, flightB.now);
    if (hasManyCorners(piece)) {
      lengths[RIM] = lengths[isFixedInA ? RIM_B : RIM_A];
      lengths[ARM] = piece.reach - piece.radius;
      probe.gapBefore = probe.gapAfter = 0;
      probe.bend = Infinity;
      shortenStep(own);
    } else {
      other.now.unrotate(isFixedInA ? negate(downAfter, push) : copy(downAfter, push));
      shortenStepByCorners(own, piece, other);
    }
    clock.step = Math.max(clock.step, probe.step);
    if (4 * probe.step > span) break;
    span = Math.sqrt(probe.step * span);
  }
}

/** Each corner has its own parabola. One on the axis of the turn has none, so a door swings on its hinge in few steps. */
function shortenStepByCorners(own: Flight, piece: Convex, other: Flight): void {
  const { points } = piece;
  const lowBefore = piece.farthestCorner(downBefore);
  const lowAfter = piece.farthestCorner(downAfter);
  for (let at = 0; at < points.length; at += 3) {
    subtract(vector, load(vector, points, lowBefore), load(corner, points, at));
    probe.gapBefore = vector.x * downBefore.x + vector.y * downBefore.y + vector.z * downBefore.z;
    subtract(vector, load(vector, points, lowAfter), corner);
    probe.gapAfter = vector.x * downAfter.x + vector.y * downAfter.y + vector.z * downAfter.z;
    measure(ARM, corner);
    measure(RIM, cross(vector, other.turn, before.rotate(corner)));
    measure(SPARE, cross(vector, own.turn, before.toWorld(load(corner, points, at))));
    const speed = lengths[SPEED] + lengths[RIM];
    probe.bend = lengths[SWAY] * (lengths[SPARE] + (own.angle * probe.span + 2) * speed) + lengths[RIM] * other.angle;
    shortenStep(own);
  }
}

/** Shortens `probe.step` to where one point's parabola has used up the room. */
function shortenStep(own: Flight): void {
  const { span, gapBefore, gapAfter } = probe;
  const speed = lengths[SPEED];
  const sway = lengths[SWAY];
  const relativeSpin = lengths[SPIN];
  // This second bound on the bend is the better one where both turn alike, or about the axis.
  const swing = sway * (own.angle * (lengths[APART] + speed * span) + 2 * speed + relativeSpin * lengths[ARM]);
  const roll = lengths[RIM] * Math.min(relativeSpin, lengths[TILT] + sway * relativeSpin * span);
  const bend = Math.min(probe.bend, swing + roll);
  const room = clock.room + gapBefore;
  const rate = (-push.depth - clock.gap + (gapAfter - gapBefore)) / span - 0.5 * bend * span;
  const squared = rate * rate - 2 * bend * room;
  if (rate < 0 && squared >= 0) probe.step = Math.min(probe.step, (2 * room) / (Math.sqrt(squared) - rate));
}

/** However they spin, they cannot meet before the balls that they turn within do. */
function lengthenStepByBalls(a: Convex, flightA: Flight, b: Convex, flightB: Flight): void {
  measure(APART, subtract(vector, flightB.now, flightA.now));
  const gap = lengths[APART] - a.reach - b.reach - push.tolerance;
  const closing = -(vector.x * velocity.x + vector.y * velocity.y + vector.z * velocity.z) / lengths[APART];
  if (gap > 0) clock.step = closing > 0 ? gap / closing : Infinity;
}

/** Whether they only turn about one axis and slide across it, each on its own side of a plane, as on a floor. */
function staysLevel(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  normalize(copy(axis, flightA.angle > 0 ? flightA.turn : flightB.turn));
  measure(TILT, cross(vector, flightB.turn, axis));
  const drift = Math.abs(dot(velocity, axis)) + lengths[TILT] * b.reach;
  for (let side = 0; side < 2; side++) {
    copy(push, negate(axis, axis));
    measureAlong(a, flightA.start, b, flightB.start);
    if (Math.max(push.depth, 0) + drift <= push.tolerance) return true;
  }
  return false;
}

/** Whether the pair is blocked by `impact.time`. Fills `impact` if so. */
export function sweepTurning(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  setTouchTolerance(a, flightA.start, b, flightB.start);
  if (isStuck(a, flightA, b, flightB)) return true;
  // Shapes with no thickness between them pass through each other without ever having a depth.
  const isFlat = a.isThin && b.isThin;
  const resting = Math.min(-push.depth, 0);
  let contactTime = 0;
  let wasApart = false;
  let wasLevel = false;
  measureRim(RIM_A, a, flightA);
  measureRim(RIM_B, b, flightB);
  measure(SPEED, flightB.writeMotionFrom(flightA, velocity));
  clock.time = 0;
  clock.hope = Infinity;
  takePush(false);
  if (isFlat && !impact.countsGrazes && staysLevel(a, flightA, b, flightB)) return false;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const poseA = atA.copy(flightA.advance(clock));
    const poseB = atB.copy(flightB.advance(clock));
    setTouchTolerance(a, poseA, b, poseB);
    if (steps > 0 || isFlat) measureSeparation(a, poseA, b, poseB);
    const gap = (clock.gap = -push.depth);
    const near = CONTACT * push.tolerance + push.error / 8;
    // From a touch it sinks a little more each step, until it has either come up again or is clearly blocked.
    const sunk = resting - gap;
    if (sunk > push.tolerance) break;
    // A long step along a touch may end just sunk. That is then the contact, unless the last is as good.
    const moved = (clock.time - contactTime) * (lengths[SPEED] + lengths[RIM_A] + lengths[RIM_B]);
    const hasJustSunk = wasLevel && moved > push.tolerance;
    wasLevel = sunk < 0.5 * near;
    if (wasLevel || hasJustSunk || (gap <= near && wasApart)) {
      contactTime = clock.time;
      takePush(false);
    }
    if (isFlat && wasApart && gap <= near) break;
    wasApart = gap > near;
    clock.room = wasApart ? gap - near / 2 : Math.max(2 * near, sunk);
    clock.step = 0;
    copy(axis, push);
    lengthenStepByBalls(a, flightA, b, flightB);
    lengthenStep(a, flightA, b, flightB, false);
    lengthenStep(a, flightA, b, flightB, true);
    if (clock.time >= impact.time) {
      if (wasApart || sunk < near) return false;
      // Still sinking when time runs out: the contact that it began with came in time.
      break;
    }
    clock.hope = 3 * clock.step;
    clock.time = Math.min(clock.time + clock.step, impact.time);
  }
  impact.time = contactTime;
  return true;
}
