import * as branchless from './branchless.js';
import * as layout from './bvh.js';

// Local constants fold into the hot loop, where V8 would check an import at every use.
const { greater, lesser } = branchless;
const { AABB_WORDS: WORDS, HALVES, LEAST_HALF, leafEnd, leafStart, SINGLE_ERROR } = layout;

/** Fits AABBs to a topology. `corners` lists the triangles of each slot, and `space` is the tree's origin, then its unit. */
export function fitAabbs(
  links: Int32Array,
  positions: Float64Array,
  corners: Uint32Array,
  stride: number,
  space: Float64Array,
): layout.Nodes {
  const nodes = new layout.Nodes(new Float32Array(WORDS * links.length), WORDS);
  for (let i = links.length - 1; i >= 0; i--) {
    const link = links[i];
    if (link < 0)
      fitLeaf(nodes.boxes, WORDS * i, positions, corners, stride * leafStart(link), stride * leafEnd(link), space);
    else fitBranch(nodes.boxes, WORDS * i, WORDS * link);
    nodes.links[WORDS * i + WORDS - 1] = link < 0 ? link : WORDS * link;
  }
  return nodes;
}

function fitLeaf(
  boxes: Float32Array,
  node: number,
  positions: Float64Array,
  corners: Uint32Array,
  from: number,
  to: number,
  space: Float64Array,
): void {
  const perUnit = 1 / space[3];
  for (let k = 0; k < 3; k++) {
    // Measured from the first corner, so that the arithmetic rounds with the size of the leaf alone.
    const first = positions[3 * corners[from] + k];
    let low = 0;
    let high = 0;
    for (let i = from; i < to; i += 3) {
      const a = positions[3 * corners[i] + k] - first;
      const b = positions[3 * corners[i + 1] + k] - first;
      const c = positions[3 * corners[i + 2] + k] - first;
      low = lesser(lesser(a, b), lesser(c, low));
      high = greater(greater(a, b), greater(c, high));
    }
    const center = (first - space[k] + 0.5 * (low + high)) * perUnit;
    const half = 0.5 * (high - low) * perUnit;
    boxes[node + k] = center;
    boxes[node + HALVES + k] = half + SINGLE_ERROR * (Math.abs(center) + half) + LEAST_HALF;
  }
}

function fitBranch(boxes: Float32Array, node: number, first: number): void {
  for (let k = 0, a = first, b = first + WORDS; k < 3; k++, a++, b++) {
    const apart = boxes[a] - boxes[b];
    const wider = boxes[a + HALVES] - boxes[b + HALVES];
    const below = Math.abs(apart - wider);
    const above = Math.abs(apart + wider);
    const center = 0.5 * (boxes[a] + boxes[b]) + 0.25 * (above - below);
    const half = 0.5 * (boxes[a + HALVES] + boxes[b + HALVES]) + 0.25 * (above + below);
    boxes[node + k] = center;
    boxes[node + HALVES + k] = half + SINGLE_ERROR * (Math.abs(center) + half);
  }
}
