import { IndexList } from '../../core/lists.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Vector } from '../math/vector.js';

/** A corner is left out of a cell only if it is lower by this fraction of the reach, which no rounding makes up. */
const CLEAR_LEAD = 256 * ROUNDOFF;
/** Keeps a direction on the edge of the grid within the last cell. */
const JUST_UNDER_ONE = 1 - 8 * ROUNDOFF;

/**
 * For each cell of directions, the few corners that can be farthest along a direction in it. Unlike hill climbing it
 * cannot stall on a plateau, and it finds the same corner as a search of them all.
 *
 * Directions are scaled onto the octahedron |x| + |y| + |z| = 1. Each half of that, by the sign of z, is a square grid
 * in x + y and x - y.
 */
export class SupportTable {
  /** Cells along a side of the grid. */
  private readonly side: number;
  /** For each cell, three corner numbers, in 10 bits each; or, if negative, the complement of its place in `lists`. */
  private readonly cells: Int32Array;
  /** The lists of the other cells: a length, then rising indices of x. */
  private readonly lists: Int32Array;

  constructor(
    private readonly points: Float64Array,
    reach: number,
  ) {
    const count = points.length / 3;
    let side = 16;
    while (side * side < 8 * count && side < 128) side *= 2;
    this.side = side;
    this.cells = new Int32Array(2 * side * side);
    const [lists, stack] = [new IndexList(), new IndexList()];
    const sieve = new Sieve(points, CLEAR_LEAD * reach);
    for (let i = 0; i < count; i++) stack.push(3 * i);
    // Each square keeps, on top of the stack, those of its parent's corners that can win in it.
    const divide = (half: number, row: number, column: number, span: number, from: number): void => {
      const end = stack.length;
      if (span < side) sieve.keep(half, (2 * row) / side - 1, (2 * column) / side - 1, (2 * span) / side, stack, from);
      const start = span < side ? end : from;
      if (span === 1 || stack.length - start <= 3) {
        const cell = packCell(stack, start, lists);
        for (let i = 0, at = (half * side + row) * side + column; i < span; i++, at += side)
          this.cells.fill(cell, at, at + span);
      } else {
        for (let i = 0, step = span >> 1; i < 4; i++)
          divide(half, row + step * (i >> 1), column + step * (i & 1), step, start);
      }
      stack.length = end;
    };
    for (let half = 0; half < 2; half++) divide(half, 0, 0, side, 0);
    this.lists = lists.items.slice(0, lists.length);
  }

  /** The index of x of the first corner that lies farthest along a direction. */
  farthestCorner(direction: Vector): number {
    const { x, y, z } = direction;
    const { side, points } = this;
    const middle = side >> 1;
    const scale = (middle * JUST_UNDER_ONE) / (Math.abs(x) + Math.abs(y) + Math.abs(z));
    const cell =
      this.cells[(+(z < 0) * side + (((x + y) * scale + middle) | 0)) * side + (((x - y) * scale + middle) | 0)];
    if (cell < 0) return this.search(~cell, direction);
    const p = 3 * (cell & 1023);
    const q = 3 * ((cell >> 10) & 1023);
    const r = 3 * (cell >> 20);
    const first = points[p] * x + points[p + 1] * y + points[p + 2] * z;
    const second = points[q] * x + points[q + 1] * y + points[q + 2] * z;
    const third = points[r] * x + points[r + 1] * y + points[r + 2] * z;
    // Which is highest cannot be predicted, so it is picked by arithmetic and not by branches.
    const isThird = +(third > first) & +(third > second);
    return 3 * ((cell >> (10 * (isThird + (isThird | +(second > first))))) & 1023);
  }

  private search(list: number, { x, y, z }: Vector): number {
    const { lists, points } = this;
    let best = 0;
    let greatest = -Infinity;
    for (let i = list + 1, last = list + lists[list]; i <= last; i++) {
      const at = lists[i];
      const height = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (height > greatest) {
        greatest = height;
        best = at;
      }
    }
    return best;
  }
}

/** The entry of a cell whose corners are on the stack from an index on. */
function packCell({ items, length }: IndexList, from: number, lists: IndexList): number {
  if (length - from <= 3 && items[length - 1] < 3 * 1024) {
    return (items[from] / 3) | ((items[Math.min(from + 1, length - 1)] / 3) << 10) | ((items[length - 1] / 3) << 20);
  }
  const cell = ~lists.length;
  lists.push(length - from);
  for (let i = from; i < length; i++) lists.push(items[i]);
  return cell;
}

/**
 * Heights are linear in the direction, so a corner that another beats along a square's four rays is beaten all over it.
 */
class Sieve {
  /** Each corner's height along the four rays. */
  private readonly heights: Float64Array;
  /** The corner that is highest along each ray, and last the one that is highest along their sum. */
  private readonly leaders = new Int32Array(5);

  constructor(
    private readonly points: Float64Array,
    private readonly lead: number,
  ) {
    this.heights = new Float64Array((4 * points.length) / 3);
  }

  /** Pushes those of the stack's corners, from an index on, that can be highest in a square of the grid. */
  keep(half: number, u: number, v: number, size: number, stack: IndexList, from: number): void {
    const { points, heights, leaders, lead } = this;
    const end = 4 * (stack.length - from);
    leaders.fill(0);
    for (let ray = 0; ray < 4; ray++) {
      const x = 0.5 * (u + size * (ray >> 1) + (v + size * (ray & 1)));
      const y = 0.5 * (u + size * (ray >> 1) - (v + size * (ray & 1)));
      const z = (1 - 2 * half) * (1 - Math.abs(x) - Math.abs(y));
      for (let i = 0; i < end; i += 4) {
        const at = stack.items[from + (i >> 2)];
        heights[i + ray] = x * points[at] + y * points[at + 1] + z * points[at + 2];
        if (heights[i + ray] > heights[leaders[ray] + ray]) leaders[ray] = i;
      }
    }
    for (let i = 0, greatest = -Infinity; i < end; i += 4) {
      const sum = heights[i] + heights[i + 1] + heights[i + 2] + heights[i + 3];
      if (sum <= greatest) continue;
      greatest = sum;
      leaders[4] = i;
    }
    for (let i = 0; i < end; i += 4) {
      let isBeaten = false;
      for (let leader = 4; leader >= 0 && !isBeaten; leader--) {
        let ray = 0;
        while (ray < 4 && heights[leaders[leader] + ray] - heights[i + ray] > lead) ray++;
        isBeaten = ray === 4;
      }
      if (!isBeaten) stack.push(stack.items[from + (i >> 2)]);
    }
  }
}
