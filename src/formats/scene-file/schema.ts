// The scene file, in all its versions. A test keeps schema/scene.schema.json equal to what this generates.
import * as v from 'valibot';
import { isCoordinate } from '../../core/checks.js';
import { MAX_COMPOUND_POINTS, MAX_COORDINATE, MAX_OUTLINE_POINTS } from '../../core/limits.js';
import { isRecord } from '../fields.js';
import type { SceneData } from '../scene.js';
import { type Unit, UNITS } from '../units.js';
import { FORMAT } from './version.js';

export type Numbers = readonly number[];
export type Point = Numbers | Readonly<Record<string, number>>;

/** A shape as the file has it. The schema sees to it that each type has its own fields. */
export interface ShapeEntry extends Record<'width' | 'height' | 'depth' | `radius${'' | 'X' | 'Y' | 'Z'}`, number> {
  type: string;
  a: Point;
  b: Point;
  points: Point[];
  holes?: Point[][];
  positions: number[];
  indices?: number[];
  solid?: boolean;
  parts: PartEntry[];
  heights: number[];
  columns: number;
  rows: number;
  cellSize: number;
  /** A tile grid's shaped tiles. */
  tiles?: ShapeEntry[];
  /** Its cells row by row, as pairs of a count and a value: 0 for empty, 1 for full, and from 2 on for `tiles`. */
  runs: number[];
  /** For the type `shared`, an index into the file's `shapes`. */
  shape: number;
}

export interface PartEntry extends ShapeEntry {
  position?: Point;
  angle?: number;
  rotation?: Point;
}

export interface DataEntry {
  /** Reading fills in the fields that it lacks. */
  data?: Partial<SceneData>;
  /** Any other data, which is read back as it is. */
  userData?: unknown;
}

export interface ColliderEntry extends PartEntry, DataEntry {
  id?: string | number;
  scale?: number | Point;
}

export interface SceneEntry {
  unit?: Unit;
  colliders: ColliderEntry[];
  shapes?: ShapeEntry[];
  markers?: (DataEntry & { id: string; position: Point })[];
}

/** A schema that lets plainly valid input pass as it is. Parsing copies each list, at several times its size. */
function unless(isValid: (input: unknown) => boolean, schema: v.GenericSchema): v.GenericSchema {
  const anything = v.unknown();
  return v.lazy((input) => (isValid(input) ? anything : schema));
}

const isIndex = (input: unknown): boolean => Number.isInteger(input) && (input as number) >= 0;

/** An object that may have further fields. `looseObject` alone would take a list for one. */
function openObject(entries: v.ObjectEntries): v.GenericSchema {
  const [object, nothing] = [v.looseObject(entries), v.never()];
  return v.lazy((input) => (Array.isArray(input) ? nothing : object));
}

/** The parts of the schema for one dimension. They are kept apart so that the JSON Schema can name them. */
export function definitionsFor(dimension: 2 | 3): Record<string, v.GenericSchema> {
  const number = v.pipe(v.number(), v.minValue(-MAX_COORDINATE), v.maxValue(MAX_COORDINATE));
  const size = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_COORDINATE));
  const index = v.pipe(v.number(), v.integer(), v.minValue(0));
  const bits = v.pipe(v.number(), v.integer(), v.minValue(-0x80000000), v.maxValue(0xffffffff));
  const vector = (axes: string[]): v.GenericSchema =>
    v.union([
      v.pipe(v.array(number), v.length(axes.length)),
      v.strictObject(Object.fromEntries(axes.map((axis) => [axis, number]))),
    ]);
  const point = vector(['x', 'y', 'z'].slice(0, dimension));
  const most = dimension === 2 ? MAX_OUTLINE_POINTS : MAX_COMPOUND_POINTS;
  const isPoint = (input: unknown): boolean =>
    Array.isArray(input) && input.length === dimension && input.every(isCoordinate);
  const points = v.pipe(v.array(unless(isPoint, point)), v.minLength(1), v.maxLength(most));
  const numbers = unless((input) => Array.isArray(input) && input.every(isCoordinate), v.array(number));
  const indices = unless((input) => Array.isArray(input) && input.every(isIndex), v.array(index));
  const text = v.optional(v.string());
  const flag = v.optional(v.boolean());
  const properties = v.optional(openObject({}));
  const data = openObject({ name: text, layer: text, class: text, properties, level: text, floor: text });
  const withData = { data: v.optional(data), userData: v.optional(v.unknown()) };

  const own: Record<string, v.ObjectEntries> =
    dimension === 2
      ? {
          circle: { radius: size },
          box: { width: size, height: size },
          polygon: { points, holes: v.optional(v.array(points)) },
          polyline: { points },
          ellipse: { radiusX: size, radiusY: size },
        }
      : {
          sphere: { radius: size },
          box: { width: size, height: size, depth: size },
          cylinder: { radius: size, height: size },
          cone: { radius: size, height: size },
          ellipsoid: { radiusX: size, radiusY: size, radiusZ: size },
          heightfield: { heights: numbers, columns: index, cellSize: size },
          mesh: {
            positions: numbers,
            indices: v.optional(indices),
            solid: flag,
          },
        };
  const anything = v.unknown();
  /** What a level's parts are, in their millions. */
  const isPlacedCopy = (input: unknown): boolean => {
    if (!isRecord(input) || input.type !== 'shared' || !isIndex(input.shape)) return false;
    const isTurned = dimension === 2 && isCoordinate(input.angle);
    return Object.keys(input).length === 2 + Number(isPoint(input.position)) + Number(isTurned);
  };
  const types = Object.entries<v.ObjectEntries>({
    ...own,
    segment: { a: point, b: point },
    capsule: { a: point, b: point, radius: size },
    hull: { points, radius: v.optional(size) },
    compound: { parts: v.pipe(v.array(v.lazy((input) => (isPlacedCopy(input) ? anything : part))), v.minLength(1)) },
    shared: { shape: index },
  });
  const shapeWith = (more: v.ObjectEntries, kinds = types): v.GenericSchema =>
    v.variant(
      'type',
      kinds.map(([type, fields]) => v.strictObject({ type: v.literal(type), ...fields, ...more })),
    );

  const turn: v.ObjectEntries = dimension === 2 ? { angle: number } : { rotation: vector(['x', 'y', 'z', 'w']) };
  const pose = v.partial(v.object({ position: point, ...turn })).entries;
  const part: v.GenericSchema = shapeWith(pose);
  const shape = shapeWith({});
  const grid = { columns: index, rows: index, cellSize: size, tiles: v.optional(v.array(shape)), runs: indices };
  const collider = shapeWith(
    {
      ...pose,
      id: v.optional(v.union([v.string(), number])),
      scale: v.optional(v.union([number, point])),
      static: flag,
      sensor: flag,
      category: v.optional(bits),
      mask: v.optional(bits),
      oneWay: v.nullish(point),
      ...withData,
    },
    dimension === 2 ? [...types, ['tileGrid', grid]] : types,
  );
  const scene = v.looseObject({
    format: v.literal(FORMAT),
    version: v.picklist([1, 2]),
    dimension: v.literal(dimension),
    unit: v.optional(v.picklist(UNITS)),
    shapes: v.optional(v.array(shape)),
    colliders: v.array(collider),
    markers: v.optional(v.array(v.strictObject({ id: v.string(), position: point, ...withData }))),
  });
  return { number, size, bits, point, points, ...turn, data, shape, part, scene };
}
