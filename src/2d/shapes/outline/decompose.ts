import { orientation } from '../../../core/planar.js';
import { triangulate } from './triangulate.js';

/** Several rings of x, y in one array. */
export function concatenate(rings: Float64Array[]): Float64Array {
  const points = new Float64Array(rings.reduce((total, ring) => total + ring.length, 0));
  rings.reduce((at, ring) => (points.set(ring, at), at + ring.length), 0);
  return points;
}

/**
 * Convex pieces for what some rings enclose, by the even-odd rule. Their corners are the rings' own points and meet
 * corner to corner, so no rounding of a pose can open a crack between them.
 */
export function decompose(rings: Float64Array[]): Float64Array[] {
  const points = concatenate(rings);
  let end = 0;
  const ringEnds = rings.map((ring) => (end += ring.length));
  // Side i of a piece runs from starts[i] to the start of next[i].
  const starts = triangulate(points, ringEnds);
  const next = starts.map((_, side) => (side % 3 === 2 ? side - 2 : side + 1));
  const previous = starts.map((_, side) => (side % 3 === 0 ? side + 2 : side - 1));
  const staysConvex = (side: number, twin: number): boolean =>
    orientation(points, starts[previous[side]], starts[side], starts[next[next[twin]]]) >= 0;
  const bypass = (side: number, twin: number): void => {
    next[previous[side]] = next[twin];
    previous[next[twin]] = previous[side];
    starts[side] = -1;
  };
  // Hertel and Mehlhorn: drop each cut that no corner needs. The longest go first, which leaves the plumpest pieces.
  for (const [side, twin] of cutsOf(points, starts, next).sort((m, n) => n[2] - m[2])) {
    if (!staysConvex(side, twin) || !staysConvex(twin, side)) continue;
    bypass(side, twin);
    bypass(twin, side);
  }

  const pieces: Float64Array[] = [];
  for (let first = 0; first < starts.length; first++) {
    const piece: number[] = [];
    for (let side = first; starts[side] >= 0; side = next[side]) {
      piece.push(points[starts[side]], points[starts[side] + 1]);
      starts[side] = -1;
    }
    if (piece.length > 0) pieces.push(Float64Array.from(piece));
  }
  return pieces;
}

/** Two sides that run between the same points, and the square of their length. */
type Cut = [side: number, twin: number, size: number];

function cutsOf(points: Float64Array, starts: number[], next: number[]): Cut[] {
  const sides = new Map<number, number>();
  const cuts: Cut[] = [];
  starts.forEach((from, side) => {
    const to = starts[next[side]];
    const twin = sides.get(to * points.length + from);
    const [x, y] = [points[to] - points[from], points[to + 1] - points[from + 1]];
    if (twin === undefined) sides.set(from * points.length + to, side);
    else cuts.push([side, twin, x * x + y * y]);
  });
  return cuts;
}
