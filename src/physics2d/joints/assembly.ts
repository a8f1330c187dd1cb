import type { Rigid } from '../bodies/rigid.js';
import { MOTION } from '../motion.js';
import type { Settings } from '../settings.js';
import { Equations } from './equations.js';
import type { Joint } from './joint.js';
import { relax } from './relax.js';
import type { Skyline } from './skyline.js';
import { Supports } from './supports.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, MOVE_X, MOVE_Y, TURN } = MOTION;

/** Mending moves no body faster than this, in metres per second, and turns none by more than this in one go. */
const MEND_SPEED = 30;
const MEND_TURN = 0.25;
const MOST_REGRIPS = 2;
const MOST_MENDS = 4;

/** Dynamic bodies that joints link, and all of their joints. They sleep and wake as one. */
export class Assembly {
  readonly supports: Supports;
  private readonly equations: Equations;
  private motion: Float64Array = new Float64Array(0);
  /** The mass of the whole, and that times the square of its longest lever. */
  mass = NaN;
  inertia = NaN;

  constructor(
    private readonly bodies: Rigid[],
    private readonly joints: Joint[],
    matrix: Skyline | null,
  ) {
    const places = new Map<Rigid | null, number>(bodies.map((rigid, i) => [rigid, 3 * i]));
    for (const { link } of joints) {
      for (const anchor of [link.a, link.b]) anchor.unknown = places.get(anchor.rigid) ?? 3 * bodies.length;
      for (const rule of link.rules) [rule.a, rule.b] = [link.a.unknown, link.b.unknown];
    }
    bodies.forEach((rigid, i) => (rigid.unknown = 3 * i));
    const rules = joints.flatMap(({ link }) => link.rules);
    this.equations = new Equations(bodies.length, rules, matrix);
    this.supports = new Supports(this.equations, this);
  }

  get isAwake(): boolean {
    return this.bodies[0].isAwake;
  }

  /** Tells its bodies that they are part of it, and of how much mass. Call before their contacts are found. */
  claim(): void {
    const { bodies } = this;
    let mass = 0;
    for (let i = 0; i < bodies.length; i++) mass += bodies[i].mass;
    this.mass = mass;
    for (let i = 0; this.equations.matrix !== null && i < bodies.length; i++) bodies[i].assembly = this;
  }

  /** Call once the bodies have their places in `motion`. */
  start(rows: Float64Array, motion: Float64Array, settings: Settings): void {
    const { bodies, joints, mass } = this;
    let lever = 0;
    for (let i = 0; i < bodies.length; i++) {
      if (bodies[i].inverseInertia > 0) lever = Math.max(lever, bodies[i].inertia * bodies[i].inverseMass);
    }
    for (let i = 0; i < joints.length; i++) {
      const { a, b } = joints[i].link;
      a.start();
      b.start();
      lever = Math.max(lever, a.lever * a.lever, b.lever * b.lever);
    }
    this.supports.clear(rows, motion);
    this.inertia = mass * lever;
    this.motion = motion;
    for (let i = 0; i < joints.length; i++) joints[i].start(motion, this, settings);
  }

  /** Gives the bodies their joints' impulses. Called before a step's first substep, this is the warm start. */
  solve(settings: Settings): void {
    const { bodies, joints, equations, motion } = this;
    const { masses, pushes, matrix } = equations;
    for (let i = 0; i < joints.length; i++) {
      joints[i].follow(settings);
      joints[i].link.measure();
    }
    this.weigh();
    for (let i = 0; i < bodies.length; i++) {
      const { inertia, inverseInertia, at } = bodies[i];
      // Inertia that was lent brings no momentum with it, and so no energy.
      pushes[3 * i + 2] = inverseInertia > 0 ? (inertia - masses[3 * i + 2]) * motion[at | SPIN] : 0;
    }
    if (matrix) {
      this.supports.measure(settings);
      equations.solve(matrix);
      for (let i = 0; i < MOST_REGRIPS && this.supports.regrip(); i++) equations.solve(matrix);
      this.supports.commit();
    } else relax(equations);
    this.apply(1);
  }

  /**
   * Solves again once the contacts have had their pass. Joints must have the last word: a light limb that a contact
   * held back would stretch its joint, and the two would then pull against each other for ever.
   */
  revise(settings: Settings): void {
    this.apply(-1);
    this.solve(settings);
    this.supports.addToTotals();
  }

  /** Applies what `solve` found, or with a sign of -1 takes that back out of the warm start. */
  private apply(sign: number): void {
    const { bodies, motion } = this;
    const { changes } = this.equations;
    for (let i = 0; i < bodies.length; i++) {
      const { at } = bodies[i];
      motion[at | VELOCITY_X] += sign * changes[3 * i];
      motion[at | VELOCITY_Y] += sign * changes[3 * i + 1];
      motion[at | SPIN] += sign * changes[3 * i + 2];
    }
  }

  /** Ends a step. Joints that are far off are put right by moving the bodies, since speed would throw them. */
  finish(settings: Settings): void {
    const { joints, equations } = this;
    const { matrix, rules, ruleCount } = equations;
    for (let i = 0; i < joints.length; i++) joints[i].link.total();
    if (matrix === null || !this.isBroken(settings)) return;
    for (let i = 0; i < ruleCount; i++) rules[i].saved = rules[i].impulse;
    let round = 0;
    do this.mend(matrix, settings);
    while (++round < MOST_MENDS && this.isBroken(settings));
    for (let i = 0; i < ruleCount; i++) rules[i].impulse = rules[i].saved;
  }

  /** A step of Newton's method on the poses. The first solution gives the loads that steady the second. */
  private mend(matrix: Skyline, settings: Settings): void {
    const { joints, equations } = this;
    for (let i = 0; i < joints.length; i++) joints[i].link.measureErrors();
    this.supports.measureErrors();
    this.weigh();
    equations.pushes.fill(0);
    equations.solve(matrix);
    for (let i = 0; i < joints.length; i++) joints[i].link.measureStrain();
    this.weigh();
    equations.solve(matrix);
    this.move(settings);
  }

  private isBroken(settings: Settings): boolean {
    const { joints } = this;
    const { rules, ruleCount } = this.equations;
    for (let i = 0; i < joints.length; i++) joints[i].follow(settings);
    for (let i = 0; i < ruleCount; i++) if (rules[i].isBroken()) return true;
    return false;
  }

  /**
   * A pull on an anchor swings its body into line like a pendulum. For a light link under a heavy load that swing is
   * too quick for a substep, and would grow without end. So the body is lent enough inertia to slow it.
   */
  private weigh(): void {
    const { bodies, joints } = this;
    const { masses } = this.equations;
    for (let i = 0; i < bodies.length; i++) masses[3 * i + 2] = 0;
    for (let i = 0; i < joints.length; i++) {
      const { a, b, tension } = joints[i].link;
      masses[a.unknown + 2] += tension * a.lever;
      masses[b.unknown + 2] += tension * b.lever;
    }
    for (let i = 0; i < bodies.length; i++) {
      masses[3 * i] = masses[3 * i + 1] = bodies[i].mass;
      masses[3 * i + 2] = Math.max(masses[3 * i + 2], bodies[i].inertia);
    }
  }

  private move({ unit, duration }: Settings): void {
    const { bodies, motion } = this;
    const { changes } = this.equations;
    const reach = (MEND_SPEED * unit * duration) / MOST_MENDS;
    let excess = 1;
    for (let at = 0; at < changes.length; at += 3) {
      const distance = Math.sqrt(changes[at] * changes[at] + changes[at + 1] * changes[at + 1]);
      excess = Math.max(excess, distance / reach, Math.abs(changes[at + 2]) / MEND_TURN);
    }
    for (let i = 0; i < bodies.length; i++) {
      const { at } = bodies[i];
      motion[at | MOVE_X] += changes[3 * i] / excess;
      motion[at | MOVE_Y] += changes[3 * i + 1] / excess;
      motion[at | TURN] += changes[3 * i + 2] / excess;
    }
  }
}
