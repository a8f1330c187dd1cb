import { badArgument, badNumber, checkSize, isCoordinate } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_COORDINATE, MAX_TRIANGLES } from '../../core/limits.js';
import { checkOptions } from '../../core/options.js';
import { Shape } from '../shapes/shape.js';
import { HeightGrid, Heightfield } from './heightfield.js';
import { isList } from './input.js';
import { meshMass } from './mass-properties.js';
import { Mesh } from './mesh.js';

export interface HeightfieldOptions {
  /** How many heights make a row along x. At least 2. */
  columns: number;
  /** The distance between neighbouring heights. Default 1. */
  cellSize?: number;
}

/** A copy, in single precision if that loses nothing. */
function readHeights(heights: ArrayLike<number>, columns: number): Float32Array | Float64Array {
  let isSingle = true;
  for (let i = 0; i < heights.length; i++) {
    const height = heights[i];
    if (!isCoordinate(height))
      throw badNumber(
        'heightfield',
        `heights[${i}], in row ${Math.floor(i / columns)} and column ${i % columns},`,
        height,
      );
    if (Math.fround(height) !== height) isSingle = false;
  }
  return isSingle ? new Float32Array(heights) : new Float64Array(heights);
}

/**
 * Terrain from a grid of heights, centred in x and z. The heights run along x, row after row in z, and are copied.
 * Queries answer as for the mesh of the same points, and the mover and the solver keep everything above it.
 */
export function heightfield(heights: ArrayLike<number>, options: HeightfieldOptions): Shape {
  if (!isList(heights)) throw badArgument('heightfield', 'heights', heights, 'a flat array or typed array of numbers');
  checkOptions('heightfield', options, ['columns', 'cellSize']);
  const { columns } = options;
  if (!Number.isInteger(columns) || columns < 2)
    throw badArgument('heightfield', 'columns', columns, 'the number of heights in a row, at least 2');
  const cellSize = checkSize('heightfield', 'cellSize', options.cellSize ?? 1);
  if (cellSize === 0) throw new OneshadowError('out-of-range', 'heightfield: cellSize is 0. Pass a positive length.');
  const rows = heights.length / columns;
  if (!Number.isInteger(rows) || rows < 2) {
    const problem = `heightfield: ${heights.length} heights do not make two or more whole rows of ${columns}`;
    throw new OneshadowError(
      'invalid-shape',
      `${problem}. Pass one flat array, and count the heights in a row, not the cells.`,
    );
  }
  if (2 * (columns - 1) * (rows - 1) > MAX_TRIANGLES) {
    const problem = `heightfield: ${columns} by ${rows} heights are past the limit of ${MAX_TRIANGLES / 2} cells`;
    throw new OneshadowError('limit-exceeded', `${problem}. Use several height fields.`);
  }
  if ((cellSize * (Math.max(columns, rows) - 1)) / 2 > MAX_COORDINATE) {
    throw new OneshadowError(
      'limit-exceeded',
      `heightfield: a cellSize of ${cellSize} takes it past the limit of 1e15. Use a larger unit.`,
    );
  }
  const grid = new HeightGrid(readHeights(heights, columns), columns);
  const geometry = new Mesh(new Heightfield(grid, cellSize, 1, cellSize), false);
  const definition = {
    type: 'heightfield',
    columns,
    cellSize,
    get heights() {
      return grid.heights.slice();
    },
  } as const;
  return new Shape(definition, geometry, () => meshMass(geometry));
}
