import { atan2 } from '../../core/trig.js';
import { PHASES_PER_RADIAN, type Pose } from '../math/pose.js';
import { normalize, Scratch } from '../math/vector.js';
import { type Affine, mapPoints, type Support } from './affine.js';
import { type BvhNode, Extent } from './extent.js';
import { RingHull } from './ring-hull.js';
import { SupportTable } from './support-table.js';

/** The kinds of core, each with its own kernel. A box is a rectangle along its local axes, with no radius. */
export const POINT = 0;
export const SEGMENT = 1;
export const POLYGON = 2;
export const BOX = 3;
export const CURVED = 4;

/** A core is plump if its inner radius is more than this share of its outer one. */
const PLUMP = 0.2;

const edge = /* @__PURE__ */ new Scratch();
const hull = /* @__PURE__ */ new RingHull();

/** A convex core grown by a radius. The core is the hull of some points, or is given by a support function. */
export class Convex extends Extent {
  readonly kind: number;
  /** The number of corners. Face i runs from corner i to the next, so a segment has two faces; a point's is a dummy. */
  readonly count: number;
  readonly radius: number = NaN;
  /** The radius of a circle about the centre that the core holds. */
  innerRadius = NaN;
  /** The corners as x, y with positive orientation, and the first one again. */
  readonly points: Float64Array;
  /** For each face: its outward unit normal's x and y, its offset along that, and the normal's phase. */
  readonly faces: Float64Array;
  readonly table: SupportTable;
  /** Whether it has few faces and a wide inner circle, so that the faces that look at another shape mostly decide. */
  readonly isPlump: boolean;
  /** The points as given, in order around the core, collinear ones too. Exact verdicts are for their placed hull. */
  readonly outline: Float64Array;
  /** The outline before any scale or part's pose rounded it. */
  readonly template: Float64Array;
  /** For a curved core, whose corners are then just those of its AABB. */
  readonly support: Support | null;
  /** For an ellipse, the map that makes it of the unit disc. */
  declare readonly ellipse?: Affine;
  declare readonly runs?: undefined;

  constructor(outline: Float64Array, radius: number, template = outline, support: Support | null = null) {
    super();
    const { items: corners, length: count } = hull.build(outline, 0, outline.length).corners;
    this.count = count;
    this.radius = radius;
    this.outline = outline;
    this.template = template;
    this.support = support;
    this.points = new Float64Array(2 * count + 2);
    for (let i = 0; i <= count; i++) {
      this.points[2 * i] = outline[corners[i % count]];
      this.points[2 * i + 1] = outline[corners[i % count] + 1];
    }
    this.faces = facesOf(this.points, count);
    const isBox = count === 4 && radius === 0 && [0, 4, 8, 12].every((at) => this.faces[at] * this.faces[at + 1] === 0);
    this.kind = support ? CURVED : count === 1 ? POINT : count === 2 ? SEGMENT : isBox ? BOX : POLYGON;
    this.isRound = radius > 0;
    this.hasThinPiece = this.kind <= SEGMENT && radius === 0;
    this.table = new SupportTable(this.points, this.faces, count);
    this.measure();
    this.isPlump = this.table.isSparse && this.innerRadius > PLUMP * (this.outerRadius - radius);
  }

  piece(index?: number): Convex;
  piece(): Convex {
    return this;
  }

  partOf(index?: number): number;
  partOf(): number {
    return 0;
  }

  readNode(_: number, out: BvhNode): void {
    out.x = this.centerX;
    out.y = this.centerY;
    out.halfWidth = this.halfWidth;
    out.halfHeight = this.halfHeight;
    out.piece = 0;
  }

  mapped(map: Affine): Convex {
    return new Convex(mapPoints(this.outline, map), this.radius * map.stretch, this.template);
  }

  fused(): Convex {
    return this;
  }

  /** Itself, or for a curved core a polygon within its tolerance, for the few questions that need corners. */
  faceted(): Convex {
    return this;
  }

  /** The outline; for a curved core, a coarse one with a corner at the first of some points in world space. */
  outlineThrough(placed: Float64Array, pose: Pose): Float64Array;
  outlineThrough(): Float64Array {
    return this.outline;
  }

  /** Local points that reach as far along the world's axes as the core does. */
  extremes(pose: Pose): Float64Array;
  extremes(): Float64Array {
    return this.outline;
  }

  private measure(): void {
    const { points, faces, count, radius } = this;
    // The middle of the AABB, where the bounds are tightest; but a triangle's may lie on its boundary.
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < 2 * count; i += 2) {
      minX = Math.min(minX, points[i]);
      maxX = Math.max(maxX, points[i]);
      minY = Math.min(minY, points[i + 1]);
      maxY = Math.max(maxY, points[i + 1]);
    }
    const centerX = (this.centerX = count === 3 ? (points[0] + points[2] + points[4]) / 3 : (minX + maxX) / 2);
    const centerY = (this.centerY = count === 3 ? (points[1] + points[3] + points[5]) / 3 : (minY + maxY) / 2);
    let [outerSquared, inner] = [0, Infinity];
    for (let i = 0; i < count; i++) {
      const [x, y] = [points[2 * i] - centerX, points[2 * i + 1] - centerY];
      outerSquared = Math.max(outerSquared, x * x + y * y);
      inner = Math.min(inner, x * faces[4 * i] + y * faces[4 * i + 1]);
    }
    this.innerRadius = this.support ? 0 : inner;
    this.outerRadius = Math.sqrt(outerSquared) + radius;
    this.halfWidth = Math.max(maxX - centerX, centerX - minX) + radius;
    this.halfHeight = Math.max(maxY - centerY, centerY - minY) + radius;
    this.reach = Math.max(-minX, maxX) + Math.max(-minY, maxY) + radius;
  }
}

function facesOf(points: Float64Array, count: number): Float64Array {
  const faces = new Float64Array(4 * count);
  for (let i = 0; i < count; i++) {
    edge.x = points[2 * i + 3] - points[2 * i + 1];
    edge.y = points[2 * i] - points[2 * i + 2];
    if (!normalize(edge)) edge.x = 1;
    faces[4 * i] = edge.x;
    faces[4 * i + 1] = edge.y;
    faces[4 * i + 2] = edge.x * points[2 * i] + edge.y * points[2 * i + 1];
    // A hull starts at its least corner, so its normals rise from just past -π to π.
    const angle = edge.y === 0 && edge.x < 0 ? Math.PI : atan2(edge.y, edge.x);
    faces[4 * i + 3] = Math.floor(angle * PHASES_PER_RADIAN);
  }
  return faces;
}

/** A bare point at the local origin, so that a point can go through the kernels for pairs. */
export const DOT = /* @__PURE__ */ new Convex(/* @__PURE__ */ new Float64Array(2), 0);
