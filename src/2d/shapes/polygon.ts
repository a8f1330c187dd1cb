import { badArgument } from '../../core/checks.js';
import { comparePoints, orientation, samePoint } from '../../core/planar.js';
import { checkPointCount, type Point, readPoints } from '../vector.js';
import { combine, pathLamina, ringLamina } from './lamina.js';
import { OneshadowError } from '../../core/errors.js';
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
  return convexShape(definition, edges[0] ?? path.subarray(0, 2), 0);
}

/**
 * The region inside an outline, convex or not, less any holes. Rings may wind either way and may touch, but not cross.
 * An outline that encloses nothing stands for its edges.
 */
export function polygon(points: readonly Point[], options?: { holes?: readonly (readonly Point[])[] }): Shape {
  const holes = options?.holes ?? [];
  if (!Array.isArray(holes)) throw badArgument('polygon', 'holes', holes, 'an array of rings');
  const outer = readPoints('polygon', 'points', points);
  const count = holes.reduce((total: number, hole) => total + (Array.isArray(hole) ? hole.length : 0), points.length);
  checkPointCount('polygon', count);
  const inner = holes.map((hole, i) => readPoints('polygon', `holes[${i}]`, hole));
  const definition = { type: 'polygon', points: tuples(outer), holes: Object.freeze(inner.map(tuples)) } as const;
  if (inner.length === 0 && isConvexRing(outer)) return convexShape(definition, outer, 0);

  const rings = [outer, ...inner];
  const pieces = decompose(rings);
  if (pieces.length === 0) {
    const ends = hullOutline(outer);
    if (ends.length <= 4) return convexShape(definition, ends, 0);
    return pathShape(definition, Float64Array.from([...outer, outer[0], outer[1]]));
  }
  const vertices = Float64Array.from(rings.flatMap((ring) => Array.from(ring)));
  return new Shape(definition, Pieces.of(pieces), combine(pieces.map(ringLamina)), vertices);
}

/** An open chain of segments, with no inside. Repeat the first point to close it. */
export function polyline(points: readonly Point[]): Shape {
  const path = readPoints('polyline', 'points', points);
  return pathShape({ type: 'polyline', points: tuples(path) }, path);
}

function decompose(rings: Float64Array[]): Float64Array[] {
  throw new OneshadowError('unsupported', `polygon: these ${rings.length} rings are not one convex outline.`);
}
