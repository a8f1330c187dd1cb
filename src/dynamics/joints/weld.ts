import { Vec } from '../../world/vec.js';
import type { Binding, Types } from '../binding.js';
import type { BodyState } from '../body-state.js';
import { BaseJoint, type JointKind, type JointOptions } from './joint.js';
import { lockRows } from './rows.js';

const WELD: JointKind = {
  name: 'WeldJoint',
  code: 3,
  options: [],
  describe: (joint) => ({ pin: {}, rows: lockRows(joint) }),
};

function easeOfTurning(body: BodyState | null): number {
  const inverse = body?.weigh().inverseInertia;
  return inverse ? inverse[0] + inverse[4] + inverse[8] : 0;
}

/** Holds two bodies as they are to each other now. */
export abstract class BaseWeldJoint<T extends Types> extends BaseJoint<T> {
  /** @internal */
  protected constructor(binding: Binding, a: T['body'] | null, b: T['body'], options: JointOptions = {}) {
    super(binding, WELD, a, b, options);
    const { state } = this;
    // The point at which a push does not turn one body against the other. The one that turns easily has a short lever.
    const [easeA, easeB] = [easeOfTurning(state.a), easeOfTurning(state.b)];
    const from = (state.a ?? state.b).center(new Vec());
    this.setAnchors(
      from.add(state.b.center(new Vec()).add(from, -1), easeA + easeB > 0 ? easeB / (easeA + easeB) : 0.5),
    );
  }
}
