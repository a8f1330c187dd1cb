import type { Arithmetic } from './polynomial.js';

/** digits * 2^exponent */
interface Dyadic {
  digits: bigint;
  exponent: number;
}

function toDyadic(value: number): Dyadic {
  let exponent = 0;
  for (; value % 1; exponent -= 16) value *= 65536;
  return { digits: BigInt(value), exponent };
}

function add(a: Dyadic, b: Dyadic): Dyadic {
  const exponent = Math.min(a.exponent, b.exponent);
  const digits = (a.digits << BigInt(a.exponent - exponent)) + (b.digits << BigInt(b.exponent - exponent));
  return { digits, exponent };
}

/** Exact arithmetic for any finite doubles, however far apart their magnitudes. */
export function bigArithmetic(operands: Float64Array): Arithmetic<Dyadic> {
  return {
    operand: (index) => toDyadic(operands[index]),
    difference: (first, second) => add(toDyadic(operands[first]), toDyadic(-operands[second])),
    add,
    subtract: (a, b) => add(a, { digits: -b.digits, exponent: b.exponent }),
    multiply: (a, b) => ({ digits: a.digits * b.digits, exponent: a.exponent + b.exponent }),
  };
}
