import { withRoom } from '../../core/lists.js';
import * as verdicts from '../../core/relation.js';
import type { NarrowPhase } from '../../world/binding.js';
import { Collider } from '../collider.js';
import { ConvexContext } from '../convex/context.js';
import { Penetration as Found } from '../convex/penetration.js';
import * as convexPairs from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import type { Penetration } from '../queries/penetration.js';
import type { Convex } from '../shapes/convex.js';
import { circle } from '../shapes/primitives.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const SEPARATE = verdicts.SEPARATE;
const collideConvex = convexPairs.collideConvex;

/** For each slot: x, y, cosine, sine, and 8 times the phase plus a kind. */
const STRIDE = 5;

/** Where `prefetch` leaves a number of no meaning, or the compiler would drop its reads. */
const sink = /* @__PURE__ */ new Int32Array(1);
const poseA = /* @__PURE__ */ new Pose();
const poseB = /* @__PURE__ */ new Pose();

/**
 * A collider and its pose are spread over many cache lines, and pairs come in no order of theirs. So a world keeps
 * what the kernels need of each side by side, and tests convex pairs without touching the colliders.
 */
export class NarrowPhase2D implements NarrowPhase<Collider> {
  private records = new Float64Array(0);
  private readonly convexes: (Convex | null)[] = [];
  private readonly context = new ConvexContext();
  private readonly found = new Found();
  private readonly double = new Collider(circle(0));

  note({ slot, pose, convex }: Collider): void {
    const at = Math.imul(STRIDE, slot);
    if (slot >= this.convexes.length) this.extend(slot);
    const { records, convexes } = this;
    const { x, y, cos, sin } = pose;
    if (convexes[slot] !== convex) convexes[slot] = convex;
    records[at] = x;
    records[at + 1] = y;
    records[at + 2] = cos;
    records[at + 3] = sin;
    records[at + 4] = (pose.phase << 3) | (convex === null ? 0 : convex.count & 7);
  }

  forget(slot: number): void {
    if (slot < this.convexes.length) this.convexes[slot] = null;
  }

  prefetch(slots: Int32Array, from: number, to: number, colliders: unknown[]): void {
    const { records, convexes } = this;
    for (let i = from; i < to; i++) {
      const slot = slots[i];
      sink[0] = +(convexes[slot] === colliders[slot]) | records[STRIDE * slot] | records[STRIDE * slot + 4];
    }
  }

  /** By the numbers of corners, which set the kernel and the lengths of its loops. */
  classify(slots: Int32Array, from: number, to: number, kinds: Int32Array): void {
    const { records } = this;
    for (let i = from; i < to; i += 2) {
      kinds[(i - from) >> 1] = ((records[STRIDE * slots[i] + 4] & 7) << 3) | (records[STRIDE * slots[i + 1] + 4] & 7);
    }
  }

  collide(_a: Collider, _b: Collider, hit: Penetration | null, slotA: number, slotB: number): boolean | null {
    const convexA = this.convexes[slotA];
    const convexB = this.convexes[slotB];
    if (convexA === null || convexB === null) return null;
    const { context, found } = this;
    if (
      collideConvex(convexA, this.load(slotA, poseA), convexB, this.load(slotB, poseB), context, found) === SEPARATE
    ) {
      return false;
    }
    if (hit === null) return true;
    hit.depth = found.depth;
    hit.normal.x = found.x + 0;
    hit.normal.y = found.y + 0;
    return true;
  }

  standIn(slot: number): Collider | null {
    const convex = this.convexes[slot];
    if (!convex) return null;
    const { double } = this;
    double.convex = double.geometry = convex;
    this.load(slot, double.pose);
    return double;
  }

  private load(slot: number, pose: Pose): Pose {
    const { records } = this;
    const at = Math.imul(STRIDE, slot);
    pose.x = records[at];
    pose.y = records[at + 1];
    pose.cos = records[at + 2];
    pose.sin = records[at + 3];
    pose.phase = records[at + 4] >> 3;
    return pose;
  }

  private extend(slot: number): void {
    this.records = withRoom(this.records, STRIDE * (slot + 1));
    while (this.convexes.length <= slot) this.convexes.push(null);
  }
}
