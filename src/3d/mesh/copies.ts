// The faces that a soup has more than once: the same triangle again, or the same flat polygon cut up another way.
import { getOrInsert } from '../../core/maps.js';
import { advance, cross, dot, length, load, normalize, Scratch, subtract, type Vector } from '../math/vector.js';
import { nextCorner } from './triangle-source.js';
import { findTwinEdges, firstEquals } from './weld.js';

/** Directions within about this angle, and areas within this share, are the same but for the digits of a file. */
const ALIKE = 2e-3;

/** One copy of a face. `sign` is 1 if it is wound as the first of its set is, and otherwise -1. */
export interface Copy {
  triangles: number[];
  sign: number;
}

/** 1 or -1 as a triangle's vertex numbers rise or fall around it, and 0 if two are the same. */
function parityOf(indices: Uint32Array, triangle: number): number {
  const [a, b, c] = indices.subarray(3 * triangle, 3 * triangle + 3);
  return Math.sign(b - a) * Math.sign(c - b) * Math.sign(c - a);
}

/** The sets of triangles that have the same corners. */
export function findCopiedTriangles(indices: Uint32Array): Copy[][] {
  const sorted = new Int32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    sorted[at] = Math.min(indices[at], indices[at + 1], indices[at + 2]);
    sorted[at + 2] = Math.max(indices[at], indices[at + 1], indices[at + 2]);
    sorted[at + 1] = indices[at] + indices[at + 1] + indices[at + 2] - sorted[at] - sorted[at + 2];
  }
  const sets = new Map<number, Copy[]>();
  firstEquals(sorted, 3).forEach((first, triangle) => {
    const sign = first === triangle ? 0 : parityOf(indices, triangle) * parityOf(indices, first);
    if (sign === 0) return;
    getOrInsert(sets, first, () => [{ triangles: [first], sign: 1 }]).push({ triangles: [triangle], sign });
  });
  return [...sets.values()];
}

/** Triangles in one plane that are joined along edges which no other triangle has. */
interface Polygon {
  triangles: number[];
  normal: Vector;
  area: number;
  /** The vertices at which its outline bends, in order of number. */
  corners: number[];
}

class PolygonFinder {
  readonly twins: Int32Array;
  /** For each triangle, 1 more than the first triangle of its polygon, or 0 if it has none yet. */
  readonly owners: Int32Array;
  private readonly from = new Scratch();

  constructor(
    private readonly positions: Float64Array,
    private readonly indices: Uint32Array,
  ) {
    this.twins = findTwinEdges(indices);
    this.owners = new Int32Array(indices.length / 3);
  }

  grow(seed: number): Polygon {
    const { indices, twins, owners } = this;
    const polygon = { triangles: [seed], normal: this.areaOf(seed), area: 0 };
    const bends = new Map<number, Vector>();
    const bend = (vertex: number, way: Vector, sign: number): unknown =>
      bends.set(vertex, advance(bends.get(vertex) ?? { x: 0, y: 0, z: 0 }, way, sign));
    normalize(polygon.normal);
    owners[seed] = seed + 1;
    for (const triangle of polygon.triangles) {
      polygon.area += length(this.areaOf(triangle));
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const other = Math.floor(twins[edge] / 3);
        if (other >= 0 && owners[other] === 0 && this.isLevel(other, polygon.normal)) {
          owners[other] = seed + 1;
          polygon.triangles.push(other);
        }
        if (other >= 0 && owners[other] === seed + 1) continue;
        const way = this.wayOf(edge);
        normalize(way);
        bend(indices[edge], way, 1);
        bend(indices[nextCorner(edge)], way, -1);
      }
    }
    const corners = [...bends].filter(([, change]) => length(change) > ALIKE).map(([vertex]) => vertex);
    return { ...polygon, corners: corners.sort((a, b) => a - b) };
  }

  private isLevel(triangle: number, normal: Vector): boolean {
    const own = this.areaOf(triangle);
    return normalize(own) && length(subtract(own, own, normal)) < ALIKE;
  }

  private wayOf(edge: number): Vector {
    const { positions, indices, from } = this;
    const to = load(new Scratch(), positions, 3 * indices[nextCorner(edge)]);
    return subtract(to, to, load(from, positions, 3 * indices[edge]));
  }

  /** A triangle's normal times twice its area. */
  private areaOf(triangle: number): Vector {
    const first = this.wayOf(3 * triangle);
    return cross(first, first, this.wayOf(3 * triangle + 1));
  }
}

/** The sets of flat polygons that have the same outline. Triangles that are marked as copied are left out. */
export function findCopiedPolygons(positions: Float64Array, indices: Uint32Array, isCopied: Uint8Array): Copy[][] {
  const finder = new PolygonFinder(positions, indices);
  // A copy has an edge that is open or has too many triangles, and the others share its corners.
  const isSuspect = new Uint8Array(positions.length / 3);
  finder.twins.forEach((twin, edge) => {
    if (twin < 0) isSuspect[indices[edge]] = isSuspect[indices[nextCorner(edge)]] = 1;
  });
  isCopied.forEach((copied, triangle) => (finder.owners[triangle] = -copied));
  const byCorners = new Map<string, Polygon[]>();
  indices.forEach((vertex, edge) => {
    const triangle = Math.floor(edge / 3);
    if (!isSuspect[vertex] || finder.owners[triangle] !== 0) return;
    const polygon = finder.grow(triangle);
    if (polygon.area > 0 && polygon.corners.length > 2)
      getOrInsert(byCorners, polygon.corners.join(), () => []).push(polygon);
  });
  return [...byCorners.values()]
    .map((same) => same.filter(({ area }) => Math.abs(area - same[0].area) <= ALIKE * area))
    .filter((same) => same.length > 1)
    .map((same) => same.map(({ triangles, normal }) => ({ triangles, sign: Math.sign(dot(normal, same[0].normal)) })));
}
