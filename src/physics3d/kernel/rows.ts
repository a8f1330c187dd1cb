// A contact as the solver's inner loop sees it, in space: up to four points along one normal, and at their centre
// friction in a circle, twisting and rolling.
//
// The points lie in one plane, so all that they see of the bodies is a speed along the normal at the centre and two
// rates of tilt. They are solved in those three numbers, and the bodies are touched only once.
import { nearestGap } from '../../dynamics/kernel/look-ahead.js';
import type { BodySim, ContactConstraint, ContactPoint, Motion } from '../../dynamics/kernel/records.js';
import { rollingLever, surfaceVelocity } from '../../dynamics/kernel/surfaces.js';
import { HUGE, SLOP, SPRING_SPEED } from '../../dynamics/kernel/tolerances.js';
import {
  assign,
  type i32,
  local,
  max,
  min,
  type Ref,
  reset,
  type Struct,
  type WideStruct,
} from '../../wide/kernel/dialect.js';
import {
  add,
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

/** A row is slender if a point's push tilts its bodies less than this share of how it parts them. */
const SLENDER = 0.3;

export interface WideVector extends WideStruct {
  x: number;
  y: number;
  z: number;
}

export interface RowPoint extends WideStruct {
  /** The torque about each tangent of a push of 1 here. */
  leverU: number;
  leverV: number;
  gap: number;
  /** What that push does to the speed at the centre and to the rates of tilt. */
  onSpeed: number;
  onTiltU: number;
  onTiltV: number;
  /** 0 for a point that is not there. */
  mass: number;
  impulse: number;
  /** Its share of an even load, if the row is slender; else 0. */
  share: number;
}

/** A symmetric matrix over the two tangents. */
interface WideTilt extends WideStruct {
  uu: number;
  uv: number;
  vv: number;
}

export interface ContactRow extends WideStruct {
  a: Ref<BodySim>;
  b: Ref<BodySim>;
  normal: WideVector;
  tangentU: WideVector;
  tangentV: WideVector;
  /** From each body's centre of mass to the centre of the points. */
  armA: WideVector;
  armB: WideVector;
  /** The speed at which a point gives way under an impulse of 1. */
  softness: number;
  /** The most speed of parting that the spring asks for. */
  springSpeed: number;
  friction: number;
  slideMass: number;
  surfaceU: number;
  surfaceV: number;
  slideU: number;
  slideV: number;
  /** Of all substeps since the row was written. */
  total: number;
  totalU: number;
  totalV: number;
  /** The greatest torques for each unit of the load. */
  twistLever: number;
  rollingLever: number;
  twistMass: number;
  rollingMass: number;
  twist: number;
  rollU: number;
  rollV: number;
  pointCount: number;
  first: RowPoint;
  second: RowPoint;
  third: RowPoint;
  fourth: RowPoint;
  /** For a slender row: the slope of the load across its points for a torque, and for the moment of their speeds. */
  slopeByTorque: WideTilt;
  slopeBySpeed: WideTilt;
}

function pointOf(row: ContactRow, index: i32): RowPoint {
  return index === 0 ? row.first : index === 1 ? row.second : index === 2 ? row.third : row.fourth;
}

function store(out: WideVector, vector: Vector): void {
  out.x = vector.x;
  out.y = vector.y;
  out.z = vector.z;
}

/** `out + factor * vector`. */
function addStored(out: Vector, vector: WideVector, factor: number): void {
  set(out, out.x + factor * vector.x, out.y + factor * vector.y, out.z + factor * vector.z);
}

function clearPoint(point: RowPoint): void {
  point.leverU = 0;
  point.leverV = 0;
  point.gap = 0;
  point.onSpeed = 0;
  point.onTiltU = 0;
  point.onTiltV = 0;
  point.mass = 0;
  point.impulse = 0;
  point.share = 0;
}

/** Makes a row do nothing. */
export function clearRow(row: ContactRow): void {
  const zero = local<Vector>();
  reset(zero);
  store(row.normal, zero);
  store(row.tangentU, zero);
  store(row.tangentV, zero);
  store(row.armA, zero);
  store(row.armB, zero);
  row.softness = 0;
  row.springSpeed = 0;
  row.friction = 0;
  row.slideMass = 0;
  row.surfaceU = 0;
  row.surfaceV = 0;
  row.slideU = 0;
  row.slideV = 0;
  row.total = 0;
  row.totalU = 0;
  row.totalV = 0;
  row.twistLever = 0;
  row.rollingLever = 0;
  row.twistMass = 0;
  row.rollingMass = 0;
  row.twist = 0;
  row.rollU = 0;
  row.rollV = 0;
  row.pointCount = 0;
  clearSlopes(row);
  for (let i = 0; i < 4; i++) clearPoint(pointOf(row, i));
}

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
  let farthest = HUGE;
  let gripping = 0;
  let spread: number = 0;
  const offset = local<Vector>();
  for (let i = 0; i < count; i++) farthest = min(farthest, points[i].gap + SLOP * constraint.unit);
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

function clearSlopes(row: ContactRow): void {
  storeInverse(row.slopeByTorque, 1, 0, 1);
  storeInverse(row.slopeBySpeed, 1, 0, 1);
}

/** Points in a line give a singular matrix, which a trace on its diagonal mends. */
function storeInverse(out: WideTilt, uu: number, uv: number, vv: number): void {
  const trace = 1e-9 * (uu + vv);
  const factor = 1 / ((uu + trace) * (vv + trace) - uv * uv);
  out.uu = factor * (vv + trace);
  out.uv = -factor * uv;
  out.vv = factor * (uu + trace);
}

/**
 * A tall body's points lie so close that each sees little of its tilt, and solved one by one they would set it rocking.
 * So its load is first spread over all of them at once.
 */
function balanceIfSlender(row: ContactRow, constraint: ContactConstraint, tilt: Matrix): void {
  const { count, points } = constraint.manifold;
  const farthest = nearestGap(constraint.manifold) + SLOP * constraint.unit;
  let uu: number = 0;
  let uv: number = 0;
  let vv: number = 0;
  for (let i = 0; i < count; i++) {
    const { leverU, leverV } = pointOf(row, i);
    if (points[i].gap > farthest) return;
    uu += leverU * leverU;
    uv += leverU * leverV;
    vv += leverV * leverV;
  }
  // The rates of tilt that a slope of the load causes. Their lesser eigenvalue is about the determinant over the trace.
  const uOnU = tilt.yy * uu + tilt.yz * uv;
  const vOnU = tilt.yy * uv + tilt.yz * vv;
  const uOnV = tilt.yz * uu + tilt.zz * uv;
  const vOnV = tilt.yz * uv + tilt.zz * vv;
  const weakest = count === 2 ? uOnU + vOnV : (uOnU * vOnV - vOnU * uOnV) / (uOnU + vOnV);
  if (!(uOnU + vOnV > 1e-9 * tilt.xx && weakest < SLENDER * count * tilt.xx)) return;
  const { softness } = row;
  storeInverse(row.slopeByTorque, uu, uv, vv);
  storeInverse(
    row.slopeBySpeed,
    uu * (uOnU + softness) + uv * uOnV,
    uu * vOnU + uv * (vOnV + softness),
    uv * vOnU + vv * (vOnV + softness),
  );
  for (let i = 0; i < count; i++) pointOf(row, i).share = 1 / count;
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
    point.onSpeed = effect.x;
    point.onTiltU = effect.y;
    point.onTiltV = effect.z;
    point.mass = dot(effect, lever);
    point.impulse = warmTime * constraint.forces[i];
    point.share = 0;
    sum += point.mass;
  }
  const softness = (leak * sum) / manifold.count;
  for (let i = 0; i < manifold.count; i++) pointOf(row, i).mass = 1 / (pointOf(row, i).mass + softness);
  for (let i = manifold.count; i < 4; i++) clearPoint(pointOf(row, i));
  row.pointCount = manifold.count;
  row.softness = softness;
  clearSlopes(row);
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
  set(whole, arm.x, arm.y, arm.z);
  cross(whole, whole, push);
  add(whole, whole, torque, 1);
  add(out.linear, out.linear, push, factor * body.inverseMass);
  addTransformed(out.angular, body.inverseInertia, whole, factor);
}

/** Adds to `outA` and `outB` what `factor` times a row's impulses do to its bodies. */
export function applyRow(outA: Motion, outB: Motion, row: ContactRow, factor: number): void {
  const push = local<Vector>();
  const torque = local<Vector>();
  let load: number = 0;
  let torqueU = row.rollU;
  let torqueV = row.rollV;
  for (let i = 0; i < row.pointCount; i++) {
    const { impulse, leverU, leverV } = pointOf(row, i);
    load += impulse;
    torqueU += impulse * leverU;
    torqueV += impulse * leverV;
  }
  if (load === 0 && row.slideU === 0 && row.slideV === 0 && row.twist === 0 && torqueU === 0 && torqueV === 0) return;
  combine(push, row, load, row.slideU, row.slideV);
  combine(torque, row, row.twist, torqueU, torqueV);
  addWrench(outA, row.a, row.armA, push, torque, -factor);
  addWrench(outB, row.b, row.armB, push, torque, factor);
}

/** A vector from its components along a row's normal and tangents. */
function combine(out: Vector, row: ContactRow, normal: number, u: number, v: number): void {
  reset(out);
  addStored(out, row.normal, normal);
  addStored(out, row.tangentU, u);
  addStored(out, row.tangentV, v);
}

/** Sets each of a constraint's forces to `rate` times the row's impulse plus `kept` times itself, and adds the totals. */
export function readRow(row: ContactRow, constraint: ContactConstraint, rate: number, kept: number): void {
  const { forces, frictionForce, frictionImpulse, frictionTorque } = constraint;
  const vector = local<Vector>();
  for (let i = 0; i < constraint.manifold.count; i++) forces[i] = rate * pointOf(row, i).impulse + kept * forces[i];
  combine(vector, row, 0, rate * row.slideU, rate * row.slideV);
  add(frictionForce, vector, frictionForce, kept);
  combine(vector, row, rate * row.twist, rate * row.rollU, rate * row.rollV);
  add(frictionTorque, vector, frictionTorque, kept);
  combine(vector, row, 0, row.totalU, row.totalV);
  add(frictionImpulse, frictionImpulse, vector, 1);
  constraint.impulse += row.total;
}
