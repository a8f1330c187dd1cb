// The shapes of three.js meshes, built once for as long as their triangles stay the same.
import type { BufferGeometry, Mesh } from 'three';
import { getOrInsert } from '../../core/maps.js';
import { type Fit, SharedShape } from '../shared-shape.js';
import { isPosed, type Range, readTriangles, stampOf } from './triangles.js';

export interface Request {
  mesh: Mesh;
  range: Range;
  fit: Fit;
  solid: boolean | 'auto';
  /** Tells apart the geometries of a BatchedMesh, or the poses of an InstancedMesh. */
  slot?: number;
  /** Gives a mesh in the pose of one instance. */
  posed?: () => Mesh;
}

interface Entry {
  stamp: unknown[];
  /** Null if there are no triangles. */
  shared: SharedShape | null;
}

type Entries = WeakMap<BufferGeometry | Mesh, Map<string, Entry>>;

/** Lets two ObjectColliders share a tree. Nothing is taken from it until its triangles have been compared. */
const built: Entries = /* @__PURE__ */ new WeakMap();

const entriesOf = (all: Entries, owner: BufferGeometry | Mesh): Map<string, Entry> =>
  getOrInsert(all, owner, () => new Map());

export class ShapeCache {
  private readonly entries: Entries = new WeakMap();

  /** With `deform`, a skinned or morphed mesh is read again in its present pose. */
  get({ mesh, range, fit, solid, slot, posed }: Request, deform: boolean): SharedShape | null {
    const hasPose = posed !== undefined || isPosed(mesh);
    const [owner, key, stamp] = [hasPose ? mesh : mesh.geometry, `${fit} ${solid} ${slot}`, stampOf(mesh, range)];
    const own = entriesOf(this.entries, owner);
    const known = own.get(key);
    if (known?.stamp.every((value, i) => value === stamp[i]) && !(deform && hasPose)) return known.shared;
    const triangles = readTriangles(posed?.() ?? mesh, range);
    const earlier = (known ?? entriesOf(built, owner).get(key))?.shared;
    const isEmpty = triangles.indices.length === 0;
    let shared = earlier?.matches(triangles) ? earlier : null;
    if (!isEmpty) shared ??= known?.shared?.withTriangles(triangles) ?? new SharedShape(triangles, fit, solid);
    for (const entries of [own, entriesOf(built, owner)]) entries.set(key, { stamp, shared });
    return shared;
  }
}
