export const EMPTY = 0;
export const MIXED = 1;
export const FULL = 2;

/** One level of the tree: blocks of 2^shiftX by 2^shiftY cells, numbered row after row from `first`. */
export class Level {
  first = 0;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly shiftX: number,
    readonly shiftY: number,
    /** 1 if a block's two halves lie side by side along x, and 0 if along y. */
    readonly splitX: number,
    /** The level of those halves, or null for the cells. */
    readonly below: Level | null,
  ) {}
}

/**
 * A grid of small numbers under an implicit binary tree, which knows of each block of cells whether all are 0 (EMPTY),
 * all are 1 (FULL), or neither. A block takes two bits, and an edit touches only the blocks above its cell that change.
 */
export class CellTree {
  /** From the root down to the cells. Each halves the blocks of the one before along one axis. */
  readonly levels: Level[];
  /** How many blocks there are above the cells. */
  readonly blockCount: number;
  private cells: Uint8Array | Uint32Array;
  private readonly states: Uint8Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    const levels = (this.levels = [new Level(columns, rows, 0, 0, 0, null)]);
    for (let [level] = levels; level.columns * level.rows > 1; [level] = levels) {
      const x = +(level.rows === 1 || (level.columns > 1 && level.shiftX <= level.shiftY));
      const y = 1 - x;
      levels.unshift(
        new Level((level.columns + x) >> x, (level.rows + y) >> y, level.shiftX + x, level.shiftY + y, x, level),
      );
    }
    for (const { first, columns, rows, below } of levels) if (below) below.first = first + columns * rows;
    this.blockCount = levels[levels.length - 1].first;
    this.cells = new Uint8Array(columns * rows);
    this.states = new Uint8Array((this.blockCount + 3) >> 2);
  }

  get(column: number, row: number): number {
    return this.cells[row * this.columns + column];
  }

  set(column: number, row: number, value: number): void {
    if (value > 255 && this.cells instanceof Uint8Array) this.cells = Uint32Array.from(this.cells);
    this.cells[row * this.columns + column] = value;
    const { levels, states } = this;
    let state = stateOfValue(value);
    for (let depth = levels.length - 2, x = column, y = row; depth >= 0; depth--) {
      const { first, columns, splitX } = levels[depth];
      const sibling = state === MIXED ? MIXED : this.state(levels[depth + 1], x ^ splitX, y ^ (1 - splitX));
      if (sibling >= 0 && sibling !== state) state = MIXED;
      x >>= splitX;
      y >>= 1 - splitX;
      const block = first + y * columns + x;
      const change = ((states[block >> 2] >> (2 * (block & 3))) & 3) ^ state;
      if (change === 0) return;
      states[block >> 2] ^= change << (2 * (block & 3));
    }
  }

  /** The state of a block or cell, or -1 past the grid's edge. */
  state({ first, columns, rows, below }: Level, x: number, y: number): number {
    if (x >= columns || y >= rows) return -1;
    if (below === null) return stateOfValue(this.cells[y * columns + x]);
    const block = first + y * columns + x;
    return (this.states[block >> 2] >> (2 * (block & 3))) & 3;
  }

  levelOf(block: number): Level {
    const { levels } = this;
    // No level has more than twice the blocks of the one above, so this depth is never too deep.
    let level = levels[Math.min(31 - Math.clz32(block + 1), levels.length - 1)];
    while (level.below !== null && level.below.first <= block) level = level.below;
    return level;
  }
}

function stateOfValue(value: number): number {
  return value === 0 ? EMPTY : value === 1 ? FULL : MIXED;
}
