import { normalize } from '../math/vector.js';
import { Convex } from './convex.js';
import { MAX_MADE_PIECES } from './composite.js';
import type { PieceList, RunFinder } from './pieces.js';

/**
 * Stand-ins for segments that follow each other end to end, as in a polyline. A run of them keeps within some distance
 * of a straight line, and so is sure to meet whatever that line crosses by more than the distance.
 */
export class Runs implements RunFinder {
  private readonly runs = new Map<number, Convex>();
  /** For each piece, the first of its path and the one after the last. */
  private limits: Int32Array | null = null;

  constructor(private readonly list: PieceList) {}

  of(list: PieceList): Runs {
    return new Runs(list);
  }

  /** The runs of one level are 2^level pieces long. They overlap by half, so each piece is near the middle of one. */
  at(piece: number, level: number): Convex | null {
    const { runs } = this;
    const limits = (this.limits ??= this.findPaths());
    const first = limits[2 * piece];
    const end = limits[2 * piece + 1];
    const half = 1 << (level - 1);
    if (half >= end - first) return null;
    const middle = first + ((piece - first + (half >> 1)) & -half);
    // The last run of a path may have its middle in the next path.
    const key = 32 * (middle < end ? middle : -end) + level;
    let run = runs.get(key);
    if (run !== undefined) return run;
    if (runs.size === MAX_MADE_PIECES) runs.clear();
    runs.set(key, (run = this.straighten(Math.max(middle - half, first), Math.min(middle + half, end))));
    return run;
  }

  private findPaths(): Int32Array {
    const { points, starts, radii } = this.list;
    const limits = new Int32Array(2 * radii.length);
    for (let first = 0, end = 1; first < radii.length; end++) {
      const at = starts[end];
      const areSegments = at - starts[end - 1] === 4 && starts[end + 1] - at === 4 && radii[end] === radii[first];
      if (areSegments && points[at - 2] === points[at] && points[at - 1] === points[at + 1]) continue;
      for (let i = first; i < end; i++) [limits[2 * i], limits[2 * i + 1]] = [first, end];
      first = end;
    }
    return limits;
  }

  /** The chord of some pieces, moved to the middle of the strip that holds them, with a radius less by half its width. */
  private straighten(first: number, end: number): Convex {
    const { points, starts, radii } = this.list;
    const [from, to] = [starts[first], starts[end] - 2];
    const normal = { x: points[to + 1] - points[from + 1], y: points[from] - points[to] };
    // The ends of a loop coincide, and are then the run's stand-in.
    normalize(normal);
    let [low, high] = [0, 0];
    for (let at = from + 2; at < to; at += 4) {
      const height = (points[at] - points[from]) * normal.x + (points[at + 1] - points[from + 1]) * normal.y;
      low = Math.min(low, height);
      high = Math.max(high, height);
    }
    const [x, y] = [((low + high) / 2) * normal.x, ((low + high) / 2) * normal.y];
    const chord = Float64Array.of(points[from] + x, points[from + 1] + y, points[to] + x, points[to + 1] + y);
    return new Convex(chord, radii[first] - (high - low) / 2);
  }
}
