// Whether a soup of triangles bounds a volume. Cracks, T-junctions and doubled triangles are mended in the
// connectivity alone: no vertex moves.
import { Boundary, type Edge } from './boundary.js';
import { firstEquals, weldWithin } from './weld.js';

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
  const firsts = firstEquals(sortedCorners(indices), 3);
  const copies = new Map<number, number[]>();
  firsts.forEach((first, triangle) => {
    if (first !== triangle && !isCollapsed(indices, first)) {
      if (!copies.get(first)?.push(triangle)) copies.set(first, [first, triangle]);
    }
  });
  const boundary = new Boundary(positions, indices, (triangle) => copies.size > 0 && copies.has(firsts[triangle]));
  for (const first of copies.keys()) boundary.addDoubled(first);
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

function sortedCorners(indices: Uint32Array): Int32Array {
  const sorted = new Int32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    sorted[at] = Math.min(indices[at], indices[at + 1], indices[at + 2]);
    sorted[at + 2] = Math.max(indices[at], indices[at + 1], indices[at + 2]);
    sorted[at + 1] = indices[at] + indices[at + 1] + indices[at + 2] - sorted[at] - sorted[at + 2];
  }
  return sorted;
}

/** 1 or -1 as a triangle's vertex numbers rise or fall around it, and 0 if two are the same. */
function parityOf(indices: Uint32Array, triangle: number): number {
  const [a, b, c] = indices.subarray(3 * triangle, 3 * triangle + 3);
  return Math.sign(b - a) * Math.sign(c - b) * Math.sign(c - a);
}

function isCollapsed(indices: Uint32Array, triangle: number): boolean {
  return parityOf(indices, triangle) === 0;
}

/**
 * Decides how many of each set of coincident triangles count, and adds those to the edges' balances. A triangle that
 * was written twice counts once, and the two sides of an inner wall cancel. An edge with one undecided set forces it.
 */
function dropCopies(indices: Uint32Array, copies: Map<number, number[]>, edges: Edge[]): Uint8Array {
  const redundant = new Uint8Array(indices.length / 3);
  const sides = new Map([...copies.keys()].map((first) => [first, [] as [Edge, number][]]));
  for (const edge of edges) for (const [first, sign] of edge.doubled) sides.get(first)?.push([edge, sign]);
  const pending = edges.filter(({ doubled }) => doubled.size === 1);

  /** Keeps copies whose windings add up to `wanted`, where that of the first is 1; or else one, if it is odd. */
  const decide = (first: number, wanted: number): void => {
    const all = copies.get(first) ?? [];
    const signOf = (triangle: number): number => parityOf(indices, triangle) * parityOf(indices, first);
    const fitting = all.filter((triangle) => signOf(triangle) * wanted > 0).slice(0, Math.abs(wanted));
    const kept = fitting.length === Math.abs(wanted) ? fitting : all.slice(0, wanted & 1);
    for (const triangle of all) redundant[triangle] = 1;
    for (const triangle of kept) redundant[triangle] = 0;
    const weight = kept.reduce((sum, triangle) => sum + signOf(triangle), 0);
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
  const seeds = [...copies.values()].sort((a, b) => a.length - b.length);
  for (const [seed] of seeds) {
    while (sides.has(seed) || pending.length > 0) {
      const edge = pending.pop();
      if (edge === undefined) decide(seed, 1);
      else for (const [first, sign] of [...edge.doubled]) decide(first, -sign * edge.balance);
    }
  }
  return redundant;
}
