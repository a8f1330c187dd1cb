// The shapes that are the hull of some points, grown by a radius.
import { checkOptions } from '../../core/options.js';
import { checkSize } from '../../core/checks.js';
import { convexHull } from '../../core/planar.js';
import { type Point, readPoint, readPoints, Scratch } from '../math/vector.js';
import { Convex } from './convex.js';
import { massProperties } from './mass-properties.js';
import { massOfRings } from './moments.js';
import { Shape, type ShapeDefinition, tuples } from './shape.js';

/** @internal */
export function convexShape(definition: ShapeDefinition, outline: Float64Array): Shape {
  const geometry = new Convex(outline, 0);
  return new Shape(definition, geometry, massOfRings([geometry.points]));
}

/** @internal */
export function roundedShape(definition: ShapeDefinition, outline: Float64Array, radius: number): Shape {
  return new Shape(definition, new Convex(outline, radius), massProperties);
}

/** @internal The corners of the points' hull, from the one that was given first. */
export function hullOutline(points: Float64Array): Float64Array {
  const corners = convexHull(points);
  const first = corners.reduce((best, corner, i) => (corner < corners[best] ? i : best), 0);
  const outline = new Float64Array(2 * corners.length);
  for (let i = 0; i < outline.length; i++) outline[i] = points[corners[(first + (i >> 1)) % corners.length] + (i & 1)];
  return outline;
}

function readEnds(call: string, a: Point, b: Point): Float64Array {
  const [from, to] = [readPoint(call, 'a', a, new Scratch()), readPoint(call, 'b', b, new Scratch())];
  return Float64Array.of(from.x, from.y, to.x, to.y);
}

/** A disc about the origin. A radius of 0 makes a point. */
export function circle(radius: number): Shape {
  const geometry = new Convex(new Float64Array(2), checkSize('circle', 'radius', radius));
  return new Shape({ type: 'circle', radius }, geometry, { area: Math.PI * radius * radius, x: 0, y: 0 });
}

/** A rectangle centred on the origin, given by its full sizes. */
export function box(width: number, height: number): Shape {
  const x = checkSize('box', 'width', width) / 2;
  const y = checkSize('box', 'height', height) / 2;
  const geometry = new Convex(Float64Array.of(-x, -y, x, -y, x, y, -x, y), 0);
  return new Shape({ type: 'box', width, height }, geometry, { area: width * height, x: 0, y: 0 });
}

/** The line from `a` to `b`, with no thickness. */
export function segment(a: Point, b: Point): Shape {
  const ends = readEnds('segment', a, b);
  const [from, to] = tuples(ends);
  return convexShape({ type: 'segment', a: from, b: to }, ends);
}

/** Everything within `radius` of the segment from `a` to `b`. */
export function capsule(a: Point, b: Point, radius: number): Shape {
  const ends = readEnds('capsule', a, b);
  const [from, to] = tuples(ends);
  return roundedShape({ type: 'capsule', a: from, b: to, radius }, ends, checkSize('capsule', 'radius', radius));
}

/** The convex hull of points in any order, with corners rounded by growing it by `radius`. */
export function hull(points: readonly Point[], options: { radius?: number } = {}): Shape {
  checkOptions('hull', options, ['radius']);
  const flat = readPoints('hull', 'points', points);
  const radius = checkSize('hull', 'radius', options.radius ?? 0);
  return roundedShape({ type: 'hull', points: tuples(flat), radius }, hullOutline(flat), radius);
}
