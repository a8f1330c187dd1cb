import { badArgument, checkFlag, checkNumber, checkReach, checkSize } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { checkOptions } from '../../core/options.js';
import { Vec } from '../../world/vec.js';
import type { Binding, Types } from '../binding.js';
import type { BodyState } from '../body-state.js';
import { stateOf } from '../body.js';
import { outOfRange } from '../checks.js';
import { type JointSpec, JointState } from './joint-state.js';

export interface JointOptions {
  /** Whether the two bodies still collide with each other. Default false. */
  collide?: boolean;
  /** If its mean force over a step is greater, the joint is removed and `'break'` is raised. Default: it never breaks. */
  breakForce?: number;
}

export interface SpringOptions {
  /** How many times a second the spring would swing, whatever the masses. */
  hertz?: number;
  /** 0 swings on and on; 1 is the least that does not overshoot. */
  dampingRatio?: number;
}

export type Limits = readonly [lower: number, upper: number];

/** @internal What sets one kind of joint apart. */
export interface JointKind {
  name: string;
  code: number;
  options: readonly string[];
  describe(joint: JointState): JointSpec;
}

/** What all joints have. A joint acts once it has been added to the simulation that holds its bodies. */
export abstract class BaseJoint<T extends Types> {
  /** Null is the fixed world. */
  readonly a: T['body'] | null;
  readonly b: T['body'];
  readonly collide: boolean;
  /** @internal */ readonly state: JointState;
  /** @internal */ protected readonly name: string;

  /** @internal */
  protected constructor(binding: Binding, kind: JointKind, a: T['body'] | null, b: T['body'], options: JointOptions) {
    const { name } = kind;
    const stateA = a === null ? null : stateOf(binding, name, 'a', a);
    const stateB = stateOf(binding, name, 'b', b);
    checkOptions(name, options, ['collide', 'breakForce', ...kind.options]);
    if (a === b) throw new OneshadowError('invalid-argument', `${name}: a and b are one body. Pass two, or null as a.`);
    this.a = a;
    this.b = b;
    this.name = name;
    this.collide = checkFlag(name, 'collide', options.collide ?? false);
    this.state = new JointState(binding, this, kind.code, stateA, stateB, this.collide, kind.describe);
    this.breakForce = options.breakForce ?? Infinity;
    this.state.setNumbers('rest', this.state.relativeRotation());
  }

  /** Where it holds `a` now, in world space. */
  get anchorA(): Readonly<T['vector']> {
    return this.state.binding.vector(this.state.anchor('A')) as Readonly<T['vector']>;
  }

  get anchorB(): Readonly<T['vector']> {
    return this.state.binding.vector(this.state.anchor('B')) as Readonly<T['vector']>;
  }

  /** What it exerted on `b` at the end of the last step. */
  get force(): Readonly<T['vector']> {
    const force = new Vec();
    this.state.host?.measureJoint(this.state, force, new Vec());
    return this.state.binding.vector(force) as Readonly<T['vector']>;
  }

  /** The same for turning, about `anchorB`. */
  get torque(): Readonly<T['spin']> {
    const torque = new Vec();
    this.state.host?.measureJoint(this.state, new Vec(), torque);
    return this.state.binding.spin(torque) as Readonly<T['spin']>;
  }

  get breakForce(): number {
    return this.state.values.breakForce;
  }

  set breakForce(force: number) {
    this.state.set({ breakForce: checkReach(this.name, 'breakForce', force) });
  }

  /** @internal Fixes world points in the two bodies. */
  protected setAnchors(onA: Vec, onB = onA): void {
    const { state } = this;
    const { binding, a, b } = state;
    state.setVector('anchorA', a ? binding.toLocal(a.collider, new Vec().set(onA)) : onA);
    state.setVector('anchorB', binding.toLocal(b.collider, new Vec().set(onB)));
  }

  /** @internal A world point from the options, which defaults to a body's centre of mass. */
  protected readAnchor(name: string, point: unknown, fallback: BodyState | null): Vec {
    if (point === undefined && fallback) return fallback.center(new Vec());
    return this.state.binding.readPoint(this.name, name, point, new Vec());
  }

  /** @internal A unit vector from the options. */
  protected readAxis(name: string, direction: unknown): Vec {
    const axis = this.state.binding.readPoint(this.name, name, direction, new Vec());
    if (axis.length() > 0) return axis.set(axis, 1 / axis.length());
    throw new OneshadowError('out-of-range', `${this.name}: ${name} is zero. Pass a direction.`);
  }

  /** @internal */
  protected getLimits(): [lower: number, upper: number] | null {
    const { lower, upper } = this.state.values;
    return lower === -Infinity && upper === Infinity ? null : [lower, upper];
  }

  /** @internal */
  protected setLimits(name: string, limits: Limits | null): void {
    if (limits !== null && !Array.isArray(limits)) throw badArgument(this.name, name, limits, '[lower, upper]');
    const [lower, upper] = limits ?? [-Infinity, Infinity];
    if (lower !== -Infinity) checkNumber(this.name, `${name}[0]`, lower);
    if (upper !== Infinity) checkNumber(this.name, `${name}[1]`, upper);
    if (upper < lower) throw outOfRange(this.name, `${name}[1]`, upper, `at least the lower limit, ${lower}`);
    this.state.set({ lower, upper });
  }
}

/** A joint that can be a spring. */
export abstract class SpringJoint<T extends Types> extends BaseJoint<T> {
  get hertz(): number {
    return this.state.values.hertz;
  }

  set hertz(hertz: number) {
    this.state.set({ hertz: checkSize(this.name, 'hertz', hertz) });
  }

  get dampingRatio(): number {
    return this.state.values.dampingRatio;
  }

  set dampingRatio(ratio: number) {
    this.state.set({ dampingRatio: checkSize(this.name, 'dampingRatio', ratio) });
  }
}

export interface MotorOptions extends SpringOptions {
  /** Either may be infinite. Default: none. */
  limits?: Limits | null;
  /** Default 0. */
  motorSpeed?: number;
}

/** A joint with limits, a spring and a motor. */
export abstract class MotorJoint<T extends Types> extends SpringJoint<T> {
  get limits(): [lower: number, upper: number] | null {
    return this.getLimits();
  }

  set limits(limits: Limits | null) {
    this.setLimits('limits', limits);
  }

  get motorSpeed(): number {
    return this.state.values.motorSpeed;
  }

  set motorSpeed(speed: number) {
    this.state.set({ motorSpeed: checkNumber(this.name, 'motorSpeed', speed) });
  }

  /** @internal A speed with no strength makes a motor as strong as it needs to be. */
  protected setMotor(options: MotorOptions, name: string, strength: number | undefined): void {
    this.limits = options.limits ?? null;
    this.hertz = options.hertz ?? 0;
    this.dampingRatio = options.dampingRatio ?? 0;
    this.motorSpeed = options.motorSpeed ?? 0;
    this.setStrength(name, strength ?? (options.motorSpeed === undefined ? 0 : Infinity));
  }

  /** @internal */
  protected setStrength(name: string, strength: number): void {
    this.state.set({ maxMotorForce: checkReach(this.name, name, strength) });
  }
}
