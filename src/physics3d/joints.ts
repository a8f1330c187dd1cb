// The joints of space. Anchors and axes are in world space at the time when a joint is made.
import type { Point } from '../3d/math/vector.js';
import { BaseDistanceJoint, type DistanceOptionsOf } from '../dynamics/joints/distance.js';
import { BaseDragJoint, type DragOptionsOf } from '../dynamics/joints/drag.js';
import { BaseHingeJoint, type HingeOptionsOf } from '../dynamics/joints/hinge.js';
import type { BaseJoint, JointOptions } from '../dynamics/joints/joint.js';
import { BaseSliderJoint, type SliderOptionsOf } from '../dynamics/joints/slider.js';
import { BaseWeldJoint } from '../dynamics/joints/weld.js';
import { BaseWheelJoint, type WheelOptionsOf } from '../dynamics/joints/wheel.js';
import { SPACE } from './binding.js';
import type { Body, Space } from './body.js';

export type Joint = BaseJoint<Space>;
export type DistanceJointOptions = DistanceOptionsOf<Space>;
export type DragJointOptions = DragOptionsOf<Space>;
export type HingeJointOptions = HingeOptionsOf<Space> & {
  /** The world direction about which it turns. */
  axis: Point;
};
export type SliderJointOptions = SliderOptionsOf<Space>;
export type WeldJointOptions = JointOptions;
export type WheelJointOptions = WheelOptionsOf<Space> & {
  /** The world direction about which the wheel turns, before any steering. */
  axle: Point;
  /** An angle about `axis`. Default 0. */
  steering?: number;
};

/** Keeps two points a length apart: a rod, a rope or a spring. */
export class DistanceJoint extends BaseDistanceJoint<Space> {
  constructor(a: Body | null, b: Body, options?: DistanceJointOptions) {
    super(SPACE, a, b, options);
  }
}

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export class DragJoint extends BaseDragJoint<Space> {
  constructor(body: Body, options?: DragJointOptions) {
    super(SPACE, body, options);
  }
}

/** Pins two bodies together along an axis about which they can turn. */
export class HingeJoint extends BaseHingeJoint<Space> {
  constructor(a: Body | null, b: Body, options: HingeJointOptions) {
    super(SPACE, a, b, options);
  }
}

/** Lets `b` slide along one axis of `a`, without turning. */
export class SliderJoint extends BaseSliderJoint<Space> {
  constructor(a: Body | null, b: Body, options: SliderJointOptions) {
    super(SPACE, a, b, options);
  }
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends BaseWeldJoint<Space> {
  constructor(a: Body | null, b: Body, options?: WeldJointOptions) {
    super(SPACE, a, b, options);
  }
}

/** A wheel on a suspension, with a motor. */
export class WheelJoint extends BaseWheelJoint<Space> {
  constructor(chassis: Body | null, wheel: Body, options: WheelJointOptions) {
    super(SPACE, chassis, wheel, options);
  }

  get steering(): number {
    return this.state.values.steering;
  }

  set steering(angle: number) {
    this.setSteering(angle);
  }
}
