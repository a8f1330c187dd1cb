import { badArgument, checkNumber, isCoordinate } from '../core/checks.js';
import { COLLIDER_OPTIONS } from '../core/collider.js';
import { OneshadowError } from '../core/errors.js';
import { MAX_LEVEL_CELLS } from '../core/limits.js';
import { checkOptions } from '../core/options.js';
import { Collider, type ColliderOptions } from './collider.js';
import { Pose } from './math/pose.js';
import { type Point, readPoint, type Vector } from './math/vector.js';
import { boundsOf, searchBounds } from './shapes/aabb.js';
import { CellTree } from './shapes/cell-tree.js';
import { shapeOfPieces } from './shapes/compound.js';
import type { Geometry } from './shapes/geometry.js';
import { checkScale, Shape } from './shapes/shape.js';
import { Tiles, type TileSet } from './shapes/tiles.js';

/** What a cell holds: all of it, nothing, or a shape placed from its least corner. */
export type Tile = boolean | Shape;

export interface TileGridOptions<Data = unknown> extends ColliderOptions<Data> {
  columns: number;
  rows: number;
  cellSize: number;
}

/** A shaped tile, and how many cells hold it. */
interface Kind {
  shape: Shape;
  geometry: Geometry;
  uses: number;
  hash: number;
  overhang: number;
}

/** The tiles as they once were: those of a later version, but for one cell. The present version has no edit. */
interface Version {
  edit: { later: Version; column: number; row: number; tile: Tile } | null;
}

/** Stands in the collider for the tiles, and gives a live view of them at any scale. */
class LiveShape extends Shape {
  constructor(readonly tiles: TileSet & { kinds: Kind[] }) {
    super({ type: 'compound', parts: [] }, new Tiles(tiles, { x: 1, y: 1 }), { area: 0, x: 0, y: 0 });
  }

  override scaled(call: string, scale: Vector): Tiles {
    checkScale(call, 'TileGrid', new Tiles(this.tiles, { x: 1, y: 1 }), scale);
    return new Tiles(this.tiles, scale);
  }
}

/** A static collider of square cells that can be edited one at a time. It answers as the fused shape of its tiles does. */
export class TileGrid<Data = unknown> extends Collider<Data> {
  private readonly tiles: LiveShape['tiles'];
  /** The value that stands for each shape in use, and the values that are free again. */
  private readonly values = new Map<Shape, number>();
  private readonly spareValues: number[] = [];
  private readonly lastEdit = { first: 0, stride: 0, aabb: new Float64Array(4) };
  private fusedShape: Shape | null = null;
  /** Null until somebody marks it. Versions lead toward the present, so those that nobody holds are collected. */
  private version: Version | null = null;
  /** @internal The same for grids of one size with the same tiles. */ tileHash: number;

  constructor(options: TileGridOptions<Data>) {
    checkOptions('TileGrid', options, ['columns', 'rows', 'cellSize', 'angle', ...COLLIDER_OPTIONS]);
    const { columns, rows, cellSize, ...rest } = options;
    const shape = new LiveShape(emptyTiles(columns, rows, cellSize));
    super(shape, { ...rest, static: rest.static ?? true });
    this.tiles = shape.tiles;
    this.tileHash = mix(mix(columns, rows), bitsOf(cellSize));
  }

  /** @internal */
  override get geometry(): Tiles {
    return this.traits.geometry as Tiles;
  }

  get columns(): number {
    return this.tiles.cells.columns;
  }

  get rows(): number {
    return this.tiles.cells.rows;
  }

  get cellSize(): number {
    return this.tiles.cellSize;
  }

  override get bounds(): Collider['bounds'] {
    return searchBounds(this.geometry, this.pose);
  }

  /** The tiles as they are now, fused into a compound that later edits leave alone. */
  override get shape(): Shape {
    return (this.fusedShape ??= shapeOfPieces(new Tiles(this.tiles, { x: 1, y: 1 }).fused()));
  }

  override set shape(_: Shape) {
    this.setShape();
  }

  override setShape(): never {
    throw new OneshadowError('invalid-state', 'setShape: a TileGrid is made of its tiles. Use set(column, row, tile).');
  }

  /** What a cell holds. Outside the grid, nothing. */
  get(column: number, row: number): Tile {
    if (!this.hasCell('get', column, row)) return false;
    const value = this.tiles.cells.get(column, row);
    return value < 2 ? value === 1 : this.tiles.kinds[value].shape;
  }

  set(column: number, row: number, tile: Tile): this {
    if (!this.hasCell('set', column, row)) {
      const problem = `set: cell (${column}, ${row}) is outside this grid of ${this.columns} by ${this.rows}`;
      throw new OneshadowError('out-of-range', `${problem}. Columns and rows count from 0.`);
    }
    const { cells, kinds, overhang } = this.tiles;
    const before = cells.get(column, row);
    const after = typeof tile === 'boolean' ? +tile : (this.values.get(tile) ?? this.addKind(tile));
    // A loaded grid has copies of the shapes. So that it goes on as this one does, setting the same shape is an edit too.
    if (after === before && after < 2) return this;
    const cell = row * cells.columns + column;
    this.tileHash ^= this.hashOf(cell, before) ^ this.hashOf(cell, after);
    if (this.version !== null) {
      this.version.edit = { later: { edit: null }, column, row, tile: this.get(column, row) };
      this.version = this.version.edit.later;
    }
    const pieces = before < 2 ? 1 : kinds[before].geometry.pieceCount;
    this.owner?.willEdit(this);
    cells.set(column, row, after);
    if (after >= 2) kinds[after].uses++;
    if (before >= 2 && --kinds[before].uses === 0) {
      this.values.delete(kinds[before].shape);
      this.spareValues.push(before);
    }
    this.fusedShape = null;
    this.geometry.edited(column, row, pieces);
    this.geometry.describeEdit(column, row, after < 2 ? 0 : kinds[after].overhang, this.lastEdit);
    if (this.tiles.overhang > overhang) this.notifyMoved();
    this.observer?.edited?.(this, this.lastEdit);
    return this;
  }

  /** The cell that a point in world space lies in, or null outside the grid. */
  cellAt(point: Point): { column: number; row: number } | null {
    const { x, y } = readPoint('cellAt', 'point', point, { x: 0, y: 0 });
    const { pose, factors, cellSize } = this;
    const column = Math.floor((pose.cos * (x - pose.x) + pose.sin * (y - pose.y)) / factors.x / cellSize) + 0;
    const row = Math.floor((pose.cos * (y - pose.y) - pose.sin * (x - pose.x)) / factors.y / cellSize) + 0;
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? { column, row } : null;
  }

  /** @internal The present version, for `revertTiles`. */
  markTiles(): Version {
    return (this.version ??= { edit: null });
  }

  /** @internal Undoes the edits since a version, and turns each round, so that the others can still be reached (Baker's rerooting). */
  revertTiles(version: Version): void {
    const path: Version[] = [];
    for (let at = version; at.edit !== null; at = at.edit.later) path.push(at);
    this.version = null;
    for (const earlier of path.reverse()) {
      const { later, column, row, tile } = earlier.edit as NonNullable<Version['edit']>;
      later.edit = { later: earlier, column, row, tile: this.get(column, row) };
      earlier.edit = null;
      this.set(column, row, tile);
    }
    this.version = version;
  }

  private hashOf(cell: number, value: number): number {
    return value === 0 ? 0 : mix(cell + 1, value === 1 ? 1 : this.tiles.kinds[value].hash);
  }

  private hasCell(call: string, column: number, row: number): boolean {
    if (!Number.isInteger(column)) throw badArgument(call, 'column', column, 'a whole number');
    if (!Number.isInteger(row)) throw badArgument(call, 'row', row, 'a whole number');
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows;
  }

  private addKind(shape: Shape): number {
    if (!(shape instanceof Shape)) throw badArgument('set', 'tile', shape, 'true, false or a 2D shape');
    const { tiles } = this;
    const { cells, kinds, cellSize } = tiles;
    const { geometry } = shape;
    checkScale('set', shape.type, geometry, this.factors);
    // Each node of a tile's tree takes a layer of numbers, and all must fit in 31 bits.
    const limit = Math.floor((0x7fffffff - cells.blockCount) / (2 * cells.columns * cells.rows));
    if (geometry.pieceCount > limit) {
      const problem = `set: the tile has ${geometry.pieceCount} convex pieces, past the limit of ${limit} for a grid of this size`;
      throw new OneshadowError('limit-exceeded', `${problem}. Simplify it, or use smaller grids.`);
    }
    if (geometry.pieceCount === 0) return 0;
    const { min, max } = boundsOf(geometry, new Pose());
    const overhang = Math.max(0, -min.x, -min.y, max.x - cellSize, max.y - cellSize);
    tiles.overhang = Math.max(tiles.overhang, overhang);
    tiles.hasThinPiece ||= geometry.hasThinPiece;
    tiles.isRound ||= geometry.isRound;
    const value = this.spareValues.pop() ?? Math.max(kinds.length, 2);
    const { area, centroid } = shape;
    const hash = [area, centroid.x, centroid.y, min.x, min.y, max.x, max.y].map(bitsOf).reduce(mix);
    kinds[value] = { shape, geometry, uses: 0, hash, overhang };
    this.values.set(shape, value);
    return value;
  }
}

/** In single precision, so that a shape which was built again hashes as it did. */
function bitsOf(value: number): number {
  return new Int32Array(Float32Array.of(value + 0).buffer)[0];
}

function mix(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ (a >>> 13) ^ b, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}

function emptyTiles(columns: number, rows: number, cellSize: number): LiveShape['tiles'] {
  for (const [name, count] of Object.entries({ columns, rows })) {
    if (!Number.isInteger(count) || count < 1) throw badArgument('TileGrid', name, count, 'a whole number, 1 or more');
  }
  if (checkNumber('TileGrid', 'cellSize', cellSize) <= 0)
    throw badArgument('TileGrid', 'cellSize', cellSize, 'more than 0', 'out-of-range');
  if (columns * rows > MAX_LEVEL_CELLS) {
    const problem = `TileGrid: ${columns} by ${rows} cells are past the limit of ${MAX_LEVEL_CELLS}`;
    throw new OneshadowError('limit-exceeded', `${problem}. Use several grids.`);
  }
  if (!isCoordinate(Math.max(columns, rows) * cellSize)) {
    throw new OneshadowError('limit-exceeded', 'TileGrid: it reaches past the limit of 1e15. Use a larger unit.');
  }
  return { cells: new CellTree(columns, rows), cellSize, kinds: [], overhang: 0, hasThinPiece: false, isRound: false };
}
