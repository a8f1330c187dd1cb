import { buildUpright } from './build.js';
import { AXES, HALVES, LINK, NODE_WORDS, type ObbTree, sortIndices } from './tree.js';

/** A node is its centre, its half sizes along the axes, a spare word and its link. */
export const UPRIGHT_WORDS = 8;

/**
 * A second tree, of boxes along the axes, in the same space as the first. Such boxes fit worse, but a ray tests one in
 * less than half the time, so a mesh that has had many rays gets one.
 */
export class UprightTree {
  readonly boxes: Float32Array;
  readonly links: Int32Array;
  readonly order: Uint32Array;
  /** Each triangle's corners, leaf after leaf, since rays wait on memory; in single precision if that loses nothing. */
  readonly corners: Float32Array | Float64Array;

  constructor(positions: Float64Array, indices: Uint32Array, first: ObbTree) {
    const { boxes, links, order } = buildUpright(positions, indices, first);
    const ratio = NODE_WORDS / UPRIGHT_WORDS;
    this.boxes = new Float32Array(boxes.length / ratio);
    this.links = new Int32Array(this.boxes.buffer);
    this.order = order;
    this.corners = gatherCorners(positions, sortIndices(indices, order));
    for (let node = 0, at = 0; node < boxes.length; node += NODE_WORDS, at += UPRIGHT_WORDS) {
      for (let k = 0; k < 3; k++) {
        const axis = boxes[node + AXES + 3 * k + 1] + 2 * boxes[node + AXES + 3 * k + 2];
        this.boxes[at + k] = boxes[node + k];
        this.boxes[at + HALVES + axis] = boxes[node + HALVES + k];
      }
      const link = links[node + LINK];
      this.links[at + UPRIGHT_WORDS - 1] = link < 0 ? link : link / ratio;
    }
  }
}

function gatherCorners(positions: Float64Array, indices: Uint32Array): Float32Array | Float64Array {
  const isSingle = positions.every((value) => Math.fround(value) === value);
  const corners = new (isSingle ? Float32Array : Float64Array)(3 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    for (let k = 0; k < 3; k++) corners[3 * i + k] = positions[3 * indices[i] + k];
  }
  return corners;
}
