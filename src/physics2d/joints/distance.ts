import { type Point, Scratch } from '../../2d/vector.js';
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
  /** The unit vector from `a` to `b` in this substep, and how much too far apart they are. */
  private readonly axis = new Scratch();
  private stretch = NaN;
  /** Along the axis. It keeps its size as the axis turns. */
  private impulse = NaN;

  constructor(a: Body | null, b: Body, options: DistanceJointOptions = {}) {
    super('DistanceJoint', a, b, options, () => [
      readAnchor('DistanceJoint', 'anchorA', options.anchorA, a),
      readAnchor('DistanceJoint', 'anchorB', options.anchorB, b),
    ]);
    const [x, y] = [this.anchorB.x - this.anchorA.x, this.anchorB.y - this.anchorA.y];
    this.impulse = 0;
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
  solve(): void {
    const { link, stretch, softness } = this;
    const { x, y } = this.axis;
    link.measure();
    const isSlack = this.isRope && stretch < 0;
    const pull = Math.max(-link.topSpeed, Math.min(softness.rate * stretch, link.topSpeed));
    const bias = isSlack ? stretch / this.substep : softness.hertz > 0 ? softness.rate * stretch : pull;
    const response = link.responseXX * x * x + 2 * link.responseXY * x * y + link.responseYY * y * y;
    let impulse = (1 - softness.leak) * (this.impulse - (link.velocityX * x + link.velocityY * y + bias) / response);
    if (this.isRope && impulse > 0) impulse = 0;
    link.pushX = (impulse - this.impulse) * x;
    link.pushY = (impulse - this.impulse) * y;
    link.push();
    this.impulse = impulse;
  }

  /** @internal */
  override scaleImpulses(scale: { factor: number }): void {
    super.scaleImpulses(scale);
    this.impulse *= scale.factor;
  }

  /** @internal */
  override transfer(tape: Tape): void {
    super.transfer(tape);
    this.span = tape.number(this.span);
    this.isRope = tape.flag(this.isRope);
    this.impulse = tape.number(this.impulse);
  }

  /** @internal */
  protected aim(): void {
    const { link, axis } = this;
    const x = link.b.x - link.a.x;
    const y = link.b.y - link.a.y;
    const distance = Math.sqrt(x * x + y * y);
    axis.x = distance > 0 ? x / distance : 1;
    axis.y = distance > 0 ? y / distance : 0;
    this.stretch = distance - this.span;
    link.impulseX = this.impulse * axis.x;
    link.impulseY = this.impulse * axis.y;
  }
}
