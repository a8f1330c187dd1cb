import * as flat from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { countCurved, Mosaic } from '../level/mosaic.js';
import { defectOf, importPolygon } from '../level/outline.js';
import type { SceneData } from '../scene.js';
import { colliderOptions, type Kit, numbersOf } from './kit.js';
import type { Point } from './schema.js';

const tuple = (point: Point): Tuple => numbersOf(point) as Tuple;

export const kit: Kit<flat.Shape, flat.Collider<SceneData>, flat.Vector> = {
  shape(entry, faults, totals) {
    switch (entry.type) {
      case 'circle':
        return flat.circle(entry.radius);
      case 'box':
        return flat.box(entry.width, entry.height);
      case 'segment':
        return flat.segment(tuple(entry.a), tuple(entry.b));
      case 'capsule':
        return flat.capsule(tuple(entry.a), tuple(entry.b), entry.radius);
      case 'hull':
        return flat.hull(entry.points.map(tuple), { radius: entry.radius });
      case 'polyline':
        return flat.polyline(entry.points.map(tuple));
      case 'ellipse':
        return flat.ellipse(entry.radiusX, entry.radiusY);
      default: {
        const rings = [entry.points, ...(entry.holes ?? [])].map((ring) => ring.map(tuple));
        return importPolygon(rings, faults, totals);
      }
    }
  },
  compound(parts, shapes, totals) {
    const mosaic = new Mosaic(totals);
    parts.forEach(({ position = [0, 0], angle = 0 }, i) => mosaic.add(shapes[i], ...tuple(position), angle));
    return mosaic.toShape();
  },
  boxedPieces: countCurved,
  collider: (shape, options) =>
    new flat.Collider(shape, colliderOptions(options, 'angle') as flat.ColliderOptions<SceneData>),
  vector: (point) => ({ x: tuple(point)[0], y: tuple(point)[1] }),
  defect(id, fault, { position, angle, scale }) {
    return defectOf(id, { ...fault, point: [fault.point[0] * scale.x, fault.point[1] * scale.y] }, { position, angle });
  },
};
