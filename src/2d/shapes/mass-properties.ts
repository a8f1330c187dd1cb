// How mass is spread over a shape of even density.
import { atan2 } from '../../core/trig.js';
import type { Convex } from './convex.js';
import type { Geometry } from './geometry.js';

export interface AreaAndCentroid {
  area: number;
  x: number;
  y: number;
}

export interface MassProperties extends AreaAndCentroid {
  /** The moment of inertia about the centroid, for a mass of 1. */
  inertia: number;
}

/**
 * The mass properties of a geometry, and the `measure` that a density multiplies: its area, or its length if it has
 * no area, or 1 for each point if it has neither. Pieces that overlap count twice.
 */
export function massProperties(geometry: Geometry): MassProperties & { measure: number } {
  const fused = geometry.fused();
  const pieces = Array.from({ length: fused.pieceCount }, (_, i) => fused.piece(i).faceted());
  const solid = combine(pieces.map(convexMass));
  if (solid.area > 0) return { ...solid, measure: solid.area };
  const wire = combine(pieces.map(({ points }) => strip(points, 0, 1, 0)));
  return { ...wire, area: 0, measure: wire.area || pieces.length };
}

/** The whole of some parts, by the parallel axis theorem. If none has an area, each counts alike. */
export function combine(parts: (AreaAndCentroid & { inertia?: number })[]): MassProperties {
  const area = parts.reduce((total, part) => total + part.area, 0);
  // Offsets from one of the parts keep their precision far from the origin.
  const [first = { x: 0, y: 0 }] = parts;
  let [x, y, second] = [0, 0, 0];
  for (const part of parts) {
    const share = area > 0 ? part.area / area : 1 / parts.length;
    const [offsetX, offsetY] = [part.x - first.x, part.y - first.y];
    x += share * offsetX;
    y += share * offsetY;
    second += share * ((part.inertia ?? 0) + offsetX * offsetX + offsetY * offsetY);
  }
  return { area, x: first.x + x, y: first.y + y, inertia: Math.max(second - x * x - y * y, 0) };
}

/** A convex ring of x, y with positive orientation, as a fan of triangles. */
export function ringMass(ring: Float64Array): MassProperties {
  let [twiceArea, momentX, momentY, second] = [0, 0, 0, 0];
  for (let i = 2; i + 2 < ring.length; i += 2) {
    const [x1, y1, x2, y2] = [ring[i] - ring[0], ring[i + 1] - ring[1], ring[i + 2] - ring[0], ring[i + 3] - ring[1]];
    const cross = Math.abs(x1 * y2 - y1 * x2);
    twiceArea += cross;
    momentX += cross * (x1 + x2);
    momentY += cross * (y1 + y2);
    second += cross * (x1 * x1 + x1 * x2 + x2 * x2 + y1 * y1 + y1 * y2 + y2 * y2);
  }
  if (twiceArea === 0) return pathMass(ring);
  const [x, y] = [momentX / (3 * twiceArea), momentY / (3 * twiceArea)];
  return { area: twiceArea / 2, x: ring[0] + x, y: ring[1] + y, inertia: second / (6 * twiceArea) - x * x - y * y };
}

/** No area, with the mass spread along the path. */
export function pathMass(path: Float64Array): MassProperties {
  const edges = Array.from({ length: path.length / 2 - 1 }, (_, i) => strip(path, 2 * i, 1, 0));
  return { ...combine([{ area: 0, x: path[0], y: path[1] }, ...edges]), area: 0 };
}

/** A strip along the edge that starts at `at`, taken about the edge's midpoint. `spread` is its inertia across the edge. */
function strip(path: Float64Array, at: number, width: number, spread: number): MassProperties {
  const [x, y] = [path[at + 2] - path[at], path[at + 3] - path[at + 1]];
  const square = x * x + y * y;
  return {
    area: width * Math.sqrt(square),
    x: path[at] + x / 2,
    y: path[at + 1] + y / 2,
    inertia: square / 12 + spread,
  };
}

/** The core, a strip on each face and a sector at each corner. */
export function convexMass({ points, faces, count, radius }: Convex): MassProperties {
  const core = ringMass(points);
  if (radius === 0) return core;
  const square = radius * radius;
  const strips = Array.from({ length: count }, (_, i) => strip(points, 2 * i, radius, square / 3));
  const sectors = Array.from({ length: count }, (_, i) => {
    const [before, after] = [4 * ((i + count - 1) % count), 4 * i];
    const sine = faces[before] * faces[after + 1] - faces[before + 1] * faces[after];
    const cosine = faces[before] * faces[after] + faces[before + 1] * faces[after + 1];
    const angle = count === 1 ? 2 * Math.PI : atan2(Math.abs(sine), cosine);
    return { area: (angle * radius * radius) / 2, x: points[2 * i], y: points[2 * i + 1], inertia: square / 2 };
  });
  // Strips and sectors were taken as if they sat on the core's boundary. Round the ring their outward offsets cancel in
  // the centroid, and sum to these two terms in the second moment.
  const whole = combine([core, ...strips, ...sectors]);
  const stripArea = strips.reduce((total, { area }) => total + area, 0);
  whole.inertia += (square * (2 * core.area + (2 / 3) * stripArea)) / whole.area || 0;
  return whole;
}
