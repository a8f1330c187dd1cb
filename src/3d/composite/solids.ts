// The parts of a compound that have volume, as seen from a point within it. Places are offsets from that point.
import { OVERLAPPING } from '../../core/relation.js';
import { Pose } from '../math/pose.js';
import { advance, copy, dot, length, load, normalize, Scratch, store, subtract, type Vector } from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { leafEnd, leafStart } from '../mesh/bvh.js';
import { BvhInstance } from '../mesh/bvh-instance.js';
import { facetOf } from '../mesh/cells.js';
import { clip, type Facet, planeOf } from '../mesh/facet.js';
import { MeshInstance } from '../mesh/mesh.js';
import type { Convex } from '../shapes/convex.js';
import type { Composite } from './composite.js';
import type { CompositeContext } from './context.js';
import { Gauge } from './gauge.js';
import { type Polytope, Wall } from './polytope.js';

export type Solid = Convex | MeshInstance;

export class Solids {
  readonly gauge: Gauge;
  private readonly meshes: MeshInstance[];
  private readonly convexes = new BvhInstance();
  private readonly walk = new AabbWalk();
  private readonly place = new Scratch();
  private readonly point = new Float64Array(3);

  /** A place that is within `margin` of a part is in it. */
  constructor(
    private readonly composite: Composite,
    private readonly start: Vector,
    private readonly margin: number,
    private readonly context: CompositeContext,
  ) {
    const rest = new Pose();
    this.gauge = new Gauge(context.convex);
    this.meshes = composite.meshes.filter(({ isSolid }) => isSolid).map((mesh) => new MeshInstance().set(mesh, rest));
    this.convexes.place(composite.groups[0], rest);
  }

  /** The part that a place is deepest in, leaving some out. */
  holderOf(offset: Vector, excluded: readonly Solid[] = []): Solid | null {
    const { walk, convexes, composite } = this;
    let [holder, least]: [Solid | null, number] = [null, this.margin];
    const consider = (solid: Solid): void => {
      const height = excluded.includes(solid) ? Infinity : this.heightOver(solid, offset);
      if (height > least) return;
      holder = solid;
      least = height;
    };
    walk.limit = this.margin;
    for (walk.aimPoint(convexes, this.placeOf(offset)).startNear(); walk.next();) {
      const convex = composite.convexes[convexes.bvh.itemAt(leafStart(walk.leaf))];
      if (!convex.isThin) consider(convex);
    }
    this.meshes.forEach(consider);
    return holder;
  }

  /** As `Gauge.heightOver`. A mesh lies behind the plane only near the place. */
  heightOver(solid: Solid, offset: Vector): number {
    const place = this.placeOf(offset);
    if (!(solid instanceof MeshInstance)) return this.gauge.heightOver(solid, place);
    const { locator, nearest, gap } = this.context.mesh;
    const { normal } = this.gauge;
    store(this.point, 0, place);
    const isInside = locator.locate(solid, this.point, 0) === OVERLAPPING;
    gap.squared = Infinity;
    nearest.findExposed(solid, this.point, 0, gap);
    load(normal, gap.second, 0);
    if (!normalize(isInside ? subtract(normal, normal, place) : subtract(normal, place, normal))) normal.x = 1;
    return (isInside ? -1 : 1) * Math.sqrt(gap.squared);
  }

  /** The wall that bounds a part near a place. */
  tangent(solid: Solid, offset: Vector): Wall {
    const height = this.heightOver(solid, offset);
    return new Wall(this.gauge.normal, dot(this.gauge.normal, offset) - height);
  }

  /** Where the line from a place outside a piece to one inside enters it. The gauge's normal is then the piece's there. */
  entry(convex: Convex, from: Vector, to: Vector): Vector {
    const way = subtract(new Scratch(), to, from);
    const share = this.gauge.entry(convex, this.placeOf(from), way, this.margin);
    return advance(copy(new Scratch(), from), way, Math.min(share, 1));
  }

  /**
   * A wall by which to split a region that a mesh's surface passes through, or null if it does not. That is the plane of a
   * triangle once the region is as small as one: before then, so many planes would shave it that halving is quicker.
   */
  findCutter(mesh: MeshInstance, region: Polytope): Wall | null {
    const { walk, margin, place } = this;
    const [start, middle] = [[this.start.x, this.start.y, this.start.z], region.middle()];
    const radius = region.corners.reduce((most, corner) => Math.max(most, length(subtract(place, corner, middle))), 0);
    walk.limit = radius;
    for (walk.aimPoint(mesh, this.placeOf(middle)).startNear(); walk.next();) {
      for (let slot = leafStart(walk.leaf); slot < leafEnd(walk.leaf); slot++) {
        const facet = facetOf(mesh, mesh.bvh.itemAt(slot)).map((value, i) => value - start[i % 3]);
        const plane = region.walls.reduce(clipByWall, facet).length > 0 ? planeOf(facet) : null;
        if (plane === null) continue;
        const [x, y, z] = plane;
        const wall = new Wall({ x, y, z }, x * facet[0] + y * facet[1] + z * facet[2]);
        if (region.reach(wall) <= margin || region.reach(wall, -1) <= margin) continue;
        const size = facet.reduce((most, value, i) => Math.max(most, Math.abs(value - facet[i % 3])), 0);
        return radius > size ? region.halvingWall() : wall;
      }
    }
    return null;
  }

  private placeOf(offset: Vector): Vector {
    return advance(copy(this.place, this.start), offset, 1);
  }
}

function clipByWall(facet: Facet, { x, y, z, offset }: Wall): Facet {
  return clip(facet, [x, y, z, offset * x, offset * y, offset * z], -1, 0);
}
