import { Pose } from '../math/pose.js';
import { type Bounds, length, load, Scratch } from '../math/vector.js';
import type { PieceGroup } from '../mesh/bvh-instance.js';
import type { Mesh } from '../mesh/mesh.js';
import type { Affine } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import { Geometry } from '../shapes/geometry.js';
import type { Triangle } from '../shapes/triangle.js';
import { type Composite, convexAt, countConvexes, isCurved, meshesOf, thinnestOf } from './composite.js';
import { ConvexGroup } from './convex-group.js';
import type { Union } from './union.js';

/** The geometry of a part, its place, and the user's number for it. */
interface Member {
  geometry: Geometry;
  map: Affine;
  part: number;
}

/** The geometry of a compound: convex pieces and meshes, with nesting flattened and each part's place baked in. */
export class Compound extends Geometry implements Composite {
  readonly groups: PieceGroup[] = [];
  readonly convexes: Convex[] = [];
  readonly meshes: Mesh[] = [];
  isThin = false;
  readonly thinnest: number;
  readonly isCurved: boolean;
  /** Made when a point inside first needs its way out. Null if that gains nothing. */
  union: Union | null | undefined = undefined;
  /** The part of each convex piece, then of each mesh. */
  private readonly parts: number[] = [];
  /** The number of each mesh's first piece. */
  private readonly starts: number[] = [];

  constructor(members: Member[]) {
    super();
    const { convexes, meshes, parts } = this;
    for (const { geometry, map, part } of members) {
      for (let i = 0; i < countConvexes(geometry); i++) {
        convexes.push(convexAt(geometry, i).mapped(map));
        parts.push(part);
      }
    }
    if (convexes.length > 0) this.groups.push(new ConvexGroup(convexes));
    let start = convexes.length;
    for (const { geometry, map, part } of members) {
      for (const mesh of meshesOf(geometry)) {
        meshes.push(mesh.mapped(map));
        this.groups.push(meshes[meshes.length - 1]);
        parts.push(part);
        this.starts.push(start);
        start += mesh.count;
      }
    }
    this.thinnest = convexes.reduce((least, convex) => Math.min(least, thinnestOf(convex)), Infinity);
    this.isCurved = convexes.some(isCurved);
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

  mapped(map: Affine): Compound {
    return new Compound(this.members().map((geometry, i) => ({ geometry, map, part: this.parts[i] })));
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
    this.centerX = (min.x + max.x) / 2;
    this.centerY = (min.y + max.y) / 2;
    this.centerZ = (min.z + max.z) / 2;
    this.halfWidth = (max.x - min.x) / 2;
    this.halfHeight = (max.y - min.y) / 2;
    this.halfDepth = (max.z - min.z) / 2;
    const lengthOf = (...vector: number[]): number => length(load(new Scratch(), Float64Array.from(vector), 0));
    let radius = (this.reach = 0);
    for (const { centerX, centerY, centerZ, outerRadius, reach, isRound, isThin } of this.members()) {
      radius = Math.max(
        radius,
        lengthOf(centerX - this.centerX, centerY - this.centerY, centerZ - this.centerZ) + outerRadius,
      );
      this.reach = Math.max(this.reach, reach);
      this.isRound ||= isRound;
      this.isThin ||= isThin;
    }
    this.outerRadius = Math.min(radius, lengthOf(this.halfWidth, this.halfHeight, this.halfDepth));
  }
}
