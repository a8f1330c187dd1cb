// The separating axis test for two polyhedra, in time that is linear in their sizes. The least overlap is on a face
// normal of either, or where an arc of A's Gauss map crosses one of B's; those crossings are found by support queries
// on B along each arc. An axis is skipped if even the sphere inside the other shape overlaps more on it than the least
// so far.
import { IndexList, withRoom } from '../../core/lists.js';
import { Pose } from '../math/pose.js';
import { negate, Scratch, type Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { MinkowskiDifference } from './minkowski.js';

/** The least overlap found, and its unit axis from `a` to `b`. */
export interface LeastOverlap {
  depth: number;
  readonly axis: Vector;
}

export class Sat {
  /** For each node: the opposite of its direction, in the other's frame, and the overlap with the other's origin. */
  private opposed = new Float64Array(256);
  /** For each node: the overlap with the centre of the other's inner sphere, and the other's deepest corner, or -1. */
  private clearances = new Float64Array(64);
  private corners = new Int32Array(64);
  /** Pairs of corners between which a stretch of an arc has still to be searched. */
  private readonly pending = new IndexList();
  private readonly inverse = new Pose();
  private readonly identity = new Pose();
  private readonly probe = new Scratch();

  constructor(private readonly difference: MinkowskiDifference) {}

  /** Lowers `least` to the depth of the loaded cores. If they are apart, it stops at some axis that shows it. */
  run(least: LeastOverlap): void {
    const { a, b, pose } = this.difference;
    const { depth } = least;
    this.inverse.setRelative(pose, this.identity);
    this.testFaces(b, a, this.inverse, least);
    if (least.depth < depth) pose.rotate(negate(least.axis, least.axis));
    this.testFaces(a, b, pose, least);
    this.testEdges(least);
  }

  /** `pose` is that of `other` in the frame of `own`, in which a new axis is written. */
  private testFaces(own: Convex, other: Convex, pose: Pose, least: LeastOverlap): void {
    const { nodes } = own.gaussMap();
    const { center, innerRadius } = other.gaussMap();
    const count = nodes.length >> 2;
    if (count > this.corners.length) {
      this.corners = withRoom(this.corners, count);
      this.clearances = withRoom(this.clearances, this.corners.length);
      this.opposed = withRoom(this.opposed, 4 * this.corners.length);
    }
    const { clearances, corners } = this;
    const x = pose.xx * center.x + pose.xy * center.y + pose.xz * center.z + pose.x;
    const y = pose.yx * center.x + pose.yy * center.y + pose.yz * center.z + pose.y;
    const z = pose.zx * center.x + pose.zy * center.y + pose.zz * center.z + pose.z;
    for (let i = 0, at = 0; i < count && least.depth >= 0; i++, at += 4) {
      const clearance = nodes[at + 3] - (nodes[at] * x + nodes[at + 1] * y + nodes[at + 2] * z);
      clearances[i] = clearance;
      corners[i] = -1;
      if (clearance + innerRadius < least.depth) this.testNode(nodes, at, other, pose, least);
    }
  }

  private testNode(nodes: Float64Array, at: number, other: Convex, pose: Pose, least: LeastOverlap): number {
    const { opposed, probe } = this;
    const { points } = other;
    const x = nodes[at];
    const y = nodes[at + 1];
    const z = nodes[at + 2];
    const u = (opposed[at] = probe.x = -(pose.xx * x + pose.yx * y + pose.zx * z));
    const v = (opposed[at + 1] = probe.y = -(pose.xy * x + pose.yy * y + pose.zy * z));
    const w = (opposed[at + 2] = probe.z = -(pose.xz * x + pose.yz * y + pose.zz * z));
    const offset = (opposed[at + 3] = nodes[at + 3] - (x * pose.x + y * pose.y + z * pose.z));
    const corner = (this.corners[at >> 2] = other.farthestCorner(probe));
    const overlap = offset + u * points[corner] + v * points[corner + 1] + w * points[corner + 2];
    if (overlap < least.depth) {
      least.depth = overlap;
      least.axis.x = x;
      least.axis.y = y;
      least.axis.z = z;
    }
    return corner;
  }

  private testEdges(least: LeastOverlap): void {
    const { a, b, pose } = this.difference;
    const { nodes, arcs, secants } = a.gaussMap();
    const { innerRadius } = b.gaussMap();
    const { clearances, corners } = this;
    for (let arc = 0; arc < secants.length && least.depth >= 0; arc++) {
      const from = arcs[2 * arc];
      const to = arcs[2 * arc + 1];
      const first = clearances[from >> 2];
      const second = clearances[to >> 2];
      const room = least.depth - innerRadius;
      const lowest = 0.5 * (first + second - Math.abs(first - second));
      if (lowest >= room && lowest * secants[arc] >= room) continue;
      const start = corners[from >> 2] < 0 ? this.testNode(nodes, from, b, pose, least) : corners[from >> 2];
      const end = corners[to >> 2] < 0 ? this.testNode(nodes, to, b, pose, least) : corners[to >> 2];
      if (start !== end) this.searchArc(from, to, start, end, least);
    }
  }

  /**
   * Between two directions of an arc with different deepest corners, those two give a lower bound on the overlap, which
   * is least where they are level. Either that is a crossing, or a deeper corner there splits the stretch in two.
   */
  private searchArc(from: number, to: number, start: number, end: number, least: LeastOverlap): void {
    const { opposed, probe, pending } = this;
    const { b, pose, noise } = this.difference;
    const { points } = b;
    for (pending.length = 0; ;) {
      const edgeX = points[end] - points[start];
      const edgeY = points[end + 1] - points[start + 1];
      const edgeZ = points[end + 2] - points[start + 2];
      const before = opposed[from] * edgeX + opposed[from + 1] * edgeY + opposed[from + 2] * edgeZ;
      const after = opposed[to] * edgeX + opposed[to + 1] * edgeY + opposed[to + 2] * edgeZ;
      const share = before / (before - after);
      const x = opposed[from] + share * (opposed[to] - opposed[from]);
      const y = opposed[from + 1] + share * (opposed[to + 1] - opposed[from + 1]);
      const z = opposed[from + 2] + share * (opposed[to + 2] - opposed[from + 2]);
      const offset = opposed[from + 3] + share * (opposed[to + 3] - opposed[from + 3]);
      const bound = offset + x * points[start] + y * points[start + 1] + z * points[start + 2];
      const length = Math.sqrt(x * x + y * y + z * z);
      // A pair of edges must beat a face by more than rounding, so that a resting shape keeps the face's normal.
      if (bound < (least.depth - noise / 64) * length && share > 0 && share < 1) {
        probe.x = x;
        probe.y = y;
        probe.z = z;
        const corner = b.farthestCorner(probe);
        const overlap = offset + x * points[corner] + y * points[corner + 1] + z * points[corner + 2];
        if (overlap < least.depth * length) {
          least.depth = overlap / length;
          least.axis.x = -x / length;
          least.axis.y = -y / length;
          least.axis.z = -z / length;
          pose.rotate(least.axis);
        }
        if (overlap - bound > noise / 2) {
          pending.push(corner);
          pending.push(end);
          end = corner;
          continue;
        }
      }
      if (pending.length === 0) return;
      end = pending.items[--pending.length];
      start = pending.items[--pending.length];
    }
  }
}
