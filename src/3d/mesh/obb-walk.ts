import { copy, Scratch } from '../math/vector.js';
import * as layout from './bvh.js';
import { type BvhInstance, MAP_RATIO } from './bvh-instance.js';
import * as tests from './obb-test.js';

// Local constants fold into the hot loop, where V8 would check an import at every use.
const { loadProbe, mayBeHit, mayBeNear, mayMeet } = tests;
const { HALVES, MAX_DEPTH, OBB_WORDS } = layout;
const LINK = OBB_WORDS - 1;

/** What a walk looks for: boxes within its reach; the same, while the reach shrinks; or boxes that its motion hits. */
export const MEETING = 0;
export const NEAREST = 1;
export const MOVING = 2;

const MOST_PENDING = 2 * MAX_DEPTH + 2;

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
  private readonly readerA = new layout.NodeReader(OBB_WORDS);
  private readonly readerB = new layout.NodeReader(OBB_WORDS);
  private readonly probe = new tests.ObbProbe();
  private readonly intoA = new Float64Array(MAP_RATIO + 1);
  private readonly intoB = new Float64Array(MAP_RATIO + 1);
  /** The motion in the axes of each tree. */
  private readonly motionInA = new Scratch();
  private readonly motionInB = new Scratch();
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
    const { a, b } = this;
    a.bvh.open(this.readerA);
    b.bvh.open(this.readerB);
    a.writeMapFrom(b, this.intoA);
    b.writeMapFrom(a, this.intoB);
    if (this.mode === MOVING) {
      a.turnIn(copy(this.motionInA, this.motion));
      b.turnIn(copy(this.motionInB, this.motion));
    }
    this.aim(a.unit >= b.unit, 0);
    this.top = +this.test((a.unit >= b.unit ? this.readerA : this.readerB).nodes.boxes, 0);
    this.pending[0] = this.pending[1] = this.ranks[0] = 0;
  }

  stop(): void {
    this.top = 0;
  }

  next(): boolean {
    if (this.top === 0) return false;
    const { a, b, pending, ranks, mode, probe, readerA, readerB } = this;
    const { boxes: boxesA, links: linksA } = readerA.nodes;
    const { boxes: boxesB, links: linksB } = readerB.nodes;
    let { top } = this;
    while (top > 0) {
      top--;
      if (mode !== MEETING && ranks[top] > (mode === MOVING ? this.until : this.reach + a.radius + b.radius)) continue;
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
      const boxes = splitsA ? boxesA : boxesB;
      const kept = splitsA ? nodeB : nodeA;
      const side = +!splitsA;
      const scale = mode === NEAREST ? (splitsA ? a : b).unit : 1;
      this.aim(splitsA, kept);
      const base = top;
      const first = splitsA ? readerA.firstChild(nodeA, linkA) : readerB.firstChild(nodeB, linkB);
      for (let child = 0; child < 2; child++) {
        const node = first + child * OBB_WORDS;
        if (!this.test(boxes, node)) continue;
        const rank = scale * probe.rank;
        let slot = top++;
        if (slot > base && rank > ranks[base]) {
          pending[2 * slot + side] = pending[2 * base + side];
          pending[2 * slot + 1 - side] = kept;
          ranks[slot] = ranks[base];
          slot = base;
        }
        pending[2 * slot + side] = node;
        pending[2 * slot + 1 - side] = kept;
        ranks[slot] = rank;
      }
    }
    this.top = 0;
    return false;
  }

  /** Makes a node of one tree the probe, in the space of the other, which is the first if `isInA`. */
  private aim(isInA: boolean, node: number): void {
    const { a, b, probe, motionInA, motionInB } = this;
    const perUnit = 1 / (isInA ? a : b).unit;
    loadProbe((isInA ? this.readerB : this.readerA).nodes.boxes, node, isInA ? this.intoA : this.intoB, probe);
    probe.reach = (this.reach + a.radius + b.radius) * perUnit;
    probe.error = (a.error + b.error) * perUnit;
    if (this.mode !== MOVING) return;
    probe.motionX = (isInA ? -motionInA.x : motionInB.x) * perUnit;
    probe.motionY = (isInA ? -motionInA.y : motionInB.y) * perUnit;
    probe.motionZ = (isInA ? -motionInA.z : motionInB.z) * perUnit;
    probe.until = this.until;
  }

  private test(boxes: Float32Array, node: number): boolean {
    const { mode, probe } = this;
    if (mode === MEETING) return mayMeet(boxes, node, probe);
    return mode === NEAREST ? mayBeNear(boxes, node, probe) : mayBeHit(boxes, node, probe);
  }
}
