// The layout of a bounding volume hierarchy (BVH) over triangles or convex pieces. One topology carries two kinds of
// node: AABBs, which are quick to test against a ray or a small shape, and OBBs (Gottschalk, Lin and Manocha, "OBBTree",
// 1996), which fit far better where two trees meet.

/** An OBB node is 16 words, one cache line: its centre, its half sizes, its axes with the thinnest last, and a link. */
export const OBB_WORDS = 16;
/** An AABB node is its centre, its half sizes, a spare word and a link. */
export const AABB_WORDS = 8;
export const HALVES = 3;
export const AXES = 6;

/** The most items in a leaf. */
export const LEAF_SIZE = 4;
/** No split is more uneven than 1 to 7, so no tree of 20 million items is deeper than this. */
export const MAX_DEPTH = 128;
/** No item is farther than √3 from the origin of its tree's space. */
export const TREE_RADIUS = 2;
/** Axes in single precision are orthonormal only to within this, so every OBB test allows for it. */
export const OBB_ERROR = 2e-6;
/** Rounding corners, axes and centres to single precision moves a side by less than this share of their magnitudes. */
export const SINGLE_ERROR = 4e-7;
/** The least half size in a tree's space, far above where single precision underflows. */
export const LEAST_HALF = 1e-30;
/** The least length of a tree's unit, so that any coordinate can be squared in its space. */
export const LEAST_UNIT = 1e-100;

/**
 * Nodes in depth-first order, each named by the index of its first word. A node's last word is its link. A branch's link
 * is its first child, which the second follows. A leaf's link is negative and names a run of slots.
 */
export class Nodes {
  /** The same words as `boxes`, read as integers. */
  readonly links: Int32Array;

  constructor(
    readonly boxes: Float32Array,
    readonly words: number,
  ) {
    this.links = new Int32Array(boxes.buffer, boxes.byteOffset, boxes.length);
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

/**
 * Boxes are in a space of the tree's own, about one unit across, so that single precision serves for any size. A point
 * q there is `origin + unit * q` among the items.
 */
export interface Bvh {
  readonly origin: Float64Array;
  readonly unit: number;
  /** The item in a slot of a leaf. */
  itemAt(slot: number): number;
  /** Points a reader at the root, with nodes of the reader's kind. */
  open(reader: NodeReader): void;
}

/** A branch whose children have not been fitted yet has its own index plus this as its link. No child's index is odd. */
export const UNFITTED = 1;

/** Fits the lower nodes of a stored tree when a walk first reaches them. */
export interface Fitter {
  readonly nodes: Nodes;
  /** Returns the branch's true link. */
  fitBelow(node: number): number;
}

/** A tree that stores no nodes, and computes them as a walk descends. */
export interface ImplicitBvh {
  /** Writes the centres, half sizes and links of a branch's two children. */
  writeChildren(link: number, to: Nodes, at: number): void;
}

/** Gives a depth-first walk the nodes of a tree, stored or implicit. */
export class NodeReader {
  nodes!: Nodes;
  private implicit: ImplicitBvh | null = null;
  private fitter: Fitter | null = null;
  /** Two siblings for each depth. That is enough, since a depth-first walk has finished with all that they replace. */
  private window: Nodes | null = null;

  constructor(readonly words: number) {}

  /** Whether nodes may be visited in any order. */
  get isStored(): boolean {
    return this.implicit === null;
  }

  useStored(nodes: Nodes, fitter: Fitter | null = null): void {
    this.fitter = fitter;
    this.nodes = nodes;
    this.implicit = null;
  }

  /** Returns the nodes to which the tree must write its root. */
  useImplicit(tree: ImplicitBvh): Nodes {
    this.implicit = tree;
    return (this.nodes = this.window ??= alignedNodes(2 * MAX_DEPTH + 2, this.words));
  }

  /** The first child of a branch, given the branch and its link. */
  firstChild(node: number, link: number): number {
    if (this.implicit === null)
      return (link & UNFITTED) === 0 ? link : (this.fitter as Fitter).fitBelow(link - UNFITTED);
    const at = (node | (2 * this.words - 1)) + 1;
    this.implicit.writeChildren(link, this.nodes, at);
    return at;
  }
}

/** Empty nodes that lie along the axes. */
export function alignedNodes(count: number, words: number): Nodes {
  const boxes = new Float32Array(count * words);
  for (let at = AXES; words === OBB_WORDS && at < boxes.length; at += words)
    boxes[at] = boxes[at + 4] = boxes[at + 8] = 1;
  return new Nodes(boxes, words);
}
