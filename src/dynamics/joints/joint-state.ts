// What a joint is, behind its public face: some named numbers, from which its kind works out the kernel's rows.
import type { Vec } from '../../world/vec.js';
import type { Binding, Rotation } from '../binding.js';
import type { BodyState } from '../body-state.js';
import type { JointView } from '../kernel.generated.js';
import { numbersOf, vec } from '../transforms.js';

/** One degree of freedom. It is free unless it has limits, a spring or a motor. Axes are in each collider's frame. */
export interface RowSpec {
  kind: number;
  axisA?: Vec;
  axisB?: Vec;
  lower?: number;
  upper?: number;
  hertz?: number;
  dampingRatio?: number;
  rest?: number;
  isSlackBelow?: boolean;
  motorSpeed?: number;
  maxMotorForce?: number;
}

/** A joint as the kernel takes it. The number of rows must not change. */
export interface JointSpec {
  /** Null if the anchors are not held together. */
  pin: { hertz?: number; dampingRatio?: number; maxForce?: number } | null;
  rows: RowSpec[];
}

/** The simulation that a joint is in, as the joint sees it. */
export interface JointHost {
  checkIdle(call: string): void;
  updateJoint(joint: JointState): void;
  /** Writes the force and the torque on `b`, and returns about the value of the first row. */
  measureJoint(joint: JointState, force: Vec, torque: Vec): number;
}

export class JointState {
  /** The order in which they are first set is part of the snapshot format. */
  readonly values: Record<string, number> = {};
  host: JointHost | null = null;
  record: JointView | null = null;

  constructor(
    readonly binding: Binding,
    readonly handle: unknown,
    /** Tells the kinds apart in a snapshot. */
    readonly code: number,
    readonly a: BodyState | null,
    readonly b: BodyState,
    readonly mayCollide: boolean,
    readonly describe: (joint: JointState) => JointSpec,
  ) {}

  /** Changes some values, and wakes the bodies if that is a change. */
  set(values: Record<string, number>): void {
    if (Object.keys(values).every((name) => this.values[name] === values[name])) return;
    this.host?.checkIdle('Joint');
    Object.assign(this.values, values);
    this.host?.updateJoint(this);
  }

  setNumbers(name: string, numbers: readonly number[]): void {
    this.set(Object.fromEntries(numbers.map((value, i) => [name + i, value])));
  }

  setVector(name: string, vector: Vec): void {
    this.setNumbers(name, numbersOf(vector));
  }

  vector(name: string): Vec {
    const { values } = this;
    return vec(values[`${name}0`], values[`${name}1`], values[`${name}2`]);
  }

  /** The rotation of `b` in the axes of `a`: now, and when the joint was made. */
  relativeRotation(): Rotation {
    const { binding, a, b } = this;
    const own = binding.rotationOf(b.collider);
    return a ? binding.compose(binding.invert(binding.rotationOf(a.collider)), own) : own;
  }

  restRotation(): Rotation {
    return this.binding.identity.map((_, i) => this.values[`rest${i}`]);
  }

  /** A world direction in the axes of a body, or of the fixed world. */
  directionIn(body: BodyState | null, direction: Vec): Vec {
    const { binding } = this;
    const copy = vec().set(direction);
    return body ? binding.rotate(binding.invert(binding.rotationOf(body.collider)), copy) : copy;
  }

  /** Where an anchor is now. */
  anchor(side: 'A' | 'B'): Vec {
    const body = side === 'A' ? this.a : this.b;
    const local = this.vector(`anchor${side}`);
    return body ? this.binding.toWorld(body.collider, local) : local;
  }
}
