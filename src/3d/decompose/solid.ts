// What a decomposition asks of its mesh, and the points that it makes along the way.
import { OVERLAPPING } from '../../core/relation.js';
import { Pose } from '../math/pose.js';
import { MeshContext } from '../mesh/context.js';
import { Mesh, MeshInstance } from '../mesh/mesh.js';
import type { Soup } from '../mesh/soup.js';
import { Surface } from '../mesh/surface.js';
import { approachTriangle } from '../mesh/triangle-distance.js';

/** In `corners`, a point follows a triangle. */
const POINT = 9;
/** Lehmer's generator, with the constants of Park and Miller. */
const [MULTIPLIER, MODULUS] = [48271, 2147483647];

export class Solid {
  readonly surface: Surface;
  readonly diagonal: number;
  /** x, y and z of the mesh's vertices, and then of every point that a cut makes. A point is named by its number. */
  readonly points: number[];
  /** The triangle that `distanceTo` last found, or -1. */
  private nearest = -1;
  private readonly instance: MeshInstance;
  private readonly context = new MeshContext();
  private readonly corners = new Float64Array(POINT + 3);
  private seed = 1;

  constructor(soup: Soup) {
    this.surface = new Surface(soup, true);
    this.diagonal = soup.diagonal;
    this.points = Array.from(soup.positions);
    this.instance = new MeshInstance().set(new Mesh(soup, true), new Pose());
  }

  /** From 0 up to 1. The sequence is the same for every mesh, and so a decomposition is always the same. */
  random(): number {
    return (this.seed = (this.seed * MULTIPLIER) % MODULUS) / MODULUS;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }

  pointAt(number: number): number[] {
    const { points } = this;
    return [points[3 * number], points[3 * number + 1], points[3 * number + 2]];
  }

  /** The distance from a point to the surface, on either side of it, or `limit` if that is less. */
  distanceTo(point: readonly number[], limit = Infinity): number {
    const { gap, nearest } = this.context;
    this.load(point, 0);
    gap.squared = limit * limit;
    this.nearest = nearest.find(this.instance, this.corners, POINT, gap);
    return this.nearest < 0 ? limit : Math.sqrt(gap.squared);
  }

  /** The farthest that some points are from the triangle that `distanceTo` found. Nothing between them is farther. */
  farthestFromNearest(points: readonly number[]): number {
    if (this.nearest < 0) return Infinity;
    const { gap } = this.context;
    let most = 0;
    this.instance.writeTriangle(this.nearest, this.corners, 0);
    for (let at = 0; at < points.length; at += 3) {
      this.load(points, at);
      gap.squared = Infinity;
      approachTriangle(this.corners, POINT, 0, gap, gap.second);
      most = Math.max(most, gap.squared);
    }
    return Math.sqrt(most);
  }

  contains(point: readonly number[]): boolean {
    this.load(point, 0);
    return this.context.locator.locate(this.instance, this.corners, POINT) === OVERLAPPING;
  }

  /** How far a point stands out from the solid, or 0 if by no more than `floor`. */
  excessAt(point: readonly number[], floor: number): number {
    return this.distanceTo(point, floor) < floor || this.contains(point) ? 0 : this.distanceTo(point);
  }

  private load(points: readonly number[], at: number): void {
    for (let k = 0; k < 3; k++) this.corners[POINT + k] = points[at + k];
  }
}

export function between(p: readonly number[], q: readonly number[], share: number): number[] {
  return [p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1]), p[2] + share * (q[2] - p[2])];
}

/** The least, then the greatest, coordinates of some of a list's points. */
export function aabbOf(points: readonly number[], numbers: readonly number[]): number[] {
  const aabb = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const number of numbers) {
    for (let k = 0; k < 3; k++) {
      aabb[k] = Math.min(aabb[k], points[3 * number + k]);
      aabb[3 + k] = Math.max(aabb[3 + k], points[3 * number + k]);
    }
  }
  return aabb;
}
