// Checking and copying the arrays that a mesh is made from.
import { badArgument, badNumber, isCoordinate, show } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_COORDINATE, MAX_TRIANGLES } from '../../core/limits.js';
import type { Point } from '../math/vector.js';

/** Flat x, y, z, x, y, z..., or a list of points. */
export type Positions = ArrayLike<number> | readonly Point[];
/** Vertex numbers, three to a triangle: flat, or a list of triples. */
export type Indices = ArrayLike<number> | readonly ArrayLike<number>[];

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function isNested(list: ArrayLike<unknown>): boolean {
  return typeof list[0] === 'object' && list[0] !== null;
}

/** The number of threes in a list of either form. */
function countTriples(call: string, name: string, list: unknown, each: string): number {
  if (!isList(list))
    throw badArgument(call, name, list, `an array or typed array, with three numbers for each ${each}`);
  if (isNested(list)) return list.length;
  if (list.length % 3 === 0) return list.length / 3;
  throw new OneshadowError(
    'invalid-shape',
    `${call}: ${name} has ${list.length} numbers. Pass three for each ${each}.`,
  );
}

function flatten(call: string, name: string, list: ArrayLike<unknown>, wanted: string): ArrayLike<unknown> {
  if (!isNested(list)) return list;
  const flat = new Array<unknown>(3 * list.length);
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (isList(item) ? item.length !== 3 : name === 'indices' || typeof item !== 'object' || item === null) {
      throw badArgument(call, `${name}[${i}]`, item, wanted);
    }
    for (let k = 0; k < 3; k++) flat[3 * i + k] = isList(item) ? item[k] : (item as Record<string, unknown>)['xyz'[k]];
  }
  return flat;
}

function readIndices(indices: Indices, vertexCount: number): Uint32Array {
  const given = flatten('mesh', 'indices', indices, 'three vertex numbers');
  const copy = new Uint32Array(given.length);
  for (let i = 0; i < copy.length; i++) {
    const index = given[i];
    if (typeof index !== 'number' || index >>> 0 !== index || index >= vertexCount) {
      const problem = `mesh: triangle ${Math.floor(i / 3)} names vertex ${show(index)}, and there are ${vertexCount}`;
      const code =
        typeof index !== 'number' ? 'invalid-argument' : Number.isFinite(index) ? 'out-of-range' : 'not-finite';
      throw new OneshadowError(code, `${problem}. Number the vertices from 0.`);
    }
    copy[i] = index;
  }
  return copy;
}

function readPositions(call: string, positions: Positions, indices: Uint32Array): Float64Array {
  const given = flatten(call, 'positions', positions, 'a point: {x, y, z} or [x, y, z]');
  const isTyped = given instanceof Float32Array || given instanceof Float64Array;
  const copy = isTyped ? new Float64Array(given) : new Float64Array(given.length);
  let i = 0;
  while (isTyped && i < copy.length && Math.abs(copy[i]) <= MAX_COORDINATE) i++;
  for (; i < copy.length; i++) {
    const value = given[i];
    if (!isCoordinate(value)) {
      const vertex = Math.floor(i / 3);
      const use = indices.indexOf(vertex);
      const place = use < 0 ? 'in no triangle' : `in triangle ${Math.floor(use / 3)}`;
      throw badNumber(call, `${'xyz'[i % 3]} of vertex ${vertex}, ${place},`, value);
    }
    copy[i] = value;
  }
  return copy;
}

export function readSoup(positions: Positions, indices?: Indices | null): [Float64Array, Uint32Array] {
  const vertexCount = countTriples('mesh', 'positions', positions, 'vertex');
  const isIndexed = indices !== undefined && indices !== null;
  if (isIndexed && !isList(indices) && typeof indices === 'object' && 'solid' in (indices as object)) {
    throw badArgument('mesh', 'indices', indices, 'the options third: mesh(positions, undefined, { solid })');
  }
  const count = isIndexed ? countTriples('mesh', 'indices', indices, 'triangle') : vertexCount / 3;
  if (!Number.isInteger(count)) {
    const problem = `mesh: there are ${vertexCount} vertices and no indices`;
    throw new OneshadowError('invalid-shape', `${problem}. Pass three vertices for each triangle, or pass indices.`);
  }
  if (count === 0) throw new OneshadowError('invalid-shape', 'mesh: there are no triangles. Pass at least one.');
  if (count > MAX_TRIANGLES || vertexCount > 3 * MAX_TRIANGLES) {
    const problem = `mesh: ${count} triangles on ${vertexCount} vertices are past the limit of ${MAX_TRIANGLES} triangles`;
    throw new OneshadowError('limit-exceeded', `${problem}. Simplify the model, or use several meshes.`);
  }
  const corners = isIndexed ? readIndices(indices, vertexCount) : new Uint32Array(vertexCount).map((_, i) => i);
  return [readPositions('mesh', positions, corners), corners];
}

/** New positions for the vertices of a mesh. */
export function readMoved(positions: Positions, indices: Uint32Array, vertexCount: number): Float64Array {
  const count = countTriples('refit', 'positions', positions, 'vertex');
  if (count === vertexCount) return readPositions('refit', positions, indices);
  const problem = `refit: positions has ${count} vertices, and the mesh has ${vertexCount}`;
  throw new OneshadowError('invalid-shape', `${problem}. Pass one for each, or build a new mesh().`);
}
