// An object as a map, a template or a tile's collision shapes hold it.
import type { Tuple } from '../../2d/shapes/shape.js';
import { checkPointCount } from '../../2d/vector.js';
import type { Fields } from '../fields.js';
import type { Figure, Mapping } from '../level/figure.js';
import type { Meaning } from '../level/level.js';
import { classOf, propertiesOf } from './properties.js';

export type Kind = Figure['kind'] | 'point' | 'text';

export interface TiledObject extends Meaning {
  kind: Kind;
  x: number;
  y: number;
  width: number;
  height: number;
  /** In radians. */
  angle: number;
  points: Tuple[];
}

const MARKED_KINDS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

function pointsOf(owner: Fields, kind: string): Tuple[] {
  owner.at(() => checkPointCount(kind, owner.list(kind).length));
  return owner.children(kind).map((point) => [point.number('x'), point.number('y')]);
}

/** Reads an object. What it does not say comes from its template, field by field. */
export function readObject(fields: Fields, template?: TiledObject): TiledObject {
  const kind = MARKED_KINDS.find((marked) => fields.raw[marked]);
  return {
    name: fields.text('name') || (template?.name ?? ''),
    class: classOf(fields) || (template?.class ?? ''),
    properties: { ...template?.properties, ...propertiesOf(fields) },
    kind: kind ?? template?.kind ?? 'rectangle',
    x: fields.number('x', 0),
    y: fields.number('y', 0),
    width: fields.number('width', template?.width ?? 0),
    height: fields.number('height', template?.height ?? 0),
    // Dividing first makes quarter turns exact.
    angle: fields.raw.rotation === undefined ? (template?.angle ?? 0) : (fields.number('rotation') / 180) * Math.PI,
    points: kind === 'polygon' || kind === 'polyline' ? pointsOf(fields, kind) : (template?.points ?? []),
  };
}

/** The object's figure, with the map that takes it to the object's frame. Null for what has no extent. */
export function figureOf({ kind, width, height, points }: TiledObject): [Figure, Mapping] | null {
  if (kind === 'point' || kind === 'text') return null;
  if (kind === 'polygon' || kind === 'polyline') return points.length > 0 ? [{ kind, points }, (point) => point] : null;
  if (width === 0 && height === 0) return null;
  // Old versions of Tiled saved a negative size for a box that was dragged up or left.
  const [left, top] = [Math.min(width, 0), Math.min(height, 0)];
  return [{ kind, width: Math.abs(width), height: Math.abs(height) }, ([x, y]) => [x + left, y + top]];
}
