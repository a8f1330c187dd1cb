import { PHASES } from '../math/pose.js';

/** Two poses and two faces each lose less than one phase to truncation. */
const PHASE_SLACK = 6;
/** The most by which `roughPhase` is off: 0.072 radians. */
const ROUGH_ERROR = 751;
const FEWEST_BUCKETS = 64;
const MOST_BUCKETS = 16384;
/** A polygon is small up to this many corners, if so many buckets are enough to give each of its normals its own. */
export const SMALL_COUNT = 12;
const MOST_SMALL_BUCKETS = 512;
const NO_EXTRAS = /* @__PURE__ */ new Int32Array(MOST_SMALL_BUCKETS);
const PHASE_MASK = PHASES - 1;
const QUARTER = PHASES / 4;

/** A convex polygon's support mapping as a table, from a direction to the edge that holds the farthest corner. */
export class SupportTable {
  /**
   * Eight numbers for each edge: its normal's x and y, its offset along that, the normal's phase, its midpoint's x and
   * y, and half its span in x and y. A plain array, which V8 reads in fewer instructions than a typed one.
   */
  readonly edges: number[] = [];
  /** For each bucket of directions, the first edge that may hold the farthest corner. Bytes keep small ones in the cache. */
  readonly buckets: Uint8Array | Int32Array;
  /** A phase's bucket is `phase >> shift`. */
  readonly shift: number;
  /** Whether it has few edges, and one candidate edge in each bucket. */
  readonly isSmall: boolean;
  /** Whether it is small, and `edgeAt(roughPhase(x, y))` is never off by more than one edge. */
  readonly isSparse: boolean;
  /** Unless it is small: for each bucket, how many more edges may hold that corner. */
  readonly extras: Int32Array;

  constructor(points: Float64Array, faces: Float64Array, count: number) {
    const { edges } = this;
    // The normals' phases, twice round and one more.
    const phases: number[] = [];
    for (let i = 0; i <= 2 * count; i++) phases.push(i < count ? faces[4 * i + 3] : phases[i - count] + PHASES);
    let closest = PHASES;
    // Starting with a fraction keeps the array one of doubles, whatever the shape's numbers are.
    edges.push(0.5);
    edges.pop();
    for (let i = 0; i < count; i++) {
      const [x, y, nextX, nextY] = [points[2 * i], points[2 * i + 1], points[2 * i + 2], points[2 * i + 3]];
      edges.push(faces[4 * i], faces[4 * i + 1], faces[4 * i + 2], faces[4 * i + 3]);
      edges.push((x + nextX) / 2, (y + nextY) / 2, (nextX - x) / 2, (nextY - y) / 2);
      closest = Math.min(closest, phases[i + 1] - phases[i]);
    }
    const toPart = PHASES / Math.max(closest - 2 * PHASE_SLACK, 0);
    this.isSmall = count <= SMALL_COUNT && toPart <= MOST_SMALL_BUCKETS;
    let buckets = FEWEST_BUCKETS;
    while (buckets < (this.isSmall ? toPart : Math.min(4 * count, MOST_BUCKETS))) buckets *= 2;
    const width = PHASES / buckets;
    this.isSparse = this.isSmall && closest > width + ROUGH_ERROR + 2 * PHASE_SLACK;
    this.shift = 31 - Math.clz32(width);
    this.buckets = new (this.isSmall ? Uint8Array : Int32Array)(buckets);
    this.extras = this.isSmall ? NO_EXTRAS : new Int32Array(buckets);
    // Corner i is the farthest for the directions between the normals of faces i - 1 and i.
    for (let bucket = 0, first = 0, last = 0; bucket < buckets; bucket++) {
      while (phases[first] < bucket * width - PHASE_SLACK) first++;
      while (phases[last] < (bucket + 1) * width + PHASE_SLACK) last++;
      this.buckets[bucket] = first % count;
      if (last > first + 1) this.extras[bucket] = last - first - 1;
    }
  }

  /** The first edge whose normal is at a phase or past it, to within the width of a bucket. */
  edgeAt(phase: number): number {
    return this.buckets[(phase & PHASE_MASK) >> this.shift];
  }
}

/** The phase of a direction to within ROUGH_ERROR, measured round a diamond in place of a circle. */
export function roughPhase(x: number, y: number): number {
  const fromTop = 1 - y / (Math.abs(x) + Math.abs(y));
  return ((1 + (2 * +(x < 0) - 1) * fromTop) * QUARTER) | 0;
}
