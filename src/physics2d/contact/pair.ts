import type { Rigid } from '../bodies/rigid.js';
import { NO_ROW } from './rows.js';

/** Two bodies whose boxes meet. `a` is the one that is not dynamic, or else the one added first. */
export class Pair {
  a!: Rigid;
  b!: Rigid;
  firstRow = NO_ROW;
  /** Its place in the order of solving. */
  bucket = 0;
  isSensor = false;
  /** Whether its begin has been announced, and its end has not. */
  isTouching = false;
  /** Whether a body has dropped into a one-way platform, which then takes back nothing that overlaps it. */
  isPassing = false;
  /** Whether this step has found its contacts anew. */
  isFresh = false;
  /** Where its patches end in the finder's list, while those of several pairs are found together. */
  patchEnd = 0;

  other(rigid: Rigid): Rigid {
    return rigid === this.a ? this.b : this.a;
  }
}
