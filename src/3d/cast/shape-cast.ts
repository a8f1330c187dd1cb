// A sweep without rotation: the first contact along a line, if the line goes on into the other shape.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, dot, negate, normalize, Scratch, type Vector } from '../math/vector.js';
import { approach } from './approach.js';
import { measureAlong, measureSeparation } from '../convex/pair.js';
import { difference } from '../convex/minkowski.js';
import { type Flight, impact } from './swept-pose.js';
import { push, reversePush, setTolerance } from '../convex/push.js';
import { passesThrough } from './silhouette.js';

/** Gaps within this share of the promised precision are contact. */
export const CONTACT = 1 / 64;
const vector = /* @__PURE__ */ new Scratch();

/** Sets `push.tolerance` to the depth up to which a sweep takes a pair as touching. */
export function setTouchTolerance(a: Convex, poseA: Pose, b: Convex, poseB: Pose): void {
  setTolerance(a, poseA, b, poseB);
  if (a.curve || b.curve) push.tolerance += (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius);
  if (impact.leastTolerance > push.tolerance) push.tolerance = impact.leastTolerance;
}

/** Makes the separation in `push` the impact's normal. */
export function takePush(wasStuck: boolean): typeof impact {
  copy(impact.normal, push);
  impact.isStuck = wasStuck;
  impact.slack = 0;
  return impact;
}

/** Whether a pair starts deeper than `push.tolerance`, which makes a hit at time 0. Leaves its separation in `push`. */
export function isStuck(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  measureSeparation(a, flightA.start, b, flightB.start);
  if (push.depth <= push.tolerance) return false;
  takePush(true).time = 0;
  return true;
}

/** Whether the line of `approach`, which has come to a contact, goes on into the difference and does not just graze it. */
function goesIn(a: Convex, b: Convex): boolean {
  const { closing, heading, poseA, poseB } = approach;
  // The ball of the two radii lies behind the contact, and the line goes at least this deep into that.
  if (closing > 0 && 0.5 * (a.radius + b.radius) * closing * closing > 2 * push.tolerance) return true;
  difference.load(a, poseA, b, poseB);
  return passesThrough(poseA.unrotate(copy(vector, heading)));
}

/** Shapes with no thickness between them touch on both sides at once. They block only if a gap is left to cross. */
function isLeavingSheet(a: Convex, b: Convex): boolean {
  const { poseA, poseB, heading } = approach;
  const { depth } = push;
  reversePush();
  measureAlong(a, poseA, b, poseB);
  const isSheet = depth + push.depth <= approach.near;
  if (!isSheet || dot(heading, push) > 0) {
    reversePush();
    push.depth = depth;
  }
  return isSheet && push.depth >= 0;
}

/** Whether the pair is blocked by `impact.time`. Fills `impact` if so. */
export function sweepStraight(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  const { heading } = approach;
  setTouchTolerance(a, flightA.start, b, flightB.start);
  if (!normalize(flightB.writeMotionFrom(flightA, heading))) return isStuck(a, flightA, b, flightB);
  const length = dot(flightB.writeMotionFrom(flightA, vector), heading);
  const { tolerance } = push;
  approach.limit = impact.time * length + tolerance;
  approach.near = CONTACT * tolerance;
  if (approach.isWide(a, flightA.start, b, flightB.start)) return false;
  approach.start(flightA.start, flightB.start);
  approach.measure(a, b, true);
  if (push.depth > tolerance) {
    takePush(true).time = 0;
    return true;
  }
  if (push.depth >= -approach.near && isLeavingSheet(a, b)) return false;
  if (!approach.run(a, b) || !(impact.countsGrazes || goesIn(a, b))) return false;
  impact.time = approach.distance / length;
  copy(impact.normal, approach.normal);
  impact.isStuck = false;
  impact.slack = tolerance / length;
  return true;
}

/** Sets `push.depth` to how far `b` must go along a unit direction to be past `a` for good; -Infinity if it never is in it. */
export function findExit(a: Convex, poseA: Pose, b: Convex, poseB: Pose, direction: Vector): void {
  negate(approach.heading, direction);
  setTolerance(a, poseA, b, poseB);
  approach.near = CONTACT * push.tolerance;
  approach.limit = Infinity;
  approach.start(poseA, poseB);
  // It comes back along the line from where their shadows on that have just parted.
  negate(push, approach.heading);
  measureAlong(a, poseA, b, poseB);
  approach.distance = -push.depth - 4 * push.tolerance;
  approach.measure(a, b, false);
  push.depth = approach.run(a, b) && goesIn(a, b) ? -approach.distance : -Infinity;
}
