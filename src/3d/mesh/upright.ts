import { buildUpright } from './build.js';
import { AXES, HALVES, LINK, NODE_WORDS, sortIndices } from './tree.js';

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
  readonly sorted: Uint32Array;

  constructor(positions: Float64Array, indices: Uint32Array) {
    const { boxes, links, order } = buildUpright(positions, indices);
    const ratio = NODE_WORDS / UPRIGHT_WORDS;
    this.boxes = new Float32Array(boxes.length / ratio);
    this.links = new Int32Array(this.boxes.buffer);
    this.order = order;
    this.sorted = sortIndices(indices, order);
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
