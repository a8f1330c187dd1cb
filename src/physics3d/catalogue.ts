// The constructors that a save of space is loaded with.
import { Collider } from '../3d/collider.js';
import { compound } from '../3d/composite/index.js';
import { heightfield, loadMesh, saveMesh } from '../3d/mesh/index.js';
import { cone, cylinder, ellipsoid } from '../3d/shapes/curved.js';
import { box, capsule, hull, segment, sphere } from '../3d/shapes/primitives.js';
import type { Shape, ShapeDefinition } from '../3d/shapes/shape.js';
import type { Catalogue } from '../dynamics/save/contents.js';
import { BallJoint } from './ball-joint.js';
import { Body } from './body.js';
import { Character } from './character.js';
import { DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint } from './joints.js';

function createShape(definition: ShapeDefinition): Shape | undefined {
  switch (definition.type) {
    case 'sphere':
      return sphere(definition.radius);
    case 'box':
      return box(definition.width, definition.height, definition.depth);
    case 'segment':
      return segment(definition.a, definition.b);
    case 'capsule':
      return capsule(definition.a, definition.b, definition.radius);
    case 'hull':
      return hull(definition.points, { radius: definition.radius });
    case 'cylinder':
      return cylinder(definition.radius, definition.height);
    case 'cone':
      return cone(definition.radius, definition.height);
    case 'ellipsoid':
      return ellipsoid(definition.radiusX, definition.radiusY, definition.radiusZ);
    case 'heightfield':
      return heightfield(definition.heights, { columns: definition.columns, cellSize: definition.cellSize });
    case 'compound':
      return compound(definition.parts);
    default:
      return undefined;
  }
}

export const CATALOGUE: Readonly<Catalogue> = {
  createShape,
  createCollider: (shape, options) => new Collider(shape, options),
  createBody: (collider, options) => new Body(collider, options),
  createCharacter: (collider, options) => new Character(collider, options),
  joints: {
    1: (a, b, options) => new DistanceJoint(a, b, { ...options, anchorA: [0, 0, 0] }),
    2: (a, b, options) => new HingeJoint(a, b, { ...options, axis: [0, 1, 0] }),
    3: (a, b, options) => new WeldJoint(a, b, options),
    4: (_, b, options) => new DragJoint(b, options),
    5: (a, b, options) => new SliderJoint(a, b, { ...options, axis: [0, 1, 0] }),
    6: (a, b, options) => new WheelJoint(a, b, { ...options, axis: [0, 1, 0], axle: [1, 0, 0] }),
    7: (a, b, options) => new BallJoint(a, b, options),
  },
  saveMesh,
  loadMesh,
};
