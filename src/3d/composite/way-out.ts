// The shortest way out of a compound for a point, by branch and bound. The space around the point is kept as convex
// regions, nearest first. Each loses what some part covers of it, until none is nearer than the best way so far.
import { MinHeap } from '../../core/heap.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { advance, copy, dot, length, load, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import { MeshInstance } from '../mesh/mesh.js';
import type { Convex } from '../shapes/convex.js';
import type { Frustum } from '../shapes/curve.js';
import type { Composite } from './composite.js';
import type { CompositeContext } from './context.js';
import { HalfSpaces, MOST_PLANES } from './half-spaces.js';
import { Polytope, Wall } from './polytope.js';
import { type Solid, Solids } from './solids.js';

/**
 * On the axis of an ellipsoid, a whole ring of ways is equally short, and no number of planes proves that. So once no way can
 * be shorter than the best by this share, only so many more regions of curved parts are looked at.
 */
const TIE = 1e-4;
const TIED_REGIONS = 100;
const MOST_ROUNDS = 200;

/** A region that may hold a way out. */
interface Cell {
  region: Polytope;
  /** The parts that are known to lie outside it. */
  excluded: readonly Solid[];
  /** Its nearest point, and the part which that is deepest in. */
  nearest: Vector;
  holder: Solid;
}

export class WayOut {
  /** The shortest move so far that ends in the open. */
  private readonly best = new Scratch();
  /** Lengths are right to the first of these, and regions are cut to the second. */
  private readonly precision: number;
  private readonly margin: number;
  private readonly solids: Solids;
  private readonly queue = new MinHeap(1);
  private readonly cells: Cell[] = [];

  /** `start` is in the composite's frame. */
  constructor(
    private readonly composite: Composite,
    private readonly start: Vector,
    tolerance: number,
    private readonly context: CompositeContext,
  ) {
    this.precision = tolerance + (composite.isCurved ? (SUPPORT_TOLERANCE / 10) * composite.outerRadius : 0);
    this.margin = this.precision / 16;
    this.solids = new Solids(composite, start, this.margin, context);
  }

  /** The move. `hint` is a likely unit direction, and no way is shorter than `least`. */
  find(hint: Vector, least: number): Vector {
    const { best, queue, precision } = this;
    best.x = best.y = best.z = 0;
    advance(best, hint, 4 * this.composite.outerRadius);
    this.shorten();
    this.enqueue(Polytope.cube(length(best)), []);
    for (let tied = 0; tied < TIED_REGIONS && queue.pop();) {
      const [distance, index] = queue.entry;
      const bound = Math.max(distance, least);
      if (bound >= length(best) - precision) break;
      const cell = this.cells[index];
      const { holder } = cell;
      if (holder instanceof MeshInstance) this.takeMesh(cell, holder);
      else if (holder.isPolyhedron) this.takePolyhedron(cell, holder);
      else {
        this.takeCurve(cell, holder);
        if (bound >= (1 - TIE) * length(best)) tied++;
      }
    }
    return best;
  }

  /** Queues a region that may hold a shorter way, or takes its nearest point as the best if that is in the open. */
  private enqueue(region: Polytope | null, excluded: readonly Solid[]): void {
    if (region === null) return;
    const { queue, best } = this;
    const nearest = region.nearest();
    if (length(nearest) >= length(best) - this.precision) return;
    const holder = this.solids.holderOf(nearest, excluded);
    if (holder === null) {
      copy(best, nearest);
      return this.shorten();
    }
    queue.entry[0] = length(nearest);
    queue.entry[1] = this.cells.push({ region, excluded, nearest, holder }) - 1;
    queue.push();
  }

  /**
   * Queues what lies beyond a tangent of the cell's holder, and returns the rest. A side that is thinner than the margin
   * is dropped, so that none is left in the cut between two parts.
   */
  private trim(region: Polytope, tangent: Wall, { excluded, holder }: Cell): Polytope | null {
    const isInside = region.reach(tangent, -1) > this.margin;
    if (region.reach(tangent) <= this.margin) return isInside ? region : null;
    this.enqueue(isInside ? region.within(tangent.reversed()) : region, [...excluded, holder]);
    return isInside ? region.within(tangent) : null;
  }

  private split(region: Polytope, wall: Wall, { excluded }: Cell): void {
    this.enqueue(region.within(wall), excluded);
    this.enqueue(region.within(wall.reversed()), excluded);
  }

  /** The corner that is farthest outside a piece, if any is. It leaves each with its height. */
  private farthestOutside({ corners }: Polytope, convex: Convex): Vector | null {
    for (const corner of corners) corner.height = this.solids.heightOver(convex, corner);
    const farthest = corners.reduce((a, b) => (b.height > a.height ? b : a));
    return farthest.height > 2 * this.margin ? farthest : null;
  }

  private takePolyhedron(cell: Cell, convex: Convex): void {
    const { solids } = this;
    // The face toward the middle often leaves the whole region outside.
    let region = this.trim(cell.region, solids.tangent(convex, cell.region.middle()), cell);
    for (let corner; region !== null && (corner = this.farthestOutside(region, convex)) !== null;) {
      region = this.trim(region, solids.tangent(convex, corner), cell);
    }
  }

  private takeMesh(cell: Cell, mesh: MeshInstance): void {
    const { solids } = this;
    const { region, excluded } = cell;
    const cutter = solids.findCutter(mesh, region);
    if (cutter !== null) this.split(region, cutter, cell);
    else if (solids.heightOver(mesh, region.middle()) > this.margin / 8) this.enqueue(region, [...excluded, mesh]);
  }

  /** Narrows a region from outside by a tangent, and from inside by a chord. What is left between them is halved. */
  private takeCurve(cell: Cell, convex: Convex): void {
    const { solids } = this;
    let tangent = solids.tangent(convex, cell.nearest);
    let region: Polytope | null = cell.region;
    if (convex.curve?.frustum) region = this.dropFrustum(cell, convex.curve.frustum);
    else if (convex.isRound) {
      const center = advance(
        copy(new Scratch(), cell.nearest),
        tangent,
        -tangent.heightOf(cell.nearest) - convex.radius,
      );
      region = this.dropBall(region, center, convex.radius);
    } else if (convex.curve?.ballRadius) {
      const [center, radius] = [copy(new Scratch(), tangent), convex.curve.ballRadius(tangent)];
      convex.farthest(center);
      region = this.dropBall(region, advance(subtract(center, center, this.start), tangent, -radius), radius);
    }
    const corner = region && this.farthestOutside(region, convex);
    if (region === null || corner === null) return;
    if (region.reach(tangent) <= this.margin) tangent = solids.tangent(convex, corner);
    region = this.trim(region, tangent, cell);
    region &&= this.dropChord(region, convex);
    if (region !== null) this.split(region, region.halvingWall(), cell);
  }

  /** Of what is nearer than the best way, a ball covers all on its side of the plane in which the two spheres meet. */
  private dropBall(region: Polytope, center: Vector, radius: number): Polytope | null {
    const [apart, reach] = [length(center), length(this.best) - this.precision];
    if (apart + reach <= radius) return null;
    const offset = (apart * apart + (reach - radius) * (reach + radius)) / (2 * apart);
    return normalize(center) ? region.within(new Wall(center, offset)) : region;
  }

  /** Between its ends, a cylinder or a cone covers any ball that touches its side all round. */
  private dropFrustum(cell: Cell, { ends, radii }: Frustum): Polytope | null {
    const [base, axis] = [0, 3].map((at) => subtract(new Scratch(), load(new Scratch(), ends, at), this.start));
    const height = length(subtract(axis, axis, base));
    normalize(axis);
    const bottom = new Wall(axis, dot(axis, base), -1);
    let region = this.trim(cell.region, bottom, cell);
    region &&= this.trim(region, new Wall(axis, dot(axis, base) + height), cell);
    const [along, flare] = [-bottom.heightOf(cell.nearest), (radii[1] - radii[0]) / height];
    const radius = radii[0] + flare * along;
    return (
      region &&
      this.dropBall(region, advance(base, axis, along + radius * flare), radius * Math.sqrt(1 + flare * flare))
    );
  }

  /** A convex piece covers whatever lies below all the points at which the region's edges leave it (Tuy, 1964). */
  private dropChord(region: Polytope, convex: Convex): Polytope | null {
    const { solids } = this;
    if (this.farthestOutside(region, convex) === null) return null;
    const isOutside = ({ height }: { height: number }): boolean => height > 2 * this.margin;
    const uncovered: Vector[] = region.corners.filter(isOutside);
    const normal = new Scratch();
    normal.x = normal.y = normal.z = 0;
    for (const { from, to } of region.edges) {
      if (isOutside(from) === isOutside(to)) continue;
      uncovered.push(isOutside(from) ? solids.entry(convex, from, to) : solids.entry(convex, to, from));
      advance(normal, solids.gauge.normal, 1);
    }
    if (!normalize(normal)) return region;
    const lowest = uncovered.reduce((least, point) => Math.min(least, dot(normal, point)), Infinity);
    return region.within(new Wall(normal, lowest, -1));
  }

  /**
   * Shortens the best move to a local minimum. Each round takes the nearest point beyond the tangents of the parts in the
   * way, as seen from the last end. Along a crease that creeps, so the view runs ahead, ever farther while that pays.
   */
  private shorten(): void {
    const { best, margin } = this;
    const planes = this.context.get(HalfSpaces);
    const [view, stride] = [new Scratch(), new Scratch()];
    for (let round = 0, lead = 0; round < MOST_ROUNDS; round++) {
      copy(view, best);
      if (lead > 0) advance(view, stride, lead);
      const isShorter = this.clearTangents(view, planes) && length(planes.move) < length(best);
      if (isShorter) {
        subtract(stride, planes.move, best);
        copy(best, planes.move);
      }
      if (lead === 0 && !(isShorter && length(stride) > margin)) return;
      lead = isShorter && length(stride) > margin ? 2 : 0;
    }
  }

  /** Whether `planes.move` gets into the open by clearing the parts in its way, each at its tangent toward a point. */
  private clearTangents(view: Vector, planes: HalfSpaces): boolean {
    planes.clear();
    for (let holder; (holder = this.solids.holderOf(planes.move)) !== null;) {
      if (planes.count === MOST_PLANES) return false;
      const tangent = this.solids.tangent(holder, view);
      copy(planes.planes[planes.count].normal, tangent);
      planes.planes[planes.count].offset = tangent.offset + 2 * this.margin;
      if (!planes.add()) return false;
    }
    return true;
  }
}
