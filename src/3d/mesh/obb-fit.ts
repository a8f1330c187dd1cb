// Fits OBBs to a topology. A box's axes are the principal axes of its triangles, weighted by area. Two meshes
// meet in a small part of their surfaces, so only the top of the tree is fitted at once, and each twig when it is reached.
import {
  AXES,
  type Fitter,
  HALVES,
  LEAST_HALF,
  leafEnd,
  leafStart,
  MAX_DEPTH,
  Nodes,
  OBB_WORDS,
  SINGLE_ERROR,
  UNFITTED,
} from './bvh.js';
import { greater, lesser } from './branchless.js';
import { alignWithEdge, turnToPrincipal } from './frames.js';

/** A node of more triangles than this is put around the boxes of its twigs, and not around every corner. */
const MANY_TRIANGLES = 400;
/** A twig is a subtree of at most so many triangles. The axes of its root come from about so many of them. */
const TWIG = 96;
const TWIG_SAMPLE = 16;
/** A triangle with this many times the mean area marks a modelled surface, whose edges make better axes. */
const DOMINANT = 6;
/** Two variances within this share of each other leave the axes between them undecided. */
const ISOTROPIC = 0.02;

/** What the arithmetic of `encloseCorners` may lose, in the units of the tree. */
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
  /** The least, then the greatest, coordinate along each axis of the frame last measured; and half that box's area. */
  private readonly extents = new Float64Array(7);

  /** `corners` lists the triangles of each slot, `stride` vertices to a slot. */
  constructor(
    private readonly links: Int32Array,
    private readonly points: Float32Array,
    private readonly corners: Uint32Array,
    private readonly stride: number,
  ) {
    this.nodes = new Nodes(new Float32Array(OBB_WORDS * links.length), OBB_WORDS);
    this.fit(0, 0, true);
  }

  /** A twig's boxes depend on nothing but its triangles, so the order in which walks come changes no result. */
  fitBelow(node: number): number {
    const link = this.links[node / OBB_WORDS];
    for (let i = 0; i < 9; i++) this.frame[i] = +(i % 4 === 0);
    this.fit(link, 0, false);
    this.fit(link + 1, 0, false);
    return (this.nodes.links[node + OBB_WORDS - 1] = OBB_WORDS * link);
  }

  fitAll(): Nodes {
    const { nodes } = this;
    for (let node = 0; node < nodes.links.length; node += OBB_WORDS) {
      if (nodes.links[node + OBB_WORDS - 1] === UNFITTED) this.fitBelow(node);
    }
    return nodes;
  }

  /** Fits a subtree, or only down to its twigs, and leaves its sums in a row. */
  private fit(index: number, row: number, stopsAtTwigs: boolean): void {
    const { sums, links } = this;
    const link = links[index];
    const node = OBB_WORDS * index;
    let first = link;
    let last = link;
    while (first >= 0) first = links[first];
    while (last >= 0) last = links[last + 1];
    const from = this.stride * leafStart(first);
    const to = this.stride * leafEnd(last);
    if (link < 0 || (stopsAtTwigs && to - from <= 3 * TWIG)) {
      this.sumTriangles(from, to, row);
      this.nodes.links[node + OBB_WORDS - 1] = link < 0 ? link : UNFITTED;
    } else {
      this.fit(link, row, stopsAtTwigs);
      this.fit(link + 1, row + ROW, stopsAtTwigs);
      const end = sums[row + ROW + GREATEST] > sums[row + GREATEST] ? ROW : GREATEST;
      for (let i = 0; i < end; i++) sums[row + i] = sums[row + ROW + i] + (i < GREATEST ? sums[row + i] : 0);
      this.nodes.links[node + OBB_WORDS - 1] = OBB_WORDS * link;
    }
    this.chooseFrame(node, from, to, row);
    this.write(node);
  }

  /** Over a triangle, the mean of p pᵀ is a twelfth of the sum of that product for each corner and for their sum. */
  private sumTriangles(from: number, to: number, row: number): void {
    const { points, corners, sums } = this;
    for (let i = 0; i < ROW; i++) sums[row + i] = 0;
    // The step is odd, since grids alternate two kinds of triangle.
    const step = ((to - from) / (3 * TWIG_SAMPLE)) | 1;
    for (let at = from; at < to; at += 3 * step) {
      const ax = points[3 * corners[at]];
      const ay = points[3 * corners[at] + 1];
      const az = points[3 * corners[at] + 2];
      const bx = points[3 * corners[at + 1]];
      const by = points[3 * corners[at + 1] + 1];
      const bz = points[3 * corners[at + 1] + 2];
      const cx = points[3 * corners[at + 2]];
      const cy = points[3 * corners[at + 2] + 1];
      const cz = points[3 * corners[at + 2] + 2];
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
  private chooseFrame(node: number, from: number, to: number, row: number): void {
    const { sums, covariance, frame, rival, extents } = this;
    const scale = 4 / (3 * sums[row + AREA]);
    for (let k = 0; k < 3; k++) {
      covariance[k] = sums[row + k] - scale * sums[row + SUM + k] * sums[row + SUM + k];
      covariance[3 + k] = sums[row + 3 + k] - scale * sums[row + SUM + ((k + 1) % 3)] * sums[row + SUM + ((k + 2) % 3)];
    }
    turnToPrincipal(frame, covariance, rival);
    this.measure(node, from, to, frame);
    const count = (to - from) / 3;
    const isModelled = count > 12 && sums[row + GREATEST] * count > DOMINANT * sums[row + AREA];
    if (count > 2 && !isModelled && !this.isIsotropic(0, 1) && !this.isIsotropic(1, 2) && !this.isIsotropic(2, 0))
      return;
    let least = extents[6];
    for (let edge = 0; edge < 3; edge++) {
      if (!alignWithEdge(rival, this.points, this.corners, sums[row + LARGEST], edge)) continue;
      this.measure(node, from, to, rival);
      if (extents[6] >= least) continue;
      least = extents[6];
      for (let i = 0; i < 9; i++) frame[i] = rival[i];
    }
    this.measure(node, from, to, frame);
  }

  private isIsotropic(first: number, second: number): boolean {
    return Math.abs(this.covariance[first] - this.covariance[second]) <= ISOTROPIC * this.covariance[first];
  }

  private measure(node: number, from: number, to: number, frame: Float64Array): void {
    const { extents } = this;
    if (to - from <= 3 * MANY_TRIANGLES) this.encloseCorners(from, to, frame);
    else {
      extents[0] = extents[1] = extents[2] = Infinity;
      extents[3] = extents[4] = extents[5] = -Infinity;
      this.encloseBoxes(node, frame);
    }
    const width = extents[3] - extents[0];
    const height = extents[4] - extents[1];
    extents[6] = width * height + (width + height) * (extents[5] - extents[2]);
  }

  private encloseCorners(from: number, to: number, frame: Float64Array): void {
    const { points, corners, extents } = this;
    // No point is this far from the origin of a tree's space. Starting beyond it lets arithmetic replace branches.
    let lowU = 4;
    let lowV = 4;
    let lowW = 4;
    let highU = -4;
    let highV = -4;
    let highW = -4;
    for (let at = from; at < to; at++) {
      const x = points[3 * corners[at]];
      const y = points[3 * corners[at] + 1];
      const z = points[3 * corners[at] + 2];
      const u = frame[0] * x + frame[1] * y + frame[2] * z;
      const v = frame[3] * x + frame[4] * y + frame[5] * z;
      const w = frame[6] * x + frame[7] * y + frame[8] * z;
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

  private encloseBoxes(node: number, frame: Float64Array): void {
    const { extents } = this;
    const { boxes, links } = this.nodes;
    const link = links[node + OBB_WORDS - 1];
    if (link > UNFITTED) {
      this.encloseBoxes(link, frame);
      this.encloseBoxes(link + OBB_WORDS, frame);
      return;
    }
    for (let axis = 0; axis < 3; axis++) {
      const x = frame[3 * axis];
      const y = frame[3 * axis + 1];
      const z = frame[3 * axis + 2];
      const middle = x * boxes[node] + y * boxes[node + 1] + z * boxes[node + 2];
      let half = 0;
      for (let k = 0, at = node + AXES; k < 3; k++, at += 3) {
        half += boxes[node + HALVES + k] * Math.abs(x * boxes[at] + y * boxes[at + 1] + z * boxes[at + 2]);
      }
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
