// The triangles of a three.js mesh, read once for as long as its geometry stays the same.
import { type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, type Mesh, Vector3 } from 'three';
import { OneshadowError } from '../../core/errors.js';
import { type Fit, Template, type Triangles } from '../template.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute | null | undefined;

const versionOf = (attribute: Attribute): number | undefined =>
  attribute && 'data' in attribute ? attribute.data.version : attribute?.version;

/** Everything whose change means that the triangles have changed. */
function stampOf(geometry: BufferGeometry): unknown[] {
  const { index, attributes, drawRange } = geometry;
  return [
    attributes.position,
    versionOf(attributes.position),
    index,
    versionOf(index),
    drawRange.start,
    drawRange.count,
  ];
}

const isDeformed = (mesh: Mesh): boolean =>
  'isSkinnedMesh' in mesh || (!('isInstancedMesh' in mesh) && mesh.geometry.morphAttributes.position !== undefined);

/** What the mesh draws, in its own frame, with only the points that it uses. */
function readTriangles(mesh: Mesh): Triangles {
  const { index, attributes, drawRange } = mesh.geometry;
  const pointCount = attributes.position?.count ?? 0;
  const start = Math.max(0, drawRange.start);
  const end = pointCount && Math.min(index?.count ?? pointCount, drawRange.start + drawRange.count);
  const indices = new Uint32Array(3 * Math.max(0, Math.floor((end - start) / 3)));
  const isUsed = new Uint8Array(pointCount);
  for (let i = 0; i < indices.length; i++) {
    indices[i] = index ? index.getX(start + i) : start + i;
    if (indices[i] >= pointCount) {
      const problem = `triangle ${Math.floor(i / 3)} uses vertex ${indices[i]}, but there are ${pointCount}`;
      throw new OneshadowError('out-of-range', `${problem}. Correct the geometry's index.`);
    }
    isUsed[indices[i]] = 1;
  }
  const [positions, renumbered] = [new Float64Array(3 * pointCount), new Uint32Array(pointCount)];
  const [point, isPosed] = [new Vector3(), isDeformed(mesh)];
  let count = 0;
  for (let i = 0; i < pointCount; i++) {
    if (!isUsed[i]) continue;
    if (isPosed) mesh.getVertexPosition(i, point);
    else point.fromBufferAttribute(attributes.position, i);
    point.toArray(positions, 3 * count);
    renumbered[i] = count++;
  }
  return { positions: positions.subarray(0, 3 * count), indices: indices.map((i) => renumbered[i]) };
}

interface Reading {
  stamp: unknown[];
  /** By fit and solidity. Null where there are no triangles. */
  templates: Map<string, Template | null>;
}

/** By geometry, which meshes share; by mesh where a skin or morph targets make it the mesh's own. */
const readings = /* @__PURE__ */ new WeakMap<BufferGeometry | Mesh, Reading>();

/** Makes the next reading of a skinned or morphed mesh take the pose that it has then. */
export function forgetPose(mesh: Mesh): void {
  readings.delete(mesh);
}

export function templateOf(mesh: Mesh, fit: Fit, solid: boolean | 'auto'): Template | null {
  if ('isBatchedMesh' in mesh || 'isInstancedBufferGeometry' in mesh.geometry) {
    const problem = 'it is a BatchedMesh or has an InstancedBufferGeometry';
    throw new OneshadowError(
      'unsupported',
      `${problem}. Use an InstancedMesh, or leave it out with the filter option.`,
    );
  }
  const [owner, stamp] = [isDeformed(mesh) ? mesh : mesh.geometry, stampOf(mesh.geometry)];
  let reading = readings.get(owner);
  if (!reading?.stamp.every((value, i) => value === stamp[i]))
    readings.set(owner, (reading = { stamp, templates: new Map() }));
  const key = `${fit} ${solid}`;
  if (!reading.templates.has(key)) {
    const triangles = readTriangles(mesh);
    reading.templates.set(key, triangles.indices.length > 0 ? new Template(triangles, fit, solid) : null);
  }
  return reading.templates.get(key) ?? null;
}
