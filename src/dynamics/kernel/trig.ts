// Sine, cosine and arc tangent from arithmetic alone, as src/core/trig.ts has them outside the kernels.
import { max, min, type Struct } from '../../wide/kernel/dialect.js';

export const PI = 3.141592653589793;

export interface SinCos extends Struct {
  cos: number;
  sin: number;
}

/** Multiples of a quarter turn leave no remainder, and so turn exactly. */
export function sinCos(out: SinCos, angle: number): void {
  const quarters = Math.floor(angle * (2 / PI) + 0.5);
  const rest = min(max(angle - quarters * (PI / 2), -1), 1);
  const x = rest * rest;
  const sineTail = 1 - x * (1 / 72) * (1 - x * (1 / 110) * (1 - x * (1 / 156) * (1 - x * (1 / 210))));
  const sine = rest * (1 - x * (1 / 6) * (1 - x * (1 / 20) * (1 - x * (1 / 42) * sineTail)));
  const cosine = Math.sqrt(1 - sine * sine);
  const quadrant = quarters - 4 * Math.floor(0.25 * quarters);
  const quarterCos = Math.abs(quadrant - 2) - 1;
  const quarterSin = 1 - Math.abs(quadrant - 1);
  out.cos = quarterCos * cosine - quarterSin * sine;
  out.sin = quarterSin * cosine + quarterCos * sine;
}

/** The angle of (x, y), between -π and π. */
export function atan2(y: number, x: number): number {
  const length = Math.sqrt(x * x + y * y);
  if (length === 0) return 0;
  // Halving the angle three times leaves a slope that a short series covers.
  const half = Math.abs(y) / (length + Math.abs(x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const slope = quarter / (1 + Math.sqrt(1 + quarter * quarter));
  const square = slope * slope;
  const tail = 1 / 9 - square * (1 / 11 - square * (1 / 13 - square * (1 / 15)));
  const acute = 8 * slope * (1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square * tail))));
  const angle = x < 0 ? PI - acute : acute;
  return y < 0 ? -angle : angle;
}
