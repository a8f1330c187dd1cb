import { bigArithmetic } from './exact-bigint.js';
import { signByExpansions } from './exact-expansions.js';

/** Arithmetic without rounding. Values come in by their index in `operands`, so that no double is boxed on the way. */
export interface Arithmetic<T> {
  operand(index: number): T;
  /** operands[first] - operands[second] */
  difference(first: number, second: number): T;
  add(a: T, b: T): T;
  subtract(a: T, b: T): T;
  multiply(a: T, b: T): T;
}

/** A polynomial in `operands`, written once for any arithmetic. */
export type Polynomial = <T>(math: Arithmetic<T>) => T;

/**
 * The true sign of a polynomial in `operands`: -1, 0 or 1. Call it once a float estimate is within its error bound.
 * It allocates nothing, and is cheapest where little was rounded, as with tiles. BigInt is the last resort.
 */
export function exactSign(polynomial: Polynomial, operands: Float64Array): number {
  const sign = signByExpansions(polynomial, operands);
  if (sign !== null) return sign;
  const { digits } = polynomial(bigArithmetic(operands));
  return digits > 0n ? 1 : digits < 0n ? -1 : 0;
}
