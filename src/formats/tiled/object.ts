// An object as a map, a template or a tile's collision shapes hold it.
import type { Tuple } from '../../2d/shapes/shape.js';
import { checkPointCount } from '../../2d/math/vector.js';
import type { Fields } from '../fields.js';
import type { Figure, Mapping } from '../level/figure.js';
import type { Attributes } from '../level/level.js';
import { classOf, type Project } from './properties.js';

export type Kind = Figure['kind'] | 'point' | 'text';

export interface TiledObject extends Attributes {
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

/** JSON has a list of points, and XML a text such as `0,0 8,4`. */
export function countPoints(points: unknown): number {
  if (typeof points !== 'string') return Array.isArray(points) ? points.length : 0;
  let count = 0;
  for (const word = /\S+/g; word.test(points);) count++;
  return count;
}

function pointsOf(owner: Fields, kind: string): Tuple[] {
  const text = owner.raw[kind];
  owner.at(() => checkPointCount(kind, typeof text === 'string' ? countPoints(text) : owner.list(kind).length));
  const list = typeof text === 'string' ? (text.match(/\S+/g) ?? []).map(splitPair) : owner.list(kind);
  return list.map((raw, i) => {
    const point = owner.inner(`point ${i + 1}`, raw);
    return [point.number('x'), point.number('y')];
  });
}

function splitPair(pair: string): object {
  const comma = pair.indexOf(',');
  return comma < 0 ? { x: pair } : { x: pair.slice(0, comma), y: pair.slice(comma + 1) };
}

/** Reads an object. What it does not say comes from its template, field by field. */
export function readObject(fields: Fields, project: Project, template?: TiledObject): TiledObject {
  const kind = MARKED_KINDS.find((marked) => fields.raw[marked]);
  return {
    name: fields.text('name') || (template?.name ?? ''),
    class: classOf(fields) || (template?.class ?? ''),
    properties: { ...template?.properties, ...project.propertiesOf(fields) },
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
