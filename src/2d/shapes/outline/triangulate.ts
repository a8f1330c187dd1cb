// Triangles for what some rings enclose, by the even-odd rule: one sweep in x, with exact predicates and no new points.
import { OneshadowError } from '../../../core/errors.js';
import { comparePoints, orientation, samePoint } from '../../../core/planar.js';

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

/** What is left of one of the caller's edges. Points are indices into the flat array, `from` being the lesser. */
interface Edge {
  from: number;
  to: number;
  /** The point at which the caller's edge starts. */
  source: number;
  /** The front of the interior above it, if that is its inner side. */
  front: Front | null;
}

class Sweep {
  readonly triangles: number[] = [];
  /** The edges that the sweep line crosses, from low y to high. Each even one has the interior above it. */
  private readonly active: Edge[] = [];
  private readonly waiting: (Edge[] | undefined)[];

  constructor(
    private readonly points: Float64Array,
    private readonly ringEnds: number[],
  ) {
    this.waiting = new Array(points.length / 2);
  }

  run(): number[] {
    const { points } = this;
    const order = Array.from({ length: points.length / 2 }, (_, i) => 2 * i).sort((p, q) =>
      comparePoints(points, p, q),
    );
    // Points in one place become one, numbered by the first.
    const unique = new Int32Array(order.length);
    order.forEach(
      (p, i) => (unique[p / 2] = i > 0 && samePoint(points, p, order[i - 1]) ? unique[order[i - 1] / 2] : p),
    );
    let start = 0;
    for (const end of this.ringEnds) {
      for (let p = start; p < end; p += 2) this.wait(unique[p / 2], unique[(p + 2 < end ? p + 2 : start) / 2], p);
      start = end;
    }
    for (const p of order) if (unique[p / 2] === p) this.visit(p);
    return this.triangles;
  }

  private wait(p: number, q: number, source: number): void {
    if (p === q) return;
    const [from, to] = comparePoints(this.points, p, q) < 0 ? [p, q] : [q, p];
    (this.waiting[from / 2] ??= []).push({ from, to, source, front: null });
  }

  private side({ from, to }: Edge, point: number): number {
    return point === to ? 0 : orientation(this.points, from, to, point);
  }

  private visit(point: number): void {
    const { active } = this;
    let low = 0;
    for (let top = active.length; low < top;) {
      const middle = (low + top) >> 1;
      if (this.side(active[middle], point) > 0) low = middle + 1;
      else top = middle;
    }
    // An edge that passes through the point is cut there.
    let high = low;
    for (; high < active.length && this.side(active[high], point) === 0; high++) {
      this.wait(point, active[high].to, active[high].source);
    }
    const leaving = this.edgesLeaving(point);
    if (high === low && leaving.length === 0) return;
    this.advanceFronts(point, low, high, leaving);
    if (leaving.length === high - low) leaving.forEach((edge, i) => (active[low + i] = edge));
    else active.splice(low, high - low, ...leaving);
    this.refuseCrossing(active[low - 1], active[low]);
    if (leaving.length > 0) this.refuseCrossing(active[low + leaving.length - 1], active[low + leaving.length]);
  }

  /** The edges from a point, from low to high. Two that run together enclose nothing, and cancel as far as they do. */
  private edgesLeaving(point: number): Edge[] {
    const { points } = this;
    const turn = (e: Edge, f: Edge): number => orientation(points, point, f.to, e.to);
    const edges: Edge[] = [];
    for (const edge of this.waiting[point / 2]?.sort((e, f) => turn(e, f) || comparePoints(points, e.to, f.to)) ?? []) {
      const last = edges.at(-1);
      if (last === undefined || turn(last, edge) !== 0) edges.push(edge);
      else {
        edges.pop();
        this.wait(last.to, edge.to, edge.source);
      }
    }
    return edges;
  }

  /** Joins a point, at which active[low..high) end, to the fronts around it, and opens those between `leaving`. */
  private advanceFronts(point: number, low: number, high: number, leaving: Edge[]): void {
    const { active } = this;
    const under = low & 1 ? (active[low - 1].front as Front) : null;
    let over = high & 1 ? (active[high - 1].front as Front) : null;
    if (under && high === low) {
      const { newest } = under;
      const twin: Link = { point: newest.point, below: null, above: newest.above };
      if (twin.above) twin.above.below = twin;
      over = { lowest: twin, highest: twin.above ? under.highest : twin, newest: twin };
      under.highest = newest;
    }
    for (let i = low + (low & 1); i + 1 < high; i += 2) this.extendUp(active[i].front as Front, point);
    if (under) this.extendUp(under, point);
    if (over) this.extendDown(over, point);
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

  private extendUp(front: Front, point: number): void {
    let link = front.highest;
    while (link.below && this.cut(link.point, link.below.point, point)) link = link.below;
    front.highest = front.newest = link.above = { point, below: link, above: null };
  }

  private extendDown(front: Front, point: number): void {
    let link = front.lowest;
    while (link.above && this.cut(link.above.point, link.point, point)) link = link.above;
    front.lowest = front.newest = link.below = { point, below: null, above: link };
  }

  private cut(p: number, q: number, r: number): boolean {
    const hasArea = orientation(this.points, p, q, r) > 0;
    if (hasArea) this.triangles.push(p, q, r);
    return hasArea;
  }

  /** The first two edges to cross are neighbours on the sweep line just before they do. */
  private refuseCrossing(e: Edge | undefined, f: Edge | undefined): void {
    if (!e || !f || e.from === f.from) return;
    if (this.side(e, f.from) * this.side(e, f.to) >= 0 || this.side(f, e.from) * this.side(f, e.to) >= 0) return;
    const { points, ringEnds } = this;
    const height = (p: number): number =>
      (points[f.to] - points[f.from]) * (points[p + 1] - points[f.from + 1]) -
      (points[f.to + 1] - points[f.from + 1]) * (points[p] - points[f.from]);
    const share = height(e.from) / (height(e.from) - height(e.to)) || 0;
    const at = [0, 1].map(
      (k) => +(points[e.from + k] + share * (points[e.to + k] - points[e.from + k])).toPrecision(12),
    );
    const names = [Math.min(e.source, f.source), Math.max(e.source, f.source)].map((source) => {
      const ring = ringEnds.findIndex((end) => source < end);
      return ring === 0 ? `${source / 2 + 1}` : `${(source - ringEnds[ring - 1]) / 2 + 1} of holes[${ring - 1}]`;
    });
    const isOuter = Math.max(e.source, f.source) < ringEnds[0];
    const remedy = isOuter
      ? 'Reorder the points, or use hull() for their convex hull'
      : 'Rings may touch, but not cross';
    throw new OneshadowError(
      'crossing-edges',
      `polygon: edges ${names.join(' and ')} cross at (${at.join(', ')}). ${remedy}.`,
    );
  }
}

/**
 * Three points for each triangle, with positive orientation. `points` holds the rings one after another as x, y,
 * and `ringEnds` where each ends. Rings may touch themselves and each other anyhow; edges that cross are refused.
 */
export function triangulate(points: Float64Array, ringEnds: number[]): number[] {
  return new Sweep(points, ringEnds).run();
}
