import type { Point } from '../../2d/math/vector.js';
import { checkFlag, checkSize } from '../../core/checks.js';
import type { Body } from '../bodies/body.js';
import type { Tape } from '../tape.js';
import { type JointOptions, readAnchor } from './joint.js';
import { SpringJoint, type SpringOptions } from './spring-joint.js';

export interface DistanceJointOptions extends JointOptions, SpringOptions {
  /** World points. Default: each body's centre of mass. */
  anchorA?: Point;
  anchorB?: Point;
  /** Default: the distance between the anchors now. */
  length?: number;
  /** It only pulls, and goes slack when the anchors are nearer. */
  rope?: boolean;
}

/** Keeps two points a length apart: a rod, a rope or a spring. */
export class DistanceJoint extends SpringJoint {
  /** @internal */ readonly code = 1;
  private span = NaN;
  private isRope: boolean;

  constructor(a: Body | null, b: Body, options: DistanceJointOptions = {}) {
    super('DistanceJoint', a, b, options, () => [
      readAnchor('DistanceJoint', 'anchorA', options.anchorA, a),
      readAnchor('DistanceJoint', 'anchorB', options.anchorB, b),
    ]);
    const [x, y] = [this.anchorB.x - this.anchorA.x, this.anchorB.y - this.anchorA.y];
    this.isRope = checkFlag('DistanceJoint', 'rope', options.rope ?? false);
    this.length = options.length ?? Math.sqrt(x * x + y * y);
    this.hertz = options.hertz ?? 0;
    this.dampingRatio = options.dampingRatio ?? 0;
  }

  get length(): number {
    return this.span;
  }

  set length(length: number) {
    this.span = this.changed(this.span, checkSize('DistanceJoint', 'length', length));
  }

  get rope(): boolean {
    return this.isRope;
  }

  /** @internal */
  override transfer(tape: Tape): void {
    super.transfer(tape);
    this.span = tape.number(this.span);
    this.isRope = tape.flag(this.isRope);
    this.link.along.impulse = tape.number(this.link.along.impulse);
  }

  /** @internal A snapshot holds the impulse along the line, which keeps its size as that turns. */
  protected override resume(): void {
    this.link.along.most = this.isRope ? 0 : Infinity;
  }

  /** @internal */
  protected aim(): void {
    const { link } = this;
    const { along } = link;
    const x = link.b.x - link.a.x;
    const y = link.b.y - link.a.y;
    const distance = Math.sqrt(x * x + y * y);
    along.x = distance > 0 ? x / distance : 1;
    along.y = distance > 0 ? y / distance : 0;
    along.error = distance - this.span;
    link.span = distance + Number.MIN_VALUE;
    link.orient();
    link.hold(along);
  }
}
