// How deeply two meshes cut into each other, and where.
import { IndexList } from '../../core/lists.js';
import { OVERLAPPING } from '../../core/relation.js';
import { Ray } from '../cast/ray.js';
import { closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { ClosestPoints, Penetration, setError, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, load, negate, normalize, Scratch } from '../math/vector.js';
import { facetOf, Overlay } from '../mesh/cells.js';
import { DepthSearch } from '../mesh/depth.js';
import { planeOf, writeMiddle } from '../mesh/facet.js';
import { isRock } from '../mesh/holes.js';
import { BEHIND, IN_FRONT, sideStep } from '../mesh/locator.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import { Soup } from '../mesh/soup.js';
import { straddles } from '../mesh/straddle.js';
import { TrianglePairs } from '../mesh/triangle-pairs.js';
import { chooseRetreat } from '../mesh/retreat.js';
import { Convex } from '../shapes/convex.js';
import { Triangle } from '../shapes/triangle.js';
import type { CompositeContext } from './context.js';
import { Containment } from './inside.js';
import { PushOut } from './push-out.js';
import { isPinched } from './thin-pieces.js';
import { TouchNormal } from './touch-normal.js';

/** So many triangles of each solid, of those that meet the other and of all, are sampled for shared volume. */
const SAMPLES = 8;
/** The search for a push between surfaces takes at most so many steps. A normal agrees with it above this cosine. */
const MOST_STEPS = 200;
const AGREES = 0.1;

export class MeshClash {
  depth = NaN;
  /** A unit vector from `a` to `b`, and the deepest point. */
  readonly normal = new Scratch();
  readonly point = new Scratch();
  /** The triangles that meet, two by two. */
  readonly met = new IndexList();
  private readonly pairs = new TrianglePairs();
  private readonly first = new Triangle();
  private readonly second = new Triangle();
  private readonly found = new Penetration();
  private readonly closest = new ClosestPoints();

  constructor(private readonly context: CompositeContext) {}

  /** Whether two meshes meet. If so, sets the depth, which is refined only above `floor`, its normal and its point. */
  measure(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose, floor: number): boolean {
    const { pairs, met, found, context } = this;
    const hasSolid = a.isSolid || b.isSolid;
    met.length = this.depth = 0;
    for (pairs.start(a, poseA, b, poseB); pairs.next();) {
      met.push(pairs.triangleA);
      met.push(pairs.triangleB);
      if (!hasSolid && pairs.verdict === OVERLAPPING) this.measureCrossing();
    }
    if (met.length === 0) {
      const containment = context.get(Containment);
      if (!containment.find(a, poseA, b, poseB, false)) return false;
      // These stand only if what is inside is so by no more than rounding.
      load(this.point, containment.point, 0);
      Object.assign(this.normal, { x: 1, y: 0, z: 0 });
    }
    setTolerance(a, poseA, b, poseB, found);
    if (hasSolid) this.measureSolids(new DepthSearch(Math.max(floor, found.tolerance / 2), context.mesh));
    else if (this.crossUnmeasured(a, poseA, b, poseB, floor)) {
      this.takePoint(met.items[0], met.items[1]);
      this.partBounds(a, poseA, b, poseB);
      if (this.pushApart(a, poseA, b, poseB) && found.depth < this.depth) {
        this.depth = found.depth;
        copy(this.normal, found);
      }
    } else if (this.depth > floor && this.pushApart(a, poseA, b, poseB) && dot(found, this.normal) < AGREES) {
      // Surfaces have no inside to tell which way they should go. A push that does free them overrules a contrary normal.
      copy(this.normal, found);
    }
    if (this.depth > 0 || met.length === 0) return true;
    this.takePoint(met.items[0], met.items[1]);
    context.get(TouchNormal).choose(a, poseA, b, poseB, met, this.normal);
    return true;
  }

  /**
   * How deep a point can be found inside both of the solids last measured. It shows up a duplicate, of which no surface
   * point is inside the other. If it beats `floor`, `point` moves there.
   */
  measureShared(floor: number): number {
    const { pairs, met } = this;
    const { locator, nearest, gap } = this.context.mesh;
    let deepest = 0;
    if (!pairs.a.mesh.isSolid || !pairs.b.mesh.isSolid) return deepest;
    const point = new Float64Array(3);
    for (const [side, own, other] of [[0, pairs.a, pairs.b] as const, [1, pairs.b, pairs.a] as const]) {
      for (let i = 0; i < (met.length > 0 ? 2 : 1) * SAMPLES; i++) {
        const share = ((i % SAMPLES) + 0.5) / SAMPLES;
        const triangle =
          i < SAMPLES ? Math.floor(share * own.mesh.count) : met.items[((share * met.length) & ~1) + side];
        if (!this.writeHalfwayThrough(own, triangle, point)) continue;
        if (locator.locate(other, point, 0) !== OVERLAPPING || locator.locate(own, point, 0) !== OVERLAPPING) continue;
        gap.squared = Infinity;
        nearest.findExposed(own, point, 0, gap);
        nearest.findExposed(other, point, 0, gap);
        if (Math.sqrt(gap.squared) > Math.max(deepest, floor)) load(this.point, point, 0);
        deepest = Math.max(deepest, Math.sqrt(gap.squared));
      }
    }
    return deepest;
  }

  /** Whether two surfaces pass through each other although no two triangles cross by more than rounding, or `floor`. */
  private crossUnmeasured(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose, floor: number): boolean {
    const { pairs, found, context } = this;
    const least = Math.max(floor, found.tolerance);
    setError(a, poseA, b, poseB, found);
    if (this.depth <= found.error && this.met.length > 2 && isPinched(a, poseA, b, poseB, context)) return true;
    if (this.depth === 0 || this.depth > least) return false;
    if (this.pushApart(a, poseA, b, poseB) && found.depth <= least) return false;
    return straddles(pairs.a, pairs.b, least, context.mesh) || straddles(pairs.b, pairs.a, least, context.mesh);
  }

  /** Takes the push that parts the boxes around two meshes. It frees them even where the search slides along flush faces. */
  private partBounds(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose): void {
    const { found } = this;
    signedDistance(Convex.boxAround(a), poseA, Convex.boxAround(b), poseB, this.context.convex, found);
    this.depth = Math.max(found.depth, 0);
    copy(this.normal, found);
  }

  /** Whether a short search finds a push that frees two surfaces. It is left in `found`. */
  private pushApart(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose): boolean {
    const pushOut = this.context.get(PushOut);
    pushOut.steps = MOST_STEPS;
    return pushOut.run(a, poseA, b, poseB, this.found);
  }

  /** Takes a point that two triangles have in common. */
  private takePoint(triangleA: number, triangleB: number): void {
    const { a, b } = this.pairs;
    const [first, second] = [a.mesh.piece(triangleA, this.first), b.mesh.piece(triangleB, this.second)];
    closestPoints(first, a.pose, second, b.pose, true, this.context.convex, this.closest);
    copy(this.point, this.closest.onA);
  }

  /** Between mere surfaces, the depth is the longest push that any two crossing triangles need. */
  private measureCrossing(): void {
    const { found, first, second } = this;
    const { a, b, triangleA, triangleB } = this.pairs;
    signedDistance(
      a.mesh.piece(triangleA, first),
      a.pose,
      b.mesh.piece(triangleB, second),
      b.pose,
      this.context.convex,
      found,
    );
    if (found.depth <= this.depth) return;
    this.depth = found.depth;
    copy(this.normal, found);
    this.takePoint(triangleA, triangleB);
  }

  private measureSolids(search: DepthSearch): void {
    const { pairs, met, normal } = this;
    for (const [side, surface, solid] of [[0, pairs.a, pairs.b] as const, [1, pairs.b, pairs.a] as const]) {
      if (!solid.mesh.isSolid || !search.search(new Overlay(surface, solid, met, side, this.context.mesh.locator)))
        continue;
      const { point } = search;
      const own = this.asBody(surface);
      const way = point.map((value, k) => search.exit[k] - value);
      normalize(load(normal, own ? chooseRetreat(own, solid, point, search.exit, this.context.mesh) : way, 0));
      if (side === 0) negate(normal, normal);
      load(this.point, point, 0);
      this.depth = search.depth;
    }
  }

  /** A mesh as a solid, if it is one or is a closed surface that faces out, and so has a side on which it lies. */
  private asBody(instance: MeshInstance): MeshInstance | null {
    const { source, isSolid, map } = instance.mesh;
    if (isSolid) return instance;
    return source instanceof Soup && isRock(source)
      ? new MeshInstance().set(new Mesh(source, true, map), instance.pose)
      : null;
  }

  /** Writes the point midway from a solid's triangle to the surface that lies opposite. */
  private writeHalfwayThrough(solid: MeshInstance, triangle: number, point: Float64Array): boolean {
    const { locator, rays } = this.context.mesh;
    const facet = facetOf(solid, triangle);
    const [plane, sides, ray] = [planeOf(facet), locator.innerSides(solid.mesh, triangle), new Ray()];
    if (plane === null || (sides !== BEHIND && sides !== IN_FRONT)) return false;
    const inward = Float64Array.from(plane, (value) => (sides === BEHIND ? -value : value));
    const advance = (length: number): void => point.set(point.map((value, k) => value + length * inward[k]));
    writeMiddle(facet, point, 0);
    advance(sideStep(solid));
    load(ray.origin, point, 0);
    load(ray.direction, inward, 0);
    ray.distance = Infinity;
    if (rays.cast(solid, ray) < 0) return false;
    advance(ray.distance / 2);
    return true;
  }
}
