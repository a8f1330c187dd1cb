// The constructors that a save of the plane is loaded with.
import { Collider } from '../2d/collider.js';
import { compound } from '../2d/shapes/compound.js';
import { ellipse } from '../2d/shapes/curved.js';
import { polygon, polyline } from '../2d/shapes/polygon.js';
import { box, capsule, circle, hull, segment } from '../2d/shapes/primitives.js';
import type { Shape, ShapeDefinition } from '../2d/shapes/shape.js';
import { TileGrid } from '../2d/tile-grid.js';
import type { Catalogue } from '../dynamics/save/contents.js';
import { Body } from './body.js';
import { Character } from './character.js';
import { DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint } from './joints.js';

function createShape(definition: ShapeDefinition): Shape | undefined {
  switch (definition.type) {
    case 'circle':
      return circle(definition.radius);
    case 'box':
      return box(definition.width, definition.height);
    case 'segment':
      return segment(definition.a, definition.b);
    case 'capsule':
      return capsule(definition.a, definition.b, definition.radius);
    case 'hull':
      return hull(definition.points, { radius: definition.radius });
    case 'polygon':
      return polygon(definition.points, { holes: definition.holes });
    case 'polyline':
      return polyline(definition.points);
    case 'ellipse':
      return ellipse(definition.radiusX, definition.radiusY);
    case 'compound':
      return compound(definition.parts);
    default:
      return undefined;
  }
}

export const CATALOGUE: Readonly<Catalogue> = {
  createShape,
  createCollider: (shape, options) => new Collider(shape, options),
  createGrid: (options) => new TileGrid(options),
  createBody: (collider, options) => new Body(collider, options),
  createCharacter: (collider, options) => new Character(collider, options),
  joints: {
    1: (a, b, options) => new DistanceJoint(a, b, { ...options, anchorA: [0, 0] }),
    2: (a, b, options) => new HingeJoint(a, b, options),
    3: (a, b, options) => new WeldJoint(a, b, options),
    4: (_, b, options) => new DragJoint(b, options),
    5: (a, b, options) => new SliderJoint(a, b, { ...options, axis: [0, 1] }),
    6: (a, b, options) => new WheelJoint(a, b, { ...options, axis: [0, 1] }),
  },
};
