import { type Affine, mapPoints } from '../shapes/affine.js';
import { LEAF_SIZE, leafEnd, leafStart } from './bvh.js';
import { type Closure, findClosure, WELD_TOLERANCE } from './closure.js';
import type { Fragment } from './facet.js';
import { limitsOf, StoredBvh } from './stored-bvh.js';
import type { TriangleSource } from './triangle-source.js';
import { Groups, weldExactly, weldWithin } from './weld.js';
import { WideBvh } from './wide-bvh.js';

/** A soup packs its leaves once it has read this many, and one more for every 8 triangles. By then that pays. */
const FEW_READS = 1000;
/** Likewise it gets a wide tree after this many rays, and one more for every 16 triangles. */
const FEW_RAYS = 500;
/** A smaller soup is not worth a WebAssembly memory, and a larger one would take too much of it. */
const LEAST_WIDE = 10_000;
const MOST_WIDE = 4_000_000;

/** What is known of a soup's connectivity. It still holds for a copy whose vertices have moved together. */
export interface Connectivity {
  isUsed?: Uint8Array;
  joined?: Uint32Array;
  closure?: Closure;
  shells?: Uint32Array;
}

/** Triangles as the caller gave them, and what is worked out from them on first use. */
export class Soup implements TriangleSource {
  readonly count: number;
  readonly vertexCount: number;
  readonly limits: Float64Array;
  readonly radius: number;
  /** For each triangle of a solid, once known: which of its sides are inside. */
  sides: Uint8Array | null = null;
  /** And which of them are wholly on its boundary, and what is of the others. */
  exposure: { isWhole: Uint8Array; parts: Map<number, Fragment[]> } | null = null;
  /** Once known: 1 for each triangle of a shell that is inside out, or null if there is none. */
  reversed: Uint8Array | null | undefined = undefined;
  isRock: boolean | null = null;
  private tree: StoredBvh | null = null;
  /** Each leaf's corners side by side, since walks wait on memory; in single precision if that loses nothing. */
  private packed: Float32Array | Float64Array | null = null;
  private leafReads = 0;
  private wide: WideBvh | null = null;
  private raysToWait: number;

  constructor(
    readonly positions: Float64Array,
    readonly indices: Uint32Array,
    readonly known: Connectivity = {},
    /** Gives a tree more cheaply than building one. */
    private fit: ((soup: Soup) => StoredBvh) | null = null,
  ) {
    this.count = indices.length / 3;
    this.vertexCount = positions.length / 3;
    this.limits = limitsOf(positions, (known.isUsed ??= markUsed(indices, this.vertexCount)));
    this.radius = radiusOf(positions, this.limits);
    this.raysToWait = this.count < LEAST_WIDE || this.count > MOST_WIDE ? 0 : (this.count >> 4) + FEW_RAYS;
  }

  get diagonal(): number {
    const [x, y, z] = [0, 1, 2].map((k) => this.limits[3 + k] - this.limits[k]);
    return Math.sqrt(x * x + y * y + z * z);
  }

  bvh(): StoredBvh {
    if (this.tree !== null) return this.tree;
    this.tree = this.fit?.(this) ?? StoredBvh.build(this.positions, this.indices, this.limits, 3, LEAF_SIZE);
    this.fit = null;
    return this.tree;
  }

  wideBvh(): WideBvh | null {
    if (this.raysToWait > 0 && --this.raysToWait === 0) this.wide = WideBvh.of(this.bvh(), this);
    return this.wide;
  }

  writeTriangle(triangle: number, to: Float64Array, at: number): void {
    gather(this.positions, this.indices, 3 * triangle, 3 * triangle + 3, to, at);
  }

  writeLeaf(leaf: number, to: Float64Array, at: number): number {
    const { packed } = this;
    if (packed === null) {
      if (++this.leafReads === (this.count >> 3) + FEW_READS) this.pack();
      return gather(this.positions, this.bvh().corners, 3 * leafStart(leaf), 3 * leafEnd(leaf), to, at);
    }
    for (let from = 9 * leafStart(leaf), end = 9 * leafEnd(leaf); from < end; from += 3, at += 3) {
      to[at] = packed[from];
      to[at + 1] = packed[from + 1];
      to[at + 2] = packed[from + 2];
    }
    return at;
  }

  vertexOf(triangle: number, corner: number): number {
    return this.joined()[3 * triangle + corner];
  }

  vertices(): Float64Array {
    return this.positions;
  }

  stretched(map: Affine): [Soup, null] {
    return [this.moved(mapPoints(this.positions, map), { ...this.known }), null];
  }

  /** The same triangles at other positions, on the same topology. */
  moved(positions: Float64Array, known: Connectivity): Soup {
    return new Soup(positions, this.indices, known, ({ limits }) => this.bvh().refitted(positions, limits));
  }

  /** Whether vertices that are at one place would still be, at other positions. */
  staysJoined(positions: Float64Array): boolean {
    const { indices } = this;
    const joined = this.joined();
    for (let i = 0; i < indices.length; i++) {
      if (indices[i] === joined[i]) continue;
      for (let k = 0; k < 3; k++) if (positions[3 * indices[i] + k] !== positions[3 * joined[i] + k]) return false;
    }
    return true;
  }

  /** The indices, with one number for all the vertices at exactly one place. */
  joined(): Uint32Array {
    return (this.known.joined ??= weldExactly(this.positions, this.indices));
  }

  /** The indices, with one number for vertices that only a crack parts. */
  welded(): Uint32Array {
    return weldWithin(this.positions, this.joined(), WELD_TOLERANCE * this.diagonal);
  }

  closure(): Closure {
    return (this.known.closure ??= findClosure(this.positions, this.joined(), this.diagonal));
  }

  /** Groups the vertices of some indices by shell. */
  connect(indices = this.joined()): Groups {
    const groups = new Groups(this.vertexCount);
    for (let i = 0; i < indices.length; i++) groups.join(indices[i - (i % 3)], indices[i]);
    return groups;
  }

  shells(): Uint32Array {
    if (this.known.shells !== undefined) return this.known.shells;
    const [groups, starts] = [this.connect(), new Map<number, number>()];
    for (let triangle = 0; triangle < this.count; triangle++)
      starts.set(groups.find(this.vertexOf(triangle, 0)), triangle);
    return (this.known.shells = Uint32Array.from(starts.values()));
  }

  private pack(): void {
    const { positions } = this;
    const { corners } = this.bvh();
    const isSingle = positions.every((value) => Math.fround(value) === value);
    const packed = (this.packed = new (isSingle ? Float32Array : Float64Array)(3 * corners.length));
    for (let i = 0; i < corners.length; i++)
      for (let k = 0; k < 3; k++) packed[3 * i + k] = positions[3 * corners[i] + k];
  }
}

function markUsed(indices: Uint32Array, vertexCount: number): Uint8Array {
  const isUsed = new Uint8Array(vertexCount);
  for (let i = 0; i < indices.length; i++) isUsed[indices[i]] = 1;
  return isUsed;
}

function gather(
  positions: Float64Array,
  indices: Uint32Array,
  start: number,
  end: number,
  to: Float64Array,
  at: number,
): number {
  for (let i = start; i < end; i++, at += 3) {
    const from = 3 * indices[i];
    to[at] = positions[from];
    to[at + 1] = positions[from + 1];
    to[at + 2] = positions[from + 2];
  }
  return at;
}

/** The farthest that a point within some limits is from their middle. Unused vertices may lie beyond them. */
function radiusOf(positions: Float64Array, limits: Float64Array): number {
  const [x, y, z] = [0, 1, 2].map((k) => (limits[k] + limits[3 + k]) / 2);
  let farthest = 0;
  let corner = 0;
  for (let k = 0; k < 3; k++) corner += ((limits[3 + k] - limits[k]) * (limits[3 + k] - limits[k])) / 4;
  for (let at = 0; at < positions.length; at += 3) {
    const u = positions[at] - x;
    const v = positions[at + 1] - y;
    const w = positions[at + 2] - z;
    const squared = u * u + v * v + w * w;
    if (squared > farthest) farthest = squared;
  }
  return Math.sqrt(Math.min(farthest, corner));
}
