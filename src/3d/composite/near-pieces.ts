// The pieces of a composite that are near a convex shape, with the triangles in its frame and sorted into flat patches.
import { IndexList, withRoom } from '../../core/lists.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { copy, dot, negate, Scratch, type Vector } from '../math/vector.js';
import { AabbWalk } from '../mesh/aabb-walk.js';
import { greater, lesser } from '../mesh/branchless.js';
import { LEAF_SIZE, leafStart } from '../mesh/bvh.js';
import { BvhInstance } from '../mesh/bvh-instance.js';
import type { Mesh } from '../mesh/mesh.js';
import { RelativeFrame } from '../mesh/relative-frame.js';
import type { Convex } from '../shapes/convex.js';
import type { Triangle } from '../shapes/triangle.js';
import type { Composite } from './composite.js';

/** What is within this share of the convex shape's radius of a plane is level with it. */
const LEVEL = 2.5e-7;
/** A triangle whose sine at its first corner is below the root of this has no normal to speak of. */
const SLIVER = 1e-10;
/** A triangle is compared with so many of the latest patches. */
const LOOK_BACK = 32;

/** A plane that bounds a piece or a patch, in the convex shape's frame and facing it. */
export class ContactPlane {
  readonly normal = new Scratch();
  offset = NaN;
  /** How far the convex shape reaches below it, and, for a patch, with which point of its core. */
  depth = NaN;
  readonly lowest = new Scratch();
  /** The piece whose plane it is, or -1 for a whole patch; and the patch, or -1. */
  piece = -1;
  patch = -1;
}

export class NearPieces {
  /** Inputs: how near a piece must be, and the precision of lengths. */
  margin = NaN;
  tolerance = NaN;
  level = NaN;
  composite!: Composite;
  compositePose!: Pose;
  convex!: Convex;
  pose!: Pose;
  /** For each piece, its number in the composite, and its patch: -1 if it is no triangle, or has no area. */
  readonly indices = new IndexList();
  readonly patches = new IndexList();
  readonly patchPlanes: ContactPlane[] = [];
  patchCount = 0;
  /** Nine numbers for each piece, which are unused if it is no triangle. */
  private corners = new Float64Array(0);
  private readonly walk = new AabbWalk();
  private readonly instance = new BvhInstance();
  private readonly frame = new RelativeFrame();
  private readonly vector = new Scratch();
  private height = NaN;

  get count(): number {
    return this.indices.length;
  }

  collect(composite: Composite, compositePose: Pose, convex: Convex, pose: Pose): void {
    const { walk, instance, indices, patches } = this;
    const { groups, convexes } = composite;
    this.composite = composite;
    this.compositePose = compositePose;
    this.convex = convex;
    this.pose = pose;
    this.level = LEVEL * convex.outerRadius + this.tolerance / 4;
    indices.length = patches.length = this.patchCount = 0;
    walk.reach = this.margin + (convex.curve ? SUPPORT_TOLERANCE * convex.outerRadius : 0);
    for (let group = 0, start = 0; group < groups.length; start += groups[group++].count) {
      const mesh = start < convexes.length ? null : (groups[group] as Mesh);
      const { bvh } = instance.place(groups[group], compositePose);
      if (mesh !== null) this.frame.set(mesh, compositePose, pose);
      for (walk.aimShape(instance, convex, pose).startOverlap(); walk.next();) {
        const first = 9 * indices.length;
        const corners = (this.corners = withRoom(this.corners, first + 9 * LEAF_SIZE));
        if (mesh === null) {
          indices.push(bvh.itemAt(leafStart(walk.leaf)));
          patches.push(-1);
          continue;
        }
        const end = mesh.source.writeLeaf(walk.leaf, corners, first);
        this.frame.apply(corners, first, end);
        for (let at = first, slot = leafStart(walk.leaf); at < end; at += 9, slot++) {
          if (this.isBeside(at) || !this.file(at)) continue;
          for (let i = 0, to = 9 * indices.length; i < 9 && to < at; i++) corners[to + i] = corners[at + i];
          indices.push(start + bvh.itemAt(slot));
        }
      }
    }
  }

  /** A piece, for use at `poseOf`. A triangle is written to `scratch`. */
  load(piece: number, scratch: Triangle): Convex {
    if (!this.isTriangle(piece)) return this.composite.convexes[this.indices.items[piece]];
    for (let i = 0; i < 9; i++) scratch.points[i] = this.corners[9 * piece + i];
    return scratch.reload();
  }

  poseOf(piece: number): Pose {
    return this.isTriangle(piece) ? this.pose : this.compositePose;
  }

  /** Whether the convex shape lies on a patch for sure: its lowest point is over it, and so is its centre if it has sunk. */
  isPlain(plane: ContactPlane): boolean {
    const { vector, convex } = this;
    vector.x = convex.centerX;
    vector.y = convex.centerY;
    vector.z = convex.centerZ;
    return this.isOver(plane.lowest, plane) && (plane.depth < -this.tolerance || this.isOver(vector, plane));
  }

  /** Whether a point, seen along a patch's normal, is on one of its triangles. */
  isOver(point: Vector, { normal, patch }: ContactPlane): boolean {
    const { corners, patches } = this;
    for (let piece = 0; piece < patches.length; piece++) {
      if (patches.items[piece] !== patch) continue;
      let sides = 0;
      for (let to = 9 * piece, from = to + 6; to < 9 * piece + 9 && sides !== 3; from = to, to += 3) {
        const x = corners[to] - corners[from];
        const y = corners[to + 1] - corners[from + 1];
        const z = corners[to + 2] - corners[from + 2];
        const inward =
          (normal.y * z - normal.z * y) * (point.x - corners[from]) +
          (normal.z * x - normal.x * z) * (point.y - corners[from + 1]) +
          (normal.x * y - normal.y * x) * (point.z - corners[from + 2]);
        sides |= +(inward > 0) | (+(inward < 0) << 1);
      }
      if (sides === 1 || sides === 2) return true;
    }
    return false;
  }

  /** Moves a plane along its normal until it supports its piece. */
  settle(plane: ContactPlane): void {
    this.measureHeight(plane.piece, plane.normal);
    plane.offset = this.height;
  }

  isBehind(piece: number, plane: ContactPlane): boolean {
    this.measureHeight(piece, plane.normal);
    return this.height <= plane.offset + this.level;
  }

  isLevel(piece: number, plane: ContactPlane): boolean {
    return this.isBehind(piece, plane) && this.height >= plane.offset - this.level;
  }

  private isTriangle(piece: number): boolean {
    return this.indices.items[piece] >= this.composite.convexes.length;
  }

  /** Sets `height` to how far a piece reaches along a normal. */
  private measureHeight(piece: number, normal: Scratch): void {
    const { corners, vector, pose, compositePose } = this;
    if (this.isTriangle(piece)) {
      let height = -Infinity;
      for (let at = 9 * piece; at < 9 * piece + 9; at += 3) {
        const own = normal.x * corners[at] + normal.y * corners[at + 1] + normal.z * corners[at + 2];
        if (own > height) height = own;
      }
      this.height = height;
      return;
    }
    const part = this.composite.convexes[this.indices.items[piece]];
    part.farthest(compositePose.unrotate(pose.rotate(copy(vector, normal))));
    this.height = dot(pose.toLocal(compositePose.toWorld(vector)), normal) + part.radius;
  }

  /** Whether a triangle is clear of the box around the convex shape. */
  private isBeside(at: number): boolean {
    const { corners, convex } = this;
    for (let k = 0; k < 3; k++, at++) {
      const center = k === 0 ? convex.centerX : k === 1 ? convex.centerY : convex.centerZ;
      const half = (k === 0 ? convex.halfWidth : k === 1 ? convex.halfHeight : convex.halfDepth) + this.walk.reach;
      const low = lesser(lesser(corners[at], corners[at + 3]), corners[at + 6]);
      const high = greater(greater(corners[at], corners[at + 3]), corners[at + 6]);
      if (low > center + half || high < center - half) return true;
    }
    return false;
  }

  /** Lists a triangle's patch, which is made if there is none. False if its plane is too far away. */
  private file(at: number): boolean {
    const { corners, patchPlanes, convex, level } = this;
    const ux = corners[at + 3] - corners[at];
    const uy = corners[at + 4] - corners[at + 1];
    const uz = corners[at + 5] - corners[at + 2];
    const vx = corners[at + 6] - corners[at];
    const vy = corners[at + 7] - corners[at + 1];
    const vz = corners[at + 8] - corners[at + 2];
    for (let patch = this.patchCount - 1; patch >= 0 && patch >= this.patchCount - LOOK_BACK; patch--) {
      const { normal, offset } = patchPlanes[patch];
      const first = normal.x * corners[at] + normal.y * corners[at + 1] + normal.z * corners[at + 2] - offset;
      const second = first + normal.x * ux + normal.y * uy + normal.z * uz;
      const third = first + normal.x * vx + normal.y * vy + normal.z * vz;
      if (Math.abs(first) + Math.abs(second) + Math.abs(third) > level) continue;
      this.patches.push(patch);
      return true;
    }
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const squared = x * x + y * y + z * z;
    if (!(squared > SLIVER * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz))) {
      this.patches.push(-1);
      return true;
    }
    const plane = (patchPlanes[this.patchCount] ??= new ContactPlane());
    const { normal, lowest } = plane;
    const side =
      x * (convex.centerX - corners[at]) +
      y * (convex.centerY - corners[at + 1]) +
      z * (convex.centerZ - corners[at + 2]);
    const length = side < 0 ? -Math.sqrt(squared) : Math.sqrt(squared);
    normal.x = x / length;
    normal.y = y / length;
    normal.z = z / length;
    plane.offset = normal.x * corners[at] + normal.y * corners[at + 1] + normal.z * corners[at + 2];
    convex.farthest(negate(lowest, normal));
    plane.depth = plane.offset - dot(normal, lowest) + convex.radius;
    if (plane.depth < -this.margin) return false;
    this.patches.push((plane.patch = this.patchCount++));
    return true;
  }
}
