// Whether a hull stands out from the solid by more than a limit.
import type { GridHull } from './grid-hull.js';
import { between, type Solid } from './solid.js';

/** A face is not searched more finely than this share of the solid's diagonal. */
const FINEST = 0.0025;
/** So many triangles are tried for a cavity in front of them. */
const CAVITY_SAMPLES = 1000;

/** A point outside the solid, and how far. */
export interface Witness {
  point: number[];
  excess: number;
}

export class ExcessSearch {
  /** Points that no hull should hold. A search of a hull's faces cannot see a cavity, but these can. */
  readonly witnesses: Witness[] = [];

  constructor(
    private readonly solid: Solid,
    tolerance: number,
  ) {
    const { normals, soup } = solid.surface;
    const stride = Math.ceil(soup.count / CAVITY_SAMPLES);
    for (let triangle = 0; triangle < soup.count; triangle += stride) {
      const [p, q, r] = [0, 1, 2].map((k) => solid.pointAt(soup.indices[3 * triangle + k]));
      const point = between(between(p, q, 1 / 2), r, 1 / 3).map(
        (value, k) => value + 1.25 * tolerance * normals[3 * triangle + k],
      );
      const excess = solid.excessAt(point, tolerance);
      if (excess > 0) this.witnesses.push({ point, excess });
    }
  }

  /** A point of a hull that stands out by more than `limit`, or null. Faces that `isKnown` are passed over. */
  find(hull: GridHull, limit: number, isKnown?: (p: number, q: number, r: number) => boolean): Witness | null {
    let worst: Witness | null = null;
    for (const witness of this.witnesses) {
      if (witness.excess > (worst?.excess ?? limit) && hull.contains(witness.point)) worst = witness;
    }
    if (worst) return worst;
    const { triangles } = hull;
    const cells: number[][][] = [];
    for (let at = 0; at < triangles.length; at += 3) {
      if (isKnown?.(triangles[at], triangles[at + 1], triangles[at + 2])) continue;
      const cell = longestEdgeFirst([0, 1, 2].map((k) => this.solid.pointAt(triangles[at + k])));
      // Its corners are in the solid, and no point of it is farther from them all than its longest edge over √3.
      if (squaredDistance(cell[0], cell[1]) > 3 * limit * limit) cells.push(cell);
    }
    const found = this.search(cells, limit);
    if (found) this.witnesses.push(found);
    return found;
  }

  /** Branch and bound over triangles, the large before the small. */
  private search(cells: number[][][], limit: number): Witness | null {
    const { solid } = this;
    for (const [p, q, r] of cells) {
      const half = between(p, q, 1 / 2);
      const point = between(half, r, 1 / 3);
      const radius = Math.sqrt(Math.max(squaredDistance(point, p), squaredDistance(point, q)));
      const reach = Math.max(limit, radius - limit);
      const distance = solid.distanceTo(point, reach);
      if (distance < limit && solid.farthestFromNearest([...p, ...q, ...r]) <= limit) continue;
      const isCovered = radius - distance <= limit;
      if (distance >= limit || isCovered) {
        const isInside = solid.contains(point);
        if (!isInside && distance >= limit) return { point, excess: solid.distanceTo(point) };
        if (isInside && (isCovered || distance === reach)) continue;
      }
      if (radius > FINEST * solid.diagonal) cells.push(longestEdgeFirst([p, half, r]), longestEdgeFirst([half, q, r]));
    }
    return null;
  }
}

function squaredDistance(p: readonly number[], q: readonly number[]): number {
  return (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]) + (p[2] - q[2]) * (p[2] - q[2]);
}

function longestEdgeFirst([p, q, r]: number[][]): number[][] {
  const [first, second, third] = [squaredDistance(p, q), squaredDistance(q, r), squaredDistance(r, p)];
  return first >= second && first >= third ? [p, q, r] : second >= third ? [q, r, p] : [r, p, q];
}
