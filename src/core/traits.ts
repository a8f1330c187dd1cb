// What seldom differs from one collider to the next. In a world, colliders that agree share one record, and copy it to change it.

/** @internal A cell of a tile grid has changed. Its pieces are numbered from `first` in steps of `stride`. */
export interface CellEdit {
  first: number;
  stride: number;
  /** Around the cell and what it now holds, in the collider's own frame. */
  readonly aabb: Float64Array;
}

/** @internal Told of every change that the user makes to a collider, in a world or not. A rigid body is one. */
export interface ColliderObserver {
  changed(collider: unknown): void;
  edited?(collider: unknown, edit: CellEdit): void;
}

/** @internal */
export class Traits {
  isShared = false;
  shape!: object;
  /** The shape's geometry, with the scale baked in. */
  geometry: unknown;
  isStatic = false;
  isSensor = false;
  category = 1;
  mask = -1;
  id: string | number | undefined;
  observer: ColliderObserver | null = null;
  /** `oneWay` as it was given, and the scale unless there is none. */
  facing: unknown = null;
  factors: unknown = null;
}
