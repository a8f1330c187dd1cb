import { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';

/** A body on its way: where it starts, and how far it moves and turns by time 1. */
export class Flight {
  readonly start = new Pose();
  x = NaN;
  y = NaN;
  angle = NaN;
  /** Where `advance` put it. */
  readonly now = new Pose();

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
}

/** The way that `b` moves as seen from `a`: a unit vector, and its length. */
export const heading = /* @__PURE__ */ new (class extends Scratch {
  length = NaN;
})();

/** What the sweep of one convex pair found. */
class Impact {
  /** Going in, the latest time that matters; coming out of a hit, the time of the contact. */
  time = NaN;
  /** The unit normal from `a` to `b`. */
  readonly normal = new Scratch();
  /** Where they touch, if the kernel came by it on the way; else its `x` is NaN. */
  readonly point = new Scratch();
  /** Whether they started deeper in each other than rounding explains. */
  isStuck = false;
  /** Whether sharp corner met sharp corner, so that a neighbouring face hit at the same time has the better normal. */
  isAtCorner = false;
  /** Times this close are the same. */
  slack = NaN;
}

export const impact = /* @__PURE__ */ new Impact();
