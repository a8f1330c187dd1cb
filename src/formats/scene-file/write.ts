import type { Collider as Collider2D, Shape as Shape2D, Tile, TileGrid, Vector as Vector2D } from '../../2d/index.js';
import type { Collider as Collider3D, Shape as Shape3D, Vector as Vector3D } from '../../3d/index.js';
import { badArgument, checkNumber, show } from '../../core/checks.js';
import { BaseCollider } from '../../core/collider.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_NESTING } from '../../core/limits.js';
import { getOrInsert } from '../../core/maps.js';
import { checkOptions } from '../../core/options.js';
import { isRecord, type Raw } from '../fields.js';
import { UniqueIds } from '../ids.js';
import { checkLimit, limitError, Totals } from '../limits.js';
import { unsupported, within } from '../refusals.js';
import { checkUnit, type Unit } from '../units.js';
import { numbersOf } from './factory.js';
import type { Numbers, Point } from './schema.js';
import { FORMAT } from './version.js';

type Shape = Shape2D | Shape3D;
type Collider = Collider2D | Collider3D;
type Part = Extract<Shape['definition'], { type: 'compound' }>['parts'][number];

/** What a scene file holds. A scene from `readScene` will do, and so will `{ colliders: world }`. */
export interface SceneContent {
  colliders: Iterable<Collider2D> | Iterable<Collider3D>;
  markers?: readonly { id: string; position: Vector2D | Vector3D; data?: unknown }[];
  /** Needed only if there is no collider to tell it. */
  dimension?: 2 | 3;
  unit?: Unit | null;
}

type Marker = NonNullable<SceneContent['markers']>[number];

/** In a compound of more parts than this, even a small shape is worth writing only once. */
const MANY_PARTS = 64;
const LOST_KINDS = [Map, Set, RegExp, ArrayBuffer];

/** A vector as a list, or nothing if it is the default. */
function listed(vector: object | null | undefined, usual?: Numbers): Numbers | undefined {
  const list = vector ? numbersOf(vector as Point) : undefined;
  return usual && list?.every((value, i) => value === usual[i]) ? undefined : list;
}

function poseOf(placed: { position: object; angle?: number; rotation?: object }): Raw {
  const { position, angle, rotation } = placed;
  return { position: listed(position, [0, 0, 0]), angle: angle || undefined, rotation: listed(rotation, [0, 0, 0, 1]) };
}

function isSceneData(data: Raw): boolean {
  const isText = (key: string): boolean => typeof data[key] === 'string';
  const hasHome = ['level', 'floor'].every((key) => data[key] === undefined || isText(key));
  return ['name', 'layer', 'class'].every(isText) && isRecord(data.properties) && hasHome;
}

/** JSON would turn these into null or into other objects, without a word. */
function isLostInJson(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isFinite(value);
  return typeof value === 'symbol' || ArrayBuffer.isView(value) || LOST_KINDS.some((kind) => value instanceof kind);
}

/** Whether a value leads to a function, to a thing of the platform's or back to itself, as a sprite does. */
function isLive(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'function';
  const isPlatforms = !/ (Object|Array|Date)]/.test(Object.prototype.toString.call(value)) && !isLostInJson(value);
  return isPlatforms || depth > MAX_NESTING || Object.values(value).some((each) => isLive(each, depth + 1));
}

/** A live instance of a class is a link to the running program, and not data to store. */
function isStorable(data: unknown): boolean {
  const isPlain =
    Array.isArray(data) || (isRecord(data) && [Object.prototype, null].includes(Object.getPrototypeOf(data)));
  return data !== undefined && (isPlain || !isLive(data));
}

const isUserData = (data: unknown): boolean => isStorable(data) && !(isRecord(data) && isSceneData(data));

/** The field for some data. A scene's own is written without the empty fields that reading puts back. */
function dataFields(data: unknown, name: string): Raw {
  try {
    if (isStorable(data)) JSON.stringify(data, refuseLosses);
  } catch (cause) {
    const problem = `the data of ${name} cannot be written as JSON`;
    throw new OneshadowError('invalid-argument', `${problem}. Keep plain values in it.`, { cause });
  }
  if (isUserData(data)) return { userData: data };
  const isEmpty = ([key, value]: [string, unknown]): boolean =>
    key === 'properties' ? Object.keys(value as Raw).length === 0 : ['name', 'layer', 'class'].includes(key) && !value;
  const entries = isStorable(data) ? Object.entries(data as Raw).filter((entry) => !isEmpty(entry)) : [];
  return entries.length > 0 ? { data: Object.fromEntries(entries) } : {};
}

function refuseLosses(_: string, value: unknown): unknown {
  if (isLostInJson(value)) throw new TypeError(`${String(value)} is not a JSON value`);
  return value;
}

/** Writes each shape where it is used. A bulky one that is used again goes in the shared list, once. */
class ShapeWriter {
  readonly shared: string[] = [];
  needsVersion2 = false;
  private readonly uses = new Map<Shape, number>();
  private readonly references = new Map<Shape, Raw>();

  count(shape: Shape): void {
    const uses = (this.uses.get(shape) ?? 0) + 1;
    this.uses.set(shape, uses);
    const { definition } = shape;
    if (uses === 1 && definition.type === 'compound') for (const part of definition.parts) this.count(part.shape);
  }

  /** The fields that stand for a shape. */
  fields(shape: Shape, name: string, isOneOfMany = false): Raw {
    const isBulky = isOneOfMany || ['points', 'positions', 'parts', 'heights'].some((key) => key in shape.definition);
    if (!isBulky || this.uses.get(shape) === 1) return this.describe(shape, name);
    return getOrInsert(this.references, shape, () => {
      return { type: 'shared', shape: this.shared.push(JSON.stringify(this.describe(shape, name))) - 1 };
    });
  }

  /** The fields that stand for a grid and its tiles. */
  gridFields(grid: TileGrid, name: string): Raw {
    const { columns, rows, cellSize } = grid;
    const values = new Map<Tile, number>([
      [false, 0],
      [true, 1],
    ]);
    const [runs, tiles]: [number[], Raw[]] = [[], []];
    for (let cell = 0; cell < columns * rows; cell++) {
      const tile = grid.get(cell % columns, Math.floor(cell / columns));
      const value = getOrInsert(values, tile, () => 1 + tiles.push(this.describe(tile as Shape, name)));
      if (runs.at(-1) === value) runs[runs.length - 2]++;
      else runs.push(1, value);
    }
    this.needsVersion2 = true;
    return { type: 'tileGrid', columns, rows, cellSize, tiles: tiles.length > 0 ? tiles : undefined, runs };
  }

  private describe({ definition }: Shape, name: string): Raw {
    switch (definition.type) {
      case 'convex': {
        const problem = `${name} is made with convex(support), and a function cannot be stored`;
        throw unsupported(`${problem}. Use hull(collider.vertices()) in its place.`);
      }
      case 'compound': {
        if (definition.parts.length === 0)
          throw badArgument(name, 'shape', definition.parts, 'a compound that has parts');
        const isMany = definition.parts.length > MANY_PARTS;
        const entryOf = (part: Part): Raw => ({ ...this.fields(part.shape, name, isMany), ...poseOf(part) });
        return { type: 'compound', parts: definition.parts.map(entryOf) };
      }
      case 'mesh': {
        const { type, solid, positions, indices } = definition;
        return { type, solid, positions: Array.from(positions), indices: Array.from(indices) };
      }
      case 'heightfield':
        this.needsVersion2 = true;
        return { ...definition, heights: Array.from(definition.heights) };
      case 'hull':
        return { ...definition, radius: definition.radius || undefined };
      case 'polygon':
        return { ...definition, holes: definition.holes.length > 0 ? definition.holes : undefined };
      default:
        return definition;
    }
  }
}

const isGrid = (collider: Collider): collider is TileGrid => 'cellSize' in collider;

function optionsOf(collider: Collider, name: string): Raw {
  const scale = listed(collider.scale, [1, 1, 1]);
  return {
    ...poseOf(collider),
    scale: scale?.every((factor) => factor === scale[0]) ? scale[0] : scale,
    // A grid is static by default.
    static: isGrid(collider) ? collider.static : collider.static || undefined,
    sensor: collider.sensor || undefined,
    category: collider.category === 1 ? undefined : collider.category,
    mask: collider.mask === 0xffffffff ? undefined : collider.mask,
    oneWay: listed(collider.oneWay),
    ...dataFields(collider.data, name),
  };
}

function checkColliders(content: SceneContent): [Collider[], 2 | 3] {
  if (typeof content?.colliders?.[Symbol.iterator] !== 'function') {
    throw badArgument('writeScene', 'scene', content, 'an object with a list of colliders');
  }
  const colliders: Collider[] = [...content.colliders];
  const ids = new UniqueIds();
  let { dimension } = content;
  colliders.forEach((collider, i) => {
    if (!((collider as unknown) instanceof BaseCollider))
      throw badArgument('writeScene', `colliders[${i}]`, collider, 'a Collider');
    if (typeof collider.id === 'number') checkNumber('writeScene', `colliders[${i}].id`, collider.id);
    const own = 'rotation' in collider ? 3 : 2;
    if (own !== (dimension ??= own))
      throw badArgument('writeScene', `colliders[${i}]`, collider, `a ${dimension}D Collider like the rest`);
    if (collider.id !== undefined && ids.take(String(collider.id)) !== String(collider.id)) {
      const problem = `writeScene: the id ${show(collider.id)} is used twice`;
      throw new OneshadowError('invalid-argument', `${problem}. Give each its own.`);
    }
  });
  return [colliders, dimension === 3 ? 3 : 2];
}

function markerEntry({ id, position, data }: Marker, name: string, dimension: number): Raw {
  const coordinate = (axis: string): number =>
    checkNumber(name, `position.${axis}`, (position as unknown as Raw)?.[axis]);
  return { id: String(id), position: ['x', 'y', 'z'].slice(0, dimension).map(coordinate), ...dataFields(data, name) };
}

/** One entry to a line, so that a change to a level is a small change to its file. */
function section(key: string, lines: string[]): string {
  return `"${key}": [${lines.map((line) => `\n    ${line}`).join()}${lines.length > 0 ? '\n  ' : ''}]`;
}

function sceneText(colliders: Collider[], dimension: number, { unit, markers = [] }: SceneContent): string {
  const [shapes, totals] = [new ShapeWriter(), new Totals()];
  const lineOf = (entry: Raw): string => {
    const line = JSON.stringify(entry);
    totals.add('fileBytes', line.length);
    return line;
  };
  for (const collider of colliders) if (!isGrid(collider)) shapes.count(collider.shape);
  const colliderLines = colliders.map((collider, i) => {
    const name = `colliders[${i}]`;
    const shape = isGrid(collider) ? shapes.gridFields(collider, name) : shapes.fields(collider.shape, name);
    return lineOf({ id: collider.id, ...shape, ...optionsOf(collider, name) });
  });
  const markerLines = markers.map((marker, i) => lineOf(markerEntry(marker, `markers[${i}]`, dimension)));
  const version =
    unit || shapes.needsVersion2 || [...colliders, ...markers].some(({ data }) => isUserData(data)) ? 2 : 1;
  const fields = [
    `"format": "${FORMAT}"`,
    `"version": ${version}`,
    `"dimension": ${dimension}`,
    unit && `"unit": "${unit}"`,
    shapes.shared.length > 0 && section('shapes', shapes.shared),
    section('colliders', colliderLines),
    markers.length > 0 && section('markers', markerLines),
  ];
  return `{\n  ${fields.filter(Boolean).join(',\n  ')}\n}\n`;
}

/** The text of a scene file, which `readScene` turns back into the same colliders. */
export function writeScene(content: SceneContent): string {
  const [colliders, dimension] = checkColliders(content);
  checkOptions('writeScene', content, ['colliders', 'markers', 'dimension', 'unit', 'defects', 'layers', 'matched']);
  checkUnit('writeScene', content.unit ?? undefined);
  return within('writeScene', () => {
    try {
      const text = sceneText(colliders, dimension, content);
      checkLimit('fileBytes', text.length);
      return text;
    } catch (error) {
      // A text too long for the engine is past the limit too.
      throw error instanceof RangeError ? limitError('fileBytes') : error;
    }
  });
}
