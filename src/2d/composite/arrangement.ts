import { IndexList, withRoom } from '../../core/lists.js';
import type { MinkowskiDifference } from '../convex/minkowski.js';
import { Scratch, type Vector } from '../math/vector.js';

// A region is its AABB, its radius and tolerance, where it starts and ends in `edges`, and its two pieces.
const MIN_X = 0;
const MIN_Y = 1;
const MAX_X = 2;
const MAX_Y = 3;
const RADIUS = 4;
const TOLERANCE = 5;
const FIRST = 6;
const LAST = 7;
const PIECE_A = 8;
const PIECE_B = 9;
const REGION = 10;

// An edge is its first corner's x and y, its outward normal, its offset along that, its length, and the distance from
// the origin of the farther of its ends. The radius moves it outward, and puts a circle at each corner.
const NORMAL_X = 2;
const NORMAL_Y = 3;
const OFFSET = 4;
const LENGTH = 5;
const FARTHEST = 6;
const EDGE = 7;

/** What lies within this fraction of the distance reached has been dealt with, whatever the rounding. */
const BEHIND = 0.999;
/** An edge under this fraction of its distance from the origin counts as a point, since rounding decides its normal. */
const SHORTEST_EDGE = 1e-12;

/** What an arrangement needs to know of a region besides its outline. */
export class Region {
  /** A negative one moves the edges inward. */
  radius = NaN;
  /** It covers the points that are deeper in it than this. */
  tolerance = NaN;
  /** The pieces that it is the difference of, or -1 if it is only part of that. */
  pieceA = 0;
  pieceB = 0;
}

/**
 * Finds the point nearest to the origin that no region covers, for rounded convex regions that are added as the search
 * meets them. That point is a corner, the origin's foot on an edge or arc, or a crossing of two boundaries. Those that
 * are uncovered are handed out nearest first, and regions that the search has passed are forgotten, so that time and
 * memory follow the length of the front and not the area behind it.
 */
export class Arrangement {
  /** The candidate that `next` found. */
  x = NaN;
  y = NaN;
  distance = NaN;
  private regions: Float64Array = new Float64Array(8 * REGION);
  private regionsEnd = 0;
  private edges: Float64Array = new Float64Array(64 * EDGE);
  private edgesEnd = 0;
  /** The value of `regionsEnd` at which to look for regions to forget. */
  private crowded = 0;
  /** Each is x and y. */
  private candidates: Float64Array = new Float64Array(64);
  private candidatesEnd = 0;
  /** The regions whose AABBs meet that of the newest, itself included. */
  private readonly neighbours = new IndexList();
  private readonly point = new Scratch();

  /** Starts a search, with the origin as the candidate. */
  clear(): void {
    this.x = this.y = this.distance = 0;
    this.regionsEnd = this.edgesEnd = this.candidatesEnd = this.crowded = 0;
  }

  /** Moves to the nearest candidate that is left. False if there is none. */
  next(): boolean {
    const { candidates, x: lastX, y: lastY } = this;
    let nearest = -1;
    let least = Infinity;
    for (let i = 0; i < this.candidatesEnd; i += 2) {
      const x = candidates[i];
      const y = candidates[i + 1];
      // Where tiles meet, several regions offer the same point, to within rounding.
      if (Math.abs(x - lastX) + Math.abs(y - lastY) <= 1e-14 * this.distance) i = this.removeCandidate(i);
      else if (x * x + y * y < least) {
        least = x * x + y * y;
        nearest = i;
      }
    }
    if (nearest < 0) return false;
    this.x = candidates[nearest];
    this.y = candidates[nearest + 1];
    this.distance = Math.sqrt(least);
    this.removeCandidate(nearest);
    return true;
  }

  /** Whether the front has the region of these two pieces. */
  has({ pieceA, pieceB }: { pieceA: number; pieceB: number }): boolean {
    const { regions } = this;
    for (let at = this.regionsEnd - REGION; at >= 0; at -= REGION) {
      if (regions[at + PIECE_A] === pieceA && regions[at + PIECE_B] === pieceB) return true;
    }
    return false;
  }

  /** Adds a region, and returns whether it covers the current candidate. */
  add(outline: MinkowskiDifference, region: Region): boolean {
    if (this.regionsEnd >= this.crowded) this.forgetPassedRegions();
    const added = this.store(outline, region);
    const { regions, candidates, point } = this;
    const minX = regions[added + MIN_X];
    const minY = regions[added + MIN_Y];
    const maxX = regions[added + MAX_X];
    const maxY = regions[added + MAX_Y];
    for (let i = 0; i < this.candidatesEnd; i += 2) {
      const x = candidates[i];
      const y = candidates[i + 1];
      if ((+(x > minX) & +(x < maxX) & +(y > minY) & +(y < maxY)) === 0) continue;
      point.x = x;
      point.y = y;
      if (this.covers(added, point)) i = this.removeCandidate(i);
    }
    const neighbours = (this.neighbours.items = withRoom(this.neighbours.items, added / REGION + 1));
    let count = 0;
    for (let at = added; at >= 0; at -= REGION) {
      neighbours[count] = at;
      count +=
        +(regions[at + MIN_X] <= maxX) &
        +(regions[at + MAX_X] >= minX) &
        +(regions[at + MIN_Y] <= maxY) &
        +(regions[at + MAX_Y] >= minY);
    }
    this.neighbours.length = count;
    this.offerOwnPoints(added);
    this.offerCrossings(added);
    return this.covers(added, this);
  }

  /** Returns the index before, since the last candidate has taken the place. */
  private removeCandidate(at: number): number {
    const { candidates } = this;
    candidates[at + 1] = candidates[--this.candidatesEnd];
    candidates[at] = candidates[--this.candidatesEnd];
    return at - 2;
  }

  private store({ points, count }: MinkowskiDifference, { radius, tolerance, pieceA, pieceB }: Region): number {
    const region = this.regionsEnd;
    const regions = (this.regions = withRoom(this.regions, (this.regionsEnd += REGION)));
    const edges = (this.edges = withRoom(this.edges, this.edgesEnd + EDGE * (count + 1)));
    const first = this.edgesEnd;
    let at = first;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let i = 0; i < 2 * count; i += 2) {
      const x = points[i];
      const y = points[i + 1];
      const nextX = points[i + 2];
      const nextY = points[i + 3];
      const farthest = Math.sqrt(Math.max(x * x + y * y, nextX * nextX + nextY * nextY));
      let length = Math.sqrt((nextX - x) * (nextX - x) + (nextY - y) * (nextY - y));
      if (length < SHORTEST_EDGE * farthest) length = 0;
      // A lone point keeps one edge of no length, which carries its circle.
      if (length === 0 && (at > first || i + 2 < 2 * count)) continue;
      edges[at] = x;
      edges[at + 1] = y;
      edges[at + NORMAL_X] = length > 0 ? (nextY - y) / length : 1;
      edges[at + NORMAL_Y] = length > 0 ? (x - nextX) / length : 0;
      edges[at + OFFSET] = edges[at + NORMAL_X] * x + edges[at + NORMAL_Y] * y;
      edges[at + LENGTH] = length;
      edges[at + FARTHEST] = farthest + Math.abs(radius);
      at += EDGE;
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      minY = Math.min(minY, y);
      maxY = Math.max(maxY, y);
    }
    edges[at] = edges[first];
    edges[at + 1] = edges[first + 1];
    this.edgesEnd = at + EDGE;
    regions[region + MIN_X] = minX - radius;
    regions[region + MIN_Y] = minY - radius;
    regions[region + MAX_X] = maxX + radius;
    regions[region + MAX_Y] = maxY + radius;
    regions[region + RADIUS] = radius;
    regions[region + TOLERANCE] = tolerance;
    regions[region + FIRST] = first;
    regions[region + LAST] = at;
    regions[region + PIECE_A] = pieceA;
    regions[region + PIECE_B] = pieceB;
    return region;
  }

  private forgetPassedRegions(): void {
    const { regions, edges, regionsEnd } = this;
    const passed = BEHIND * this.distance;
    this.regionsEnd = this.edgesEnd = 0;
    for (let at = 0; at < regionsEnd; at += REGION) {
      const first = regions[at + FIRST] | 0;
      const last = regions[at + LAST] | 0;
      let edge = first;
      while (edge < last && edges[edge + FARTHEST] < passed) edge += EDGE;
      if (edge === last) continue;
      regions[at + FIRST] = this.edgesEnd;
      regions[at + LAST] = this.edgesEnd + last - first;
      for (let i = first; i < last + EDGE; i++) edges[this.edgesEnd++] = edges[i];
      for (let i = at; i < at + REGION; i++) regions[this.regionsEnd++] = regions[i];
    }
    this.crowded = this.regionsEnd + (this.regionsEnd >> 2) + 16 * REGION;
  }

  private covers(region: number, { x, y }: Vector): boolean {
    const { regions, edges } = this;
    if (x <= regions[region + MIN_X] || x >= regions[region + MAX_X]) return false;
    if (y <= regions[region + MIN_Y] || y >= regions[region + MAX_Y]) return false;
    const tolerance = regions[region + TOLERANCE];
    const limit = regions[region + RADIUS] - tolerance;
    const last = regions[region + LAST] | 0;
    let isInCore = true;
    for (let at = regions[region + FIRST] | 0; at < last; at += EDGE) {
      const height = edges[at + NORMAL_X] * x + edges[at + NORMAL_Y] * y - edges[at + OFFSET];
      if (height >= limit) return false;
      if (height < -tolerance && edges[at + LENGTH] > 0) continue;
      const along = edges[at + NORMAL_X] * (y - edges[at + 1]) - edges[at + NORMAL_Y] * (x - edges[at]);
      const beyond = Math.max(-along, along - edges[at + LENGTH], 0);
      if (height * height + beyond * beyond < limit * limit) return true;
      isInCore = false;
    }
    return isInCore;
  }

  /** Keeps `point` as a candidate, unless the search has passed it or a region covers it. */
  private offer(): void {
    const { point, neighbours } = this;
    const passed = BEHIND * this.distance;
    if (!(point.x * point.x + point.y * point.y >= passed * passed)) return;
    for (let i = 0; i < neighbours.length; i++) if (this.covers(neighbours.items[i], point)) return;
    const candidates = (this.candidates = withRoom(this.candidates, this.candidatesEnd + 2));
    candidates[this.candidatesEnd++] = point.x;
    candidates[this.candidatesEnd++] = point.y;
  }

  /** Offers the origin's feet on a region's edges and arcs, and its corners, where an exact fit may begin. */
  private offerOwnPoints(region: number): void {
    const { regions, edges, point } = this;
    const radius = regions[region + RADIUS];
    const first = regions[region + FIRST] | 0;
    const last = regions[region + LAST] | 0;
    for (let at = first, before = last - EDGE; at < last; before = at, at += EDGE) {
      const x = edges[at];
      const y = edges[at + 1];
      const normalX = edges[at + NORMAL_X];
      const normalY = edges[at + NORMAL_Y];
      // How far along the edge the origin's foot lies from this corner, and along the edge before.
      const foot = normalY * x - normalX * y;
      const footBefore = edges[before + NORMAL_Y] * x - edges[before + NORMAL_X] * y;
      if (radius === 0 || at === before || (foot <= 0 && footBefore >= 0)) {
        const length = Math.sqrt(x * x + y * y);
        point.x = radius === 0 ? x : length > 0 ? (x / length) * (length - radius) : radius;
        point.y = radius === 0 ? y : length > 0 ? (y / length) * (length - radius) : 0;
        this.offer();
      }
      if (at === before || foot < 0 || normalY * edges[at + EDGE] - normalX * edges[at + EDGE + 1] > 0) continue;
      point.x = (edges[at + OFFSET] + radius) * normalX;
      point.y = (edges[at + OFFSET] + radius) * normalY;
      this.offer();
    }
  }

  private offerCrossings(region: number): void {
    const { regions, edges, neighbours } = this;
    const passed = BEHIND * this.distance;
    const radius = Math.abs(regions[region + RADIUS]);
    const last = regions[region + LAST] | 0;
    for (let p = regions[region + FIRST] | 0; p < last; p += EDGE) {
      if (edges[p + FARTHEST] < passed) continue;
      const minX = Math.min(edges[p], edges[p + EDGE]) - radius;
      const minY = Math.min(edges[p + 1], edges[p + EDGE + 1]) - radius;
      const maxX = Math.max(edges[p], edges[p + EDGE]) + radius;
      const maxY = Math.max(edges[p + 1], edges[p + EDGE + 1]) + radius;
      for (let i = 1; i < neighbours.length; i++) {
        const other = neighbours.items[i];
        if (regions[other + MIN_X] > maxX || regions[other + MAX_X] < minX) continue;
        if (regions[other + MIN_Y] > maxY || regions[other + MAX_Y] < minY) continue;
        this.cross(region, p, other);
      }
    }
  }

  /** Crosses one edge of a region, and the circle at its first corner, with the whole boundary of another. */
  private cross(region: number, p: number, other: number): void {
    const { regions, edges, point } = this;
    const passed = BEHIND * this.distance;
    const radius = regions[region + RADIUS];
    const otherRadius = regions[other + RADIUS];
    const x = edges[p] + radius * edges[p + NORMAL_X];
    const y = edges[p + 1] + radius * edges[p + NORMAL_Y];
    const spanX = edges[p + EDGE] - edges[p];
    const spanY = edges[p + EDGE + 1] - edges[p + 1];
    const last = regions[other + LAST] | 0;
    for (let q = regions[other + FIRST] | 0; q < last; q += EDGE) {
      if (edges[q + FARTHEST] < passed) continue;
      if (otherRadius > 0) this.crossEdgeAndCircle(region, p, other, q);
      if (radius > 0) this.crossEdgeAndCircle(other, q, region, p);
      if (radius > 0 && otherRadius > 0) this.crossCircles(region, p, other, q);
      // Interpolating by the heights over the other line keeps the point on both, however flat the crossing.
      const normalX = edges[q + NORMAL_X];
      const normalY = edges[q + NORMAL_Y];
      const from = normalX * x + normalY * y - edges[q + OFFSET] - otherRadius;
      const to = from + (normalX * spanX + normalY * spanY);
      // The circle at a sharp corner reaches up to two radii back from the edge.
      if (Math.min(from, to) > 2 * Math.abs(radius)) return;
      if (from * to > 0 || from === to) continue;
      point.x = x + (from / (from - to)) * spanX;
      point.y = y + (from / (from - to)) * spanY;
      const along = normalX * (point.y - edges[q + 1]) - normalY * (point.x - edges[q]);
      if (along >= 0 && along <= edges[q + LENGTH]) this.offer();
    }
  }

  private crossCircles(region: number, p: number, other: number, q: number): void {
    const { regions, edges, point } = this;
    const radius = regions[region + RADIUS];
    const otherRadius = regions[other + RADIUS];
    const x = edges[q] - edges[p];
    const y = edges[q + 1] - edges[p + 1];
    const length = Math.sqrt(x * x + y * y);
    const along = (length + ((radius - otherRadius) * (radius + otherRadius)) / length) / 2;
    const halfChord = Math.sqrt((radius - along) * (radius + along));
    for (let sign = -1; sign <= 1 && halfChord >= 0; sign += 2) {
      point.x = edges[p] + (along * x - sign * halfChord * y) / length;
      point.y = edges[p + 1] + (along * y + sign * halfChord * x) / length;
      this.offer();
    }
  }

  private crossEdgeAndCircle(edgeRegion: number, edge: number, circleRegion: number, circle: number): void {
    const { regions, edges, point } = this;
    const normalX = edges[edge + NORMAL_X];
    const normalY = edges[edge + NORMAL_Y];
    const radius = regions[circleRegion + RADIUS];
    const height =
      normalX * edges[circle] + normalY * edges[circle + 1] - edges[edge + OFFSET] - regions[edgeRegion + RADIUS];
    if (Math.abs(height) > radius) return;
    const halfChord = Math.sqrt((radius - height) * (radius + height));
    const middle = normalX * (edges[circle + 1] - edges[edge + 1]) - normalY * (edges[circle] - edges[edge]);
    for (let sign = -1; sign <= 1; sign += 2) {
      const along = middle + sign * halfChord;
      point.x = edges[circle] - height * normalX - sign * halfChord * normalY;
      point.y = edges[circle + 1] - height * normalY + sign * halfChord * normalX;
      if (along >= 0 && along <= edges[edge + LENGTH]) this.offer();
    }
  }
}
