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
