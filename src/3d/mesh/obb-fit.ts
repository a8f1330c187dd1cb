// Fits OBBs to a topology. A box's axes are the principal axes of its triangles, weighted by area.
import { greater, lesser } from './branchless.js';
import { AXES, type Fitter, HALVES, LEAST_HALF, MAX_DEPTH, Nodes, OBB_WORDS, SINGLE_ERROR, UNFITTED } from './bvh.js';
import { alignWithEdge, turnToPrincipal } from './frames.js';
import { endCorner, firstCorner, type SortedItems, type Twigs } from './twigs.js';

/** A node of more triangles than this is put around the boxes of its twigs, and not around every corner. */
const MANY_TRIANGLES = 400;
/** The axes of a twig's root come from about so many of its triangles. */
const TWIG_SAMPLE = 16;
/** A triangle with this many times the mean area marks a modelled surface, whose edges make better axes. */
const DOMINANT = 6;
/** Two variances within this share of each other leave the axes between them undecided. */
const ISOTROPIC = 0.02;

/** What the arithmetic of `encloseVertices` may lose, in the units of the tree. */
const DOUBLE_ERROR = 1e-13;

/** A node's sums: the products xx, yy, zz, yz, zx, xy, the corners, the area, and the greatest area and its triangle. */
const SUM = 6;
const AREA = 9;
const GREATEST = 10;
const LARGEST = 11;
const ROW = 12;

export class ObbFitter implements Fitter {
  readonly nodes: Nodes;
  /** A row of sums for each node that is not yet part of its parent. */
  private readonly sums = new Float64Array(ROW * (MAX_DEPTH + 2));
  private readonly covariance = new Float64Array(6);
  /** Each node starts from the frame of the last, which is its child or neighbour, and so needs fewer turns. */
  private readonly frame = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  private readonly rival = new Float64Array(9);
  /** The least, then the greatest, coordinate along each axis of the frame; and half that box's area. */
  private readonly extents = new Float64Array(7);
  private readonly rivalExtents = new Float64Array(7);

  /** The next twig. Once it is past the last, `fit` goes down to the leaves. */
  private twig = 0;
  /** What the current node is put around: a run of vertices, or if that is null, the roots of a run of twigs. */
  private vertices: Uint32Array | null = null;
  private from = 0;
  private to = 0;

  /** `points` are the vertices in the tree's space. */
  constructor(
    private readonly tree: SortedItems,
    private readonly twigs: Twigs,
    private readonly points: Float32Array,
  ) {
    this.nodes = new Nodes(new Float32Array(OBB_WORDS * tree.links.length), OBB_WORDS);
    this.fit(0, 0);
  }

  /** A twig's boxes depend on nothing but its triangles, so the order in which walks come changes no result. */
  fitBelow(node: number): number {
    const link = this.tree.links[node / OBB_WORDS];
    for (let i = 0; i < 9; i++) this.frame[i] = +(i % 4 === 0);
    this.fit(link, 0);
    this.fit(link + 1, 0);
    return (this.nodes.links[node + OBB_WORDS - 1] = OBB_WORDS * link);
  }

  fitAll(): Nodes {
    const { nodes } = this;
    for (const root of this.twigs.roots) {
      const node = OBB_WORDS * root;
      if (nodes.links[node + OBB_WORDS - 1] === node + UNFITTED) this.fitBelow(node);
    }
    return nodes;
  }

  /** Fits a subtree, and leaves its sums in a row. */
  private fit(index: number, row: number): void {
    const { sums, tree, twig } = this;
    const { roots, vertices, starts } = this.twigs;
    const link = tree.links[index];
    const node = OBB_WORDS * index;
    const from = firstCorner(tree, index);
    const to = endCorner(tree, index);
    const isTwig = twig < roots.length && index === roots[twig];
    if (isTwig) this.twig++;
    if (isTwig || link < 0) this.sumTriangles(from, to, row);
    else {
      this.fit(link, row);
      this.fit(link + 1, row + ROW);
      const end = sums[row + ROW + GREATEST] > sums[row + GREATEST] ? ROW : GREATEST;
      for (let i = 0; i < end; i++) sums[row + i] = sums[row + ROW + i] + (i < GREATEST ? sums[row + i] : 0);
    }
    this.nodes.links[node + OBB_WORDS - 1] = link < 0 ? link : isTwig ? node + UNFITTED : OBB_WORDS * link;
    if (twig === roots.length) this.surround(tree.corners, from, to);
    else if (to - from <= 3 * MANY_TRIANGLES) this.surround(vertices, starts[twig], starts[this.twig]);
    else this.surround(null, twig, this.twig);
    this.chooseFrame((to - from) / 3, row);
    this.write(node);
  }

  private surround(vertices: Uint32Array | null, from: number, to: number): void {
    this.vertices = vertices;
    this.from = from;
    this.to = to;
  }

  /** Over a triangle, the mean of p pᵀ is a twelfth of the sum of that product for each corner and for their sum. */
  private sumTriangles(from: number, to: number, row: number): void {
    const { points, sums } = this;
    const { corners } = this.tree;
    for (let i = 0; i < ROW; i++) sums[row + i] = 0;
    // The step is odd, since grids alternate two kinds of triangle.
    const step = ((to - from) / (3 * TWIG_SAMPLE)) | 1;
    for (let at = from; at < to; at += 3 * step) {
      const a = 3 * corners[at];
      const b = 3 * corners[at + 1];
      const c = 3 * corners[at + 2];
      const ax = points[a];
      const ay = points[a + 1];
      const az = points[a + 2];
      const bx = points[b];
      const by = points[b + 1];
      const bz = points[b + 2];
      const cx = points[c];
      const cy = points[c + 1];
      const cz = points[c + 2];
      const normalX = (by - ay) * (cz - az) - (bz - az) * (cy - ay);
      const normalY = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
      const normalZ = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
      const area = step * Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ) + LEAST_HALF;
      const x = ax + bx + cx;
      const y = ay + by + cy;
      const z = az + bz + cz;
      sums[row] += area * (x * x + ax * ax + bx * bx + cx * cx);
      sums[row + 1] += area * (y * y + ay * ay + by * by + cy * cy);
      sums[row + 2] += area * (z * z + az * az + bz * bz + cz * cz);
      sums[row + 3] += area * (y * z + ay * az + by * bz + cy * cz);
      sums[row + 4] += area * (z * x + az * ax + bz * bx + cz * cx);
      sums[row + 5] += area * (x * y + ax * ay + bx * by + cx * cy);
      sums[row + SUM] += area * x;
      sums[row + SUM + 1] += area * y;
      sums[row + SUM + 2] += area * z;
      sums[row + AREA] += area;
      if (area <= step * sums[row + GREATEST]) continue;
      sums[row + GREATEST] = area / step;
      sums[row + LARGEST] = at;
    }
  }

  /** Sets `frame` and `extents`. Where the principal axes are in doubt, the edges of the largest triangle compete. */
  private chooseFrame(count: number, row: number): void {
    const { sums, covariance, frame, rival, extents, rivalExtents } = this;
    const scale = 4 / (3 * sums[row + AREA]);
    for (let k = 0; k < 3; k++) {
      covariance[k] = sums[row + k] - scale * sums[row + SUM + k] * sums[row + SUM + k];
      covariance[3 + k] = sums[row + 3 + k] - scale * sums[row + SUM + ((k + 1) % 3)] * sums[row + SUM + ((k + 2) % 3)];
    }
    turnToPrincipal(frame, covariance, rival);
    this.measure(frame, extents);
    const isModelled = count > 12 && sums[row + GREATEST] * count > DOMINANT * sums[row + AREA];
    if (count > 2 && !isModelled && !this.isIsotropic(0, 1) && !this.isIsotropic(1, 2) && !this.isIsotropic(2, 0))
      return;
    for (let edge = 0; edge < 3; edge++) {
      if (!alignWithEdge(rival, this.points, this.tree.corners, sums[row + LARGEST], edge)) continue;
      this.measure(rival, rivalExtents);
      if (rivalExtents[6] >= extents[6]) continue;
      frame.set(rival);
      extents.set(rivalExtents);
    }
  }

  private isIsotropic(first: number, second: number): boolean {
    return Math.abs(this.covariance[first] - this.covariance[second]) <= ISOTROPIC * this.covariance[first];
  }

  private measure(frame: Float64Array, extents: Float64Array): void {
    if (this.vertices !== null) this.encloseVertices(this.vertices, frame, extents);
    else {
      extents.fill(Infinity, 0, 3).fill(-Infinity, 3);
      for (let i = this.from; i < this.to; i++) this.encloseBox(OBB_WORDS * this.twigs.roots[i], frame, extents);
    }
    const width = extents[3] - extents[0];
    const height = extents[4] - extents[1];
    extents[6] = width * height + (width + height) * (extents[5] - extents[2]);
  }

  private encloseVertices(vertices: Uint32Array, frame: Float64Array, extents: Float64Array): void {
    const { points, from, to } = this;
    const { 0: uX, 1: uY, 2: uZ, 3: vX, 4: vY, 5: vZ, 6: wX, 7: wY, 8: wZ } = frame;
    // No point is this far from the origin of a tree's space. Starting beyond it lets arithmetic replace branches.
    let lowU = 4;
    let lowV = 4;
    let lowW = 4;
    let highU = -4;
    let highV = -4;
    let highW = -4;
    for (let at = from; at < to; at++) {
      const point = 3 * vertices[at];
      const x = points[point];
      const y = points[point + 1];
      const z = points[point + 2];
      const u = uX * x + uY * y + uZ * z;
      const v = vX * x + vY * y + vZ * z;
      const w = wX * x + wY * y + wZ * z;
      lowU = lesser(lowU, u);
      lowV = lesser(lowV, v);
      lowW = lesser(lowW, w);
      highU = greater(highU, u);
      highV = greater(highV, v);
      highW = greater(highW, w);
    }
    extents[0] = lowU;
    extents[1] = lowV;
    extents[2] = lowW;
    extents[3] = highU;
    extents[4] = highV;
    extents[5] = highW;
  }

  private encloseBox(node: number, frame: Float64Array, extents: Float64Array): void {
    const { boxes } = this.nodes;
    const at = node + AXES;
    const centerX = boxes[node];
    const centerY = boxes[node + 1];
    const centerZ = boxes[node + 2];
    for (let axis = 0; axis < 3; axis++) {
      const x = frame[3 * axis];
      const y = frame[3 * axis + 1];
      const z = frame[3 * axis + 2];
      const middle = x * centerX + y * centerY + z * centerZ;
      const half =
        boxes[node + HALVES] * Math.abs(x * boxes[at] + y * boxes[at + 1] + z * boxes[at + 2]) +
        boxes[node + HALVES + 1] * Math.abs(x * boxes[at + 3] + y * boxes[at + 4] + z * boxes[at + 5]) +
        boxes[node + HALVES + 2] * Math.abs(x * boxes[at + 6] + y * boxes[at + 7] + z * boxes[at + 8]);
      if (middle - half < extents[axis]) extents[axis] = middle - half;
      if (middle + half > extents[3 + axis]) extents[3 + axis] = middle + half;
    }
  }

  private write(node: number): void {
    const { frame, extents } = this;
    const { boxes } = this.nodes;
    const u = 0.5 * (extents[0] + extents[3]);
    const v = 0.5 * (extents[1] + extents[4]);
    const w = 0.5 * (extents[2] + extents[5]);
    const width = extents[3] - extents[0];
    const height = extents[4] - extents[1];
    const depth = extents[5] - extents[2];
    const padding = SINGLE_ERROR * (Math.abs(u) + Math.abs(v) + Math.abs(w) + width + height + depth) + DOUBLE_ERROR;
    const thinnest = depth <= width && depth <= height ? 2 : width < height ? 0 : 1;
    for (let k = 0; k < 3; k++) {
      const axis = (thinnest + 1 + k) % 3;
      boxes[node + k] = u * frame[k] + v * frame[3 + k] + w * frame[6 + k];
      boxes[node + HALVES + k] = 0.5 * (extents[3 + axis] - extents[axis]) + padding;
      for (let i = 0; i < 3; i++) boxes[node + AXES + 3 * k + i] = frame[3 * axis + i];
    }
  }
}
