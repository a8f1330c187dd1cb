// The face, edge or corner of a convex core that looks along a contact's normal.
import { withRoom } from '../../core/lists.js';
import { Pose } from '../math/pose.js';
import { copy, Scratch, store, type Vector } from '../math/vector.js';
import { BOX, type Convex } from '../shapes/convex.js';
import { type Curve, MOST_FLAT_POINTS } from '../shapes/curve.js';
import { patchOf } from '../shapes/patch.js';
import type { Manifold } from './manifold.js';
import { normalOf } from './minkowski.js';

/** A face whose normal makes a smaller cosine than this with the contact's is met along its edge. */
const LEAST_FACING = 0.1;
const COUNTING = [0, 1, 2, 3, 4, 5, 6, 7];
/** The corners of a box's faces, -x, +x, -y and so on, anticlockwise from the positive side. Bits 0 to 2 are x to z. */
const BOX_FACES = [0, 2, 6, 4, 1, 3, 7, 5, 0, 4, 5, 1, 2, 6, 7, 3, 0, 1, 3, 2, 4, 5, 7, 6];

/**
 * Of the faces at the farthest corner, the one that looks most along a direction; first of all, one with a level edge.
 */
function facingFace(convex: Convex, direction: Vector, { tolerance }: Manifold): number {
  const { faces, normals, fans } = convex.topology();
  const { points } = convex;
  const { x, y, z } = direction;
  const top = convex.farthestCorner(direction);
  const corner = (top / 3) | 0;
  const level = x * points[top] + y * points[top + 1] + z * points[top + 2] - tolerance;
  const fan = fans[corner];
  let best = -1;
  let greatest = -Infinity;
  for (let i = 0; i < fan.length; i++) {
    const face = fan[i];
    const ring = faces[face];
    let at = 0;
    while (ring[at] !== corner) at++;
    const next = 3 * ring[at + 1 === ring.length ? 0 : at + 1];
    const last = 3 * ring[(at || ring.length) - 1];
    const after = x * points[next] + y * points[next + 1] + z * points[next + 2];
    const before = x * points[last] + y * points[last + 1] + z * points[last + 2];
    const facing = x * normals[3 * face] + y * normals[3 * face + 1] + z * normals[3 * face + 2];
    const score = facing + (after >= level || before >= level ? 2 : 0);
    if (score <= greatest) continue;
    greatest = score;
    best = face;
  }
  return best;
}

export class Feature {
  count = 0;
  /**
   * In the contact's frame, whose z is the normal: x, y, z and the number of each corner. A polygon is anticlockwise.
   */
  points = new Float64Array(64);
  /** A polygon's normal in that frame, of any length. */
  readonly normal = new Scratch();
  /** The shape's pose in that frame. */
  private readonly pose = new Pose();
  private readonly direction = new Scratch();
  private readonly support = new Scratch();
  private readonly flat = new Float64Array(3 * MOST_FLAT_POINTS);

  /** Takes what looks along the frame's z axis if `way` is 1, and against it if -1. */
  take(convex: Convex, worldPose: Pose, frame: Pose, way: number, manifold: Manifold): void {
    const { pose, direction } = this;
    pose.setRelative(frame, worldPose);
    direction.x = way * pose.zx;
    direction.y = way * pose.zy;
    direction.z = way * pose.zz;
    if (convex.kind === BOX) return this.takeBoxFace(convex);
    if (convex.curve !== null) this.takeFlat(convex.curve, manifold);
    else if (convex.count <= 3) this.place(convex.points, COUNTING, convex.count);
    else {
      const ring = patchOf(convex, facingFace(convex, direction, manifold));
      this.place(convex.points, ring, ring.length);
    }
    const { count, points, normal } = this;
    if (count < 3) return;
    const hasArea = normalOf(normal, points, 0, 4 * ((count / 3) | 0), 4 * (((2 * count) / 3) | 0));
    const { x, y, z } = normal;
    if (!hasArea || z * z <= LEAST_FACING * LEAST_FACING * (x * x + y * y + z * z)) this.keepTopEdge(way);
    else if (z < 0) this.reverse();
  }

  /** A box needs no topology. */
  private takeBoxFace(box: Convex): void {
    const { pose, direction, points, normal } = this;
    const sizeX = Math.abs(direction.x);
    const sizeY = Math.abs(direction.y);
    const sizeZ = Math.abs(direction.z);
    const axis = sizeY >= sizeX && sizeY >= sizeZ ? 1 : sizeX >= sizeZ ? 0 : 2;
    const along = axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z;
    normal.x = axis === 0 ? pose.xx : axis === 1 ? pose.xy : pose.xz;
    normal.y = axis === 0 ? pose.yx : axis === 1 ? pose.yy : pose.yz;
    normal.z = axis === 0 ? pose.zx : axis === 1 ? pose.zy : pose.zz;
    const first = 8 * axis + 4 * +(along > 0);
    const flip = 3 * +(normal.z < 0);
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pose;
    for (let i = 0; i < 4; i++) {
      const corner = BOX_FACES[first + (i ^ flip)];
      const x = box.centerX + (2 * (corner & 1) - 1) * box.halfWidth;
      const y = box.centerY + ((corner & 2) - 1) * box.halfHeight;
      const z = box.centerZ + (((corner >> 1) & 2) - 1) * box.halfDepth;
      points[4 * i] = xx * x + xy * y + xz * z + pose.x;
      points[4 * i + 1] = yx * x + yy * y + yz * z + pose.y;
      points[4 * i + 2] = zx * x + zy * y + zz * z + pose.z;
      points[4 * i + 3] = corner;
    }
    this.count = 4;
  }

  /**
   * A disc is a fixed polygon, on which a body stands still. Once it is tilted by more than the slop, its highest
   * corner moves to the true top of the rim, on which a body rolls smoothly.
   */
  private takeFlat(curve: Curve, { tolerance, slop }: Manifold): void {
    const { direction, support, flat } = this;
    const count = curve.flat?.(direction, flat) ?? 0;
    let top = 0;
    let least = Infinity;
    if (count !== 2) curve.farthest(copy(support, direction));
    for (let at = 0; count > 2 && at < 3 * count; at += 3) {
      const below =
        direction.x * (support.x - flat[at]) +
        direction.y * (support.y - flat[at + 1]) +
        direction.z * (support.z - flat[at + 2]);
      if (below >= least) continue;
      least = below;
      top = at;
    }
    if (count !== 2 && least > Math.max(tolerance, slop) / 8) store(flat, top, support);
    this.place(flat, COUNTING, count || 1);
  }

  private place(local: Float64Array, corners: readonly number[], count: number): void {
    if (4 * count > this.points.length) this.points = withRoom(this.points, 4 * count);
    const { pose, points } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pose;
    for (let i = 0; i < count; i++) {
      const corner = corners[i];
      const x = local[3 * corner];
      const y = local[3 * corner + 1];
      const z = local[3 * corner + 2];
      points[4 * i] = xx * x + xy * y + xz * z + pose.x;
      points[4 * i + 1] = yx * x + yy * y + yz * z + pose.y;
      points[4 * i + 2] = zx * x + zy * y + zz * z + pose.z;
      points[4 * i + 3] = corner;
    }
    this.count = count;
  }

  private reverse(): void {
    const { points } = this;
    for (let low = 4, high = 4 * this.count - 4; low < high; low += 4, high -= 4) {
      for (let k = 0; k < 4; k++) {
        const value = points[low + k];
        points[low + k] = points[high + k];
        points[high + k] = value;
      }
    }
  }

  private keepTopEdge(way: number): void {
    const { points } = this;
    const end = 4 * this.count;
    let top = 0;
    for (let at = 4; at < end; at += 4) if (way * (points[at + 2] - points[top + 2]) > 0) top = at;
    const after = (top + 4) % end;
    const before = (top || end) - 4;
    const other = way * (points[after + 2] - points[before + 2]) >= 0 ? after : before;
    for (let k = 0; k < 4; k++) {
      points[k] = points[Math.min(top, other) + k];
      points[4 + k] = points[Math.max(top, other) + k];
    }
    this.count = 2;
  }
}
