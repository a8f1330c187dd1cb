import { buildTree } from '../mesh/build.js';
import { IDENTITY, type Mesh } from '../mesh/mesh.js';
import type { Group } from '../mesh/site.js';
import type { ObbTree } from '../mesh/tree.js';
import { Pose } from '../math/pose.js';
import type { Affine } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Triangle } from '../shapes/triangle.js';
import { type Bounds, Scratch, type Vector } from '../math/vector.js';
import { convexAt, countConvexes, meshesOf, Pieces } from './pieces.js';

/** A convex piece or a mesh in a compound's frame, and the caller's number of the part that it came from. */
interface Member<T> {
  geometry: T;
  part: number;
}

function lengthOf({ x, y, z }: Vector): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** A triangle from some of a piece's corners, by which the tree turns and splits its boxes. */
function standIn({ points, count }: Convex): number[] {
  return [0, Math.min(count - 1, 1), count > 3 ? 3 : count - 1].flatMap((i) => [...points.subarray(3 * i, 3 * i + 3)]);
}

/** A compound's convex pieces, under one tree that is built on first use. */
class Cluster implements Group {
  readonly map = IDENTITY;
  readonly count: number;
  readonly reach: number;
  private readonly convexes: Convex[];
  private built: ObbTree | null = null;

  constructor(convexes: Convex[]) {
    this.convexes = convexes;
    this.count = convexes.length;
    this.reach = convexes.reduce((reach, convex) => Math.max(reach, convex.reach), 0);
  }

  piece(item: number): Convex {
    return this.convexes[item];
  }

  tree(): ObbTree {
    return (this.built ??= this.build());
  }

  private build(): ObbTree {
    const { convexes } = this;
    const farthest = new Scratch();
    const extent = (item: number, x: number, y: number, z: number): number => {
      const { radius, curve, outerRadius } = convexes[item];
      convexes[item].farthest(Object.assign(farthest, { x, y, z }));
      return farthest.x * x + farthest.y * y + farthest.z * z + radius + (curve ? 1e-6 * outerRadius : 0);
    };
    const indices = new Uint32Array(3 * this.count).map((_, i) => i);
    return buildTree(Float64Array.from(convexes.flatMap(standIn)), indices, extent);
  }
}

/** The geometry of a compound: convex pieces and meshes, with nesting flattened and each part's place baked in. */
export class Assembly extends Pieces {
  /** The part of each convex piece, then of each mesh. */
  private readonly parts: number[] = [];
  /** The number of each mesh's first piece. */
  private readonly starts: number[] = [];

  /** Each member is mapped by the map with its index. */
  constructor(members: Member<Geometry>[], maps: (index: number) => Affine) {
    super();
    const { convexes, meshes, parts } = this;
    members.forEach(({ geometry, part }, index) => {
      for (let i = 0; i < countConvexes(geometry); i++) {
        convexes.push(convexAt(geometry, i).mapped(maps(index)));
        parts.push(part);
      }
    });
    if (convexes.length > 0) this.groups.push(new Cluster(convexes));
    let start = convexes.length;
    members.forEach(({ geometry, part }, index) => {
      for (const mesh of meshesOf(geometry)) {
        meshes.push(mesh.mapped(maps(index)));
        this.groups.push(meshes[meshes.length - 1]);
        parts.push(part);
        this.starts.push(start);
        start += mesh.count;
      }
    });
    this.measure();
  }

  piece(index: number, scratch: Triangle): Convex {
    return this.meshAt(index)?.piece(index - this.startAt(index), scratch) ?? this.convexes[index];
  }

  partOf(index: number): number {
    const { length } = this.convexes;
    return this.parts[index < length ? index : length + this.findMesh(index)];
  }

  meshAt(index: number): Mesh | null {
    return index < this.convexes.length ? null : this.meshes[this.findMesh(index)];
  }

  startAt(index: number): number {
    return this.starts[this.findMesh(index)];
  }

  mapped(map: Affine): Assembly {
    const members = this.members().map((geometry, i) => ({ geometry, part: this.parts[i] }));
    return new Assembly(members, () => map);
  }

  vertices(): Float64Array {
    const lists = this.members().map((member) => member.vertices());
    const all = new Float64Array(lists.reduce((length, list) => length + list.length, 0));
    let at = 0;
    for (const list of lists) {
      all.set(list, at);
      at += list.length;
    }
    return all;
  }

  extend(bounds: Bounds, pose: Pose): void {
    for (const member of this.members()) member.extend(bounds, pose);
  }

  private members(): (Convex | Mesh)[] {
    return [...this.convexes, ...this.meshes];
  }

  private findMesh(index: number): number {
    let low = 0;
    for (let high = this.starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= index) low = middle;
      else high = middle;
    }
    return low;
  }

  private measure(): void {
    const min = { x: Infinity, y: Infinity, z: Infinity };
    const max = { x: -Infinity, y: -Infinity, z: -Infinity };
    this.extend({ min, max }, new Pose());
    const center = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 };
    const half = { x: (max.x - min.x) / 2, y: (max.y - min.y) / 2, z: (max.z - min.z) / 2 };
    ({ x: this.centerX, y: this.centerY, z: this.centerZ } = center);
    ({ x: this.halfWidth, y: this.halfHeight, z: this.halfDepth } = half);
    let [radius, reach] = [0, 0];
    for (const member of this.members()) {
      const offset = { x: member.centerX - center.x, y: member.centerY - center.y, z: member.centerZ - center.z };
      radius = Math.max(radius, lengthOf(offset) + member.outerRadius);
      reach = Math.max(reach, member.reach);
      this.isRound ||= member.isRound;
      this.isThin ||= member.isThin;
    }
    this.outerRadius = Math.min(radius, lengthOf(half));
    this.reach = reach;
  }
}
