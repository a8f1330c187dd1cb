// The edges of a soup that do not cancel against a neighbour's.
import { nextCorner } from './triangle-source.js';

/** A T-junction may miss its edge by this share of the mesh's diagonal, as the digits of a file make it do... */
const JUNCTION_TOLERANCE = 1e-4;
/** ...plus this share of its coordinates, if they are 32-bit floats; but by no more than this share of the edge. */
const SINGLE_ROUNDING = 2.4e-7;
const JUNCTION_SLOPE = 0.01;
/** Splitting costs the square of the edges at a vertex. One with more is passed by, and reached from the other end. */
const MOST_SPOKES = 256;

export interface Edge {
  from: number;
  to: number;
  /** How many more triangles run it from `from` to `to` than back. */
  balance: number;
  triangle: number;
  /** The doubled faces along it, which `balance` leaves out, and 1 or -1 for the way that each runs. */
  doubled: Map<number, number>;
}

export class Boundary {
  /** For each T-junction that `splitAtJunctions` found, its vertex and the triangle on whose edge that lies. */
  readonly junctions: number[] = [];
  /** Whether each edge that it started with has two triangles. */
  readonly isManifold: boolean = true;
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  /** Segment s runs from vertex `ends[2 * s]` to `ends[2 * s + 1]`. `heads` and `next` list the ends at each vertex. */
  private readonly ends: number[] = [];
  private readonly next: number[] = [];
  private readonly heads: Int32Array;
  /** How many triangles each segment stands for, or 0 once it is split; and one of them, complemented if doubled. */
  private readonly weights: number[] = [];
  private readonly owners: number[] = [];

  /** Starts with the edges of the triangles that are not doubled. */
  constructor(positions: Float64Array, indices: Uint32Array, isDoubled: (triangle: number) => boolean) {
    const vertexCount = positions.length / 3;
    this.positions = positions;
    this.indices = indices;
    this.heads = new Int32Array(vertexCount).fill(-1);
    const following = (edge: number): number => indices[nextCorner(edge)];
    // Each edge is listed under its lesser vertex.
    const [heads, next] = [new Int32Array(vertexCount).fill(-1), new Int32Array(indices.length)];
    for (let edge = 0; edge < indices.length; edge++) {
      if (indices[edge] === following(edge) || isDoubled((edge / 3) | 0)) continue;
      const lesser = Math.min(indices[edge], following(edge));
      next[edge] = heads[lesser];
      heads[lesser] = edge;
    }
    const [balance, uses] = [new Int32Array(vertexCount), new Int32Array(vertexCount)];
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      for (let edge = heads[vertex]; edge >= 0; edge = next[edge]) {
        const greater = indices[edge] + following(edge) - vertex;
        balance[greater] += indices[edge] === vertex ? 1 : -1;
        uses[greater]++;
      }
      for (let edge = heads[vertex]; edge >= 0; edge = next[edge]) {
        const greater = indices[edge] + following(edge) - vertex;
        if (balance[greater] !== 0) this.add(vertex, greater, balance[greater], (edge / 3) | 0);
        if (uses[greater] !== 0 && uses[greater] !== 2) this.isManifold = false;
        balance[greater] = uses[greater] = 0;
      }
    }
  }

  /** Adds a triangle of a doubled face, which is named by its first. */
  addDoubled(triangle: number, face: number): void {
    const corners = this.indices.subarray(3 * triangle, 3 * triangle + 3);
    for (let i = 0; i < 3; i++) this.add(corners[i], corners[(i + 1) % 3], 1, ~face);
  }

  /**
   * Splits each segment at the vertices that lie on it, and says whether any did. The two sides of a T-junction leave a
   * shared vertex in one direction, so they are zipped up from there with no spatial search.
   */
  splitAtJunctions(diagonal: number, weldTolerance: number): boolean {
    const { ends, next, heads, weights, owners, positions } = this;
    const count = ends.length;
    const isSingle = count > 0 && positions.every((value) => Math.fround(value) === value);
    const pending = [...new Set(ends)];
    for (let vertex; (vertex = pending.pop()) !== undefined;) {
      const spokes: number[] = [];
      for (let end = heads[vertex]; end >= 0 && spokes.length <= MOST_SPOKES; end = next[end]) {
        if (weights[end >> 1] !== 0) spokes.push(end);
      }
      if (spokes.length > MOST_SPOKES) continue;
      const at = 3 * vertex;
      const magnitude = Math.abs(positions[at]) + Math.abs(positions[at + 1]) + Math.abs(positions[at + 2]);
      const tolerance = JUNCTION_TOLERANCE * diagonal + (isSingle ? SINGLE_ROUNDING * magnitude : 0);
      for (const end of spokes) {
        let [middle, nearest] = [-1, 1];
        for (const other of spokes) {
          const share = shareAlong(positions, at, 3 * ends[end ^ 1], 3 * ends[other ^ 1], weldTolerance, tolerance);
          if (share < nearest) [middle, nearest] = [ends[other ^ 1], share];
        }
        if (middle < 0) continue;
        const segment = end >> 1;
        this.add(ends[2 * segment], middle, weights[segment], owners[segment]);
        this.add(middle, ends[2 * segment + 1], weights[segment], owners[segment]);
        weights[segment] = 0;
        pending.push(middle);
        this.junctions.push(middle, Math.max(owners[segment], ~owners[segment]));
      }
    }
    return ends.length > count;
  }

  /** Sums the segments that join the same two vertices. */
  merge(): Edge[] {
    const { ends, next, heads, weights, owners } = this;
    const edges: Edge[] = [];
    const latest = new Int32Array(heads.length).fill(-1);
    const none = new Map<number, number>();
    for (let from = 0; from < heads.length; from++) {
      const start = edges.length;
      for (let end = heads[from]; end >= 0; end = next[end]) {
        const to = ends[end ^ 1];
        const owner = owners[end >> 1];
        const weight = end & 1 ? -weights[end >> 1] : weights[end >> 1];
        if (to < from || weight === 0) continue;
        const triangle = owner < 0 ? ~owner : owner;
        if (latest[to] < start) latest[to] = edges.push({ from, to, balance: 0, triangle, doubled: none }) - 1;
        const edge = edges[latest[to]];
        if (owner >= 0) edge.balance += weight;
        else {
          if (edge.doubled === none) edge.doubled = new Map();
          // An inner edge of a face, like a triangle of no area, runs the same stretch both ways.
          if (!edge.doubled.delete(triangle)) edge.doubled.set(triangle, weight);
        }
      }
    }
    return edges;
  }

  private add(from: number, to: number, weight: number, owner: number): void {
    const { ends, next, heads } = this;
    next.push(heads[from], heads[to]);
    heads[from] = ends.push(from) - 1;
    heads[to] = ends.push(to) - 1;
    this.weights.push(weight);
    this.owners.push(owner);
  }
}

/** How far along a segment a point lies, between 0 and 1, if it is on the segment and at neither end. Otherwise 1. */
function shareAlong(
  points: Float64Array,
  from: number,
  to: number,
  point: number,
  least: number,
  most: number,
): number {
  const ux = points[to] - points[from];
  const uy = points[to + 1] - points[from + 1];
  const uz = points[to + 2] - points[from + 2];
  const x = points[point] - points[from];
  const y = points[point + 1] - points[from + 1];
  const z = points[point + 2] - points[from + 2];
  const squared = ux * ux + uy * uy + uz * uz;
  const share = (x * ux + y * uy + z * uz) / squared;
  if (!(share > 0 && share < 1)) return 1;
  const [missX, missY, missZ] = [x - share * ux, y - share * uy, z - share * uz];
  // Near an end, a point that is as far aside as it is along makes a corner, and no junction.
  const room = Math.min(share, 1 - share) * Math.sqrt(squared);
  const tolerance = Math.min(Math.max(Math.min(JUNCTION_SLOPE * Math.sqrt(squared), most), least), room / 4);
  return missX * missX + missY * missY + missZ * missZ <= tolerance * tolerance ? share : 1;
}
