/** A growing list of whole numbers that is reused from query to query. */
export class IndexList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = item;
  }
}

/**
 * A balanced tree over boxes that never move, such as the pieces of one shape. A box is its minima, then its maxima.
 * Nodes lie depth first, so a walk needs no stack: go on to `node + 1` to enter a node, or to `skip(node)` to pass it.
 */
export class PackedTree {
  readonly dimension: number;
  readonly nodeCount: number;
  readonly boxes: Float64Array;
  /** For a leaf, the complement (~) of its item; for a branch, the first node after its subtree. */
  readonly links: Int32Array;

  /** Takes at least one box. */
  constructor(itemBoxes: Float64Array, dimension: number) {
    const count = itemBoxes.length / (2 * dimension);
    this.dimension = dimension;
    this.nodeCount = 2 * count - 1;
    this.boxes = new Float64Array(2 * dimension * this.nodeCount);
    this.links = new Int32Array(this.nodeCount);
    this.build(
      itemBoxes,
      new Int32Array(count).map((_, i) => i),
      new Float64Array(count),
      0,
      0,
      count,
    );
  }

  skip(node: number): number {
    return this.links[node] < 0 ? node + 1 : this.links[node];
  }

  /** Fills `found` with the items whose boxes meet `box`. */
  search(box: Float64Array, found: IndexList): void {
    const { boxes, links, dimension, nodeCount } = this;
    found.length = 0;
    for (let node = 0; node < nodeCount;) {
      const at = 2 * dimension * node;
      let axis = 0;
      while (axis < dimension && boxes[at + axis] <= box[dimension + axis] && boxes[at + dimension + axis] >= box[axis])
        axis++;
      if (axis === dimension && links[node] < 0) found.push(~links[node]);
      node = axis === dimension ? node + 1 : this.skip(node);
    }
  }

  private build(
    itemBoxes: Float64Array,
    items: Int32Array,
    keys: Float64Array,
    node: number,
    from: number,
    to: number,
  ): void {
    const { boxes, dimension } = this;
    const stride = 2 * dimension;
    const at = stride * node;
    let widest = 0;
    for (let axis = 0; axis < dimension; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = from; i < to; i++) {
        min = Math.min(min, itemBoxes[stride * items[i] + axis]);
        max = Math.max(max, itemBoxes[stride * items[i] + dimension + axis]);
      }
      boxes[at + axis] = min;
      boxes[at + dimension + axis] = max;
      if (max - min > boxes[at + dimension + widest] - boxes[at + widest]) widest = axis;
    }
    if (to - from === 1) {
      this.links[node] = ~items[from];
      return;
    }
    for (let i = from; i < to; i++) {
      keys[i] = itemBoxes[stride * items[i] + widest] + itemBoxes[stride * items[i] + dimension + widest];
    }
    const middle = (from + to) >> 1;
    partitionAround(keys, items, from, to - 1, middle);
    this.links[node] = node + 2 * (to - from) - 1;
    this.build(itemBoxes, items, keys, node + 1, from, middle);
    this.build(itemBoxes, items, keys, node + 2 * (middle - from), middle, to);
  }
}

/** Quickselect: reorders keys[low..high] and their items so that none before `rank` is greater than one after it. */
function partitionAround(keys: Float64Array, items: Int32Array, low: number, high: number, rank: number): void {
  for (let scatter = 1; low < high; scatter = (scatter * 48271) % 2147483647) {
    // A scattered pivot, as the middle one is the worst on a symmetric shape.
    const pivot = keys[low + ((scatter * 40503) % (high - low + 1))];
    let left = low;
    let right = high;
    while (left <= right) {
      while (keys[left] < pivot) left++;
      while (keys[right] > pivot) right--;
      if (left > right) break;
      const key = keys[left];
      const item = items[left];
      keys[left] = keys[right];
      items[left++] = items[right];
      keys[right] = key;
      items[right--] = item;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
}
