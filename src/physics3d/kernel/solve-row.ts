// The loop in which a step spends most of its time. It runs in lanes.
import { relativeVelocity } from '../../dynamics/kernel/motion.js';
import type { BodySim, Motion } from '../../dynamics/kernel/records.js';
import { anyLane, assign, local, max, min, reset, type Struct } from '../../wide/kernel/dialect.js';
import { add, addCross, addTransformed, cross, type Inertia, scale, set, type Vector } from './algebra.js';
import {
  along,
  combine,
  combineTangents,
  type ContactRow,
  load,
  type RowPoint,
  type WideVector,
} from './contact-row.js';

/** One pass over a row's points. Each vector is along the normal at their centre, and about the two tangents. */
interface Pass extends Struct {
  /** How far `b` has come against `a` since the gaps were measured, how fast it goes, and the impulse so far. */
  moved: Vector;
  speed: Vector;
  given: Vector;
  inverseSubstep: number;
  springRate: number;
}

/** A body, gathered from memory once. */
interface Side extends Struct {
  velocity: Motion;
  inverseMass: number;
  inverseInertia: Inertia;
  arm: Vector;
}

/** Corrects a row's impulses once. `isFirst` is 1 in a substep's first pass and 0 in a later one. */
export function solveRow(row: ContactRow, inverseSubstep: number, springRate: number, isFirst: number): void {
  const { a, b, first, second, third, fourth } = row;
  const pass = local<Pass>();
  pass.inverseSubstep = inverseSubstep;
  pass.springRate = springRate;
  reset(pass.given);
  project(pass.moved, row, a.move, b.move);
  project(pass.speed, row, a.velocity, b.velocity);

  const oldLoad = first.impulse + second.impulse + third.impulse + fourth.impulse;
  if (anyLane(first.share > 0)) spreadLoad(pass, row, oldLoad);
  solvePoint(pass, row, first);
  if (anyLane(row.pointCount > 1)) {
    // Across the face next, so that the first corner's push is balanced soonest.
    solvePoint(pass, row, third);
    solvePoint(pass, row, second);
    solvePoint(pass, row, fourth);
  }
  const newLoad = max(oldLoad + pass.given.x, 0);
  const held =
    Math.abs(row.slideU) + Math.abs(row.slideV) + Math.abs(row.twist) + Math.abs(row.rollU) + Math.abs(row.rollV);
  // Most speculative contacts never touch.
  if (anyLane(oldLoad + newLoad + held > 0)) {
    row.total += isFirst * oldLoad + pass.given.x;
    if (anyLane(row.rollingLever > 0)) resistRolling(pass, row, newLoad);
    pushBodies(pass, row, newLoad, isFirst);
  }
}

/** What a row's points see of two motions. */
function project(out: Vector, row: ContactRow, a: Motion, b: Motion): void {
  const armA = local<Vector>();
  const armB = local<Vector>();
  const linear = local<Vector>();
  const angular = local<Vector>();
  load(armA, row.armA);
  load(armB, row.armB);
  relativeVelocity(linear, a, armA, b, armB);
  add(angular, b.angular, a.angular, -1);
  set(out, along(row.normal, linear), along(row.tangentU, angular), along(row.tangentV, angular));
}

function atPoint(field: Vector, point: RowPoint): number {
  return field.x + point.leverU * field.y + point.leverV * field.z;
}

/** How much faster a point is parting than it has to. */
function spareSpeed(pass: Pass, row: ContactRow, point: RowPoint): number {
  const gap = point.gap + atPoint(pass.moved, point);
  // A gap may close within the substep, and an overlap opens at the spring's rate.
  const allowed = max(gap * pass.inverseSubstep, gap * pass.springRate) + row.softness * point.impulse;
  return atPoint(pass.speed, point) + max(allowed, -row.springSpeed);
}

/** Changes a point's impulse, but never to a pull. */
function pushPoint(pass: Pass, point: RowPoint, wanted: number): void {
  const change = max(wanted, -point.impulse);
  const effect = local<Vector>();
  point.impulse += change;
  pass.given.x += change;
  pass.given.y += change * point.leverU;
  pass.given.z += change * point.leverV;
  load(effect, point.effect);
  add(pass.speed, pass.speed, effect, change);
}

function solvePoint(pass: Pass, row: ContactRow, point: RowPoint): void {
  pushPoint(pass, point, -spareSpeed(pass, row, point) * point.mass);
}

/** Moves a slender row's impulses toward the load that would stop all tilting, as far as no point has to pull. */
function spreadLoad(pass: Pass, row: ContactRow, whole: number): void {
  const { first, second, third, fourth } = row;
  const goal = local<Vector>();
  set(goal, first.share * whole, 0, 0);
  addSlope(goal, pass, row, first);
  addSlope(goal, pass, row, second);
  addSlope(goal, pass, row, third);
  addSlope(goal, pass, row, fourth);
  const most = min(min(mostWay(goal, first), mostWay(goal, second)), min(mostWay(goal, third), mostWay(goal, fourth)));
  const way = min(most, min(8 * first.share, 1));
  pushPoint(pass, first, way * shortfall(goal, first));
  pushPoint(pass, second, way * shortfall(goal, second));
  pushPoint(pass, third, way * shortfall(goal, third));
  pushPoint(pass, fourth, way * shortfall(goal, fourth));
}

/** Adds the slope of the load that keeps a point's torque, and takes away its spare speed. */
function addSlope(goal: Vector, pass: Pass, row: ContactRow, point: RowPoint): void {
  const { slopeByTorque, slopeBySpeed } = row;
  const { impulse, leverU, leverV } = point;
  const spare = spareSpeed(pass, row, point);
  const shared = impulse * slopeByTorque.uv - spare * slopeBySpeed.uv;
  goal.y += (impulse * slopeByTorque.uu - spare * slopeBySpeed.uu) * leverU + shared * leverV;
  goal.z += (impulse * slopeByTorque.vv - spare * slopeBySpeed.vv) * leverV + shared * leverU;
}

/** What a point's impulse lacks of the goal. A point that is not there has no share, and lacks nothing. */
function shortfall(goal: Vector, point: RowPoint): number {
  return min(8 * point.share, 1) * atPoint(goal, point) - point.impulse;
}

/** The share of the way to the goal at which a point's impulse would reach 0. */
function mostWay(goal: Vector, point: RowPoint): number {
  return (point.impulse + 1e-200) / max(-shortfall(goal, point), 1e-200);
}

/** The share of a vector of two components that lies within a circle. */
function shareWithin(u: number, v: number, radius: number): number {
  return min(radius / Math.sqrt(max(u * u + v * v, 1e-280)), 1);
}

function resistRolling(pass: Pass, row: ContactRow, whole: number): void {
  const rollU = row.rollU - row.rollingMass * pass.speed.y;
  const rollV = row.rollV - row.rollingMass * pass.speed.z;
  const share = shareWithin(rollU, rollV, row.rollingLever * whole);
  pass.given.y += share * rollU - row.rollU;
  pass.given.z += share * rollV - row.rollV;
  row.rollU = share * rollU;
  row.rollV = share * rollV;
}

/** Gives the bodies what the points have found, and the friction that this load allows. */
function pushBodies(pass: Pass, row: ContactRow, whole: number, isFirst: number): void {
  const a = local<Side>();
  const b = local<Side>();
  const push = local<Vector>();
  const torque = local<Vector>();
  const slide = local<Vector>();
  gatherSide(a, row.a, row.armA);
  gatherSide(b, row.b, row.armB);

  const mostTwist = row.twistLever * whole;
  add(torque, b.velocity.angular, a.velocity.angular, -1);
  const twist = min(max(row.twist - row.twistMass * along(row.normal, torque), -mostTwist), mostTwist);
  combine(torque, row, twist - row.twist, pass.given.y, pass.given.z);
  row.twist = twist;
  load(push, row.normal);
  scale(push, push, pass.given.x);
  turnSide(a, push, torque, -1);
  turnSide(b, push, torque, 1);

  // The push has changed the spins, and no linear velocity along the tangents.
  solveFriction(slide, row, a, b, row.friction * whole, isFirst);
  add(push, push, slide, 1);
  scatterSide(row.a, a, push, slide, -1);
  scatterSide(row.b, b, push, slide, 1);
}

function gatherSide(out: Side, body: BodySim, arm: WideVector): void {
  assign(out.velocity, body.velocity);
  assign(out.inverseInertia, body.inverseInertia);
  out.inverseMass = body.inverseMass;
  load(out.arm, arm);
}

function turnSide(side: Side, push: Vector, torque: Vector, sign: number): void {
  const whole = local<Vector>();
  addCross(whole, torque, side.arm, push, 1);
  addTransformed(side.velocity.angular, side.inverseInertia, whole, sign);
}

/** Sets `out` to the change of the impulse along the tangents. */
function solveFriction(out: Vector, row: ContactRow, a: Side, b: Side, most: number, isFirst: number): void {
  const { slideU, slideV, slideMass, tangentU, tangentV } = row;
  const slip = local<Vector>();
  relativeVelocity(slip, a.velocity, a.arm, b.velocity, b.arm);
  const wantedU = slideU - slideMass * (along(tangentU, slip) + row.surfaceU);
  const wantedV = slideV - slideMass * (along(tangentV, slip) + row.surfaceV);
  const grip = shareWithin(wantedU, wantedV, most);
  const changeU = grip * wantedU - slideU;
  const changeV = grip * wantedV - slideV;
  row.totalU += isFirst * slideU + changeU;
  row.totalV += isFirst * slideV + changeV;
  row.slideU = grip * wantedU;
  row.slideV = grip * wantedV;
  combineTangents(out, row, changeU, changeV);
}

/** `slide` is the part of `push` that has not yet turned the body. */
function scatterSide(body: BodySim, side: Side, push: Vector, slide: Vector, sign: number): void {
  const torque = local<Vector>();
  cross(torque, side.arm, slide);
  addTransformed(side.velocity.angular, side.inverseInertia, torque, sign);
  add(side.velocity.linear, side.velocity.linear, push, sign * side.inverseMass);
  assign(body.velocity, side.velocity);
}
