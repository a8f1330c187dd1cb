// How two meshes that meet lie: as mates, or as a clash of some depth and kind.
import { type Collider, intersects, type Vector } from '../3d/index.js';
import { fill, load, normalize } from '../3d/math/vector.js';
import type { Mesh } from '../3d/mesh/mesh.js';
import { TrianglePairs } from '../3d/mesh/triangle-pairs.js';
import { type Clash, isBuried, measureClash } from '../3d/queries/clash.js';
import { mapPoints } from '../3d/shapes/affine.js';
import { Cores } from './cores.js';
import { isNearTriangle } from './faceting.js';
import { findMating, type Mating, separatingNormal } from './mates.js';
import type { Part } from './part.js';
import { type Measurement, touching } from './report.js';
import { isSurface } from './solids.js';

/** The facets of one hole are not all equally wide. */
const SAGITTA_ALLOWANCE = 1.25;

const colliderOf = (part: Part): Collider => part.collider as Collider;
const areSolids = (a: Collider, b: Collider): boolean => !isSurface(a) && !isSurface(b);
/** Never null, since the two meet. */
const clashOf = (a: Collider, b: Collider, tolerance: number): Clash => measureClash(a, b, tolerance) as Clash;

export class MeshPairs {
  private readonly cores = new Cores();
  private readonly pairs = new TrianglePairs();

  /** No row if they do not meet, else one. With a tolerance of 0, the exact verdict stands, and no facet is excused. */
  measure(a: Part, b: Part, tolerance: number): Measurement[] {
    const [first, second] = [colliderOf(a), colliderOf(b)];
    const surfacesMeet = this.pairs
      .start(first.geometry as Mesh, first.pose, second.geometry as Mesh, second.pose)
      .next();
    if (!surfacesMeet && !isBuried(first, second)) return [];
    const mate = tolerance > 0 && this.proveMate(a, b, tolerance, surfacesMeet ? findMating(this.pairs) : null);
    return [mate ? touching(mate, tolerance) : this.measureDepth(a, b, tolerance)];
  }

  private measureDepth(a: Part, b: Part, tolerance: number): Measurement {
    const [first, second] = [colliderOf(a), colliderOf(b)];
    const found = clashOf(first, second, tolerance);
    const { normal, point, shared } = found;
    const depth = Math.max(found.depth, shared);
    if (found.relation === 'touching') return touching(found, tolerance);
    const crossings = found.pairs;
    const triangles = crossings.length / 2;
    const clash: Measurement = { relation: 'overlapping', depth, normal, point, distance: 0, tolerance, triangles };
    if (triangles === 0) return { ...clash, note: 'one is wholly inside the other' };
    if (shared > found.depth) return { ...clash, note: 'they coincide' };
    const ofSide = (side: number): Set<number> => new Set(crossings.filter((_, i) => i % 2 === side));
    const faceting = Math.max(this.facetingAt(first, ofSide(0), clash), this.facetingAt(second, ofSide(1), clash));
    const isOfFacets = depth <= tolerance + SAGITTA_ALLOWANCE * faceting && faceting > 0;
    if (isOfFacets || depth <= tolerance + a.faceting + b.faceting) {
      // Two copies of a round part, one turned about its axis, also differ by their facets alone.
      const common = clashOf(first, second, Infinity).shared;
      if (common > 2 * depth) return { ...clash, depth: common, note: 'they coincide' };
    }
    // Where we chose the facets, the cores have allowed for them already.
    const areChosen = tolerance > 0 && depth <= tolerance + SAGITTA_ALLOWANCE * (a.faceting + b.faceting);
    if (isOfFacets && !areChosen) return { ...clash, faceting, note: 'within faceting' };
    return areSolids(first, second) ? clash : { ...clash, note: 'open surface' };
  }

  /** A point and normal of contact, if a plane or the parts' cores show that they are no deeper than the tolerance. */
  private proveMate(
    a: Part,
    b: Part,
    tolerance: number,
    mating: Mating | null,
  ): Pick<Mating, 'point' | 'normal'> | null {
    const [first, second] = [colliderOf(a), colliderOf(b)];

    const normal = mating && separatingNormal(first, second, mating, tolerance);
    if (mating && normal) return { point: mating.point, normal: fill(undefined, normal) };
    if (!areSolids(first, second) || intersects(this.coreOf(a, b, tolerance), this.coreOf(b, a, tolerance)))
      return null;
    const outward = mating && this.normalOf(first, mating.triangleA);
    return mating && outward ? { point: mating.point, normal: outward } : clashOf(first, second, Infinity);
  }

  /** Each part takes a share of the tolerance in proportion to its own rounding. */
  private coreOf(part: Part, other: Part, tolerance: number): Collider {
    const share = part.rounding / (part.rounding + other.rounding) || 0;
    return this.cores.coreOf(colliderOf(part), share * tolerance, part.faceting);
  }

  /** A triangle's outward normal in world space. A mesh's map only turns, mirrors and stretches evenly. */
  private normalOf({ geometry, pose }: Collider, triangle: number): Vector | null {
    const mesh = geometry as Mesh;
    const local = this.cores.surfaceOf(mesh).normals.subarray(3 * triangle, 3 * triangle + 3);
    const normal = load({ x: 0, y: 0, z: 0 }, mapPoints(local, mesh.map), 0);
    return normalize(normal) ? fill(undefined, pose.rotate(normal)) : null;
  }

  /** How deep an overlap the facets of a solid can account for, judged by those of `triangles` that are at it. */
  private facetingAt(collider: Collider, triangles: Set<number>, { point, depth }: Measurement): number {
    if (isSurface(collider)) return 0;
    const mesh = collider.geometry as Mesh;
    const { xx, yy, zz, stretch } = mesh.map;
    const { x, y, z } = collider.pose.toLocal({ ...point } as Vector);
    const local = { x: x / xx, y: y / yy, z: z / zz };
    const [surface, sagittas] = [this.cores.surfaceOf(mesh), this.cores.sagittasOf(mesh)];
    let most = 0;
    for (const triangle of triangles) {
      if (sagittas[triangle] > most && isNearTriangle(surface, triangle, local, depth / stretch))
        most = sagittas[triangle];
    }
    return stretch * most;
  }
}
