// The joints of the plane. Anchors and axes are in world space at the time when a joint is made.
import { BaseDistanceJoint, type DistanceOptionsOf } from '../dynamics/joints/distance.js';
import { BaseDragJoint, type DragOptionsOf } from '../dynamics/joints/drag.js';
import { BaseHingeJoint, type HingeOptionsOf } from '../dynamics/joints/hinge.js';
import type { BaseJoint, JointOptions } from '../dynamics/joints/joint.js';
import { BaseSliderJoint, type SliderOptionsOf } from '../dynamics/joints/slider.js';
import { BaseWeldJoint } from '../dynamics/joints/weld.js';
import { BaseWheelJoint, type WheelOptionsOf } from '../dynamics/joints/wheel.js';
import { PLANE } from './binding.js';
import type { Body, Plane } from './body.js';

export type Joint = BaseJoint<Plane>;
export type DistanceJointOptions = DistanceOptionsOf<Plane>;
export type DragJointOptions = DragOptionsOf<Plane>;
export type HingeJointOptions = HingeOptionsOf<Plane>;
export type SliderJointOptions = SliderOptionsOf<Plane>;
export type WeldJointOptions = JointOptions;
export type WheelJointOptions = WheelOptionsOf<Plane>;

/** Keeps two points a length apart: a rod, a rope or a spring. */
export class DistanceJoint extends BaseDistanceJoint<Plane> {
  constructor(a: Body | null, b: Body, options?: DistanceJointOptions) {
    super(PLANE, a, b, options);
  }
}

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export class DragJoint extends BaseDragJoint<Plane> {
  constructor(body: Body, options?: DragJointOptions) {
    super(PLANE, body, options);
  }
}

/** Pins two bodies together at a point about which they can turn. */
export class HingeJoint extends BaseHingeJoint<Plane> {
  constructor(a: Body | null, b: Body, options?: HingeJointOptions) {
    super(PLANE, a, b, options);
  }
}

/** Lets `b` slide along one axis of `a`, without turning. */
export class SliderJoint extends BaseSliderJoint<Plane> {
  constructor(a: Body | null, b: Body, options: SliderJointOptions) {
    super(PLANE, a, b, options);
  }
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends BaseWeldJoint<Plane> {
  constructor(a: Body | null, b: Body, options?: WeldJointOptions) {
    super(PLANE, a, b, options);
  }
}

/** A wheel on a suspension, with a motor. */
export class WheelJoint extends BaseWheelJoint<Plane> {
  constructor(chassis: Body | null, wheel: Body, options: WheelJointOptions) {
    super(PLANE, chassis, wheel, options);
  }
}
