// A check takes every closed part as solid, however it is wound and whatever it was read as.
import { Collider, compound, type Shape, type Vector } from '../3d/index.js';
import { asSolid, findHoles } from '../3d/mesh/public.js';
import { getOrInsert } from '../core/maps.js';
import type { ClashDefect } from './report.js';

function solidShape(shape: Shape): Shape {
  const { definition } = shape;
  if (definition.type === 'mesh') return asSolid(shape) ?? shape;
  if (definition.type !== 'compound') return shape;
  const parts = definition.parts.map((part) => ({ ...part, shape: solidShape(part.shape) }));
  return parts.every((part, i) => part.shape === definition.parts[i].shape) ? shape : compound(parts);
}

const solidByShape = /* @__PURE__ */ new WeakMap<Shape, Shape>();

/** The collider itself, or a copy of it in which every closed mesh is solid. Instances still share their shape. */
export function solidCollider<Data>(collider: Collider<Data>): Collider<Data> {
  const shape = getOrInsert(solidByShape, collider.shape, () => solidShape(collider.shape));
  return shape === collider.shape ? collider : new Collider(shape, collider);
}

export function isSurface({ shape: { definition } }: Collider): boolean {
  return definition.type === 'mesh' && !definition.solid;
}

/** The holes of a mesh, or of the meshes in a compound, in world space. */
function holesOf(collider: Collider): Vector[] {
  const { shape, scale, pose } = collider;
  if (isSurface(collider)) return findHoles(collider).map(({ point }) => point);
  if (shape.definition.type !== 'compound') return [];
  const points = shape.definition.parts.flatMap(({ shape, ...place }) => holesOf(new Collider(shape, place)));
  return points.map(({ x, y, z }) => pose.toWorld({ x: x * scale.x, y: y * scale.y, z: z * scale.z }));
}

/** The defect of a collider that is not closed, if it is not. */
export function holeDefects(id: string, collider: Collider): ClashDefect[] {
  const holes = holesOf(collider);
  if (holes.length === 0) return [];
  const [point] = holes;
  const place = `(${[point.x, point.y, point.z].map((value) => Number(value.toPrecision(9))).join(', ')})`;
  const problem = holes.length > 1 ? `It has ${holes.length} holes, one at ${place}` : `It has a hole at ${place}`;
  const message = `${problem}. It has no inside, so a part that lies wholly within it is not found.`;
  return [{ code: 'not-closed', id, message, point }];
}
