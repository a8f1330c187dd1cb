// What every model reader gives: plain triangles and matrices, before any shape is built.
import type { Shape } from '../../3d/index.js';
import { deform, determinant, flipped, type Matrix } from '../../adapters/matrix.js';
import type { Triangles } from '../../adapters/shared-shape.js';
import { precisionOf, type Rounding } from '../precision.js';
import type { Defect, Material } from '../scene.js';
import type { Unit } from '../units.js';

/** Triangles that use every one of their points. */
export type Geometry = Triangles;

/** What the author of a file set on a collider. */
export interface Authored {
  sensor: boolean;
  /** Shared by the colliders of one moving body. A static collider has none. */
  motion?: { mass?: number };
  material?: Material;
  category?: number;
  mask?: number;
}

export interface Part {
  /** The names from the root of the file down to the part. */
  path: string[];
  /** Further names for the last step of its path. */
  groups?: string[];
  /** The name of the mesh that a glTF node shows. */
  meshName?: string;
  class?: string;
  /** What tells it from the other instances with its path. */
  instance?: number | string;
  /** Shared by the groups of one OBJ object, which may be patches of a single surface. */
  object?: object;
  /** Instances share one geometry. */
  geometry: Geometry;
  /** From the geometry to the world. Default the identity. */
  matrix?: Matrix;
  properties?: Record<string, unknown>;
  /** How far rounding may have moved a vertex, in world space. */
  precision: number;
  /** How far its facets may be from the true surface, in world space. */
  faceting?: number;
  /** Default the triangles themselves. */
  fit?: 'mesh' | 'hull';
  /** The exact shape that `geometry` approximates, under an even scale and under an uneven one. */
  primitive?: { even?: Shape; uneven?: Shape };
  isHidden?: boolean;
  /** Set if it is a collider, as opposed to a mesh that is drawn. */
  authored?: Authored;
  /** Whether it is a drawn mesh that an authored collider stands for. */
  hasCollider?: boolean;
}

export interface Model {
  unit?: Unit;
  /** Names in an engineer's file are never marks for a game engine. */
  isCad?: boolean;
  parts: Part[];
  defects: Defect<never>[];
}

/** Cuts geometries out of one list of points, each with only the points that it uses, in their first order. */
export class PointPool {
  /** A point's number in the geometry being cut, plus 1. Zero between cuts. */
  private readonly renumbered: Uint32Array;

  constructor(private readonly positions: ArrayLike<number>) {
    this.renumbered = new Uint32Array(positions.length / 3);
  }

  /** Takes over `indices`, which must be in range. */
  cut(indices: Uint32Array): Geometry {
    const { renumbered } = this;
    const found = new Uint32Array(Math.min(indices.length, renumbered.length));
    let count = 0;
    for (let i = 0; i < indices.length; i++) {
      if (renumbered[indices[i]] === 0) found[count++] = indices[i];
      renumbered[indices[i]] = 1;
    }
    const used = found.subarray(0, count).sort();
    const positions = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
      renumbered[used[i]] = i + 1;
      for (let axis = 0; axis < 3; axis++) positions[3 * i + axis] = this.positions[3 * used[i] + axis];
    }
    for (let i = 0; i < indices.length; i++) indices[i] = renumbered[indices[i]] - 1;
    for (let i = 0; i < count; i++) renumbered[used[i]] = 0;
    return { positions, indices };
  }
}

/** A part that stands where its points say. */
export function partOf(path: string[], geometry: Geometry, rounding: Rounding): Part {
  return { path, geometry, precision: precisionOf(geometry.positions, rounding) };
}

export function inOrder(count: number): Uint32Array {
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

export function moved({ positions, indices }: Geometry, matrix: Matrix): Geometry {
  const points = deform(positions, matrix).map((value, i) => value + matrix[12 + (i % 3)]);
  return { positions: points, indices: determinant(matrix) < 0 ? flipped(indices) : indices };
}

/** Several geometries as one, with their triangles in order. */
export function join(geometries: Geometry[]): Geometry {
  if (geometries.length === 1) return geometries[0];
  const total = (key: keyof Geometry): number => geometries.reduce((sum, each) => sum + each[key].length, 0);
  const joined = { positions: new Float64Array(total('positions')), indices: new Uint32Array(total('indices')) };
  let [points, corners] = [0, 0];
  for (const { positions, indices } of geometries) {
    joined.positions.set(positions, 3 * points);
    for (let i = 0; i < indices.length; i++) joined.indices[corners++] = points + indices[i];
    points += positions.length / 3;
  }
  return joined;
}
