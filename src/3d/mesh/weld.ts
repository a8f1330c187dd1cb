// Which vertices of a soup are the same point, and whether its triangles then close up.

/** Points within this fraction of a mesh's size are one point when deciding whether it is closed. */
export const WELD_TOLERANCE = 1e-6;
/** Cells are this many tolerances wide, so that most points need look in only their own. */
const CELL = 16;

/** Disjoint sets of whole numbers, each named by its least member. */
export class Groups {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count);
    for (let i = 0; i < count; i++) this.parents[i] = i;
  }

  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(first: number, second: number): void {
    const a = this.find(first);
    const b = this.find(second);
    if (a < b) this.parents[b] = a;
    else this.parents[a] = b;
  }
}

function mix(x: number, y: number, z: number): number {
  const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 4;
}

function tableFor(count: number): Int32Array {
  return new Int32Array(1 << (32 - Math.clz32(count))).fill(-1);
}

/** The indices again, with every vertex replaced by the first one at exactly its place. */
export function weldExactly(positions: Float64Array, indices: Uint32Array): Uint32Array {
  const count = positions.length / 3;
  const [heads, next, same] = [tableFor(count), new Int32Array(count), new Uint32Array(count)];
  const point = new Float64Array(3);
  const words = new Int32Array(point.buffer);
  for (let vertex = 0; vertex < count; vertex++) {
    // Adding zero gives -0 the bits of 0.
    for (let k = 0; k < 3; k++) point[k] = positions[3 * vertex + k] + 0;
    const slot = mix(mix(words[0], words[1], words[2]), words[3], mix(words[4], words[5], 0)) & (heads.length - 1);
    let other = heads[slot];
    for (; other >= 0; other = next[other]) {
      const at = 3 * other;
      if (positions[at] === point[0] && positions[at + 1] === point[1] && positions[at + 2] === point[2]) break;
    }
    same[vertex] = other < 0 ? vertex : other;
    if (other >= 0) continue;
    next[vertex] = heads[slot];
    heads[slot] = vertex;
  }
  return indices.map((vertex) => same[vertex]);
}

/** The indices again, with vertices that are within `tolerance` of one another replaced by one of them. */
export function weldWithin(positions: Float64Array, indices: Uint32Array, tolerance: number): Uint32Array {
  const count = positions.length / 3;
  const [heads, next, groups] = [tableFor(count), new Int32Array(count).fill(-2), new Groups(count)];
  const start = 3 * indices[0];
  const perCell = 1 / (CELL * tolerance);
  const range = new Int32Array(9);
  for (const vertex of indices) {
    if (next[vertex] !== -2) continue;
    const at = 3 * vertex;
    for (let k = 0; k < 3; k++) {
      const cell = (positions[at + k] - positions[start + k]) * perCell + 0.5;
      range[k] = Math.floor(cell - 1 / CELL);
      range[3 + k] = Math.floor(cell + 1 / CELL);
      range[6 + k] = Math.floor(cell);
    }
    for (let corner = 0; corner < 8; corner++) {
      if ((corner & 1 && range[0] === range[3]) || (corner & 2 && range[1] === range[4])) continue;
      if (corner & 4 && range[2] === range[5]) break;
      const slot = mix(range[corner & 1 ? 3 : 0], range[corner & 2 ? 4 : 1], range[corner & 4 ? 5 : 2]);
      for (let other = heads[slot & (heads.length - 1)]; other >= 0; other = next[other]) {
        const x = positions[3 * other] - positions[at];
        const y = positions[3 * other + 1] - positions[at + 1];
        const z = positions[3 * other + 2] - positions[at + 2];
        if (x * x + y * y + z * z <= tolerance * tolerance) groups.join(vertex, other);
      }
    }
    const slot = mix(range[6], range[7], range[8]) & (heads.length - 1);
    next[vertex] = heads[slot];
    heads[slot] = vertex;
  }
  return indices.map((vertex) => groups.find(vertex));
}

/** How the edges of welded triangles pair up. */
export interface EdgeCensus {
  /** The number of edges with an odd number of triangles. A closed mesh has none. */
  open: number;
  /** A triangle at an open edge. */
  example: number;
  /** Whether every edge is run as often one way as the other, as when all triangles are wound alike. */
  isOriented: boolean;
}

export function countEdges(indices: Uint32Array, vertexCount: number): EdgeCensus {
  const following = (edge: number): number => indices[edge % 3 === 2 ? edge - 2 : edge + 1];
  // Each edge is listed under its lesser vertex.
  const [heads, next] = [new Int32Array(vertexCount).fill(-1), new Int32Array(indices.length)];
  for (let edge = 0; edge < indices.length; edge++) {
    if (indices[edge] === following(edge)) continue;
    const lesser = Math.min(indices[edge], following(edge));
    next[edge] = heads[lesser];
    heads[lesser] = edge;
  }
  const census = { open: 0, example: Infinity, isOriented: true };
  const balance = new Int32Array(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let edge = heads[vertex]; edge >= 0; edge = next[edge]) {
      balance[indices[edge] + following(edge) - vertex] += indices[edge] === vertex ? 1 : -1;
    }
    for (let edge = heads[vertex]; edge >= 0; edge = next[edge]) {
      const greater = indices[edge] + following(edge) - vertex;
      if (balance[greater] !== 0) census.isOriented = false;
      if (balance[greater] & 1) {
        census.open++;
        census.example = Math.min(census.example, Math.floor(edge / 3));
      }
      balance[greater] = 0;
    }
  }
  return census;
}
