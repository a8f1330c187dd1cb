// The point of a surface that lies deepest in a solid, by branch and bound. The distance to any one triangle of the
// solid is convex, so over a flat cell it is greatest at a corner; and it bounds the distance to the whole solid.
import { OVERLAPPING } from '../../core/relation.js';
import { MinHeap } from '../../core/heap.js';
import { facetOf, type Overlay, someCell } from './cells.js';
import { clip, type Facet, halvingPlane, heightOf, isCutBy, type Plane, wallOf, writeMiddle } from './facet.js';
import type { MeshContext } from './context.js';
import type { MeshInstance } from './mesh.js';
import { approachTriangle, Gap } from './triangle-distance.js';

/** A cell is left once it cannot beat the best depth by this factor. The promise is 1%. */
const GAIN = 1.005;
/** The number of triangles that are tried first, all over the surface, so that the rest meet a good bound. */
const SEEDS = 64;
/** From this many cuts on, every other one halves the cell, which bounds how slowly cells can shrink. */
const BISECTOR_CUTS = 16;

/** Where the point is in `corners`. */
const POINT = 9;

export class DepthSearch {
  depth = 0;
  /** The deepest point so far, and the nearest point of the solid's surface. */
  readonly point = new Float64Array(3);
  readonly exit = new Float64Array(3);
  private solid!: MeshInstance;
  private margin = NaN;
  /** Cells that may hold a deeper point: minus their bound, their place in `cells`, and their cuts. */
  private readonly queue = new MinHeap(2);
  /** Each with a triangle of the solid's boundary that is near it. */
  private cells: [cell: Facet, near: Facet][] = [];
  /** The triangle in `corners`, which is the last one found nearest; and the corner that `bound` found farthest. */
  private near: Facet = [];
  private farthest = 0;

  /** A triangle of the solid, then a point. */
  private readonly corners = new Float64Array(12);
  private readonly gap = new Gap();

  /** Depths below `floor` are not worth refining. */
  constructor(
    private readonly floor: number,
    private readonly context: MeshContext,
  ) {}

  private get goal(): number {
    return Math.max(GAIN * this.depth, this.floor);
  }

  /** Whether a deeper point was found on this surface than on any searched before. */
  search(overlay: Overlay): boolean {
    const { surface, solid, margin, triangles } = overlay;
    const before = this.depth;
    this.solid = solid;
    this.margin = margin;
    if (triangles.length === 0) return false;
    surface.writeTriangle(triangles[0], this.corners, 3);
    this.gap.squared = Infinity;
    if (!this.loadNearer()) return false;
    const visit = (triangle: number): void => {
      const partners = overlay.partners.get(triangle);
      if (partners === undefined) {
        if (overlay.isInside(triangle)) this.enqueue(facetOf(surface, triangle), 0, true);
        return;
      }
      const facet = facetOf(surface, triangle);
      if (this.bound(facet) <= this.goal) return;
      if (this.context.exposure.partsOf(solid.mesh.soup, partners[0]) === null) this.load(facetOf(solid, partners[0]));
      if (this.bound(facet) > this.goal)
        someCell(facet, solid, partners, margin, (cell) => this.enqueue(cell, 0, false));
    };
    const stride = Math.ceil(triangles.length / SEEDS);
    for (let slot = 0; slot < triangles.length; slot += stride) visit(triangles[slot]);
    this.refine();
    for (const isMet of [false, true]) {
      for (let slot = 0; slot < triangles.length; slot++) {
        if (slot % stride !== 0 && overlay.partners.has(triangles[slot]) === isMet) visit(triangles[slot]);
      }
      this.refine();
    }
    return this.depth > before;
  }

  private load(triangle: Facet): void {
    this.near = triangle;
    for (let i = 0; i < 9; i++) this.corners[i] = triangle[i];
  }

  /** Loads the triangle that is nearest to the point in `corners`, if one is nearer than `gap`. */
  private loadNearer(): boolean {
    const { nearest } = this.context;
    if (nearest.findExposed(this.solid, this.corners, POINT, this.gap) < 0) return false;
    this.load(Array.from(nearest.exposed));
    return true;
  }

  /** The distance from the point in `corners` to the loaded triangle, whose nearest point it leaves in `gap.second`. */
  private measure(): number {
    const { corners, gap } = this;
    gap.squared = Infinity;
    approachTriangle(corners, POINT, 0, gap, gap.second);
    return Math.sqrt(gap.squared);
  }

  /** The farthest that a cell gets from the loaded triangle. */
  private bound(cell: Facet): number {
    const { corners } = this;
    let greatest = -1;
    for (let at = 0; at < cell.length; at += 3) {
      for (let k = 0; k < 3; k++) corners[POINT + k] = cell[at + k];
      const distance = this.measure();
      if (distance <= greatest) continue;
      greatest = distance;
      this.farthest = at;
    }
    return greatest;
  }

  /** Loads the triangle nearest to the point in `corners`, and keeps the point if it is the deepest. NaN if outside. */
  private sample(): number {
    const { corners, gap } = this;
    this.measure();
    this.loadNearer();
    const depth = Math.sqrt(gap.squared);
    if (depth <= this.depth || depth <= this.margin) return depth;
    if (this.context.locator.locate(this.solid, corners, POINT) !== OVERLAPPING) return NaN;
    this.depth = depth;
    this.point.set(corners.subarray(POINT));
    this.exit.set(gap.second);
    return depth;
  }

  /** Samples a cell's middle, and queues it if it may hold a deeper point. Always false, to go on to the next cell. */
  private enqueue(cell: Facet, cuts: number, isInside: boolean): boolean {
    const { corners } = this;
    if (cell.length === 0 || this.bound(cell) <= this.goal) return false;
    writeMiddle(cell, corners, POINT);
    if (!isInside && this.context.locator.locate(this.solid, corners, POINT) !== OVERLAPPING) return false;
    // Nothing crosses a cell, so if its middle is on the solid's surface then all of it is.
    const depth = this.sample();
    const bound = depth > this.margin ? this.bound(cell) : 0;
    if (bound <= this.goal) return false;
    const { entry } = this.queue;
    entry[0] = -bound;
    entry[1] = this.cells.push([cell, this.near]) - 1;
    entry[2] = cuts;
    this.queue.push();
    return false;
  }

  private refine(): void {
    const { queue, corners } = this;
    while (queue.pop() && -queue.entry[0] > this.goal) {
      const [, index, cuts] = queue.entry;
      const [cell, near] = this.cells[index];
      this.load(near);
      const bound = this.bound(cell);
      const corner = this.farthest;
      for (let k = 0; k < 3; k++) corners[POINT + k] = cell[corner + k];
      this.sample();
      if (bound <= this.goal || this.bound(cell) <= this.goal) continue;
      const rival = this.near;
      const bisector = cuts < BISECTOR_CUTS || cuts % 2 === 1 ? this.chooseCut(cell, corner, near, rival) : null;
      const plane = bisector ?? halvingPlane(cell);
      if (!isCutBy(cell, plane, this.margin)) continue;
      for (const side of [1, -1]) {
        this.load(side > 0 ? rival : near);
        this.enqueue(clip(cell, plane, side, 0), cuts + 1, true);
      }
    }
    queue.clear();
    this.cells = [];
  }

  /**
   * A plane that parts a cell's middle, which is nearest to one triangle, from its corner, which is nearest to a rival.
   * It follows where the nearest triangle changes, so that flat faces are settled in a few cuts, whatever their size.
   */
  private chooseCut(cell: Facet, corner: number, near: Facet, rival: Facet): Plane | null {
    const { corners } = this;
    this.load(near);
    let [best, farthest]: [Plane | null, number] = [null, this.margin];
    for (let edge = 0; edge < 3; edge++) {
      const wall = wallOf(corners, edge);
      if (wall === null || heightOf(wall, cell, corner) <= farthest || !isCutBy(cell, wall, this.margin)) continue;
      [best, farthest] = [wall, heightOf(wall, cell, corner)];
    }
    if (best !== null) return best;

    // Otherwise a ridge lies between them: where the two distances, each taken as linear, are equal.
    for (let k = 0; k < 3; k++) corners[POINT + k] = cell[corner + k];
    const first = this.slope();
    this.load(rival);
    writeMiddle(cell, corners, POINT);
    const second = this.slope();
    const [x, y, z] = [0, 1, 2].map((k) => first[k] - second[k]);
    const length = Math.sqrt(x * x + y * y + z * z);
    const step = (heightOf(second, corners, POINT) - heightOf(first, corners, POINT)) / (length * length);
    const [middleX, middleY, middleZ] = corners.subarray(POINT);
    const ridge: Plane = [
      x / length,
      y / length,
      z / length,
      middleX + step * x,
      middleY + step * y,
      middleZ + step * z,
    ];
    return isCutBy(cell, ridge, this.margin) ? ridge : null;
  }

  /** The plane whose heights match the distance from the loaded triangle, near the point in `corners`. */
  private slope(): Plane {
    const { corners, gap } = this;
    const distance = this.measure();
    const [x, y, z] = gap.second;
    return [
      (corners[POINT] - x) / distance,
      (corners[POINT + 1] - y) / distance,
      (corners[POINT + 2] - z) / distance,
      x,
      y,
      z,
    ];
  }
}
