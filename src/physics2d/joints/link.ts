// The arithmetic that all joints share.
import { MOTION } from '../motion.js';
import type { Settings } from '../settings.js';
import type { Tape } from '../tape.js';
import type { Anchor } from './anchor.js';
import { Rule } from './rule.js';
import { Softness } from './softness.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, INVERSE_INERTIA } = MOTION;

/** A rigid joint is made for this many times its whole assembly, so that it also bears what is piled on that. */
const OVERLOAD = 20;
/** It closes an error no faster than this, in metres and in radians per second. A greater error is mended. */
const CLOSING_SPEED = 1;
export const CLOSING_SPIN = 1;
/** Scales `tension`. A swing is stable from a quarter, but the load is known only from the last substep. */
const CAUTION = 2;

/** The share of the closing speed with which a joint that is being mended still pulls. */
export const BROKEN_SHARE = 0.1;
/** Joints that cannot all be met are held still by mending, and this much more tension lets their speeds die too. */
const JAM = 100;

export interface Bulk {
  mass: number;
  inertia: number;
}

/** Two anchors, and the rules between them. */
export class Link {
  /** Two directions at right angles. They come first in `rules`, and any others are turns. */
  readonly along = new Rule();
  readonly across = new Rule();
  readonly rules = [this.along, this.across];
  readonly softness = new Softness();
  motion: Float64Array = new Float64Array(0);
  /** What `b` got at its anchor in the last substep. */
  impulseX = NaN;
  impulseY = NaN;
  twist = NaN;
  /** The weights of its rules. */
  weight = NaN;
  turnWeight = NaN;
  /** How far apart the anchors are, if the joint leaves them free to swing about each other; else 0. */
  span = NaN;
  /** The mass times length that its load calls for: whatever it swings must have this much for each unit of lever. */
  tension = NaN;
  private tolerance = NaN;
  private substep = NaN;

  constructor(
    readonly a: Anchor,
    readonly b: Anchor,
  ) {
    this.impulseX = this.impulseY = this.twist = this.span = 0;
  }

  /** Works out what stays the same through a step. A stiffness that changed with the pose would do work. */
  start(motion: Float64Array, bulk: Bulk, settings: Settings): void {
    const { a, b, softness } = this;
    softness.tune(settings);
    const mass =
      softness.hertz > 0 ? 1 / (motion[a.at | INVERSE_MASS] + motion[b.at | INVERSE_MASS]) : OVERLOAD * bulk.mass;
    const mayTurn = motion[a.at | INVERSE_INERTIA] + motion[b.at | INVERSE_INERTIA] > 0;
    this.motion = motion;
    this.weight = softness.weight * mass;
    this.turnWeight = mayTurn ? softness.weight * OVERLOAD * bulk.inertia : 0;
    this.tolerance = (CLOSING_SPEED * settings.unit) / softness.rate;
    this.substep = settings.substep;
  }

  /** Sets the rest of both directions from `along.x` and `along.y`. */
  orient(): void {
    const { a, b, along, across } = this;
    const { x, y } = along;
    across.x = -y;
    across.y = x;
    along.armA = a.armX * y - a.armY * x;
    along.armB = b.armX * y - b.armY * x;
    across.armA = a.armX * x + a.armY * y;
    across.armB = b.armX * x + b.armY * y;
  }

  /** Sets both directions to bring the anchors together. */
  pin(): void {
    const { a, b, along, across } = this;
    along.x = 1;
    along.y = 0;
    this.orient();
    along.error = b.x - a.x;
    across.error = b.y - a.y;
    this.hold(along);
    this.hold(across);
  }

  /** Sets a rule to remove its error. One that acts only one way lets a gap on the other side close, and no more. */
  hold(rule: Rule): void {
    const { rate, hertz } = this.softness;
    const { error } = rule;
    const isTurn = rule !== this.along && rule !== this.across;
    const tolerance = (rule.tolerance = hertz > 0 ? Infinity : isTurn ? CLOSING_SPIN / rate : this.tolerance);
    rule.weight = Math.abs(error) === Infinity ? 0 : isTurn ? this.turnWeight : this.weight;
    rule.isRigid = hertz === 0 && rule.weight > 0;
    if (rule.isSlack()) rule.bias = error / this.substep;
    else rule.bias = rate * (rule.isBroken() ? Math.sign(error) * BROKEN_SHARE * tolerance : error);
  }

  /** Readies the rules for a change of velocities. */
  measure(): void {
    const { a, b, motion, rules, along, across } = this;
    const x = motion[b.at | VELOCITY_X] - motion[a.at | VELOCITY_X];
    const y = motion[b.at | VELOCITY_Y] - motion[a.at | VELOCITY_Y];
    const spinA = motion[a.at | SPIN];
    const spinB = motion[b.at | SPIN];
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i];
      rule.miss = rule.bias + rule.x * x + rule.y * y + (rule.armB * spinB - rule.armA * spinA);
    }
    const sideways = this.span > 0 ? 0 : across.impulse;
    this.tension = CAUTION * this.substep * Math.sqrt(along.impulse * along.impulse + sideways * sideways);
    if (isJammed(along) || isJammed(across)) this.tension *= JAM;
    if (this.span > 0) this.steady();
  }

  /** Readies them for a change of poses. */
  measureErrors(): void {
    const { rules } = this;
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i];
      if (!rule.isRigid) rule.weight = 0;
      rule.miss = rule.isRigid ? rule.error : 0;
    }
    this.tension = 0;
  }

  /** Takes the load from a first try at that change. */
  measureStrain(): void {
    const { along, across } = this;
    const sideways = this.span > 0 ? 0 : across.impulse;
    this.tension = Math.sqrt(along.impulse * along.impulse + sideways * sideways);
    if (this.span > 0) this.steady();
  }

  /** Sums the rules' impulses. */
  total(): void {
    const { rules, along, across } = this;
    const sideways = this.span > 0 ? 0 : across.impulse;
    this.impulseX = along.impulse * along.x + sideways * across.x;
    this.impulseY = along.impulse * along.y + sideways * across.y;
    this.twist = 0;
    for (let i = 2; i < rules.length; i++) this.twist += rules[i].impulse;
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

  /** Lends the anchors' swing about each other the mass that it lacks, as `Assembly` lends a body inertia. */
  private steady(): void {
    const { a, b, motion, across } = this;
    const turnA = motion[a.at | INVERSE_INERTIA] * across.armA * across.armA;
    const turnB = motion[b.at | INVERSE_INERTIA] * across.armB * across.armB;
    const own = 1 / (motion[a.at | INVERSE_MASS] + motion[b.at | INVERSE_MASS] + turnA + turnB);
    across.weight = Math.max(0, Math.min(this.tension / this.span - own, this.weight));
    across.impulse = 0;
  }
}

/** Whether a broken rule pulls with most of its strength, and gets nowhere. */
function isJammed(rule: Rule): boolean {
  return rule.isBroken() && Math.abs(rule.impulse) > 0.5 * rule.weight * Math.abs(rule.bias);
}
