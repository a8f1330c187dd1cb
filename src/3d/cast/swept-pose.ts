import { sinCos } from '../../core/trig.js';
import { Pose } from '../math/pose.js';
import { copy, dot, Scratch } from '../math/vector.js';

/** A pose in motion: where it starts, and how far it moves and turns by time 1, each at a steady rate. */
export class SweptPose {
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
  private readonly halfTurn = { cos: NaN, sin: NaN };

  constructor() {
    this.x = this.y = this.z = this.angle = this.turn.x = this.turn.y = this.turn.z = 0;
  }

  /** Sets the start. Call it after writing the motion. */
  depart(pose: Pose): void {
    this.start.copy(pose);
    this.angle = Math.sqrt(dot(this.turn, this.turn));
  }

  copy(other: SweptPose): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    copy(this.turn, other.turn);
    this.depart(other.start);
  }

  /** Writes its displacement relative to another's. */
  writeMotionFrom(other: SweptPose, to: Scratch): Scratch {
    to.x = this.x - other.x;
    to.y = this.y - other.y;
    to.z = this.z - other.z;
    return to;
  }

  /** The pose at a time, which comes in a record so that it is not boxed. */
  advance({ time }: { time: number }): Pose {
    const { start, now, turn, angle } = this;
    now.copy(start);
    now.x += this.x * time;
    now.y += this.y * time;
    now.z += this.z * time;
    if (angle === 0 || time === 0) return now;
    const { cos: w, sin } = sinCos(0.5 * angle * time, this.halfTurn);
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

/** The first contact of one convex pair in motion. */
export class Impact {
  /** Going in, the latest time that matters; coming out of a hit, the time of impact. */
  time = NaN;
  /** The unit normal from `a` to `b`. */
  readonly normal = new Scratch();
  /** Whether they started deeper in each other than rounding explains. */
  isStuck = false;
  /** Times this close are the same. */
  slack = NaN;
  /** Inputs: whether a path that only grazes is a hit, and a depth that is a touch however small the pair is. */
  countsGrazes = false;
  leastTolerance = NaN;

  constructor() {
    this.leastTolerance = 0;
  }

  /** Records an overlap at time 0. */
  stick(normal: Scratch): true {
    copy(this.normal, normal);
    this.time = this.slack = 0;
    return (this.isStuck = true);
  }
}
