import type { Vector } from '../../2d/vector.js';
import type { Body } from '../bodies/body.js';
import { Joint, type JointOptions } from './joint.js';
import { Twist } from './link.js';

export type WeldJointOptions = JointOptions;

/** The point at which a push does not turn one body against the other, so that place and angle can be solved apart. */
function balancePoint(a: Body | null, b: Body): Vector {
  const [from, to] = [(a ?? b).center, b.center];
  const [easeA, easeB] = [1 / (a?.inertia ?? Infinity), 1 / b.inertia];
  const share = easeA + easeB > 0 ? easeB / (easeA + easeB) : 0.5;
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** Holds two bodies as they are to each other now. */
export class WeldJoint extends Joint {
  /** @internal */ readonly code = 3;
  private readonly lock = new Twist(-Infinity, Infinity);

  constructor(a: Body | null, b: Body, options: WeldJointOptions = {}) {
    super('WeldJoint', a, b, options, () => [balancePoint(a, b)]);
    this.twists.push(this.lock);
  }

  /** @internal */
  solve(): void {
    const { link } = this;
    link.turn(this.lock);
    link.aimPin(this.softness);
    link.push();
  }

  /** @internal */
  protected aim(): void {
    const { link, lock, softness } = this;
    lock.bias = softness.rate * (link.b.angle - link.a.angle - this.restAngle);
    lock.leak = softness.leak;
  }
}
