// The joints of the plane. Anchors and axes are in world space at the time when a joint is made.
import { BaseDistanceJoint, type DistanceOptionsOf } from '../dynamics/joints/distance.js';
import { BaseDragJoint, type DragOptionsOf } from '../dynamics/joints/drag.js';
import { BaseHingeJoint, type HingeOptionsOf } from '../dynamics/joints/hinge.js';
import type { BaseJoint, JointOptions } from '../dynamics/joints/joint.js';
import { BaseSliderJoint, type SliderOptionsOf } from '../dynamics/joints/slider.js';
import { BaseWeldJoint } from '../dynamics/joints/weld.js';
import { BaseWheelJoint, type WheelOptionsOf } from '../dynamics/joints/wheel.js';
import { BINDING } from './binding.js';
import type { Body, Types2d } from './body.js';

export type Joint = BaseJoint<Types2d>;
export type DistanceJointOptions = DistanceOptionsOf<Types2d>;
export type DragJointOptions = DragOptionsOf<Types2d>;
export type HingeJointOptions = HingeOptionsOf<Types2d>;
export type SliderJointOptions = SliderOptionsOf<Types2d>;
export type WeldJointOptions = JointOptions;
export type WheelJointOptions = WheelOptionsOf<Types2d>;

/** Keeps two points a length apart: a rod, a rope or a spring. */
export class DistanceJoint extends BaseDistanceJoint<Types2d> {
  constructor(a: Body | null, b: Body, options?: DistanceJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export class DragJoint extends BaseDragJoint<Types2d> {
  constructor(body: Body, options?: DragJointOptions) {
    super(BINDING, body, options);
  }
}

/** Pins two bodies together at a point about which they can turn. */
export class HingeJoint extends BaseHingeJoint<Types2d> {
  constructor(a: Body | null, b: Body, options?: HingeJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Lets `b` slide along one axis of `a`, without turning. */
export class SliderJoint extends BaseSliderJoint<Types2d> {
  constructor(a: Body | null, b: Body, options: SliderJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends BaseWeldJoint<Types2d> {
  constructor(a: Body | null, b: Body, options?: WeldJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** A wheel on a suspension, with a motor. */
export class WheelJoint extends BaseWheelJoint<Types2d> {
  constructor(chassis: Body | null, wheel: Body, options: WheelJointOptions) {
    super(BINDING, chassis, wheel, options);
  }
}
