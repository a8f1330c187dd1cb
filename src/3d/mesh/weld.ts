// Which vertices of a soup are the same point, and which edges the same edge.
import { nextCorner } from './triangle-source.js';

/** Cells are this many tolerances wide, so that most points need look in only their own. */
const CELL = 16;

/** Disjoint sets of whole numbers (union-find), each named by its least member. */
export class Groups {
  /** How far below each member its parent is. All zeros is the start, so a few members of a large range cost little. */
  private readonly drops: Int32Array;

  constructor(count: number) {
    this.drops = new Int32Array(count);
  }

  find(member: number): number {
    const { drops } = this;
    while (drops[member] !== 0) member -= drops[member] += drops[member - drops[member]];
    return member;
  }

  join(first: number, second: number): void {
    const a = this.find(first);
    const b = this.find(second);
    this.drops[Math.max(a, b)] = Math.abs(a - b);
  }
}

function mix(x: number, y: number, z: number): number {
  const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 4;
}

function tableFor(count: number): Int32Array {
  return new Int32Array(1 << (32 - Math.clz32(count))).fill(-1);
}

/** For each row of `width` words, the number of the first row that equals it. */
export function firstEquals(words: Int32Array, width: number): Uint32Array {
  const count = words.length / width;
  const [heads, next, firsts] = [tableFor(count), new Int32Array(count), new Uint32Array(count)];
  for (let row = 0, at = 0; row < count; row++, at += width) {
    let hash = 0;
    for (let k = 0; k < width; k += 3) hash = mix(words[at + k] ^ hash, words[at + k + 1], words[at + k + 2]);
    const slot = hash & (heads.length - 1);
    let other = heads[slot];
    for (; other >= 0; other = next[other]) {
      let k = 0;
      while (k < width && words[width * other + k] === words[at + k]) k++;
      if (k === width) break;
    }
    firsts[row] = other < 0 ? row : other;
    if (other >= 0) continue;
    next[row] = heads[slot];
    heads[slot] = row;
  }
  return firsts;
}

/** The indices again, with every vertex replaced by the first one at exactly its place. */
export function weldExactly(positions: Float64Array, indices: Uint32Array): Uint32Array {
  // Adding zero gives -0 the bits of 0.
  const firsts = firstEquals(new Int32Array(positions.map((value) => value + 0).buffer), 6);
  return indices.map((vertex) => firsts[vertex]);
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

/** For the edge from each corner to the next, the one that runs back along it; or -1 if there is none, or if more triangles meet there. */
export function findTwinEdges(indices: Uint32Array): Int32Array {
  const ends = new Int32Array(3 * indices.length);
  for (let edge = 0; edge < indices.length; edge++) {
    ends[3 * edge] = Math.min(indices[edge], indices[nextCorner(edge)]);
    ends[3 * edge + 1] = Math.max(indices[edge], indices[nextCorner(edge)]);
  }
  const [firsts, uses] = [firstEquals(ends, 3), new Uint32Array(indices.length)];
  for (const first of firsts) uses[first]++;
  const twins = new Int32Array(indices.length).fill(-1);
  firsts.forEach((first, edge) => {
    if (uses[first] !== 2 || indices[edge] === indices[first]) return;
    twins[edge] = first;
    twins[first] = edge;
  });
  return twins;
}
