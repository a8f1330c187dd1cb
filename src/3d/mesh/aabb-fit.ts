import * as branchless from './branchless.js';
import { AABB_WORDS, HALVES, LEAST_HALF, leafEnd, leafStart, Nodes, SINGLE_ERROR } from './bvh.js';

// Local constants fold into the hot loop, where V8 would check an import at every use.
const { greater, lesser } = branchless;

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

function fitLeaf(
  boxes: Float32Array,
  node: number,
  points: Float32Array,
  corners: Uint32Array,
  from: number,
  to: number,
): void {
  let lowX = points[3 * corners[from]];
  let lowY = points[3 * corners[from] + 1];
  let lowZ = points[3 * corners[from] + 2];
  let highX = lowX;
  let highY = lowY;
  let highZ = lowZ;
  for (let i = from; i < to; i += 3) {
    const a = 3 * corners[i];
    const b = 3 * corners[i + 1];
    const c = 3 * corners[i + 2];
    lowX = lesser(lesser(points[a], points[b]), lesser(points[c], lowX));
    lowY = lesser(lesser(points[a + 1], points[b + 1]), lesser(points[c + 1], lowY));
    lowZ = lesser(lesser(points[a + 2], points[b + 2]), lesser(points[c + 2], lowZ));
    highX = greater(greater(points[a], points[b]), greater(points[c], highX));
    highY = greater(greater(points[a + 1], points[b + 1]), greater(points[c + 1], highY));
    highZ = greater(greater(points[a + 2], points[b + 2]), greater(points[c + 2], highZ));
  }
  const padding =
    SINGLE_ERROR *
      (Math.abs(lowX) + Math.abs(highX) + Math.abs(lowY) + Math.abs(highY) + Math.abs(lowZ) + Math.abs(highZ)) +
    LEAST_HALF;
  boxes[node] = 0.5 * (lowX + highX);
  boxes[node + 1] = 0.5 * (lowY + highY);
  boxes[node + 2] = 0.5 * (lowZ + highZ);
  boxes[node + HALVES] = 0.5 * (highX - lowX) + padding;
  boxes[node + HALVES + 1] = 0.5 * (highY - lowY) + padding;
  boxes[node + HALVES + 2] = 0.5 * (highZ - lowZ) + padding;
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
