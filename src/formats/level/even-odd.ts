// Fills outlines that cross themselves. A line sweeps along x, and between every other pair of edges lies a trapezoid.
import { hullOutline } from '../../2d/shapes/primitives.js';
import { OneshadowError } from '../../core/errors.js';

/** A scribble crosses itself about as often as the square of its points. These stop it within seconds. */
const MAX_STEPS = 300_000_000;
const MAX_PIECES = 300_000;

/** An edge that is not vertical, from its left end. */
class Edge {
  /** Its height on the line that the edges are being sorted by. */
  y = NaN;
  /** The edge that closes the open trapezoid which this one starts, and the x at which that opened. */
  partner: Edge | null = null;
  since = NaN;

  constructor(
    readonly fromX: number,
    readonly fromY: number,
    readonly toX: number,
    readonly toY: number,
  ) {}

  heightAt(x: number): number {
    if (x === this.toX) return this.toY;
    return this.fromY + ((x - this.fromX) * (this.toY - this.fromY)) / (this.toX - this.fromX);
  }
}

function edgesOf(ring: Float64Array): Edge[] {
  const edges: Edge[] = [];
  for (let i = 0; i < ring.length; i += 2) {
    const next = (i + 2) % ring.length;
    const [left, right] = ring[i] < ring[next] ? [i, next] : [next, i];
    if (ring[left] < ring[right]) edges.push(new Edge(ring[left], ring[left + 1], ring[right], ring[right + 1]));
  }
  return edges;
}

class Sweep {
  readonly pieces: Float64Array[] = [];
  private active: Edge[] = [];
  private steps = 0;

  run(edges: Edge[]): void {
    edges.sort((p, q) => p.fromX - q.fromX);
    const stops = Float64Array.from(new Set(edges.flatMap(({ fromX, toX }) => [fromX, toX]))).sort();
    let next = 0;
    stops.forEach((x, i) => {
      this.active = this.active.filter((edge) => edge.toX > x || this.pair(edge, null, x));
      while (edges[next]?.fromX === x) this.active.push(edges[next++]);
      if (this.active.length > 0) this.cross(x, stops[i + 1]);
    });
  }

  /** Crosses a strip in which no edge starts or ends. */
  private cross(left: number, right: number): void {
    const cuts = new Set([right]);
    const last = this.sortAt(left).slice();
    this.sortAt(right, last, (lower, upper) => {
      const gap = upper.heightAt(left) - lower.heightAt(left);
      const x = left + ((right - left) * gap) / (gap + lower.y - upper.y);
      if (x > left && x < right) this.checkSize(cuts.add(x).size);
    });
    for (const cut of Float64Array.from(cuts).sort()) {
      const active = this.sortAt((left + cut) / 2);
      for (let i = 0; i < active.length; i++) this.pair(active[i], i % 2 === 0 ? active[i + 1] : null, left);
      left = cut;
    }
  }

  /** An insertion sort: the order changes little from one line to the next, and each swap is a crossing. */
  private sortAt(x: number, edges = this.active, onSwap?: (lower: Edge, upper: Edge) => void): Edge[] {
    for (let i = 0; i < edges.length; i++) {
      const edge = edges[i];
      edge.y = edge.heightAt(x);
      let to = i;
      for (; to > 0 && edges[to - 1].y > edge.y; to--) {
        onSwap?.(edges[to - 1], edge);
        edges[to] = edges[to - 1];
      }
      edges[to] = edge;
      this.steps += 1 + i - to;
      this.checkSize(this.pieces.length);
    }
    return edges;
  }

  /** Gives an edge its partner from `x` on, and closes the trapezoid with its last one. */
  private pair(edge: Edge, partner: Edge | null, x: number): void {
    if (edge.partner === partner) return;
    if (edge.partner) {
      const sides = [edge, edge.partner].flatMap((side) => [
        edge.since,
        side.heightAt(edge.since),
        x,
        side.heightAt(x),
      ]);
      const piece = hullOutline(Float64Array.from(sides));
      if (piece.length > 4) this.pieces.push(piece);
    }
    edge.partner = partner;
    edge.since = x;
  }

  private checkSize(pieces: number): void {
    if (pieces <= MAX_PIECES && this.steps <= MAX_STEPS) return;
    throw new OneshadowError('limit-exceeded', 'the outline crosses itself and is too tangled to fill. Redraw it.');
  }
}

/** Convex pieces that cover what lies inside an odd number of the rings. Crossings are rounded to doubles. */
export function fillEvenOdd(rings: Float64Array[]): Float64Array[] {
  const sweep = new Sweep();
  sweep.run(rings.flatMap(edgesOf));
  return sweep.pieces;
}
