// What a dynamic body makes of a shape with meshes in it: solids for its mass, and convex pieces for its contacts.
import { compound } from '../3d/composite/compound.js';
import { meshesOf } from '../3d/composite/composite.js';
import { decompose } from '../3d/decompose/index.js';
import { asSolid } from '../3d/mesh/public.js';
import type { Shape } from '../3d/shapes/shape.js';
import { OneshadowError } from '../core/errors.js';

const solids = /* @__PURE__ */ new WeakMap<Shape, Shape>();
const decompositions = /* @__PURE__ */ new WeakMap<Shape, Shape>();

function replaceMeshes(shape: Shape, known: WeakMap<Shape, Shape>, replace: (mesh: Shape) => Shape): Shape {
  if (meshesOf(shape.geometry).length === 0) return shape;
  let result = known.get(shape);
  if (result) return result;
  const { definition } = shape;
  result =
    definition.type === 'compound'
      ? compound(definition.parts.map((part) => ({ ...part, shape: replaceMeshes(part.shape, known, replace) })))
      : replace(shape);
  known.set(shape, result);
  return result;
}

/** Refuses a shape with a surface that has no inside. */
export function solidOf(call: string, shape: Shape): Shape {
  return replaceMeshes(shape, solids, (mesh) => {
    const solid = mesh.type === 'mesh' ? asSolid(mesh) : null;
    if (solid) return solid;
    const problem = `${call}: ${mesh.type === 'mesh' ? 'a mesh with a hole' : 'a height field'} has no inside, and so no mass`;
    throw new OneshadowError('not-closed', `${problem}. Make the body 'static' or 'kinematic', or give it a hull().`);
  });
}

export function hullsOf(shape: Shape): Shape {
  return replaceMeshes(shape, decompositions, decompose);
}
