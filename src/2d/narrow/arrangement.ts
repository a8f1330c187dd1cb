import { grown, MinHeap } from '../../core/heap.js';
import { Scratch } from '../vector.js';
import type { Difference } from './difference.js';

/** A curve is a segment's two ends and a 0, or a circle's centre twice and its radius. */
const CURVE = 5;
/** Curves are boxed in runs of this many, so that long rings are not compared curve by curve. */
const RUN = 32;
/** A run is its box, where it starts and ends in `curves`, and its region's tag. */
const ROW = 7;
/** What lies within this fraction of the distance reached has been dealt with, whatever the rounding. */
const BEHIND = 0.999;

/** Whether the way from one point to another never comes nearer to the origin. */
function leadsAway(points: Float64Array, from: number, to: number): boolean {
  return points[from] * (points[to] - points[from]) + points[from + 1] * (points[to + 1] - points[from + 1]) >= 0;
}

/**
 * The boundaries of some rounded convex regions. The point nearest to the origin that lies in none of them is a corner,
 * the origin's foot on a curve, or a crossing of two curves: this hands out all such candidates, nearest first.
 */
export class Arrangement {
  /** The candidate that `next` found, and its distance. */
  readonly point = new Scratch();
  distance = NaN;
  /** The radius of the next region added, and the caller's number for it. */
  radius = NaN;
  tag = NaN;
  private readonly candidates = new MinHeap(2);
  private curves: Float64Array = new Float64Array(64);
  private end = 0;
  /** The runs that still reach beyond `distance`: a front that grows with its length, and not with the area behind it. */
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

  /** Sets `tag` to that of the next run whose box holds `point`. False when there is none. */
  nextNear(): boolean {
    const { runs } = this;
    const { x, y } = this.point;
    while (this.near > 0) {
      const run = (this.near -= ROW);
      this.tag = runs[run + 6];
      if (x > runs[run] && y > runs[run + 1] && x < runs[run + 2] && y < runs[run + 3]) return true;
    }
    return false;
  }

  next(): boolean {
    const { entry } = this.candidates;
    if (!this.candidates.pop()) return false;
    this.distance = entry[0];
    this.point.x = entry[1];
    this.point.y = entry[2];
    return true;
  }

  /** Adds a measured difference, grown by `radius`. */
  add({ points, count }: Difference): void {
    const first = this.end;
    if (first + 2 * CURVE * count > this.curves.length) this.curves = grown(this.curves, first + 2 * CURVE * count);
    for (let i = 0; i < 2 * count; i += 2) {
      // A ring of many corners is a curve, of which only the corner that is nearer than its neighbours can matter.
      const isCandidate = count <= RUN || (leadsAway(points, i, i + 2) && leadsAway(points, i, (i || 2 * count) - 2));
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
    const { runs } = this;
    const reached = BEHIND * this.distance;
    for (let run = this.runsEnd - ROW; run >= 0; run -= ROW) {
      const x = Math.max(-runs[run], runs[run + 2]);
      const y = Math.max(-runs[run + 1], runs[run + 3]);
      if (x * x + y * y < reached * reached) runs.copyWithin(run, (this.runsEnd -= ROW), this.runsEnd + ROW);
    }
    return this.runsEnd;
  }

  private addCorner(points: Float64Array, at: number): void {
    const { curves, radius, end } = this;
    const { entry } = this.candidates;
    const x = points[at];
    const y = points[at + 1];
    const length = Math.sqrt(x * x + y * y);
    entry[1] = length > 0 ? (x / length) * (length - radius) : radius;
    entry[2] = length > 0 ? (y / length) * (length - radius) : 0;
    this.offer();
    if (radius === 0) return;
    curves[end] = curves[end + 2] = x;
    curves[end + 1] = curves[end + 3] = y;
    curves[end + 4] = radius;
    this.end += CURVE;
  }

  private addEdge(points: Float64Array, at: number): void {
    const { curves, radius, end } = this;
    const { entry } = this.candidates;
    const edgeX = points[at + 2] - points[at];
    const edgeY = points[at + 3] - points[at + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    if (length === 0) return;
    const normalX = edgeY / length;
    const normalY = -edgeX / length;
    for (let i = 0; i < 4; i++) curves[end + i] = points[at + i] + radius * (i & 1 ? normalY : normalX);
    curves[end + 4] = 0;
    this.end += CURVE;
    if (points[at] * edgeX + points[at + 1] * edgeY > 0 || points[at + 2] * edgeX + points[at + 3] * edgeY < 0) return;
    const height = points[at] * normalX + points[at + 1] * normalY + radius;
    entry[1] = height * normalX;
    entry[2] = height * normalY;
    this.offer();
  }

  private offer(): void {
    const { entry } = this.candidates;
    entry[0] = Math.sqrt(entry[1] * entry[1] + entry[2] * entry[2]);
    if (entry[0] >= BEHIND * this.distance) this.candidates.push();
  }

  private addRun(start: number): number {
    const run = this.runsEnd;
    if ((this.runsEnd += ROW) > this.runs.length) this.runs = grown(this.runs, 0);
    const { runs, curves } = this;
    runs[run] = runs[run + 1] = Infinity;
    runs[run + 2] = runs[run + 3] = -Infinity;
    runs[run + 4] = start;
    runs[run + 5] = Math.min(start + RUN * CURVE, this.end);
    runs[run + 6] = this.tag;
    for (let curve = start; curve < runs[run + 5]; curve += CURVE) {
      for (let i = 0; i < 4; i++) {
        const axis = run + (i & 1);
        runs[axis] = Math.min(runs[axis], curves[curve + i] - curves[curve + 4]);
        runs[axis + 2] = Math.max(runs[axis + 2], curves[curve + i] + curves[curve + 4]);
      }
    }
    return run;
  }

  private crossRuns(a: number, b: number): void {
    const { curves, runs } = this;
    if (runs[a] > runs[b + 2] || runs[b] > runs[a + 2] || runs[a + 1] > runs[b + 3] || runs[b + 1] > runs[a + 3])
      return;
    for (let p = runs[a + 4] | 0; p < runs[a + 5]; p += CURVE) {
      for (let q = runs[b + 4] | 0; q < runs[b + 5]; q += CURVE) {
        if (curves[p + 4] > 0 && curves[q + 4] > 0) this.crossCircles(p, q);
        else if (curves[p + 4] > 0) this.crossSegmentAndCircle(q, p);
        else if (curves[q + 4] > 0) this.crossSegmentAndCircle(p, q);
        else this.crossSegments(p, q);
      }
    }
  }

  /** Interpolating by the heights over the other line keeps the point on both, however flat the crossing. */
  private crossSegments(p: number, q: number): void {
    const { curves } = this;
    const { entry } = this.candidates;
    const edgeX = curves[q + 2] - curves[q];
    const edgeY = curves[q + 3] - curves[q + 1];
    const from = edgeX * (curves[p + 1] - curves[q + 1]) - edgeY * (curves[p] - curves[q]);
    const to = edgeX * (curves[p + 3] - curves[q + 1]) - edgeY * (curves[p + 2] - curves[q]);
    if (from === to || (from > 0 && to > 0) || (from < 0 && to < 0)) return;
    const share = from / (from - to);
    entry[1] = curves[p] + share * (curves[p + 2] - curves[p]);
    entry[2] = curves[p + 1] + share * (curves[p + 3] - curves[p + 1]);
    const along = (entry[1] - curves[q]) * edgeX + (entry[2] - curves[q + 1]) * edgeY;
    if (along >= 0 && along <= edgeX * edgeX + edgeY * edgeY) this.offer();
  }

  private crossSegmentAndCircle(segment: number, circle: number): void {
    const { curves } = this;
    const { entry } = this.candidates;
    const edgeX = curves[segment + 2] - curves[segment];
    const edgeY = curves[segment + 3] - curves[segment + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const x = curves[circle] - curves[segment];
    const y = curves[circle + 1] - curves[segment + 1];
    const height = (edgeX * y - edgeY * x) / length;
    const halfChord = Math.sqrt((curves[circle + 4] - height) * (curves[circle + 4] + height));
    for (let sign = -1; sign <= 1; sign += 2) {
      const share = ((edgeX * x + edgeY * y) / length + sign * halfChord) / length;
      entry[1] = curves[segment] + share * edgeX;
      entry[2] = curves[segment + 1] + share * edgeY;
      if (share >= 0 && share <= 1) this.offer();
    }
  }

  private crossCircles(p: number, q: number): void {
    const { curves } = this;
    const { entry } = this.candidates;
    const x = curves[q] - curves[p];
    const y = curves[q + 1] - curves[p + 1];
    const length = Math.sqrt(x * x + y * y);
    const radius = curves[p + 4];
    const along = (length + ((radius - curves[q + 4]) * (radius + curves[q + 4])) / length) / 2;
    const halfChord = Math.sqrt((radius - along) * (radius + along));
    for (let sign = -1; sign <= 1 && halfChord >= 0; sign += 2) {
      entry[1] = curves[p] + (along * x - sign * halfChord * y) / length;
      entry[2] = curves[p + 1] + (along * y + sign * halfChord * x) / length;
      this.offer();
    }
  }
}

export const arrangement = /* @__PURE__ */ new Arrangement();
