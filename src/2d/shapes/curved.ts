// The shapes that are given by a support function.
import { badArgument, checkSize } from '../../core/checks.js';
import { normalize, type Point, readPoint, type Vector } from '../vector.js';
import { Convex } from './convex.js';
import { convexLamina } from './lamina.js';
import { Shape } from './shape.js';

/** An ellipse about the origin, given by its half axes. */
export function ellipse(radiusX: number, radiusY: number): Shape {
  checkSize('ellipse', 'radiusX', radiusX);
  checkSize('ellipse', 'radiusY', radiusY);
  const geometry = Convex.curved((vector) => {
    vector.x *= radiusX;
    vector.y *= radiusY;
    normalize(vector);
    vector.x *= radiusX;
    vector.y *= radiusY;
  });
  return new Shape({ type: 'ellipse', radiusX, radiusY }, geometry, { area: Math.PI * radiusX * radiusY, x: 0, y: 0 });
}

/**
 * Any convex shape. `support` takes a unit direction and returns the shape's farthest point along it.
 * It must always give the same answer, and must not call back into the library's queries.
 */
export function convex(support: (direction: Vector) => Point): Shape {
  if (typeof support !== 'function') throw badArgument('convex', 'support', support, 'a function');
  const geometry = Convex.curved((vector) => {
    normalize(vector);
    readPoint('convex', 'support(direction)', support({ x: vector.x, y: vector.y }), vector);
  });
  return new Shape({ type: 'convex', support }, geometry, convexLamina(geometry.faceted()));
}
