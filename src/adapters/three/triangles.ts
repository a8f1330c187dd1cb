// The triangles that a three.js mesh draws.
import { type BufferAttribute, type InterleavedBufferAttribute, type Mesh, type SkinnedMesh, Vector3 } from 'three';
import { OneshadowError } from '../../core/errors.js';
import type { Triangles } from '../shared-shape.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute | null | undefined;

/** A run of a geometry's index, or of its vertices if it has none. */
export interface Range {
  start: number;
  count: number;
}

const versionOf = (attribute: Attribute): number | undefined =>
  attribute && 'data' in attribute ? attribute.data.version : attribute?.version;

/** The values of which one changes when a mesh's triangles do, poses aside. */
export function stampOf({ geometry: { index, attributes } }: Mesh, { start, count }: Range): unknown[] {
  return [attributes.position, versionOf(attributes.position), index, versionOf(index), start, count];
}

/** Whether a skin or morph targets give the mesh points of its own. */
export function isPosed(mesh: Mesh): boolean {
  return 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences !== undefined;
}

/** In the mesh's own frame and present pose, with only the points that are used. */
export function readTriangles(mesh: Mesh, range: Range): Triangles {
  const { index, attributes } = mesh.geometry;
  const pointCount = attributes.position?.count ?? 0;
  const start = Math.max(0, range.start);
  const end = pointCount && Math.min(index?.count ?? pointCount, range.start + range.count);
  const indices = new Uint32Array(3 * Math.max(0, Math.floor((end - start) / 3)));
  let [least, most] = [pointCount, -1];
  for (let i = 0; i < indices.length; i++) {
    const vertex = (indices[i] = index ? index.getX(start + i) : start + i);
    if (vertex >= pointCount) {
      const problem = `triangle ${Math.floor(i / 3)} uses vertex ${vertex}, but there are ${pointCount}`;
      throw new OneshadowError('out-of-range', `${problem}. Correct the geometry's index.`);
    }
    least = Math.min(least, vertex);
    most = Math.max(most, vertex);
  }
  // A range of a BatchedMesh uses only a short run of its vertices.
  const renumbered = new Int32Array(Math.max(0, most + 1 - least)).fill(-1);
  for (let i = 0; i < indices.length; i++) renumbered[indices[i] - least] = 0;
  // Bones need not lie below the object whose matrices were updated.
  for (const bone of (mesh as SkinnedMesh).skeleton?.bones ?? []) bone.updateWorldMatrix(true, false);
  const [positions, point, hasPose] = [new Float64Array(3 * renumbered.length), new Vector3(), isPosed(mesh)];
  let count = 0;
  for (let i = 0; i < renumbered.length; i++) {
    if (renumbered[i] < 0) continue;
    if (hasPose) mesh.getVertexPosition(least + i, point);
    else point.fromBufferAttribute(attributes.position, least + i);
    point.toArray(positions, 3 * count);
    renumbered[i] = count++;
  }
  for (let i = 0; i < indices.length; i++) indices[i] = renumbered[indices[i] - least];
  return { positions: positions.subarray(0, 3 * count), indices };
}
