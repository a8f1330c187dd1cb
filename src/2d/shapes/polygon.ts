import { checkOptions } from '../../core/options.js';
import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { comparePoints, orientation, samePoint, sortedPoints } from '../../core/planar.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { checkPointCount, type Point, readPoints } from '../math/vector.js';
import { massOfRings } from './moments.js';
import { concatenate, decompose } from './outline/decompose.js';
import { Pieces, piecesOf } from './pieces.js';
import { convexShape } from './primitives.js';
import { Runs } from './runs.js';
import { Shape, type ShapeDefinition, tuples } from './shape.js';

/** Whether a ring turns only one way, goes round once, and never doubles back. */
function isConvexRing(ring: Float64Array): boolean {
  const corners: number[] = [];
  for (let i = 0; i < ring.length; i += 2) if (!samePoint(ring, i, (i + 2) % ring.length)) corners.push(i);
  let [winding, reversals] = [0, 0];
  for (let i = 0; i < corners.length; i++) {
    const [p, q, r] = [corners[i], corners[(i + 1) % corners.length], corners[(i + 2) % corners.length]];
    const turn = orientation(ring, p, q, r);
    const reverses = comparePoints(ring, p, q) !== comparePoints(ring, q, r);
    if (turn * winding < 0 || (turn === 0 && reverses)) return false;
    winding ||= turn;
    if (reverses) reversals++;
  }
  return reversals === 2;
}

/** The edges of a path as a shape with no area. */
function pathShape(definition: ShapeDefinition, path: Float64Array): Shape {
  const edges: Float64Array[] = [];
  for (let i = 0; i + 2 < path.length; i += 2) if (!samePoint(path, i, i + 2)) edges.push(path.subarray(i, i + 4));
  if (edges.length > 1) return new Shape(definition, piecesOf(edges), massOfRings(edges), path);
  return convexShape(definition, edges[0] ?? path.subarray(0, 2));
}

/** A ring that encloses nothing: one segment or point if it lies in a line, and otherwise its edges. */
function hollowShape(definition: ShapeDefinition, ring: Float64Array): Shape {
  const order = sortedPoints(ring);
  const [least, greatest] = [order[0], order.at(-1) as number];
  const isStraight = order.every((p) => orientation(ring, least, greatest, p) === 0);
  const ends = samePoint(ring, 0, greatest) ? [greatest, least] : [least, greatest];
  const parts = isStraight ? ends.map((p) => ring.subarray(p, p + 2)) : [ring, ring.subarray(0, 2)];
  return pathShape(definition, concatenate(parts));
}

/** By the even-odd rule a hole outside the outline, or in another hole, would be solid. That shows as excess area. */
function checkHoles(rings: Float64Array[], pieces: Float64Array[]): void {
  const [whole, ...holes] = rings.map((ring) => decompose([ring]));
  if (massOfRings([pieces, ...holes].flat()).area <= massOfRings(whole).area * (1 + SIZE_TOLERANCE)) return;
  const problem = 'polygon: a hole lies outside the outline, or inside another hole';
  throw new OneshadowError('invalid-shape', `${problem}. For several islands, make a compound().`);
}

/**
 * The region inside an outline, convex or not, less any holes. Rings may wind either way and may touch, but not cross.
 * An outline that encloses nothing stands for its edges.
 */
export function polygon(points: readonly Point[], options: { holes?: readonly (readonly Point[])[] } = {}): Shape {
  checkOptions('polygon', options, ['holes']);
  const holes = options.holes ?? [];
  if (!Array.isArray(holes)) throw badArgument('polygon', 'holes', holes, 'an array of rings');
  const outer = readPoints('polygon', 'points', points);
  const count = holes.reduce((total: number, hole) => total + (Array.isArray(hole) ? hole.length : 0), points.length);
  checkPointCount('polygon', count);
  const inner = holes.map((hole, i) => readPoints('polygon', `holes[${i}]`, hole));
  const definition = { type: 'polygon', points: tuples(outer), holes: Object.freeze(inner.map(tuples)) } as const;
  if (inner.length === 0 && isConvexRing(outer)) return convexShape(definition, outer);

  const rings = [outer, ...inner];
  const pieces = decompose(rings);
  if (inner.length > 0) checkHoles(rings, pieces);
  if (pieces.length === 0) return hollowShape(definition, outer);
  const geometry = piecesOf(pieces);
  geometry.isTiling = true;
  return new Shape(definition, geometry, massOfRings(pieces), concatenate(rings));
}

/** An open chain of segments, with no inside. Repeat the first point to close it. */
export function polyline(points: readonly Point[]): Shape {
  const path = readPoints('polyline', 'points', points);
  const shape = pathShape({ type: 'polyline', points: tuples(path) }, path);
  if (shape.geometry instanceof Pieces) shape.geometry.runs = new Runs(shape.geometry.list);
  return shape;
}
