import { type DynamicTree, MAX_HEIGHT } from './dynamic-tree.js';

/** Branch and bound for the items nearest to an AABB: depth first, nearer child first (Roussopoulos et al., 1995). */
export abstract class TreeNearest {
  /** All minima, then all maxima. */
  protected readonly aabb = new Float64Array(6);
  /** The greatest distance that matters. A visit may lower it. */
  protected reach = NaN;
  private readonly nodes = new Int32Array(MAX_HEIGHT + 2);
  private readonly distances = new Float64Array(MAX_HEIGHT + 2);

  protected abstract visit(item: number): void;

  protected walk(tree: DynamicTree): void {
    if (tree.size === 0) return;
    tree.activeWalks++;
    try {
      for (let top = this.push(tree, 0, 0); top > 0;) {
        if (this.distances[--top] > this.reach) continue;
        const link = tree.links[this.nodes[top]];
        if (link < 0) this.visit(~link);
        else top = this.pushPair(tree, link, top);
      }
    } finally {
      tree.activeWalks--;
    }
  }

  /** Pushes two siblings, with the nearer on top. */
  private pushPair(tree: DynamicTree, first: number, top: number): number {
    const { nodes, distances } = this;
    this.push(tree, first + 1, this.push(tree, first, top));
    const distance = distances[top];
    if (distance < distances[top + 1]) {
      distances[top] = distances[top + 1];
      distances[top + 1] = distance;
      nodes[top] = first + 1;
      nodes[top + 1] = first;
    }
    return top + 2;
  }

  private push({ aabbs, set: { dimension } }: DynamicTree, node: number, top: number): number {
    const { aabb } = this;
    let squared = 0;
    for (let axis = 0, at = 2 * dimension * node; axis < dimension; axis++, at++) {
      const gap = Math.max(aabbs[at] - aabb[dimension + axis], aabb[axis] - aabbs[at + dimension], 0);
      squared += gap * gap;
    }
    this.nodes[top] = node;
    this.distances[top] = Math.sqrt(squared);
    return top + 1;
  }
}
