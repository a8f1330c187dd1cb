import type { Point } from '../../2d/math/vector.js';
import { badArgument, checkNumber, checkReach } from '../../core/checks.js';
import type { Body } from '../bodies/body.js';
import { outOfRange } from '../checks.js';
import type { Tape } from '../tape.js';
import { Joint, type JointOptions, readAnchor } from './joint.js';
import { CLOSING_SPIN } from './link.js';
import { Rule } from './rule.js';

export interface HingeJointOptions extends JointOptions {
  /** A world point. Default: the centre of mass of `b`. */
  anchor?: Point;
  /** The least and the greatest `angle`. Either may be infinite. Default: none. */
  limits?: readonly [lower: number, upper: number] | null;
  /** How fast the motor turns `b` against `a`, in radians per second. Default 0. */
  motorSpeed?: number;
  /** With a speed of 0, this is friction in the hinge. Default: no limit if `motorSpeed` is given, else no motor. */
  maxMotorTorque?: number;
}

/** A motor has at most this share of the torque that a limit or a weld can hold, so that it tears nothing apart. */
const TOP_SHARE = 0.1;

/** Pins two bodies together at a point about which they can turn. */
export class HingeJoint extends Joint {
  /** @internal */ readonly code = 2;
  private lower = NaN;
  private upper = NaN;
  private speed = NaN;
  private strength = NaN;
  private readonly motor = new Rule(0, 0);
  private readonly lowerStop = new Rule(0, Infinity);
  private readonly upperStop = new Rule(-Infinity, 0);

  constructor(a: Body | null, b: Body, options: HingeJointOptions = {}) {
    super('HingeJoint', a, b, options, () => [readAnchor('HingeJoint', 'anchor', options.anchor, b)]);
    this.link.rules.push(this.motor, this.lowerStop, this.upperStop);
    this.limits = options.limits ?? null;
    this.motorSpeed = options.motorSpeed ?? 0;
    this.maxMotorTorque = options.maxMotorTorque ?? (options.motorSpeed === undefined ? 0 : Infinity);
  }

  /** How far `b` has turned against `a` since the hinge was made. */
  get angle(): number {
    return this.b.collider.angle - (this.a?.collider.angle ?? 0) - this.restAngle;
  }

  get limits(): [lower: number, upper: number] | null {
    return this.lower === -Infinity && this.upper === Infinity ? null : [this.lower, this.upper];
  }

  set limits(limits: readonly [lower: number, upper: number] | null) {
    if (limits !== null && !Array.isArray(limits)) throw badArgument('HingeJoint', 'limits', limits, '[lower, upper]');
    const [lower, upper] = limits ?? [-Infinity, Infinity];
    if (lower !== -Infinity) checkNumber('HingeJoint', 'limits[0]', lower);
    if (upper !== Infinity) checkNumber('HingeJoint', 'limits[1]', upper);
    if (upper < lower) throw outOfRange('HingeJoint', 'limits[1]', upper, `at least the lower limit, ${lower}`);
    this.lower = this.changed(this.lower, lower);
    this.upper = this.changed(this.upper, upper);
  }

  get motorSpeed(): number {
    return this.speed;
  }

  set motorSpeed(speed: number) {
    this.speed = this.changed(this.speed, checkNumber('HingeJoint', 'motorSpeed', speed));
  }

  get maxMotorTorque(): number {
    return this.strength;
  }

  set maxMotorTorque(torque: number) {
    this.strength = this.changed(this.strength, checkReach('HingeJoint', 'maxMotorTorque', torque));
  }

  /** @internal */
  override transfer(tape: Tape): void {
    super.transfer(tape);
    this.lower = tape.number(this.lower);
    this.upper = tape.number(this.upper);
    this.speed = tape.number(this.speed);
    this.strength = tape.number(this.strength);
  }

  /** @internal */
  protected aim(): void {
    const { link, motor, lowerStop, upperStop, substep } = this;
    const angle = link.b.angle - link.a.angle - this.restAngle;
    link.pin();
    lowerStop.error = angle - this.lower;
    upperStop.error = angle - this.upper;
    link.hold(lowerStop);
    link.hold(upperStop);
    // It stops at a limit, rather than strain against it.
    motor.bias = Math.max(upperStop.bias, Math.min(-this.speed, lowerStop.bias));
    motor.weight = this.strength > 0 ? link.turnWeight : 0;
    motor.most = Math.min(this.strength * substep, TOP_SHARE * CLOSING_SPIN * link.turnWeight);
    motor.least = -motor.most;
    // However slowly it turns, it is not at rest.
    if (this.speed === 0 || this.strength === 0) return;
    this.b.rigid.restTime = 0;
    if (this.a) this.a.rigid.restTime = 0;
  }
}
