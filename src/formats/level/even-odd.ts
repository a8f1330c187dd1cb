// Even-odd fill of outlines that cross themselves: a trapezoidal decomposition by a Bentley-Ottmann sweep along x.
import { hullOutline } from '../../2d/shapes/primitives.js';
import { OneshadowError } from '../../core/errors.js';
import { MinHeap } from '../../core/heap.js';

/** A scribble crosses itself about as often as the square of its points. These stop it within seconds. */
const MAX_PIECES = 250_000;
const MAX_STEPS = 100_000_000;
/** In the time of one step, a search passes this many edges; a crossing takes this many steps. */
const SEARCH_SPEED = 32;
const HEAP_STEPS = 32;

/** An edge that is not vertical, from its left end. */
class Edge {
  /** The edge that closes the open trapezoid which this one starts, and the x at which that opened. */
  partner: Edge | null = null;
  since = NaN;

  constructor(
    readonly number: number,
    readonly fromX: number,
    readonly fromY: number,
    readonly toX: number,
    readonly toY: number,
  ) {}

  heightAt(x: number): number {
    if (x === this.toX) return this.toY;
    return this.fromY + ((x - this.fromX) * (this.toY - this.fromY)) / (this.toX - this.fromX);
  }

  /** How far it is above another where the first of them ends. It does not depend on the sweep, so no pair swaps twice. */
  lastLead(other: Edge): number {
    const end = Math.min(this.toX, other.toX);
    return this.heightAt(end) - other.heightAt(end);
  }
}

function edgesOf(rings: Float64Array[]): Edge[] {
  const edges: Edge[] = [];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      const next = (i + 2) % ring.length;
      const [left, right] = ring[i] < ring[next] ? [i, next] : [next, i];
      if (ring[left] === ring[right]) continue;
      edges.push(new Edge(edges.length, ring[left], ring[left + 1], ring[right], ring[right + 1]));
    }
  }
  return edges;
}

class SweepLine {
  readonly pieces: Float64Array[] = [];
  /** The edges that the line meets, by height. */
  private readonly active: Edge[] = [];
  /** Where neighbours will cross: the x, then the numbers of the lower and the upper. */
  private readonly crossings = new MinHeap(2);
  private steps = 0;

  constructor(private readonly edges: Edge[]) {}

  run(): void {
    const { active, edges } = this;
    const starting = edges.toSorted((p, q) => q.fromX - p.fromX);
    const ending = edges.toSorted((p, q) => q.toX - p.toX);
    while (ending.length > 0) {
      const x = Math.min(starting.at(-1)?.fromX ?? Infinity, ending[ending.length - 1].toX);
      this.swapUpTo(x);
      // An even number of edges come or go, so below and above them inside stays inside.
      let [below, above] = [Infinity, Infinity];
      while (ending.at(-1)?.toX === x) {
        const index = this.find(ending.pop() as Edge);
        this.pair(active.splice(index, 1)[0], null, x);
        [below, above] = [Math.min(below, index), Math.min(above, active.length - index)];
      }
      while (starting.at(-1)?.fromX === x) {
        const index = this.insert(starting.pop() as Edge);
        [below, above] = [Math.min(below, index), Math.min(above, active.length - 1 - index)];
      }
      this.renew(below - 1, active.length - above, x);
    }
  }

  private find(edge: Edge): number {
    const index = this.active.indexOf(edge);
    this.steps += index / SEARCH_SPEED;
    return index;
  }

  private insert(edge: Edge): number {
    const { active } = this;
    let [low, high] = [0, active.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((edge.fromY - active[middle].heightAt(edge.fromX) || edge.lastLead(active[middle])) > 0) low = middle + 1;
      else high = middle;
    }
    active.splice(low, 0, edge);
    return low;
  }

  private swapUpTo(limit: number): void {
    const { active, crossings, edges } = this;
    while (crossings.pop()) {
      const [x, lower, upper] = crossings.entry;
      if (x > limit) return crossings.push();
      const index = this.find(edges[lower]);
      if (index < 0 || active[index + 1] !== edges[upper]) continue;
      [active[index], active[index + 1]] = [edges[upper], edges[lower]];
      this.renew(index - 1, index + 2, x);
    }
  }

  /** Pairs a stretch of edges afresh with those above them, and notes where they will cross. */
  private renew(from: number, to: number, x: number): void {
    const { active, crossings } = this;
    for (let i = Math.max(from, 0); i < to; i++) {
      const [lower, upper] = [active[i], active[i + 1]];
      this.pair(lower, i % 2 === 0 ? upper : null, x);
      const lead = upper ? lower.lastLead(upper) : 0;
      if (lead <= 0) continue;
      const gap = Math.max(upper.heightAt(x) - lower.heightAt(x), 0);
      const end = Math.min(lower.toX, upper.toX);
      crossings.entry.set([Math.min(x + ((end - x) * gap) / (gap + lead), end), lower.number, upper.number]);
      crossings.push();
      this.steps += HEAP_STEPS;
    }
    this.steps += to - from;
    if (this.pieces.length > MAX_PIECES || this.steps > MAX_STEPS) {
      throw new OneshadowError('limit-exceeded', 'the outline crosses itself and is too tangled to fill. Redraw it.');
    }
  }

  /** Gives an edge its partner from `x` on, and closes the trapezoid with its last one. */
  private pair(edge: Edge, partner: Edge | null, x: number): void {
    if (edge.partner === partner) return;
    const { since } = edge;
    if (edge.partner && since < x) {
      const sides = [edge, edge.partner].flatMap((side) => [since, side.heightAt(since), x, side.heightAt(x)]);
      const piece = hullOutline(Float64Array.from(sides));
      if (piece.length > 4) this.pieces.push(piece);
    }
    edge.partner = partner;
    edge.since = x;
  }
}

/** Convex pieces that cover what lies inside an odd number of the rings. Crossings are rounded to doubles. */
export function fillEvenOdd(rings: Float64Array[]): Float64Array[] {
  const sweep = new SweepLine(edgesOf(rings));
  sweep.run();
  return sweep.pieces;
}
