// A twig is a small subtree. Queries reach a small part of a mesh, so only the boxes down to the twigs' roots are fitted
// at once, and those within a twig when a walk first enters it.
import { leafEnd, leafStart } from './bvh.js';

const TWIG_TRIANGLES = 96;

/** The twigs of a topology, in the order of their slots. */
export interface Twigs {
  /** The number of each one's root. */
  readonly roots: readonly number[];
  /** Each one's vertices, none of them twice: twig i has those from `starts[i]` up to `starts[i + 1]`. */
  readonly vertices: Uint32Array;
  readonly starts: readonly number[];
}

/** A topology and the items that boxes are fitted to. */
export interface SortedItems {
  readonly links: Int32Array;
  readonly positions: Float64Array;
  /** The vertices of the item in each slot, `stride` to a slot, so that those of a leaf are side by side in memory. */
  readonly corners: Uint32Array;
  readonly stride: number;
  readonly origin: Float64Array;
  readonly unit: number;
}

/** Where the corners below a node start. */
export function firstCorner({ links, stride }: SortedItems, index: number): number {
  let link = links[index];
  while (link >= 0) link = links[link];
  return stride * leafStart(link);
}

export function endCorner({ links, stride }: SortedItems, index: number): number {
  let link = links[index];
  while (link >= 0) link = links[link + 1];
  return stride * leafEnd(link);
}

export function findTwigs(tree: SortedItems): Twigs {
  const { links, corners } = tree;
  const [roots, starts] = [[] as number[], [0]];
  const vertices = new Uint32Array(corners.length);
  const lastTwig = new Int32Array(tree.positions.length / 3);
  const visit = (index: number, from: number, to: number): void => {
    const link = links[index];
    if (link >= 0 && to - from > 3 * TWIG_TRIANGLES) {
      const middle = firstCorner(tree, link + 1);
      visit(link, from, middle);
      visit(link + 1, middle, to);
      return;
    }
    const twig = roots.push(index);
    let end = starts[twig - 1];
    for (let i = from; i < to; i++) {
      const vertex = (vertices[end] = corners[i]);
      end += +(lastTwig[vertex] !== twig);
      lastTwig[vertex] = twig;
    }
    starts.push(end);
  };
  visit(0, 0, corners.length);
  const count = starts[roots.length];
  return { roots, starts, vertices: count < corners.length ? vertices.slice(0, count) : corners };
}
