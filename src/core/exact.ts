import { bigArithmetic } from './exact-bigint.js';
import { signByExpansions } from './exact-expansions.js';
import type { Polynomial } from './polynomial.js';

export type { Arithmetic, Polynomial } from './polynomial.js';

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
