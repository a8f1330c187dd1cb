// Arithmetic in twice the precision (Dekker, 1971) that keeps a bound on its own error. It settles most of the signs that
// floats leave open, at a tenth of the cost of exact arithmetic.
import type { Arithmetic } from '../../core/exact.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import { differenceError, productError } from '../shapes/normal.js';

/** A value is the index of three doubles: a high part, a low part, and how far their sum may be from the truth. */
const LOW = 1;
const ERROR = 2;
const MOST_VALUES = 128;
/** More than underflow can lose in a product. */
const UNDERFLOW = 1e-290;

export class DoubleDouble implements Arithmetic<number> {
  /** Where the next value goes. Lowering it drops the later ones. */
  end = 0;
  private readonly values = new Float64Array(3 * MOST_VALUES);

  constructor(private readonly operands: Float64Array) {}

  /** The true sign of a value, or null if it is in doubt. */
  signOf(value: number): number | null {
    const high = this.values[value];
    const error = this.values[value + ERROR];
    if (Math.abs(high) > 2 * error) return high > 0 ? 1 : -1;
    return high === 0 && error === 0 ? 0 : null;
  }

  operand(index: number): number {
    const { values, end } = this;
    values[end] = this.operands[index];
    values[end + LOW] = values[end + ERROR] = 0;
    return this.close();
  }

  difference(first: number, second: number): number {
    const { values, operands, end } = this;
    values[end] = operands[first];
    values[end + LOW] = -operands[second];
    values[end + ERROR] = 0;
    return this.close();
  }

  add(a: number, b: number): number {
    return this.combine(a, b, -1);
  }

  subtract(a: number, b: number): number {
    return this.combine(a, b, 1);
  }

  multiply(a: number, b: number): number {
    const { values, end } = this;
    const { abs } = Math;
    const highA = values[a];
    const lowA = values[a + LOW];
    const errorA = values[a + ERROR];
    const highB = values[b];
    const lowB = values[b + LOW];
    const errorB = values[b + ERROR];
    const lost = productError(highA, highB);
    const rounding = 4 * ROUNDOFF * (abs(lost) + abs(highA * lowB) + abs(lowA * highB)) + abs(lowA * lowB);
    const isZero = (highA === 0 && errorA === 0) || (highB === 0 && errorB === 0);
    values[end] = highA * highB;
    values[end + LOW] = lost + (highA * lowB + lowA * highB);
    values[end + ERROR] = isZero ? 0 : rounding + errorA * (abs(highB) + errorB) + errorB * abs(highA) + UNDERFLOW;
    return this.close();
  }

  /** `a` less `sign` times `b`. */
  private combine(a: number, b: number, sign: number): number {
    const { values, end } = this;
    const highA = values[a];
    const highB = sign * values[b];
    const lows = values[a + LOW] - sign * values[b + LOW];
    const low = differenceError(highA, highB) + lows;
    values[end] = highA - highB;
    values[end + LOW] = low;
    values[end + ERROR] = values[a + ERROR] + values[b + ERROR] + 2 * ROUNDOFF * (Math.abs(lows) + Math.abs(low));
    return this.close();
  }

  /** Ends the value at `end`, with as much of it as will fit in its high part. */
  private close(): number {
    const { values, end } = this;
    const high = values[end];
    const low = values[end + LOW];
    values[end] = high + low;
    values[end + LOW] = differenceError(high, -low);
    this.end += 3;
    return end;
  }
}
