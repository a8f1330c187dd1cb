import { type BoxTree, MAX_HEIGHT } from './tree.js';

/** Stands for the inverse of 0, as 0 times Infinity would be NaN. */
const HUGE = 1e290;

/** A box that moves in a straight line through trees, and visits the items that it meets, roughly nearest first. */
export abstract class TreeCast {
  /** Where it starts: all minima, then all maxima. */
  protected readonly box = new Float64Array(6);
  /** How far it moves in a unit of time. */
  protected readonly velocity = new Float64Array(3);
  /** The latest time that matters. A visit may lower it. */
  protected until = NaN;
  private readonly nodes = new Int32Array(MAX_HEIGHT + 2);
  private readonly times = new Float64Array(MAX_HEIGHT + 2);

  protected abstract visit(item: number): void;

  protected walk(tree: BoxTree): void {
    if (tree.size === 0) return;
    tree.walkers++;
    try {
      this.descend(tree);
    } finally {
      tree.walkers--;
    }
  }

  private descend({ boxes, links, set: { dimension } }: BoxTree): void {
    const { box, velocity, nodes, times } = this;
    const stride = 2 * dimension;
    // On each axis it comes to one side of a node's box first, with the opposite side of its own.
    const nearX = velocity[0] < 0 ? dimension : 0;
    const nearY = velocity[1] < 0 ? dimension + 1 : 1;
    const nearZ = velocity[2] < 0 ? 5 : 2;
    const farX = dimension - nearX;
    const farY = dimension + 2 - nearY;
    const farZ = 7 - nearZ;
    const paceX = pace(velocity[0]);
    const paceY = pace(velocity[1]);
    const paceZ = pace(velocity[2]);
    let top = 0;
    for (let node = 0, end = 1; ; end = node + 2) {
      const bottom = top;
      for (; node < end; node++) {
        const at = stride * node;
        let enter = Math.max((boxes[at + nearX] - box[farX]) * paceX, (boxes[at + nearY] - box[farY]) * paceY);
        let leave = Math.min((boxes[at + farX] - box[nearX]) * paceX, (boxes[at + farY] - box[nearY]) * paceY);
        if (dimension === 3) {
          enter = Math.max(enter, (boxes[at + nearZ] - box[farZ]) * paceZ);
          leave = Math.min(leave, (boxes[at + farZ] - box[nearZ]) * paceZ);
        }
        nodes[top] = links[node];
        times[top] = enter;
        top += +(enter <= leave) & +(leave >= 0);
      }
      if (top === bottom + 2 && times[bottom] < times[bottom + 1]) {
        const nearer = nodes[bottom];
        const time = times[bottom];
        nodes[bottom] = nodes[bottom + 1];
        times[bottom] = times[bottom + 1];
        nodes[bottom + 1] = nearer;
        times[bottom + 1] = time;
      }
      for (;;) {
        if (top === 0) return;
        if (times[--top] > this.until) continue;
        if ((node = nodes[top]) > 0) break;
        this.visit(~node);
      }
    }
  }
}

function pace(speed: number): number {
  return Math.abs(speed) > 1 / HUGE ? 1 / speed : speed < 0 ? -HUGE : HUGE;
}
