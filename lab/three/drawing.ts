// Small pieces of three.js that both 3D views draw with.
import type { Quaternion, Vector } from 'oneshadow/3d';
import { BufferAttribute, BufferGeometry, type Material, type Mesh, type Object3D } from 'three';

export function geometryOf(points: ArrayLike<number>): BufferGeometry {
  const floats = points instanceof Float32Array ? points : new Float32Array(points);
  return new BufferGeometry().setAttribute('position', new BufferAttribute(floats, 3));
}

export function placeAt(object: Object3D, { position, rotation }: { position: Vector; rotation: Quaternion }): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

/** Empties a group, and frees the geometries that it held on the graphics card. Materials are left for reuse. */
export function empty(group: Object3D): void {
  for (const child of group.children) child.traverse((object) => (object as Mesh).geometry?.dispose());
  group.clear();
}

/** Shows through whatever is in front of it. */
export const ON_TOP: Partial<Pick<Material, 'depthTest' | 'depthWrite' | 'transparent'>> = {
  depthTest: false,
  depthWrite: false,
  transparent: true,
};
