// Sutherland-Hodgman clipping on a linked ring. The sides of a convex polygon turn steadily, so the vertex that is
// farthest outside each is found by a short climb from the last, and the whole clip takes linear time.
import { withRoom } from '../../core/lists.js';
import type { Feature } from './feature.js';
import { mixId } from './manifold.js';

/** Offsets in `links`: a vertex's neighbours, its id, and the name of the edge that leaves it. */
export const NEXT = 0;
const PREVIOUS = 1;
export const ID = 2;
const EDGE = 3;
const FEW_TESTS = 32;

/** The low two bits of an id tell what makes the point. */
export const CORNER_OF_A = 1;
export const CORNER_OF_B = 2;
const CROSSING = 3;

export function cornerId(kind: number, corner: number): number {
  return (corner << 2) | kind;
}

/** Names an edge by its corners' numbers, whichever face it is taken from. */
export function edgeName(kind: number, from: number, to: number): number {
  return (kind << 28) ^ (Math.min(from, to) << 14) ^ Math.max(from, to);
}

/** The id of the point where two edges cross, in either order. */
export function crossingId(first: number, second: number): number {
  return mixId(Math.min(first, second), Math.max(first, second)) | CROSSING;
}

/** Whether a few corners are all inside a small polygon, as those of something that lies on a floor are. */
export function isInside({ points, count }: Feature, reference: Feature): boolean {
  const sides = reference.points;
  if (count * reference.count > FEW_TESTS) return false;
  for (let from = 4 * reference.count - 4, to = 0; to < 4 * reference.count; from = to, to += 4) {
    const x = sides[to + 1] - sides[from + 1];
    const y = sides[from] - sides[to];
    const offset = x * sides[from] + y * sides[from + 1];
    for (let at = 0; at < 4 * count; at += 4) if (x * points[at] + y * points[at + 1] > offset) return false;
  }
  return true;
}

/** A polygon, segment or point that is being clipped. Its vertices are those of a feature, and new ones after them. */
export class Ring {
  links = new Int32Array(64);
  /** A vertex that is outside a side by no more than this is left as it is. */
  overhang = NaN;

  /**
   * Clips `incident`, whose corners are of the given kind, to the polygon `reference`. Returns the index of the first
   * vertex that is left, or -1. The incident feature's own corners stay as they were.
   */
  clip(incident: Feature, kind: number, reference: Feature): number {
    const sides = reference.points;
    const sideEnd = 4 * reference.count;
    let end = 4 * incident.count;
    if (end + 2 * sideEnd > Math.min(incident.points.length, this.links.length)) {
      incident.points = withRoom(incident.points, end + 2 * sideEnd);
      this.links = withRoom(this.links, end + 2 * sideEnd);
    }
    const { points } = incident;
    const { links } = this;
    let top = 0;
    let highest = -Infinity;
    for (let at = end - 4, next = 0; at >= 0; next = at, at -= 4) {
      links[at + NEXT] = next;
      links[next + PREVIOUS] = at;
      links[at + ID] = cornerId(kind, points[at + 3] | 0);
      links[at + EDGE] = edgeName(kind, points[at + 3] | 0, points[next + 3] | 0);
      const height = (sides[1] - sides[sideEnd - 3]) * points[at] + (sides[sideEnd - 4] - sides[0]) * points[at + 1];
      if (height <= highest) continue;
      highest = height;
      top = at;
    }
    for (let from = sideEnd - 4, to = 0; to < sideEnd; from = to, to += 4) {
      // The height of a vertex is how far it is outside this side, times the side's length.
      const x = sides[to + 1] - sides[from + 1];
      const y = sides[from] - sides[to];
      const offset = x * sides[from] + y * sides[from + 1];
      let topHeight = x * points[top] + y * points[top + 1] - offset;
      for (let way = NEXT; way <= PREVIOUS; way++) {
        for (;;) {
          const other = links[top + way];
          const height = x * points[other] + y * points[other + 1] - offset;
          if (!(height > topHeight)) break;
          top = other;
          topHeight = height;
        }
      }
      const slack = 0.7 * this.overhang * (Math.abs(x) + Math.abs(y));
      if (topHeight <= slack) continue;

      // Walk back and then forth to the first vertex that stays, and cut the edge that leads to it.
      const side = edgeName(CORNER_OF_A + CORNER_OF_B - kind, sides[from + 3] | 0, sides[to + 3] | 0);
      const isSegment = links[top + NEXT] === links[top + PREVIOUS];
      let tail = -1;
      for (let way = PREVIOUS; way >= NEXT; way--) {
        let outside = top;
        let outsideHeight = topHeight;
        let inside = links[top + way];
        let height = x * points[inside] + y * points[inside + 1] - offset;
        while (height > slack) {
          if (inside === top) return -1;
          outside = inside;
          outsideHeight = height;
          inside = links[inside + way];
          height = x * points[inside] + y * points[inside + 1] - offset;
        }
        let vertex = inside;
        if (height < -slack && !(isSegment && way === NEXT)) {
          const share = height / (height - outsideHeight);
          vertex = end;
          end += 4;
          for (let k = 0; k < 3; k++)
            points[vertex + k] = points[inside + k] + share * (points[outside + k] - points[inside + k]);
          links[vertex + EDGE] = links[(way === NEXT ? outside : inside) + EDGE];
          links[vertex + ID] = crossingId(side, links[vertex + EDGE]);
          links[vertex + way] = inside;
          links[inside + (1 - way)] = vertex;
        }
        if (way === PREVIOUS) tail = vertex;
        else {
          links[tail + NEXT] = vertex;
          links[vertex + PREVIOUS] = tail;
          if (!isSegment) links[tail + EDGE] = side;
        }
      }
      top = tail;
    }
    // The order breaks ties in the reduction, so it starts at a vertex that tremors do not change.
    let first = top;
    for (let at = links[top + NEXT]; at !== top; at = links[at + NEXT])
      if (links[at + ID] < links[first + ID]) first = at;
    return first;
  }
}
