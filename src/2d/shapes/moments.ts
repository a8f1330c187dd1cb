// Area, centroid and inertia, summed from rings, rods and points.
import type { Vector } from '../math/vector.js';

export interface AreaAndCentroid extends Vector {
  area: number;
}

/** The integrals over some mass of 1, of x and y, and of the squared distance, measured from an origin. */
export class Moments {
  mass = 0;
  x = 0;
  y = 0;
  polar = 0;

  /** An origin in or near the shape keeps their precision. */
  constructor(readonly origin: Vector) {}

  /** Adds moments that were measured from another point, by the parallel axis theorem. */
  add(from: Vector, mass: number, momentX = 0, momentY = 0, polar = 0): void {
    const x = from.x - this.origin.x;
    const y = from.y - this.origin.y;
    this.mass += mass;
    this.x += mass * x + momentX;
    this.y += mass * y + momentY;
    this.polar += polar + x * (mass * x + 2 * momentX) + y * (mass * y + 2 * momentY);
  }

  /** Adds a ring of x, y as a fan of triangles. One with negative orientation subtracts. */
  addRing(ring: ArrayLike<number>): this {
    const apex = { x: ring[0], y: ring[1] };
    let [mass, x, y, polar] = [0, 0, 0, 0];
    for (let i = 2; i + 2 < ring.length; i += 2) {
      const [x1, y1, x2, y2] = [ring[i] - ring[0], ring[i + 1] - ring[1], ring[i + 2] - ring[0], ring[i + 3] - ring[1]];
      const area = (x1 * y2 - y1 * x2) / 2;
      mass += area;
      x += area * (x1 + x2);
      y += area * (y1 + y2);
      polar += area * (x1 * (x1 + x2) + y1 * (y1 + y2) + x2 * x2 + y2 * y2);
    }
    this.add(apex, mass, x / 3, y / 3, polar / 6);
    return this;
  }

  /** Adds the first edge of a ring as a rod, which weighs by its length. */
  addRod(ring: Float64Array): void {
    const [x, y] = [ring[2] - ring[0], ring[3] - ring[1]];
    const length = Math.sqrt(x * x + y * y);
    this.add({ x: ring[0] + x / 2, y: ring[1] + y / 2 }, length, 0, 0, (length * length * length) / 12);
  }

  centroid(): Vector {
    return { x: this.origin.x + (this.x / this.mass || 0), y: this.origin.y + (this.y / this.mass || 0) };
  }
}

/** The whole of some rings with positive orientation that do not overlap. With no area, it is that of their first edges. */
export function massOfRings(rings: Float64Array[]): AreaAndCentroid {
  const [x, y] = rings[0] ?? [];
  const moments = new Moments({ x, y });
  for (const ring of rings) moments.addRing(ring);
  const area = moments.mass;
  if (area === 0) for (const ring of rings) moments.addRod(ring);
  return { area, ...moments.centroid() };
}
