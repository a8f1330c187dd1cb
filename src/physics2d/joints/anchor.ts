import { Pose } from '../../2d/math/pose.js';
import type { Vector } from '../../2d/math/vector.js';
import type { Rigid } from '../bodies/rigid.js';
import { MOTION } from '../motion.js';

const { MOVE_X, MOVE_Y, TURN } = MOTION;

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
  /** How far it is from the centre of mass, or 0 if no impulse turns the body. */
  lever = NaN;
  /** Where the body's numbers start: in the step's motion, and in its assembly's equations. */
  at = 0;
  unknown = 0;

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

  start(): void {
    const { rigid } = this;
    this.lever = 0;
    if (rigid === null) return;
    const x = this.localX - rigid.localX;
    const y = this.localY - rigid.localY;
    this.at = rigid.at;
    if (rigid.inverseInertia > 0) this.lever = Math.sqrt(x * x + y * y);
  }

  follow(motion: Float64Array): void {
    const { rigid } = this;
    if (rigid === null) {
      this.x = this.localX;
      this.y = this.localY;
      this.armX = this.armY = this.angle = 0;
      return;
    }
    const { at } = this;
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
