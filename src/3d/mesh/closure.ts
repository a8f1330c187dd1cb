// Whether a soup of triangles bounds a volume. Cracks, T-junctions and doubled faces are mended in the
// connectivity alone: no vertex moves.
import { Boundary, type Edge } from './boundary.js';
import { type Copy, findCopiedPolygons, findCopiedTriangles } from './copies.js';
import { weldWithin } from './weld.js';

/** Points within this fraction of a mesh's diagonal are one point. */
export const WELD_TOLERANCE = 1e-6;

export interface Closure {
  /** Whether every edge is run as often one way as the other, so that winding numbers can be trusted. */
  readonly isOriented: boolean;
  /** Whether the triangles as given do not close up exactly, so that a ray may slip between them. */
  readonly isMended: boolean;
  /** 1 for each triangle that doubles another and bounds nothing. Null if there is none. */
  readonly redundant: Uint8Array | null;
  /** Two vertices and a triangle for each edge around a hole. Empty if the soup is closed. */
  readonly openEdges: readonly number[];
}

/** `indices` has one number for all the vertices at one place. */
export function findClosure(positions: Float64Array, indices: Uint32Array, diagonal: number): Closure {
  const exact = close(positions, indices, diagonal);
  if (exact.openEdges.length === 0) return exact;
  const welded = weldWithin(positions, indices, WELD_TOLERANCE * diagonal);
  if (welded.every((vertex, i) => vertex === indices[i])) return exact;
  return { ...close(positions, welded, diagonal), isMended: true };
}

function close(positions: Float64Array, indices: Uint32Array, diagonal: number): Closure {
  const isCopied = new Uint8Array(indices.length / 3);
  const boundaryWithout = (sets: Copy[][]): Boundary => {
    for (const { triangles } of sets.flat()) for (const triangle of triangles) isCopied[triangle] = 1;
    return new Boundary(positions, indices, (triangle) => isCopied[triangle] === 1);
  };
  const doubled = findCopiedTriangles(indices);
  let boundary = boundaryWithout(doubled);
  const polygons = boundary.isManifold ? [] : findCopiedPolygons(positions, indices, isCopied);
  if (polygons.length > 0) boundary = boundaryWithout(polygons);
  const copies = new Map([...doubled, ...polygons].map((set) => [set[0].triangles[0], set]));
  for (const [first, [{ triangles }]] of copies) for (const triangle of triangles) boundary.addDoubled(triangle, first);
  const hasJunctions = boundary.splitAtJunctions(diagonal, WELD_TOLERANCE * diagonal);
  const edges = boundary.merge();
  const redundant = copies.size > 0 ? dropCopies(indices, copies, edges) : null;
  const open = edges.filter(({ balance }) => balance & 1);
  return {
    isOriented: edges.every(({ balance }) => balance === 0),
    isMended: hasJunctions || redundant !== null,
    redundant,
    openEdges: open.flatMap(({ from, to, triangle }) => [from, to, triangle]),
  };
}

/**
 * Decides how many of each set of coincident faces count, and adds those to the edges' balances. A face that
 * was written twice counts once, and the two sides of an inner wall cancel. An edge with one undecided set forces it.
 */
function dropCopies(indices: Uint32Array, copies: Map<number, Copy[]>, edges: Edge[]): Uint8Array {
  const redundant = new Uint8Array(indices.length / 3);
  const sides = new Map([...copies.keys()].map((first) => [first, [] as [Edge, number][]]));
  for (const edge of edges) for (const [first, sign] of edge.doubled) sides.get(first)?.push([edge, sign]);
  const pending = edges.filter(({ doubled }) => doubled.size === 1);

  /** Keeps copies whose windings add up to `wanted`, where that of the first is 1; or else one, if it is odd. */
  const decide = (first: number, wanted: number): void => {
    const all = copies.get(first) ?? [];
    const fitting = all.filter(({ sign }) => sign * wanted > 0).slice(0, Math.abs(wanted));
    const kept = fitting.length === Math.abs(wanted) ? fitting : all.slice(0, wanted & 1);
    for (const copy of all) for (const triangle of copy.triangles) redundant[triangle] = +!kept.includes(copy);
    const weight = kept.reduce((sum, { sign }) => sum + sign, 0);
    for (const [edge, sign] of sides.get(first) ?? []) {
      edge.balance += sign * weight;
      edge.doubled.delete(first);
      if (edge.doubled.size === 1) pending.push(edge);
    }
    sides.delete(first);
  };
  // Edges that other triangles share go first, so that a doubled patch follows the surface that it is part of.
  pending.sort((a, b) => Math.abs(a.balance) - Math.abs(b.balance));
  // Where nothing is forced, a whole shell was doubled. Its outside has fewer copies than its inner walls.
  const seeds = [...copies].sort(([, a], [, b]) => a.length - b.length);
  for (const [seed] of seeds) {
    while (sides.has(seed) || pending.length > 0) {
      const edge = pending.pop();
      if (edge === undefined) decide(seed, 1);
      else for (const [first, sign] of [...edge.doubled]) decide(first, -sign * edge.balance);
    }
  }
  return redundant;
}
