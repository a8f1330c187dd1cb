// What friction sees of a contact.
import { add, dot, rotate, type Vector } from '#dimension/algebra.js';
import { local, max, reset } from '../../wide/kernel/dialect.js';
import { DYNAMIC } from '../constants.js';
import { length, relativeVelocity } from './motion.js';
import type { BodySim, ContactConstraint, ContactPoint, Motion } from './records.js';

function addSurfaceVelocity(out: Vector, body: BodySim, factor: number): void {
  if (!body.hasSurfaceVelocity) return;
  const velocity = local<Vector>();
  rotate(velocity, body.pose.rotation, body.surfaceVelocity);
  add(out, out, velocity, factor);
}

/** How the surface of `b` runs against that of `a`, as a conveyor's does, apart from the motion of the bodies. */
export function surfaceVelocity(out: Vector, constraint: ContactConstraint): void {
  reset(out);
  if (!constraint.hasSurfaceVelocity) return;
  addSurfaceVelocity(out, constraint.contact.a.body, -1);
  addSurfaceVelocity(out, constraint.contact.b.body, 1);
}

/** How fast `b` slides over `a` at a point, if they move so. */
export function slipVelocity(
  out: Vector,
  constraint: ContactConstraint,
  point: ContactPoint,
  a: Motion,
  b: Motion,
): void {
  const { normal } = constraint.manifold;
  const surface = local<Vector>();
  surfaceVelocity(surface, constraint);
  relativeVelocity(out, a, point.armA, b, point.armB);
  add(out, out, surface, 1);
  add(out, out, normal, -dot(out, normal));
}

function rollingLeverOf(body: BodySim, arm: Vector): number {
  return body.kind === DYNAMIC && body.rollingResistance > 0 ? body.rollingResistance * length(arm) : 0;
}

/** The greatest torque against rolling, for each unit of the normal force. */
export function rollingLever(constraint: ContactConstraint, point: ContactPoint): number {
  return max(rollingLeverOf(constraint.a, point.armA), rollingLeverOf(constraint.b, point.armB));
}
