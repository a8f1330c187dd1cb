import { ConvexContext } from '../convex/context.js';
import { Penetration } from '../convex/penetration.js';
import { Scratch } from '../math/vector.js';
import { Advancement } from './advancement.js';
import { Approach } from './approach.js';
import { Chord } from './ray-primitives.js';
import { Revolution } from './revolution.js';
import { Silhouette } from './silhouette.js';

/** The scratch of rays, shape casts and times of impact between convex pieces. */
export class CastContext {
  readonly penetration = new Penetration();
  readonly vector = new Scratch();
  readonly chord = new Chord();
  readonly silhouette = new Silhouette();
  readonly revolution = new Revolution();
  readonly approach: Approach;
  readonly advancement: Advancement;

  constructor(readonly convex = new ConvexContext()) {
    this.approach = new Approach(convex);
    this.advancement = new Advancement(convex);
  }
}
