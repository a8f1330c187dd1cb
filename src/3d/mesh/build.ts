// Builds the topology of a BVH from the top down. The boxes are fitted to it afterwards, from the bottom up.
import { greater, lesser } from './branchless.js';
import { leafLink } from './bvh.js';

/** A split is chosen from at most about this many of a node's items, evenly spaced. */
const SAMPLE = 48;
/** Up to this many items are sorted outright. */
const FEW = 16;
/** Items are split by one of the three coordinates of their centres, or by their size. */
const KEYS = 4;

export interface Topology {
  /** The item in each slot, leaf after leaf. */
  readonly order: Uint32Array;
  /** For each node: the number of its first child, or a leaf's link. Children come after their parents. */
  readonly links: Int32Array;
}

/** Item i is the `stride` vertices from `indices[stride * i]` on. */
export function buildTopology(points: Float32Array, indices: Uint32Array, stride: number, leafSize: number): Topology {
  const builder = new Builder(keysOf(points, indices, stride), leafSize);
  builder.grow(0, 0, builder.order.length);
  return { order: builder.order, links: builder.links.slice(0, builder.nodeCount) };
}

/**
 * The centre of each item's AABB, then its size. Centroids would part the two halves of a long quad, and without the
 * size, one large triangle would swell every box above the small ones that it is filed with.
 */
function keysOf(points: Float32Array, indices: Uint32Array, stride: number): Float32Array {
  const keys = new Float32Array((KEYS * indices.length) / stride);
  for (let at = 0, first = 0; at < keys.length; at += KEYS, first += stride) {
    const start = 3 * indices[first];
    let lowX = points[start];
    let lowY = points[start + 1];
    let lowZ = points[start + 2];
    let highX = lowX;
    let highY = lowY;
    let highZ = lowZ;
    for (let i = first + 1; i < first + stride; i++) {
      const point = 3 * indices[i];
      const x = points[point];
      const y = points[point + 1];
      const z = points[point + 2];
      lowX = lesser(lowX, x);
      lowY = lesser(lowY, y);
      lowZ = lesser(lowZ, z);
      highX = greater(highX, x);
      highY = greater(highY, y);
      highZ = greater(highZ, z);
    }
    keys[at] = 0.5 * (lowX + highX);
    keys[at + 1] = 0.5 * (lowY + highY);
    keys[at + 2] = 0.5 * (lowZ + highZ);
    keys[at + 3] = 0.25 * (highX - lowX + (highY - lowY) + (highZ - lowZ));
  }
  return keys;
}

class Builder {
  readonly order: Uint32Array;
  readonly links: Int32Array;
  nodeCount = 1;
  /** The same memory as `keys`, to move two at a time. No pair of finite floats reads as a NaN, so no bit changes. */
  private readonly pairs: Float64Array;
  /** The key by which the current node is split, and the value at which. */
  private key = 0;
  private pivot = NaN;

  /** The keys move with their items, so that every pass reads memory in order. */
  constructor(
    private readonly keys: Float32Array,
    private readonly leafSize: number,
  ) {
    const count = keys.length / KEYS;
    this.order = new Uint32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
    this.pairs = new Float64Array(keys.buffer);
    this.links = new Int32Array(2 * count);
  }

  grow(node: number, start: number, end: number): void {
    if (end - start <= this.leafSize) {
      this.links[node] = leafLink(start, end - start);
      return;
    }
    const middle = this.split(start, end);
    const child = (this.links[node] = this.nodeCount);
    this.nodeCount += 2;
    this.grow(child, start, middle);
    this.grow(child + 1, middle, end);
  }

  /** Splits at the mean, or at the median where that is too uneven. Returns the start of the second part. */
  private split(start: number, end: number): number {
    const { leafSize } = this;
    const count = end - start;
    const step = Math.ceil(count / SAMPLE) | 1;
    // What two leaves can hold is never given three.
    const least = count <= 2 * leafSize ? Math.max(count - leafSize, count >> 2, 2) : Math.max(count / 8, 2);
    this.chooseKey(start, end, step);
    let middle = this.partition(start, end);
    if (middle - start >= least && end - middle >= least) return middle;
    if (count <= FEW) this.sort(start, end);
    else {
      this.chooseMedian(start, end, step);
      middle = this.partition(start, end);
      if (middle - start >= least && end - middle >= least) return middle;
    }
    return start + (count >> 1);
  }

  /** Takes the key with the greatest variance, and its mean. */
  private chooseKey(start: number, end: number, step: number): void {
    const { keys } = this;
    // Measured from the first item, so that a small node far from the origin keeps its digits.
    const first = KEYS * start;
    const firstX = keys[first];
    const firstY = keys[first + 1];
    const firstZ = keys[first + 2];
    const firstSize = keys[first + 3];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let sumSize = 0;
    let squaresX = 0;
    let squaresY = 0;
    let squaresZ = 0;
    let squaresSize = 0;
    let count = 1;
    for (let at = first + KEYS * step; at < KEYS * end; at += KEYS * step, count++) {
      const x = keys[at] - firstX;
      const y = keys[at + 1] - firstY;
      const z = keys[at + 2] - firstZ;
      const size = keys[at + 3] - firstSize;
      sumX += x;
      sumY += y;
      sumZ += z;
      sumSize += size;
      squaresX += x * x;
      squaresY += y * y;
      squaresZ += z * z;
      squaresSize += size * size;
    }
    const x = count * squaresX - sumX * sumX;
    const y = count * squaresY - sumY * sumY;
    const z = count * squaresZ - sumZ * sumZ;
    const size = count * squaresSize - sumSize * sumSize;
    const key = size > x + y + z ? 3 : x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    this.key = key;
    this.pivot = keys[first + key] + (key === 0 ? sumX : key === 1 ? sumY : key === 2 ? sumZ : sumSize) / count;
  }

  private chooseMedian(start: number, end: number, step: number): void {
    const sample = new Float32Array(Math.ceil((end - start) / step));
    for (let i = 0; i < sample.length; i++) sample[i] = this.keys[KEYS * (start + i * step) + this.key];
    this.pivot = sample.sort()[sample.length >> 1];
  }

  /** Moves the items below the pivot to the front, by Lomuto's scheme without a branch. */
  private partition(start: number, end: number): number {
    const { keys, pairs, order, key, pivot } = this;
    let below = start;
    for (let i = start; i < end; i++) {
      const isBelow = +(keys[KEYS * i + key] < pivot);
      swap(pairs, order, i, below);
      below += isBelow;
    }
    return below;
  }

  private sort(start: number, end: number): void {
    const { keys, pairs, order, key } = this;
    for (let i = start + 1; i < end; i++) {
      for (let slot = i; slot > start && keys[KEYS * (slot - 1) + key] > keys[KEYS * slot + key]; slot--)
        swap(pairs, order, slot, slot - 1);
    }
  }
}

function swap(pairs: Float64Array, order: Uint32Array, i: number, j: number): void {
  const first = pairs[2 * i];
  const second = pairs[2 * i + 1];
  const item = order[i];
  pairs[2 * i] = pairs[2 * j];
  pairs[2 * i + 1] = pairs[2 * j + 1];
  order[i] = order[j];
  pairs[2 * j] = first;
  pairs[2 * j + 1] = second;
  order[j] = item;
}
