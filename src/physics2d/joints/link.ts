// The arithmetic that all joints share.
import { Pose } from '../../2d/pose.js';
import type { Vector } from '../../2d/vector.js';
import type { Rigid } from '../bodies/rigid.js';
import { MOTION } from '../motion.js';
import type { Tape } from '../tape.js';
import type { Softness } from './softness.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, MOVE_X, MOVE_Y, TURN, INVERSE_INERTIA } = MOTION;

const frame = /* @__PURE__ */ new Pose();

/** A point fixed in a body, or in the world. */
export class Anchor {
  /** In the frame of the body's collider. */
  localX = NaN;
  localY = NaN;
  /** During a substep: where it is, how it lies from the centre of mass, and the body's angle. */
  x = NaN;
  y = NaN;
  armX = NaN;
  armY = NaN;
  angle = NaN;
  at = 0;

  constructor(
    readonly rigid: Rigid | null,
    point: Vector,
  ) {
    const { x, y, cos, sin } = rigid?.collider.pose ?? new Pose();
    this.localX = cos * (point.x - x) + sin * (point.y - y);
    this.localY = cos * (point.y - y) - sin * (point.x - x);
  }

  /** Where it is between steps. */
  get point(): Vector {
    const { x, y, cos, sin } = this.rigid?.collider.pose ?? new Pose();
    return { x: x + (cos * this.localX - sin * this.localY), y: y + (sin * this.localX + cos * this.localY) };
  }

  follow(motion: Float64Array): void {
    const { rigid } = this;
    if (rigid === null) {
      this.x = this.localX;
      this.y = this.localY;
      this.armX = this.armY = this.angle = 0;
      return;
    }
    const at = (this.at = rigid.at);
    this.angle = frame.angle = rigid.baseAngle + motion[at | TURN];
    frame.turn();
    const x = this.localX - rigid.localX;
    const y = this.localY - rigid.localY;
    this.armX = frame.cos * x - frame.sin * y;
    this.armY = frame.sin * x + frame.cos * y;
    this.x = rigid.baseX + motion[at | MOVE_X] + this.armX;
    this.y = rigid.baseY + motion[at | MOVE_Y] + this.armY;
  }
}

/** One number of a joint that is kept within bounds: a motor's impulse, or a limit's. */
export class Twist {
  impulse = NaN;
  /** The relative spin that it allows for, the share of its impulse that it forgets, and the bounds of that impulse. */
  bias = NaN;
  leak = NaN;
  least = NaN;
  most = NaN;

  constructor(least: number, most: number) {
    this.impulse = this.bias = this.leak = 0;
    this.least = least;
    this.most = most;
  }
}

/** Two anchors, and the impulse that `b` gets at its own in each substep. `a` gets the opposite. */
export class Link {
  motion: Float64Array = new Float64Array(0);
  impulseX = NaN;
  impulseY = NaN;
  twist = NaN;
  /** What `apply` applies. Doubles pass through fields, where they are not boxed. */
  pushX = NaN;
  pushY = NaN;
  pushTwist = NaN;
  /** What `measure` found: how the anchor of `b` moves from that of `a`, and how that answers an impulse. */
  velocityX = NaN;
  velocityY = NaN;
  responseXX = NaN;
  responseXY = NaN;
  responseYY = NaN;
  /** No error is corrected faster than this, so that a body that was teleported is not flung back. */
  topSpeed = NaN;

  constructor(
    readonly a: Anchor,
    readonly b: Anchor,
  ) {
    this.impulseX = this.impulseY = this.twist = 0;
  }

  /** Brings the anchors to where the substep has them. */
  follow(): void {
    const { a, b, motion } = this;
    a.follow(motion);
    b.follow(motion);
    const linear = motion[a.at | INVERSE_MASS] + motion[b.at | INVERSE_MASS];
    const inertiaA = motion[a.at | INVERSE_INERTIA];
    const inertiaB = motion[b.at | INVERSE_INERTIA];
    this.responseXX = linear + inertiaA * a.armY * a.armY + inertiaB * b.armY * b.armY;
    this.responseXY = -inertiaA * a.armX * a.armY - inertiaB * b.armX * b.armY;
    this.responseYY = linear + inertiaA * a.armX * a.armX + inertiaB * b.armX * b.armX;
  }

  measure(): void {
    const { a, b, motion } = this;
    const spinA = motion[a.at | SPIN];
    const spinB = motion[b.at | SPIN];
    this.velocityX = motion[b.at | VELOCITY_X] - spinB * b.armY - (motion[a.at | VELOCITY_X] - spinA * a.armY);
    this.velocityY = motion[b.at | VELOCITY_Y] + spinB * b.armX - (motion[a.at | VELOCITY_Y] + spinA * a.armX);
  }

  /** Applies the whole impulse once more, or with a sign of -1 takes it back. */
  repeat(sign: number): void {
    this.pushX = sign * this.impulseX;
    this.pushY = sign * this.impulseY;
    this.pushTwist = sign * this.twist;
    this.apply();
  }

  /** Adds `pushX` and `pushY` to the impulse, and applies them. */
  push(): void {
    this.impulseX += this.pushX;
    this.impulseY += this.pushY;
    this.pushTwist = 0;
    this.apply();
  }

  /** Sets `pushX` and `pushY` to what brings the anchors together. */
  aimPin({ rate, leak }: Softness): void {
    const { a, b, responseXX, responseXY, responseYY, topSpeed } = this;
    this.measure();
    const speed = rate * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y));
    const pull = speed > topSpeed ? (rate * topSpeed) / speed : rate;
    const x = this.velocityX + pull * (b.x - a.x);
    const y = this.velocityY + pull * (b.y - a.y);
    const scale = (leak - 1) / (responseXX * responseYY - responseXY * responseXY);
    this.pushX = scale * (responseYY * x - responseXY * y) - leak * this.impulseX;
    this.pushY = scale * (responseXX * y - responseXY * x) - leak * this.impulseY;
  }

  /** Corrects an impulse that turns one body against the other. */
  turn(twist: Twist): void {
    const { a, b, motion } = this;
    const response = motion[a.at | INVERSE_INERTIA] + motion[b.at | INVERSE_INERTIA];
    if (response === 0) return;
    const error = motion[b.at | SPIN] - motion[a.at | SPIN] + twist.bias;
    const impulse = Math.max(twist.least, Math.min((1 - twist.leak) * (twist.impulse - error / response), twist.most));
    this.twist += this.pushTwist = impulse - twist.impulse;
    twist.impulse = impulse;
    this.pushX = this.pushY = 0;
    this.apply();
  }

  transfer(tape: Tape): void {
    for (const anchor of [this.a, this.b]) {
      anchor.localX = tape.number(anchor.localX);
      anchor.localY = tape.number(anchor.localY);
    }
    this.impulseX = tape.number(this.impulseX);
    this.impulseY = tape.number(this.impulseY);
    this.twist = tape.number(this.twist);
  }

  private apply(): void {
    const { a, b, motion, pushX, pushY, pushTwist } = this;
    motion[a.at | VELOCITY_X] -= motion[a.at | INVERSE_MASS] * pushX;
    motion[a.at | VELOCITY_Y] -= motion[a.at | INVERSE_MASS] * pushY;
    motion[a.at | SPIN] -= motion[a.at | INVERSE_INERTIA] * (a.armX * pushY - a.armY * pushX + pushTwist);
    motion[b.at | VELOCITY_X] += motion[b.at | INVERSE_MASS] * pushX;
    motion[b.at | VELOCITY_Y] += motion[b.at | INVERSE_MASS] * pushY;
    motion[b.at | SPIN] += motion[b.at | INVERSE_INERTIA] * (b.armX * pushY - b.armY * pushX + pushTwist);
  }
}
