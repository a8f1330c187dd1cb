import type { Pose } from '../math/pose.js';
import { type Bounds, copy, dot, load, negate, store, Scratch, type Vector } from '../math/vector.js';
import { type Affine, compose, mapPoints } from './affine.js';
import { extendByPoints } from './aabb.js';
import { type Curve, curveAabb, mapCurve, sampleCurve } from './curve.js';
import { SupportTable } from './support-table.js';
import { GaussMap } from './gauss-map.js';
import { Geometry } from './geometry.js';
import { FEW_UNSCREENED, MOST_PACKED, packCorners } from './packed-corners.js';
import { hullFaces } from './quickhull.js';
import { mapTopology, type Topology, topologyOf } from './topology.js';

/** The kinds of core, each with its own kernel. A box lies along its local axes, and has no radius. */
export const POINT = 0;
export const SEGMENT = 1;
export const POLYTOPE = 2;
export const BOX = 3;
export const CURVED = 4;

/** A search of this many corners is as quick as a support table. */
const FEW_CORNERS = 8;
/** A support table takes thousands of searches to repay, so only shapes that are in steady use get one. */
const SEARCHES_BEFORE_TABLE = 1000;
const FACET_GRID = 8;

export type Interval = [from: number, to: number];

/** A convex core grown by a radius. The core is the hull of some points, or is given by a support function. */
export class Convex extends Geometry {
  readonly kind: number;
  readonly radius: number = NaN;
  readonly count: number;
  /** The corners as x, y, z. Exact verdicts are for their placed hull. A curved core has the two ends of its AABB. */
  readonly points: Float64Array;
  readonly curve: Curve | null;
  /** Whether its centre is the local origin, which spares the kernels a rotation. */
  isCentered = false;
  private knownTopology: Topology | null = null;
  /** Its faces, if they were found along with its corners. */
  private rings: number[][] | null = null;
  private knownGaussMap: GaussMap | null = null;
  private supportTable: SupportTable | null = null;
  private packed: Float64Array | null = null;
  private readonly octants: number;
  private searches = 0;
  /** The core that this is an image of. */
  private source: { convex: Convex; map: Affine } | null = null;
  private facets: Convex | null = null;

  constructor(points: Float64Array, radius: number, curve: Curve | null = null) {
    super();
    const count = points.length / 3;
    const isBox = count === 8 && radius === 0 && areBoxCorners(points);
    this.kind = curve ? CURVED : count === 1 ? POINT : count === 2 ? SEGMENT : isBox ? BOX : POLYTOPE;
    this.octants = isBox ? octantsOf(points) : 0;
    this.radius = radius;
    this.count = count;
    this.points = points;
    this.curve = curve;
    this.isRound = radius > 0;
    this.measure();
  }

  static curved(curve: Curve): Convex {
    return new Convex(curveAabb(curve), 0, curve);
  }

  /** A box along the axes. */
  static box(half: Vector, center: Vector): Convex {
    const corners = new Float64Array(24);
    for (let i = 0; i < 8; i++) {
      corners[3 * i] = center.x + (i & 4 ? half.x : -half.x);
      corners[3 * i + 1] = center.y + (i & 2 ? half.y : -half.y);
      corners[3 * i + 2] = center.z + (i & 1 ? half.z : -half.z);
    }
    return new Convex(corners, 0);
  }

  static boxAround({ halfWidth, halfHeight, halfDepth, centerX: x, centerY: y, centerZ: z }: Geometry): Convex {
    return Convex.box({ x: halfWidth, y: halfHeight, z: halfDepth }, { x, y, z });
  }

  /** The hull of any points. It keeps only the corners, in the order given. */
  static around(points: Float64Array, radius: number): Convex {
    const rings = hullFaces(points);
    const numbers = new Array<number>(points.length / 3).fill(-1);
    const corners: number[] = [];
    for (const ring of rings) for (const point of ring) numbers[point] = 0;
    numbers.forEach((number, i) => {
      if (number === 0) numbers[i] = corners.push(points[3 * i], points[3 * i + 1], points[3 * i + 2]) / 3 - 1;
    });
    const convex = new Convex(new Float64Array(corners), radius);
    for (const ring of rings) for (let i = 0; i < ring.length; i++) ring[i] = numbers[ring[i]];
    convex.rings = rings;
    return convex;
  }

  /** Whether it has no volume. */
  get isThin(): boolean {
    if (this.isRound) return false;
    if (this.count <= 3 && this.curve === null) return true;
    const isSquashed = this.halfWidth === 0 || this.halfHeight === 0 || this.halfDepth === 0;
    return isSquashed || (this.kind === POLYTOPE && this.topology().dimension < 3);
  }

  /** Whether it has a radius or is given by a support function. */
  get isSmooth(): boolean {
    return this.isRound || this.curve !== null;
  }

  /** Whether it has volume and flat faces. */
  get isPolyhedron(): boolean {
    return !this.isSmooth && !this.isThin;
  }

  /** Whether it has few corners, and they are not so far from their origin that doubles round more than EPA's screen. */
  get isSmall(): boolean {
    return this.curve === null && this.count <= MOST_PACKED && this.reach < 1e6 * (this.outerRadius - this.radius);
  }

  /** The corners of a small core as that kernel takes them, or null if they are so few that `points` will do. */
  packedCorners(): Float64Array | null {
    if (this.count <= FEW_UNSCREENED) return null;
    return (this.packed ??= packCorners(this.points, this, this.outerRadius - this.radius));
  }

  mapped(map: Affine): Convex {
    if (this.curve) return Convex.curved(mapCurve(this.curve, map));
    const image = new Convex(mapPoints(this.points, map), this.radius * map.stretch);
    image.source = this.source
      ? { convex: this.source.convex, map: compose(map, this.source.map) }
      : { convex: this, map };
    return image;
  }

  vertices(): Float64Array {
    return this.faceted().points;
  }

  extend(bounds: Bounds, pose: Pose): void {
    extendByPoints(bounds, pose, this.curve ? this.extremes(pose) : this.points, this.radius);
  }

  /** Its faces and edges, which are found on first use. A curved core has none: see `faceted`. */
  topology(): Topology {
    const { source } = this;
    return (this.knownTopology ??=
      (source && mapTopology(source.convex.topology(), source.map)) ??
      topologyOf(this.points, this.rings ?? hullFaces(this.points)));
  }

  /** Its faces and edges as directions, for the separating axis test. */
  gaussMap(): GaussMap {
    return (this.knownGaussMap ??= new GaussMap(this.points, this.topology()));
  }

  /** Itself, or for a curved core a polyhedron inside it that is fine enough to draw. */
  faceted(): Convex {
    if (!this.curve) return this;
    return (this.facets ??= Convex.around(this.sample(FACET_GRID), 0));
  }

  /** Points on a curved core: about six times the square of `side`. */
  sample(side: number): Float64Array {
    return sampleCurve(this.curve as Curve, side, { x: this.halfWidth, y: this.halfHeight, z: this.halfDepth });
  }

  /** Replaces a local direction, which is not zero, by the core's farthest point along it. */
  farthest(vector: Vector): void {
    if (this.curve !== null) return this.curve.farthest(vector);
    const { points } = this;
    const at = this.farthestCorner(vector);
    vector.x = points[at];
    vector.y = points[at + 1];
    vector.z = points[at + 2];
  }

  /** The least and the greatest dot product of a local vector with the core's points, each widened by a margin. */
  extentAlong(axis: Vector, margin: number): Interval {
    const [low, high] = [negate(new Scratch(), axis), copy(new Scratch(), axis)];
    this.farthest(low);
    this.farthest(high);
    return [dot(low, axis) - margin, dot(high, axis) + margin];
  }

  /** The index in `points` of a corner that lies farthest along a local direction. */
  farthestCorner(direction: Vector): number {
    if (this.supportTable !== null) return this.supportTable.farthestCorner(direction);
    if (this.kind !== BOX) return this.search(direction);
    const octant = +(direction.x > 0) | (+(direction.y > 0) << 1) | (+(direction.z > 0) << 2);
    return 3 * ((this.octants >> (3 * octant)) & 7);
  }

  private search({ x, y, z }: Vector): number {
    const { points } = this;
    let best = 0;
    let greatest = -Infinity;
    for (let at = 0; at < points.length; at += 3) {
      const height = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (height > greatest) {
        greatest = height;
        best = at;
      }
    }
    if (this.count > FEW_CORNERS && ++this.searches > SEARCHES_BEFORE_TABLE)
      this.supportTable = new SupportTable(points, this.reach);
    return best;
  }

  /** Works out its bounds, and forgets what was derived from any earlier points. */
  protected measure(): void {
    const { points, radius } = this;
    this.knownTopology = this.knownGaussMap = this.packed = null;
    let minX = Infinity;
    let minY = Infinity;
    let minZ = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    let maxZ = -Infinity;
    for (let at = 0; at < points.length; at += 3) {
      minX = Math.min(minX, points[at]);
      maxX = Math.max(maxX, points[at]);
      minY = Math.min(minY, points[at + 1]);
      maxY = Math.max(maxY, points[at + 1]);
      minZ = Math.min(minZ, points[at + 2]);
      maxZ = Math.max(maxZ, points[at + 2]);
    }
    const centerX = (this.centerX = (minX + maxX) / 2);
    const centerY = (this.centerY = (minY + maxY) / 2);
    const centerZ = (this.centerZ = (minZ + maxZ) / 2);
    this.isCentered = centerX === 0 && centerY === 0 && centerZ === 0;
    let outerSquared = 0;
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at] - centerX;
      const y = points[at + 1] - centerY;
      const z = points[at + 2] - centerZ;
      outerSquared = Math.max(outerSquared, x * x + y * y + z * z);
    }
    this.outerRadius = Math.sqrt(outerSquared) + radius;
    this.halfWidth = (maxX - minX) / 2 + radius;
    this.halfHeight = (maxY - minY) / 2 + radius;
    this.halfDepth = (maxZ - minZ) / 2 + radius;
    this.reach = Math.sqrt(centerX * centerX + centerY * centerY + centerZ * centerZ) + this.outerRadius;
  }

  /** The local points that lie farthest along the world's axes. */
  private extremes({ xx, xy, xz, yx, yy, yz, zx, zy, zz }: Pose): Float64Array {
    const points = Float64Array.from(
      [1, -1].flatMap((sign) => [xx, xy, xz, yx, yy, yz, zx, zy, zz].map((v) => sign * v)),
    );
    const point = new Scratch();
    for (let at = 0; at < points.length; at += 3) {
      this.farthest(load(point, points, at));
      store(points, at, point);
    }
    return points;
  }
}

/** For each octant of directions, in three bits, the number of a box's corner that lies that way. */
function octantsOf(points: Float64Array): number {
  let octants = 0;
  for (let corner = 0; corner < 8; corner++) {
    let octant = 0;
    for (let axis = 0; axis < 3; axis++)
      octant |= +(points[3 * corner + axis] > Math.min(points[axis], points[21 + axis])) << axis;
    octants |= corner << (3 * octant);
  }
  return octants;
}

/** Whether eight points are the corners of a box along the axes, with the first and the last opposite. */
function areBoxCorners(points: Float64Array): boolean {
  let seen = 0;
  for (let at = 0; at < 24; at += 3) {
    let corner = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (points[at + axis] === points[axis]) continue;
      if (points[at + axis] !== points[21 + axis]) return false;
      corner |= 1 << axis;
    }
    seen |= 1 << corner;
  }
  return seen === 255;
}
