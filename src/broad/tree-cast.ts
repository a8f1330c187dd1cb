import { scratchArray } from '../core/scratch.js';
import { type DynamicTree, MAX_HEIGHT } from './dynamic-tree.js';

/** Added to each speed, since the inverse of 0 would make NaN of an AABB that starts flush. */
const LEAST_SPEED = 1e-290;
const choices = /* @__PURE__ */ scratchArray(2);

/** An AABB that moves in a straight line through trees, and visits the items that it meets, roughly nearest first. */
export abstract class TreeCast {
  /** Where it starts: all minima, then all maxima. */
  protected readonly aabb = new Float64Array(6);
  /** How far it moves in a unit of time. */
  protected readonly velocity = new Float64Array(3);
  /** The latest time that matters. A visit may lower it. */
  protected until = NaN;
  private readonly inverseVelocity = new Float64Array(3);
  private readonly nodes = new Int32Array(MAX_HEIGHT + 2);
  private readonly times = new Float64Array(MAX_HEIGHT + 2);

  protected abstract visit(item: number): void;

  protected walk(tree: DynamicTree): void {
    if (tree.size === 0) return;
    tree.activeWalks++;
    try {
      this.descend(tree);
    } finally {
      tree.activeWalks--;
    }
  }

  private descend({ aabbs, links, set: { dimension } }: DynamicTree): void {
    const { aabb, velocity, inverseVelocity, nodes, times } = this;
    for (let axis = 0; axis < dimension; axis++) {
      const speed = velocity[axis];
      inverseVelocity[axis] = 1 / (speed + (speed < 0 ? -LEAST_SPEED : LEAST_SPEED));
    }
    // On each axis it comes to one side of a node's AABB first, with the opposite side of its own.
    const nearX = dimension * +(velocity[0] < 0);
    const nearY = dimension * +(velocity[1] < 0) + 1;
    const nearZ = dimension * +(velocity[2] < 0) + 2;
    const farX = dimension - nearX;
    const farY = dimension + 2 - nearY;
    const farZ = 7 - nearZ;
    const frontX = aabb[farX];
    const frontY = aabb[farY];
    const backX = aabb[nearX];
    const backY = aabb[nearY];
    const inverseX = inverseVelocity[0];
    const inverseY = inverseVelocity[1];
    let top = 0;
    for (let node = 0, end = 1; ; end = node + 2) {
      const bottom = top;
      for (; node < end; node++) {
        const at = Math.imul(2 * dimension, node);
        const enter = greater((aabbs[at + nearX] - frontX) * inverseX, (aabbs[at + nearY] - frontY) * inverseY);
        const leaveX = (aabbs[at + farX] - backX) * inverseX;
        const leaveY = (aabbs[at + farY] - backY) * inverseY;
        let meets = +(enter <= leaveX) & +(enter <= leaveY) & +(leaveX >= 0) & +(leaveY >= 0);
        times[top] = enter;
        if (dimension === 3) {
          const enterZ = (aabbs[at + nearZ] - aabb[farZ]) * inverseVelocity[2];
          const leaveZ = (aabbs[at + farZ] - aabb[nearZ]) * inverseVelocity[2];
          meets &= +(enter <= leaveZ) & +(enterZ <= leaveX) & +(enterZ <= leaveY) & +(leaveZ >= 0);
          times[top] = greater(enter, enterZ);
        }
        nodes[top] = links[node];
        top += meets;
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

/** Picked by index: which axis decides is a toss-up, and a branch would be mispredicted half the time. */
function greater(a: number, b: number): number {
  choices[0] = a;
  choices[1] = b;
  return choices[+(b > a)];
}
