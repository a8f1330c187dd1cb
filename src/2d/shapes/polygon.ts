import { checkObject } from '../../common/options.js';
import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { comparePoints, orientation, samePoint } from '../../core/planar.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';
import { checkPointCount, type Point, readPoints } from '../vector.js';
import { combine, pathLamina, ringLamina } from './lamina.js';
import { concatenate, decompose } from './outline/decompose.js';
import { Pieces } from './pieces.js';
import { convexShape, hullOutline } from './primitives.js';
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
  if (edges.length > 1) return new Shape(definition, Pieces.of(edges), pathLamina(path), path);
  return convexShape(definition, edges[0] ?? path.subarray(0, 2));
}

/** By the even-odd rule a hole outside the outline, or in another hole, would be solid. It shows as area to spare. */
function checkHoles(rings: Float64Array[], pieces: Float64Array[]): void {
  const areaOf = (parts: Float64Array[]): number => parts.reduce((total, part) => total + ringLamina(part).area, 0);
  const [whole, ...holes] = rings.map((ring) => areaOf(isConvexRing(ring) ? [ring] : decompose([ring])));
  if (holes.reduce((total, hole) => total + hole, areaOf(pieces)) <= whole * (1 + SIZE_TOLERANCE)) return;
  const problem = 'polygon: a hole lies outside the outline, or inside another hole';
  throw new OneshadowError('invalid-shape', `${problem}. For several islands, make a compound().`);
}

/**
 * The region inside an outline, convex or not, less any holes. Rings may wind either way and may touch, but not cross.
 * An outline that encloses nothing stands for its edges.
 */
export function polygon(points: readonly Point[], options: { holes?: readonly (readonly Point[])[] } = {}): Shape {
  checkObject('polygon', 'options', options);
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
  if (pieces.length === 0) {
    const ends = hullOutline(outer);
    if (ends.length <= 4) return convexShape(definition, ends);
    return pathShape(definition, Float64Array.from([...outer, outer[0], outer[1]]));
  }
  return new Shape(definition, Pieces.of(pieces), combine(pieces.map(ringLamina)), concatenate(rings));
}

/** An open chain of segments, with no inside. Repeat the first point to close it. */
export function polyline(points: readonly Point[]): Shape {
  const path = readPoints('polyline', 'points', points);
  return pathShape({ type: 'polyline', points: tuples(path) }, path);
}
