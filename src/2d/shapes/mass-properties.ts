// Areas and centroids.
import { atan2 } from '../../core/trig.js';
import type { Convex } from './convex.js';
import type { Lamina } from './shape.js';

/** The whole of some parts. If none has an area, each counts alike. */
export function combine(parts: Lamina[]): Lamina {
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
export function ringLamina(ring: Float64Array): Lamina {
  let [twiceArea, momentX, momentY] = [0, 0, 0];
  for (let i = 2; i + 2 < ring.length; i += 2) {
    const [x1, y1, x2, y2] = [ring[i] - ring[0], ring[i + 1] - ring[1], ring[i + 2] - ring[0], ring[i + 3] - ring[1]];
    const cross = Math.abs(x1 * y2 - y1 * x2);
    twiceArea += cross;
    momentX += cross * (x1 + x2);
    momentY += cross * (y1 + y2);
  }
  if (twiceArea === 0) return pathLamina(ring);
  return { area: twiceArea / 2, x: ring[0] + momentX / (3 * twiceArea), y: ring[1] + momentY / (3 * twiceArea) };
}

/** No area, and the centroid of the path's length. */
export function pathLamina(path: Float64Array): Lamina {
  return { ...combine([{ area: 0, x: path[0], y: path[1] }, ...strips(path, 1)]), area: 0 };
}

/** A strip of some width along each edge of a path. */
function strips(path: Float64Array, width: number): Lamina[] {
  return Array.from({ length: path.length / 2 - 1 }, (_, i) => {
    const [x, y] = [path[2 * i + 2] - path[2 * i], path[2 * i + 3] - path[2 * i + 1]];
    return { area: width * Math.sqrt(x * x + y * y), x: path[2 * i] + x / 2, y: path[2 * i + 1] + y / 2 };
  });
}

/** The core, a strip on each face and a sector at each corner. Their outward offsets cancel round the ring. */
export function roundedLamina({ points, faces, count, radius }: Convex): Lamina {
  const sectors = Array.from({ length: count }, (_, i) => {
    const [before, after] = [4 * ((i + count - 1) % count), 4 * i];
    const sine = faces[before] * faces[after + 1] - faces[before + 1] * faces[after];
    const cosine = faces[before] * faces[after] + faces[before + 1] * faces[after + 1];
    const angle = count === 1 ? 2 * Math.PI : atan2(Math.abs(sine), cosine);
    return { area: (angle * radius * radius) / 2, x: points[2 * i], y: points[2 * i + 1] };
  });
  return combine([ringLamina(points), ...strips(points, radius), ...sectors]);
}
