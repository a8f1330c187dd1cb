import type { Tuple } from '../../2d/shapes/shape.js';
import type { Mapping } from '../level/figure.js';
import type { Grid } from '../level/fuse.js';

/** How a map, or a tileset's own grid, puts cells and objects on the screen. */
export interface Projection {
  isIsometric: boolean;
  cellWidth: number;
  cellHeight: number;
  grid: Grid;
  /** Takes an object's position to the screen. */
  point: Mapping;
  /** Takes an offset from that position to the screen. */
  offset: Mapping;
}

export function orthogonal(cellWidth: number, cellHeight: number): Projection {
  const same: Mapping = (point) => point;
  const grid: Grid = { origin: [0, 0], columnStep: [cellWidth, 0], rowStep: [0, cellHeight] };
  return { isIsometric: false, cellWidth, cellHeight, grid, point: same, offset: same };
}

/** `rows` is the map's height in cells, which puts its left corner at x = 0. */
export function isometric(cellWidth: number, cellHeight: number, rows: number): Projection {
  const top = (rows * cellWidth) / 2;
  // Objects are in units of which a cell is `cellHeight` long on both axes.
  const offset: Mapping = ([x, y]) => [((x - y) * cellWidth) / (2 * cellHeight), (x + y) / 2];
  const point: Mapping = (position): Tuple => {
    const [x, y] = offset(position);
    return [x + top, y];
  };
  const [halfWidth, halfHeight] = [cellWidth / 2, cellHeight / 2];
  const grid: Grid = {
    origin: [top - halfWidth, 0],
    columnStep: [halfWidth, halfHeight],
    rowStep: [-halfWidth, halfHeight],
  };
  return { isIsometric: true, cellWidth, cellHeight, grid, point, offset };
}
