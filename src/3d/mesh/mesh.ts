import type { Pose } from '../math/pose.js';
import type { Bounds, Vector } from '../math/vector.js';
import { extendByPoints } from '../shapes/aabb.js';
import { type Affine, compose, evenStretch, mapPoints, scaling } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import { Geometry } from '../shapes/geometry.js';
import type { Triangle } from '../shapes/triangle.js';
import { AABB_WORDS, type Bvh, HALVES, LEAF_SIZE, LEAST_UNIT, NodeReader } from './bvh.js';
import { BvhInstance, type PieceGroup } from './bvh-instance.js';
import type { Soup } from './soup.js';
import type { TriangleSource } from './triangle-source.js';

export const IDENTITY: Readonly<Affine> = /* @__PURE__ */ scaling({ x: 1, y: 1, z: 1 });

/**
 * Triangles in a shape's frame, as a `Composite` whose pieces they are. They are mapped as they are read, so that
 * evenly scaled copies share one BVH.
 */
export class Mesh extends Geometry implements PieceGroup {
  readonly groups: readonly PieceGroup[] = [this];
  readonly meshes: readonly Mesh[] = [this];
  readonly convexes: readonly Convex[] = [];
  readonly count: number;
  readonly isThin: boolean;
  readonly thinnest = Infinity;
  readonly isCurved = false;
  readonly isMirrored: boolean;

  /** Only a closed soup may be solid. */
  constructor(
    readonly source: TriangleSource,
    readonly isSolid: boolean,
    readonly map: Affine = IDENTITY,
  ) {
    super();
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = map;
    const { limits, radius } = source;
    this.count = source.count;
    this.isThin = !isSolid;
    this.isMirrored = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx) < 0;
    const center = [0, 1, 2].map((k) => (limits[k] + limits[3 + k]) / 2);
    const [width, height, depth] = [0, 1, 2].map((k) => (limits[3 + k] - limits[k]) / 2);
    [this.centerX, this.centerY, this.centerZ] = mapPoints(center, map);
    this.halfWidth = Math.abs(xx) * width + Math.abs(xy) * height + Math.abs(xz) * depth;
    this.halfHeight = Math.abs(yx) * width + Math.abs(yy) * height + Math.abs(yz) * depth;
    this.halfDepth = Math.abs(zx) * width + Math.abs(zy) * height + Math.abs(zz) * depth;
    this.outerRadius = radius * map.stretch;
    const length = ([x, y, z]: number[]): number => Math.sqrt(x * x + y * y + z * z);
    this.reach = (length(center) + radius) * map.stretch + length([map.x, map.y, map.z]);
  }

  /** The source of a solid, or of any shape made by `mesh()`. */
  get soup(): Soup {
    return this.source as Soup;
  }

  bvh(): Bvh {
    return this.source.bvh();
  }

  piece(triangle: number, scratch: Triangle): Convex {
    const { points } = scratch;
    this.source.writeTriangle(triangle, points, 0);
    if (this.map !== IDENTITY) mapPoints(points, this.map, points);
    return scratch.reload();
  }

  partOf(triangle: number): number {
    return triangle;
  }

  meshAt(): Mesh {
    return this;
  }

  startAt(): number {
    return 0;
  }

  mapped(outer: Affine): Mesh {
    const { source, isSolid } = this;
    const map = compose(outer, this.map);
    map.stretch = evenStretch(map);
    if (map.stretch * source.radius > LEAST_UNIT) return new Mesh(source, isSolid, map);
    const [stretched, rest] = source.stretched(map);
    return new Mesh(stretched, isSolid, rest ?? IDENTITY);
  }

  vertices(): Float64Array {
    return this.map === IDENTITY ? this.source.vertices() : mapPoints(this.source.vertices(), this.map);
  }

  /** Branch and bound: the child that reaches farther out goes first, and what lies within the bounds so far is left. */
  extend(bounds: Bounds, pose: Pose): void {
    const { turn, shift, unit, error, bvh } = new BvhInstance().place(this, pose);
    const reader = new NodeReader(AABB_WORDS);
    const corners = new Float64Array(9 * LEAF_SIZE);
    const overhang = (node: number, k: number, sign: number): number => {
      const { boxes } = reader.nodes;
      let reach = 0;
      for (let i = 0; i < 3; i++) {
        reach += sign * turn[3 * k + i] * boxes[node + i] + Math.abs(turn[3 * k + i]) * boxes[node + HALVES + i];
      }
      const { x, y, z } = sign > 0 ? bounds.max : bounds.min;
      return sign * (shift[k] - (k === 0 ? x : k === 1 ? y : z)) + unit * reach + error;
    };
    const seen = new Set<number>();
    const visit = (node: number, k: number, sign: number): void => {
      const link = reader.nodes.links[node + AABB_WORDS - 1];
      if (overhang(node, k, sign) <= 0) return;
      if (link >= 0) {
        const child = reader.firstChild(node, link);
        const farther = overhang(child + AABB_WORDS, k, sign) > overhang(child, k, sign) ? AABB_WORDS : 0;
        visit(child + farther, k, sign);
        visit(child + AABB_WORDS - farther, k, sign);
      } else if (seen.size < seen.add(link).size) {
        const leaf = corners.subarray(0, this.source.writeLeaf(link, corners, 0));
        extendByPoints(bounds, pose, this.map === IDENTITY ? leaf : mapPoints(leaf, this.map, leaf));
      }
    };
    // Along a world axis that is one of the mesh's own, the limits are the answer. A flat floor would tie at every leaf.
    const { xy, xz, yx, yz, zx, zy } = this.map;
    const isDiagonal = [xy, xz, yx, yz, zx, zy].every((entry) => entry === 0);
    const ends = mapPoints(this.source.limits, this.map);
    pose.place(ends, ends, 0);
    (['x', 'y', 'z'] as const).forEach((axis, k) => {
      if (isDiagonal && turn.subarray(3 * k, 3 * k + 3).filter((entry) => entry !== 0).length === 1) {
        bounds.min[axis] = Math.min(bounds.min[axis], ends[k], ends[3 + k]);
        bounds.max[axis] = Math.max(bounds.max[axis], ends[k], ends[3 + k]);
        return;
      }
      bvh.open(reader);
      for (const sign of [-1, 1]) visit(0, k, sign);
    });
  }
}

/** A mesh at a place in the world. */
export class MeshInstance extends BvhInstance {
  mesh!: Mesh;
  /** Room for one triangle. */
  readonly corners = new Float64Array(9);

  set(mesh: Mesh, pose: Pose): this {
    this.mesh = mesh;
    return this.place(mesh, pose);
  }

  /** Writes a triangle's world-space corners, for which verdicts are exact. */
  writeTriangle(triangle: number, to: Float64Array, at: number): void {
    this.mesh.source.writeTriangle(triangle, to, at);
    this.toWorld(to, at, at + 9);
  }

  /** The same for the triangles of a leaf, one after another. Returns where they end. */
  writeLeaf(leaf: number, to: Float64Array, at: number): number {
    const end = this.mesh.source.writeLeaf(leaf, to, at);
    this.toWorld(to, at, end);
    return end;
  }

  /** Takes a point of the tree's space to where it is among the source's vertices, in place. */
  toSource(point: Vector): Vector {
    const { origin, unit } = this.bvh;
    point.x = origin[0] + unit * point.x;
    point.y = origin[1] + unit * point.y;
    point.z = origin[2] + unit * point.z;
    return point;
  }

  /** It rounds just as `mapPoints` and then `Pose.place` do. */
  toWorld(points: Float64Array, start: number, end: number): void {
    const { pose } = this;
    const { map } = this.mesh;
    const isMapped = map !== IDENTITY;
    for (let at = start; at < end; at += 3) {
      const u = points[at];
      const v = points[at + 1];
      const w = points[at + 2];
      const x = isMapped ? map.xx * u + map.xy * v + map.xz * w + map.x : u;
      const y = isMapped ? map.yx * u + map.yy * v + map.yz * w + map.y : v;
      const z = isMapped ? map.zx * u + map.zy * v + map.zz * w + map.z : w;
      points[at] = pose.xx * x + pose.xy * y + pose.xz * z + pose.x;
      points[at + 1] = pose.yx * x + pose.yy * y + pose.yz * z + pose.y;
      points[at + 2] = pose.zx * x + pose.zy * y + pose.zz * z + pose.z;
    }
  }
}
