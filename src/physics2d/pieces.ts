// The convex pieces of 2D shapes, as the kernel takes them.
import type { Collider } from '../2d/collider.js';
import type { Convex } from '../2d/shapes/convex.js';
import { findPieces } from '../2d/shapes/find-pieces.js';
import type { Geometry } from '../2d/shapes/geometry.js';
import { massOfRings } from '../2d/shapes/moments.js';
import { Tiles } from '../2d/shapes/tiles.js';
import { IndexList } from '../core/lists.js';
import type { PieceSource } from '../dynamics/binding.js';

/** A shape with more pieces has them loaded as bodies come near, unless it is dynamic. */
const MOST_PIECES = 64;
const MOST_CORNERS = 256;

const sources = /* @__PURE__ */ new WeakMap<Convex, PieceSource>();

function boxAround({ centerX, centerY, halfWidth, halfHeight }: Geometry): Float64Array {
  return Float64Array.from([-1, -1, 1, -1, 1, 1, -1, 1], (sign, i) =>
    i % 2 ? centerY + sign * halfHeight : centerX + sign * halfWidth,
  );
}

function sourceOf(convex: Convex): PieceSource {
  let source = sources.get(convex);
  if (source) return source;
  const { points, count, radius, innerRadius, outerRadius } = convex.faceted();
  // The inner radius is taken about the middle of the AABB, which may be near a side.
  const thickness = radius + (count > 2 ? Math.max(innerRadius, massOfRings([points]).area / (4 * outerRadius)) : 0);
  const isCoarse = convex.support !== null || count > MOST_CORNERS;
  const core = isCoarse ? { corners: boxAround(convex), count: 4, radius: 0 } : { corners: points, count, radius };
  sources.set(convex, (source = { convex, thickness, isCoarse, ...core }));
  return source;
}

export function piecesOf({ geometry }: Collider, isDynamic: boolean): PieceSource[] | null {
  if (geometry instanceof Tiles || (!isDynamic && geometry.pieceCount > MOST_PIECES)) return null;
  return Array.from({ length: geometry.pieceCount }, (_, i) => sourceOf(geometry.piece(i)));
}

export function wholeOf({ geometry }: Collider): PieceSource {
  return { convex: null, corners: boxAround(geometry), count: 4, radius: 0, thickness: 0, isCoarse: true };
}

export class PieceLoader {
  private readonly found = new IndexList();
  private readonly bounds = new Float64Array(4);

  find({ geometry }: Collider, f64: Float64Array, aabb: number): IndexList {
    const { bounds, found } = this;
    for (let i = 0; i < 4; i++) bounds[i] = f64[aabb + i];
    found.length = 0;
    findPieces(geometry, bounds, found);
    return found;
  }

  load({ geometry }: Collider, index: number): PieceSource | null {
    const isThere = geometry instanceof Tiles ? geometry.hasPiece(index) : index < geometry.pieceCount;
    return isThere ? sourceOf(geometry.piece(index)) : null;
  }
}
