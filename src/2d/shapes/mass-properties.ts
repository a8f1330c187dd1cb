// How mass is spread over a shape of even density.
import { atan2 } from '../../core/trig.js';
import type { Vector } from '../math/vector.js';
import type { Convex } from './convex.js';
import type { Geometry } from './geometry.js';

export interface AreaAndCentroid extends Vector {
  area: number;
}

export interface MassProperties extends AreaAndCentroid {
  /** The moment of inertia about the centroid, for a mass of 1. */
  inertia: number;
  /** What a density multiplies: the area, or the length if there is no area, or 1 for each point if there is neither. */
  measure: number;
}

/** Pieces that overlap count twice. */
export function massProperties(geometry: Geometry): MassProperties {
  const fused = geometry.fused();
  const pieces = Array.from({ length: fused.pieceCount }, (_, i) => fused.piece(i).faceted());
  const solid = combine(pieces.map(convexMass));
  if (solid.area > 0) {
    const moment = pieces.reduce((sum, piece) => sum + secondMoment(piece, solid), 0);
    return { ...solid, inertia: moment / solid.area, measure: solid.area };
  }
  const rods = pieces.map(({ points }) => strip(points, 0, 1));
  const { area: length, x, y } = combine(rods);
  const inertia = rods.reduce((sum, rod) => {
    const share = length > 0 ? rod.area / length : 1 / rods.length;
    return sum + share * ((rod.area * rod.area) / 12 + (rod.x - x) * (rod.x - x) + (rod.y - y) * (rod.y - y));
  }, 0);
  return { area: 0, x, y, inertia, measure: length || rods.length };
}

/** The whole of some parts. If none has an area, each counts alike. */
export function combine(parts: AreaAndCentroid[]): AreaAndCentroid {
  const area = parts.reduce((total, part) => total + part.area, 0);
  // Offsets from one of the parts keep their precision far from the origin.
  const [first = { x: 0, y: 0 }] = parts;
  let [x, y] = [0, 0];
  for (const part of parts) {
    const share = area > 0 ? part.area / area : 1 / parts.length;
    x += share * (part.x - first.x);
    y += share * (part.y - first.y);
  }
  return { area, x: first.x + x, y: first.y + y };
}

/** A convex ring of x, y with positive orientation, as a fan of triangles. */
export function ringMass(ring: Float64Array): AreaAndCentroid {
  let [twiceArea, momentX, momentY] = [0, 0, 0];
  for (let i = 2; i + 2 < ring.length; i += 2) {
    const [x1, y1, x2, y2] = [ring[i] - ring[0], ring[i + 1] - ring[1], ring[i + 2] - ring[0], ring[i + 3] - ring[1]];
    const cross = Math.abs(x1 * y2 - y1 * x2);
    twiceArea += cross;
    momentX += cross * (x1 + x2);
    momentY += cross * (y1 + y2);
  }
  if (twiceArea === 0) return pathMass(ring);
  return { area: twiceArea / 2, x: ring[0] + momentX / (3 * twiceArea), y: ring[1] + momentY / (3 * twiceArea) };
}

/** No area, and the centroid of the path's length. */
export function pathMass(path: Float64Array): AreaAndCentroid {
  const edges = Array.from({ length: path.length / 2 - 1 }, (_, i) => strip(path, 2 * i, 1));
  return { ...combine([{ area: 0, x: path[0], y: path[1] }, ...edges]), area: 0 };
}

/** The core, a strip on each face and a sector at each corner. Their outward offsets cancel round the ring. */
export function convexMass(convex: Convex): AreaAndCentroid {
  const { points, count, radius } = convex;
  if (radius === 0) return ringMass(points);
  const strips = Array.from({ length: count }, (_, i) => strip(points, 2 * i, radius));
  return combine([ringMass(points), ...strips, ...strips.map((_, i) => sector(convex, i))]);
}

/** A strip along the edge that starts at `at`, placed at the edge's midpoint. */
function strip(path: Float64Array, at: number, width: number): AreaAndCentroid {
  const [x, y] = [path[at + 2] - path[at], path[at + 3] - path[at + 1]];
  return { area: width * Math.sqrt(x * x + y * y), x: path[at] + x / 2, y: path[at + 1] + y / 2 };
}

/** The sector that rounds a corner, placed at the corner. */
function sector({ points, faces, count, radius }: Convex, corner: number): AreaAndCentroid {
  const [before, after] = [4 * ((corner + count - 1) % count), 4 * corner];
  const sine = faces[before] * faces[after + 1] - faces[before + 1] * faces[after];
  const cosine = faces[before] * faces[after] + faces[before + 1] * faces[after + 1];
  const angle = count === 1 ? 2 * Math.PI : atan2(Math.abs(sine), cosine);
  return { area: (angle * radius * radius) / 2, x: points[2 * corner], y: points[2 * corner + 1] };
}

/** The integral over a piece of the squared distance from a point, by the parallel axis theorem. */
function secondMoment(convex: Convex, about: Vector): number {
  const { points, count, radius } = convex;
  const square = radius * radius;
  const shifted = ({ area, x, y }: AreaAndCentroid, own: number): number =>
    area * (own + (x - about.x) * (x - about.x) + (y - about.y) * (y - about.y));
  let moment = 0;
  for (let i = 0; i < count; i++) {
    const [x, y] = [points[2 * i], points[2 * i + 1]];
    const [edgeX, edgeY, apexX, apexY] = [points[2 * i + 2] - x, points[2 * i + 3] - y, points[0] - x, points[1] - y];
    const edgeSquare = edgeX * edgeX + edgeY * edgeY;
    const triangle = {
      area: (edgeX * apexY - edgeY * apexX) / 2,
      x: x + (edgeX + apexX) / 3,
      y: y + (edgeY + apexY) / 3,
    };
    // Strips and sectors lie farther out than they are placed. Summed round the ring, that adds 2r² for each unit of the
    // core's area, and 2r²/3 for each of the strips', which have r²/3 of their own.
    moment += shifted(
      triangle,
      (edgeSquare + apexX * apexX + apexY * apexY - edgeX * apexX - edgeY * apexY) / 18 + 2 * square,
    );
    if (radius > 0)
      moment +=
        shifted(strip(points, 2 * i, radius), edgeSquare / 12 + square) + shifted(sector(convex, i), square / 2);
  }
  return moment;
}
