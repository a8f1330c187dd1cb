import type { Site } from './site.js';
import * as trees from './tree.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { AXES, BOX_ERROR, HALVES, LINK, MAX_DEPTH, NODE_WORDS } = trees;

/** Lists the leaves of a tree that a ray may pass through, or that may be near a point; nearer ones roughly first. */
export class LineWalk {
  /** The ray in world space: its origin, then its unit direction. For a point, only the origin counts. */
  readonly line = new Float64Array(6);
  /** How far to look, in world units. It may be lowered on the way. */
  limit = NaN;
  /** The link of the current leaf. */
  leaf = 0;
  private tree!: trees.ObbTree;
  private isRay = false;
  /** The line in the tree's space, and how far along it that starts: a far ray is first brought up to the tree. */
  private readonly inside = new Float64Array(6);
  private lead = NaN;
  private perUnit = NaN;
  private error = NaN;
  private readonly pending = new Int32Array(MAX_DEPTH + 2);
  private readonly ranks = new Float64Array(MAX_DEPTH + 2);
  private top = 0;

  start(site: Site, isRay: boolean): this {
    const { line, inside } = this;
    this.tree = site.tree;
    this.isRay = isRay;
    this.perUnit = 1 / site.unit;
    site.bringIn(line, 0, inside, 0);
    const distance = Math.abs(inside[0]) + Math.abs(inside[1]) + Math.abs(inside[2]);
    this.error = site.error * this.perUnit + 1e-14 * distance;
    this.lead = 0;
    if (isRay) {
      site.turnIn(line, 3, inside, 3);
      // No item is farther than √3 from the tree's origin.
      this.lead = Math.max(-(inside[0] * inside[3] + inside[1] * inside[4] + inside[2] * inside[5]) - 4, 0);
      for (let k = 0; k < 3; k++) inside[k] += this.lead * inside[3 + k];
    }
    this.top = 0;
    this.defer(0, 0);
    return this;
  }

  next(): boolean {
    const { pending, ranks } = this;
    const { links } = this.tree;
    const limit = this.limit * this.perUnit - this.lead;
    while (this.top > 0) {
      const top = --this.top;
      if (ranks[top] > limit) continue;
      const node = pending[top];
      const link = links[node + LINK];
      if (link < 0) {
        this.leaf = link;
        return true;
      }
      this.defer(link, top);
      this.defer(node + NODE_WORDS, top);
    }
    return false;
  }

  /** Stacks a node, unless the ray misses it; below its sibling at `base`, if that is nearer. */
  private defer(node: number, base: number): void {
    const { inside, pending, ranks } = this;
    const { boxes } = this.tree;
    const x = boxes[node] - inside[0];
    const y = boxes[node + 1] - inside[1];
    const z = boxes[node + 2] - inside[2];
    const slack = BOX_ERROR * (Math.abs(x) + Math.abs(y) + Math.abs(z)) + this.error;
    let rank = 0;
    let leave = Infinity;
    for (let k = 0, at = node + AXES; k < 3; k++, at += 3) {
      const offset = boxes[at] * x + boxes[at + 1] * y + boxes[at + 2] * z;
      const half = boxes[node + HALVES + k] + slack;
      if (this.isRay) {
        // A ray along a side gets a speed that is too small to matter, which spares a branch.
        const pace = 1 / (boxes[at] * inside[3] + boxes[at + 1] * inside[4] + boxes[at + 2] * inside[5] + 1e-150);
        const from = offset * pace - half * Math.abs(pace);
        const to = offset * pace + half * Math.abs(pace);
        if (from > rank) rank = from;
        if (to < leave) leave = to;
      } else {
        const excess = Math.abs(offset) - half;
        rank += 0.5 * excess * (excess + Math.abs(excess));
      }
    }
    if (rank > leave) return;
    if (!this.isRay) rank = Math.sqrt(rank);
    let slot = this.top++;
    if (slot > base && rank > ranks[base]) {
      pending[slot] = pending[base];
      ranks[slot] = ranks[base];
      slot = base;
    }
    pending[slot] = node;
    ranks[slot] = rank;
  }
}
