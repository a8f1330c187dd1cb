import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { cross, dot, load, normalize, perpendicular, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Bvh } from '../mesh/bvh.js';
import type { PieceGroup } from '../mesh/bvh-instance.js';
import { IDENTITY } from '../mesh/mesh.js';
import { limitsOf, StoredBvh } from '../mesh/stored-bvh.js';
import { BOX, type Convex, type Interval } from '../shapes/convex.js';
import { AXES } from './directions.js';

/** Two opposite faces of a box as four triangles, by which a BVH takes it in. */
const FACES = [0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6];

/** A compound's convex pieces, one to a leaf of a BVH that is built on first use. */
export class ConvexGroup implements PieceGroup {
  readonly map = IDENTITY;
  readonly count: number;
  readonly reach: number;
  private tree: Bvh | null = null;

  constructor(private readonly convexes: readonly Convex[]) {
    this.count = convexes.length;
    this.reach = convexes.reduce((reach, convex) => Math.max(reach, convex.reach), 0);
  }

  bvh(): Bvh {
    if (this.tree !== null) return this.tree;
    const positions = new Float64Array(24 * this.count);
    this.convexes.forEach((convex, i) => writeBoxCorners(convex, positions, 24 * i));
    const indices = new Uint32Array(12 * this.count).map((_, i) => 8 * Math.floor(i / 12) + FACES[i % 12]);
    return (this.tree = StoredBvh.build(positions, indices, limitsOf(positions), FACES.length, 1));
  }
}

/** Axes along two edges at a piece's first corner, which are its own if it is a box. Null for a ball or a curve. */
function edgeAxes({ points, count, curve }: Convex): Scratch[] | null {
  const [u, v, w] = [new Scratch(), new Scratch(), new Scratch()];
  if (count === 1 || curve !== null) return null;
  load(w, points, 0);
  if (!normalize(subtract(u, load(u, points, 3), w))) return null;
  normalize(subtract(v, load(v, points, 3 * Math.min(count - 1, 2)), w));
  if (dot(cross(w, u, v), w) < 1e-4) perpendicular(w, u);
  normalize(w);
  return [u, cross(v, w, u), w];
}

/** A box by three unit axes, and where it begins and ends along each. */
interface Obb {
  axes: readonly Vector[];
  ends: Interval[];
}

function fit(convex: Convex, axes: readonly Vector[]): Obb {
  const margin = convex.curve ? SUPPORT_TOLERANCE * convex.outerRadius : 0;
  return { axes, ends: axes.map((axis) => convex.extentAlong(axis, convex.radius + margin)) };
}

function halfAreaOf({ ends }: Obb): number {
  const [width, height, depth] = ends.map(([low, high]) => high - low);
  return width * height + (width + height) * depth;
}

/** Writes the corners of a box around a piece: its AABB, or the box along its edges if that is smaller. */
function writeBoxCorners(convex: Convex, to: Float64Array, at: number): void {
  const [aligned, edges] = [fit(convex, AXES), convex.kind === BOX ? null : edgeAxes(convex)];
  const turned = edges && fit(convex, edges);
  const { axes, ends } = turned && halfAreaOf(turned) < halfAreaOf(aligned) ? turned : aligned;
  for (let corner = 0; corner < 8; corner++, at += 3) {
    for (let k = 0; k < 3; k++) {
      const end = ends[k][(corner >> k) & 1];
      to[at] += end * axes[k].x;
      to[at + 1] += end * axes[k].y;
      to[at + 2] += end * axes[k].z;
    }
  }
}
