import { checkSize } from '../../core/checks.js';
import { Joint } from './joint.js';

export interface SpringOptions {
  /** How many times a second the spring would swing, whatever the masses. 0 is rigid. */
  hertz?: number;
  /** 0 swings on and on; 1 is the least that does not overshoot. */
  dampingRatio?: number;
}

/** A joint that can be a spring. */
export abstract class SpringJoint extends Joint {
  get hertz(): number {
    return this.link.softness.hertz;
  }

  set hertz(hertz: number) {
    this.link.softness.hertz = this.changed(this.hertz, checkSize('Joint', 'hertz', hertz));
  }

  get dampingRatio(): number {
    return this.link.softness.dampingRatio;
  }

  set dampingRatio(ratio: number) {
    this.link.softness.dampingRatio = checkSize('Joint', 'dampingRatio', ratio);
  }
}
