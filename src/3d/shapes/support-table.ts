import { ROUNDOFF } from '../../core/tolerances.js';
import type { Vector } from '../math/vector.js';

/** A corner is left out of a cell only if it is lower by this fraction of the reach, which no rounding makes up. */
const CLEAR_LEAD = 256 * ROUNDOFF;
/** Keeps a direction along an edge of the cube within the last cell. */
const JUST_UNDER_ONE = 1 - 8 * ROUNDOFF;

/**
 * For each cell of a cube of directions, the few corners that can be farthest along a direction in it. Unlike climbing
 * from corner to corner, it cannot stall on a plateau, and it finds the same corner as a look at them all.
 */
export class SupportTable {
  /** Cells along an edge of the cube. */
  private readonly side: number;
  /** Where each cell's list starts in `corners`, and where the last ends. */
  private readonly starts: Int32Array;
  /** Indices of x, rising within each cell. */
  private readonly corners: Int32Array;
  /** For each cell, a list of up to four low corner numbers again, a byte each; or -1. */
  private readonly quartets: Int32Array;
  private readonly points: Float64Array;

  constructor(points: Float64Array, reach: number) {
    const count = points.length / 3;
    let side = 8;
    while (side * side < count && side < 64) side *= 2;
    const lists = new Array<number[]>(6 * side * side);
    const divide = (face: number, row: number, column: number, span: number, some: number[]): void => {
      const rays = [0, 1, 2, 3].map((i) =>
        rayOf(face, (row + span * (i >> 1)) / side, (column + span * (i & 1)) / side),
      );
      const kept = some.length > 1 ? contenders(points, some, rays, CLEAR_LEAD * reach) : some;
      const half = span / 2;
      if (span === 1) lists[(face * side + row) * side + column] = kept;
      else for (let i = 0; i < 4; i++) divide(face, row + half * (i >> 1), column + half * (i & 1), half, kept);
    };
    const all = Array.from({ length: count }, (_, i) => 3 * i);
    for (let face = 0; face < 6; face++) divide(face, 0, 0, side, all);
    this.side = side;
    this.starts = new Int32Array(lists.length + 1);
    lists.forEach((list, cell) => (this.starts[cell + 1] = this.starts[cell] + list.length));
    this.corners = Int32Array.from(lists.flat());
    this.quartets = Int32Array.from(lists, quartetOf);
    this.points = points;
  }

  /** The index of x of the first corner that lies farthest along a direction. */
  farthestCorner(direction: Vector): number {
    const { x, y, z } = direction;
    const { side, points } = this;
    const sizeX = Math.abs(x);
    const sizeY = Math.abs(y);
    const sizeZ = Math.abs(z);
    // Which face it is cannot be predicted, so it is picked by arithmetic and not by branches.
    const isX = +(sizeX >= sizeY) & +(sizeX >= sizeZ);
    const isY = (1 - isX) & +(sizeY >= sizeZ);
    const isZ = 1 - isX - isY;
    const main = isX * x + isY * y + isZ * z;
    const half = 0.5 * side;
    const scale = (half * JUST_UNDER_ONE) / Math.abs(main);
    const row = ((isX * y + isY * z + isZ * x) * scale + half) | 0;
    const column = ((isX * z + isY * x + isZ * y) * scale + half) | 0;
    const cell = ((2 * isY + 4 * isZ + +(main < 0)) * side + row) * side + column;
    const quartet = this.quartets[cell];
    if (quartet === -1) return this.search(cell, direction);
    // So is the best of four.
    const p = 3 * (quartet & 255);
    const q = 3 * ((quartet >> 8) & 255);
    const r = 3 * ((quartet >> 16) & 255);
    const s = 3 * ((quartet >> 24) & 255);
    const first = points[p] * x + points[p + 1] * y + points[p + 2] * z;
    const second = points[q] * x + points[q + 1] * y + points[q + 2] * z;
    const third = points[r] * x + points[r + 1] * y + points[r + 2] * z;
    const fourth = points[s] * x + points[s + 1] * y + points[s + 2] * z;
    const isFourth = +(fourth > first) & +(fourth > second) & +(fourth > third);
    const isThirdOrLater = (+(third > first) & +(third > second)) | isFourth;
    const isOdd = isFourth | (+(second > first) & (isThirdOrLater ^ 1));
    return 3 * ((quartet >> ((isThirdOrLater << 4) | (isOdd << 3))) & 255);
  }

  private search(cell: number, { x, y, z }: Vector): number {
    const { starts, corners, points } = this;
    let best = 0;
    let greatest = -Infinity;
    for (let i = starts[cell], end = starts[cell + 1]; i < end; i++) {
      const at = corners[i];
      const height = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (height > greatest) {
        greatest = height;
        best = at;
      }
    }
    return best;
  }
}

function quartetOf(list: number[]): number {
  if (list.length > 4 || list[list.length - 1] >= 3 * 255) return -1;
  return [0, 1, 2, 3].reduce((bytes, i) => bytes | (((list[i] ?? list[0]) / 3) << (8 * i)), 0);
}

/** The direction through a place, from 0 to 1 each way, on a face of the cube: +x, -x, +y, -y, +z or -z. */
function rayOf(face: number, row: number, column: number): number[] {
  const ray = [0.5, 0.5, 0.5];
  const axis = face >> 1;
  ray[axis] = face & 1 ? -1 : 1;
  ray[(axis + 1) % 3] = 2 * row - 1;
  ray[(axis + 2) % 3] = 2 * column - 1;
  return ray;
}

/** Heights are linear in the direction, so a corner that another beats along a cell's four rays is beaten all over it. */
function contenders(points: Float64Array, some: number[], rays: number[][], lead: number): number[] {
  const heights = rays.map(([x, y, z]) => some.map((at) => x * points[at] + y * points[at + 1] + z * points[at + 2]));
  const [a, b, c, d] = heights;
  const sums = a.map((height, i) => height + b[i] + c[i] + d[i]);
  const leaders = [sums, ...heights].map((list) => list.reduce((best, value, i) => (value > list[best] ? i : best), 0));
  const beats = (k: number, i: number): boolean =>
    a[k] - a[i] > lead && b[k] - b[i] > lead && c[k] - c[i] > lead && d[k] - d[i] > lead;
  return some.filter((_, i) => !leaders.some((leader) => beats(leader, i)));
}
