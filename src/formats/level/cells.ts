import { show } from '../../core/checks.js';
import type { OneshadowError } from '../../core/errors.js';
import { type Fields, numeric } from '../fields.js';

export const LARGEST_CELL = 0xffffffff;

export function wrongCellCount(owner: Fields, found: number, width: number, height: number): OneshadowError {
  const problem = `it has ${found} cells, where ${width} by ${height} makes ${width * height}`;
  return owner.error(`${problem}. Save the level again.`, 'damaged-data');
}

export function badCell(owner: Fields, value: unknown, index: number, width: number): OneshadowError {
  const place = `column ${index % width}, row ${Math.floor(index / width)}`;
  return owner.error(`the cell at ${place} is ${show(value)}. It must be a whole number of 32 bits.`, 'damaged-data');
}

/** The cells that a list holds, row by row. */
export function listedCells(owner: Fields, key: string, width: number, height: number): Uint32Array {
  const list = owner.list(key);
  if (list.length !== width * height) throw wrongCellCount(owner, list.length, width, height);
  const cells = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const value = numeric(list[i]);
    // Some exporters write a flipped tile as a negative number.
    const isCell = typeof value === 'number' && (value === value >>> 0 || value === (value | 0));
    if (!isCell) throw badCell(owner, value, i, width);
    cells[i] = value;
  }
  return cells;
}
