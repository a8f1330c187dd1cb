// Quickhull (Barber, Dobkin and Huhdanpaa) on points that are rounded to a grid. Its determinants are then whole numbers
// that doubles hold exactly. Cuts leave many points all but in one plane, which the exact hull is slow to sort out.
import { aabbOf } from './solid.js';

/** Steps along each side of the AABB. A determinant stays below 2 to the power 53. */
const STEPS = 65535;
/** The hull of the points themselves stands out from this one by no more than this share of their diagonal. */
export const GRID_ERROR = 3 / STEPS;

class Facet {
  readonly across: Facet[] = [this, this, this];
  readonly outside: number[] = [];
  isSeen = false;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly offset: number;

  /** Corners are indices of x in `grid`. Side i runs from corner i to the next. */
  constructor(
    grid: Float64Array,
    readonly corners: number[],
  ) {
    const [p, q, r] = corners;
    const ux = grid[q] - grid[p];
    const uy = grid[q + 1] - grid[p + 1];
    const uz = grid[q + 2] - grid[p + 2];
    const vx = grid[r] - grid[p];
    const vy = grid[r + 1] - grid[p + 1];
    const vz = grid[r + 2] - grid[p + 2];
    this.x = uy * vz - uz * vy;
    this.y = uz * vx - ux * vz;
    this.z = ux * vy - uy * vx;
    this.offset = this.x * grid[p] + this.y * grid[p + 1] + this.z * grid[p + 2];
  }

  heightOf(grid: Float64Array, at: number): number {
    return this.x * grid[at] + this.y * grid[at + 1] + this.z * grid[at + 2] - this.offset;
  }
}

export class GridHull {
  /** The numbers of its corners, and those of each triangle's three. */
  readonly vertices: number[];
  readonly triangles: number[];
  readonly aabb: number[];
  private readonly facets: Facet[];

  /** `numbers` chooses one or more of `points`. */
  constructor(points: readonly number[], numbers: readonly number[]) {
    this.aabb = aabbOf(points, numbers);
    // It starts from a tetrahedron of the first point and its three neighbours on the grid, so it is never flat.
    const grid = new Float64Array(3 * (numbers.length + 3));
    for (let i = 0; i < numbers.length + 3; i++) this.round(points, 3 * numbers[Math.max(i - 3, 0)], grid, 3 * i);
    for (let k = 0; k < 3; k++) grid[4 * k]++;
    const [front, back] = [new Facet(grid, [0, 3, 6]), new Facet(grid, [0, 6, 3])];
    front.across.fill(back);
    back.across.fill(front);
    const facets = [front, ...raise(grid, back, 9)];
    for (let at = 12; at < grid.length; at += 3) assign(grid, at, facets);
    for (const facet of facets) {
      if (facet.isSeen || facet.outside.length === 0) continue;
      let apex = facet.outside[0];
      for (const at of facet.outside) if (facet.heightOf(grid, at) > facet.heightOf(grid, apex)) apex = at;
      for (const made of raise(grid, facet, apex)) facets.push(made);
    }
    this.facets = facets.filter((facet) => !facet.isSeen);
    this.triangles = [];
    for (const { corners } of this.facets)
      for (const at of corners) this.triangles.push(numbers[Math.max(at / 3 - 3, 0)]);
    this.vertices = [...new Set(this.triangles)];
  }

  contains(point: readonly number[]): boolean {
    const { aabb } = this;
    for (let k = 0; k < 3; k++) if (point[k] < aabb[k] || point[k] > aabb[3 + k]) return false;
    const grid = new Float64Array(3);
    this.round(point, 0, grid, 0);
    return this.facets.every((facet) => facet.heightOf(grid, 0) <= 0);
  }

  private round(points: readonly number[], from: number, grid: Float64Array, at: number): void {
    const { aabb } = this;
    for (let k = 0; k < 3; k++)
      grid[at + k] = Math.round((STEPS * (points[from + k] - aabb[k])) / (aabb[3 + k] - aabb[k] || 1));
  }
}

function assign(grid: Float64Array, at: number, facets: Facet[]): void {
  for (const facet of facets) if (facet.heightOf(grid, at) > 0) return void facet.outside.push(at);
}

/** Replaces the facets that `apex` sees, starting from one of them, by a cone to their horizon. */
function raise(grid: Float64Array, start: Facet, apex: number): Facet[] {
  const seen = [start];
  const cone: Facet[] = [];
  start.isSeen = true;
  for (const { across, corners } of seen) {
    for (let side = 0; side < 3; side++) {
      const other = across[side];
      if (other.isSeen) continue;
      if (other.heightOf(grid, apex) > 0) {
        other.isSeen = true;
        seen.push(other);
        continue;
      }
      const made = new Facet(grid, [corners[side], corners[(side + 1) % 3], apex]);
      made.across[0] = other;
      other.across[other.corners.indexOf(made.corners[1])] = made;
      cone.push(made);
    }
  }
  for (const facet of cone) {
    for (const next of cone) if (next.corners[0] === facet.corners[1]) (facet.across[1] = next).across[2] = facet;
  }
  for (const { outside } of seen) for (const at of outside) assign(grid, at, cone);
  return cone;
}
