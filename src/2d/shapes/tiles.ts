import type { CellEdit } from '../../core/traits.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_COMPOUND_POINTS } from '../../core/limits.js';
import type { IndexList } from '../../core/lists.js';
import type { Vector } from '../math/vector.js';
import { type Affine, mapPoints, scaling } from './affine.js';
import { type CellTree, EMPTY, FULL, type Level } from './cell-tree.js';
import { Composite, MAX_MADE_PIECES } from './composite.js';
import { Convex } from './convex.js';
import { BvhNode } from './extent.js';
import type { Geometry } from './geometry.js';
import { joinPieces } from './join.js';
import { type Pieces, piecesOf } from './pieces.js';

/** A search for pieces looks at each cell of a block with at most this many. */
const FEW_CELLS = 64;

/** What a tile grid holds, whatever its scale. */
export interface TileSet {
  readonly cells: CellTree;
  readonly cellSize: number;
  /** The tile that each value of a cell stands for, from 2 on. */
  readonly kinds: { geometry: Geometry }[];
  /** No tile reaches farther than this out of its cell. */
  overhang: number;
  hasThinPiece: boolean;
  isRound: boolean;
}

/**
 * A grid of tiles as a composite. Its hierarchy is the cell tree, in which a full block is one piece, so solid ground
 * costs little however deep it is. Nodes and pieces are numbered as the tree's blocks and cells are; those within a
 * shaped tile follow in further layers of cells. So an edit changes no number.
 */
export class Tiles extends Composite {
  private readonly made = new Map<number, Convex>();
  private snapshot: Pieces | null = null;
  /** For each use in turn: a range of cells, as least column and row and those after the last. */
  private readonly range = new Int32Array(4);

  constructor(
    private readonly set: TileSet,
    private readonly scale: Vector,
  ) {
    super();
    this.refresh();
  }

  /** Call after a cell has changed, with the number of pieces that it had. */
  edited(column: number, row: number, pieces: number): void {
    for (let i = 0; i < pieces; i++) this.made.delete(this.numberOf(column, row, i));
    this.refresh();
  }

  /** `overhang` is that of the cell's new tile. */
  describeEdit(column: number, row: number, overhang: number, out: CellEdit): void {
    out.first = this.numberOf(column, row, 0);
    out.stride = this.numberOf(column, row, 1) - out.first;
    this.writeAabb(column, row, column + 1, row + 1, overhang, out.aabb);
  }

  piece(index: number): Convex {
    let piece = this.made.get(index);
    if (piece !== undefined) return piece;
    if (this.made.size === MAX_MADE_PIECES) this.made.clear();
    this.made.set(index, (piece = this.make(index)));
    return piece;
  }

  /** Whether a number is one that `findCells` could give now. */
  hasPiece(index: number): boolean {
    const { cells, kinds } = this.set;
    const place = index - cells.blockCount;
    if (place < 0) return false;
    const kind = cells.get(place % cells.columns, Math.floor(place / cells.columns) % cells.rows);
    return place < cells.columns * cells.rows * (kind < 2 ? kind : kinds[kind].geometry.pieceCount);
  }

  partOf(): number {
    return 0;
  }

  readNode(node: number, out: BvhNode): void {
    const { cells, cellSize, kinds, overhang } = this.set;
    let level = cells.levelOf(node);
    const place = node - level.first;
    let y = (place / level.columns) | 0;
    let x = place - y * level.columns;
    const layer = y < level.rows ? 0 : (y / level.rows) | 0;
    y -= layer * level.rows;
    let state = cells.state(level, x, y);
    // A block with one empty half stands for the other, which keeps AABBs tight and the tree shallow.
    while (state !== FULL && level.below !== null) {
      const { below, splitX } = level;
      const splitY = 1 - splitX;
      const low = cells.state(below, x << splitX, y << splitY);
      const high = cells.state(below, (x << splitX) + splitX, (y << splitY) + splitY);
      if (low > EMPTY && high > EMPTY) {
        out.left = below.first + (y << splitY) * below.columns + (x << splitX);
        out.right = out.left + splitX + splitY * below.columns;
        break;
      }
      const half = +(high > EMPTY);
      x = (x << splitX) + (half & splitX);
      y = (y << splitY) + (half & splitY);
      state = half === 1 ? high : low;
      level = below;
    }
    if (state !== FULL && level.below === null) {
      kinds[cells.get(x, y)].geometry.readNode(layer, out);
      out.x += x * cellSize;
      out.y += y * cellSize;
      if (out.piece >= 0) out.piece = this.numberOf(x, y, out.piece);
      else {
        out.left = this.numberOf(x, y, out.left);
        out.right = this.numberOf(x, y, out.right);
      }
    } else {
      const { first, columns, shiftX, shiftY } = level;
      const halfWidth = 0.5 * Math.min(1 << shiftX, cells.columns - (x << shiftX)) * cellSize;
      const halfHeight = 0.5 * Math.min(1 << shiftY, cells.rows - (y << shiftY)) * cellSize;
      out.x = (x << shiftX) * cellSize + halfWidth;
      out.y = (y << shiftY) * cellSize + halfHeight;
      out.halfWidth = halfWidth + (state === FULL ? 0 : overhang);
      out.halfHeight = halfHeight + (state === FULL ? 0 : overhang);
      out.piece = state === FULL ? first + y * columns + x : -1;
    }
    out.x *= this.scale.x;
    out.y *= this.scale.y;
    out.halfWidth *= Math.abs(this.scale.x);
    out.halfHeight *= Math.abs(this.scale.y);
  }

  /** Gives single cells, never blocks, so that a piece lasts as long as its cell does. */
  findCells(aabb: Float64Array, out: IndexList): void {
    const { cells, cellSize, overhang } = this.set;
    const { range } = this;
    for (let axis = 0; axis < 2; axis++) {
      const scale = axis === 0 ? this.scale.x : this.scale.y;
      const count = axis === 0 ? cells.columns : cells.rows;
      const low = scale === 0 ? 0 : (aabb[scale > 0 ? axis : axis + 2] / scale - overhang) / cellSize;
      const high = scale === 0 ? count : (aabb[scale > 0 ? axis + 2 : axis] / scale + overhang) / cellSize;
      // The division may round a cell that just touches out of the range.
      const rounding = 4 * Number.EPSILON * count;
      range[axis] = Math.min(Math.max(Math.floor(low - rounding), 0), count);
      range[axis + 2] = Math.min(Math.max(Math.floor(high + rounding) + 1, 0), count);
    }
    const isSmall = (range[2] - range[0]) * (range[3] - range[1]) <= FEW_CELLS;
    if (isSmall) this.listCells(range[0], range[1], range[2], range[3], out);
    else this.listBlock(cells.levels[0], 0, 0, out);
  }

  mapped(map: Affine): Pieces {
    return this.fused().mapped(map);
  }

  override fused(): Pieces {
    if (this.snapshot !== null) return this.snapshot;
    const rectangles: Float64Array[] = [];
    const shaped: Geometry[] = [];
    const node = new BvhNode();
    for (const waiting = this.pieceCount > 0 ? [0] : []; waiting.length > 0;) {
      this.readNode(waiting.pop() as number, node);
      if (node.piece < 0) waiting.push(node.right, node.left);
      else if (this.locate(node.piece) === null) rectangles.push(this.rectangle());
      else shaped.push(this.make(node.piece));
      if (4 * (rectangles.length + shaped.length) <= MAX_COMPOUND_POINTS) continue;
      const problem = `TileGrid: as one shape it has more corners than the limit of ${MAX_COMPOUND_POINTS}`;
      throw new OneshadowError('limit-exceeded', `${problem}. Use several grids.`);
    }
    const map = scaling({ x: 1, y: 1 });
    return (this.snapshot = joinPieces([piecesOf(rectangles), ...shaped].map((geometry) => ({ geometry, map }))));
  }

  private refresh(): void {
    const { cells, overhang, hasThinPiece, isRound } = this.set;
    const { aabb, scale } = this;
    this.snapshot = null;
    this.pieceCount = cells.state(cells.levels[0], 0, 0) === EMPTY ? 0 : Infinity;
    this.hasThinPiece = hasThinPiece || scale.x * scale.y === 0;
    this.isRound = isRound;
    this.writeAabb(0, 0, cells.columns, cells.rows, overhang, aabb);
    this.fitAabb();
  }

  private writeAabb(left: number, low: number, right: number, high: number, margin: number, out: Float64Array): void {
    const { cellSize } = this.set;
    const { x, y } = this.scale;
    out[x < 0 ? 2 : 0] = (left * cellSize - margin) * x;
    out[y < 0 ? 3 : 1] = (low * cellSize - margin) * y;
    out[x < 0 ? 0 : 2] = (right * cellSize + margin) * x;
    out[y < 0 ? 1 : 3] = (high * cellSize + margin) * y;
  }

  /** The number of a cell's node or piece. `layer` is its number within the cell's tile. */
  private numberOf(column: number, row: number, layer: number): number {
    const { cells } = this.set;
    return cells.blockCount + (layer * cells.rows + row) * cells.columns + column;
  }

  /** Sets `range` to the cells of a piece. Returns that piece of a shaped tile, or null for a rectangle. */
  private locate(index: number): Convex | null {
    const { cells, kinds } = this.set;
    const { first, columns, rows, shiftX, shiftY } = cells.levelOf(index);
    const x = (index - first) % columns;
    const y = Math.floor((index - first) / columns) % rows;
    const { range } = this;
    range[0] = x << shiftX;
    range[1] = y << shiftY;
    range[2] = Math.min((x + 1) << shiftX, cells.columns);
    range[3] = Math.min((y + 1) << shiftY, cells.rows);
    const kind = index < cells.blockCount ? 1 : cells.get(x, y);
    return kind < 2 ? null : kinds[kind].geometry.piece(Math.floor((index - first) / (columns * rows)));
  }

  private rectangle(): Float64Array {
    const { range } = this;
    const corners = new Float64Array(8);
    this.writeAabb(range[0], range[1], range[2], range[3], 0, corners);
    corners[4] = corners[2];
    corners[5] = corners[7] = corners[3];
    corners[6] = corners[0];
    corners[3] = corners[1];
    return corners;
  }

  private make(index: number): Convex {
    const tile = this.locate(index);
    if (tile === null) return new Convex(this.rectangle(), 0);
    const { cellSize } = this.set;
    const [column, row] = this.range;
    const map = scaling(this.scale);
    if (tile.support) return tile.mapped({ ...map, x: column * cellSize * map.xx, y: row * cellSize * map.yy });
    // A corner on the cell's far side lands on the very number that the next cell starts at, so no crack opens.
    const outline = tile.outline.map((value, i) => {
      const cell = i & 1 ? row : column;
      return value === cellSize ? (cell + 1) * cellSize : cell * cellSize + value;
    });
    return new Convex(mapPoints(outline, map), tile.radius * map.stretch, tile.template);
  }

  /** Lists the pieces that are both in a block and in `range`. */
  private listBlock(level: Level, x: number, y: number, out: IndexList): void {
    const { cells } = this.set;
    const { range } = this;
    const { shiftX, shiftY, splitX, below } = level;
    const left = Math.max(x << shiftX, range[0]);
    const low = Math.max(y << shiftY, range[1]);
    const right = Math.min((x + 1) << shiftX, range[2]);
    const high = Math.min((y + 1) << shiftY, range[3]);
    if (left >= right || low >= high || cells.state(level, x, y) <= EMPTY) return;
    if (below === null || (right - left) * (high - low) <= FEW_CELLS)
      return this.listCells(left, low, right, high, out);
    const splitY = 1 - splitX;
    this.listBlock(below, x << splitX, y << splitY, out);
    this.listBlock(below, (x << splitX) + splitX, (y << splitY) + splitY, out);
  }

  private listCells(left: number, low: number, right: number, high: number, out: IndexList): void {
    const { cells, kinds } = this.set;
    for (let row = low; row < high; row++) {
      for (let column = left; column < right; column++) {
        const kind = cells.get(column, row);
        const count = kind < 2 ? kind : kinds[kind].geometry.pieceCount;
        for (let i = 0; i < count; i++) out.push(this.numberOf(column, row, i));
      }
    }
  }
}
