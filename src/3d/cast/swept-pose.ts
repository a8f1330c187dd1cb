import { sinCos } from '../../core/trig.js';
import { Pose } from '../math/pose.js';
import { copy, dot, Scratch } from '../math/vector.js';

const rotation = { cos: NaN, sin: NaN };

/** A body on its way: where it starts, and how far it moves and turns by time 1. */
export class Flight {
  readonly start = new Pose();
  x = NaN;
  y = NaN;
  z = NaN;
  /** An axis in world space times an angle. */
  readonly turn = new Scratch();
  /** The length of `turn`, as of `depart`. */
  angle = NaN;
  /** Where `advance` put it. */
  readonly now = new Pose();

  constructor() {
    this.x = this.y = this.z = this.angle = this.turn.x = this.turn.y = this.turn.z = 0;
  }

  depart(pose: Pose): void {
    this.start.copy(pose);
    this.angle = Math.sqrt(dot(this.turn, this.turn));
  }

  copy(other: Flight): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    copy(this.turn, other.turn);
    this.depart(other.start);
  }

  /** Writes how it moves as seen from another. */
  writeMotionFrom(other: Flight, to: Scratch): Scratch {
    to.x = this.x - other.x;
    to.y = this.y - other.y;
    to.z = this.z - other.z;
    return to;
  }

  advance({ time }: { time: number }): Pose {
    const { start, now, turn, angle } = this;
    now.copy(start);
    now.x += this.x * time;
    now.y += this.y * time;
    now.z += this.z * time;
    if (angle === 0 || time === 0) return now;
    const { cos, sin } = sinCos(0.5 * angle * time, rotation);
    const w = cos;
    const x = sin * (turn.x / angle);
    const y = sin * (turn.y / angle);
    const z = sin * (turn.z / angle);
    now.qx = w * start.qx + x * start.qw + y * start.qz - z * start.qy;
    now.qy = w * start.qy + y * start.qw + z * start.qx - x * start.qz;
    now.qz = w * start.qz + z * start.qw + x * start.qy - y * start.qx;
    now.qw = w * start.qw - x * start.qx - y * start.qy - z * start.qz;
    now.turn();
    return now;
  }
}

/** What the sweep of one convex pair found. */
class Impact {
  /** Going in, the latest time that matters; coming out of a hit, the time of the contact. */
  time = NaN;
  /** The unit normal from `a` to `b`. */
  readonly normal = new Scratch();
  /** Whether they started deeper in each other than rounding explains. */
  isStuck = false;
  /** Times this close are the same. */
  slack = NaN;
  /** Going in: whether a path that only grazes is a hit, and a least depth that is still a touch. */
  countsGrazes = false;
  leastTolerance = NaN;
}

export const impact = /* @__PURE__ */ new Impact();
