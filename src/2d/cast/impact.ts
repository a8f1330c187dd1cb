import { Scratch, type Vector } from '../math/vector.js';

/** The first contact that blocks a moving pair. */
export class Impact {
  /** Going in, the latest time that matters; after a hit, the time of impact. */
  time = NaN;
  /** The unit normal from `a` to `b`. */
  readonly normal = new Scratch();
  /** Where they touch, if the kernel found that on the way; else its `x` is NaN. */
  readonly point = new Scratch();
  /** Whether they started deeper in each other than `tolerance`. */
  isStuck = false;
  /** Whether sharp corner met sharp corner, so that a neighbouring face hit at the same time has the better normal. */
  isAtCorner = false;
  /** Lengths and times this close are the same. */
  tolerance = NaN;
  timeTolerance = NaN;

  /** Records a contact of which only the normal is known. */
  setContact(normal: Vector, isStuck: boolean): void {
    this.normal.x = normal.x;
    this.normal.y = normal.y;
    this.point.x = NaN;
    this.isStuck = isStuck;
    this.isAtCorner = false;
    this.timeTolerance = 0;
  }
}
