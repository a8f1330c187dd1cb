// The boundaries of some rounded convex regions. The point nearest to the origin that lies in none of them is a corner,
// the origin's foot on a curve, or a crossing of two curves: this hands out all such candidates, nearest first.
import { MinHeap } from '../../core/heap.js';
import { withRoom } from '../../core/lists.js';
import type { MinkowskiDifference } from '../convex/minkowski.js';

/** A curve is a segment's two ends and a 0, or a circle's centre twice and its radius. */
const CURVE = 5;
/** Curves are boxed in runs of this many, so that long rings are not compared curve by curve. */
const RUN = 32;
/** A run is its box, where it starts and ends in `curves`, and its region's tag. */
const ROW = 7;
/** What lies within this fraction of the distance reached has been dealt with, whatever the rounding. */
const BEHIND = 0.999;

export class Arrangement {
  x = NaN;
  y = NaN;
  distance = NaN;
  radius = NaN;
  tag = NaN;
  private readonly candidates = new MinHeap(2);
  private readonly entry = this.candidates.entry;
  private curves: Float64Array = new Float64Array(64);
  private end = 0;
  private runs: Float64Array = new Float64Array(64);
  private runsEnd = 0;
  private near = 0;

  clear(): void {
    this.candidates.clear();
    this.end = this.runsEnd = this.distance = 0;
  }

  /** Whether the region with `tag` is in the front. */
  hasTag(): boolean {
    for (let run = this.runsEnd - ROW; run >= 0; run -= ROW) if (this.runs[run + 6] === this.tag) return true;
    return false;
  }

  rewind(): void {
    this.near = this.runsEnd;
  }

  /** Sets `tag` to that of the next run whose AABB holds the candidate. False when there is none. */
  nextNear(): boolean {
    const { x, y } = this;
    while (this.near > 0) {
      const run = (this.near -= ROW);
      this.tag = this.runs[run + 6];
      if (x > this.runs[run] && y > this.runs[run + 1] && x < this.runs[run + 2] && y < this.runs[run + 3]) return true;
    }
    return false;
  }

  next(): boolean {
    if (!this.candidates.pop()) return false;
    this.distance = this.entry[0];
    this.x = this.entry[1];
    this.y = this.entry[2];
    return true;
  }

  /** Adds a measured difference, grown by `radius`. */
  add({ points, count }: MinkowskiDifference): void {
    const first = this.end;
    if (first + 2 * CURVE * count > this.curves.length) this.curves = withRoom(this.curves, first + 2 * CURVE * count);
    for (let i = 0; i < 2 * count; i += 2) {
      // A ring of many corners is a curve, of which only the corner that is nearer than its neighbours can matter.
      const isCandidate =
        count <= RUN || (this.leadsAway(points, i, i + 2) && this.leadsAway(points, i, (i || 2 * count) - 2));
      if (isCandidate || this.radius > 0) this.addCorner(points, i);
      if (count > 1) this.addEdge(points, i);
    }
    const older = this.dropRunsBehind();
    for (let start = first; start < this.end; start += RUN * CURVE) {
      const run = this.addRun(start);
      for (let other = 0; other < older; other += ROW) this.crossRuns(run, other);
    }
  }

  private dropRunsBehind(): number {
    const reached = BEHIND * this.distance;
    for (let run = this.runsEnd - ROW; run >= 0; run -= ROW) {
      const x = Math.max(-this.runs[run], this.runs[run + 2]);
      const y = Math.max(-this.runs[run + 1], this.runs[run + 3]);
      if (x * x + y * y < reached * reached) this.runs.copyWithin(run, (this.runsEnd -= ROW), this.runsEnd + ROW);
    }
    return this.runsEnd;
  }

  private addCorner(points: Float64Array, at: number): void {
    const { radius } = this;
    const x = points[at];
    const y = points[at + 1];
    const length = Math.sqrt(x * x + y * y);
    this.entry[1] = length > 0 ? (x / length) * (length - radius) : radius;
    this.entry[2] = length > 0 ? (y / length) * (length - radius) : 0;
    this.offer();
    if (radius === 0) return;
    this.curves[this.end] = this.curves[this.end + 2] = x;
    this.curves[this.end + 1] = this.curves[this.end + 3] = y;
    this.curves[this.end + 4] = radius;
    this.end += CURVE;
  }

  private addEdge(points: Float64Array, at: number): void {
    const { radius } = this;
    const edgeX = points[at + 2] - points[at];
    const edgeY = points[at + 3] - points[at + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    if (length === 0) return;
    const normalX = edgeY / length;
    const normalY = -edgeX / length;
    for (let i = 0; i < 4; i++) this.curves[this.end + i] = points[at + i] + radius * (i & 1 ? normalY : normalX);
    this.curves[this.end + 4] = 0;
    this.end += CURVE;
    if (points[at] * edgeX + points[at + 1] * edgeY > 0 || points[at + 2] * edgeX + points[at + 3] * edgeY < 0) return;
    const height = points[at] * normalX + points[at + 1] * normalY + radius;
    this.entry[1] = height * normalX;
    this.entry[2] = height * normalY;
    this.offer();
  }

  private offer(): void {
    this.entry[0] = Math.sqrt(this.entry[1] * this.entry[1] + this.entry[2] * this.entry[2]);
    if (this.entry[0] >= BEHIND * this.distance) this.candidates.push();
  }

  private addRun(start: number): number {
    const run = this.runsEnd;
    this.runs = withRoom(this.runs, (this.runsEnd += ROW));
    this.runs[run] = this.runs[run + 1] = Infinity;
    this.runs[run + 2] = this.runs[run + 3] = -Infinity;
    this.runs[run + 4] = start;
    this.runs[run + 5] = Math.min(start + RUN * CURVE, this.end);
    this.runs[run + 6] = this.tag;
    for (let curve = start; curve < this.runs[run + 5]; curve += CURVE) {
      for (let i = 0; i < 4; i++) {
        const axis = run + (i & 1);
        this.runs[axis] = Math.min(this.runs[axis], this.curves[curve + i] - this.curves[curve + 4]);
        this.runs[axis + 2] = Math.max(this.runs[axis + 2], this.curves[curve + i] + this.curves[curve + 4]);
      }
    }
    return run;
  }

  private crossRuns(a: number, b: number): void {
    if (
      this.runs[a] > this.runs[b + 2] ||
      this.runs[b] > this.runs[a + 2] ||
      this.runs[a + 1] > this.runs[b + 3] ||
      this.runs[b + 1] > this.runs[a + 3]
    )
      return;
    for (let p = this.runs[a + 4] | 0; p < this.runs[a + 5]; p += CURVE) {
      for (let q = this.runs[b + 4] | 0; q < this.runs[b + 5]; q += CURVE) {
        if (this.curves[p + 4] > 0 && this.curves[q + 4] > 0) this.crossCircles(p, q);
        else if (this.curves[p + 4] > 0) this.crossSegmentAndCircle(q, p);
        else if (this.curves[q + 4] > 0) this.crossSegmentAndCircle(p, q);
        else this.crossSegments(p, q);
      }
    }
  }

  /** Interpolating by the heights over the other line keeps the point on both, however flat the crossing. */
  private crossSegments(p: number, q: number): void {
    const edgeX = this.curves[q + 2] - this.curves[q];
    const edgeY = this.curves[q + 3] - this.curves[q + 1];
    const from = edgeX * (this.curves[p + 1] - this.curves[q + 1]) - edgeY * (this.curves[p] - this.curves[q]);
    const to = edgeX * (this.curves[p + 3] - this.curves[q + 1]) - edgeY * (this.curves[p + 2] - this.curves[q]);
    const share = from / (from - to);
    if (!(share >= 0 && share <= 1)) return;
    this.entry[1] = this.curves[p] + share * (this.curves[p + 2] - this.curves[p]);
    this.entry[2] = this.curves[p + 1] + share * (this.curves[p + 3] - this.curves[p + 1]);
    const along = (this.entry[1] - this.curves[q]) * edgeX + (this.entry[2] - this.curves[q + 1]) * edgeY;
    if (along >= 0 && along <= edgeX * edgeX + edgeY * edgeY) this.offer();
  }

  private crossSegmentAndCircle(segment: number, circle: number): void {
    const edgeX = this.curves[segment + 2] - this.curves[segment];
    const edgeY = this.curves[segment + 3] - this.curves[segment + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const x = this.curves[circle] - this.curves[segment];
    const y = this.curves[circle + 1] - this.curves[segment + 1];
    const height = (edgeX * y - edgeY * x) / length;
    const halfChord = Math.sqrt((this.curves[circle + 4] - height) * (this.curves[circle + 4] + height));
    for (let sign = -1; sign <= 1; sign += 2) {
      const share = ((edgeX * x + edgeY * y) / length + sign * halfChord) / length;
      this.entry[1] = this.curves[segment] + share * edgeX;
      this.entry[2] = this.curves[segment + 1] + share * edgeY;
      if (share >= 0 && share <= 1) this.offer();
    }
  }

  private crossCircles(p: number, q: number): void {
    const x = this.curves[q] - this.curves[p];
    const y = this.curves[q + 1] - this.curves[p + 1];
    const length = Math.sqrt(x * x + y * y);
    const radius = this.curves[p + 4];
    const along = (length + ((radius - this.curves[q + 4]) * (radius + this.curves[q + 4])) / length) / 2;
    const halfChord = Math.sqrt((radius - along) * (radius + along));
    for (let sign = -1; sign <= 1 && halfChord >= 0; sign += 2) {
      this.entry[1] = this.curves[p] + (along * x - sign * halfChord * y) / length;
      this.entry[2] = this.curves[p + 1] + (along * y + sign * halfChord * x) / length;
      this.offer();
    }
  }

  /** Whether the way from one point to another never comes nearer to the origin. */
  private leadsAway(points: Float64Array, from: number, to: number): boolean {
    return points[from] * (points[to] - points[from]) + points[from + 1] * (points[to + 1] - points[from + 1]) >= 0;
  }
}
