// How a shape's mass is spread, at a density of 1.
import type { Convex } from '../../2d/shapes/convex.js';
import type { Geometry } from '../../2d/shapes/geometry.js';
import { atan2 } from '../../core/trig.js';

export interface Spread {
  /** The area; for a shape with none, its length; for a point, 1. */
  amount: number;
  /** The centre of mass. */
  x: number;
  y: number;
  /** The moment of inertia about that centre, for a mass of 1. */
  inertia: number;
}

/** Sums of mass and of its first and second moments, about a point near the shape so that they keep their precision. */
class Moments {
  amount = 0;
  private x = 0;
  private y = 0;
  private second = 0;

  constructor(private readonly about: Geometry) {}

  /** Adds a part by its amount, its centre, and its own inertia for a mass of 1. */
  add(amount: number, x: number, y: number, inertia: number): void {
    const [offsetX, offsetY] = [x - this.about.centerX, y - this.about.centerY];
    this.amount += amount;
    this.x += amount * offsetX;
    this.y += amount * offsetY;
    this.second += amount * (inertia + offsetX * offsetX + offsetY * offsetY);
  }

  spread(): Spread {
    const { amount, about } = this;
    const [x, y] = [this.x / amount, this.y / amount];
    const inertia = Math.max(this.second / amount - x * x - y * y, 0);
    return { amount, x: about.centerX + x, y: about.centerY + y, inertia };
  }
}

/** The core as a fan of triangles, then a strip on each face and a sector at each corner. */
function addArea({ points, faces, count, radius }: Convex, moments: Moments): void {
  for (let i = 0; i < count; i++) {
    const [x, y, normalX, normalY] = [points[2 * i], points[2 * i + 1], faces[4 * i], faces[4 * i + 1]];
    const [edgeX, edgeY] = [points[2 * i + 2] - x, points[2 * i + 3] - y];
    const [apexX, apexY] = [points[0] - x, points[1] - y];
    const square = edgeX * edgeX + edgeY * edgeY;
    const own = (square + apexX * apexX + apexY * apexY - edgeX * apexX - edgeY * apexY) / 18;
    moments.add((edgeX * apexY - edgeY * apexX) / 2, x + (edgeX + apexX) / 3, y + (edgeY + apexY) / 3, own);
    if (radius === 0) continue;

    const [stripX, stripY] = [x + (edgeX + radius * normalX) / 2, y + (edgeY + radius * normalY) / 2];
    moments.add(Math.sqrt(square) * radius, stripX, stripY, (square + radius * radius) / 12);

    const before = 4 * ((i + count - 1) % count);
    const sine = Math.abs(faces[before] * normalY - faces[before + 1] * normalX);
    const angle = count === 1 ? 2 * Math.PI : atan2(sine, faces[before] * normalX + faces[before + 1] * normalY);
    if (angle === 0) continue;
    const outX = ((normalY - faces[before + 1]) * 2 * radius) / (3 * angle);
    const outY = ((faces[before] - normalX) * 2 * radius) / (3 * angle);
    moments.add((angle * radius * radius) / 2, x + outX, y + outY, (radius * radius) / 2 - outX * outX - outY * outY);
  }
}

function addLength({ points }: Convex, moments: Moments): void {
  const [x, y] = [points[2] - points[0], points[3] - points[1]];
  moments.add(Math.sqrt(x * x + y * y), points[0] + x / 2, points[1] + y / 2, (x * x + y * y) / 12);
}

function addPoint({ points }: Convex, moments: Moments): void {
  moments.add(1, points[0], points[1], 0);
}

const known = /* @__PURE__ */ new WeakMap<Geometry, Spread>();

/** Parts that overlap count twice, as they do in a compound's area. */
export function spreadOf(geometry: Geometry): Spread {
  let spread = known.get(geometry);
  if (spread) return spread;
  const moments = new Moments(geometry);
  for (const add of [addArea, addLength, addPoint]) {
    for (let i = 0; i < geometry.pieceCount; i++) add(geometry.piece(i).faceted(), moments);
    if (moments.amount > 0) break;
  }
  known.set(geometry, (spread = moments.spread()));
  return spread;
}
