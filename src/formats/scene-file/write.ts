import type { Collider as Collider2D, Shape as Shape2D, Vector as Vector2D } from '../../2d/index.js';
import type { Collider as Collider3D, Shape as Shape3D, Vector as Vector3D } from '../../3d/index.js';
import { BaseCollider } from '../../common/collider.js';
import { badArgument, checkNumber, show } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { isRecord, type Raw } from '../fields.js';
import { UniqueIds } from '../ids.js';
import { numbersOf } from './kit.js';
import type { Numbers, Point } from './schema.js';
import { FORMAT, VERSION } from './version.js';

type Shape = Shape2D | Shape3D;
type Collider = Collider2D | Collider3D;

/** What a scene file holds. A scene from `readScene` will do, and so will `{ colliders: world }`. */
export interface SceneContent {
  colliders: Iterable<Collider2D> | Iterable<Collider3D>;
  markers?: readonly { id: string; position: Vector2D | Vector3D; data?: object }[];
  /** Needed only if there is no collider to tell it. */
  dimension?: 2 | 3;
}

const TEXT_FIELDS = ['name', 'layer', 'class', 'level', 'floor'];

/** A vector as a list, or nothing if it is the default. */
function listed(vector: object | null | undefined, usual?: Numbers): Numbers | undefined {
  const list = vector ? numbersOf(vector as Point) : undefined;
  return usual && list?.every((value, i) => value === usual[i]) ? undefined : list;
}

function poseOf(placed: { position: object; angle?: number; rotation?: object }): Raw {
  const { position, angle, rotation } = placed;
  return { position: listed(position, [0, 0, 0]), angle: angle || undefined, rotation: listed(rotation, [0, 0, 0, 1]) };
}

/** A plain object, less the empty fields that reading puts back. Anything else, such as a sprite, is not data to store. */
function dataOf(data: unknown, name: string): Raw | undefined {
  if (!isRecord(data) || Object.getPrototypeOf(data) !== Object.prototype) return undefined;
  for (const key of [...TEXT_FIELDS, 'properties']) {
    const fits =
      data[key] === undefined || (key === 'properties' ? isRecord(data[key]) : typeof data[key] === 'string');
    if (!fits)
      throw badArgument('writeScene', `${name}.data.${key}`, data[key], key === 'properties' ? 'an object' : 'text');
  }
  const isEmpty = ([key, value]: [string, unknown]): boolean =>
    key === 'properties' ? Object.keys(value ?? {}).length === 0 : ['name', 'layer', 'class'].includes(key) && !value;
  const entries = Object.entries(data).filter((entry) => !isEmpty(entry));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Writes each shape out where it is used, but for the bulky ones that are used again: those go in a list, once. */
class ShapeWriter {
  readonly shared: Raw[] = [];
  private readonly uses = new Map<Shape, number>();
  private readonly indices = new Map<Shape, number>();

  count(shape: Shape): void {
    const uses = (this.uses.get(shape) ?? 0) + 1;
    this.uses.set(shape, uses);
    const { definition } = shape;
    if (uses === 1 && definition.type === 'compound') for (const part of definition.parts) this.count(part.shape);
  }

  entry(shape: Shape, name: string): Raw {
    const isBulky = ['points', 'positions', 'parts'].some((key) => key in shape.definition);
    if (!isBulky || this.uses.get(shape) === 1) return this.describe(shape, name);
    if (!this.indices.has(shape)) this.indices.set(shape, this.shared.push(this.describe(shape, name)) - 1);
    return { type: 'shared', shape: this.indices.get(shape) };
  }

  private describe({ definition }: Shape, name: string): Raw {
    switch (definition.type) {
      case 'convex': {
        const problem = `writeScene: ${name} is made with convex(support), and a function cannot be stored`;
        throw new OneshadowError('unsupported', `${problem}. Use hull(collider.vertices()) in its place.`);
      }
      case 'compound':
        return {
          type: 'compound',
          parts: definition.parts.map((part) => ({ ...this.entry(part.shape, name), ...poseOf(part) })),
        };
      case 'mesh': {
        const { type, solid, positions, indices } = definition;
        return { type, solid, positions: Array.from(positions), indices: Array.from(indices) };
      }
      case 'hull':
        return { ...definition, radius: definition.radius || undefined };
      case 'polygon':
        return { ...definition, holes: definition.holes.length > 0 ? definition.holes : undefined };
      default:
        return definition;
    }
  }
}

function optionsOf(collider: Collider, name: string): Raw {
  const scale = listed(collider.scale, [1, 1, 1]);
  return {
    ...poseOf(collider),
    scale: scale?.every((factor) => factor === scale[0]) ? scale[0] : scale,
    static: collider.static || undefined,
    sensor: collider.sensor || undefined,
    category: collider.category === 1 ? undefined : collider.category,
    mask: collider.mask === 0xffffffff ? undefined : collider.mask,
    oneWay: listed(collider.oneWay),
    data: dataOf(collider.data, name),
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
      throw new OneshadowError(
        'invalid-argument',
        `writeScene: the id ${show(collider.id)} is used twice. Give each its own.`,
      );
    }
  });
  return [colliders, dimension === 3 ? 3 : 2];
}

/** One entry to a line, so that a change to a level is a small change to its file. */
function section(key: string, entries: Raw[]): string {
  const lines = entries.map((entry, i) => {
    try {
      return `\n    ${JSON.stringify(entry)}`;
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause;
      const problem = `writeScene: the data of ${key}[${i}] cannot be written as JSON`;
      throw new OneshadowError('invalid-argument', `${problem}. Keep plain values in it.`, { cause });
    }
  });
  return `  "${key}": [${lines.join(',')}${lines.length > 0 ? '\n  ' : ''}]`;
}

/** The text of a scene file, which `readScene` turns back into the same colliders. */
export function writeScene(content: SceneContent): string {
  const [colliders, dimension] = checkColliders(content);
  const shapes = new ShapeWriter();
  for (const { shape } of colliders) shapes.count(shape);
  const entries = colliders.map((collider, i) => {
    const name = `colliders[${i}]`;
    return { id: collider.id, ...shapes.entry(collider.shape, name), ...optionsOf(collider, name) };
  });
  const markers = (content.markers ?? []).map(({ id, position, data }, i) => {
    const coordinate = (axis: string): number =>
      checkNumber('writeScene', `markers[${i}].position.${axis}`, (position as unknown as Raw)?.[axis]);
    return {
      id: String(id),
      position: ['x', 'y', 'z'].slice(0, dimension).map(coordinate),
      data: dataOf(data, `markers[${i}]`),
    };
  });
  try {
    const sections = [`  "format": "${FORMAT}",\n  "version": ${VERSION},\n  "dimension": ${dimension}`];
    if (shapes.shared.length > 0) sections.push(section('shapes', shapes.shared));
    sections.push(section('colliders', entries));
    if (markers.length > 0) sections.push(section('markers', markers));
    const text = `{\n${sections.join(',\n')}\n}\n`;
    if (text.length <= MAX_FILE_BYTES) return text;
  } catch (error) {
    // A text too long for the engine is past the limit too.
    if (!(error instanceof RangeError)) throw error;
  }
  const problem = 'writeScene: the scene file would be past the limit of 256 MB';
  throw new OneshadowError(
    'limit-exceeded',
    `${problem}. Write fewer colliders, or keep large meshes in their own format.`,
  );
}
