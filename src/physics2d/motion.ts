// The motion of the bodies that are awake, in flat arrays for the length of a step.
import { withRoom } from '../core/lists.js';
import { MAX_COORDINATE } from '../core/limits.js';
import type { Rigid } from './bodies/rigid.js';
import type { List } from './list.js';
import type { Settings } from './settings.js';

/** Where each number of a body is, from its start. Starts are multiples of 8, so that `|` adds without a check. */
export const MOTION = {
  VELOCITY_X: 0,
  VELOCITY_Y: 1,
  SPIN: 2,
  INVERSE_MASS: 3,
  /** How far it is from where its contacts were found. */
  MOVE_X: 4,
  MOVE_Y: 5,
  TURN: 6,
  INVERSE_INERTIA: 7,
} as const;
const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, MOVE_X, MOVE_Y, TURN, INVERSE_INERTIA } = MOTION;
const STRIDE = 8;
// In `before`, after the three velocities: the shares of them that damping leaves in one substep.
const LINEAR_KEPT = 3;
const ANGULAR_KEPT = 4;

export class Motion {
  values = new Float64Array(STRIDE);
  /** Each body's velocities at the start of the substep. */
  private before = new Float64Array(STRIDE);
  private end = 0;

  /** Gives each body its place, and starts the first substep with its damping and forces. */
  load(awake: List<Rigid>, { substep }: Settings): void {
    this.end = STRIDE * (awake.length + 1);
    const values = (this.values = withRoom(this.values, this.end));
    const before = (this.before = withRoom(this.before, this.end));
    for (let i = 0; i < awake.length; i++) {
      const rigid = awake.items[i];
      const at = (rigid.at = STRIDE * (i + 1));
      const damping = rigid.inverseMass > 0 ? substep : 0;
      const linear = (before[at | LINEAR_KEPT] = 1 / (1 + damping * rigid.linearDamping));
      const angular = (before[at | ANGULAR_KEPT] = 1 / (1 + damping * rigid.angularDamping));
      values[at | VELOCITY_X] = (before[at | VELOCITY_X] = linear * rigid.velocityX) + substep * rigid.accelerationX;
      values[at | VELOCITY_Y] = (before[at | VELOCITY_Y] = linear * rigid.velocityY) + substep * rigid.accelerationY;
      values[at | SPIN] = (before[at | SPIN] = angular * rigid.spin) + substep * rigid.inverseInertia * rigid.torque;
      values[at | INVERSE_MASS] = rigid.inverseMass;
      values[at | MOVE_X] = rigid.x - rigid.baseX;
      values[at | MOVE_Y] = rigid.y - rigid.baseY;
      values[at | TURN] = rigid.collider.pose.angle - rigid.baseAngle;
      values[at | INVERSE_INERTIA] = rigid.inverseInertia;
    }
  }

  /**
   * Ends a substep and starts the next. Forces and impulses together have just changed each velocity by some amount,
   * so changing it by that again is the whole warm start: it takes no pass over the contacts.
   */
  advance({ substep }: Settings): void {
    const { values, before, end } = this;
    for (let at = STRIDE; at < end; at += STRIDE) {
      const x = values[at | VELOCITY_X];
      const y = values[at | VELOCITY_Y];
      const spin = values[at | SPIN];
      values[at | MOVE_X] += substep * x;
      values[at | MOVE_Y] += substep * y;
      values[at | TURN] += substep * spin;
      const kept = before[at | LINEAR_KEPT];
      values[at | VELOCITY_X] = x - before[at | VELOCITY_X] + (before[at | VELOCITY_X] = kept * x);
      values[at | VELOCITY_Y] = y - before[at | VELOCITY_Y] + (before[at | VELOCITY_Y] = kept * y);
      values[at | SPIN] = spin - before[at | SPIN] + (before[at | SPIN] = before[at | ANGULAR_KEPT] * spin);
    }
  }

  /** The body whose numbers start at a place. */
  static indexAt(at: number): number {
    return ((at / STRIDE) | 0) - 1;
  }

  /** Ends the last substep. */
  finish({ substep }: Settings): void {
    const { values, end } = this;
    for (let at = STRIDE; at < end; at += STRIDE) {
      values[at | MOVE_X] += substep * values[at | VELOCITY_X];
      values[at | MOVE_Y] += substep * values[at | VELOCITY_Y];
      values[at | TURN] += substep * values[at | SPIN];
    }
  }

  /** Moves a body's collider to where the step has taken it. */
  store(rigid: Rigid): void {
    const { values } = this;
    const { at, collider } = rigid;
    const { pose } = collider;
    rigid.velocityX = values[at | VELOCITY_X];
    rigid.velocityY = values[at | VELOCITY_Y];
    rigid.spin = values[at | SPIN];
    rigid.forceX = rigid.forceY = rigid.torque = 0;
    pose.angle = rigid.baseAngle + values[at | TURN];
    pose.turn();
    pose.x = rigid.baseX + values[at | MOVE_X] - (pose.cos * rigid.localX - pose.sin * rigid.localY);
    pose.y = rigid.baseY + values[at | MOVE_Y] - (pose.sin * rigid.localX + pose.cos * rigid.localY);
    const place = Math.abs(pose.x) + Math.abs(pose.y) + Math.abs(pose.angle);
    const speed = Math.abs(rigid.velocityX) + Math.abs(rigid.velocityY) + Math.abs(rigid.spin);
    if (!(place + speed <= LIMIT)) confine(rigid);
    collider.notifyMoved();
    rigid.acceptPose();
  }
}

const LIMIT = MAX_COORDINATE;

/** Whatever runs away stops at the limit on numbers, where queries still work. */
function confine(rigid: Rigid): void {
  const { pose } = rigid.collider;
  const confined = (value: number): number => Math.max(-LIMIT, Math.min(value, LIMIT)) || 0;
  pose.x = confined(pose.x);
  pose.y = confined(pose.y);
  pose.angle = confined(pose.angle);
  pose.turn();
  rigid.velocityX = confined(rigid.velocityX);
  rigid.velocityY = confined(rigid.velocityY);
  rigid.spin = confined(rigid.spin);
}
