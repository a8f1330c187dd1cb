// A sweep with rotation advances by steps that provably cannot cross a contact.
import type { Convex } from '../shapes/convex.js';
import { Scratch } from '../math/vector.js';
import { measureSeparation } from '../convex/distance.js';
import { type Flight, impact } from './swept-pose.js';
import { push, setTolerance } from '../convex/separation.js';
import { isStuck, takePush } from './shape-cast.js';

/** Gaps within this share of the promised precision are contact. */
const CONTACT = 1 / 64;
/** After this many the sweep stops where it is, and calls that a hit: short of the truth, but never through it. */
const MOST_STEPS = 200_000;

/** The time reached, how much the gap may shrink in the next step, and the longest step that is known to be safe. */
const clock = /* @__PURE__ */ new (class {
  time = NaN;
  room = NaN;
  step = NaN;
})();
const axis = /* @__PURE__ */ new Scratch();

/**
 * Lengthens `clock.step` to what is safe along `axis`, which points away from `own` and turns with it. Seen so, the
 * shadow of `own` never changes, and each corner of `other` stays above a parabola. That bound is tight to second
 * order, so a contact is reached in a few steps and a slide along a face needs few more.
 */
function lengthenStep(ownFlight: Flight, other: Convex, otherFlight: Flight): void {
  const { cos, sin } = otherFlight.now;
  const offsetX = otherFlight.now.x - ownFlight.now.x;
  const offsetY = otherFlight.now.y - ownFlight.now.y;
  const velocityX = otherFlight.x - ownFlight.x;
  const velocityY = otherFlight.y - ownFlight.y;
  const spin = ownFlight.angle;
  const relativeSpin = otherFlight.angle - spin;
  const speed = Math.sqrt(velocityX * velocityX + velocityY * velocityY);
  const farthest = Math.sqrt(offsetX * offsetX + offsetY * offsetY) + speed * (impact.time - clock.time);
  const sharedRate = axis.x * velocityX + axis.y * velocityY + spin * (axis.x * offsetY - axis.y * offsetX);
  const sharedBend = spin * spin * farthest + 2 * Math.abs(spin) * speed;

  const { points, count } = other;
  const localX = cos * axis.x + sin * axis.y;
  const localY = cos * axis.y - sin * axis.x;
  let lowest = Infinity;
  for (let i = 0; i < 2 * count; i += 2) lowest = Math.min(lowest, points[i] * localX + points[i + 1] * localY);
  let step = Infinity;
  for (let i = 0; i < 2 * count; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    const room = x * localX + y * localY - lowest + clock.room;
    const rate = sharedRate + relativeSpin * (x * localY - y * localX);
    const bend = sharedBend + relativeSpin * relativeSpin * Math.sqrt(x * x + y * y);
    const root = Math.sqrt(rate * rate + 2 * bend * room);
    step = Math.min(step, rate > 0 ? (rate + root) / bend : (2 * room) / (root - rate));
  }
  clock.step = Math.max(clock.step, step);
}

/** However they spin, they cannot meet before the discs that they turn within do. */
function lengthenStepByDiscs(a: Convex, flightA: Flight, b: Convex, flightB: Flight): void {
  const x = flightB.now.x - flightA.now.x;
  const y = flightB.now.y - flightA.now.y;
  const distance = Math.sqrt(x * x + y * y);
  const gap = distance - a.reach - b.reach - push.tolerance;
  const closing = (x * (flightA.x - flightB.x) + y * (flightA.y - flightB.y)) / distance;
  if (gap > 0) clock.step = Math.max(clock.step, closing > 0 ? gap / closing : Infinity);
}

/** Whether the pair is blocked by `impact.time`. Fills `impact` if so. */
export function sweepTurning(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  setTolerance(a, flightA.start, b, flightB.start);
  if (isStuck(a, flightA, b, flightB)) return true;
  // Shapes with no thickness between them pass through each other without ever having a depth.
  const isFlat = a.hasThinPiece && b.hasThinPiece;
  const areLines = isFlat && a.count + b.count === 4;
  const resting = Math.min(-push.depth, 0);
  let contactTime = 0;
  let wasApart = false;
  clock.time = 0;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const poseA = flightA.advance(clock);
    const poseB = flightB.advance(clock);
    setTolerance(a, poseA, b, poseB);
    measureSeparation(a, poseA, b, poseB);
    const gap = -push.depth;
    const near = CONTACT * push.tolerance + push.error / 8;
    // From a touch it sinks a little more each step, until it has either come up again or is clearly blocked.
    const sunk = resting - gap;
    if (sunk > push.tolerance) break;
    // A line that is hinged on another swings through it in touch all the way, and only changes sides.
    if (areLines && steps > 0 && gap <= near && push.x * axis.x + push.y * axis.y > 0.5) break;
    if (sunk < 0.5 * near || (gap <= near && wasApart)) {
      contactTime = clock.time;
      takePush(false);
    }
    if (isFlat && wasApart && gap <= near) break;
    wasApart = gap > near;
    clock.room = wasApart ? gap - near / 2 : Math.max(2 * near, sunk);
    clock.step = 0;
    axis.x = push.x;
    axis.y = push.y;
    lengthenStep(flightA, b, flightB);
    axis.x = -push.x;
    axis.y = -push.y;
    lengthenStep(flightB, a, flightA);
    lengthenStepByDiscs(a, flightA, b, flightB);
    clock.time += clock.step;
    if (!(clock.time <= impact.time)) {
      if (wasApart || sunk < near) return false;
      // Still sinking when time runs out: the contact that it began with came in time.
      break;
    }
  }
  impact.time = contactTime;
  return true;
}
