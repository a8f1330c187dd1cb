import { Pose } from '../math/pose.js';

/** A pose in uniform motion: where it starts, and how far it moves and turns by time 1. */
export class SweptPose {
  readonly start = new Pose();
  x = NaN;
  y = NaN;
  angle = NaN;
  /** Where `advance` put it. */
  readonly now = new Pose();

  /** Sets `now`. The time comes in a record, since V8 would box a bare double. */
  advance({ time }: { time: number }): Pose {
    const { start, now } = this;
    now.copy(start);
    now.x += this.x * time;
    now.y += this.y * time;
    if (this.angle === 0) return now;
    now.angle += this.angle * time;
    now.turn();
    return now;
  }

  copy(other: SweptPose): void {
    this.start.copy(other.start);
    this.x = other.x;
    this.y = other.y;
    this.angle = other.angle;
  }
}
