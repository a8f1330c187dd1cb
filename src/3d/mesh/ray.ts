// A ray against a mesh's triangles. Corners are brought into a frame where the ray is the z axis, so that neighbours
// agree on their shared edge and the test is watertight (after Woop, Benthin and Wald, 2013). Grazing counts as a hit.
import { withRoom } from '../../core/lists.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Ray } from '../cast/ray.js';
import { copy, cross, dot, load, magnitude, negate, normalize, perpendicular, Scratch, store } from '../math/vector.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import type { MeshInstance } from './mesh.js';

/** A triangle whose normal has a smaller cosine with the ray is met edge on. */
const EDGE_ON = 1e-12;
/** Hits that are within this many errors of each other are a tie. */
const TIE = 4;
/** A hit is kept as its distance, its triangle and its unit normal among the source's vertices. */
const TRIANGLE = 1;
const NORMAL = 2;
const HIT = 5;

export class MeshRayCaster {
  private readonly walk = new AabbWalk();
  /** The ray among the source's vertices: its origin, and unit axes across, upward and along it. */
  private readonly origin = new Scratch();
  private readonly across = new Scratch();
  private readonly upward = new Scratch();
  private readonly along = new Scratch();
  private isAimed = false;
  private readonly normal = new Scratch();
  /** The triangles to be tested. */
  private readonly corners = new Float64Array(9 * LEAF_SIZE);
  /** The triangle last tested, in the ray's frame and in world units; and the distance to it. */
  private readonly seen = new Float64Array(9);
  private distance = NaN;
  /** The rounding error of a coordinate in that frame. */
  private error = NaN;
  /** The farthest that counts: the nearest hit so far, and what ties with it. */
  private limit = NaN;
  private hits = new Float64Array(4 * HIT);
  private hitsEnd = 0;

  /** The first triangle within the ray's `distance`, or -1. A hit lowers that, and sets the normal against the ray. */
  cast(instance: MeshInstance, ray: Ray): number {
    const { origin, along, corners } = this;
    const { source } = instance.mesh;
    this.error = instance.error / 8 + 16 * ROUNDOFF * magnitude(ray.origin);
    this.limit = ray.distance + TIE * this.error;
    this.hitsEnd = 0;
    this.isAimed = false;
    instance.bringIn(copy(origin, ray.origin));
    instance.turnIn(copy(along, ray.direction));
    const wide = source.wideBvh();
    if (wide?.start(instance, origin, along)) {
      wide.limit = this.limit;
      for (let triangle = wide.next(corners); triangle >= 0; triangle = wide.next(corners)) {
        if (this.meets(instance, 0)) this.keep(instance, 0, triangle);
        wide.limit = this.limit;
      }
    } else this.walkLeaves(instance, ray);
    return this.hitsEnd === 0 ? -1 : this.report(instance, ray);
  }

  private walkLeaves(instance: MeshInstance, ray: Ray): void {
    const { walk, corners } = this;
    walk.aimPoint(instance, ray.origin).startCast(instance, ray.direction);
    for (walk.limit = this.limit; walk.next(); walk.limit = this.limit) {
      const end = instance.mesh.source.writeLeaf(walk.leaf, corners, 0);
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++)
        if (this.meets(instance, at)) this.keep(instance, at, instance.bvh.itemAt(slot));
    }
  }

  /** Completes the ray's frame. A ray that comes near no triangle needs none. */
  private aim(instance: MeshInstance): void {
    const { origin, across, upward, along } = this;
    cross(upward, along, perpendicular(across, along));
    instance.toSource(origin);
    this.isAimed = true;
  }

  /** Whether the ray meets a triangle of `corners`. If so, sets `distance`. */
  private meets(instance: MeshInstance, at: number): boolean {
    if (!this.isAimed) this.aim(instance);
    const { corners, seen, origin, across, upward, along } = this;
    const { stretch } = instance.mesh.map;
    for (let i = 0; i < 9; i += 3) {
      const x = stretch * (corners[at + i] - origin.x);
      const y = stretch * (corners[at + i + 1] - origin.y);
      const z = stretch * (corners[at + i + 2] - origin.z);
      seen[i] = across.x * x + across.y * y + across.z * z;
      seen[i + 1] = upward.x * x + upward.y * y + upward.z * z;
      seen[i + 2] = along.x * x + along.y * y + along.z * z;
    }
    const ax = seen[0];
    const ay = seen[1];
    const bx = seen[3];
    const by = seen[4];
    const cx = seen[6];
    const cy = seen[7];
    const first = bx * cy - by * cx;
    const second = cx * ay - cy * ax;
    const third = ax * by - ay * bx;
    const area = first + second + third;
    const total = Math.abs(first) + Math.abs(second) + Math.abs(third);
    const width = Math.abs(ax - bx) + Math.abs(bx - cx) + Math.abs(cx - ax);
    const height = Math.abs(ay - by) + Math.abs(by - cy) + Math.abs(cy - ay);
    const slack = 2 * this.error * (width + height);
    if (total - Math.abs(area) > 2 * slack) return false;
    if (total > Math.abs(area) || total <= slack) return this.grazes();
    this.distance = (first * seen[2] + second * seen[5] + third * seen[8]) / area;
    return this.distance >= -this.error;
  }

  /** The same where the ray runs by an edge or in the triangle's plane, or the triangle has no area. */
  private grazes(): boolean {
    const { seen, error } = this;
    let enter = Infinity;
    let leave = -Infinity;
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const x = seen[to] - seen[from];
      const y = seen[to + 1] - seen[from + 1];
      // Each end counts by itself too, for an edge that runs along the ray.
      for (let pass = 0; pass < 2; pass++) {
        const nearest = pass === 0 ? 0 : -(seen[from] * x + seen[from + 1] * y) / (x * x + y * y);
        const missX = seen[from] + nearest * x;
        const missY = seen[from + 1] + nearest * y;
        if (!(nearest >= 0 && nearest <= 1 && missX * missX + missY * missY <= error * error)) continue;
        const distance = seen[from + 2] + nearest * (seen[to + 2] - seen[from + 2]);
        enter = Math.min(enter, distance);
        leave = Math.max(leave, distance);
      }
    }
    this.distance = enter;
    return leave >= -error;
  }

  /** Lists the triangle that was just met, unless a hit is clearly nearer. One of no area has a zero normal. */
  private keep({ mesh }: MeshInstance, at: number, triangle: number): void {
    const { corners, normal } = this;
    const { stretch } = mesh.map;
    // All the triangles that the ray starts on tie.
    const distance = Math.max(this.distance, 0);
    if (distance > this.limit) return;
    this.limit = Math.min(this.limit, distance + TIE * this.error);
    const ux = stretch * (corners[at + 3] - corners[at]);
    const uy = stretch * (corners[at + 4] - corners[at + 1]);
    const uz = stretch * (corners[at + 5] - corners[at + 2]);
    const vx = stretch * (corners[at + 6] - corners[at]);
    const vy = stretch * (corners[at + 7] - corners[at + 1]);
    const vz = stretch * (corners[at + 8] - corners[at + 2]);
    normal.x = uy * vz - uz * vy;
    normal.y = uz * vx - ux * vz;
    normal.z = ux * vy - uy * vx;
    normalize(normal);
    const hit = this.hitsEnd;
    const hits = (this.hits = withRoom(this.hits, (this.hitsEnd += HIT)));
    hits[hit] = distance;
    hits[hit + TRIANGLE] = triangle;
    store(hits, hit + NORMAL, normal);
  }

  /**
   * Of the hits that tie, takes the one that faces the ray best, and then the first triangle, so that the order in which
   * they came does not matter. A triangle met edge on gives only the ray's own line as a normal.
   */
  private report(instance: MeshInstance, ray: Ray): number {
    const { hits, normal, along } = this;
    let best = 0;
    let facing = -1;
    for (let hit = 0; hit < this.hitsEnd; hit += HIT) {
      if (hits[hit] > this.limit) continue;
      const cosine = Math.abs(dot(load(normal, hits, hit + NORMAL), along));
      if ((cosine - facing || hits[best + TRIANGLE] - hits[hit + TRIANGLE]) < 0) continue;
      best = hit;
      facing = cosine;
    }
    ray.distance = hits[best] > this.error ? Math.min(hits[best], ray.distance) : 0;
    const sign = 1 - 2 * +(dot(load(normal, hits, best + NORMAL), along) > 0);
    const { turn } = instance;
    ray.normal.x = sign * (turn[0] * normal.x + turn[1] * normal.y + turn[2] * normal.z);
    ray.normal.y = sign * (turn[3] * normal.x + turn[4] * normal.y + turn[5] * normal.z);
    ray.normal.z = sign * (turn[6] * normal.x + turn[7] * normal.y + turn[8] * normal.z);
    if (facing <= EDGE_ON) negate(ray.normal, ray.direction);
    return hits[best + TRIANGLE] | 0;
  }
}
