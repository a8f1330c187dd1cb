// Poses and tensors for set-up work, where a few objects cost nothing.
import { Vec } from '../world/vec.js';
import type { AnyCollider, Binding, Rotation, Transform } from './binding.js';

export function vec(x = 0, y = 0, z = 0): Vec {
  return new Vec().load([x, y, z], 0);
}

export function numbersOf({ x, y, z }: Vec): number[] {
  return [x, y, z];
}

export function transformOf(binding: Binding, collider: AnyCollider): Transform {
  return { position: binding.toWorld(collider, new Vec()), rotation: binding.rotationOf(collider) };
}

/** `inner`, which is given in the frame of `outer`, in the frame that `outer` is given in. */
export function composeTransforms(binding: Binding, outer: Transform, inner: Transform): Transform {
  const position = binding.rotate(outer.rotation, new Vec().set(inner.position)).add(outer.position);
  return { position, rotation: binding.compose(outer.rotation, inner.rotation) };
}

export function invertTransform(binding: Binding, { position, rotation }: Transform): Transform {
  const inverse = binding.invert(rotation);
  return { position: binding.rotate(inverse, new Vec().set(position, -1)), rotation: inverse };
}

export function placeCollider(binding: Binding, collider: AnyCollider, { position, rotation }: Transform): void {
  binding.place(collider, [...numbersOf(position), ...rotation], 0, 3);
}

export function isSameTransform(a: Transform, b: Transform): boolean {
  return a.position.equals(b.position) && a.rotation.every((value, i) => value === b.rotation[i]);
}

/** A symmetric tensor of nine numbers, turned. */
export function rotateTensor(binding: Binding, rotation: Rotation, tensor: readonly number[]): number[] {
  const rows = (from: readonly number[]): number[] =>
    [0, 3, 6].flatMap((at) => numbersOf(binding.rotate(rotation, vec(from[at], from[at + 1], from[at + 2]))));
  const half = rows(tensor);
  return rows(half.map((_, i) => half[3 * (i % 3) + Math.floor(i / 3)]));
}

/** Multiplies a vector by a tensor, in place. */
export function applyTensor(tensor: readonly number[], vector: Vec): Vec {
  const { x, y, z } = vector;
  vector.x = tensor[0] * x + tensor[1] * y + tensor[2] * z;
  vector.y = tensor[3] * x + tensor[4] * y + tensor[5] * z;
  vector.z = tensor[6] * x + tensor[7] * y + tensor[8] * z;
  return vector;
}
