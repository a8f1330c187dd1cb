// What a three.js mesh draws: itself, or each of its instances.
import { type BatchedMesh, type InstancedMesh, type Matrix4, Mesh } from 'three';
import { OneshadowError } from '../../core/errors.js';
import type { Request } from './shape-cache.js';

/** `instance` is undefined for a plain mesh. `matrix` is valid only during the call. */
type Visit = (instance: number | undefined, matrix: Matrix4, part: Pick<Request, 'range' | 'slot' | 'posed'>) => void;

function unsupported(problem: string): OneshadowError {
  return new OneshadowError('unsupported', `${problem}, or leave it out with the filter option.`);
}

/** Three has no public test for a deleted instance, but refuses to give its geometry. */
function geometryIdAt(batch: BatchedMesh, instance: number): number {
  try {
    return batch.getGeometryIdAt(instance);
  } catch {
    return -1;
  }
}

function visitBatch(batch: BatchedMesh, matrix: Matrix4, visit: Visit): void {
  if (batch.instanceCount === undefined) throw unsupported('this version of three hides its instances. Update three');
  for (let instance = 0, found = 0; found < batch.instanceCount && instance < batch.maxInstanceCount; instance++) {
    const slot = geometryIdAt(batch, instance);
    if (slot < 0) continue;
    found++;
    const range = batch.getGeometryRangeAt(slot) as Request['range'];
    visit(instance, batch.getMatrixAt(instance, matrix).premultiply(batch.matrixWorld), { range, slot });
  }
}

function visitInstances(mesh: InstancedMesh, matrix: Matrix4, visit: Visit): void {
  const shared = { range: mesh.geometry.drawRange };
  const poseOf = (instance: number): Mesh => {
    const posed = new Mesh(mesh.geometry, mesh.material);
    mesh.getMorphAt(instance, posed);
    return posed;
  };
  for (let instance = 0; instance < Math.min(mesh.count, mesh.instanceMatrix.count); instance++) {
    mesh.getMatrixAt(instance, matrix);
    const part = mesh.morphTexture ? { ...shared, slot: instance, posed: () => poseOf(instance) } : shared;
    visit(instance, matrix.premultiply(mesh.matrixWorld), part);
  }
}

/** `scratch` holds each instance's matrix in turn. */
export function forEachInstance(mesh: Mesh, scratch: Matrix4, visit: Visit): void {
  if ('isInstancedBufferGeometry' in mesh.geometry) {
    throw unsupported('only a shader knows the places of an InstancedBufferGeometry. Use an InstancedMesh');
  }
  if ('isBatchedMesh' in mesh) visitBatch(mesh as BatchedMesh, scratch, visit);
  else if ('isInstancedMesh' in mesh) visitInstances(mesh as InstancedMesh, scratch, visit);
  else visit(undefined, mesh.matrixWorld, { range: mesh.geometry.drawRange });
}
