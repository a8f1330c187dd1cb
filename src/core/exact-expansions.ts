// Exact values as unrounded sums of doubles (Shewchuk, "Adaptive Precision Floating-Point Arithmetic", 1997), in
// one arena. A value is the index of its length, and its terms follow: nonzero, not overlapping, smallest first.
import type { Arithmetic, Polynomial } from './polynomial.js';

const CAPACITY = 8192;
/** 2^27 + 1 splits a double into two halves whose products are exact. */
const SPLITTER = 134217729;
/** Outside this range the rounding error of a product may not be a double. */
const SMALLEST_PRODUCT = 1e-270;
const LARGEST_PRODUCT = 1e270;

const arena = /* @__PURE__ */ new Float64Array(CAPACITY);
let operands: Float64Array = arena;
let start = 0;
let end = 0;
/** False once a product left the safe range or the arena filled up. */
let isReliable = true;

const expansions: Arithmetic<number> = {
  operand,
  difference,
  add: (a, b) => combine(a, b, 1),
  subtract: (a, b) => combine(a, b, -1),
  multiply,
};

/** The sign of a polynomial in `values`, or null if doubles cannot hold its terms. */
export function signByExpansions(polynomial: Polynomial, values: Float64Array): number | null {
  operands = values;
  isReliable = true;
  end = 0;
  const value = polynomial(expansions);
  if (!isReliable) return null;
  const length = arena[value] | 0;
  return length === 0 ? 0 : arena[value + length] > 0 ? 1 : -1;
}

function operand(index: number): number {
  if (!open(1)) return 0;
  arena[end] = operands[index];
  absorb();
  return close();
}

function difference(first: number, second: number): number {
  if (!open(2)) return 0;
  arena[end] = operands[first];
  absorb();
  arena[end] = -operands[second];
  absorb();
  return close();
}

function multiply(a: number, b: number): number {
  const lengthA = arena[a] | 0;
  const lengthB = arena[b] | 0;
  if (!open(2 * lengthA * lengthB)) return 0;
  for (let i = 1; i <= lengthA; i++) {
    const x = arena[a + i];
    const xHigh = SPLITTER * x - (SPLITTER * x - x);
    const xLow = x - xHigh;
    for (let j = 1; j <= lengthB; j++) {
      const y = arena[b + j];
      const yHigh = SPLITTER * y - (SPLITTER * y - y);
      const yLow = y - yHigh;
      const product = x * y;
      if (!(Math.abs(product) > SMALLEST_PRODUCT && Math.abs(product) < LARGEST_PRODUCT)) isReliable = false;
      arena[end] = xLow * yLow - (product - xHigh * yHigh - xLow * yHigh - xHigh * yLow);
      absorb();
      arena[end] = product;
      absorb();
    }
  }
  return close();
}

function combine(a: number, b: number, signB: number): number {
  const lengthA = arena[a] | 0;
  const lengthB = arena[b] | 0;
  if (!open(lengthA + lengthB)) return 0;
  for (let i = 1; i <= lengthA; i++) arena[end++] = arena[a + i];
  for (let j = 1; j <= lengthB; j++) {
    arena[end] = signB * arena[b + j];
    absorb();
  }
  return close();
}

/** Starts a value of at most so many terms, if there is room. */
function open(terms: number): boolean {
  if (end + terms + 2 > CAPACITY) isReliable = false;
  if (isReliable) start = end++;
  return isReliable;
}

function close(): number {
  arena[start] = end - start - 1;
  return start;
}

/** Adds the double that lies just past the open value to it, keeping what each addition rounds off. */
function absorb(): void {
  let carry = arena[end];
  if (carry === 0) return;
  let kept = start + 1;
  for (let i = kept; i < end; i++) {
    const term = arena[i];
    const sum = carry + term;
    const taken = sum - carry;
    const lost = carry - (sum - taken) + (term - taken);
    if (lost !== 0) arena[kept++] = lost;
    carry = sum;
  }
  if (carry !== 0) arena[kept++] = carry;
  end = kept;
}
