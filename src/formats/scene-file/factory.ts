import type { ShapeDefect } from '../level/outline.js';
import type { Totals } from '../limits.js';
import type { Defect, SceneData } from '../scene.js';
import type { ColliderEntry, Numbers, PartEntry, Point, ShapeEntry } from './schema.js';

/** How the entries of a scene file become things of one dimension. */
export interface Factory<Shape, Collider, Vector> {
  /** A shape of any type but `compound` and `shared`. */
  shape(entry: ShapeEntry, defects: ShapeDefect[], totals: Totals): Shape;
  /** `shapes` has the shape of each part. */
  compound(parts: PartEntry[], shapes: Shape[], totals: Totals): Shape;
  /** How many of a shape's pieces are objects of their own, which a scale or a compound copies. */
  boxedPieces(shape: Shape): number;
  collider(shape: Shape, options: Omit<ColliderEntry, 'data'> & { data: SceneData }): Collider;
  /** `tiles` has the shape of each of its shaped tiles. */
  tileGrid?(tiles: Shape[], options: ColliderEntry, totals: Totals): Collider;
  vector(point: Point): Vector;
  /** Only outlines have defects. */
  defect?(id: string, defect: ShapeDefect, collider: Collider): Defect<Vector>;
}

export function numbersOf(point: Point): Numbers {
  if (Array.isArray(point)) return point;
  const named = point as Record<string, number>;
  return ['x', 'y', 'z', 'w'].filter((axis) => axis in named).map((axis) => named[axis]);
}

const COLLIDER_FIELDS = ['id', 'data', 'static', 'sensor', 'category', 'mask', 'position', 'scale', 'oneWay'];

/** The fields of an entry that a collider takes. The rest describe its shape. */
export function colliderOptions(entry: object, turn: 'angle' | 'rotation'): object {
  return Object.fromEntries([...COLLIDER_FIELDS, turn].map((name) => [name, Reflect.get(entry, name)]));
}
