// The boundaries of some rounded convex regions. The point nearest to the origin that lies in none of them is a corner,
// the origin's foot on a curve, or a crossing of two curves: this hands out all such candidates, nearest first.
import { MinHeap } from '../../core/heap.js';
import { withRoom } from '../../core/lists.js';
import type { Difference } from '../convex/minkowski.js';

/** A curve is a segment's two ends and a 0, or a circle's centre twice and its radius. */
const CURVE = 5;
/** Curves are boxed in runs of this many, so that long rings are not compared curve by curve. */
const RUN = 32;
/** A run is its box, where it starts and ends in `curves`, and its region's tag. */
const ROW = 7;
/** What lies within this fraction of the distance reached has been dealt with, whatever the rounding. */
const BEHIND = 0.999;

class Notes {
  /** The candidate that `next` found, and its distance. */
  x = NaN;
  y = NaN;
  distance = NaN;
  /** The radius of the next region added, and the caller's number for it. */
  radius = NaN;
  tag = NaN;
}

/** The doubles that go in and out, since arguments and results would be boxed. */
export const current = /* @__PURE__ */ new Notes();

const candidates = /* @__PURE__ */ new MinHeap(2);
const entry = candidates.entry;
let curves: Float64Array = /* @__PURE__ */ new Float64Array(64);
let end = 0;
/** The runs that still reach beyond the candidate: a front that grows with its length, and not with the area behind it. */
let runs: Float64Array = /* @__PURE__ */ new Float64Array(64);
let runsEnd = 0;
let near = 0;

export function clear(): void {
  candidates.clear();
  end = runsEnd = current.distance = 0;
}

/** Whether the region with `tag` is in the front. */
export function hasTag(): boolean {
  for (let run = runsEnd - ROW; run >= 0; run -= ROW) if (runs[run + 6] === current.tag) return true;
  return false;
}

export function rewind(): void {
  near = runsEnd;
}

/** Sets `tag` to that of the next run whose box holds the candidate. False when there is none. */
export function nextNear(): boolean {
  const { x, y } = current;
  while (near > 0) {
    const run = (near -= ROW);
    current.tag = runs[run + 6];
    if (x > runs[run] && y > runs[run + 1] && x < runs[run + 2] && y < runs[run + 3]) return true;
  }
  return false;
}

export function next(): boolean {
  if (!candidates.pop()) return false;
  current.distance = entry[0];
  current.x = entry[1];
  current.y = entry[2];
  return true;
}

/** Adds a measured difference, grown by `radius`. */
export function add({ points, count }: Difference): void {
  const first = end;
  if (first + 2 * CURVE * count > curves.length) curves = withRoom(curves, first + 2 * CURVE * count);
  for (let i = 0; i < 2 * count; i += 2) {
    // A ring of many corners is a curve, of which only the corner that is nearer than its neighbours can matter.
    const isCandidate = count <= RUN || (leadsAway(points, i, i + 2) && leadsAway(points, i, (i || 2 * count) - 2));
    if (isCandidate || current.radius > 0) addCorner(points, i);
    if (count > 1) addEdge(points, i);
  }
  const older = dropRunsBehind();
  for (let start = first; start < end; start += RUN * CURVE) {
    const run = addRun(start);
    for (let other = 0; other < older; other += ROW) crossRuns(run, other);
  }
}

function dropRunsBehind(): number {
  const reached = BEHIND * current.distance;
  for (let run = runsEnd - ROW; run >= 0; run -= ROW) {
    const x = Math.max(-runs[run], runs[run + 2]);
    const y = Math.max(-runs[run + 1], runs[run + 3]);
    if (x * x + y * y < reached * reached) runs.copyWithin(run, (runsEnd -= ROW), runsEnd + ROW);
  }
  return runsEnd;
}

function addCorner(points: Float64Array, at: number): void {
  const { radius } = current;
  const x = points[at];
  const y = points[at + 1];
  const length = Math.sqrt(x * x + y * y);
  entry[1] = length > 0 ? (x / length) * (length - radius) : radius;
  entry[2] = length > 0 ? (y / length) * (length - radius) : 0;
  offer();
  if (radius === 0) return;
  curves[end] = curves[end + 2] = x;
  curves[end + 1] = curves[end + 3] = y;
  curves[end + 4] = radius;
  end += CURVE;
}

function addEdge(points: Float64Array, at: number): void {
  const { radius } = current;
  const edgeX = points[at + 2] - points[at];
  const edgeY = points[at + 3] - points[at + 1];
  const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
  if (length === 0) return;
  const normalX = edgeY / length;
  const normalY = -edgeX / length;
  for (let i = 0; i < 4; i++) curves[end + i] = points[at + i] + radius * (i & 1 ? normalY : normalX);
  curves[end + 4] = 0;
  end += CURVE;
  if (points[at] * edgeX + points[at + 1] * edgeY > 0 || points[at + 2] * edgeX + points[at + 3] * edgeY < 0) return;
  const height = points[at] * normalX + points[at + 1] * normalY + radius;
  entry[1] = height * normalX;
  entry[2] = height * normalY;
  offer();
}

function offer(): void {
  entry[0] = Math.sqrt(entry[1] * entry[1] + entry[2] * entry[2]);
  if (entry[0] >= BEHIND * current.distance) candidates.push();
}

function addRun(start: number): number {
  const run = runsEnd;
  if ((runsEnd += ROW) > runs.length) runs = withRoom(runs, runsEnd);
  runs[run] = runs[run + 1] = Infinity;
  runs[run + 2] = runs[run + 3] = -Infinity;
  runs[run + 4] = start;
  runs[run + 5] = Math.min(start + RUN * CURVE, end);
  runs[run + 6] = current.tag;
  for (let curve = start; curve < runs[run + 5]; curve += CURVE) {
    for (let i = 0; i < 4; i++) {
      const axis = run + (i & 1);
      runs[axis] = Math.min(runs[axis], curves[curve + i] - curves[curve + 4]);
      runs[axis + 2] = Math.max(runs[axis + 2], curves[curve + i] + curves[curve + 4]);
    }
  }
  return run;
}

function crossRuns(a: number, b: number): void {
  if (runs[a] > runs[b + 2] || runs[b] > runs[a + 2] || runs[a + 1] > runs[b + 3] || runs[b + 1] > runs[a + 3]) return;
  for (let p = runs[a + 4] | 0; p < runs[a + 5]; p += CURVE) {
    for (let q = runs[b + 4] | 0; q < runs[b + 5]; q += CURVE) {
      if (curves[p + 4] > 0 && curves[q + 4] > 0) crossCircles(p, q);
      else if (curves[p + 4] > 0) crossSegmentAndCircle(q, p);
      else if (curves[q + 4] > 0) crossSegmentAndCircle(p, q);
      else crossSegments(p, q);
    }
  }
}

/** Interpolating by the heights over the other line keeps the point on both, however flat the crossing. */
function crossSegments(p: number, q: number): void {
  const edgeX = curves[q + 2] - curves[q];
  const edgeY = curves[q + 3] - curves[q + 1];
  const from = edgeX * (curves[p + 1] - curves[q + 1]) - edgeY * (curves[p] - curves[q]);
  const to = edgeX * (curves[p + 3] - curves[q + 1]) - edgeY * (curves[p + 2] - curves[q]);
  const share = from / (from - to);
  if (!(share >= 0 && share <= 1)) return;
  entry[1] = curves[p] + share * (curves[p + 2] - curves[p]);
  entry[2] = curves[p + 1] + share * (curves[p + 3] - curves[p + 1]);
  const along = (entry[1] - curves[q]) * edgeX + (entry[2] - curves[q + 1]) * edgeY;
  if (along >= 0 && along <= edgeX * edgeX + edgeY * edgeY) offer();
}

function crossSegmentAndCircle(segment: number, circle: number): void {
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
    if (share >= 0 && share <= 1) offer();
  }
}

function crossCircles(p: number, q: number): void {
  const x = curves[q] - curves[p];
  const y = curves[q + 1] - curves[p + 1];
  const length = Math.sqrt(x * x + y * y);
  const radius = curves[p + 4];
  const along = (length + ((radius - curves[q + 4]) * (radius + curves[q + 4])) / length) / 2;
  const halfChord = Math.sqrt((radius - along) * (radius + along));
  for (let sign = -1; sign <= 1 && halfChord >= 0; sign += 2) {
    entry[1] = curves[p] + (along * x - sign * halfChord * y) / length;
    entry[2] = curves[p + 1] + (along * y + sign * halfChord * x) / length;
    offer();
  }
}

/** Whether the way from one point to another never comes nearer to the origin. */
function leadsAway(points: Float64Array, from: number, to: number): boolean {
  return points[from] * (points[to] - points[from]) + points[from + 1] * (points[to + 1] - points[from + 1]) >= 0;
}
