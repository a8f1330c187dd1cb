// Small pieces of three.js that the 3D views draw with.
import type { Bounds, Quaternion, Vector } from 'oneshadow/3d';
import { Box3, BufferAttribute, BufferGeometry, type Material, type Mesh, type Object3D, Vector3 } from 'three';

export function geometryOf(points: ArrayLike<number>): BufferGeometry {
  const floats = points instanceof Float32Array ? points : new Float32Array(points);
  return new BufferGeometry().setAttribute('position', new BufferAttribute(floats, 3));
}

interface Pose {
  position: Vector;
  rotation: Quaternion;
}

export function placeAt(object: Object3D, { position, rotation }: Pose): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

/** Places a mesh whose geometry is measured from `center`, a point in its collider's own frame. */
export function placeSurface(object: Object3D, pose: Pose & { scale: Vector }, center: Vector): void {
  placeAt(object, pose);
  object.scale.copy(pose.scale);
  object.position.add(new Vector3().copy(center).multiply(pose.scale).applyQuaternion(object.quaternion));
}

export const boxAround = (all: readonly Bounds[]): Box3 =>
  all.reduce<Box3>(
    (box, { min, max }) => box.union(new Box3(new Vector3().copy(min), new Vector3().copy(max))),
    new Box3(),
  );

export const diagonalOf = ({ min, max }: Bounds): number => new Vector3().subVectors(max, min).length();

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
