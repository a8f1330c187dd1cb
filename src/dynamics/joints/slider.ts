import type { Binding, Types } from '../binding.js';
import { SLIDE } from '../constants.js';
import { type JointKind, type JointOptions, MotorJoint, type MotorOptions } from './joint.js';
import { driven, lineRows, lockRows, translationOf } from './rows.js';

export interface SliderOptionsOf<T extends Types> extends JointOptions, MotorOptions {
  /** The world direction along which `b` slides. It turns with `a`. */
  axis: T['point'];
  /** A world point. Default: the centre of mass of `b`. */
  anchor?: T['point'];
  /** With a speed of 0, this is friction. Default: no limit if `motorSpeed` is given, else no motor. */
  maxMotorForce?: number;
}

const SLIDER: JointKind = {
  name: 'SliderJoint',
  code: 5,
  options: ['anchor', 'axis', 'limits', 'hertz', 'dampingRatio', 'motorSpeed', 'maxMotorForce'],
  describe(joint) {
    const axis = joint.vector('axis');
    return {
      pin: null,
      rows: [{ kind: SLIDE, axisA: axis, ...driven(joint) }, ...lockRows(joint), ...lineRows(joint, axis)],
    };
  },
};

/** Lets `b` slide along one axis of `a`, without turning. Its limits, spring and motor are on `translation`. */
export abstract class BaseSliderJoint<T extends Types> extends MotorJoint<T> {
  /** @internal */
  protected constructor(binding: Binding, a: T['body'] | null, b: T['body'], options: SliderOptionsOf<T>) {
    super(binding, SLIDER, a, b, options);
    const { state } = this;
    this.setAnchors(this.readAnchor('anchor', options.anchor, state.b));
    state.setVector('axis', state.directionIn(state.a, this.readAxis('axis', options.axis)));
    this.setMotor(options, 'maxMotorForce', options.maxMotorForce);
  }

  /** How far `b` has slid since the joint was made. */
  get translation(): number {
    return translationOf(this.state);
  }

  get maxMotorForce(): number {
    return this.state.values.maxMotorForce;
  }

  set maxMotorForce(force: number) {
    this.setStrength('maxMotorForce', force);
  }
}
