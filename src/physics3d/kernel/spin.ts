// What turning means for a joint and for a free body, in space.
import { TILT, TWIST } from '../../dynamics/constants.js';
import { locate } from '../../dynamics/kernel/poses.js';
import type { BodySim, ConstraintRow, Joint } from '../../dynamics/kernel/records.js';
import { atan2, PI } from '../../dynamics/kernel/trig.js';
import { assign, local, max } from '../../wide/kernel/dialect.js';
import {
  add,
  addCross,
  compose,
  cross,
  divide,
  dot,
  invertRotation,
  multiply,
  rotate,
  type Rotation,
  scale,
  unrotate,
  type Vector,
} from './algebra.js';

/** A body that turns by less than this in a substep, squared, is not worth the gyroscopic term. */
const LEAST_TURN_SQUARED = 1e-8;
const FAST_TURN_SQUARED = 1e-3;

export function aimAngularRow(row: ConstraintRow, joint: Joint): void {
  const axisA = local<Vector>();
  const axisB = local<Vector>();
  const axis = local<Vector>();
  rotate(axisA, joint.a.pose.rotation, row.axisA);
  rotate(axisB, joint.b.pose.rotation, row.axisB);
  const cosine = dot(axisA, axisB);
  if (row.kind === TILT) {
    row.value = cosine;
    cross(axis, axisB, axisA);
  } else if (row.kind === TWIST) {
    const angle = twistOf(joint, row.axisA);
    row.value = angle + 2 * PI * Math.floor((row.value - angle) / (2 * PI) + 0.5);
    // The twist of a swing-twist decomposition grows about the bisector, and faster the farther the swing.
    add(axis, axisA, axisB, 1);
    scale(axis, axis, 1 / max(1 + cosine, 0.05));
  } else {
    cross(axis, axisA, axisB);
    const sine = Math.sqrt(dot(axis, axis));
    row.value = atan2(sine, cosine);
    scale(axis, axis, sine > 1e-9 ? 1 / sine : 0);
  }
  assign(row.jacobian.angularA, axis);
  assign(row.jacobian.angularB, axis);
}

function twistOf(joint: Joint, axis: Vector): number {
  const relative = local<Rotation>();
  const inverse = local<Rotation>();
  invertRotation(inverse, joint.a.pose.rotation);
  compose(relative, inverse, joint.b.pose.rotation);
  invertRotation(inverse, joint.restRotation);
  compose(relative, relative, inverse);
  return 2 * atan2(relative.x * axis.x + relative.y * axis.y + relative.z * axis.z, relative.w);
}

/**
 * The gyroscopic term, by the implicit midpoint rule on Euler's equations. In the body's own axes the angular momentum
 * turns against the spin, which keeps its size, and turning it by the mean spin also keeps the energy.
 */
export function precess(body: BodySim, substep: number): void {
  const { angular } = body.velocity;
  const { localInverseInertia } = body;
  const turnSquared = substep * substep * dot(angular, angular);
  if (turnSquared < LEAST_TURN_SQUARED) return;
  const spin = local<Vector>();
  const momentum = local<Vector>();
  const turned = local<Vector>();
  const half = local<Vector>();
  const swing = local<Vector>();
  unrotate(spin, body.pose.rotation, angular);
  divide(momentum, localInverseInertia, spin, 1);
  const energy = dot(momentum, spin);
  addCross(turned, momentum, spin, momentum, -0.5 * substep);
  multiply(half, localInverseInertia, turned);
  if (turnSquared > FAST_TURN_SQUARED) {
    // The body has to turn by the mean spin too, or its momentum would wander in world axes.
    add(swing, half, spin, -1);
    rotate(swing, body.pose.rotation, swing);
    add(body.move.angular, body.move.angular, swing, substep);
    locate(body);
  }
  // Cayley's form of that turn.
  scale(half, half, -0.5 * substep);
  addCross(swing, momentum, half, momentum, 1);
  addCross(turned, momentum, half, swing, 2 / (1 + dot(half, half)));
  multiply(spin, localInverseInertia, turned);
  // The mean spin is only a guess, so a very fast body could still gain.
  const gained = dot(turned, spin);
  if (gained > energy) scale(spin, spin, Math.sqrt(energy / gained));
  rotate(angular, body.pose.rotation, spin);
}
