// Triangles for what some rings enclose, by the even-odd rule: a plane sweep in x (after Garey et al., 1978),
// with exact predicates and no new points.
import { comparePoints, orientation, samePoint, sortedPoints } from '../../../core/planar.js';
import { crossingError, type EdgePart } from './crossing.js';

/** A link in a front: the border between a stretch of interior and the triangles behind it, from low y to high. */
interface Link {
  point: number;
  below: Link | null;
  above: Link | null;
}

/** A front bulges toward the sweep line, so its newest point sees whatever comes next. */
interface Front {
  lowest: Link;
  highest: Link;
  newest: Link;
}

interface Edge extends EdgePart {
  /** The front of the interior above it, if that is its inner side. */
  front: Front | null;
}

/**
 * Three points for each triangle, with positive orientation. `points` holds the rings one after another as x, y,
 * and `ringEnds` where each ends. Rings may touch themselves and each other anyhow; edges that cross are refused.
 */
export function triangulate(points: Float64Array, ringEnds: number[]): number[] {
  const triangles: number[] = [];
  /** The edges that the sweep line crosses, from low y to high. Each even one has the interior above it. */
  const active: Edge[] = [];
  const order = sortedPoints(points);
  const waiting = new Array<Edge[] | undefined>(order.length);
  // Points in one place become one, numbered by the first.
  const unique = new Int32Array(order.length);
  order.forEach((p, i) => (unique[p / 2] = i > 0 && samePoint(points, p, order[i - 1]) ? unique[order[i - 1] / 2] : p));
  let start = 0;
  for (const end of ringEnds) {
    for (let p = start; p < end; p += 2) wait(unique[p / 2], unique[(p + 2 < end ? p + 2 : start) / 2], p);
    start = end;
  }
  for (const p of order) if (unique[p / 2] === p) visit(p);
  return triangles;

  function wait(p: number, q: number, source: number): void {
    if (p === q) return;
    const [from, to] = comparePoints(points, p, q) < 0 ? [p, q] : [q, p];
    (waiting[from / 2] ??= []).push({ from, to, source, front: null });
  }

  function side({ from, to }: Edge, point: number): number {
    return point === to ? 0 : orientation(points, from, to, point);
  }

  function visit(point: number): void {
    let low = 0;
    for (let top = active.length; low < top;) {
      const middle = (low + top) >> 1;
      if (side(active[middle], point) > 0) low = middle + 1;
      else top = middle;
    }
    // An edge that passes through the point is cut there.
    let high = low;
    for (; high < active.length && side(active[high], point) === 0; high++) {
      wait(point, active[high].to, active[high].source);
    }
    const leaving = edgesLeaving(point);
    if (high === low && leaving.length === 0) return;
    advanceFronts(point, low, high, leaving);
    active.splice(low, high - low, ...leaving);
    refuseCrossing(active[low - 1], active[low]);
    if (leaving.length > 0) refuseCrossing(active[low + leaving.length - 1], active[low + leaving.length]);
  }

  /** The edges from a point, from low to high. Two that run together enclose nothing, and cancel as far as they do. */
  function edgesLeaving(point: number): Edge[] {
    const turn = (e: Edge, f: Edge): number => orientation(points, point, f.to, e.to);
    const edges: Edge[] = [];
    for (const edge of waiting[point / 2]?.sort((e, f) => turn(e, f) || comparePoints(points, e.to, f.to)) ?? []) {
      const last = edges.at(-1);
      if (last === undefined || turn(last, edge) !== 0) edges.push(edge);
      else {
        edges.pop();
        wait(last.to, edge.to, edge.source);
      }
    }
    return edges;
  }

  /** Joins a point, at which active[low..high) end, to the fronts around it, and opens those between `leaving`. */
  function advanceFronts(point: number, low: number, high: number, leaving: Edge[]): void {
    const under = low & 1 ? (active[low - 1].front as Front) : null;
    let over = high & 1 ? (active[high - 1].front as Front) : null;
    if (under && high === low) {
      const { newest } = under;
      const twin: Link = { point: newest.point, below: null, above: newest.above };
      if (twin.above) twin.above.below = twin;
      over = { lowest: twin, highest: twin.above ? under.highest : twin, newest: twin };
      under.highest = newest;
    }
    for (let i = low + (low & 1); i + 1 < high; i += 2) extendUp(active[i].front as Front, point);
    if (under) extendUp(under, point);
    if (over) extendDown(over, point);
    if (under && over && leaving.length === 0) {
      const above = over.lowest.above as Link;
      under.highest.above = above;
      above.below = under.highest;
      under.highest = over.highest;
    }
    for (let i = low & 1; i < leaving.length; i += 2) {
      const link: Link = { point, below: null, above: null };
      leaving[i].front = i + 1 < leaving.length ? { lowest: link, highest: link, newest: link } : over;
    }
  }

  function extendUp(front: Front, point: number): void {
    let link = front.highest;
    while (link.below && cut(link.point, link.below.point, point)) link = link.below;
    front.highest = front.newest = link.above = { point, below: link, above: null };
  }

  function extendDown(front: Front, point: number): void {
    let link = front.lowest;
    while (link.above && cut(link.above.point, link.point, point)) link = link.above;
    front.lowest = front.newest = link.below = { point, below: null, above: link };
  }

  function cut(p: number, q: number, r: number): boolean {
    const hasArea = orientation(points, p, q, r) > 0;
    if (hasArea) triangles.push(p, q, r);
    return hasArea;
  }

  /** The first two edges to cross are neighbours on the sweep line just before they do. */
  function refuseCrossing(e: Edge | undefined, f: Edge | undefined): void {
    if (!e || !f || e.from === f.from) return;
    if (side(e, f.from) * side(e, f.to) < 0 && side(f, e.from) * side(f, e.to) < 0)
      throw crossingError(points, ringEnds, e, f);
  }
}
