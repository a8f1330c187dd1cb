/** One number that a joint controls: how fast its anchors part along a direction, or its bodies turn against each other. */
export class Rule {
  /** The direction, and its lever arm about each body's centre. A turn has no direction, and arms of 1. */
  x = NaN;
  y = NaN;
  armA = NaN;
  armB = NaN;
  /** It asks for a speed of `-bias`, with an impulse of `weight` for each unit that it is off. A weight of 0 is idle. */
  bias = NaN;
  weight = NaN;
  /** What `b` gets in a substep, and the bounds of that. `a` gets the opposite. */
  impulse = NaN;
  least = NaN;
  most = NaN;
  /** Whether it holds a length or an angle rigidly, and by how much that is off. */
  isRigid = false;
  error = NaN;
  /** The most error that it may turn into speed. */
  tolerance = NaN;

  // For the solver.
  /** Where each body's three unknowns start. */
  a = 0;
  b = 0;
  /** How far it is from the speed that it asks for, before any joint has acted. */
  miss = NaN;
  /** Keeps its impulse while poses are mended. */
  saved = NaN;
  /** False while its impulse is taken to be at a bound. */
  isFree = false;

  constructor(least = -Infinity, most = Infinity) {
    this.x = this.y = this.bias = this.weight = this.impulse = this.error = 0;
    this.armA = this.armB = 1;
    this.least = least;
    this.most = most;
  }

  /** Whether it acts only one way, and has room the other way. */
  isSlack(): boolean {
    return (this.least === 0 && this.error > 0) || (this.most === 0 && this.error < 0);
  }

  /** Whether it is too far off to be put right by speed. */
  isBroken(): boolean {
    return this.isRigid && Math.abs(this.error) > this.tolerance && !this.isSlack();
  }
}
