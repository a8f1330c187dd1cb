// A copy of a large mesh's tree with four children to a node, which kernel/index.ts walks for rays. It lies in a
// WebAssembly memory of its own, which is ordinary garbage. It only spares work, so no result depends on having one.
import { type CompiledKernel, Heap } from '../../wide/heap.js';
import { dot, magnitude, type Vector } from '../math/vector.js';
import { AABB_WORDS, HALVES, leafEnd, leafStart, NodeReader, TREE_RADIUS } from './bvh.js';
import type { BvhInstance } from './bvh-instance.js';
import type { Exports, Views, WideRayView } from './exports.generated.js';
import { kernel as generated } from './kernel.generated.js';
import type { StoredBvh } from './stored-bvh.js';

const kernel: CompiledKernel<Exports, Views> = generated;

/** The words of the kernel's `WideNode` and `WideLeaf`, each with four whole numbers last. */
const NODE_WORDS = 28;
const LEAF_WORDS = 40;
const LINK = AABB_WORDS - 1;
/** The kernel's dozen roundings, on coordinates of up to 7 units, move a ray by less than half of this. */
const SINGLE_MARGIN = 4e-6;
/** A ray whose place is less sure than this, in the tree's units, is left to doubles. */
const MOST_MARGIN = 1e-3;

interface Triangles {
  readonly limits: Float64Array;
  writeTriangle(triangle: number, to: Float64Array, at: number): void;
}

/**
 * The kernel's space, about one unit across. A vertex p is at `(p - shift) / unit` there. For one that was given in single
 * precision that is exact, so the leaves that a walk has just read can serve the true test too.
 */
class WideSpace {
  readonly shift: Float64Array;
  readonly unit: number = 1;
  /** A point q of the binary tree's space is at `offset + ratio * q`. */
  readonly offset: Float64Array;
  readonly ratio: number;

  constructor({ origin, unit }: StoredBvh, limits: Float64Array) {
    while (this.unit < unit) this.unit *= 2;
    while (this.unit >= 2 * unit) this.unit /= 2;
    // The difference of two numbers within a factor of 2 of each other is exact.
    this.shift = origin.map((_, k) => (limits[k] > unit ? limits[k] : limits[3 + k] < -unit ? limits[3 + k] : 0));
    this.offset = origin.map((value, k) => (value - this.shift[k]) / this.unit);
    this.ratio = unit / this.unit;
  }
}

export class WideBvh {
  /** How far to look, in world units. It may be lowered on the way. */
  limit = NaN;
  private readonly kernel: Exports;
  private readonly ray: WideRayView;
  private readonly root: number;
  private readonly space: WideSpace;
  private readonly floats: Float32Array;
  private readonly words: Int32Array;
  /** Whether the leaves hold the vertices without loss. */
  private readonly isExact: boolean;
  /** How far along the ray its start has been moved: a far one is first brought up to the tree. */
  private lead = NaN;
  private perUnit = NaN;

  private constructor(
    heap: Heap<Exports>,
    tree: StoredBvh,
    private readonly source: Triangles,
  ) {
    this.kernel = heap.kernel;
    this.ray = new kernel.views.WideRay(heap, kernel.localBytes);
    this.space = new WideSpace(tree, source.limits);
    this.words = heap.i32;
    this.floats = new Float32Array(heap.i32.buffer);
    const collapser = new Collapser(tree, this.space, this.floats, (this.ray.at + kernel.views.WideRay.size) / 4);
    this.root = collapser.write(0);
    this.isExact = collapser.isExact;
  }

  /** Null where there is no WebAssembly. */
  static of(tree: StoredBvh, source: Triangles): WideBvh | null {
    const leaves = (tree.links.length + 1) / 2;
    // Only a node whose children are all leaves has fewer than four, so there are at most two nodes for three leaves.
    const words = LEAF_WORDS * leaves + NODE_WORDS * Math.ceil((2 * leaves) / 3);
    const heap = new Heap<Exports>(kernel, {}, false);
    heap.reserve(kernel.localBytes + kernel.views.WideRay.size + 4 * words);
    return heap.accelerate() ? new WideBvh(heap, tree, source) : null;
  }

  /** Takes a ray in the binary tree's space, with a unit direction. False if single precision cannot follow it. */
  start(instance: BvhInstance, origin: Vector, direction: Vector): boolean {
    const { ray } = this;
    const { offset, ratio } = this.space;
    const perUnit = (this.perUnit = ratio / instance.unit);
    const margin = (ray.margin = SINGLE_MARGIN + instance.error * perUnit + 1e-14 * magnitude(origin));
    const lead = Math.max(-dot(origin, direction) - TREE_RADIUS, 0);
    const x = origin.x + lead * direction.x;
    const y = origin.y + lead * direction.y;
    const z = origin.z + lead * direction.z;
    if (!(margin < MOST_MARGIN && x * x + y * y + z * z <= 2 * TREE_RADIUS * TREE_RADIUS)) return false;
    this.lead = ratio * lead;
    ray.x = offset[0] + ratio * x;
    ray.y = offset[1] + ratio * y;
    ray.z = offset[2] + ratio * z;
    ray.directionX = direction.x;
    ray.directionY = direction.y;
    ray.directionZ = direction.z;
    this.kernel.startRay(ray.at, this.root);
    return true;
  }

  /** The next triangle that the ray may meet, or -1. It misses none. The triangle's vertices go to `corners`. */
  next(corners: Float64Array): number {
    const { ray, floats } = this;
    const { shift, unit } = this.space;
    ray.limit = this.limit * this.perUnit - this.lead + SINGLE_MARGIN;
    const lane = this.kernel.nextTriangle(ray.at) >> 2;
    if (lane === 0) return -1;
    const triangle = this.words[lane + LEAF_WORDS - 4];
    if (!this.isExact) {
      this.source.writeTriangle(triangle, corners, 0);
      return triangle;
    }
    for (let i = 0; i < 9; i += 3) {
      corners[i] = shift[0] + unit * floats[lane + 4 * i];
      corners[i + 1] = shift[1] + unit * floats[lane + 4 * i + 4];
      corners[i + 2] = shift[2] + unit * floats[lane + 4 * i + 8];
    }
    return triangle;
  }
}

/** Writes a binary tree as a wide one, depth first. */
class Collapser {
  isExact = true;
  private readonly reader = new NodeReader(AABB_WORDS);
  private readonly words: Int32Array;

  /** `end` is the index in `floats` at which the next node goes. */
  constructor(
    private readonly tree: StoredBvh,
    private readonly space: WideSpace,
    private readonly floats: Float32Array,
    private end: number,
  ) {
    tree.open(this.reader);
    this.words = new Int32Array(floats.buffer);
  }

  /** Returns the link to the copy of a node. */
  write(node: number): number {
    const { floats, words } = this;
    const { offset, ratio } = this.space;
    const { boxes, links } = this.reader.nodes;
    if (links[node + LINK] < 0) return ~this.writeLeaf(links[node + LINK]);
    const children = this.chooseChildren(node);
    const at = this.end;
    this.end += NODE_WORDS;
    // No ray enters a box of a negative size.
    floats.fill(-1, at, at + NODE_WORDS - 4);
    for (let lane = 0; lane < children.length; lane++) {
      for (let k = 0; k < 3; k++) {
        floats[at + 4 * k + lane] = offset[k] + ratio * boxes[children[lane] + k];
        floats[at + 4 * (HALVES + k) + lane] = ratio * boxes[children[lane] + HALVES + k];
      }
      words[at + NODE_WORDS - 4 + lane] = this.write(children[lane]);
    }
    return 4 * at;
  }

  /** Opens the branch with the greatest area, until there are four nodes or only leaves. */
  private chooseChildren(node: number): number[] {
    const { reader } = this;
    const { boxes, links } = reader.nodes;
    const children = [node];
    while (children.length < 4) {
      let widest = -1;
      let greatest = -1;
      for (let i = 0; i < children.length; i++) {
        const at = children[i] + HALVES;
        const area = boxes[at] * boxes[at + 1] + (boxes[at] + boxes[at + 1]) * boxes[at + 2];
        if (links[children[i] + LINK] < 0 || area <= greatest) continue;
        widest = i;
        greatest = area;
      }
      if (widest < 0) break;
      children[widest] = reader.firstChild(children[widest], links[children[widest] + LINK]);
      children.push(children[widest] + AABB_WORDS);
    }
    return children;
  }

  private writeLeaf(link: number): number {
    const { floats, words, tree } = this;
    const { positions, corners } = tree;
    const { shift, unit } = this.space;
    const at = this.end;
    this.end += LEAF_WORDS;
    for (let lane = 0, slot = leafStart(link); lane < 4; lane++, slot++) {
      const isUsed = slot < leafEnd(link);
      words[at + LEAF_WORDS - 4 + lane] = isUsed ? tree.itemAt(slot) : -1;
      for (let corner = 0, to = at + lane; isUsed && corner < 3; corner++) {
        const from = 3 * corners[3 * slot + corner];
        for (let k = 0; k < 3; k++, to += 4) {
          floats[to] = (positions[from + k] - shift[k]) / unit;
          if (shift[k] + unit * floats[to] !== positions[from + k]) this.isExact = false;
        }
      }
    }
    return 4 * at;
  }
}
