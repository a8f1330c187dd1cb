// The shapes that editors draw, taken through any flip, stretch or projection.
import { capsule, compound, ellipse, hull, type Part, polygon, polyline, type Shape } from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { atan2 } from '../../core/trig.js';
import type { Totals } from '../limits.js';
import { type ShapeDefect, importPolygon, noArea } from './outline.js';

/** The boxed kinds reach from the origin to (width, height). */
export type Figure =
  | { kind: 'rectangle' | 'ellipse' | 'capsule'; width: number; height: number }
  | { kind: 'polygon' | 'polyline'; points: readonly Tuple[] };

/** An affine map. It is a function and not a matrix so that a tile's corner can land exactly on its cell's. */
export type Mapping = (point: Tuple) => Tuple;

/** A shape, moved and turned. */
export interface FigurePart extends Part {
  position: Tuple;
  angle: number;
}

export function unmoved(shape: Shape): FigurePart {
  return { shape, position: [0, 0], angle: 0 };
}

export function rectangle(width: number, height: number): Tuple[] {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
}

interface Oval {
  center: Tuple;
  first: number;
  second: number;
  angle: number;
}

/** What a map makes of an upright ellipse: its centre, its half axes and the angle of the first. */
function mapEllipse(map: Mapping, [x, y]: Tuple, radiusX: number, radiusY: number): Oval {
  const center = map([x, y]);
  const [u, v] = [map([x + radiusX, y]), map([x, y + radiusY])].map((end) => [end[0] - center[0], end[1] - center[1]]);
  const [xx, xy, yy] = [u[0] * u[0] + v[0] * v[0], u[0] * u[1] + v[0] * v[1], u[1] * u[1] + v[1] * v[1]];
  const noise = SIZE_TOLERANCE * (xx + yy);
  if (Math.abs(xy) <= noise) {
    const first = Math.sqrt(xx);
    return { center, first, second: Math.abs(xx - yy) <= noise ? first : Math.sqrt(yy), angle: 0 };
  }
  const spread = Math.sqrt(((xx - yy) * (xx - yy)) / 4 + xy * xy);
  const first = Math.sqrt((xx + yy) / 2 + spread);
  const angle = atan2(2 * xy, xx - yy) / 2;
  return { center, first, second: Math.abs(u[0] * v[1] - u[1] * v[0]) / first, angle };
}

function ovalPart({ center, first, second, angle }: Oval): FigurePart {
  if (first === second) return unmoved(hull([center], { radius: first }));
  return { shape: ellipse(first, second), position: center, angle };
}

function capsuleParts(width: number, height: number, map: Mapping): FigurePart[] {
  const radius = Math.min(width, height) / 2;
  const start = mapEllipse(map, [radius, radius], radius, radius);
  const end = { ...start, center: map([width - radius, height - radius]) };
  if (width === height) return [ovalPart(start)];
  if (start.first === start.second) return [unmoved(capsule(start.center, end.center, start.first))];
  // Stretched unevenly, its ends are ellipses.
  const [insetX, insetY] = width > height ? [radius, 0] : [0, radius];
  const middle = rectangle(width - 2 * insetX, height - 2 * insetY).map(([x, y]) => map([x + insetX, y + insetY]));
  return [ovalPart(start), unmoved(polygon(middle)), ovalPart(end)];
}

/** The parts that a figure becomes under a map. What is wrong with it is added to `defects`. */
export function partsOf(figure: Figure, map: Mapping, defects: ShapeDefect[], totals: Totals): FigurePart[] {
  totals.add('outlineCorners', 'points' in figure ? figure.points.length : 4);
  if ('points' in figure) {
    const points = figure.points.map(map);
    return [unmoved(figure.kind === 'polygon' ? importPolygon([points], defects, totals) : polyline(points))];
  }
  const { kind, width, height } = figure;
  const isFlat = width === 0 || height === 0;
  if (isFlat) defects.push(noArea(map([0, 0])));
  if (isFlat || kind === 'rectangle') return [unmoved(hull(rectangle(width, height).map(map)))];
  if (kind === 'capsule') return capsuleParts(width, height, map);
  return [ovalPart(mapEllipse(map, [width / 2, height / 2], width / 2, height / 2))];
}

/** Parts as one shape: the part itself where that will do, since a convex shape is faster than a compound. */
export function shapeOf(parts: FigurePart[]): Shape {
  const [{ shape, position, angle }] = parts;
  return parts.length === 1 && position[0] === 0 && position[1] === 0 && angle === 0 ? shape : compound(parts);
}
