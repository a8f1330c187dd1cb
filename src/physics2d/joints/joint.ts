import { type Point, readPoint, type Vector } from '../../2d/math/vector.js';
import { checkObject } from '../../core/options.js';
import { checkFlag } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { type Body, checkBody } from '../bodies/body.js';
import { wake } from '../bodies/islands.js';
import { DYNAMIC, type Rigid } from '../bodies/rigid.js';
import type { Settings } from '../settings.js';
import type { Tape } from '../tape.js';
import { Anchor } from './anchor.js';
import { type Bulk, Link } from './link.js';

export interface JointOptions {
  /** Whether the two bodies still collide with each other. Default false. */
  collide?: boolean;
}

const STILL = { factor: 0 };

/** What all joints have. A joint acts once it has been added to the simulation that holds its bodies. */
export abstract class Joint {
  /** Null is the fixed world. */
  readonly a: Body | null;
  readonly b: Body;
  readonly collide: boolean;
  /** @internal Tells the kinds apart in a snapshot. */ abstract readonly code: number;
  /** @internal The simulation that it is in. */ host: object | null = null;
  /** @internal */ readonly link: Link;
  /** Which of its bodies were dynamic when `isRetyped` last looked. */
  private movers = 0;
  /** @internal The length of the substep that the impulses are for. */ protected substep = NaN;
  /** @internal The angle from `a` to `b` when it was made. */ protected restAngle = NaN;

  /** @internal */
  protected constructor(call: string, a: Body | null, b: Body, options: JointOptions, anchors: () => Vector[]) {
    if (a !== null) checkBody(call, 'a', a);
    checkBody(call, 'b', b);
    checkObject(call, 'options', options);
    if (a === b) throw new OneshadowError('invalid-argument', `${call}: a and b are one body. Pass two, or null as a.`);
    this.a = a;
    this.b = b;
    this.collide = checkFlag(call, 'collide', options.collide ?? false);
    const [anchorA, anchorB = anchorA] = anchors();
    this.link = new Link(new Anchor(a?.rigid ?? null, anchorA), new Anchor(b.rigid, anchorB));
    this.restAngle = b.collider.angle - (a?.collider.angle ?? 0);
    this.substep = 1;
  }

  /** Where it holds `a` now, in world space. */
  get anchorA(): Vector {
    return this.link.a.point;
  }

  get anchorB(): Vector {
    return this.link.b.point;
  }

  /** What it exerted on `b` at the end of the last step. Remove the joint when this is too much, and it breaks. */
  get force(): Vector {
    return { x: this.link.impulseX / this.substep + 0, y: this.link.impulseY / this.substep + 0 };
  }

  /** The same for turning, about `anchorB`. */
  get torque(): number {
    return this.link.twist / this.substep + 0;
  }

  /** @internal */
  other(rigid: Rigid): Rigid | null {
    return rigid === this.b.rigid ? this.link.a.rigid : this.b.rigid;
  }

  /** @internal */
  wake(): void {
    if (this.a) wake(this.a.rigid);
    wake(this.b.rigid);
  }

  /** @internal Whether either body has become dynamic, or ceased to be, since this was last asked. */
  isRetyped(): boolean {
    const { movers } = this;
    this.movers = (this.a?.rigid.kind === DYNAMIC ? 1 : 0) + (this.b.rigid.kind === DYNAMIC ? 2 : 0);
    return this.movers !== movers;
  }

  /** @internal */
  start(motion: Float64Array, bulk: Bulk, settings: Settings): void {
    const { link } = this;
    if (!settings.isWarm) this.scaleImpulses(STILL);
    this.substep = settings.substep;
    link.start(motion, bulk, settings);
    this.resume();
  }

  /** @internal Sets its rules for where the bodies have got to. */
  follow(settings: Settings): void {
    const { a, b, motion } = this.link;
    a.follow(motion);
    b.follow(motion);
    this.aim(settings);
  }

  /** @internal */
  scaleImpulses({ factor }: { factor: number }): void {
    const { link } = this;
    link.impulseX *= factor;
    link.impulseY *= factor;
    link.twist *= factor;
    if (factor > 0) this.substep *= factor;
    for (let i = 0; i < link.rules.length; i++) link.rules[i].impulse *= factor;
  }

  /** @internal */
  transfer(tape: Tape): void {
    const { softness, rules } = this.link;
    this.link.transfer(tape);
    this.substep = tape.number(this.substep);
    this.restAngle = tape.number(this.restAngle);
    softness.hertz = tape.number(softness.hertz);
    softness.dampingRatio = tape.number(softness.dampingRatio);
    for (const turn of rules.slice(2)) turn.impulse = tape.number(turn.impulse);
  }

  /** @internal Starts a step from the impulse that a snapshot holds. */
  protected resume(): void {
    const { link } = this;
    link.along.impulse = link.impulseX;
    link.across.impulse = link.impulseY;
  }

  /** @internal Sets its rules from its anchors. */
  protected abstract aim(settings: Settings): void;

  /** @internal Returns a setting's new value, and wakes the bodies if that is a change. */
  protected changed(old: number, value: number): number {
    if (value !== old) this.wake();
    return value;
  }
}

/** @internal */
export function readAnchor(call: string, name: string, point: Point | undefined, fallback: Body | null): Vector {
  return point === undefined && fallback ? fallback.center : readPoint(call, name, point as Point, { x: 0, y: 0 });
}
