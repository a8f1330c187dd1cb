// Fuses a layer's cells in one pass: equal cells of a row make a run, and equal runs of following rows a rectangle.
import { hull } from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { checkNumber } from '../../core/checks.js';
import { checkLimit } from '../limits.js';
import { type FigurePart, rectangle } from './figure.js';
import type { Layer, Level, Meaning } from './level.js';
import { cornersOf, Mosaic } from './mosaic.js';
import type { Fault } from './outline.js';

/** A block of cells, row by row. Its place and size are in cells, and 0 is an empty one. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  cells: Uint32Array;
}

export interface Grid {
  /** How far the next column and the next row are. */
  columnStep: Tuple;
  rowStep: Tuple;
  /** The top left of the box around cell (0, 0). */
  origin: Tuple;
}

/** The solid shapes of a tile that mean the same, in the frame of its cell's top left. */
export interface Tile {
  meaning: Meaning;
  parts: FigurePart[];
  faults: Fault[];
}

/** The tiles that become one collider. */
interface Group {
  id: string;
  meaning: Meaning;
  mosaic: Mosaic;
  bars: Map<string, Bar>;
}

/** A rectangle as wide as its cell, which therefore joins its like on either side. */
interface Bar {
  mosaic: Mosaic;
  top: number;
  bottom: number;
  /** The rectangles made of it so far, by their rows and then their columns. */
  stamps: Map<number, FigurePart>[];
}

/** What a cell's value puts down. */
interface Brush {
  bar: Bar | null;
  parts: [Mosaic, FigurePart][];
}

interface Run {
  bar: Bar;
  from: number;
  to: number;
  firstRow: number;
  rows: number;
}

const LONGEST_SUFFIX = 40;

/** What tells a group's id from its layer's: its class, or else its properties. */
export function suffixOf({ class: kind, properties }: Meaning): string {
  const word = ([name, value]: [string, unknown]): string =>
    value === true || typeof value === 'object' ? name : `${name}=${value}`;
  const words = kind || Object.entries(properties).map(word).join('+').slice(0, LONGEST_SUFFIX);
  return words && `/${words}`;
}

class Fuser {
  private readonly groups = new Map<string, Group>();
  private readonly brushes = new Map<number, Brush | null>([[0, null]]);
  /** The runs of the row before, from left to right, and how many of them this row has passed. */
  private above: Run[] = [];
  private passed = 0;
  private runs: Run[] = [];

  constructor(
    private readonly level: Level,
    private readonly layer: Layer,
    private readonly grid: Grid,
    private readonly tileOf: (value: number) => Tile[],
  ) {}

  /** Reads one row through chunks that lie side by side. */
  addRow(band: Chunk[], row: number): void {
    let [value, brush, bar, from, end] = [0, null as Brush | null, null as Bar | null, 0, NaN];
    for (const { x, y, width, cells } of band) {
      if (x !== end && bar) this.addRun(bar, from, end, row);
      if (x !== end) bar = null;
      const start = (row - y) * width;
      for (let i = 0; i < width; i++) {
        if (cells[start + i] !== value) brush = this.brushOf((value = cells[start + i]), x + i, row);
        const next = brush && brush.bar;
        if (next !== bar) {
          if (bar) this.addRun(bar, from, x + i, row);
          bar = next;
          from = x + i;
        }
        if (brush) for (const [mosaic, part] of brush.parts) this.put(mosaic, part, x + i, row);
      }
      end = x + width;
    }
    if (bar) this.addRun(bar, from, end, row);
    this.endRow();
  }

  finish(): void {
    const { level, layer } = this;
    this.endRow();
    for (const { id, meaning, mosaic } of this.groups.values()) {
      const name = meaning.name || layer.entry.name;
      const properties = { ...layer.properties, ...meaning.properties };
      const whole = { ...meaning, name, class: meaning.class || (layer.classes[0] ?? ''), properties };
      level.addCollider(id, layer, whole, mosaic.toShape(), { position: layer.offset });
    }
  }

  private addRun(bar: Bar, from: number, to: number, row: number): void {
    const { above } = this;
    while (this.passed < above.length && above[this.passed].from < from) this.close(above[this.passed++]);
    const run = above[this.passed];
    const stacks = bar.bottom - bar.top === this.grid.rowStep[1];
    if (stacks && run?.bar === bar && run.from === from && run.to === to && run.firstRow + run.rows === row) {
      run.rows++;
      this.passed++;
      this.runs.push(run);
    } else this.runs.push({ bar, from, to, firstRow: row, rows: 1 });
  }

  private endRow(): void {
    while (this.passed < this.above.length) this.close(this.above[this.passed++]);
    [this.above, this.runs, this.passed] = [this.runs, [], 0];
  }

  private close({ bar, from, to, firstRow, rows }: Run): void {
    const stamps = (bar.stamps[rows] ??= new Map());
    let stamp = stamps.get(to - from);
    if (!stamp) {
      this.level.totals.add('outlineCorners', 4);
      const bottom = bar.bottom + (rows - 1) * this.grid.rowStep[1];
      const corners = rectangle((to - from) * this.grid.columnStep[0], 1).map(([x, y]) => [x, y ? bottom : bar.top]);
      stamps.set(to - from, (stamp = { shape: hull(corners), position: [0, 0], angle: 0 }));
    }
    this.put(bar.mosaic, stamp, from, firstRow);
  }

  private put(mosaic: Mosaic, { shape, position, angle }: FigurePart, column: number, row: number): void {
    const x = checkNumber('tile', 'x', position[0] + this.corner(column, row, 0));
    const y = checkNumber('tile', 'y', position[1] + this.corner(column, row, 1));
    mosaic.add(shape, x, y, angle);
    this.level.totals.add('placedCorners', cornersOf(shape));
  }

  private corner(column: number, row: number, axis: number): number {
    const { origin, columnStep, rowStep } = this.grid;
    return origin[axis] + column * columnStep[axis] + row * rowStep[axis];
  }

  /** A tile's faults are reported once, at the cell where it is first used. */
  private brushOf(value: number, column: number, row: number): Brush | null {
    const known = this.brushes.get(value);
    if (known !== undefined) return known;
    checkLimit('distinctTiles', this.brushes.size);
    const tiles = this.tileOf(value);
    const brush: Brush = { bar: null, parts: [] };
    const { x, y } = this.layer.offset;
    const position = { x: x + this.corner(column, row, 0), y: y + this.corner(column, row, 1) };
    for (const { meaning, parts, faults } of tiles) {
      const group = this.groupOf(meaning);
      this.level.addFaults(group.id, faults, { position });
      for (const part of parts) {
        const bar = brush.bar ? null : this.barOf(group, part);
        if (bar) brush.bar = bar;
        else brush.parts.push([group.mosaic, part]);
      }
    }
    this.brushes.set(value, brush);
    return brush;
  }

  private groupOf(meaning: Meaning): Group {
    const entries = Object.entries(meaning.properties).sort(([p], [q]) => (p < q ? -1 : 1));
    const key = JSON.stringify([meaning.class, entries, this.level.isOneWay(this.layer, meaning)]);
    let group = this.groups.get(key);
    if (!group) {
      const id = this.level.takeId(this.layer, suffixOf(meaning));
      this.groups.set(key, (group = { id, meaning, mosaic: new Mosaic(this.level.totals), bars: new Map() }));
    }
    return group;
  }

  private barOf({ mosaic, bars }: Group, { shape }: FigurePart): Bar | null {
    const { definition } = shape;
    const [width, skew] = this.grid.columnStep;
    if (skew !== 0 || !('points' in definition) || definition.points.length !== 4 || shape.area === 0) return null;
    const heights = definition.points.map(([, y]) => y);
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const hasCorner = ([x, y]: Tuple): boolean =>
      definition.points.some((p) => p[0] === x && p[1] === (y ? bottom : top));
    // Four corners in the wrong order make a bow tie, which has half the area.
    if (!rectangle(width, 1).every(hasCorner) || shape.area < 0.75 * width * (bottom - top)) return null;
    const key = `${top} ${bottom}`;
    if (!bars.has(key)) bars.set(key, { mosaic, top, bottom, stamps: [] });
    return bars.get(key) as Bar;
  }
}

/** Adds a layer's tiles to a level: one collider for those of the same class and properties. */
export function fuseLayer(
  level: Level,
  layer: Layer,
  grid: Grid,
  chunks: Chunk[],
  tileOf: (value: number) => Tile[],
): void {
  const fuser = new Fuser(level, layer, grid, tileOf);
  const sorted = chunks.filter(({ cells }) => cells.length > 0);
  sorted.sort((p, q) => p.y - q.y || p.height - q.height || p.x - q.x);
  for (let first = 0, end = 0; first < sorted.length; first = end) {
    const { y, height } = sorted[first];
    while (sorted[end]?.y === y && sorted[end].height === height) end++;
    const band = sorted.slice(first, end);
    for (let row = y; row < y + height; row++) fuser.addRow(band, row);
  }
  fuser.finish();
}
