import * as probes from './probe.js';
import type { Site } from './site.js';
import * as trees from './tree.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { loadProbe, MAP_RATIO, mayBeHit, mayBeNear, mayMeet, probe } = probes;
const { HALVES, LINK, MAX_DEPTH, NODE_WORDS } = trees;

/** What a walk looks for: boxes within its reach; the same, while the reach shrinks; or boxes that its motion hits. */
export const MEETING = 0;
export const NEAREST = 1;
export const MOVING = 2;

const MOST_PENDING = 2 * MAX_DEPTH + 2;

/** Lists the pairs of leaves of two trees that may come within `reach`, nearer ones roughly first. It misses none. */
export class TreeWalk {
  /** The links of the current pair of leaves. */
  leafA = 0;
  leafB = 0;
  mode = MEETING;
  /** In world units. It may be lowered on the way, and so may `until`, which prunes what is left. */
  reach = NaN;
  until = NaN;
  /** How the first tree moves against the second in world space, per unit of time. */
  readonly motion = new Float64Array(3);
  readonly a: Site;
  readonly b: Site;
  private readonly intoA = new Float64Array(MAP_RATIO + 1);
  private readonly intoB = new Float64Array(MAP_RATIO + 1);
  /** The motion in the axes of each tree. */
  private readonly motions = new Float64Array(6);
  private readonly pending = new Int32Array(2 * MOST_PENDING);
  private readonly ranks = new Float64Array(MOST_PENDING);
  private top = 0;

  constructor(a: Site, b: Site) {
    this.a = a;
    this.b = b;
    this.reach = 0;
  }

  /** Begins, once the two sites are placed and the mode and its limits are set. */
  start(): void {
    const { a, b } = this;
    a.writeMapFrom(b, this.intoA);
    b.writeMapFrom(a, this.intoB);
    if (this.mode === MOVING) {
      a.turnIn(this.motion, 0, this.motions, 0);
      b.turnIn(this.motion, 0, this.motions, 3);
    }
    this.aim(a.unit >= b.unit, 0);
    this.top = +this.test((a.unit >= b.unit ? a : b).tree.boxes, 0);
    this.pending[0] = this.pending[1] = this.ranks[0] = 0;
  }

  stop(): void {
    this.top = 0;
  }

  next(): boolean {
    const { a, b, pending, ranks, mode } = this;
    const { boxes: boxesA, links: linksA } = a.tree;
    const { boxes: boxesB, links: linksB } = b.tree;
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
      for (let child = 0; child < 2; child++) {
        const node = (splitsA ? linkA : linkB) + child * NODE_WORDS;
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
    const { a, b, motions } = this;
    const perUnit = 1 / (isInA ? a : b).unit;
    loadProbe((isInA ? b : a).tree.boxes, node, isInA ? this.intoA : this.intoB);
    probe.reach = (this.reach + a.radius + b.radius) * perUnit;
    probe.error = (a.error + b.error) * perUnit;
    if (this.mode !== MOVING) return;
    probe.motionX = (isInA ? -motions[0] : motions[3]) * perUnit;
    probe.motionY = (isInA ? -motions[1] : motions[4]) * perUnit;
    probe.motionZ = (isInA ? -motions[2] : motions[5]) * perUnit;
    probe.until = this.until;
  }

  private test(boxes: Float32Array, node: number): boolean {
    const { mode } = this;
    return mode === MEETING ? mayMeet(boxes, node) : mode === NEAREST ? mayBeNear(boxes, node) : mayBeHit(boxes, node);
  }
}
