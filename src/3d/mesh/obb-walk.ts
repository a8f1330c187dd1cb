import { Scratch } from '../math/vector.js';
import { HALVES, MAX_DEPTH, NodeReader, OBB_WORDS } from './bvh.js';
import type { BvhInstance } from './bvh-instance.js';
import { MEETING, MOVING, NEAREST, ObbTest } from './obb-test.js';

const LINK = OBB_WORDS - 1;

/** A search for the nearest pair goes out of depth-first order only while fewer pairs than this wait. */
const FEW_PENDING = 128;
const MOST_PENDING = FEW_PENDING + 2 * MAX_DEPTH + 2;

/** Lists the pairs of leaves of two trees that may come within `reach`, nearer ones roughly first. It misses none. */
export class ObbWalk {
  /** The links of the current pair of leaves. */
  leafA = 0;
  leafB = 0;
  mode = MEETING;
  /** In world units. It may be lowered on the way, and so may `until`, which prunes what is left. */
  reach = NaN;
  until = NaN;
  /** How the first tree moves against the second in world space, per unit of time. */
  readonly motion = new Scratch();
  private readonly readerA = new NodeReader(OBB_WORDS);
  private readonly readerB = new NodeReader(OBB_WORDS);
  /** A node of `b` against those of `a`, and the reverse. */
  private readonly inA = new ObbTest(this.readerA, this.readerB);
  private readonly inB = new ObbTest(this.readerB, this.readerA);
  private readonly pending = new Int32Array(2 * MOST_PENDING);
  private readonly ranks = new Float64Array(MOST_PENDING);
  private top = 0;

  constructor(
    readonly a: BvhInstance,
    readonly b: BvhInstance,
  ) {
    this.reach = 0;
  }

  /** Begins, once the two instances are placed and the mode and its limits are set. */
  start(): void {
    const { a, b, inA, inB, readerA, readerB } = this;
    a.bvh.open(readerA);
    b.bvh.open(readerB);
    inA.mode = inB.mode = this.mode;
    inA.place(a, b, this.motion, -1);
    inB.place(b, a, this.motion, 1);
    this.setLimits();
    this.top = (a.unit >= b.unit ? inA : inB).run(0, 0, 1);
    this.pending[0] = this.pending[1] = this.ranks[0] = 0;
  }

  stop(): void {
    this.top = 0;
  }

  next(): boolean {
    if (this.top === 0) return false;
    const { a, b, pending, ranks, mode, readerA, readerB } = this;
    const { boxes: boxesA, links: linksA } = readerA.nodes;
    const { boxes: boxesB, links: linksB } = readerB.nodes;
    const limit = mode === MOVING ? this.until : mode === NEAREST ? this.reach + a.radius + b.radius : Infinity;
    this.setLimits();
    if (mode === NEAREST && this.top < FEW_PENDING && readerA.isStored && readerB.isStored) this.raiseNearest();
    let { top } = this;
    while (top > 0) {
      if (ranks[--top] > limit) continue;
      const nodeA = pending[2 * top];
      const nodeB = pending[2 * top + 1];
      const linkA = linksA[nodeA + LINK];
      const linkB = linksB[nodeB + LINK];
      if (linkA < 0 && linkB < 0) {
        this.leafA = linkA;
        this.leafB = linkB;
        this.top = top;
        return true;
      }
      const sizeA = a.unit * (boxesA[nodeA + HALVES] + boxesA[nodeA + HALVES + 1] + boxesA[nodeA + HALVES + 2]);
      const sizeB = b.unit * (boxesB[nodeB + HALVES] + boxesB[nodeB + HALVES + 1] + boxesB[nodeB + HALVES + 2]);
      const splitsA = linkB < 0 || (linkA >= 0 && sizeA >= sizeB);
      const test = splitsA ? this.inA : this.inB;
      const kept = splitsA ? nodeB : nodeA;
      const first = splitsA ? readerA.firstChild(nodeA, linkA) : readerB.firstChild(nodeB, linkB);
      const passed = test.run(kept, first, 2);
      const side = +!splitsA;
      const scale = mode === NEAREST ? (splitsA ? a : b).unit : 1;
      // The farther child is written first. Each stays only if it passed, which takes no branch. The slot
      // that was just emptied still names the node that is kept.
      const far = +(test.ranks[1] > test.ranks[0]);
      pending[2 * top + side] = first + far * OBB_WORDS;
      ranks[top] = scale * test.ranks[far];
      top += (passed >> far) & 1;
      pending[2 * top + side] = first + (1 - far) * OBB_WORDS;
      pending[2 * top + 1 - side] = kept;
      ranks[top] = scale * test.ranks[1 - far];
      top += (passed >> (1 - far)) & 1;
    }
    this.top = 0;
    return false;
  }

  /** Puts the most promising pair next. Depth first alone may creep along a surface that is far from the answer. */
  private raiseNearest(): void {
    const { pending, ranks } = this;
    const last = this.top - 1;
    let best = last;
    for (let i = 0; i < last; i++) if (ranks[i] < ranks[best]) best = i;
    const nodeA = pending[2 * best];
    const nodeB = pending[2 * best + 1];
    const rank = ranks[best];
    pending[2 * best] = pending[2 * last];
    pending[2 * best + 1] = pending[2 * last + 1];
    ranks[best] = ranks[last];
    pending[2 * last] = nodeA;
    pending[2 * last + 1] = nodeB;
    ranks[last] = rank;
  }

  private setLimits(): void {
    const { a, b, inA, inB } = this;
    inA.reach = (this.reach + a.radius + b.radius) / a.unit;
    inB.reach = (this.reach + a.radius + b.radius) / b.unit;
    inA.until = inB.until = this.until;
  }
}
