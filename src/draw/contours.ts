// What a collider looks like: the regions to fill and the lines to stroke, in its own frame.
import type { Collider } from '../2d/index.js';
import { mapPoints, scaling } from '../2d/shapes/affine.js';
import type { Geometry } from '../2d/shapes/geometry.js';
import { Pieces } from '../2d/shapes/pieces.js';
import { hullOutline } from '../2d/shapes/primitives.js';
import { getOrInsert } from '../core/maps.js';

/** Points as x, y. With a radius they are a convex ring of positive orientation, grown by it. One point alone is a dot. */
export interface Contour {
  points: Float64Array;
  radius: number;
  isClosed: boolean;
}

export interface Silhouette {
  regions: Contour[];
  lines: Contour[];
  /** Rings of one polygon cancel each other, where the pieces of a compound add up. */
  fillRule: 'evenodd' | 'nonzero';
}

export function path(...points: number[]): Contour {
  return { points: Float64Array.from(points), radius: 0, isClosed: false };
}

function convexContour(outline: Float64Array, radius: number): Contour {
  const points = hullOutline(outline);
  return { points, radius, isClosed: radius > 0 || points.length > 4 };
}

/** Straight from the flat list where it can be: making each piece of a level as the kernels do would be slow. */
function pieceContours(geometry: Geometry): Contour[] {
  return Array.from({ length: geometry.pieceCount }, (_, i) => {
    if (geometry instanceof Pieces && !geometry.list.supports.has(i)) {
      const { points, starts, radii } = geometry.list;
      return convexContour(points.subarray(starts[i], starts[i + 1]), radii[i]);
    }
    const { outline, radius } = geometry.piece(i).faceted();
    return convexContour(outline, radius);
  });
}

/** Edges with a direction. Where two run against each other they are internal, between two pieces, and cancel. */
class Edges {
  /** For level and upright edges, by the line that they lie on: how the count changes at each place along it. */
  private readonly straight = [new Map<number, Map<number, number>>(), new Map<number, Map<number, number>>()];
  private readonly slanted = new Map<string, Contour>();

  add(from: [number, number], to: [number, number]): void {
    const axis: number = from[1] === to[1] ? 0 : from[0] === to[0] ? 1 : -1;
    if (axis < 0) {
      if (!this.slanted.delete(`${to} ${from}`)) this.slanted.set(`${from} ${to}`, path(...from, ...to));
      return;
    }
    const changes = getOrInsert(this.straight[axis], from[1 - axis], () => new Map());
    changes.set(from[axis], (changes.get(from[axis]) ?? 0) + 1).set(to[axis], (changes.get(to[axis]) ?? 0) - 1);
  }

  *remaining(): Generator<Contour> {
    yield* this.slanted.values();
    for (const axis of [0, 1]) {
      for (const [line, changes] of this.straight[axis]) {
        let [count, start] = [0, NaN];
        for (const place of Float64Array.from(changes.keys()).sort()) {
          const before = count;
          count += changes.get(place) as number;
          if (before === 0) start = place;
          else if (count === 0) yield axis === 0 ? path(start, line, place, line) : path(line, start, line, place);
        }
      }
    }
  }
}

function withoutInternalEdges(pieces: Contour[]): Contour[] {
  const edges = new Edges();
  const whole = pieces.filter(({ points, radius, isClosed }) => {
    if (radius > 0 || !isClosed) return true;
    for (let i = 0; i < points.length; i += 2) {
      const next = (i + 2) % points.length;
      edges.add([points[i], points[i + 1]], [points[next], points[next + 1]]);
    }
    return false;
  });
  return [...whole, ...edges.remaining()];
}

function trace({ shape, scale, geometry }: Collider, showsPieces: boolean): Silhouette {
  const { definition } = shape;
  if (!showsPieces && (definition.type === 'polygon' || definition.type === 'polyline')) {
    const isClosed = definition.type === 'polygon';
    const lines = [definition.points, ...(isClosed ? definition.holes : [])].map((ring) => {
      return { points: mapPoints(Float64Array.from(ring.flat()), scaling(scale)), radius: 0, isClosed };
    });
    return { regions: isClosed ? lines : [], lines, fillRule: 'evenodd' };
  }
  const pieces = pieceContours(geometry.fused());
  const lines = showsPieces || pieces.length === 1 ? pieces : withoutInternalEdges(pieces);
  return { regions: pieces.filter(({ isClosed }) => isClosed), lines, fillRule: 'nonzero' };
}

/** A game draws the same level in every frame. */
const traced = /* @__PURE__ */ new WeakMap<Geometry, Silhouette[]>();

export function silhouetteOf(collider: Collider, showsPieces: boolean): Silhouette {
  // A tile grid gives another fused geometry after each edit.
  const both = getOrInsert(traced, collider.geometry.fused(), () => []);
  return (both[Number(showsPieces)] ??= trace(collider, showsPieces));
}
