// The point of a composite's boundary that is nearest to a given point. Cuts between pieces are no boundary.
import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import { Ray } from '../cast/ray.js';
import { findExit } from '../cast/shape-cast.js';
import { signedDistance } from '../convex/pair.js';
import { Penetration, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { copy, dot, length, load, negate, normalize, Scratch, store, subtract, type Vector } from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { leafStart } from '../mesh/bvh.js';
import { BEHIND, IN_FRONT } from '../mesh/locator.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import { gridDirections } from '../shapes/curve.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { unitNormal } from '../shapes/normal.js';
import type { Composite } from './composite.js';
import { Compound } from './compound-geometry.js';
import type { CompositeContext } from './context.js';
import { HalfSpaces, MOST_PLANES } from './half-spaces.js';
import { unionOf } from './union.js';

/** Within this many rounding errors of a triangle, the way to it is noise, and its normal serves. */
const ON_FACE = 1e4;
/** A point is free once it is this many tolerances outside. */
const CLEAR = 8;
/** Among round parts, ways out that are at most this many times the shortest are refined, for so many rounds. */
const PROMISING = 1.3;
const MOST_ROUNDS = 200;
const MOST_EXITS = 256;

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
  private readonly ray = new Ray();
  private readonly planes = new HalfSpaces();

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
    const union =
      composite instanceof Compound ? (composite.union ??= unionOf(composite, this.context.mesh.locator)) : null;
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

  /** Whether a point is in or on any piece. If so, `probe` is its way out of the deepest. */
  private isHeld(point: Vector): boolean {
    this.probe.distance = this.tolerance;
    return this.findOnPieces(point, this.probe);
  }

  private isOpen({ point, normal }: BoundaryPoint): boolean {
    return !this.isHeld(advance(copy(this.ray.origin, point), normal, CLEAR * this.tolerance));
  }

  /** Among round parts there is no finite list of faces. Ways out in many directions are refined to local minima. */
  private searchAround(point: Vector, out: BoundaryPoint): void {
    const directions = gridDirections(3);
    const moves = [copy(new Scratch(), out.normal)];
    // They are bent a little, so that none runs along a cut.
    for (let at = 0; at < directions.length; at += 3) {
      moves.push(
        load(
          new Scratch(),
          directions.subarray(at, at + 3).map((value, k) => value + (k + 1) / 64),
          0,
        ),
      );
    }
    const exits = moves.filter((move) => this.leave(point, move)).sort((a, b) => length(a) - length(b));
    if (exits.length === 0) return;
    const promising = exits.filter((move) => length(move) <= PROMISING * length(exits[0]));
    for (const move of promising) this.refine(point, move);
    const best = promising.reduce((least, move) => (length(move) < length(least) ? move : least));
    const { probe } = this;
    probe.distance = Infinity;
    this.findOnPieces(advance(copy(out.point, point), best, 1), probe);
    copy(out.point, probe.point);
    out.piece = probe.piece;
    out.distance = -length(subtract(out.normal, out.point, point));
    if (-out.distance <= CLEAR * this.tolerance || !normalize(out.normal)) copy(out.normal, probe.normal);
  }

  /** Turns a direction into the move along it to the first free place. False if none is found. */
  private leave(point: Vector, move: Scratch): boolean {
    const { ray, probe, found, spot, pose, composite, context } = this;
    normalize(copy(ray.direction, move));
    copy(ray.origin, point);
    for (let exits = 0; exits < MOST_EXITS; exits++) {
      if (!this.isHeld(ray.origin)) return subtract(move, ray.origin, point) === move;
      const mesh = composite.meshAt(probe.piece);
      if (mesh === null) {
        copy(spot, ray.origin);
        findExit(composite.convexes[probe.piece], pose, DOT, spot, ray.direction, context.cast, found);
        ray.distance = Math.max(found.depth, 0);
      } else {
        ray.distance = Infinity;
        if (context.mesh.rays.cast(this.instance.set(mesh, pose), ray) < 0) ray.distance = 0;
      }
      advance(ray.origin, ray.direction, ray.distance + CLEAR * this.tolerance);
    }
    return false;
  }

  /**
   * Shortens a move that ends in the open. Each round takes the nearest point beyond the tangent planes of the pieces
   * that are in the way, as seen from the last end, and so stays in the open.
   */
  private refine(point: Vector, move: Scratch): void {
    const { planes, probe, found, spot, pose, composite } = this;
    const [end, trial] = [new Scratch(), new Scratch()];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      advance(copy(end, point), move, 1);
      for (planes.clear(); this.isHeld(advance(copy(trial, point), planes.move, 1));) {
        if (planes.count === MOST_PLANES) return;
        const mesh = composite.meshAt(probe.piece);
        const plane = planes.planes[planes.count];
        if (mesh === null) {
          copy(spot, end);
          signedDistance(composite.convexes[probe.piece], pose, DOT, spot, this.context.convex, found);
          plane.offset = dot(copy(plane.normal, found), move) + found.depth;
        } else {
          probe.distance = Infinity;
          this.findOnMesh(mesh, end, 0, probe);
          plane.offset = dot(copy(plane.normal, probe.normal), move) - probe.distance;
        }
        plane.offset += 2 * this.tolerance;
        if (!planes.add()) return;
      }
      const gain = length(move) - length(planes.move);
      if (gain > 0) copy(move, planes.move);
      if (gain <= this.tolerance / 16) return;
    }
  }
}

function advance(point: Vector, direction: Vector, distance: number): Vector {
  point.x += distance * direction.x;
  point.y += distance * direction.y;
  point.z += distance * direction.z;
  return point;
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
