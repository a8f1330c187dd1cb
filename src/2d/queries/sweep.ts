import { ContextStack } from '../../core/context-stack.js';
import { readOut } from '../../core/options.js';
import type { OutOption, SweepHitOf } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { type Motion, Sweep } from '../composite/sweep.js';
import type { Vector } from '../math/vector.js';

export type SweepHit = SweepHitOf<Vector>;

export interface SweepOptions extends OutOption<SweepHit> {
  /** How `b` moves over the same time. Default: not at all. */
  motionB?: Motion;
}

const sweeps = /* @__PURE__ */ new ContextStack(() => new Sweep());

/**
 * The first contact that blocks `a` as it moves, or null. Sliding along or leaving a surface is no hit; crossing a
 * shape with no thickness is one. Starting in an overlap gives time 0.
 */
export function sweep(a: Collider, motion: Motion, b: Collider, options?: SweepOptions): SweepHit | null {
  checkCollider('sweep', 'a', a);
  checkCollider('sweep', 'b', b);
  const out = readOut('sweep', options);
  const current = sweeps.current().read('sweep', motion, options?.motionB);
  return current.cast(a, b) ? current.report(out) : null;
}
