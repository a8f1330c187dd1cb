// A straight sweep is a ray against the shapes' difference. It is blocked only if it would go through, not along it.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Convex } from '../shapes/convex.js';
import { normalize, Scratch } from '../math/vector.js';
import { measureSeparation } from '../convex/distance.js';
import { difference } from '../convex/minkowski.js';
import { type Flight, heading, impact } from './swept-pose.js';
import { Corner, farthestOfDifference } from '../convex/gjk.js';
import { lineCast } from './line-cast.js';
import { push, setTolerance } from '../convex/separation.js';
import { HIT, UNSURE, walkFront } from './front-walk.js';

/** Each step on a curve at least halves the way that is left, so this is far more than doubles can use. */
const MOST_CURVE_STEPS = 200;

const across = /* @__PURE__ */ new Scratch();
const extreme = /* @__PURE__ */ new Corner();

/** Sets `heading`. False if neither moves relative to the other. */
export function setHeading(flightA: Flight, flightB: Flight): boolean {
  const x = (heading.x = flightB.x - flightA.x);
  const y = (heading.y = flightB.y - flightA.y);
  const isMoving = normalize(heading);
  heading.length = x * heading.x + y * heading.y;
  return isMoving;
}

/** Runs the line of `heading` through a pair's difference. False if it is wide of it. Needs `push.tolerance`. */
export function castThroughPair(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  const { points, count } = difference.build(a, flightA.start, b, flightB.start).measure();
  lineCast.originX = lineCast.originY = 0;
  lineCast.directionX = heading.x;
  lineCast.directionY = heading.y;
  lineCast.radius = a.radius + b.radius;
  lineCast.slack = push.tolerance;
  return lineCast.through(points, count);
}

/** Whether the pair is blocked by `impact.time`, given `heading`. Fills `impact` if so. */
export function sweepStraight(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  const poseA = flightA.start;
  const poseB = flightB.start;
  setTolerance(a, poseA, b, poseB);
  const { tolerance } = push;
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
  const reach = a.outerRadius + b.outerRadius + tolerance;
  const ahead = x * heading.x + y * heading.y;
  const limit = impact.time * heading.length;
  if (Math.abs(x * heading.y - y * heading.x) > reach || ahead < -reach || ahead - reach > limit) return false;
  if (a.support || b.support) return approachCurve(a, flightA, b, flightB);
  const outcome = walkFront(a, flightA, b, flightB);
  return outcome === UNSURE ? castExactly(a, flightA, b, flightB) : outcome === HIT;
}

function castExactly(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  const { tolerance } = push;
  const limit = impact.time * heading.length;
  if (!castThroughPair(a, flightA, b, flightB)) return false;
  const { enter, leave } = lineCast;
  if (lineCast.left <= tolerance || lineCast.right <= tolerance || leave <= 0 || enter > limit + tolerance)
    return false;
  if (enter < -tolerance && isStuck(a, flightA, b, flightB)) return true;
  // From a touch, the way leads in if more of the chord lies ahead than behind.
  if (enter + leave <= 0) return false;
  impact.time = Math.max(enter, 0) / heading.length;
  impact.normal.x = lineCast.normalX;
  impact.normal.y = lineCast.normalY;
  impact.isStuck = false;
  impact.isAtCorner = lineCast.isAtCorner;
  impact.slack = tolerance / heading.length;
  return true;
}

/** Whether a pair starts deeper than `push.tolerance`, which makes a hit at time 0. Leaves its separation in `push`. */
export function isStuck(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  measureSeparation(a, flightA.start, b, flightB.start);
  if (push.depth <= push.tolerance) return false;
  takePush(true).time = 0;
  return true;
}

/** Makes the separation in `push` the impact's normal. */
export function takePush(wasStuck: boolean): typeof impact {
  impact.normal.x = push.x;
  impact.normal.y = push.y;
  impact.isStuck = wasStuck;
  impact.isAtCorner = false;
  impact.slack = 0;
  return impact;
}

/** A curved difference has no edges to cast at, so this steps up to its tangent, again and again. */
function approachCurve(a: Convex, flightA: Flight, b: Convex, flightB: Flight): boolean {
  const tolerance = (push.tolerance += (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius));
  for (let sign = -1; sign <= 1; sign += 2) {
    across.x = -sign * heading.y;
    across.y = sign * heading.x;
    farthestOfDifference(a, flightA.start, b, flightB.start, across, extreme);
    if (extreme.x * across.x + extreme.y * across.y + a.radius + b.radius <= tolerance) return false;
  }
  if (isStuck(a, flightA, b, flightB)) return true;
  const limit = impact.time;
  impact.time = 0;
  for (let step = 0; step < MOST_CURVE_STEPS; step++) {
    const closing = -(heading.x * push.x + heading.y * push.y) * heading.length;
    if (closing <= 0) return false;
    if (-push.depth <= tolerance / 64 + push.error) break;
    impact.time += (-push.depth - tolerance / 128) / closing;
    if (impact.time > limit) return false;
    measureSeparation(a, flightA.advance(impact), b, flightB.advance(impact));
  }
  takePush(false);
  return true;
}
