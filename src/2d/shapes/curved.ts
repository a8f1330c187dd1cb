// The shapes that are given by a support function.
import { badArgument, checkSize } from '../../core/checks.js';
import { callUser } from '../../core/context-stack.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { normalize, type Point, readPoint, type Vector } from '../math/vector.js';
import { type Affine, compose, mapSupport, scaling, type Support } from './affine.js';
import { Convex } from './convex.js';
import { bracket, extremes, facet, outlineThrough, supportAabb } from './facets.js';
import { massProperties } from './mass-properties.js';
import { Shape } from './shape.js';

/** @internal So many brackets, each finer than the last, decide most cases without a curve's thousands of facets. */
export const BRACKET_LEVELS = 3;

/** @internal */
export class Curved extends Convex {
  declare readonly support: Support;
  private facets: Convex | null = null;
  private readonly brackets: { inscribed: Convex; circumscribed: Convex }[] = [];

  constructor(
    support: Support,
    override readonly ellipse?: Affine,
  ) {
    const box = supportAabb(support);
    super(box, 0, box, support);
  }

  override mapped(map: Affine): Convex {
    return new Curved(mapSupport(this.support, map), this.ellipse && compose(map, this.ellipse));
  }

  override faceted(): Convex {
    return (this.facets ??= new Convex(facet(this.support, (SUPPORT_TOLERANCE / 2) * this.outerRadius), 0));
  }

  /** A polygon that is clearly inside it and one around it. They have 8 corners at level 0, and 4 times as many at the next. */
  bracket(level: number): { inscribed: Convex; circumscribed: Convex } {
    if (this.brackets[level]) return this.brackets[level];
    const { inner, outer } = bracket(this.support, 8 << (2 * level));
    return (this.brackets[level] = { inscribed: new Convex(inner, 0), circumscribed: new Convex(outer, 0) });
  }

  override outlineThrough(placed: Float64Array, pose: Pose): Float64Array {
    const [x, y] = [placed[0] - pose.x, placed[1] - pose.y];
    const point = { x: pose.cos * x + pose.sin * y, y: pose.cos * y - pose.sin * x };
    return outlineThrough(this.support, point, this.outerRadius);
  }

  override extremes({ cos, sin }: Pose): Float64Array {
    return Float64Array.from(extremes(this.support, cos, sin).flatMap(({ x, y }) => [x, y]));
  }
}

/** An ellipse about the origin, given by its half axes. */
export function ellipse(radiusX: number, radiusY: number): Shape {
  checkSize('ellipse', 'radiusX', radiusX);
  checkSize('ellipse', 'radiusY', radiusY);
  const support: Support = (vector) => {
    vector.x *= radiusX;
    vector.y *= radiusY;
    normalize(vector);
    vector.x *= radiusX;
    vector.y *= radiusY;
  };
  const geometry = new Curved(support, scaling({ x: radiusX, y: radiusY }));
  return new Shape({ type: 'ellipse', radiusX, radiusY }, geometry, { area: Math.PI * radiusX * radiusY, x: 0, y: 0 });
}

/**
 * Any convex shape. `support` takes a unit direction and returns the shape's farthest point along it.
 * It must always give the same answer.
 */
export function convex(support: (direction: Vector) => Point): Shape {
  if (typeof support !== 'function') throw badArgument('convex', 'support', support, 'a function');
  const geometry = new Curved((vector) => {
    normalize(vector);
    readPoint('convex', 'support(direction)', callUser(support, { x: vector.x, y: vector.y }), vector);
  });
  return new Shape({ type: 'convex', support }, geometry, massProperties);
}
