import { normalize, type Vector } from '../math/vector.js';

/** 2^27 + 1 splits a double into two halves whose products are exact (Dekker, 1971). */
const SPLITTER = 134217729;

/** What rounding leaves out of `end - start`. */
export function differenceError(end: number, start: number): number {
  const difference = end - start;
  const taken = end - difference;
  return end - (difference + taken) + (taken - start);
}

/** What rounding leaves out of `a * b`. */
export function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/**
 * The unit vector along (q - p) × (s - r), worked in twice the precision so that it is right for slivers too.
 * False if the two are parallel. Points are named by the index of their x.
 */
export function unitNormal(to: Vector, points: Float64Array, p: number, q: number, r: number, s: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    let product = 0;
    let error = 0;
    // The two terms of one part of the cross product.
    for (let sign = 1, i = (axis + 1) % 3; sign >= -1; sign -= 2, i = (i + 1) % 3) {
      const j = 3 - axis - i;
      const a = points[q + i] - points[p + i];
      const b = points[s + j] - points[r + j];
      product += sign * a * b;
      error +=
        sign *
        (productError(a, b) +
          (a * differenceError(points[s + j], points[r + j]) + differenceError(points[q + i], points[p + i]) * b));
    }
    if (axis === 0) to.x = error + product;
    else if (axis === 1) to.y = error + product;
    else to.z = error + product;
  }
  return normalize(to);
}
