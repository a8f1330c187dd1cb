import { compound } from '../../2d/index.js';
import { combine } from '../../2d/shapes/lamina.js';
import { coordinateCount, joinPieces, type Placed } from '../../2d/shapes/join.js';
import { type Lamina, Shape, type ShapeDefinition } from '../../2d/shapes/shape.js';
import { checkNumber } from '../../core/checks.js';
import { MAX_COMPOUND_POINTS } from '../../core/limits.js';
import { type Budget, tooManyCorners } from './budget.js';
import type { FigurePart } from './figure.js';
import { turning } from './outline.js';

type Parts = Extract<ShapeDefinition, { type: 'compound' }>['parts'];

/** Up to this many parts, an object for each costs nothing worth saving. */
const FEW_PARTS = 64;

/** A compound of a few shapes in very many places. It keeps two numbers for a place, where `compound` keeps objects. */
export class Mosaic {
  /** For each stamp, the shifts at which it is repeated, as x, y. */
  private readonly shifts = new Map<FigurePart, number[]>();
  private readonly budget: Budget;
  private corners = 0;
  private count = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  add(stamp: FigurePart, x: number, y: number): void {
    // A point or a line costs as much as a rectangle does.
    const corners = Math.max(coordinateCount(stamp.shape.geometry) / 2, 4);
    if ((this.corners += corners) > MAX_COMPOUND_POINTS) throw tooManyCorners('fused tiles', MAX_COMPOUND_POINTS);
    this.budget.spendPlaced(corners);
    const shifts = this.shifts.get(stamp) ?? [];
    if (shifts.length === 0) this.shifts.set(stamp, shifts);
    shifts.push(checkNumber('tile', 'x', stamp.position[0] + x), checkNumber('tile', 'y', stamp.position[1] + y));
    this.count++;
  }

  toShape(): Shape {
    const { shifts } = this;
    if (this.count <= FEW_PARTS) return compound(listParts(shifts));
    let parts: Parts | undefined;
    const definition = {
      type: 'compound',
      get parts() {
        return (parts ??= listParts(shifts));
      },
    } as const;
    const pieces = joinPieces({ [Symbol.iterator]: () => placeAll(shifts) });
    const shape = new Shape(definition, pieces, combine(Array.from(shifts, laminaOf)));
    shape.nesting = 1;
    return shape;
  }
}

function listParts(all: Map<FigurePart, number[]>): Parts {
  const parts = [...all].flatMap(([{ shape, angle }, shifts]) =>
    Array.from({ length: shifts.length / 2 }, (_, i) => {
      return Object.freeze({ shape, position: Object.freeze([shifts[2 * i], shifts[2 * i + 1]] as const), angle });
    }),
  );
  return Object.freeze(parts);
}

/** Every part in turn. A stamp's are all one object, changed in place. */
function* placeAll(all: Map<FigurePart, number[]>): Generator<Placed> {
  let part = 0;
  for (const [{ shape, angle }, shifts] of all) {
    const [cos, sin] = turning(angle)([1, 0]);
    const map = { xx: cos, xy: -sin, yx: sin, yy: cos, x: NaN, y: NaN, stretch: 1 };
    const isCurved = shape.type === 'ellipse';
    const placed = { geometry: shape.geometry, map, part };
    for (let i = 0; i < shifts.length; i += 2) {
      map.x = shifts[i];
      map.y = shifts[i + 1];
      placed.part = part++;
      // A curved piece keeps its map.
      yield isCurved ? { ...placed, map: { ...map } } : placed;
    }
  }
}

function laminaOf([{ shape, angle }, shifts]: [FigurePart, number[]]): Lamina {
  const count = shifts.length / 2;
  const sum = [0, 0];
  shifts.forEach((shift, i) => (sum[i & 1] += shift));
  const [x, y] = turning(angle)([shape.centroid.x, shape.centroid.y]);
  return { area: count * shape.area, x: x + sum[0] / count, y: y + sum[1] / count };
}
