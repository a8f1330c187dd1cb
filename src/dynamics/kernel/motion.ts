// Arithmetic on the linear and angular parts together, and on what a constraint sees of two bodies.
import {
  add,
  addCross,
  addSpin,
  addTransformed,
  cross,
  dot,
  dotSpin,
  inertiaAlong,
  scale,
  scaleSpin,
  type Spin,
  triple,
  type Vector,
} from '#dimension/algebra.js';
import { local } from '../../wide/kernel/dialect.js';
import type { BodySim, ContactConstraint, ContactPoint, Motion } from './records.js';

export function length(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

export function spinLength(spin: Spin): number {
  return Math.sqrt(dotSpin(spin, spin));
}

/** Shortens a vector that is longer than `most`. */
export function limitLength(vector: Vector, most: number): void {
  const square = dot(vector, vector);
  if (square > most * most) scale(vector, vector, most / Math.sqrt(square));
}

/** `a + factor * b`. */
export function addMotion(out: Motion, a: Motion, b: Motion, factor: number): void {
  add(out.linear, a.linear, b.linear, factor);
  addSpin(out.angular, a.angular, b.angular, factor);
}

export function scaleMotion(out: Motion, motion: Motion, factor: number): void {
  scale(out.linear, motion.linear, factor);
  scaleSpin(out.angular, motion.angular, factor);
}

/** About the square of how far a motion takes any part of a body's outline. */
export function reachSquared(motion: Motion, lever: number): number {
  return dot(motion.linear, motion.linear) + lever * lever * dotSpin(motion.angular, motion.angular);
}

/** How fast, or how far, these motions bring the two sides of a contact point together along `normal`. */
export function closing(a: Motion, b: Motion, point: ContactPoint, normal: Vector): number {
  const linear = dot(a.linear, normal) - dot(b.linear, normal);
  return linear + triple(a.angular, point.armA, normal) - triple(b.angular, point.armB, normal);
}

export function gapNow(constraint: ContactConstraint, point: ContactPoint): number {
  return point.gap - closing(constraint.a.move, constraint.b.move, point, constraint.manifold.normal);
}

/** The velocity of the end of `armB` against that of `armA`. */
export function relativeVelocity(out: Vector, a: Motion, armA: Vector, b: Motion, armB: Vector): void {
  add(out, b.linear, a.linear, -1);
  addCross(out, out, b.angular, armB, 1);
  addCross(out, out, a.angular, armA, -1);
}

/** How much the end of an arm speeds up along a unit direction, under an impulse of 1 there. */
export function response(body: BodySim, arm: Vector, direction: Vector): number {
  const torque = local<Spin>();
  cross(torque, arm, direction);
  return body.inverseMass + inertiaAlong(body.inverseInertia, torque);
}

/** Adds to `out` what `factor * impulse` at the end of an arm does to a body. */
export function addImpulse(out: Motion, body: BodySim, arm: Vector, impulse: Vector, factor: number): void {
  const torque = local<Spin>();
  cross(torque, arm, impulse);
  add(out.linear, out.linear, impulse, factor * body.inverseMass);
  addTransformed(out.angular, body.inverseInertia, torque, factor);
}
