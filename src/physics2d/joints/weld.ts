import type { Vector } from '../../2d/math/vector.js';
import type { Body } from '../bodies/body.js';
import { Joint, type JointOptions } from './joint.js';
import { Rule } from './rule.js';

export type WeldJointOptions = JointOptions;

/** The point at which a push does not turn one body against the other. The one that turns easily has a short lever. */
function balancePoint(a: Body | null, b: Body): Vector {
  const [from, to] = [(a ?? b).center, b.center];
  const [easeA, easeB] = [1 / (a?.inertia ?? Infinity), 1 / b.inertia];
  const share = easeA + easeB > 0 ? easeB / (easeA + easeB) : 0.5;
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends Joint {
  /** @internal */ readonly code = 3;
  private readonly lock = new Rule();

  constructor(a: Body | null, b: Body, options: WeldJointOptions = {}) {
    super('WeldJoint', a, b, options, () => [balancePoint(a, b)]);
    this.link.rules.push(this.lock);
  }

  /** @internal */
  protected aim(): void {
    const { link, lock } = this;
    link.pin();
    lock.error = link.b.angle - link.a.angle - this.restAngle;
    link.hold(lock);
  }
}
