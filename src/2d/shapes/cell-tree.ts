export const EMPTY = 0;
export const MIXED = 1;
export const FULL = 2;

/** One level of the tree: blocks of 2^shiftX by 2^shiftY cells, numbered row after row from `first`. */
export interface Level {
  first: number;
  columns: number;
  rows: number;
  shiftX: number;
  shiftY: number;
}

/**
 * A grid of small numbers under an implicit binary tree, which knows of each block of cells whether all are 0 (EMPTY),
 * all are 1 (FULL), or neither. A block takes two bits, and an edit touches only the blocks above its cell.
 */
export class CellTree {
  /** From the root down to the cells. Each halves the blocks of the one before along one axis. */
  readonly levels: Level[];
  private cells: Uint8Array | Uint32Array;
  private readonly states: Uint8Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    let level: Level = { first: 0, columns, rows, shiftX: 0, shiftY: 0 };
    const levels = (this.levels = [level]);
    while (level.columns * level.rows > 1) {
      const joinsColumns = level.rows === 1 || (level.columns > 1 && level.shiftX <= level.shiftY);
      level = joinsColumns
        ? { ...level, columns: (level.columns + 1) >> 1, shiftX: level.shiftX + 1 }
        : { ...level, rows: (level.rows + 1) >> 1, shiftY: level.shiftY + 1 };
      levels.unshift(level);
    }
    for (let i = 1; i < levels.length; i++)
      levels[i].first = levels[i - 1].first + levels[i - 1].columns * levels[i - 1].rows;
    this.cells = new Uint8Array(columns * rows);
    this.states = new Uint8Array((this.blockCount + 3) >> 2);
  }

  /** How many blocks there are above the cells. */
  get blockCount(): number {
    return this.levels[this.levels.length - 1].first;
  }

  get(column: number, row: number): number {
    return this.cells[row * this.columns + column];
  }

  set(column: number, row: number, value: number): void {
    if (value > 255 && this.cells instanceof Uint8Array) this.cells = Uint32Array.from(this.cells);
    this.cells[row * this.columns + column] = value;
    for (let depth = this.levels.length - 2; depth >= 0; depth--) {
      const { first, columns, shiftX, shiftY } = this.levels[depth];
      const x = column >> shiftX;
      const y = row >> shiftY;
      const low = this.childState(depth, x, y, 0);
      const high = this.childState(depth, x, y, 1);
      const change = (high === low || high < 0 ? low : MIXED) ^ this.state(depth, x, y);
      if (change === 0) return;
      const block = first + y * columns + x;
      this.states[block >> 2] ^= change << (2 * (block & 3));
    }
  }

  /** The state of a block or cell, or -1 past the grid's edge. */
  state(depth: number, x: number, y: number): number {
    const { first, columns, rows } = this.levels[depth];
    if (x >= columns || y >= rows) return -1;
    if (depth === this.levels.length - 1) {
      const value = this.cells[y * columns + x];
      return value === 0 ? EMPTY : value === 1 ? FULL : MIXED;
    }
    const block = first + y * columns + x;
    return (this.states[block >> 2] >> (2 * (block & 3))) & 3;
  }

  /** Whether a block's two halves lie side by side along x. */
  splitsX(depth: number): boolean {
    return this.levels[depth].shiftX > this.levels[depth + 1].shiftX;
  }

  childState(depth: number, x: number, y: number, half: number): number {
    return this.splitsX(depth) ? this.state(depth + 1, 2 * x + half, y) : this.state(depth + 1, x, 2 * y + half);
  }

  depthOf(block: number): number {
    let depth = this.levels.length - 1;
    while (this.levels[depth].first > block) depth--;
    return depth;
  }
}
