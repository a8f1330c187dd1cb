// A chunk is the part of the solid that lies in a convex cell. Its hull is that of the surface in the cell and of the
// cell's corners that are inside the solid, so a cut needs no cap to be triangulated.
import { convexHull } from '../../core/planar.js';
import { heightOf, type Plane } from '../mesh/facet.js';
import { between, type Solid } from './solid.js';

/** A point within this share of the diagonal is in a plane, as those of a flat face in single precision are. */
export const FLATNESS = 1e-6;
/** A corner on the surface belongs to the chunk if it is inside once moved this share of the way to the cell's middle. */
const NUDGE = 1e-3;
/** The faces of a box whose corner i is at its greatest along axis k if bit k of i is set. */
const BOX_FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** The numbers of its corners, in order. */
type Polygon = number[];

export interface Chunk {
  /** The surface in the cell, and the triangle that each polygon is from. */
  polygons: Polygon[];
  triangles: number[];
  cell: Polygon[];
}

export function wholeChunk({ surface, points, diagonal }: Solid): Chunk {
  const { soup } = surface;
  const first = points.length / 3;
  for (let i = 0; i < 8; i++) {
    for (let k = 0; k < 3; k++)
      points.push((i >> k) & 1 ? soup.limits[3 + k] + diagonal / 8 : soup.limits[k] - diagonal / 8);
  }
  const triangles = Array.from({ length: soup.count }, (_, i) => i).filter((i) => surface.areas[i] > 0);
  const corners = soup.joined();
  const polygons = triangles.map((i) => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]]);
  return { polygons, triangles, cell: BOX_FACES.map((face) => face.map((corner) => first + corner)) };
}

/** The points whose hull is the chunk's. There are none if its cell is outside the solid. */
export function pointsOf(solid: Solid, { polygons, cell }: Chunk): number[] {
  const corners = [...new Set(cell.flat())];
  const middle = corners.reduce((mean, corner, i) => between(mean, solid.pointAt(corner), 1 / (i + 1)), [0, 0, 0]);
  const margin = 2 * FLATNESS * solid.diagonal;
  const found = new Set<number>();
  for (const polygon of polygons) for (const corner of polygon) found.add(corner);
  for (const corner of corners) {
    const point = solid.pointAt(corner);
    if (solid.contains(solid.distanceTo(point, margin) < margin ? between(point, middle, NUDGE) : point))
      found.add(corner);
  }
  return [...found];
}

class Cut {
  /** The point at which each edge crosses, so that both of its polygons get the same one. */
  private readonly crossings = new Map<number, number>();
  private readonly margin: number;
  private readonly pointCount: number;

  constructor(
    private readonly points: number[],
    private readonly plane: Plane,
    diagonal: number,
  ) {
    this.margin = FLATNESS * diagonal;
    this.pointCount = points.length / 3;
  }

  sideOf(corner: number): number {
    const height = heightOf(this.plane, this.points, 3 * corner);
    return height > this.margin ? 1 : height < -this.margin ? -1 : 0;
  }

  /** The parts below and above the plane, either of which may be empty. Both are if the polygon lies in it. */
  split(polygon: Polygon): Polygon[] {
    let reached = 0;
    for (const corner of polygon) reached |= 1 << (this.sideOf(corner) + 1);
    if ((reached & 5) !== 5) return [reached & 1 ? polygon : [], reached & 4 ? polygon : []];
    const parts: Polygon[] = [[], []];
    polygon.forEach((corner, i) => {
      const [next, side] = [polygon[(i + 1) % polygon.length], this.sideOf(corner)];
      if (side <= 0) parts[0].push(corner);
      if (side >= 0) parts[1].push(corner);
      if (side * this.sideOf(next) < 0) for (const part of parts) part.push(this.crossing(corner, next));
    });
    return parts;
  }

  /** The face that closes some faces of a cell. */
  cap(faces: Polygon[]): Polygon {
    const { plane, points } = this;
    const corners = [...new Set(faces.flat())].filter((corner) => this.sideOf(corner) === 0);
    const steepest = [0, 1, 2].reduce((best, k) => (Math.abs(plane[k]) > Math.abs(plane[best]) ? k : best));
    const shadow = corners.flatMap((corner) => [1, 2].map((k) => points[3 * corner + ((steepest + k) % 3)]));
    return corners.length < 3 ? [] : convexHull(Float64Array.from(shadow)).map((at) => corners[at / 2]);
  }

  private crossing(p: number, q: number): number {
    const { points, plane, crossings } = this;
    const key = Math.min(p, q) * this.pointCount + Math.max(p, q);
    if (!crossings.has(key)) {
      const [from, to] = [heightOf(plane, points, 3 * p), heightOf(plane, points, 3 * q)];
      const point = between(points.slice(3 * p, 3 * p + 3), points.slice(3 * q, 3 * q + 3), from / (from - to));
      // A cut square to an axis stays exactly flat.
      crossings.set(
        key,
        points.push(...point.map((value, k) => (Math.abs(plane[k]) === 1 ? plane[3 + k] : value))) / 3 - 1,
      );
    }
    return crossings.get(key) as number;
  }
}

/** The chunks below and above a plane. A triangle in the plane goes to the side on which the solid is. */
export function splitChunk(solid: Solid, { polygons, triangles, cell }: Chunk, plane: Plane): Chunk[] {
  const { normals } = solid.surface;
  const cut = new Cut(solid.points, plane, solid.diagonal);
  const halves = [0, 1].map((): Chunk => ({ polygons: [], triangles: [], cell: [] }));
  polygons.forEach((polygon, i) => {
    const parts = cut.split(polygon);
    const at = 3 * triangles[i];
    const facing = plane[0] * normals[at] + plane[1] * normals[at + 1] + plane[2] * normals[at + 2];
    if (parts[0].length + parts[1].length === 0 && facing !== 0) parts[facing > 0 ? 0 : 1] = polygon;
    for (let side = 0; side < 2; side++) {
      if (parts[side].length === 0) continue;
      halves[side].polygons.push(parts[side]);
      halves[side].triangles.push(triangles[i]);
    }
  });
  const faces = cell.map((face) => cut.split(face));
  halves.forEach((half, side) => {
    const kept = faces.map((parts) => parts[side]);
    half.cell = [...kept, cut.cap(kept)].filter((face) => face.length > 0);
  });
  return halves;
}
