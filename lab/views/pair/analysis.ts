// Everything that the pair view shows, as the library answers it.
import {
  type Bounds,
  type Closest,
  closest,
  type Collider,
  explain,
  hull,
  type Ledger,
  OneshadowError,
  type Penetration,
  penetration,
  type Vector,
} from 'oneshadow';
import { pieceOf, type PlacedPiece } from '../../../src/inspect/pieces.js';
import { boundsAround, centerOf, sizeOf, union } from '../../stage/camera.js';
import { magnitudeOf } from '../../ui/format.js';
import { ringsOf } from './corners.js';
import { type Body, colliderOf, type Pair, type Side, toWorld } from './model.js';

/** A body with its collider, or with the library's reason for refusing it. */
export interface Built {
  body: Body;
  collider: Collider | null;
  problem: string | null;
  bounds: Bounds;
}

export interface Analysis extends Record<Side, Collider> {
  /** The largest coordinate, which says how small a length is mere rounding. */
  size: number;
  ledger: Ledger;
  push: Penetration | null;
  nearest: Closest;
  /** The two convex pieces that the ledger is about. */
  deciding: Record<Side, PlacedPiece & { centroid: Vector }>;
}

export function build(body: Body): Built {
  try {
    const collider = colliderOf(body);
    return { body, collider, problem: null, bounds: collider.bounds };
  } catch (error) {
    if (!(error instanceof OneshadowError)) throw error;
    const corners = ringsOf(body.shape).flat();
    const bounds = boundsAround(corners.map((corner) => toWorld(body, corner)));
    return { body, collider: null, problem: error.message, bounds };
  }
}

function withCentroid(piece: PlacedPiece): Analysis['deciding'][Side] {
  // World coordinates may be past the limit for a shape's own.
  const center = centerOf(boundsAround(piece.points));
  const local = piece.points.map(({ x, y }) => ({ x: x - center.x, y: y - center.y }));
  const { x, y } = hull(local, { radius: piece.radius }).centroid;
  return { ...piece, centroid: { x: center.x + x, y: center.y + y } };
}

export function analyse({ collider: a }: Built, { collider: b }: Built): Analysis | null {
  if (!a || !b) return null;
  const ledger = explain(a, b);
  const deciding = {
    a: withCentroid(pieceOf(a, ledger.pieces?.a ?? 0)),
    b: withCentroid(pieceOf(b, ledger.pieces?.b ?? 0)),
  };
  return {
    a,
    b,
    size: magnitudeOf(a.bounds, b.bounds),
    ledger,
    deciding,
    push: penetration(a, b),
    nearest: closest(a, b),
  };
}

/** A shape this many times the size of the other is scenery, such as a level's ground. */
const SCENERY = 6;

/** What is worth looking at: both shapes, or if one is scenery, the other and the place where they come nearest. */
export function regionOf(pair: Pick<Pair, Side>): Bounds {
  const [a, b] = [build(pair.a), build(pair.b)];
  const [small, large] = [a.bounds, b.bounds].sort((p, q) => sizeOf(p) - sizeOf(q));
  const size = sizeOf(small);
  if (!a.collider || !b.collider || size === 0 || sizeOf(large) < SCENERY * size) return union([small, large]);
  const { pointA, pointB } = closest(a.collider, b.collider);
  return boundsAround([small.min, small.max, pointA, pointB], size / 2);
}
