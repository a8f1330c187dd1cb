import { checkNumber } from '../../core/checks.js';
import { cos, sin } from '../../core/trig.js';
import { Vec } from '../../world/vec.js';
import type { Binding, Types } from '../binding.js';
import { SLIDE } from '../constants.js';
import { vec } from '../transforms.js';
import { type JointKind, type JointOptions, MotorJoint, type MotorOptions } from './joint.js';
import { alignRows, inB, lineRows, translationOf, twistRow } from './rows.js';

export interface WheelOptionsOf<T extends Types> extends JointOptions, MotorOptions {
  /** The world direction of the suspension. It turns with the chassis. */
  axis: T['point'];
  /** A world point. Default: the wheel's centre of mass. */
  anchor?: T['point'];
  /** With a speed of 0, this is a brake. Default: no limit if `motorSpeed` is given, else no motor. */
  maxMotorTorque?: number;
}

const OPTIONS = ['anchor', 'axis', 'limits', 'hertz', 'dampingRatio', 'motorSpeed', 'maxMotorTorque'];

/** Rodrigues' formula. */
function turned(vector: Vec, axis: Vec, angle: number): Vec {
  const along = (1 - cos(angle)) * axis.dot(vector);
  return new Vec().set(vector, cos(angle)).add(new Vec().cross(axis, vector), sin(angle)).add(axis, along);
}

const wheel = (dimension: number): JointKind => ({
  name: 'WheelJoint',
  code: 6,
  options: dimension === 3 ? [...OPTIONS, 'axle', 'steering'] : OPTIONS,
  describe(joint) {
    const { lower, upper, hertz, dampingRatio, motorSpeed, maxMotorForce, steering } = joint.values;
    const axis = joint.vector('axis');
    const [axle, hub] = [turned(joint.vector('axle'), axis, steering), inB(joint, joint.vector('axle'))];
    const travel = hertz > 0 ? { lower, upper, hertz, dampingRatio } : { lower: 0, upper: 0 };
    const spin = { ...twistRow(joint, axle, hub), motorSpeed, maxMotorForce };
    return {
      pin: null,
      rows: [{ kind: SLIDE, axisA: axis, ...travel }, spin, ...alignRows(joint, axle, hub), ...lineRows(joint, axis)],
    };
  },
});

/** A wheel on a suspension. Its limits and spring are on `translation`, and its motor turns the wheel. */
export abstract class BaseWheelJoint<T extends Types> extends MotorJoint<T> {
  /** @internal */
  protected constructor(
    binding: Binding,
    chassis: T['body'] | null,
    b: T['body'],
    options: WheelOptionsOf<T> & { axle?: unknown; steering?: number },
  ) {
    super(binding, wheel(binding.dimension), chassis, b, options);
    const { state } = this;
    this.setAnchors(this.readAnchor('anchor', options.anchor, state.b));
    state.setVector('axis', state.directionIn(state.a, this.readAxis('axis', options.axis)));
    state.setVector(
      'axle',
      binding.dimension === 2 ? vec(0, 0, 1) : state.directionIn(state.a, this.readAxis('axle', options.axle)),
    );
    this.setSteering(options.steering ?? 0);
    this.setMotor(
      { ...options, hertz: options.hertz ?? 4, dampingRatio: options.dampingRatio ?? 0.7 },
      'maxMotorTorque',
      options.maxMotorTorque,
    );
  }

  /** How far the wheel has moved along the axis since the joint was made. */
  get translation(): number {
    return translationOf(this.state);
  }

  get maxMotorTorque(): number {
    return this.state.values.maxMotorForce;
  }

  set maxMotorTorque(torque: number) {
    this.setStrength('maxMotorTorque', torque);
  }

  /** @internal */
  protected setSteering(angle: number): void {
    this.state.set({ steering: checkNumber(this.name, 'steering', angle) });
  }
}
