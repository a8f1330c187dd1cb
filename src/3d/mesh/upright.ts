import { type ObbTree, sortIndices } from './tree.js';
import { UprightBuilder } from './upright-build.js';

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
    const { boxes, used, order } = new UprightBuilder(positions, indices, first);
    this.boxes = boxes.slice(0, used);
    this.links = new Int32Array(this.boxes.buffer);
    this.order = order;
    this.corners = gatherCorners(positions, sortIndices(indices, order));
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
