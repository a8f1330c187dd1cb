// A sweep with rotation advances by steps that provably cannot cross a contact.
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Convex } from '../shapes/convex.js';
import { copy, cross, dot, load, Scratch, subtract, type Vector } from '../vector.js';
import { measureAlong, measureSeparation } from './convex-pair.js';
import { type Flight, impact } from './flight.js';
import { push } from './push.js';
import { CONTACT, isStuck, setTouchTolerance, takePush } from './sweep-straight.js';

/** After this many the sweep stops where it is, and calls that a hit: short of the truth, but never through it. */
const MOST_STEPS = 100_000;
/** How often a step that proved far too long is tried again shorter. */
const MOST_TRIES = 4;
const FEW_CORNERS = 32;

/** The time reached, the gap then, how much it may shrink in the next step, and the longest step known to be safe. */
const clock = /* @__PURE__ */ new (class {
  time = NaN;
  gap = NaN;
  room = NaN;
  step = NaN;
  /** The step to try first. */
  hope = NaN;
})();
const probe = /* @__PURE__ */ new (class {
  time = NaN;
})();
const axis = /* @__PURE__ */ new Scratch();
const fixedAxis = /* @__PURE__ */ new Scratch();
const spin = /* @__PURE__ */ new Scratch();
const vector = /* @__PURE__ */ new Scratch();

function lengthOf(of: Vector): number {
  return Math.sqrt(dot(of, of));
}

/** How fast its turn moves the fastest point of a core. */
function rimSpeed(convex: Convex, flight: Flight): number {
  if (convex.curve || convex.count > FEW_CORNERS) return flight.angle * (convex.reach - convex.radius);
  let fastest = 0;
  flight.start.unrotate(copy(spin, flight.turn));
  for (let at = 0; at < convex.points.length; at += 3) {
    fastest = Math.max(fastest, lengthOf(cross(vector, spin, load(vector, convex.points, at))));
  }
  return fastest;
}

/** Whether a flight's turn changes what a piece fills. That of a ball or a wheel about its own axis does not. */
export function turns(convex: Convex, flight: Flight): boolean {
  if (flight.angle === 0) return false;
  if (!convex.curve?.isLathed) return rimSpeed(convex, flight) > 16 * ROUNDOFF * flight.angle * convex.reach;
  flight.start.unrotate(copy(spin, flight.turn));
  return Math.abs(spin.x) + Math.abs(spin.z) > 16 * ROUNDOFF * flight.angle;
}

/**
 * Lengthens `clock.step` to what is safe along `axis` if that turns with one of the shapes. Seen so, that shape's
 * shadow never changes, and each point of the other stays above the chord between the gaps at a step's two ends, less
 * a parabola. The bound is tight to second order, and a spin about the axis itself costs nothing.
 */
function lengthenStep(a: Convex, flightA: Flight, b: Convex, flightB: Flight, isFixedInA: boolean): void {
  const own = isFixedInA ? flightA : flightB;
  const other = isFixedInA ? flightB : flightA;
  const piece = isFixedInA ? b : a;
  const rim = rimSpeed(piece, other);
  const apart = lengthOf(subtract(vector, flightB.advance(clock), flightA.advance(clock)));
  own.now.unrotate(copy(fixedAxis, axis));
  const speed = lengthOf(subtract(vector, flightB, flightA));
  const sway = lengthOf(cross(vector, own.turn, axis));
  const relativeSpin = lengthOf(subtract(spin, other.turn, own.turn));
  const tilt = lengthOf(cross(vector, spin, axis));
  let span = Math.min(clock.hope, impact.time - clock.time);
  for (let tries = 0; tries < MOST_TRIES && span > clock.step; tries++) {
    probe.time = clock.time + span;
    flightA.advance(probe);
    flightB.advance(probe);
    own.now.rotate(copy(push, fixedAxis));
    measureAlong(a, flightA.now, b, flightB.now);
    const bend =
      sway * (own.angle * (apart + speed * span) + 2 * speed + relativeSpin * (piece.reach - piece.radius)) +
      rim * Math.min(relativeSpin, tilt + sway * relativeSpin * span);
    const rate = (-push.depth - clock.gap) / span - 0.5 * bend * span;
    const squared = rate * rate - 2 * bend * clock.room;
    const step = rate >= 0 || squared < 0 ? span : Math.min((2 * clock.room) / (Math.sqrt(squared) - rate), span);
    clock.step = Math.max(clock.step, step);
    if (4 * step > span) break;
    span = Math.sqrt(step * span);
  }
}

/** However they spin, they cannot meet before the balls that they turn within do. */
function lengthenStepByBalls(a: Convex, flightA: Flight, b: Convex, flightB: Flight): void {
  const distance = lengthOf(subtract(vector, flightB.now, flightA.now));
  const gap = distance - a.reach - b.reach - push.tolerance;
  const closing = dot(vector, subtract(spin, flightA, flightB)) / distance;
  if (gap > 0) clock.step = closing > 0 ? gap / closing : Infinity;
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
  clock.time = 0;
  clock.hope = Infinity;
  takePush(false);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const poseA = flightA.advance(clock);
    const poseB = flightB.advance(clock);
    setTouchTolerance(a, poseA, b, poseB);
    if (steps > 0) measureSeparation(a, poseA, b, poseB);
    const gap = (clock.gap = -push.depth);
    const near = CONTACT * push.tolerance + push.error / 8;
    // From a touch it sinks a little more each step, until it has either come up again or is clearly blocked.
    const sunk = resting - gap;
    if (sunk > push.tolerance) break;
    if (sunk < 0.5 * near || (gap <= near && wasApart)) {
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
