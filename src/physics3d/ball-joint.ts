import type { Point } from '../3d/math/vector.js';
import { checkSize } from '../core/checks.js';
import { outOfRange } from '../dynamics/checks.js';
import { SWING } from '../dynamics/constants.js';
import { BaseJoint, type JointKind, type JointOptions, type Limits } from '../dynamics/joints/joint.js';
import { inB, twistRow } from '../dynamics/joints/rows.js';
import { vec } from '../dynamics/transforms.js';
import { BINDING } from './binding.js';
import type { Body, Types3d } from './body.js';

export interface BallJointOptions extends JointOptions {
  /** A world point. Default: the centre of mass of `b`. */
  anchor?: Point;
  /** The world direction that the limits are about. Default: from the anchor to the centre of mass of `b`, or else y. */
  axis?: Point;
  /** The half angle of a cone about the axis, within which `b` keeps its own. Default: no limit. */
  swing?: number | null;
  /** The least and the greatest turn about the axis. Default: none. */
  twist?: Limits | null;
}

const BALL: JointKind = {
  name: 'BallJoint',
  code: 7,
  options: ['anchor', 'axis', 'swing', 'twist'],
  describe(joint) {
    const { swing, lower, upper } = joint.values;
    const axis = joint.vector('axis');
    return {
      pin: {},
      rows: [
        { kind: SWING, axisA: axis, axisB: inB(joint, axis), upper: swing },
        { ...twistRow(joint, axis), lower, upper },
      ],
    };
  },
};

/** Pins two bodies together at a point about which they can turn every way, as a shoulder does. */
export class BallJoint extends BaseJoint<Types3d> {
  constructor(a: Body | null, b: Body, options: BallJointOptions = {}) {
    super(BINDING, BALL, a, b, options);
    const { state } = this;
    const anchor = this.readAnchor('anchor', options.anchor, state.b);
    const limb = state.b.center(vec()).add(anchor, -1);
    this.setAnchors(anchor);
    state.setVector(
      'axis',
      state.directionIn(state.a, this.readAxis('axis', options.axis ?? (limb.length() > 0 ? limb : [0, 1, 0]))),
    );
    this.swing = options.swing ?? null;
    this.twist = options.twist ?? null;
  }

  get swing(): number | null {
    const { swing } = this.state.values;
    return swing === Infinity ? null : swing;
  }

  set swing(angle: number | null) {
    if (angle !== null && checkSize(this.name, 'swing', angle) > Math.PI)
      throw outOfRange(this.name, 'swing', angle, 'radians, from 0 to Math.PI');
    this.state.set({ swing: angle ?? Infinity });
  }

  get twist(): [lower: number, upper: number] | null {
    return this.getLimits();
  }

  set twist(limits: Limits | null) {
    this.setLimits('twist', limits);
  }
}
