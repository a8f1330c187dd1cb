import { AABB_WORDS, HALVES, LEAST_HALF, leafEnd, leafStart, Nodes, SINGLE_ERROR } from './bvh.js';

/** Fits AABBs to a topology. `corners` lists the vertices of each slot, `stride` to a slot. */
export function fitAabbs(links: Int32Array, points: Float32Array, corners: Uint32Array, stride: number): Nodes {
  const nodes = new Nodes(new Float32Array(AABB_WORDS * links.length), AABB_WORDS);
  for (let i = links.length - 1; i >= 0; i--) {
    const link = links[i];
    const node = AABB_WORDS * i;
    if (link < 0) fitLeaf(nodes.boxes, node, points, corners, stride * leafStart(link), stride * leafEnd(link));
    else fitBranch(nodes.boxes, node, AABB_WORDS * link);
    nodes.links[node + AABB_WORDS - 1] = link < 0 ? link : AABB_WORDS * link;
  }
  return nodes;
}

// Both take the least and the greatest by arithmetic, since branches would be mispredicted half the time.

function fitLeaf(
  boxes: Float32Array,
  node: number,
  points: Float32Array,
  corners: Uint32Array,
  from: number,
  to: number,
): void {
  for (let k = 0; k < 3; k++) {
    let low = points[3 * corners[from] + k];
    let high = low;
    for (let i = from + 1; i < to; i++) {
      const value = points[3 * corners[i] + k];
      low = 0.5 * (low + value - Math.abs(low - value));
      high = 0.5 * (high + value + Math.abs(high - value));
    }
    boxes[node + k] = 0.5 * (low + high);
    boxes[node + HALVES + k] = 0.5 * (high - low) + SINGLE_ERROR * (Math.abs(low) + Math.abs(high)) + LEAST_HALF;
  }
}

function fitBranch(boxes: Float32Array, node: number, first: number): void {
  for (let k = 0, a = first, b = first + AABB_WORDS; k < 3; k++, a++, b++) {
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
