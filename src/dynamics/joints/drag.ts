import { checkReach } from '../../core/checks.js';
import { Vec } from '../../world/vec.js';
import type { Binding, Types } from '../binding.js';
import { type JointKind, type JointOptions, SpringJoint, type SpringOptions } from './joint.js';

export interface DragOptionsOf<T extends Types> extends JointOptions, SpringOptions {
  /** The world point at which the body is held. Default: its centre of mass. */
  anchor?: T['point'];
  /** Where that point is pulled to. Default: where it is. */
  target?: T['point'];
  /** Default: enough to speed the body alone up by 500 of its own sizes a second, each second. */
  maxForce?: number;
}

const DRAG: JointKind = {
  name: 'DragJoint',
  code: 4,
  options: ['anchor', 'target', 'maxForce', 'hertz', 'dampingRatio'],
  describe: ({ values: { hertz, dampingRatio, maxForce } }) => ({ pin: { hertz, dampingRatio, maxForce }, rows: [] }),
};

/** Pulls a point of a body toward a target, such as the pointer, by a spring whose force is limited. */
export abstract class BaseDragJoint<T extends Types> extends SpringJoint<T> {
  /** @internal */
  protected constructor(binding: Binding, body: T['body'], options: DragOptionsOf<T> = {}) {
    super(binding, DRAG, null, body, options);
    this.setAnchors(this.readAnchor('anchor', options.anchor, this.state.b));
    if (options.target !== undefined) this.target = options.target;
    this.maxForce = options.maxForce;
    this.hertz = options.hertz ?? 5;
    this.dampingRatio = options.dampingRatio ?? 0.7;
  }

  get target(): Readonly<T['vector']> {
    return this.anchorA;
  }

  set target(target: T['point']) {
    this.state.setVector('anchorA', this.state.binding.readPoint(this.name, 'target', target, new Vec()));
  }

  /** Undefined for the default, which follows the body's mass. */
  get maxForce(): number | undefined {
    const { maxForce } = this.state.values;
    return maxForce < 0 ? undefined : maxForce;
  }

  set maxForce(force: number | undefined) {
    this.state.set({ maxForce: force === undefined ? -1 : checkReach(this.name, 'maxForce', force) });
  }
}
