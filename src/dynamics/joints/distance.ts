import { checkFlag, checkSize } from '../../core/checks.js';
import type { Binding, Types } from '../binding.js';
import { DISTANCE } from '../constants.js';
import { vec } from '../transforms.js';
import { type JointKind, type JointOptions, SpringJoint, type SpringOptions } from './joint.js';

export interface DistanceOptionsOf<T extends Types> extends JointOptions, SpringOptions {
  /** World points. Default: each body's centre of mass. */
  anchorA?: T['point'];
  anchorB?: T['point'];
  /** Default: the distance between the anchors now. */
  length?: number;
  /** It only pulls, and goes slack when the anchors are nearer. */
  rope?: boolean;
}

const ROD: JointKind = {
  name: 'DistanceJoint',
  code: 1,
  options: ['anchorA', 'anchorB', 'length', 'rope', 'hertz', 'dampingRatio'],
  describe({ values: { length, rope, hertz, dampingRatio } }) {
    const rigid = { lower: rope ? -Infinity : length, upper: length };
    const spring = { hertz, dampingRatio, rest: length, isSlackBelow: rope === 1 };
    // Anchors on one spot have no direction, and part along this one.
    return { pin: null, rows: [{ kind: DISTANCE, axisA: vec(1, 0, 0), ...(hertz > 0 ? spring : rigid) }] };
  },
};

/** Keeps two points a length apart: a rod, a rope, or a spring if `hertz` is not 0. */
export abstract class BaseDistanceJoint<T extends Types> extends SpringJoint<T> {
  /** @internal */
  protected constructor(binding: Binding, a: T['body'] | null, b: T['body'], options: DistanceOptionsOf<T> = {}) {
    super(binding, ROD, a, b, options);
    const { state } = this;
    const [onA, onB] = [
      this.readAnchor('anchorA', options.anchorA, state.a),
      this.readAnchor('anchorB', options.anchorB, state.b),
    ];
    this.setAnchors(onA, onB);
    state.set({ rope: +checkFlag(this.name, 'rope', options.rope ?? false) });
    this.length = options.length ?? onB.add(onA, -1).length();
    this.hertz = options.hertz ?? 0;
    this.dampingRatio = options.dampingRatio ?? 0;
  }

  get length(): number {
    return this.state.values.length;
  }

  set length(length: number) {
    this.state.set({ length: checkSize(this.name, 'length', length) });
  }

  get rope(): boolean {
    return this.state.values.rope === 1;
  }
}
