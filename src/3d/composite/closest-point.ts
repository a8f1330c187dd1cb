// The point of a composite's boundary that is nearest to a given point. Cuts between pieces are no boundary.
import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import { signedDistance } from '../convex/pair.js';
import { Penetration, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import {
  advance,
  copy,
  dot,
  length,
  load,
  negate,
  normalize,
  Scratch,
  store,
  subtract,
  type Vector,
} from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { leafStart } from '../mesh/bvh.js';
import { BEHIND, IN_FRONT } from '../mesh/locator.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { unitNormal } from '../shapes/normal.js';
import type { Composite } from './composite.js';
import type { Compound } from './compound-geometry.js';
import type { CompositeContext } from './context.js';
import { type Union, unionOf } from './union.js';
import { compositeVerdict } from './verdict.js';
import { WayOut } from './way-out.js';

/** Within this many rounding errors of a triangle, the way to it is noise, and its normal serves. */
const ON_FACE = 1e4;
/** A point is free once it is this many tolerances outside. */
const CLEAR = 8;
/** The faces of a union that are buried are slow to find, so one is used only if it is small or most faces cancel. */
const FEW_FACES = 12;
const FACES_PER_PART = 3;

/** A point on a boundary, and how it lies to the point that was asked about. */
class BoundaryPoint {
  /** Negative inside. */
  distance = NaN;
  readonly point = new Scratch();
  /** The outward unit normal. */
  readonly normal = new Scratch();
  piece = 0;
}

class BoundarySearch {
  readonly nearest = new BoundaryPoint();
  private composite!: Composite;
  private pose!: Pose;
  private tolerance = NaN;
  private readonly walk = new AabbWalk();
  private readonly instance = new MeshInstance();
  private readonly found = new Penetration();
  private readonly spot = new Pose();
  private readonly points = new Float64Array(12);
  private readonly vector = new Scratch();
  private readonly probe = new BoundaryPoint();

  constructor(private readonly context: CompositeContext) {}

  find(composite: Composite, pose: Pose, point: Vector, out: BoundaryPoint): boolean {
    const { found, spot, probe } = this;
    this.composite = composite;
    this.pose = pose;
    if (composite instanceof Mesh) return this.findOnMesh(composite, point, 0, out);
    copy(spot, point);
    setTolerance(composite, pose, DOT, spot, found);
    this.tolerance = found.tolerance;
    const { distance } = out;
    out.distance = Math.max(distance, found.tolerance);
    if (!this.findOnPieces(point, out)) return false;
    // No way out is shorter than that of the deepest piece, so if that one ends in the open it is the answer.
    if (out.distance > this.tolerance || this.isOpen(out)) return out.distance <= distance;
    const union = this.unionOf(composite as Compound);
    probe.distance = Infinity;
    if (union !== null && this.findOnMesh(union.mesh, point, 0, probe) && probe.distance <= this.tolerance) {
      out.distance = probe.distance;
      out.piece = union.pieces[probe.piece];
      copy(out.point, probe.point);
      copy(out.normal, probe.normal);
      if (!(composite.isRound || composite.isCurved) || this.isOpen(out)) return true;
    }
    this.searchAround(point, out);
    return true;
  }

  private unionOf(compound: Compound): Union | null {
    const mostFaces = FEW_FACES + FACES_PER_PART * compound.convexes.length;
    if (compound.union === undefined) compound.union = unionOf(compound, this.context.mesh.locator, mostFaces);
    return compound.union;
  }

  /** Lowers `out` to the least signed distance to any one piece or solid mesh, if there is one that is no greater. */
  private findOnPieces(point: Vector, out: BoundaryPoint): boolean {
    const { walk, instance, found, spot, pose } = this;
    const { convexes, meshes, groups } = this.composite;
    let isFound = false;
    if (convexes.length > 0) {
      const { bvh } = instance.place(groups[0], pose);
      copy(spot, point);
      walk.limit = Math.max(out.distance, 0);
      for (walk.aimPoint(instance, point).startNear(); walk.next(); walk.limit = Math.max(out.distance, 0)) {
        const piece = bvh.itemAt(leafStart(walk.leaf));
        signedDistance(convexes[piece], pose, DOT, spot, this.context.convex, found);
        if (!(-found.depth <= out.distance)) continue;
        isFound = true;
        out.distance = -found.depth;
        out.piece = piece;
        advance(copy(out.point, point), copy(out.normal, found), found.depth);
      }
    }
    for (let i = 0, start = convexes.length; i < meshes.length; start += meshes[i++].count) {
      if (this.findOnMesh(meshes[i], point, start, out)) isFound = true;
    }
    return isFound;
  }

  /** The same for one mesh, whose pieces are numbered from `start`. */
  private findOnMesh(mesh: Mesh, point: Vector, start: number, out: BoundaryPoint): boolean {
    const { points, vector } = this;
    const { locator, nearest, gap } = this.context.mesh;
    const instance = this.instance.set(mesh, this.pose);
    store(points, 9, point);
    const place = mesh.isSolid ? locator.locate(instance, points, 9) : SEPARATE;
    if (place === SEPARATE && out.distance < 0) return false;
    const reach = place === SEPARATE ? out.distance + instance.error : Infinity;
    gap.squared = reach * reach;
    let triangle = place === SEPARATE ? -1 : nearest.findExposed(instance, points, 9, gap);
    if (triangle < 0) triangle = nearest.find(instance, points, 9, gap);
    const size = Math.sqrt(gap.squared);
    // A point on a triangle is on the boundary, unless that triangle is buried.
    const distance = place === SEPARATE ? size : place === OVERLAPPING || size > instance.error ? -size : 0;
    if (triangle < 0 || !(distance <= out.distance)) return false;
    out.distance = distance;
    out.piece = start + triangle;
    subtract(out.normal, point, load(out.point, gap.second, 0));
    if (distance < 0) negate(out.normal, out.normal);
    const hasWay = normalize(out.normal);
    if (size > ON_FACE * instance.error) return true;
    instance.writeTriangle(triangle, points, 0);
    if (unitNormal(vector, points, 0, 3, 0, 6) && !(size > instance.error && Math.abs(dot(vector, out.normal)) < 0.5)) {
      const sides = mesh.isSolid ? locator.innerSides(mesh, triangle) : 0;
      if (sides === IN_FRONT || (sides !== BEHIND && dot(vector, out.normal) < 0)) negate(out.normal, vector);
      else copy(out.normal, vector);
    } else if (!hasWay) out.normal.y = 1;
    return true;
  }

  /** Whether there is no piece just beyond a point of one. */
  private isOpen({ point, normal }: BoundaryPoint): boolean {
    this.probe.distance = this.tolerance;
    return !this.findOnPieces(advance(copy(this.vector, point), normal, CLEAR * this.tolerance), this.probe);
  }

  /** Going in, `out` is a way that is blocked, and no way is shorter. */
  private searchAround(point: Vector, out: BoundaryPoint): void {
    const { composite, pose, probe, spot, context } = this;
    copy(spot, point);
    const isShallow = out.distance >= -this.tolerance;
    if (isShallow && compositeVerdict(composite, pose, DOT, spot, context) !== OVERLAPPING) return;
    const start = pose.toLocal(copy(new Scratch(), point));
    const search = new WayOut(composite, start, this.tolerance, context);
    const move = pose.rotate(search.find(pose.unrotate(copy(new Scratch(), out.normal)), -out.distance));
    probe.distance = Infinity;
    this.findOnPieces(advance(copy(out.point, point), move, 1), probe);
    copy(out.point, probe.point);
    out.piece = probe.piece;
    out.distance = -length(subtract(out.normal, out.point, point));
    if (-out.distance <= CLEAR * this.tolerance || !normalize(out.normal)) copy(out.normal, probe.normal);
  }
}

/**
 * Sets `out` to the way from a point to a composite's boundary: the outward normal there, and the point's depth. Returns
 * the piece at that place, or -1 if the point is farther outside than `out.maxGap`.
 */
export function distanceToComposite(
  geometry: Geometry,
  pose: Pose,
  point: Vector,
  context: CompositeContext,
  out: Penetration,
): number {
  const search = context.get(BoundarySearch);
  const { nearest } = search;
  nearest.distance = out.maxGap;
  if (!search.find(geometry as Composite, pose, point, nearest)) return -1;
  copy(out, nearest.normal);
  out.depth = -nearest.distance;
  return nearest.piece;
}
