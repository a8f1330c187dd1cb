// Greedy meshing of a tile layer, in one pass: equal cells of a row make a run, and equal runs of following rows a rectangle.
import { hull } from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { checkNumber } from '../../core/checks.js';
import { getOrInsert, groupBy } from '../../core/maps.js';
import { checkLimit } from '../limits.js';
import { cornersOf, CompoundBuilder } from './compound-builder.js';
import { type FigurePart, rectangle, unmoved } from './figure.js';
import type { Layer, Level, Attributes } from './level.js';
import type { ShapeDefect } from './outline.js';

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

/** The solid shapes of a tile that have the same attributes, in the frame of its cell's top left. */
export interface Tile {
  attributes: Attributes;
  parts: FigurePart[];
  defects: ShapeDefect[];
}

/** The tiles that become one collider. */
interface Group {
  id: string;
  attributes: Attributes;
  compound: CompoundBuilder;
  strips: Map<string, Strip>;
}

/** A rectangle as wide as its cell, which therefore joins its like on either side. */
interface Strip {
  compound: CompoundBuilder;
  top: number;
  bottom: number;
  /** The rectangles made of it so far, by their rows and then their columns. */
  rectangles: Map<number, FigurePart>[];
}

/** The shapes of a cell with some value: one strip that can merge, and the parts that cannot. */
interface CellShapes {
  strip: Strip | null;
  parts: [CompoundBuilder, FigurePart][];
}

interface Run {
  strip: Strip;
  from: number;
  to: number;
  firstRow: number;
  rows: number;
}

const LONGEST_SUFFIX = 40;

/** What tells a group's id from its layer's: its class, or else its properties. */
export function suffixOf({ class: kind, properties }: Attributes): string {
  const word = ([name, value]: [string, unknown]): string =>
    value === true || typeof value === 'object' ? name : `${name}=${value}`;
  const words = kind || Object.entries(properties).map(word).join('+').slice(0, LONGEST_SUFFIX);
  return words && `/${words}`;
}

class GreedyMerger {
  private readonly groups = new Map<string, Group>();
  private readonly cellShapes = new Map<number, CellShapes | null>([[0, null]]);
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
    let [value, shapes, strip, from, end] = [0, null as CellShapes | null, null as Strip | null, 0, NaN];
    for (const { x, y, width, cells } of band) {
      if (x !== end && strip) this.addRun(strip, from, end, row);
      if (x !== end) strip = null;
      const start = (row - y) * width;
      for (let i = 0; i < width; i++) {
        if (cells[start + i] !== value) shapes = this.shapesOf((value = cells[start + i]), x + i, row);
        const next = shapes && shapes.strip;
        if (next !== strip) {
          if (strip) this.addRun(strip, from, x + i, row);
          strip = next;
          from = x + i;
        }
        if (shapes) for (const [compound, part] of shapes.parts) this.put(compound, part, x + i, row);
      }
      end = x + width;
    }
    if (strip) this.addRun(strip, from, end, row);
    this.endRow();
  }

  finish(): void {
    const { level, layer } = this;
    this.endRow();
    for (const { id, attributes, compound } of this.groups.values()) {
      const name = attributes.name || layer.entry.name;
      const properties = { ...layer.properties, ...attributes.properties };
      const whole = { ...attributes, name, class: attributes.class || (layer.classes[0] ?? ''), properties };
      level.addCollider(id, layer, whole, compound.toShape(), { position: layer.offset });
    }
  }

  private addRun(strip: Strip, from: number, to: number, row: number): void {
    const { above } = this;
    while (this.passed < above.length && above[this.passed].from < from) this.close(above[this.passed++]);
    const run = above[this.passed];
    const stacks = strip.bottom - strip.top === this.grid.rowStep[1];
    if (stacks && run?.strip === strip && run.from === from && run.to === to && run.firstRow + run.rows === row) {
      run.rows++;
      this.passed++;
      this.runs.push(run);
    } else this.runs.push({ strip, from, to, firstRow: row, rows: 1 });
  }

  private endRow(): void {
    while (this.passed < this.above.length) this.close(this.above[this.passed++]);
    [this.above, this.runs, this.passed] = [this.runs, [], 0];
  }

  private close({ strip, from, to, firstRow, rows }: Run): void {
    const merged = getOrInsert((strip.rectangles[rows] ??= new Map()), to - from, () => {
      this.level.totals.add('outlineCorners', 4);
      const bottom = strip.bottom + (rows - 1) * this.grid.rowStep[1];
      const corners = rectangle((to - from) * this.grid.columnStep[0], 1).map(([x, y]) => [x, y ? bottom : strip.top]);
      return unmoved(hull(corners));
    });
    this.put(strip.compound, merged, from, firstRow);
  }

  private put(compound: CompoundBuilder, { shape, position, angle }: FigurePart, column: number, row: number): void {
    const x = checkNumber('tile', 'x', position[0] + this.corner(column, row, 0));
    const y = checkNumber('tile', 'y', position[1] + this.corner(column, row, 1));
    compound.add(shape, x, y, angle);
    this.level.totals.add('placedCorners', cornersOf(shape));
  }

  private corner(column: number, row: number, axis: number): number {
    const { origin, columnStep, rowStep } = this.grid;
    return origin[axis] + column * columnStep[axis] + row * rowStep[axis];
  }

  /** A tile's defects are reported once, at the cell where it is first used. */
  private shapesOf(value: number, column: number, row: number): CellShapes | null {
    const known = this.cellShapes.get(value);
    if (known !== undefined) return known;
    checkLimit('distinctTiles', this.cellShapes.size);
    const tiles = this.tileOf(value);
    const shapes: CellShapes = { strip: null, parts: [] };
    const { x, y } = this.layer.offset;
    const position = { x: x + this.corner(column, row, 0), y: y + this.corner(column, row, 1) };
    for (const { attributes, parts, defects } of tiles) {
      const group = this.groupOf(attributes);
      this.level.addShapeDefects(group.id, defects, { position });
      for (const part of parts) {
        const strip = shapes.strip ? null : this.stripOf(group, part);
        if (strip) shapes.strip = strip;
        else shapes.parts.push([group.compound, part]);
      }
    }
    this.cellShapes.set(value, shapes);
    return shapes;
  }

  private groupOf(attributes: Attributes): Group {
    const entries = Object.entries(attributes.properties).sort(([p], [q]) => (p < q ? -1 : 1));
    const key = JSON.stringify([attributes.class, entries, this.level.isOneWay(this.layer, attributes)]);
    return getOrInsert(this.groups, key, () => {
      const id = this.level.takeId(this.layer, suffixOf(attributes));
      return { id, attributes, compound: new CompoundBuilder(this.level.totals), strips: new Map() };
    });
  }

  private stripOf({ compound, strips }: Group, { shape }: FigurePart): Strip | null {
    const { definition } = shape;
    const [width, skew] = this.grid.columnStep;
    if (skew !== 0 || !('points' in definition) || definition.points.length !== 4 || shape.area === 0) return null;
    const heights = definition.points.map(([, y]) => y);
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const hasCorner = ([x, y]: Tuple): boolean =>
      definition.points.some((p) => p[0] === x && p[1] === (y ? bottom : top));
    // Four corners in the wrong order make a bow tie, which has half the area.
    if (!rectangle(width, 1).every(hasCorner) || shape.area < 0.75 * width * (bottom - top)) return null;
    return getOrInsert(strips, `${top} ${bottom}`, () => ({ compound, top, bottom, rectangles: [] }));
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
  const merger = new GreedyMerger(level, layer, grid, tileOf);
  const sorted = chunks.filter(({ cells }) => cells.length > 0);
  sorted.sort((p, q) => p.y - q.y || p.height - q.height || p.x - q.x);
  for (const band of groupBy(sorted, ({ y, height }) => `${y} ${height}`).values()) {
    const [{ y, height }] = band;
    for (let row = y; row < y + height; row++) merger.addRow(band, row);
  }
  merger.finish();
}
