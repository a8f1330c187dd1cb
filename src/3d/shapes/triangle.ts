import { Convex } from './convex.js';

/** A triangle that is loaded again and again, so that a mesh's can go through the kernels for convex pairs. */
export class Triangle extends Convex {
  constructor() {
    super(new Float64Array(9), 0);
  }

  /** Call after writing to `points`. It may have no area. */
  reload(): this {
    this.measure();
    return this;
  }
}
