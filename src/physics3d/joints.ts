// The joints of space. Anchors and axes are in world space at the time when a joint is made.
import type { Point } from '../3d/math/vector.js';
import { BaseDistanceJoint, type DistanceOptionsOf } from '../dynamics/joints/distance.js';
import { BaseDragJoint, type DragOptionsOf } from '../dynamics/joints/drag.js';
import { BaseHingeJoint, type HingeOptionsOf } from '../dynamics/joints/hinge.js';
import type { BaseJoint, JointOptions } from '../dynamics/joints/joint.js';
import { BaseSliderJoint, type SliderOptionsOf } from '../dynamics/joints/slider.js';
import { BaseWeldJoint } from '../dynamics/joints/weld.js';
import { BaseWheelJoint, type WheelOptionsOf } from '../dynamics/joints/wheel.js';
import { BINDING } from './binding.js';
import type { Body, Types3d } from './body.js';

export type Joint = BaseJoint<Types3d>;
export type DistanceJointOptions = DistanceOptionsOf<Types3d>;
export type DragJointOptions = DragOptionsOf<Types3d>;
export type HingeJointOptions = HingeOptionsOf<Types3d> & {
  /** The world direction about which it turns. */
  axis: Point;
};
export type SliderJointOptions = SliderOptionsOf<Types3d>;
export type WeldJointOptions = JointOptions;
export type WheelJointOptions = WheelOptionsOf<Types3d> & {
  /** The world direction about which the wheel turns, before any steering. */
  axle: Point;
  /** An angle about `axis`. Default 0. */
  steering?: number;
};

/** Keeps two points a length apart: a rod, a rope or a spring. */
export class DistanceJoint extends BaseDistanceJoint<Types3d> {
  constructor(a: Body | null, b: Body, options?: DistanceJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export class DragJoint extends BaseDragJoint<Types3d> {
  constructor(body: Body, options?: DragJointOptions) {
    super(BINDING, body, options);
  }
}

/** Pins two bodies together along an axis about which they can turn. */
export class HingeJoint extends BaseHingeJoint<Types3d> {
  constructor(a: Body | null, b: Body, options: HingeJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Lets `b` slide along one axis of `a`, without turning. */
export class SliderJoint extends BaseSliderJoint<Types3d> {
  constructor(a: Body | null, b: Body, options: SliderJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends BaseWeldJoint<Types3d> {
  constructor(a: Body | null, b: Body, options?: WeldJointOptions) {
    super(BINDING, a, b, options);
  }
}

/** A wheel on a suspension, with a motor. */
export class WheelJoint extends BaseWheelJoint<Types3d> {
  constructor(chassis: Body | null, wheel: Body, options: WheelJointOptions) {
    super(BINDING, chassis, wheel, options);
  }

  get steering(): number {
    return this.state.values.steering;
  }

  set steering(angle: number) {
    this.setSteering(angle);
  }
}
