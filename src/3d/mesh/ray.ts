// A ray against a mesh's triangles. Corners are brought into a frame where the ray is the z axis, so that neighbours
// agree on their shared edge and the test is watertight (after Woop, Benthin and Wald, 2013). Grazing counts as a hit.
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Ray } from '../cast/ray.js';
import { copy, cross, magnitude, normalize, perpendicular, Scratch, store } from '../math/vector.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import type { MeshInstance } from './mesh.js';

/** A triangle whose normal has a smaller cosine with the ray is met edge on. */
const EDGE_ON = 1e-12;

export class MeshRayCaster {
  private readonly walk = new AabbWalk();
  /** The ray's frame among the source's vertices: its origin, then axes across, upward and along it, in world units. */
  private readonly frame = new Float64Array(12);
  /** The first two axes in world space. */
  private readonly across = new Scratch();
  private readonly upward = new Scratch();
  private readonly normal = new Scratch();
  /** A leaf's triangles in that frame. */
  private readonly corners = new Float64Array(9 * LEAF_SIZE);
  /** The distance to the triangle last tested, and the rounding error of a coordinate in the frame. */
  private distance = NaN;
  private error = NaN;

  /** The first triangle within the ray's `distance`, or -1. A hit lowers that, and sets the normal against the ray. */
  cast(instance: MeshInstance, ray: Ray): number {
    const { walk, corners, normal } = this;
    const { source } = instance.mesh;
    let nearest = -1;
    let least = Infinity;
    let isAimed = false;
    this.error = instance.error / 8 + 16 * ROUNDOFF * magnitude(ray.origin);
    const tie = 4 * this.error;
    walk.limit = ray.distance + tie;
    for (walk.aimPoint(instance, ray.origin).startCast(instance, ray.direction); walk.next();) {
      const end = source.writeLeaf(walk.leaf, corners, 0);
      if (!isAimed) this.aim(instance, ray);
      isAimed = true;
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++) {
        if (!this.meets(at) || this.distance > walk.limit) continue;
        const triangle = instance.bvh.itemAt(slot);
        this.findNormal(at);
        // At an edge, the triangle that faces the ray best is the one hit, in whatever order they come.
        const gain = Math.abs(normal.z) - Math.abs(ray.normal.z) || nearest - triangle;
        if (this.distance > least - tie && gain < 0) continue;
        nearest = triangle;
        copy(ray.normal, normal);
        least = this.distance;
        walk.limit = least + tie;
      }
    }
    if (nearest < 0) return nearest;
    ray.distance = least > this.error ? Math.min(least, ray.distance) : 0;
    this.turnOut(ray);
    return nearest;
  }

  private aim(instance: MeshInstance, { origin, direction }: Ray): void {
    const { frame, across, upward, normal: vector } = this;
    const { bvh, mesh } = instance;
    cross(upward, direction, perpendicular(across, direction));
    store(frame, 0, instance.bringIn(copy(vector, origin)));
    store(frame, 3, instance.turnIn(copy(vector, across)));
    store(frame, 6, instance.turnIn(copy(vector, upward)));
    store(frame, 9, instance.turnIn(copy(vector, direction)));
    for (let k = 0; k < 3; k++) frame[k] = bvh.origin[k] + bvh.unit * frame[k];
    for (let at = 3; at < 12; at++) frame[at] *= mesh.map.stretch;
  }

  /** Brings a triangle into the ray's frame, and says whether the ray meets it. If so, sets `distance`. */
  private meets(at: number): boolean {
    const { corners, frame } = this;
    for (let i = at; i < at + 9; i += 3) {
      const x = corners[i] - frame[0];
      const y = corners[i + 1] - frame[1];
      const z = corners[i + 2] - frame[2];
      corners[i] = frame[3] * x + frame[4] * y + frame[5] * z;
      corners[i + 1] = frame[6] * x + frame[7] * y + frame[8] * z;
      corners[i + 2] = frame[9] * x + frame[10] * y + frame[11] * z;
    }
    const ax = corners[at];
    const ay = corners[at + 1];
    const bx = corners[at + 3];
    const by = corners[at + 4];
    const cx = corners[at + 6];
    const cy = corners[at + 7];
    const first = bx * cy - by * cx;
    const second = cx * ay - cy * ax;
    const third = ax * by - ay * bx;
    const area = first + second + third;
    const total = Math.abs(first) + Math.abs(second) + Math.abs(third);
    const width = Math.abs(ax - bx) + Math.abs(bx - cx) + Math.abs(cx - ax);
    const height = Math.abs(ay - by) + Math.abs(by - cy) + Math.abs(cy - ay);
    const slack = 2 * this.error * (width + height);
    if (total - Math.abs(area) > 2 * slack) return false;
    if (total > Math.abs(area) || total <= slack) return this.grazes(at);
    this.distance = (first * corners[at + 2] + second * corners[at + 5] + third * corners[at + 8]) / area;
    return this.distance >= -this.error;
  }

  /** The same where the ray runs by an edge or in the triangle's plane, or the triangle has no area. */
  private grazes(at: number): boolean {
    const { corners, error } = this;
    let enter = Infinity;
    let leave = -Infinity;
    for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
      const x = corners[to] - corners[from];
      const y = corners[to + 1] - corners[from + 1];
      // Each end counts by itself too, for an edge that runs along the ray.
      for (let pass = 0; pass < 2; pass++) {
        const nearest = pass === 0 ? 0 : -(corners[from] * x + corners[from + 1] * y) / (x * x + y * y);
        const missX = corners[from] + nearest * x;
        const missY = corners[from + 1] + nearest * y;
        if (!(nearest >= 0 && nearest <= 1 && missX * missX + missY * missY <= error * error)) continue;
        const distance = corners[from + 2] + nearest * (corners[to + 2] - corners[from + 2]);
        enter = Math.min(enter, distance);
        leave = Math.max(leave, distance);
      }
    }
    this.distance = enter;
    return leave >= -error;
  }

  /** Sets `normal` in the ray's frame. It is zero for a triangle of no area. */
  private findNormal(at: number): void {
    const { corners, normal } = this;
    const ux = corners[at + 3] - corners[at];
    const uy = corners[at + 4] - corners[at + 1];
    const uz = corners[at + 5] - corners[at + 2];
    const vx = corners[at + 6] - corners[at];
    const vy = corners[at + 7] - corners[at + 1];
    const vz = corners[at + 8] - corners[at + 2];
    normal.x = uy * vz - uz * vy;
    normal.y = uz * vx - ux * vz;
    normal.z = ux * vy - uy * vx;
    normalize(normal);
  }

  /** Takes the normal from the ray's frame to the world's. A triangle met edge on gives only the ray's own line. */
  private turnOut({ normal, direction }: Ray): void {
    const { across, upward } = this;
    const sign = Math.abs(normal.z) <= EDGE_ON ? 0 : normal.z > 0 ? -1 : 1;
    const x = sign * normal.x;
    const y = sign * normal.y;
    const z = sign === 0 ? -1 : sign * normal.z;
    normal.x = x * across.x + y * upward.x + z * direction.x;
    normal.y = x * across.y + y * upward.y + z * direction.y;
    normal.z = x * across.z + y * upward.z + z * direction.z;
  }
}
