import type { Arithmetic } from './exact.js';

const CAPACITY = 8192;
/** 2^27 + 1 splits a double into two halves whose products are exact. */
const SPLITTER = 134217729;
/** Outside this range the rounding error of a product may not be a double. */
const SMALLEST_PRODUCT = 1e-270;
const LARGEST_PRODUCT = 1e270;

/**
 * Exact values as unrounded sums of doubles (Shewchuk's expansions), in one arena. A value is the index of its length,
 * and its terms follow: none is zero, none overlaps another, and they grow in magnitude.
 */
export class Expansions implements Arithmetic<number> {
  /** False once a product left the safe range or the arena filled up. */
  reliable = true;
  private readonly arena = new Float64Array(CAPACITY);
  private readonly operands: Float64Array;
  private start = 0;
  private end = 0;

  constructor(operands: Float64Array) {
    this.operands = operands;
  }

  reset(): void {
    this.reliable = true;
    this.end = 0;
  }

  sign(value: number): number {
    const length = this.arena[value] | 0;
    return length === 0 ? 0 : this.arena[value + length] > 0 ? 1 : -1;
  }

  operand(index: number): number {
    if (!this.open(1)) return 0;
    this.arena[this.end] = this.operands[index];
    this.absorb();
    return this.close();
  }

  difference(first: number, second: number): number {
    if (!this.open(2)) return 0;
    this.arena[this.end] = this.operands[first];
    this.absorb();
    this.arena[this.end] = -this.operands[second];
    this.absorb();
    return this.close();
  }

  add(a: number, b: number): number {
    return this.combine(a, b, 1);
  }

  subtract(a: number, b: number): number {
    return this.combine(a, b, -1);
  }

  multiply(a: number, b: number): number {
    const { arena } = this;
    const lengthA = arena[a] | 0;
    const lengthB = arena[b] | 0;
    if (!this.open(2 * lengthA * lengthB)) return 0;
    for (let i = 1; i <= lengthA; i++) {
      const x = arena[a + i];
      const xHigh = SPLITTER * x - (SPLITTER * x - x);
      const xLow = x - xHigh;
      for (let j = 1; j <= lengthB; j++) {
        const y = arena[b + j];
        const yHigh = SPLITTER * y - (SPLITTER * y - y);
        const yLow = y - yHigh;
        const product = x * y;
        if (!(Math.abs(product) > SMALLEST_PRODUCT && Math.abs(product) < LARGEST_PRODUCT)) this.reliable = false;
        arena[this.end] = xLow * yLow - (product - xHigh * yHigh - xLow * yHigh - xHigh * yLow);
        this.absorb();
        arena[this.end] = product;
        this.absorb();
      }
    }
    return this.close();
  }

  private combine(a: number, b: number, signB: number): number {
    const { arena } = this;
    const lengthA = arena[a] | 0;
    const lengthB = arena[b] | 0;
    if (!this.open(lengthA + lengthB)) return 0;
    for (let i = 1; i <= lengthA; i++) arena[this.end++] = arena[a + i];
    for (let j = 1; j <= lengthB; j++) {
      arena[this.end] = signB * arena[b + j];
      this.absorb();
    }
    return this.close();
  }

  /** Starts a value of at most so many terms, if there is room. */
  private open(terms: number): boolean {
    if (this.end + terms + 2 > CAPACITY) this.reliable = false;
    if (this.reliable) this.start = this.end++;
    return this.reliable;
  }

  private close(): number {
    this.arena[this.start] = this.end - this.start - 1;
    return this.start;
  }

  /** Adds the double that lies just past the open value to it, keeping what each addition rounds off. */
  private absorb(): void {
    const { arena, end } = this;
    let carry = arena[end];
    if (carry === 0) return;
    let kept = this.start + 1;
    for (let i = kept; i < end; i++) {
      const term = arena[i];
      const sum = carry + term;
      const taken = sum - carry;
      const lost = carry - (sum - taken) + (term - taken);
      if (lost !== 0) arena[kept++] = lost;
      carry = sum;
    }
    if (carry !== 0) arena[kept++] = carry;
    this.end = kept;
  }
}
