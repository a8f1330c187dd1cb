// The shapes that are the hull of some points, grown by a radius.
import { checkOptions } from '../../core/options.js';
import { checkSize } from '../../core/checks.js';
import { type Point, readPoint, readPoints, Scratch } from '../math/vector.js';
import { convexMass, symmetricMass } from './mass-properties.js';
import { Convex } from './convex.js';
import { Shape, type ShapeDefinition, tuples } from './shape.js';

function convexShape(definition: ShapeDefinition, geometry: Convex): Shape {
  return new Shape(definition, geometry, () => convexMass(geometry));
}

function readEnds(call: string, a: Point, b: Point): Float64Array {
  const [from, to] = [readPoint(call, 'a', a, new Scratch()), readPoint(call, 'b', b, new Scratch())];
  return Float64Array.of(from.x, from.y, from.z, to.x, to.y, to.z);
}

/** A ball about the origin. A radius of 0 makes a point. */
export function sphere(radius: number): Shape {
  return convexShape(
    { type: 'sphere', radius },
    new Convex(new Float64Array(3), checkSize('sphere', 'radius', radius)),
  );
}

/** A box centred on the origin, given by its full sizes along x, y and z. */
export function box(width: number, height: number, depth: number): Shape {
  const x = checkSize('box', 'width', width) / 2;
  const y = checkSize('box', 'height', height) / 2;
  const z = checkSize('box', 'depth', depth) / 2;
  return new Shape({ type: 'box', width, height, depth }, Convex.box({ x, y, z }, { x: 0, y: 0, z: 0 }), () =>
    symmetricMass(width * height * depth, 0, (x * x) / 3, (y * y) / 3, (z * z) / 3),
  );
}

/** The line from `a` to `b`, with no thickness. */
export function segment(a: Point, b: Point): Shape {
  const ends = readEnds('segment', a, b);
  const [from, to] = tuples(ends);
  return convexShape({ type: 'segment', a: from, b: to }, new Convex(ends, 0));
}

/** Everything within `radius` of the segment from `a` to `b`. */
export function capsule(a: Point, b: Point, radius: number): Shape {
  const ends = readEnds('capsule', a, b);
  const [from, to] = tuples(ends);
  const geometry = new Convex(ends, checkSize('capsule', 'radius', radius));
  return convexShape({ type: 'capsule', a: from, b: to, radius }, geometry);
}

/** The convex hull of any points, even flat or repeated ones, with edges rounded by growing it by `radius`. */
export function hull(points: readonly Point[], options?: { radius?: number }): Shape {
  if (options !== undefined) checkOptions('hull', options, ['radius']);
  const flat = readPoints('hull', 'points', points);
  const radius = checkSize('hull', 'radius', options?.radius ?? 0);
  return convexShape({ type: 'hull', points: tuples(flat), radius }, Convex.around(flat, radius));
}
