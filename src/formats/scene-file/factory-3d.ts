import { countConvexes, meshesOf } from '../../3d/composite/composite.js';
import * as solid from '../../3d/index.js';
import type { SceneData } from '../scene.js';
import { colliderOptions, type Factory, numbersOf } from './factory.js';

function boxedPieces({ geometry }: solid.Shape): number {
  return countConvexes(geometry) + meshesOf(geometry).length;
}

export const factory: Readonly<Factory<solid.Shape, solid.Collider<SceneData>, solid.Vector>> = {
  shape(entry) {
    switch (entry.type) {
      case 'sphere':
        return solid.sphere(entry.radius);
      case 'box':
        return solid.box(entry.width, entry.height, entry.depth);
      case 'segment':
        return solid.segment(numbersOf(entry.a), numbersOf(entry.b));
      case 'capsule':
        return solid.capsule(numbersOf(entry.a), numbersOf(entry.b), entry.radius);
      case 'hull':
        return solid.hull(entry.points.map(numbersOf), { radius: entry.radius });
      case 'cylinder':
        return solid.cylinder(entry.radius, entry.height);
      case 'cone':
        return solid.cone(entry.radius, entry.height);
      case 'ellipsoid':
        return solid.ellipsoid(entry.radiusX, entry.radiusY, entry.radiusZ);
      case 'heightfield':
        return solid.heightfield(entry.heights, { columns: entry.columns, cellSize: entry.cellSize });
      default:
        return solid.mesh(entry.positions, entry.indices, { solid: entry.solid ?? false });
    }
  },
  compound(parts, shapes, totals) {
    for (const shape of shapes) totals.add('boxedPieces', boxedPieces(shape));
    return solid.compound(
      parts.map(({ position, rotation }, i) => ({
        shape: shapes[i],
        position: position && numbersOf(position),
        rotation: rotation && numbersOf(rotation),
      })),
    );
  },
  boxedPieces,
  collider: (shape, options) =>
    new solid.Collider(shape, colliderOptions(options, 'rotation') as solid.ColliderOptions<SceneData>),
  vector(point) {
    const [x, y, z] = numbersOf(point);
    return { x, y, z };
  },
};
