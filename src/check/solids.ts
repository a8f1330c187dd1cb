// A check takes every closed part as solid, however it is wound and whatever it was read as.
import { Collider, compound, type Shape } from '../3d/index.js';
import { asSolid, findHoles } from '../3d/mesh/public.js';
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
  const shape = solidByShape.get(collider.shape) ?? solidShape(collider.shape);
  solidByShape.set(collider.shape, shape);
  if (shape === collider.shape) return collider;
  const { position, rotation, scale, data, category, mask } = collider;
  return new Collider(shape, { position, rotation, scale, data, category, mask });
}

export function isSurface({ shape: { definition } }: Collider): boolean {
  return definition.type === 'mesh' && !definition.solid;
}

/** The defect of a mesh that is not closed, at its widest hole. */
export function holeDefect(id: string, collider: Collider): ClashDefect {
  const holes = findHoles(collider);
  const { point } = holes[0];
  const place = `(${[point.x, point.y, point.z].map((value) => Number(value.toPrecision(9))).join(', ')})`;
  const problem =
    holes.length > 1 ? `It has ${holes.length} holes, the widest at ${place}` : `It has a hole at ${place}`;
  const message = `${problem}. It has no inside, so a part that lies wholly within it is not found.`;
  return { code: 'not-closed', id, message, point };
}
