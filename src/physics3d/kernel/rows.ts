// From a constraint to its row, and back.
import { nearestGap } from '../../dynamics/kernel/manifolds.js';
import type { BodySim, ContactConstraint, ContactPoint, Motion } from '../../dynamics/kernel/records.js';
import { rollingLever, surfaceVelocity } from '../../dynamics/kernel/surfaces.js';
import { SLOP, SPRING_SPEED } from '../../dynamics/kernel/tolerances.js';
import { assign, type i32, local, max, reset, type Struct } from '../../wide/kernel/dialect.js';
import {
  add,
  addCross,
  addTransformed,
  cross,
  dot,
  findTangents,
  inertiaAlong,
  type Matrix,
  multiply,
  scale,
  set,
  transformBetween,
  type Vector,
} from './algebra.js';
import { combine, combineTangents, type ContactRow, load, pointOf, store, type WideVector } from './contact-row.js';
import { balanceIfSlender } from './slender.js';

export type { ContactRow };

/** Whether a point bears on friction: it is loaded, or about as deep as the deepest. */
function isGripping(constraint: ContactConstraint, index: i32, farthest: number): boolean {
  return constraint.manifold.points[index].gap <= farthest || constraint.forces[index] > 0;
}

/** Sets the arms of `out` to the centre of the points that grip, and returns their mean distance from it. */
function findCenter(out: ContactPoint, constraint: ContactConstraint): number {
  const { count, points } = constraint.manifold;
  if (count === 1) {
    assign(out, points[0]);
    return 0;
  }
  const farthest = nearestGap(constraint.manifold) + SLOP * constraint.unit;
  let gripping = 0;
  let spread: number = 0;
  const offset = local<Vector>();
  reset(out);
  for (let i = 0; i < count; i++) {
    if (!isGripping(constraint, i, farthest)) continue;
    add(out.armA, out.armA, points[i].armA, 1);
    add(out.armB, out.armB, points[i].armB, 1);
    gripping++;
  }
  scale(out.armA, out.armA, 1 / gripping);
  scale(out.armB, out.armB, 1 / gripping);
  for (let i = 0; i < count; i++) {
    add(offset, points[i].armB, out.armB, -1);
    if (isGripping(constraint, i, farthest)) spread += dot(offset, offset);
  }
  // A load that is spread over a face has about three quarters of the lever of its corners.
  return 0.75 * Math.sqrt(spread / gripping);
}

/** The normal, and its tangents. */
interface Frame extends Struct {
  normal: Vector;
  u: Vector;
  v: Vector;
}

/** Adds how a body's speed along the normal at an arm, and its rates of tilt, answer a push and two torques there. */
function addTiltResponse(out: Matrix, body: BodySim, arm: Vector, frame: Frame): void {
  if (body.inverseMass === 0) return;
  const lever = local<Vector>();
  const own = local<Matrix>();
  cross(lever, arm, frame.normal);
  transformBetween(own, body.inverseInertia, lever, frame.u, frame.v);
  out.xx += own.xx + body.inverseMass;
  out.xy += own.xy;
  out.xz += own.xz;
  out.yy += own.yy;
  out.yz += own.yz;
  out.zz += own.zz;
}

/** The same for sliding along the two tangents, and for twisting. */
function addSlideResponse(out: Matrix, body: BodySim, arm: Vector, frame: Frame): void {
  if (body.inverseMass === 0) return;
  const leverU = local<Vector>();
  const leverV = local<Vector>();
  const turned = local<Vector>();
  cross(leverU, arm, frame.u);
  cross(leverV, arm, frame.v);
  multiply(turned, body.inverseInertia, leverU);
  out.xx += dot(turned, leverU) + body.inverseMass;
  out.xy += dot(turned, leverV);
  out.yy += inertiaAlong(body.inverseInertia, leverV) + body.inverseMass;
  out.zz += inertiaAlong(body.inverseInertia, frame.normal);
}

/** The greater eigenvalue of a symmetric matrix of two by two, inverted. One mass for both axes keeps a slide straight. */
function leastMass(first: number, shared: number, second: number): number {
  const half = 0.5 * (first - second);
  const response = 0.5 * (first + second) + Math.sqrt(half * half + shared * shared);
  return response > 0 ? 1 / response : 0;
}

/** Its impulses start as the constraint's forces over `warmTime`. */
export function writeRow(row: ContactRow, constraint: ContactConstraint, leak: number, warmTime: number): void {
  const { a, b, manifold } = constraint;
  const frame = local<Frame>();
  const center = local<ContactPoint>();
  const tilt = local<Matrix>();
  const slide = local<Matrix>();
  const lever = local<Vector>();
  const effect = local<Vector>();
  const radius = findCenter(center, constraint);
  assign(frame.normal, manifold.normal);
  findTangents(frame.u, frame.v, frame.normal);
  store(row.normal, frame.normal);
  store(row.tangentU, frame.u);
  store(row.tangentV, frame.v);
  store(row.armA, center.armA);
  store(row.armB, center.armB);
  reset(tilt);
  addTiltResponse(tilt, a, center.armA, frame);
  addTiltResponse(tilt, b, center.armB, frame);

  let sum: number = 0;
  for (let i = 0; i < manifold.count; i++) {
    const point = pointOf(row, i);
    add(effect, manifold.points[i].armB, center.armB, -1);
    set(lever, 1, dot(effect, frame.v), -dot(effect, frame.u));
    multiply(effect, tilt, lever);
    point.leverU = lever.y;
    point.leverV = lever.z;
    point.gap = manifold.points[i].gap;
    store(point.effect, effect);
    point.mass = dot(effect, lever);
    point.impulse = warmTime * constraint.forces[i];
    point.share = 0;
    sum += point.mass;
  }
  const softness = (leak * sum) / manifold.count;
  for (let i = 0; i < manifold.count; i++) pointOf(row, i).mass = 1 / (pointOf(row, i).mass + softness);
  for (let i = manifold.count; i < 4; i++) reset(pointOf(row, i));
  row.pointCount = manifold.count;
  row.softness = softness;
  reset(row.slopeByTorque);
  reset(row.slopeBySpeed);
  if (radius > 0) balanceIfSlender(row, constraint, tilt);
  row.springSpeed = SPRING_SPEED * constraint.unit;

  reset(slide);
  addSlideResponse(slide, a, center.armA, frame);
  addSlideResponse(slide, b, center.armB, frame);
  surfaceVelocity(effect, constraint);
  row.friction = constraint.friction;
  row.slideMass = leastMass(slide.xx, slide.xy, slide.yy);
  row.surfaceU = dot(effect, frame.u);
  row.surfaceV = dot(effect, frame.v);
  row.slideU = warmTime * dot(constraint.frictionForce, frame.u);
  row.slideV = warmTime * dot(constraint.frictionForce, frame.v);
  row.total = 0;
  row.totalU = 0;
  row.totalV = 0;

  const rolling = slide.zz > 0 ? rollingLever(constraint, center) : 0;
  row.twistLever = slide.zz > 0 ? max(constraint.friction * radius, rolling) : 0;
  row.twistMass = slide.zz > 0 ? 1 / slide.zz : 0;
  row.twist = row.twistLever > 0 ? warmTime * dot(constraint.frictionTorque, frame.normal) : 0;
  row.rollingLever = rolling;
  row.rollingMass = rolling > 0 ? leastMass(tilt.yy, tilt.yz, tilt.zz) : 0;
  row.rollU = rolling > 0 ? warmTime * dot(constraint.frictionTorque, frame.u) : 0;
  row.rollV = rolling > 0 ? warmTime * dot(constraint.frictionTorque, frame.v) : 0;
}

function addWrench(out: Motion, body: BodySim, arm: WideVector, push: Vector, torque: Vector, factor: number): void {
  if (body.inverseMass === 0) return;
  const whole = local<Vector>();
  load(whole, arm);
  addCross(whole, torque, whole, push, 1);
  add(out.linear, out.linear, push, factor * body.inverseMass);
  addTransformed(out.angular, body.inverseInertia, whole, factor);
}

/** Adds to `outA` and `outB` what `factor` times a row's impulses do to its bodies. */
export function applyRow(outA: Motion, outB: Motion, row: ContactRow, factor: number): void {
  const push = local<Vector>();
  const torque = local<Vector>();
  let whole: number = 0;
  let torqueU = row.rollU;
  let torqueV = row.rollV;
  for (let i = 0; i < row.pointCount; i++) {
    const { impulse, leverU, leverV } = pointOf(row, i);
    whole += impulse;
    torqueU += impulse * leverU;
    torqueV += impulse * leverV;
  }
  if (whole === 0 && row.slideU === 0 && row.slideV === 0 && row.twist === 0 && torqueU === 0 && torqueV === 0) return;
  combine(push, row, whole, row.slideU, row.slideV);
  combine(torque, row, row.twist, torqueU, torqueV);
  addWrench(outA, row.a, row.armA, push, torque, -factor);
  addWrench(outB, row.b, row.armB, push, torque, factor);
}

/** Sets each of a constraint's forces to `rate` times the row's impulse plus `kept` times itself, and adds the totals. */
export function readRow(row: ContactRow, constraint: ContactConstraint, rate: number, kept: number): void {
  const { forces, frictionForce, frictionImpulse, frictionTorque } = constraint;
  const vector = local<Vector>();
  for (let i = 0; i < constraint.manifold.count; i++) forces[i] = rate * pointOf(row, i).impulse + kept * forces[i];
  combineTangents(vector, row, rate * row.slideU, rate * row.slideV);
  add(frictionForce, vector, frictionForce, kept);
  combine(vector, row, rate * row.twist, rate * row.rollU, rate * row.rollV);
  add(frictionTorque, vector, frictionTorque, kept);
  combineTangents(vector, row, row.totalU, row.totalV);
  add(frictionImpulse, frictionImpulse, vector, 1);
  constraint.impulse += row.total;
}
