// How deeply two meshes cut into each other, and where.
import { IndexList } from '../../core/lists.js';
import { OVERLAPPING } from '../../core/relation.js';
import { signedDistance } from '../convex/pair.js';
import { setTolerance } from '../convex/penetration.js';
import { closestPoints } from '../convex/closest-points.js';
import { inside, isInside, locateIn } from '../composite/inside.js';
import { chooseTouchNormal } from '../composite/touch.js';
import type { Pose } from '../math/pose.js';
import { Triangle } from '../shapes/triangle.js';
import { copy, load, normalize, Scratch } from '../math/vector.js';
import { facetOf, Overlay } from './cells.js';
import { DepthSearch } from './depth.js';
import { planeOf, writeMiddle } from './facet.js';
import { LeafPairs } from './leaf-pairs.js';
import { BEHIND, findNearestTriangle, IN_FRONT, innerSides, sideStep } from './locate.js';
import type { Mesh, MeshSite } from './mesh.js';
import { castAtTriangles } from './ray.js';
import { gap } from './triangle-distance.js';
import { context, push, witnessA, witnesses } from '../composite/scratch.js';

/** So many triangles of each solid, of those that meet the other and of all, are sounded for shared volume. */
const SOUNDINGS = 8;

class Clash {
  depth = NaN;
  /** A unit vector from `a` to `b`, and the deepest point. */
  readonly normal = new Scratch();
  readonly point = new Scratch();
  private readonly pairs = new LeafPairs();
  private readonly met = new IndexList();
  private readonly first = new Triangle();
  private readonly second = new Triangle();

  /** Whether two meshes meet. If so, sets the depth, which is refined only above `floor`, its normal and its point. */
  measure(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose, floor: number): boolean {
    const { pairs, met } = this;
    const hasSolid = a.isSolid || b.isSolid;
    met.length = this.depth = 0;
    for (pairs.start(a, poseA, b, poseB); pairs.next();) {
      met.push(pairs.triangleA);
      met.push(pairs.triangleB);
      if (!hasSolid && pairs.verdict === OVERLAPPING) this.poke();
    }
    if (met.length === 0 && !isInside(a, poseA, b, poseB, false)) return false;
    if (met.length === 0) {
      // It stands only if what is inside is so by no more than rounding.
      load(this.point, inside.point, 0);
      Object.assign(this.normal, { x: 1, y: 0, z: 0 });
    }
    setTolerance(a, poseA, b, poseB, push);
    if (hasSolid) this.sink(new DepthSearch(Math.max(floor, push.tolerance / 2)));
    if (this.depth > 0 || met.length === 0) return true;
    closestPoints(
      a.piece(met.items[0], this.first),
      poseA,
      b.piece(met.items[1], this.second),
      poseB,
      true,
      context,
      witnesses,
    );
    copy(this.point, witnessA);
    chooseTouchNormal(a, poseA, b, poseB, met);
    copy(this.normal, push);
    return true;
  }

  /**
   * How deep a point can be found inside both of the solids last measured. It shows up a duplicate, of which no surface
   * point is inside the other. If it beats `floor`, `point` moves there.
   */
  measureShared(floor: number): number {
    const { pairs, met } = this;
    let deepest = 0;
    if (!pairs.a.mesh.isSolid || !pairs.b.mesh.isSolid) return deepest;
    const point = new Float64Array(3);
    for (const [side, own, other] of [[0, pairs.a, pairs.b] as const, [1, pairs.b, pairs.a] as const]) {
      for (let i = 0; i < (met.length > 0 ? 2 : 1) * SOUNDINGS; i++) {
        const share = ((i % SOUNDINGS) + 0.5) / SOUNDINGS;
        const triangle =
          i < SOUNDINGS ? Math.floor(share * own.mesh.count) : met.items[((share * met.length) & ~1) + side];
        if (!writeHalfwayThrough(own, triangle, point)) continue;
        if (locateIn(other, point, 0) !== OVERLAPPING || locateIn(own, point, 0) !== OVERLAPPING) continue;
        gap.squared = Infinity;
        findNearestTriangle(own, point, 0);
        findNearestTriangle(other, point, 0);
        if (Math.sqrt(gap.squared) > Math.max(deepest, floor)) load(this.point, point, 0);
        deepest = Math.max(deepest, Math.sqrt(gap.squared));
      }
    }
    return deepest;
  }

  /** Between mere surfaces, the depth is the longest push that any two crossing triangles need. */
  private poke(): void {
    const { a, b, triangleA, triangleB } = this.pairs;
    const [first, second] = [a.mesh.piece(triangleA, this.first), b.mesh.piece(triangleB, this.second)];
    signedDistance(first, a.pose, second, b.pose, context, push);
    if (push.depth <= this.depth) return;
    this.depth = push.depth;
    copy(this.normal, push);
    closestPoints(first, a.pose, second, b.pose, true, context, witnesses);
    copy(this.point, witnessA);
  }

  private sink(search: DepthSearch): void {
    const { pairs, met, normal } = this;
    for (const [side, surface, solid] of [[0, pairs.a, pairs.b] as const, [1, pairs.b, pairs.a] as const]) {
      if (!solid.mesh.isSolid || !search.search(new Overlay(surface, solid, met, side))) continue;
      const { point, exit } = search;
      load(
        normal,
        point.map((value, k) => (side === 0 ? value - exit[k] : exit[k] - value)),
        0,
      );
      normalize(normal);
      load(this.point, point, 0);
      this.depth = search.depth;
    }
  }
}

/** Writes the point midway from a solid's triangle to the surface that lies opposite. */
function writeHalfwayThrough(site: MeshSite, triangle: number, point: Float64Array): boolean {
  const facet = facetOf(site, triangle);
  const [plane, sides] = [planeOf(facet), innerSides(site.mesh, triangle)];
  if (plane === null || (sides !== BEHIND && sides !== IN_FRONT)) return false;
  const inward = Float64Array.from(plane, (value) => (sides === BEHIND ? -value : value));
  const advance = (length: number): void => point.set(point.map((value, k) => value + length * inward[k]));
  writeMiddle(facet, point, 0);
  advance(sideStep(site));
  const [origin, direction] = [load(new Scratch(), point, 0), load(new Scratch(), inward, 0)];
  const ray = { origin, direction, distance: Infinity, normal: new Scratch() };
  if (castAtTriangles(site, ray) < 0) return false;
  advance(ray.distance / 2);
  return true;
}

export const clash = /* @__PURE__ */ new Clash();
