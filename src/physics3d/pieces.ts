// The convex pieces of 3D shapes, as the kernel takes them.
import type { Collider } from '../3d/collider.js';
import { convexAt, countConvexes, meshesOf, pieceOf } from '../3d/composite/composite.js';
import { CompositeContext } from '../3d/composite/context.js';
import { findPieces } from '../3d/composite/find-pieces.js';
import { Pose } from '../3d/math/pose.js';
import { type Convex, POLYTOPE } from '../3d/shapes/convex.js';
import type { Geometry } from '../3d/shapes/geometry.js';
import { convexMass } from '../3d/shapes/mass-properties.js';
import { Triangle } from '../3d/shapes/triangle.js';
import { IndexList } from '../core/lists.js';
import type { PieceSource } from '../dynamics/binding.js';
import { CORNER_BITS, MOST_FACE_CORNERS, MOST_FACED_CORNERS } from './constants.js';
import { hullsOf } from './solids.js';

/** A shape with more pieces has them loaded as bodies come near, unless it is dynamic. */
const MOST_PIECES = 64;
const MOST_CORNERS = 256;

const sources = /* @__PURE__ */ new WeakMap<Convex, PieceSource>();

/** A mesh's triangle has no geometry of its own to keep: the kernel's copy of its corners serves. */
const triangleSource = (corners: Float64Array): PieceSource => ({
  convex: null,
  corners,
  count: 3,
  radius: 0,
  thickness: 0,
  isCoarse: false,
});

function boxAround({ centerX, centerY, centerZ, halfWidth, halfHeight, halfDepth }: Geometry): Float64Array {
  const [center, half] = [
    [centerX, centerY, centerZ],
    [halfWidth, halfHeight, halfDepth],
  ];
  return Float64Array.from(
    { length: 24 },
    (_, i) => center[i % 3] + ((Math.floor(i / 3) >> (i % 3)) & 1 ? 1 : -1) * half[i % 3],
  );
}

/** About the radius of the greatest ball within a core. */
function coreThickness(convex: Convex): number {
  const { halfWidth, halfHeight, halfDepth, outerRadius, radius } = convex;
  const least = Math.min(halfWidth, halfHeight, halfDepth) - radius;
  if (convex.kind !== POLYTOPE) return convex.count > 2 || convex.curve ? least : 0;
  // A slab that lies aslant has a deep AABB, but little volume.
  return convex.isThin ? 0 : Math.min(0.8 * least, convexMass(convex).volume / (2 * outerRadius * outerRadius));
}

/** In the form of the kernel's `Face`. */
function facesOf(convex: Convex): PieceSource['faces'] {
  if (convex.count <= 3 || convex.count > MOST_FACED_CORNERS) return undefined;
  const { faces, normals } = convex.topology();
  if (faces.length === 0 || faces.some((ring) => ring.length > MOST_FACE_CORNERS)) return undefined;
  const records = faces.flatMap((ring, i) => [
    ...normals.subarray(3 * i, 3 * i + 3),
    ring.reduceRight((packed, corner) => (packed << CORNER_BITS) | (corner + 1), 0),
  ]);
  return { count: faces.length, numbers: Float64Array.from(records) };
}

function sourceOf(convex: Convex): PieceSource {
  let source = sources.get(convex);
  if (source) return source;
  const { points, count, radius } = convex;
  const isCoarse = convex.curve !== null || count > MOST_CORNERS;
  const core = isCoarse
    ? { corners: boxAround(convex), count: 8, radius: 0 }
    : { corners: points, count, radius, faces: facesOf(convex) };
  sources.set(convex, (source = { convex, thickness: radius + coreThickness(convex), isCoarse, ...core }));
  return source;
}

function countPieces(geometry: Geometry): number {
  const meshes = meshesOf(geometry);
  let count = countConvexes(geometry);
  for (let i = 0; i < meshes.length; i++) count += meshes[i].count;
  return count;
}

export function piecesOf(collider: Collider, isDynamic: boolean): PieceSource[] | null {
  const hasHulls = isDynamic && meshesOf(collider.geometry).length > 0;
  const geometry = hasHulls ? hullsOf(collider.shape).scaled('Body', collider.scale) : collider.geometry;
  const count = countPieces(geometry);
  if (!isDynamic && count > MOST_PIECES) return null;
  const pieceAt = (_: unknown, i: number): PieceSource =>
    i < countConvexes(geometry)
      ? sourceOf(convexAt(geometry, i))
      : triangleSource(pieceOf(geometry, i, new Triangle()).points);
  return Array.from({ length: count }, pieceAt);
}

export function wholeOf({ geometry }: Collider): PieceSource {
  return { convex: null, corners: boxAround(geometry), count: 8, radius: 0, thickness: 0, isCoarse: true };
}

export class PieceLoader {
  private readonly found = new IndexList();
  private readonly bounds = new Float64Array(6);
  private readonly origin = new Pose();
  private readonly triangle = new Triangle();
  private readonly source = triangleSource(this.triangle.points);
  private context: CompositeContext | undefined;

  find({ geometry }: Collider, f64: Float64Array, aabb: number): IndexList {
    const { bounds, found } = this;
    for (let i = 0; i < 6; i++) bounds[i] = f64[aabb + i];
    found.length = 0;
    findPieces(geometry, this.origin, bounds, (this.context ??= new CompositeContext()), found);
    return found;
  }

  load({ geometry }: Collider, index: number): PieceSource | null {
    if (index < countConvexes(geometry)) return sourceOf(convexAt(geometry, index));
    if (index >= countPieces(geometry)) return null;
    pieceOf(geometry, index, this.triangle);
    return this.source;
  }
}
