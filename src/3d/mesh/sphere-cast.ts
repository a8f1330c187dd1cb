// A sphere cast at a mesh in closed form: a ray against each triangle's slab and the capsules around its edges.
import type { Pose } from '../math/pose.js';
import { copy, Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import { type Mesh, MeshInstance } from './mesh.js';
import { RelativeFrame } from './relative-frame.js';
import { approachTriangle, Gap } from './triangle-distance.js';

/** What a cast gives in place of a triangle: there is none, or the case is too close to call in floats. */
export const MISSED = -1;
export const UNCLEAR = -2;

/** The normal of a triangle whose sine at its first corner is below the root of this is too coarse to cast at. */
const SLIVER = 1e-8;
/** In `corners`, the sphere's centre follows a leaf's triangles. It is the origin. */
const CENTER = 9 * LEAF_SIZE;

export class SphereCaster {
  /** Inputs: how far to cast, and the gap within which the sphere touches. A hit lowers `distance` to its own. */
  distance = NaN;
  tolerance = NaN;
  /** The unit normal of a hit in world space, from the sphere to the triangle. */
  readonly normal = new Scratch();
  private readonly walk = new AabbWalk();
  private readonly instance = new MeshInstance();
  private readonly frame = new RelativeFrame();
  private readonly corners = new Float64Array(CENTER + 3);
  private readonly direction = new Scratch();
  private readonly gap = new Gap();
  private radius = NaN;
  private isUnclear = false;

  /** The first triangle along a unit direction. The sphere must be about its own origin. */
  cast(sphere: Convex, pose: Pose, heading: Vector, mesh: Mesh, meshPose: Pose): number {
    const { walk, corners, frame, normal, direction } = this;
    const instance = this.instance.set(mesh, meshPose);
    let first = MISSED;
    frame.set(mesh, meshPose, pose);
    pose.unrotate(copy(direction, heading));
    this.radius = sphere.radius;
    this.isUnclear = false;
    walk.reach = this.tolerance;
    walk.limit = this.distance;
    for (walk.aimShape(instance, sphere, pose).startCast(instance, heading); walk.next(); walk.limit = this.distance) {
      const end = mesh.source.writeLeaf(walk.leaf, corners, 0);
      frame.apply(corners, 0, end);
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++) if (this.castAt(at)) first = slot;
      if (this.isUnclear) return UNCLEAR;
    }
    if (first === MISSED) return first;
    // A path that would sink no deeper than the tolerance only grazes, and something behind may be the hit.
    const closing = normal.x * direction.x + normal.y * direction.y + normal.z * direction.z;
    if (this.radius * closing * closing <= 8 * this.tolerance) return UNCLEAR;
    pose.rotate(normal);
    return instance.bvh.itemAt(first);
  }

  /** Whether a triangle is hit before `distance`. */
  private castAt(at: number): boolean {
    const { corners, direction, normal, radius, gap } = this;
    const ux = corners[at + 3] - corners[at];
    const uy = corners[at + 4] - corners[at + 1];
    const uz = corners[at + 5] - corners[at + 2];
    const vx = corners[at + 6] - corners[at];
    const vy = corners[at + 7] - corners[at + 1];
    const vz = corners[at + 8] - corners[at + 2];
    let x = uy * vz - uz * vy;
    let y = uz * vx - ux * vz;
    let z = ux * vy - uy * vx;
    const squared = x * x + y * y + z * z;
    if (!(squared > SLIVER * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz))) {
      this.isUnclear = true;
      return false;
    }
    const side = x * corners[at] + y * corners[at + 1] + z * corners[at + 2] < 0 ? -1 : 1;
    const scale = side / Math.sqrt(squared);
    x *= scale;
    y *= scale;
    z *= scale;
    const ahead = x * corners[at] + y * corners[at + 1] + z * corners[at + 2] - radius;
    const closing = x * direction.x + y * direction.y + z * direction.z;
    if (ahead > this.tolerance) {
      if (!(ahead < closing * this.distance)) return false;
      const distance = ahead / closing;
      const pointX = distance * direction.x + radius * x;
      const pointY = distance * direction.y + radius * y;
      const pointZ = distance * direction.z + radius * z;
      let isOver = true;
      for (let from = at + 6, to = at; to < at + 9 && isOver; from = to, to += 3) {
        const edgeX = corners[to] - corners[from];
        const edgeY = corners[to + 1] - corners[from + 1];
        const edgeZ = corners[to + 2] - corners[from + 2];
        const inward =
          (y * edgeZ - z * edgeY) * (pointX - corners[from]) +
          (z * edgeX - x * edgeZ) * (pointY - corners[from + 1]) +
          (x * edgeY - y * edgeX) * (pointZ - corners[from + 2]);
        isOver = side * inward >= 0;
      }
      if (isOver) {
        this.distance = distance;
        normal.x = x;
        normal.y = y;
        normal.z = z;
        return true;
      }
    } else {
      gap.squared = (radius + this.tolerance) * (radius + this.tolerance);
      if (approachTriangle(corners, CENTER, at, gap, gap.second)) this.isUnclear = true;
    }
    let isHit = false;
    for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) if (this.castAtEdge(from, to)) isHit = true;
    return isHit;
  }

  /** The same for the capsule around an edge. A ray that enters its cylinder beyond an end can hit only the ball there. */
  private castAtEdge(from: number, to: number): boolean {
    const { corners, direction, normal, radius } = this;
    const edgeX = corners[to] - corners[from];
    const edgeY = corners[to + 1] - corners[from + 1];
    const edgeZ = corners[to + 2] - corners[from + 2];
    const perSquared = 1 / (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ);
    const start = -(corners[from] * edgeX + corners[from + 1] * edgeY + corners[from + 2] * edgeZ) * perSquared;
    const climb = (direction.x * edgeX + direction.y * edgeY + direction.z * edgeZ) * perSquared;
    // First the cylinder, seen along the edge; then, if need be, one of the balls.
    let x = corners[from] + start * edgeX;
    let y = corners[from + 1] + start * edgeY;
    let z = corners[from + 2] + start * edgeZ;
    let dx = direction.x - climb * edgeX;
    let dy = direction.y - climb * edgeY;
    let dz = direction.z - climb * edgeZ;
    for (let isBall = false; ; isBall = true) {
      const speedSquared = dx * dx + dy * dy + dz * dz;
      const isWithin = !isBall && x * x + y * y + z * z <= radius * radius;
      const nearest = (x * dx + y * dy + z * dz) / speedSquared;
      const missX = x - nearest * dx;
      const missY = y - nearest * dy;
      const missZ = z - nearest * dz;
      const room = radius * radius - (missX * missX + missY * missY + missZ * missZ);
      if (!isWithin && !(room > 0 && nearest > 0)) return false;
      const distance = isWithin ? 0 : nearest - Math.sqrt(room / speedSquared);
      if (!(distance < this.distance)) return false;
      const share = start + distance * climb;
      if (isBall || (!isWithin && share >= 0 && share <= 1)) {
        this.distance = distance;
        normal.x = (x - distance * dx) / radius;
        normal.y = (y - distance * dy) / radius;
        normal.z = (z - distance * dz) / radius;
        return true;
      }
      const end = share < 0.5 ? from : to;
      x = corners[end];
      y = corners[end + 1];
      z = corners[end + 2];
      ({ x: dx, y: dy, z: dz } = direction);
    }
  }
}
