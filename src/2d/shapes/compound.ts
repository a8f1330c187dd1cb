import { badArgument, checkNumber } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_COMPOUND_POINTS, MAX_NESTING } from '../../core/limits.js';
import { checkOptions } from '../../core/options.js';
import { sinCos } from '../../core/trig.js';
import { type Point, readPoint, Scratch } from '../math/vector.js';
import { coordinateCount, joinPieces, type Placed } from './join.js';
import { massProperties } from './mass-properties.js';
import type { Pieces } from './pieces.js';
import { roundedShape } from './primitives.js';
import { Shape, type ShapeDefinition, tuples } from './shape.js';

export interface Part {
  shape: Shape;
  position?: Point;
  angle?: number;
}

const PART_OPTIONS = ['shape', 'position', 'angle'];

/** Several shapes as one rigid body. Parts may overlap; where they lie flush there is no seam. */
export function compound(parts: readonly Part[]): Shape {
  if (!Array.isArray(parts) || parts.length === 0) throw badArgument('compound', 'parts', parts, 'an array of parts');
  const members: Placed[] = [];
  const position = new Scratch();
  let [nesting, points] = [0, 0];
  const copies = Array.from(parts, (part: Part, i) => {
    const shape = part?.shape;
    if (!(shape instanceof Shape)) throw badArgument('compound', `parts[${i}].shape`, shape, 'a 2D shape');
    if ('scale' in part)
      throw badArgument('compound', `parts[${i}].scale`, part.scale, 'a shape of the size that you want');
    checkOptions(`compound: parts[${i}]`, part, PART_OPTIONS);
    const { x, y } = readPoint('compound', `parts[${i}].position`, part.position ?? [0, 0], position);
    const angle = checkNumber('compound', `parts[${i}].angle`, part.angle ?? 0);
    const { cos, sin } = sinCos(angle);
    members.push({ geometry: shape.geometry, map: { xx: cos, xy: -sin, yx: sin, yy: cos, x, y, stretch: 1 }, part: i });
    nesting = Math.max(nesting, shape.nesting + 1);
    points += coordinateCount(shape.geometry) / 2;
    return Object.freeze({ shape, position: Object.freeze([x, y] as const), angle });
  });
  if (nesting > MAX_NESTING) {
    throw new OneshadowError('limit-exceeded', `compound: parts nest more than ${MAX_NESTING} deep. Flatten them.`);
  }
  if (points > MAX_COMPOUND_POINTS) {
    const problem = `compound: the parts have ${points} corners, past the limit of ${MAX_COMPOUND_POINTS}`;
    throw new OneshadowError('limit-exceeded', `${problem}. Use several colliders.`);
  }
  const shape = new Shape({ type: 'compound', parts: Object.freeze(copies) }, joinPieces(members), massProperties);
  shape.nesting = nesting;
  return shape;
}

/** @internal A compound with a part for each of some pieces. The parts are made only if its definition is read. */
export function shapeOfPieces(pieces: Pieces): Shape {
  const partAt = (i: number): Extract<ShapeDefinition, { type: 'compound' }>['parts'][number] => {
    const { outline, radius } = pieces.piece(i).faceted();
    const shape = roundedShape({ type: 'hull', points: tuples(outline), radius }, outline, radius);
    return Object.freeze({ shape, position: Object.freeze([0, 0] as const), angle: 0 });
  };
  let parts: readonly ReturnType<typeof partAt>[] | undefined;
  const definition = {
    type: 'compound',
    get parts() {
      return (parts ??= Object.freeze(Array.from({ length: pieces.pieceCount }, (_, i) => partAt(i))));
    },
  } as const;
  const shape = new Shape(definition, pieces, massProperties);
  shape.nesting = 1;
  return shape;
}
