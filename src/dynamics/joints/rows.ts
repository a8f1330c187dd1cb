// The rows that several kinds of joint share.
import { Vec } from '../../world/vec.js';
import { SLIDE, TILT, TWIST } from '../constants.js';
import { vec } from '../transforms.js';
import type { JointState, RowSpec } from './joint-state.js';

const LOCKED = { lower: 0, upper: 0 };

/** Unit vectors at right angles to a unit axis and to each other: one in 2D, and two in 3D. */
function across({ binding }: JointState, axis: Vec): Vec[] {
  if (binding.dimension === 2) return [vec(-axis.y, axis.x)];
  const first = new Vec().cross(axis, Math.abs(axis.x) < 0.6 ? vec(1, 0, 0) : vec(0, 1, 0));
  first.set(first, 1 / first.length());
  return [first, new Vec().cross(axis, first)];
}

/** A direction of `a` as `b` had it when the joint was made. */
export function inB(joint: JointState, axisA: Vec): Vec {
  const { binding } = joint;
  return binding.rotate(binding.invert(joint.restRotation()), new Vec().set(axisA));
}

/** The limits, the spring and the motor that a joint has among its values. */
export function driven({ values }: JointState): Omit<RowSpec, 'kind'> {
  const { lower, upper, hertz, dampingRatio, motorSpeed, maxMotorForce } = values;
  return { lower, upper, hertz, dampingRatio, motorSpeed, maxMotorForce };
}

export function twistRow(joint: JointState, axisA: Vec, axisB = inB(joint, axisA)): RowSpec {
  return { kind: TWIST, axisA, axisB };
}

/** Keep an axis of `b` along one of `a`. In 2D nothing needs to. */
export function alignRows(joint: JointState, axisA: Vec, axisB = inB(joint, axisA)): RowSpec[] {
  return joint.binding.dimension === 2
    ? []
    : across(joint, axisA).map((side) => ({ kind: TILT, axisA: side, axisB, ...LOCKED }));
}

/** Keep `b` from turning against `a`. */
export function lockRows(joint: JointState): RowSpec[] {
  return [{ ...twistRow(joint, vec(0, 0, 1)), ...LOCKED }, ...alignRows(joint, vec(0, 0, 1))];
}

/** Keep the anchor of `b` on a line through that of `a`. */
export function lineRows(joint: JointState, axis: Vec): RowSpec[] {
  return across(joint, axis).map((side) => ({ kind: SLIDE, axisA: side, ...LOCKED }));
}

/** How far the anchor of `b` is along the joint's axis. */
export function translationOf(joint: JointState): number {
  const offset = joint.anchor('B').add(joint.anchor('A'), -1);
  return joint.directionIn(joint.a, offset).dot(joint.vector('axis'));
}
