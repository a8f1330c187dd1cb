import { greater, lesser } from './branchless.js';
import {
  AABB_WORDS,
  type Fitter,
  HALVES,
  leafEnd,
  leafStart,
  LEAST_HALF,
  Nodes,
  SINGLE_ERROR,
  UNFITTED,
} from './bvh.js';
import type { SortedItems, Twigs } from './twigs.js';

/** Fits AABBs to a topology, from the bottom up. */
export class AabbFitter implements Fitter {
  readonly nodes: Nodes;
  /** The next twig. Once it is past the last, `fit` goes down to the leaves. */
  private twig = 0;

  constructor(
    private readonly tree: SortedItems,
    private readonly twigs: Twigs,
  ) {
    this.nodes = new Nodes(new Float32Array(AABB_WORDS * tree.links.length), AABB_WORDS);
    this.fit(0);
  }

  fitBelow(node: number): number {
    const link = this.tree.links[node / AABB_WORDS];
    this.fit(link);
    this.fit(link + 1);
    return (this.nodes.links[node + AABB_WORDS - 1] = AABB_WORDS * link);
  }

  private fit(index: number): void {
    const { tree, nodes, twig } = this;
    const { roots, vertices, starts } = this.twigs;
    const link = tree.links[index];
    const node = AABB_WORDS * index;
    const isTwig = twig < roots.length && index === roots[twig];
    if (isTwig) this.enclose(node, vertices, starts[twig], starts[++this.twig]);
    else if (link < 0) this.enclose(node, tree.corners, tree.stride * leafStart(link), tree.stride * leafEnd(link));
    else {
      this.fit(link);
      this.fit(link + 1);
      fitBranch(nodes.boxes, node, AABB_WORDS * link);
    }
    nodes.links[node + AABB_WORDS - 1] = link < 0 ? link : isTwig ? node + UNFITTED : AABB_WORDS * link;
  }

  private enclose(node: number, vertices: Uint32Array, from: number, to: number): void {
    const { positions, origin, unit } = this.tree;
    const { boxes } = this.nodes;
    // Measured from the first vertex, so that the arithmetic rounds with the size of the box alone.
    const first = 3 * vertices[from];
    const firstX = positions[first];
    const firstY = positions[first + 1];
    const firstZ = positions[first + 2];
    let lowX = 0;
    let lowY = 0;
    let lowZ = 0;
    let highX = 0;
    let highY = 0;
    let highZ = 0;
    for (let i = from + 1; i < to; i++) {
      const point = 3 * vertices[i];
      const x = positions[point] - firstX;
      const y = positions[point + 1] - firstY;
      const z = positions[point + 2] - firstZ;
      lowX = lesser(lowX, x);
      lowY = lesser(lowY, y);
      lowZ = lesser(lowZ, z);
      highX = greater(highX, x);
      highY = greater(highY, y);
      highZ = greater(highZ, z);
    }
    const scale = 0.5 / unit;
    writeSpan(boxes, node, (2 * (firstX - origin[0]) + lowX + highX) * scale, (highX - lowX) * scale);
    writeSpan(boxes, node + 1, (2 * (firstY - origin[1]) + lowY + highY) * scale, (highY - lowY) * scale);
    writeSpan(boxes, node + 2, (2 * (firstZ - origin[2]) + lowZ + highZ) * scale, (highZ - lowZ) * scale);
  }
}

function fitBranch(boxes: Float32Array, node: number, first: number): void {
  for (let k = 0; k < 3; k++) {
    const centerA = boxes[first + k];
    const centerB = boxes[first + AABB_WORDS + k];
    const halfA = boxes[first + HALVES + k];
    const halfB = boxes[first + AABB_WORDS + HALVES + k];
    const low = lesser(centerA - halfA, centerB - halfB);
    const high = greater(centerA + halfA, centerB + halfB);
    writeSpan(boxes, node + k, 0.5 * (low + high), 0.5 * (high - low));
  }
}

function writeSpan(boxes: Float32Array, at: number, center: number, half: number): void {
  boxes[at] = center;
  boxes[at + HALVES] = half + SINGLE_ERROR * (Math.abs(center) + half) + LEAST_HALF;
}
