// A grid of heights as a source of triangles. Its BVH is implicit: a node is a block of cells, whose sides are powers of
// two, and only the least and greatest height of the larger blocks are stored.
import { type Affine, evenStretch, mapPoints } from '../shapes/affine.js';
import {
  type Bvh,
  HALVES,
  type ImplicitBvh,
  LEAST_HALF,
  LEAST_UNIT,
  leafEnd,
  leafLink,
  leafStart,
  type NodeReader,
  type Nodes,
  SINGLE_ERROR,
} from './bvh.js';
import { Soup } from './soup.js';
import type { TriangleSource } from './triangle-source.js';

type Heights = Float32Array | Float64Array;

/** Blocks of fewer cells are measured from the heights themselves. */
const STORED_CELLS = 16;
/** A branch's link is its first cell, with its level in these low bits. */
const LEVEL_BITS = 5;
const ONE_SHELL: readonly number[] = [0];

/** The blocks at one depth of the tree: their size in cells, how many make a row, and each one's two extremes. */
interface Level {
  width: number;
  depth: number;
  across: number;
  ranges: Heights | null;
}

/** The heights and their ranges, which every scaled copy of a field shares. */
export class HeightGrid {
  readonly rows: number;
  readonly levels: Level[] = [];
  /** What `measure` found. */
  low = NaN;
  high = NaN;

  constructor(
    readonly heights: Heights,
    readonly columns: number,
  ) {
    const { levels } = this;
    const rows = (this.rows = heights.length / columns);
    let [width, depth] = [columns, rows].map((samples) => 1 << (32 - Math.clz32(samples - 2)));
    while (width >= 1) {
      levels.push({ width, depth, across: Math.ceil((columns - 1) / width), ranges: null });
      if (depth >= width && depth > 1) depth /= 2;
      else width /= 2;
    }
    for (let level = levels.length - 1; level >= 0; level--) {
      const { width, depth, across } = levels[level];
      if (width * depth < STORED_CELLS) continue;
      const ranges = new (heights instanceof Float32Array ? Float32Array : Float64Array)(
        2 * across * Math.ceil((rows - 1) / depth),
      );
      for (let block = 0; 2 * block < ranges.length; block++) {
        this.measureHalves(level, (block % across) * width, Math.floor(block / across) * depth);
        ranges[2 * block] = this.low;
        ranges[2 * block + 1] = this.high;
      }
      levels[level].ranges = ranges;
    }
  }

  /** Finds the least and the greatest height of the block that starts at a cell. */
  measure(level: number, column: number, row: number): void {
    const { heights, columns } = this;
    const { width, depth, across, ranges } = this.levels[level];
    if (ranges !== null) {
      const at = 2 * (((row / depth) | 0) * across + ((column / width) | 0));
      this.low = ranges[at];
      this.high = ranges[at + 1];
      return;
    }
    const lastColumn = Math.min(column + width, columns - 1);
    let low = Infinity;
    let high = -Infinity;
    for (let z = Math.min(row + depth, this.rows - 1); z >= row; z--) {
      for (let at = z * columns + column; at <= z * columns + lastColumn; at++) {
        if (heights[at] < low) low = heights[at];
        if (heights[at] > high) high = heights[at];
      }
    }
    this.low = low;
    this.high = high;
  }

  private measureHalves(level: number, column: number, row: number): void {
    const [own, half] = [this.levels[level], this.levels[level + 1]];
    this.measure(level + 1, column, row);
    const { low, high } = this;
    const [x, z] = [column + own.width - half.width, row + own.depth - half.depth];
    if (x >= this.columns - 1 || z >= this.rows - 1) return;
    this.measure(level + 1, x, z);
    this.low = Math.min(this.low, low);
    this.high = Math.max(this.high, high);
  }
}

/** Cell c has the triangles 2c and 2c + 1, which meet along the diagonal from its corner (x, z + 1) to (x + 1, z). */
export class Heightfield implements TriangleSource, Bvh, ImplicitBvh {
  readonly count: number;
  readonly vertexCount: number;
  readonly limits: Float64Array;
  readonly radius: number;
  readonly origin: Float64Array;
  readonly unit: number;

  /** The scales are a cell's size along x, the factor of the heights, and a cell's size along z. None is negative. */
  constructor(
    readonly grid: HeightGrid,
    private readonly scaleX: number,
    private readonly scaleY: number,
    private readonly scaleZ: number,
  ) {
    const { columns, rows } = grid;
    this.count = 2 * (columns - 1) * (rows - 1);
    this.vertexCount = columns * rows;
    grid.measure(0, 0, 0);
    const [x, low, high, z] = [
      ((columns - 1) / 2) * scaleX,
      grid.low * scaleY,
      grid.high * scaleY,
      ((rows - 1) / 2) * scaleZ,
    ];
    this.limits = Float64Array.of(-x, low, -z, x, high, z);
    this.radius = Math.sqrt(x * x + ((high - low) * (high - low)) / 4 + z * z);
    this.origin = Float64Array.of(0, (low + high) / 2, 0);
    this.unit = Math.max(2 * x, high - low, 2 * z, LEAST_UNIT);
  }

  /** The height of the surface above a place, or NaN beyond the rim. */
  heightAt(x: number, z: number): number {
    const { heights, columns, rows } = this.grid;
    const u = x / this.scaleX + (columns - 1) / 2;
    const v = z / this.scaleZ + (rows - 1) / 2;
    if (!(u >= 0 && u <= columns - 1 && v >= 0 && v <= rows - 1)) return NaN;
    const column = Math.min(u | 0, columns - 2);
    const row = Math.min(v | 0, rows - 2);
    const at = row * columns + column;
    const s = u - column;
    const t = v - row;
    const isFirst = s + t <= 1;
    const corner = heights[isFirst ? at : at + columns + 1];
    const rise =
      (isFirst ? s : 1 - t) * (heights[at + 1] - corner) + (isFirst ? t : 1 - s) * (heights[at + columns] - corner);
    return this.scaleY * (corner + rise);
  }

  writeTriangle(triangle: number, to: Float64Array, at: number): void {
    const cells = this.grid.columns - 1;
    const row = ((triangle >> 1) / cells) | 0;
    const column = (triangle >> 1) - row * cells;
    const second = triangle & 1;
    this.writeVertex(column + second, row, to, at);
    this.writeVertex(column, row + 1, to, at + 3);
    this.writeVertex(column + 1, row + second, to, at + 6);
  }

  writeLeaf(leaf: number, to: Float64Array, at: number): number {
    for (let triangle = leafStart(leaf); triangle < leafEnd(leaf); triangle++, at += 9)
      this.writeTriangle(triangle, to, at);
    return at;
  }

  vertexOf(triangle: number, corner: number): number {
    const { columns } = this.grid;
    const first = (triangle >> 1) + (((triangle >> 1) / (columns - 1)) | 0);
    return first + (corner === 0 ? triangle & 1 : corner === 1 ? columns : 1 + (triangle & 1) * columns);
  }

  shells(): ArrayLike<number> {
    return ONE_SHELL;
  }

  vertices(): Float64Array {
    const { columns } = this.grid;
    const positions = new Float64Array(3 * this.vertexCount);
    for (let i = 0; i < this.vertexCount; i++) this.writeVertex(i % columns, (i / columns) | 0, positions, 3 * i);
    return positions;
  }

  /** The vertices of each triangle, as `mesh` takes them. */
  indices(): Uint32Array {
    return new Uint32Array(3 * this.count).map((_, i) => this.vertexOf((i / 3) | 0, i % 3));
  }

  /** A stretch along its own axes keeps it a height field. Only a shear makes it a soup. */
  stretched(map: Affine): [TriangleSource, Affine | null] {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = map;
    const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
    const [x, y, z] = [lengthOf(xx, yx, zx), lengthOf(xy, yy, zy), lengthOf(xz, yz, zz)];
    const isDiagonal = [xy, xz, yx, yz, zx, zy].every((entry) => entry === 0);
    const signOf = (value: number): number => (value < 0 ? -1 : 1);
    const rest = isDiagonal
      ? { ...map, xx: signOf(xx), yy: signOf(yy), zz: signOf(zz) }
      : {
          ...map,
          xx: xx / x,
          yx: yx / x,
          zx: zx / x,
          xy: xy / y,
          yy: yy / y,
          zy: zy / y,
          xz: xz / z,
          yz: yz / z,
          zz: zz / z,
        };
    rest.stretch = evenStretch(rest);
    if (!(rest.stretch > 0)) return [new Soup(mapPoints(this.vertices(), map), this.indices()), null];
    return [new Heightfield(this.grid, x * this.scaleX, y * this.scaleY, z * this.scaleZ), rest];
  }

  bvh(): Bvh {
    return this;
  }

  wideBvh(): null {
    return null;
  }

  itemAt(slot: number): number {
    return slot;
  }

  open(reader: NodeReader): void {
    this.writeNode(0, 0, 0, reader.useImplicit(this), 0);
  }

  writeChildren(link: number, to: Nodes, at: number): void {
    const { levels, columns, rows } = this.grid;
    const cell = link >> LEVEL_BITS;
    const row = (cell / (columns - 1)) | 0;
    const column = cell - row * (columns - 1);
    // A block whose second half is beyond the rim is halved again.
    for (let level = (link & ((1 << LEVEL_BITS) - 1)) + 1; ; level++) {
      const x = column + levels[level - 1].width - levels[level].width;
      const z = row + levels[level - 1].depth - levels[level].depth;
      if (x >= columns - 1 || z >= rows - 1) continue;
      this.writeNode(level, column, row, to, at);
      this.writeNode(level, x, z, to, at + to.words);
      return;
    }
  }

  private writeVertex(column: number, row: number, to: Float64Array, at: number): void {
    const { heights, columns, rows } = this.grid;
    to[at] = (column - (columns - 1) / 2) * this.scaleX;
    to[at + 1] = heights[row * columns + column] * this.scaleY;
    to[at + 2] = (row - (rows - 1) / 2) * this.scaleZ;
  }

  private writeNode(level: number, column: number, row: number, { boxes, links, words }: Nodes, at: number): void {
    const { grid } = this;
    const width = Math.min(grid.levels[level].width, grid.columns - 1 - column);
    const depth = Math.min(grid.levels[level].depth, grid.rows - 1 - row);
    const half = 0.5 / this.unit;
    grid.measure(level, column, row);
    boxes[at] = (2 * column + width - (grid.columns - 1)) * this.scaleX * half;
    boxes[at + 1] = ((grid.low + grid.high) * this.scaleY - 2 * this.origin[1]) * half;
    boxes[at + 2] = (2 * row + depth - (grid.rows - 1)) * this.scaleZ * half;
    boxes[at + HALVES] = width * this.scaleX * half;
    boxes[at + HALVES + 1] = (grid.high - grid.low) * this.scaleY * half;
    boxes[at + HALVES + 2] = depth * this.scaleZ * half;
    for (let k = at; k < at + 3; k++)
      boxes[k + HALVES] += SINGLE_ERROR * (Math.abs(boxes[k]) + boxes[k + HALVES]) + LEAST_HALF;
    const cell = row * (grid.columns - 1) + column;
    links[at + words - 1] = depth === 1 && width <= 2 ? leafLink(2 * cell, 2 * width) : (cell << LEVEL_BITS) | level;
  }
}
