import type { Vector } from '../math/vector.js';

/** Replaces a direction, of any length but zero, by a shape's farthest point along it. */
export type Support = (vector: Vector) => void;

/** A map that is baked into local geometry: a collider's scale, or the place of a compound's part. */
export interface Affine {
  xx: number;
  xy: number;
  yx: number;
  yy: number;
  x: number;
  y: number;
  /** The factor for radii. Only even maps are applied to shapes that have one. */
  stretch: number;
}

export function mapPoints(
  points: Float64Array,
  map: Affine,
  to: Float64Array = new Float64Array(points.length),
  at = 0,
): Float64Array {
  for (let i = 0; i < points.length; i += 2) {
    to[at + i] = map.xx * points[i] + map.xy * points[i + 1] + map.x;
    to[at + i + 1] = map.yx * points[i] + map.yy * points[i + 1] + map.y;
  }
  return to;
}

export function mapSupport(support: Support, map: Affine): Support {
  return (vector) => {
    const { x: towardX, y: towardY } = vector;
    vector.x = map.xx * towardX + map.yx * towardY;
    vector.y = map.xy * towardX + map.yy * towardY;
    // Across a shape that was scaled flat, every point is farthest.
    if (vector.x === 0 && vector.y === 0) vector.x = 1;
    support(vector);
    const { x, y } = vector;
    vector.x = map.xx * x + map.xy * y + map.x;
    vector.y = map.yx * x + map.yy * y + map.y;
  };
}

/** The map that applies `inner` and then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  return {
    xx: outer.xx * inner.xx + outer.xy * inner.yx,
    xy: outer.xx * inner.xy + outer.xy * inner.yy,
    yx: outer.yx * inner.xx + outer.yy * inner.yx,
    yy: outer.yx * inner.xy + outer.yy * inner.yy,
    x: outer.xx * inner.x + outer.xy * inner.y + outer.x,
    y: outer.yx * inner.x + outer.yy * inner.y + outer.y,
    stretch: outer.stretch * inner.stretch,
  };
}

export function scaling({ x, y }: Vector): Affine {
  return { xx: x, xy: 0, yx: 0, yy: y, x: 0, y: 0, stretch: Math.abs(x) };
}
