import { Vec } from '../../world/vec.js';
import type { Binding, Types } from '../binding.js';
import { vec } from '../transforms.js';
import { type JointKind, type JointOptions, MotorJoint, type MotorOptions } from './joint.js';
import { alignRows, driven, twistRow } from './rows.js';

export interface HingeOptionsOf<T extends Types> extends JointOptions, MotorOptions {
  /** A world point. Default: the centre of mass of `b`. */
  anchor?: T['point'];
  /** With a speed of 0, this is friction in the hinge. Default: no limit if `motorSpeed` is given, else no motor. */
  maxMotorTorque?: number;
}

const OPTIONS = ['anchor', 'limits', 'hertz', 'dampingRatio', 'motorSpeed', 'maxMotorTorque'];

const hinge = (dimension: number): JointKind => ({
  name: 'HingeJoint',
  code: 2,
  options: dimension === 3 ? [...OPTIONS, 'axis'] : OPTIONS,
  describe(joint) {
    const axis = joint.vector('axis');
    return { pin: {}, rows: [{ ...twistRow(joint, axis), ...driven(joint) }, ...alignRows(joint, axis)] };
  },
});

/** Pins two bodies together at a point about which they can turn. Its limits, spring and motor are on `angle`. */
export abstract class BaseHingeJoint<T extends Types> extends MotorJoint<T> {
  /** @internal */
  protected constructor(
    binding: Binding,
    a: T['body'] | null,
    b: T['body'],
    options: HingeOptionsOf<T> & { axis?: unknown } = {},
  ) {
    super(binding, hinge(binding.dimension), a, b, options);
    const { state } = this;
    this.setAnchors(this.readAnchor('anchor', options.anchor, state.b));
    state.setVector(
      'axis',
      binding.dimension === 2 ? vec(0, 0, 1) : state.directionIn(state.a, this.readAxis('axis', options.axis)),
    );
    this.setMotor(options, 'maxMotorTorque', options.maxMotorTorque);
  }

  /** How far `b` has turned against `a` since the hinge was made. */
  get angle(): number {
    const { state } = this;
    const { binding } = state;
    const rough = state.host?.measureJoint(state, new Vec(), new Vec()) ?? 0;
    return binding.twist(
      binding.compose(state.relativeRotation(), binding.invert(state.restRotation())),
      state.vector('axis'),
      rough,
    );
  }

  get maxMotorTorque(): number {
    return this.state.values.maxMotorForce;
  }

  set maxMotorTorque(torque: number) {
    this.setStrength('maxMotorTorque', torque);
  }
}
