import { Pieces } from '../composite/pieces.js';
import type { Pose } from '../math/pose.js';
import { type Affine, columnsOf, compose, mapPoints, scaling } from '../shapes/affine.js';
import { extendByPoints } from '../shapes/aabb.js';
import type { Convex } from '../shapes/convex.js';
import type { Triangle } from '../shapes/triangle.js';
import type { Bounds } from '../math/vector.js';
import { LEAST_UNIT } from './build.js';
import { type Group, Site } from './site.js';
import { Soup } from './soup.js';
import { AXES, BOX_ERROR, HALVES, leafEnd, leafStart, LINK, NODE_WORDS, type ObbTree } from './tree.js';

export const IDENTITY: Affine = /* @__PURE__ */ scaling({ x: 1, y: 1, z: 1 });
/** A map whose columns are square and of one length to within this keeps boxes boxes, up to rounding. */
const EVEN = 1e-14;

/** How much a map stretches, if it does so evenly; else NaN. */
function evenStretch(map: Affine): number {
  const columns = columnsOf(map);
  const dot = (i: number, j: number): number =>
    columns[i] * columns[j] + columns[i + 1] * columns[j + 1] + columns[i + 2] * columns[j + 2];
  const squared = dot(0, 0);
  const flaws = [dot(0, 3), dot(3, 6), dot(6, 0), dot(3, 3) - squared, dot(6, 6) - squared];
  return flaws.every((flaw) => Math.abs(flaw) <= EVEN * squared) ? Math.sqrt(squared) : NaN;
}

/** A soup in a shape's frame. Its points are mapped as they are read, so that scaled copies share one tree. */
export class Mesh extends Pieces implements Group {
  readonly soup: Soup;
  readonly map: Affine;
  readonly count: number;
  readonly isSolid: boolean;
  readonly isMirrored: boolean;

  constructor(soup: Soup, isSolid: boolean, map = IDENTITY) {
    super();
    this.soup = soup;
    this.map = map;
    this.count = soup.count;
    this.isSolid = isSolid;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = map;
    this.isMirrored = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx) < 0;
    this.isThin = !this.isSolid;
    this.groups.push(this);
    this.meshes.push(this);
    const { limits, radius } = soup;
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

  tree(): ObbTree {
    return this.soup.tree();
  }

  piece(triangle: number, scratch: Triangle): Convex {
    this.writeLocal(triangle, scratch.points);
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

  /** Writes a triangle's corners in the shape's frame, to the same bits as `vertices`. */
  writeLocal(triangle: number, to: Float64Array): void {
    const { positions, indices } = this.soup;
    for (let corner = 0; corner < 3; corner++) {
      const from = 3 * indices[3 * triangle + corner];
      to[3 * corner] = positions[from];
      to[3 * corner + 1] = positions[from + 1];
      to[3 * corner + 2] = positions[from + 2];
    }
    if (this.map !== IDENTITY) mapPoints(to, this.map, to);
  }

  mapped(outer: Affine): Mesh {
    const { soup, isSolid } = this;
    const map = compose(outer, this.map);
    map.stretch = evenStretch(map);
    if (map.stretch * soup.size > LEAST_UNIT) return new Mesh(soup, isSolid, map);
    const baked = new Soup(mapPoints(soup.positions, map), soup.indices, null, isSolid ? soup.closure() : null);
    return new Mesh(baked, isSolid);
  }

  vertices(): Float64Array {
    return this.map === IDENTITY ? this.soup.positions : mapPoints(this.soup.positions, this.map);
  }

  extend(bounds: Bounds, pose: Pose): void {
    const site = new Site().place(this, pose);
    const { links, order } = site.tree;
    const corners = new Float64Array(9);
    for (let pending = [0], node; (node = pending.pop()) !== undefined;) {
      if (isWithin(bounds, site, node)) continue;
      const link = links[node + LINK];
      if (link >= 0) pending.push(link, link + NODE_WORDS);
      for (let slot = leafStart(link); link < 0 && slot < leafEnd(link); slot++) {
        this.writeLocal(order[slot], corners);
        extendByPoints(bounds, pose, corners);
      }
    }
  }
}

/** Whether a node surely lies within some world bounds. */
function isWithin({ min, max }: Bounds, { tree, turn, shift, unit, error }: Site, node: number): boolean {
  const { boxes } = tree;
  for (let k = 0; k < 3; k++) {
    const along = (at: number): number =>
      turn[3 * k] * boxes[at] + turn[3 * k + 1] * boxes[at + 1] + turn[3 * k + 2] * boxes[at + 2];
    let half = error;
    for (let i = 0; i < 3; i++)
      half += unit * boxes[node + HALVES + i] * (Math.abs(along(node + AXES + 3 * i)) + BOX_ERROR);
    const center = shift[k] + unit * along(node);
    const axis = k === 0 ? 'x' : k === 1 ? 'y' : 'z';
    if (center - half < min[axis] || center + half > max[axis]) return false;
  }
  return true;
}

/** A mesh at a place in the world. */
export class MeshSite extends Site {
  mesh!: Mesh;

  set(mesh: Mesh, pose: Pose): this {
    this.mesh = mesh;
    return this.place(mesh, pose);
  }

  /** Writes a triangle's world-space corners, for which verdicts are exact. */
  writeTriangle(triangle: number, to: Float64Array, at: number): void {
    this.writeCorners(this.mesh.soup.indices, 3 * triangle, 3 * triangle + 3, to, at);
  }

  /** The same for the triangles of a leaf, one after another. */
  writeLeaf(leaf: number, to: Float64Array, at: number): void {
    this.writeCorners(this.mesh.soup.sorted(), 3 * leafStart(leaf), 3 * leafEnd(leaf), to, at);
  }

  /** It rounds just as `mapPoints` and then `Pose.place` do. */
  private writeCorners(indices: Uint32Array, start: number, end: number, to: Float64Array, at: number): void {
    const { pose } = this;
    const { map, soup } = this.mesh;
    const { positions } = soup;
    const isMapped = map !== IDENTITY;
    for (let i = start; i < end; i++, at += 3) {
      const from = 3 * indices[i];
      const u = positions[from];
      const v = positions[from + 1];
      const w = positions[from + 2];
      const x = isMapped ? map.xx * u + map.xy * v + map.xz * w + map.x : u;
      const y = isMapped ? map.yx * u + map.yy * v + map.yz * w + map.y : v;
      const z = isMapped ? map.zx * u + map.zy * v + map.zz * w + map.z : w;
      to[at] = pose.xx * x + pose.xy * y + pose.xz * z + pose.x;
      to[at + 1] = pose.yx * x + pose.yy * y + pose.yz * z + pose.y;
      to[at + 2] = pose.zx * x + pose.zy * y + pose.zz * z + pose.z;
    }
  }
}
