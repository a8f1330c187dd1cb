/** A node is 16 words, one cache line: its centre, its half sizes, its axes with the thinnest last, and a link. */
export const NODE_WORDS = 16;
export const HALVES = 3;
export const AXES = 6;
export const LINK = 15;

/** The most items in a leaf. */
export const LEAF_SIZE = 4;
/** No split is more uneven than 1 to 7, so no tree of 20 million items is deeper than this. */
export const MAX_DEPTH = 128;
/** Axes in single precision are square and of unit length only to within this, so every box test allows for it. */
export const BOX_ERROR = 2e-6;

/**
 * A tree of oriented boxes, depth first. A node is named by the index of its first word. A branch's link is its first
 * child, and the second follows that, since every walk tests both. A leaf's link is negative and names a run of `order`.
 *
 * Boxes are in a space of the tree's own, about one unit across, so that single precision serves for any size. A point
 * q there is `origin + unit * q` among the items.
 */
export class ObbTree {
  readonly boxes: Float32Array;
  /** The same words as `boxes`, read as whole numbers. */
  readonly links: Int32Array;
  /** The items' numbers, leaf after leaf. */
  readonly order: Uint32Array;
  readonly origin: Float64Array;
  readonly unit: number;

  constructor(boxes: Float32Array, order: Uint32Array, origin: ArrayLike<number>, unit: number) {
    this.boxes = boxes;
    this.links = new Int32Array(boxes.buffer, boxes.byteOffset, boxes.length);
    this.order = order;
    this.origin = Float64Array.from(origin);
    this.unit = unit;
  }
}

export function leafLink(start: number, count: number): number {
  return ~((start << 3) | count);
}

export function leafStart(link: number): number {
  return ~link >> 3;
}

export function leafEnd(link: number): number {
  return (~link >> 3) + (~link & 7);
}

/** Indices in the order of a tree's leaves, so that a leaf's are side by side in memory. */
export function sortIndices(indices: Uint32Array, order: Uint32Array): Uint32Array {
  const sorted = new Uint32Array(indices.length);
  for (let slot = 0; slot < order.length; slot++) {
    for (let corner = 0; corner < 3; corner++) sorted[3 * slot + corner] = indices[3 * order[slot] + corner];
  }
  return sorted;
}
