import { compound } from '../../2d/index.js';
import { coordinateCount, joinPieces, type Placed } from '../../2d/shapes/join.js';
import { Pieces } from '../../2d/shapes/pieces.js';
import { massProperties } from '../../2d/shapes/mass-properties.js';
import { Shape, type ShapeDefinition } from '../../2d/shapes/shape.js';
import { withRoom } from '../../core/lists.js';
import { sinCos } from '../../core/trig.js';
import { checkLimit, type Totals } from '../limits.js';

type Part = Extract<ShapeDefinition, { type: 'compound' }>['parts'][number];

/** Up to this many parts, an object for each costs nothing worth saving. */
const FEW_PARTS = 64;
/** A part is the number of its shape, then x, y and its angle. */
const STRIDE = 4;

/** A point or a line counts as a rectangle does. */
export function cornersOf({ geometry }: Shape): number {
  return Math.max(coordinateCount(geometry) / 2, 4);
}

export function countCurved({ geometry }: Shape): number {
  return geometry instanceof Pieces ? geometry.list.supports.size : Number(Boolean(geometry.piece(0).support));
}

/** Builds a compound of a few shapes in up to millions of places, as flat numbers. `compound` makes objects of each. */
export class CompoundBuilder {
  private readonly shapes: Shape[] = [];
  private readonly numbers = new Map<Shape, number>();
  private places = new Float64Array(STRIDE);
  private length = 0;
  private corners = 0;

  constructor(private readonly totals: Totals) {}

  add(shape: Shape, x: number, y: number, angle: number): void {
    const { numbers, totals } = this;
    checkLimit('compoundCorners', (this.corners += cornersOf(shape)));
    totals.add('boxedPieces', countCurved(shape));
    if (!numbers.has(shape)) numbers.set(shape, this.shapes.push(shape) - 1);
    const at = STRIDE * this.length++;
    const places = (this.places = withRoom(this.places, at + STRIDE));
    places[at] = numbers.get(shape) as number;
    places[at + 1] = x;
    places[at + 2] = y;
    places[at + 3] = angle;
  }

  *[Symbol.iterator](): Generator<Part> {
    const places = this.places.subarray(0, STRIDE * this.length);
    for (let at = 0; at < places.length; at += STRIDE) {
      yield { shape: this.shapes[places[at]], position: [places[at + 1], places[at + 2]], angle: places[at + 3] };
    }
  }

  toShape(): Shape {
    if (this.length <= FEW_PARTS) return compound([...this]);
    const nesting = this.shapes.reduce((most, shape) => Math.max(most, shape.nesting + 1), 0);
    checkLimit('nesting', nesting);
    const frozen = (part: Part): Part => Object.freeze({ ...part, position: Object.freeze(part.position) });
    const list = (): readonly Part[] => Object.freeze(Array.from(this, frozen));
    let parts: readonly Part[] | undefined;
    const definition = {
      type: 'compound',
      get parts() {
        return (parts ??= list());
      },
    } as const;
    const shape = new Shape(definition, joinPieces({ [Symbol.iterator]: () => this.placeAll() }), massProperties);
    shape.nesting = nesting;
    return shape;
  }

  private *placeAll(): Generator<Placed> {
    const places = this.places.subarray(0, STRIDE * this.length);
    for (let at = 0; at < places.length; at += STRIDE) {
      const { cos, sin } = sinCos(places[at + 3]);
      const map = { xx: cos, xy: -sin, yx: sin, yy: cos, x: places[at + 1], y: places[at + 2], stretch: 1 };
      yield { geometry: this.shapes[places[at]].geometry, map, part: at / STRIDE };
    }
  }
}
