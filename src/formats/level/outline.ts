// Outlines as files hold them, which promise nothing. A faulty one is imported as well as can be, and reported.
import { polygon, polyline, type Shape, type Vector } from '../../2d/index.js';
import { massOfRings } from '../../2d/shapes/moments.js';
import { piecesOf } from '../../2d/shapes/pieces.js';
import { Shape as PlainShape, type Tuple, tuples } from '../../2d/shapes/shape.js';
import { OneshadowError } from '../../core/errors.js';
import { sinCos } from '../../core/trig.js';
import type { Defect } from '../scene.js';
import type { Totals } from '../limits.js';
import { fillEvenOdd } from './even-odd.js';

/** A defect of a shape, at a point in the shape's own frame. */
export interface ShapeDefect {
  code: string;
  problem: string;
  outcome: string;
  point: Tuple;
}

export interface Placement {
  position: Vector;
  angle?: number;
}

/** A function that turns points about the origin. */
export function turning(angle: number): (point: Tuple) => Tuple {
  const { cos, sin } = sinCos(angle);
  return ([x, y]) => [cos * x - sin * y, sin * x + cos * y];
}

export function defectOf(id: string, defect: ShapeDefect, { position, angle = 0 }: Placement): Defect {
  const [x, y] = turning(angle)(defect.point);
  const point = { x: x + position.x, y: y + position.y };
  const place = [point.x, point.y].map((value) => Number(value.toPrecision(7))).join(', ');
  return { code: defect.code, id, message: `${defect.problem} at (${place}). ${defect.outcome}`, point };
}

export function noArea(point: Tuple): ShapeDefect {
  return { code: 'no-area', problem: 'A shape has no area', outcome: 'It was imported as a line or a point.', point };
}

function filled(rings: readonly (readonly Tuple[])[], totals: Totals): Shape {
  const flat = rings.map((ring) => Float64Array.from(ring.flat()));
  const pieces = fillEvenOdd(flat);
  totals.add('outlineCorners', 4 * pieces.length);
  if (pieces.length === 0) return polyline([...rings[0], rings[0][0]]);
  const definition = { type: 'polygon', points: tuples(flat[0]), holes: flat.slice(1).map(tuples) } as const;
  const vertices = Float64Array.from(rings.flat(2));
  return new PlainShape(definition, piecesOf(pieces), massOfRings(pieces), vertices);
}

/** The polygon with these rings, the outer one first. If they cross, it is filled even-odd. */
export function importPolygon(rings: readonly (readonly Tuple[])[], defects: ShapeDefect[], totals: Totals): Shape {
  const [points, ...holes] = rings;
  try {
    const shape = polygon(points, { holes });
    if (shape.area === 0) defects.push(noArea(points[0]));
    return shape;
  } catch (error) {
    if (!(error instanceof OneshadowError) || !['crossing-edges', 'invalid-shape'].includes(error.code)) throw error;
    const [, problem, x, y] = /^polygon: (.*?)(?: at \((\S+), (\S+)\))?\. /.exec(error.message) ?? ['', 'it is faulty'];
    defects.push({
      code: error.code === 'crossing-edges' ? error.code : 'faulty-outline',
      problem: `In its outline, ${problem}`,
      outcome: 'It was filled even-odd.',
      point: x === undefined ? points[0] : [Number(x), Number(y)],
    });
    return filled(rings, totals);
  }
}
